//! Finding the leaves of 64 rows at a time, as one bit set. The rows may be coalitions.

use super::cuts::{Bins, Cuts};
use super::ensemble::Ensemble;
use super::walk::{Visit, Walk};
use crate::numerics::Columns;

/// The rows in a block.
pub const BLOCK: usize = 64;
/// The rows that a batch prediction bins at once.
const PAGE: usize = 64 * BLOCK;

/// Calls `predict` with the bins of `x` and the matching part of `out`, a bounded number of rows at
/// a time.
pub fn by_pages(cuts: &Cuts, x: &Columns, out: &mut [f64], predict: impl Fn(&Bins, &mut [f64])) {
    for (page, out) in out.chunks_mut(PAGE).enumerate() {
        predict(&cuts.bin_rows(x, page * PAGE, out.len()), out);
    }
}

/// For each test of an ensemble, the rows of one block that go left and right. Tests count from 1.
fn sides(cuts: &Cuts, bins: &Bins, block: usize, out: &mut Vec<[u64; 2]>) {
    out.clear();
    out.push([0, 0]);
    for (feature, thresholds) in cuts.0.iter().enumerate() {
        let first = out.len();
        out.resize(first + thresholds.len() + 1, [0, 0]);
        for (bit, &bin) in bins.column(feature)[block * BLOCK..].iter().take(BLOCK).enumerate() {
            out[first + usize::from(bin)][0] |= 1 << bit;
        }
        out.pop();
        let mut left = 0;
        for sides in &mut out[first..] {
            left |= sides[0];
            *sides = [left, !left];
        }
    }
}

/// The set of all rows in one block of `bins`.
fn everyone(bins: &Bins, block: usize) -> u64 {
    u64::MAX >> ((block + 1) * BLOCK).saturating_sub(bins.rows)
}

/// Walks blocks of rows through an ensemble.
#[derive(Default)]
pub struct Blocks {
    walk: Walk<u64>,
    sides: Vec<[u64; 2]>,
}

impl Blocks {
    /// Gives `reach` every leaf that some rows of `block` reach, with those rows.
    #[inline(always)]
    pub fn leaves(
        &mut self,
        ensemble: &Ensemble,
        bins: &Bins,
        block: usize,
        reach: impl FnMut(&[Visit<u64>]),
    ) {
        sides(&ensemble.cuts, bins, block, &mut self.sides);
        let sides = &self.sides[..];
        self.walk.run(
            ensemble,
            everyone(bins, block),
            #[inline(always)]
            |node, rows| {
                let [left, right] = sides[usize::from(node.test)];
                let (left, right) = (rows & left, rows & right);
                [((node.next, left), left != 0), ((node.next + 1, right), right != 0)]
            },
            reach,
        );
    }
}
