//! Finding the best split for one level of an oblivious tree, under ordered boosting.

use super::grid::Grid;
use crate::learners::trees::cuts::Split;

/// A model in training: the rows that it learns from, then those that it is judged on, with their
/// residuals.
pub(super) struct Support {
    pub rows: Vec<usize>,
    pub body: usize,
    pub residuals: Vec<f64>,
}

/// The sum of some residuals, and their number.
#[derive(Clone, Copy, Default)]
struct Sum {
    residuals: f64,
    rows: usize,
}

/// One leaf of one supporting model: the sums of its body and of its tail.
type Cell = [Sum; 2];

/// Over the tail: the sum of the body's leaf times the residual, and the sum of the leaf squared.
fn moments([body, tail]: Cell, shrink: &[f64]) -> [f64; 2] {
    let leaf = body.residuals * shrink[body.rows];
    [leaf * tail.residuals, leaf * leaf * tail.rows as i32 as f64]
}

/// The rows of all supporting models of one order are its entries, numbered in turn.
struct Entries {
    /// For each entry, twice the number of its cell, plus one if it is in the tail.
    slots: Vec<u16>,
    residuals: Vec<f64>,
    /// The sums of each cell.
    totals: Vec<Cell>,
}

impl Entries {
    fn new(order: &[Support], leaf_of: &[u8], level: usize) -> Self {
        let (mut slots, mut residuals) = (Vec::new(), Vec::new());
        for (number, support) in order.iter().enumerate() {
            let (body, tail) = support.rows.split_at(support.body);
            let slot = |row: usize| 2 * ((number as u16) << level | u16::from(leaf_of[row]));
            slots.extend(body.iter().map(|&row| slot(row)));
            slots.extend(tail.iter().map(|&row| slot(row) + 1));
            residuals.extend_from_slice(&support.residuals);
        }
        let mut totals = vec![Cell::default(); order.len() << level];
        let sums = totals.as_flattened_mut();
        for (&slot, &residual) in slots.iter().zip(&residuals) {
            sums[usize::from(slot)].residuals += residual;
            sums[usize::from(slot)].rows += 1;
        }
        Self { slots, residuals, totals }
    }
}

/// One bin of a feature, with the numbers of its entries.
struct Bin {
    cut: u8,
    entries: Vec<u32>,
}

/// For each feature, its bins but the last, above which there is no cut.
pub(super) struct Search(Vec<Vec<Bin>>);

impl Search {
    pub fn new(grid: &Grid, order: &[Support]) -> Self {
        let bins_of = |feature: usize| {
            let mut bins: Vec<Bin> =
                (0..=u8::MAX).map(|cut| Bin { cut, entries: Vec::new() }).collect();
            for (entry, &row) in (0..).zip(order.iter().flat_map(|support| &support.rows)) {
                bins[usize::from(grid.row(row)[feature])].entries.push(entry);
            }
            bins.retain(|bin| !bin.entries.is_empty());
            bins.pop();
            bins
        };
        Self((0..grid.width).map(bins_of).collect())
    }

    /// Each feature's best split that is not `taken`, with its score.
    pub fn best_splits(
        &self,
        order: &[Support],
        leaf_of: &[u8],
        level: usize,
        shrink: &[f64],
        taken: &[Split],
    ) -> Vec<(f64, Split)> {
        let entries = Entries::new(order, leaf_of, level);
        let mut best_splits = Vec::new();
        for (feature, bins) in (0..=u8::MAX).zip(&self.0) {
            let mut sweep = Sweep::new(&entries, shrink);
            let mut best: Option<(f64, Split)> = None;
            for bin in bins {
                let (score, split) = (sweep.cross(&bin.entries), Split { feature, cut: bin.cut });
                if best.is_none_or(|(most, _)| score > most) && !taken.contains(&split) {
                    best = Some((score, split));
                }
            }
            best_splits.extend(best);
        }
        best_splits
    }
}

/// A cut on its way up one feature. Entries cross from its right to its left a bin at a time, and
/// only the cells that they touch are scored again, so a deep level costs little more than the
/// first.
struct Sweep<'a> {
    entries: &'a Entries,
    shrink: &'a [f64],
    /// What each cell has on the left.
    left: Vec<Cell>,
    /// Each cell's moments, over both sides.
    moments: Vec<[f64; 2]>,
    /// The moments of all cells.
    total: [f64; 2],
    /// Whether the present bin has touched each cell.
    touched: Vec<bool>,
}

impl<'a> Sweep<'a> {
    fn new(entries: &'a Entries, shrink: &'a [f64]) -> Self {
        let moments: Vec<_> = entries.totals.iter().map(|&cell| moments(cell, shrink)).collect();
        let total = moments.iter().fold([0.0; 2], |sum, own| [sum[0] + own[0], sum[1] + own[1]]);
        let left = vec![Cell::default(); moments.len()];
        Self {
            entries,
            shrink,
            touched: vec![false; left.len().next_multiple_of(8)],
            left,
            moments,
            total,
        }
    }

    /// Moves the entries of a bin to the left, and scores the cut after it.
    fn cross(&mut self, bin: &[u32]) -> f64 {
        let sums = self.left.as_flattened_mut();
        for &entry in bin {
            let slot = usize::from(self.entries.slots[entry as usize]);
            sums[slot].residuals += self.entries.residuals[entry as usize];
            sums[slot].rows += 1;
            self.touched[slot / 2] = true;
        }
        let [mut product, mut norm] = self.total;
        for (eighth, flags) in self.touched.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            // Eight flags are read as one number, which skips the untouched cells without a branch.
            let mut flags = u64::from_le_bytes(std::mem::take(flags).map(u8::from));
            while flags != 0 {
                let cell = 8 * eighth + flags.trailing_zeros() as usize / 8;
                flags &= flags - 1;
                let now = split_moments(self.left[cell], self.entries.totals[cell], self.shrink);
                let before = std::mem::replace(&mut self.moments[cell], now);
                product += now[0] - before[0];
                norm += now[1] - before[1];
            }
        }
        self.total = [product, norm];
        if norm > 0.0 { product / norm.sqrt() } else { 0.0 }
    }
}

/// The moments of a cell whose sums are `all`, when it is split with `left` on one side.
fn split_moments(left: Cell, all: Cell, shrink: &[f64]) -> [f64; 2] {
    let rest = |part: usize| Sum {
        residuals: all[part].residuals - left[part].residuals,
        rows: all[part].rows - left[part].rows,
    };
    let (left, right) = (moments(left, shrink), moments([rest(0), rest(1)], shrink));
    [left[0] + right[0], left[1] + right[1]]
}
