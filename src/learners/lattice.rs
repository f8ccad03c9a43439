//! Sums and products of one term for each feature, over all coalitions, for many units at once.
//!
//! A feature's term takes as many values as its lane. Small tables are merged into larger ones
//! until two are left, so each coalition costs about one operation for each unit, however many
//! features there are.

use std::ops::Range;

use crate::numerics::vector::update;
use crate::shapley::{Mix, spread};

/// The most units that are worked on at once.
pub(super) const BLOCK: usize = 320;

/// Blocks hold a multiple of this many units, which is whole vectors in 32 bits and in 64.
const WHOLE: usize = 16;

/// The order of merges for one [`Mix`]. Rows are numbered: first the start, then each lane's
/// values, then the merges.
pub(super) struct Lattice<'a> {
    mix: Mix<'a>,
    merges: Vec<[u32; 2]>,
    /// Each coalition that is wanted, with its two rows.
    coalitions: Vec<(usize, [u32; 2])>,
    rows: usize,
}

/// The rows from `first` on, one for each subset of `players`.
#[derive(Clone, Copy)]
struct Node {
    players: u32,
    first: u32,
}

impl<'a> Lattice<'a> {
    pub fn new(mix: &Mix<'a>, wanted: &dyn Fn(usize) -> bool) -> Self {
        let (mut nodes, mut rows, mut merges) =
            (vec![Node { players: 0, first: 0 }], 1, Vec::new());
        for lane in mix.lanes {
            nodes.push(Node { players: lane.players, first: rows as u32 });
            rows += lane.values.len();
        }
        while nodes.len() > 2 {
            let pairs = (1..nodes.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
            let size =
                |&(i, j): &(usize, usize)| (nodes[i].players | nodes[j].players).count_ones();
            let (i, j) = pairs.min_by_key(size).unwrap_or((0, 1));
            let other = nodes.remove(j);
            let merged = Node { players: nodes[i].players | other.players, first: rows as u32 };
            merges.extend(pair_up(nodes[i], other, merged.players));
            rows += 1 << merged.players.count_ones();
            nodes[i] = merged;
        }
        let coalitions = pair_up(nodes[0], nodes[nodes.len() - 1], mix.everyone()).enumerate();
        let coalitions = coalitions.filter(|&(coalition, _)| wanted(coalition)).collect();
        Self { mix: *mix, merges, coalitions, rows }
    }

    /// Adds to each wanted coalition's cell of `out` the `finish` of two rows that combine to the
    /// coalition's value, for one block of the `units` after another. `merge` combines two rows,
    /// `start` writes the row that every coalition shares, and `term` the row of a feature at a
    /// value. There is at least one feature.
    pub fn accumulate<T: Copy + Default>(
        &self,
        merge: impl Fn(&mut [T], &[T], &[T]),
        units: usize,
        start: impl Fn(Range<usize>, &mut [T]),
        term: impl Fn(usize, f64, Range<usize>, &mut [T]),
        mut finish: impl FnMut(Range<usize>, &[T], &[T]) -> f64,
        out: &mut [f64],
    ) {
        // Blocks of about equal size keep the table in the processor's cache, or at least small.
        let limit = ((1 << 18) / self.rows).clamp(1, BLOCK);
        let most = units.div_ceil(units.div_ceil(limit).max(1)).max(1).next_multiple_of(WHOLE);
        let mut table = vec![T::default(); self.rows * most.min(units)];
        for block in blocks(units, most) {
            let width = block.len();
            let mut rows = table.chunks_exact_mut(width);
            rows.next().into_iter().for_each(|row| start(block.clone(), row));
            for (feature, lane) in self.mix.lanes.iter().enumerate() {
                lane.values
                    .iter()
                    .zip(&mut rows)
                    .for_each(|(&value, row)| term(feature, value, block.clone(), row));
            }
            for (row, &[a, b]) in (self.rows - self.merges.len()..).zip(&self.merges) {
                let (known, new) = table.split_at_mut(row * width);
                merge(
                    &mut new[..width],
                    &known[a as usize * width..],
                    &known[b as usize * width..],
                );
            }
            let row = |index: u32| &table[index as usize * width..][..width];
            for &(coalition, [a, b]) in &self.coalitions {
                out[coalition] += finish(block.clone(), row(a), row(b));
            }
        }
    }
}

/// Writes the sums of `a` and `b` to `out`.
pub(super) fn add(out: &mut [f64], a: &[f64], b: &[f64]) {
    update!(out, a, b => a + b);
}

/// Writes the products of `a` and `b` to `out`.
pub(super) fn multiply(out: &mut [f64], a: &[f64], b: &[f64]) {
    update!(out, a, b => a * b);
}

/// `0..count` in pieces of at most `size`.
pub(super) fn blocks(count: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(size).map(move |first| first..count.min(first + size))
}

/// For each subset of `players`, the rows of `a` and `b` that belong to it.
fn pair_up(a: Node, b: Node, players: u32) -> impl Iterator<Item = [u32; 2]> {
    let [a, b] = [a, b].map(|node| {
        let own: Vec<u32> = (node.first..node.first + (1 << node.players.count_ones())).collect();
        let mut rows = vec![0; 1 << players.count_ones()];
        spread(&own, node.players, players, &mut rows);
        rows
    });
    a.into_iter().zip(b).map(|(a, b)| [a, b])
}
