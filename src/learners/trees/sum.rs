//! A sum of trees: a single tree, a forest or a boosted model.

use super::blocks::{BLOCK, Blocks, by_pages};
use super::cuts::Bins;
use super::ensemble::Ensemble;
use crate::Result;
use crate::learners::Regressor;
use crate::numerics::Columns;
use crate::shapley::Mix;
use fearless_simd::{Level, dispatch, i32x16, mask32x16, prelude::*};
use serde::{Deserialize, Serialize};

/// A model that adds up one leaf from each tree.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TreeSum(pub(super) Ensemble);

impl TreeSum {
    fn predict_bins(&self, bins: &Bins, out: &mut [f64]) {
        dispatch!(Level::new(), simd => add_blocks(simd, &self.0, bins, out));
    }
}

#[inline(always)]
fn add_blocks<S: Simd>(simd: S, ensemble: &Ensemble, bins: &Bins, out: &mut [f64]) {
    let mut blocks = Blocks::default();
    for (block, out) in out.chunks_mut(BLOCK).enumerate() {
        let zero = i32x16::splat(simd, 0);
        let mut sums = [zero; BLOCK / 16];
        blocks.leaves(
            ensemble,
            bins,
            block,
            #[inline(always)]
            |leaves| {
                for &(leaf, rows) in leaves {
                    let value = i32x16::splat(simd, ensemble.nodes[leaf as usize].value.into());
                    for (part, sum) in sums.iter_mut().enumerate() {
                        *sum += mask32x16::from_bitmask(simd, rows >> (16 * part)).select(value, zero);
                    }
                }
            },
        );
        for (sum, out) in sums.iter().zip(out.chunks_mut(16)) {
            ensemble.scale.apply_all(sum.as_slice(), out);
        }
    }
}

impl Regressor for TreeSum {
    fn predict_into(&self, x: &Columns, out: &mut [f64]) {
        by_pages(&self.0.cuts, x, out, |bins, out| self.predict_bins(bins, out));
    }

    fn check(&self, width: usize) -> Result<()> {
        self.0.cuts.check(width)
    }

    fn uses(&self, feature: usize) -> bool {
        self.0.cuts.uses(feature)
    }

    fn coalitions(&self, mix: &Mix, out: &mut [f64]) {
        self.predict_bins(&self.0.cuts.bin_coalitions(mix), out);
    }
}
