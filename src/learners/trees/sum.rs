//! A sum of trees: a single tree, a forest or a boosted model.

use super::blocks::{BLOCK, Blocks, by_pages};
use super::boxes::Boxes;
use super::cubes::{self, LOW, each_subset};
use super::cuts::Bins;
use super::ensemble::Ensemble;
use crate::Result;
use crate::learners::Regressor;
use crate::numerics::Columns;
use crate::shapley::{Background, Explanation, Mix};
use fearless_simd::{Level, dispatch, i32x16, mask32x16, prelude::*};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// From this many cases, a sum is quicker to explain leaf by leaf than case by case.
const TOGETHER: usize = 100;

/// A model that adds up one leaf from each tree.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TreeSum {
    ensemble: Ensemble,
    /// The same leaves in the form that explanations read, once one is asked for.
    #[serde(skip)]
    boxes: OnceLock<Option<Box<Boxes>>>,
}

impl PartialEq for TreeSum {
    fn eq(&self, other: &Self) -> bool {
        self.ensemble == other.ensemble
    }
}

impl TreeSum {
    pub(super) fn new(ensemble: Ensemble) -> Self {
        Self { ensemble, boxes: OnceLock::new() }
    }

    fn boxes(&self) -> Option<&Boxes> {
        self.boxes.get_or_init(|| Boxes::new(&self.ensemble).map(Box::new)).as_deref()
    }

    /// Explains each row of `cases`. For hundreds of cases and up to eight features, this is many
    /// times faster than explaining them one by one.
    pub fn explain_many(
        &self,
        cases: &Columns,
        background: &Background,
    ) -> Result<Vec<Explanation>> {
        self.boxes()
            .and_then(|boxes| super::many::explain(&self.ensemble, boxes, cases, background))
            .map_or_else(|| self.one_by_one(cases, background), Ok)
    }

    fn one_by_one(&self, cases: &Columns, background: &Background) -> Result<Vec<Explanation>> {
        (0..cases.rows()).map(|row| self.explain(&cases.row(row), background)).collect()
    }

    fn predict_bins(&self, bins: &Bins, out: &mut [f64]) {
        dispatch!(Level::new(), simd => add_blocks(simd, &self.ensemble, bins, out));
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
                        *sum +=
                            mask32x16::from_bitmask(simd, rows >> (16 * part)).select(value, zero);
                    }
                }
            },
        );
        for (sum, out) in sums.iter().zip(out.chunks_mut(16)) {
            ensemble.scale.apply_all(sum.as_slice(), out);
        }
    }
}

/// Scatters each leaf into a table of differences, which a subset-sum transform turns into every
/// coalition's sum. "Player out" is 1 minus "player in", so a cube is a signed sum over the subsets
/// of the players that it keeps out.
#[inline(always)]
fn add_cubes<S: Simd>(simd: S, ensemble: &Ensemble, mix: &Mix, out: &mut [f64]) {
    let zero = i32x16::splat(simd, 0);
    let mut table = vec![zero; mix.coalitions() >> LOW];
    cubes::leaves(
        ensemble,
        mix,
        #[inline(always)]
        |leaves| {
            for &(leaf, cube) in leaves {
                let value = i32x16::splat(simd, ensemble.nodes[leaf as usize].value.into());
                let value = mask32x16::from_bitmask(simd, cube.lanes()).select(value, zero);
                let signed = [value, zero - value];
                each_subset(
                    cube.high_out(),
                    #[inline(always)]
                    |subset| {
                        table[cube.high_in() | subset] += signed[subset.count_ones() as usize % 2]
                    },
                );
            }
        },
    );
    for player in 0..mix.players - LOW {
        for both in table.chunks_exact_mut(2 << player) {
            let (without, with) = both.split_at_mut(1 << player);
            for (with, without) in with.iter_mut().zip(without) {
                *with += *without;
            }
        }
    }
    for (sum, out) in table.iter().zip(out.chunks_mut(16)) {
        ensemble.scale.apply_all(sum.as_slice(), out);
    }
}

impl Regressor for TreeSum {
    fn predict_into(&self, x: &Columns, out: &mut [f64]) {
        by_pages(&self.ensemble.cuts, x, out, |bins, out| self.predict_bins(bins, out));
    }

    fn check(&self, width: usize) -> Result<()> {
        self.ensemble.cuts.check(width)
    }

    fn uses(&self, feature: usize) -> bool {
        self.ensemble.cuts.uses(feature)
    }

    fn coalitions(&self, mix: &Mix, out: &mut [f64]) {
        if cubes::suit(&self.ensemble, mix) {
            dispatch!(Level::new(), simd => add_cubes(simd, &self.ensemble, mix, out));
        } else {
            self.predict_bins(&self.ensemble.cuts.bin_coalitions(mix), out);
        }
    }

    fn explain(&self, case: &[f64], background: &Background) -> Result<Explanation> {
        Ok(match self.boxes() {
            Some(boxes) => super::explain::explain(&self.ensemble, boxes, case, background),
            None => self.table(case, background)?.explanation(),
        })
    }

    fn explain_each(&self, cases: &Columns, background: &Background) -> Result<Vec<Explanation>> {
        if cases.rows() < TOGETHER {
            return self.one_by_one(cases, background);
        }
        self.explain_many(cases, background)
    }
}
