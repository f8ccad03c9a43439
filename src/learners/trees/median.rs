//! A weighted median of trees, as AdaBoost.R2 predicts.
//!
//! The leaves that any row reaches are sorted once. They then vote in rising order, sixteen rows at
//! a time, and a row keeps the leaf that brings it to half of the weight.

use super::blocks::{BLOCK, Blocks, by_pages};
use super::cubes::{self, LOW, each_subset};
use super::cuts::Bins;
use super::ensemble::Ensemble;
use super::walk::Visit;
use crate::Result;
use crate::error::intact;
use crate::learners::Regressor;
use crate::numerics::Columns;
use crate::shapley::Mix;
use fearless_simd::{Level, dispatch, i32x16, mask32x16, prelude::*};
use serde::{Deserialize, Serialize};

/// A model that takes the weighted median of one leaf from each tree.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TreeMedian {
    pub(super) ensemble: Ensemble,
    pub(super) weights: Vec<u16>,
}

/// The count for sixteen rows: the weight that each still needs, and the last leaf that it took.
#[derive(Clone, Copy)]
struct Poll<S: Simd> {
    needed: i32x16<S>,
    median: i32x16<S>,
}

impl<S: Simd> Poll<S> {
    #[inline(always)]
    fn vote(&mut self, simd: S, rows: mask32x16<S>, value: i32, weight: i32) {
        let open = rows & self.needed.simd_gt(0);
        self.median = open.select(i32x16::splat(simd, value), self.median);
        self.needed = rows.select(self.needed - weight, self.needed);
    }
}

impl TreeMedian {
    #[inline(always)]
    fn poll<S: Simd>(&self, simd: S) -> Poll<S> {
        let half = self.weights.iter().map(|&weight| u32::from(weight)).sum::<u32>().div_ceil(2);
        Poll { needed: i32x16::splat(simd, half as i32), median: i32x16::splat(simd, 0) }
    }

    /// The value and weight of each of `leaves`, with what reached it, lowest value first.
    fn ballots<T: Copy>(&self, leaves: &[Visit<T>]) -> impl Iterator<Item = (i32, i32, T)> {
        let node = |index: usize| self.ensemble.nodes[leaves[index].0 as usize];
        let mut order: Vec<i64> =
            (0..leaves.len()).map(|at| i64::from(node(at).value) << 32 | at as i64).collect();
        order.sort_unstable();
        order.into_iter().map(move |key| {
            let (leaf, reached) = leaves[key as u32 as usize];
            let leaf = self.ensemble.nodes[leaf as usize];
            (leaf.value.into(), self.weights[leaf.next as usize].into(), reached)
        })
    }

    fn predict_bins(&self, bins: &Bins, out: &mut [f64]) {
        dispatch!(Level::new(), simd => self.poll_blocks(simd, bins, out));
    }

    #[inline(always)]
    fn poll_blocks<S: Simd>(&self, simd: S, bins: &Bins, out: &mut [f64]) {
        let (mut blocks, mut leaves, fresh) = (Blocks::default(), Vec::new(), self.poll(simd));
        for (block, out) in out.chunks_mut(BLOCK).enumerate() {
            leaves.clear();
            blocks.leaves(&self.ensemble, bins, block, |reached| leaves.extend_from_slice(reached));
            let mut polls = [fresh; BLOCK / 16];
            for (value, weight, rows) in self.ballots(&leaves) {
                for (part, poll) in polls.iter_mut().enumerate() {
                    poll.vote(
                        simd,
                        mask32x16::from_bitmask(simd, rows >> (16 * part)),
                        value,
                        weight,
                    );
                }
            }
            self.declare(&polls, out);
        }
    }

    #[inline(always)]
    fn poll_cubes<S: Simd>(&self, simd: S, mix: &Mix, out: &mut [f64]) {
        let mut leaves = Vec::new();
        cubes::leaves(&self.ensemble, mix, |reached| leaves.extend_from_slice(reached));
        let mut polls = vec![self.poll(simd); mix.coalitions() >> LOW];
        for (value, weight, cube) in self.ballots(&leaves) {
            let rows = mask32x16::from_bitmask(simd, cube.lanes());
            each_subset(
                (polls.len() - 1) & !(cube.high_in() | cube.high_out()),
                #[inline(always)]
                |free| polls[cube.high_in() | free].vote(simd, rows, value, weight),
            );
        }
        self.declare(&polls, out);
    }

    #[inline(always)]
    fn declare<S: Simd>(&self, polls: &[Poll<S>], out: &mut [f64]) {
        for (poll, out) in polls.iter().zip(out.chunks_mut(16)) {
            self.ensemble.scale.apply_all(poll.median.as_slice(), out);
        }
    }
}

impl Regressor for TreeMedian {
    fn predict_into(&self, x: &Columns, out: &mut [f64]) {
        by_pages(&self.ensemble.cuts, x, out, |bins, out| self.predict_bins(bins, out));
    }

    fn check(&self, width: usize) -> Result<()> {
        let weighted = self.weights.len() == self.ensemble.trees
            && self.weights.iter().any(|&weight| weight > 0);
        intact(weighted, "its trees lack weights")?;
        self.ensemble.cuts.check(width)
    }

    fn uses(&self, feature: usize) -> bool {
        self.ensemble.cuts.uses(feature)
    }

    fn coalitions(&self, mix: &Mix, out: &mut [f64]) {
        if cubes::suit(&self.ensemble, mix) {
            dispatch!(Level::new(), simd => self.poll_cubes(simd, mix, out));
        } else {
            self.predict_bins(&self.ensemble.cuts.bin_coalitions(mix), out);
        }
    }
}
