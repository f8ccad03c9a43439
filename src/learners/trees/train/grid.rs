//! Choosing the thresholds that trees may split on.

use crate::learners::trees::cuts::{Cuts, MAX_CUTS, Split};
use crate::numerics::Columns;

/// Training rows as bins. A feature with up to 256 distinct values loses nothing; beyond that, bins
/// are quantiles.
pub struct Grid {
    pub cuts: Cuts,
    pub rows: usize,
    pub width: usize,
    /// The largest value in each bin of each feature.
    tops: Vec<Vec<f32>>,
    /// Row after row.
    bins: Vec<u8>,
}

impl Grid {
    pub fn new(x: &Columns) -> Self {
        let (rows, width) = (x.rows(), x.width());
        let (cuts, tops) = (0..width).map(|feature| divide(x.column(feature))).unzip();
        let cuts = Cuts(cuts);
        let bins = (0..rows * width)
            .map(|cell| cuts.bin(cell % width, x.get(cell / width, cell % width)))
            .collect();
        Self { cuts, rows, width, tops, bins }
    }

    /// One row's bins.
    pub fn row(&self, row: usize) -> &[u8] {
        &self.bins[row * self.width..][..self.width]
    }

    pub fn goes_right(&self, row: usize, split: Split) -> bool {
        self.bins[row * self.width + usize::from(split.feature)] > split.cut
    }

    /// The split halfway between the bins `low` and `high`, for a node that has no rows between
    /// them.
    pub fn halfway(&self, feature: u8, low: u8, high: u8) -> Split {
        let tops = &self.tops[usize::from(feature)][usize::from(low)..=usize::from(high)];
        let middle = tops[0].midpoint(tops[tops.len() - 1]);
        Split {
            feature,
            cut: low + tops[1..tops.len() - 1].partition_point(|&top| top <= middle) as u8,
        }
    }
}

/// One feature's thresholds, and the largest value in each bin.
fn divide(column: &[f64]) -> (Vec<f32>, Vec<f32>) {
    // Rounding up keeps each value on its own side of any 32-bit threshold.
    let round_up = |&value: &f64| {
        if f64::from(value as f32) < value { (value as f32).next_up() } else { value as f32 }
    };
    let mut sorted: Vec<f32> = column.iter().map(round_up).collect();
    sorted.sort_unstable_by(f32::total_cmp);
    let runs: Vec<&[f32]> = sorted.chunk_by(|a, b| a == b).collect();
    let (mut cuts, mut tops) = (Vec::new(), Vec::new());
    let (mut unplaced, mut in_bin) = (sorted.len(), 0);
    for (index, pair) in runs.windows(2).enumerate() {
        let (low, high, spare) = (pair[0][0], pair[1][0], MAX_CUTS - cuts.len());
        in_bin += pair[0].len();
        if runs.len() - index - 1 <= spare || in_bin * (spare + 1) >= unplaced {
            cuts.push(low.midpoint(high).min(high.next_down()));
            tops.push(low);
            (unplaced, in_bin) = (unplaced - in_bin, 0);
        }
    }
    tops.extend(sorted.last());
    (cuts, tops)
}
