//! Shapley values of a sum of trees for many cases against one background.
//!
//! What a leaf gives a case depends only on the case's *pattern*: the players on which it lies
//! outside the leaf's box. So each leaf works out the values of every pattern once, from the
//! background's patterns, and a case adds one vector.

use super::boxes::Boxes;
use super::cubes::each_subset;
use super::cuts::Bins;
use super::ensemble::Ensemble;
use super::explain::share;
use crate::numerics::Columns;
use crate::shapley::{Background, Explanation};
use fearless_simd::{Level, dispatch, f64x8, prelude::*};

/// The most players, so that a pattern is a byte and a case's values are one vector.
const PLAYERS: usize = 8;
/// The fewest cases that repay the work on each leaf.
const FEWEST: usize = 128;
/// The cases in one pass over the leaves, whose sums stay in the second cache.
const PAGE: usize = 4096;

/// The explanation of each row of `cases`, unless they are too few or the model too wide for this
/// to pay.
pub fn explain(
    ensemble: &Ensemble,
    boxes: &Boxes,
    cases: &Columns,
    background: &Background,
) -> Option<Vec<Explanation>> {
    if boxes.features.len() > PLAYERS || cases.rows() < FEWEST {
        return None;
    }
    let Ensemble { cuts, scale, .. } = ensemble;
    let (weights, mut explanations) = (background.weights(), Vec::with_capacity(cases.rows()));
    let theirs = cuts.bin_rows(background.rows(), 0, weights.len());
    let page = cases.rows().div_ceil(cases.rows().div_ceil(PAGE));
    for first in (0..cases.rows()).step_by(page) {
        let ours = cuts.bin_rows(cases, first, page.min(cases.rows() - first));
        let (base, sums) =
            dispatch!(Level::new(), simd => add_leaves(simd, boxes, &ours, &theirs, weights));
        for sum in sums {
            let mut values = vec![0.0; cases.width()];
            for (&feature, steps) in boxes.features.iter().zip(sum) {
                values[feature] = scale.step * steps;
            }
            explanations.push(Explanation { base: scale.apply(base), values });
        }
    }
    Some(explanations)
}

/// The base, and each case's values, in steps.
#[inline(always)]
fn add_leaves<S: Simd>(
    simd: S,
    boxes: &Boxes,
    cases: &Bins,
    background: &Bins,
    weights: &[f64],
) -> (f64, Vec<[f64; PLAYERS]>) {
    let (zero, sets) = (f64x8::splat(simd, 0.0), 1usize << boxes.features.len());
    let members: [f64x8<S>; 256] =
        std::array::from_fn(|set| f64x8::from_fn(simd, |bit| (set >> bit & 1) as f64));
    let shares: [[f64; PLAYERS + 1]; PLAYERS + 1] =
        std::array::from_fn(|own| std::array::from_fn(|others| share(own, others)));
    let (mut sums, mut base) = (vec![zero; cases.rows], 0.0);
    let (mut ours, mut theirs) = (vec![0; cases.rows], vec![0; background.rows]);
    let (mut by_pattern, mut weight_of) = ([zero; 256], [0.0; 256]);
    for (leaf, value) in boxes.values.iter().map(|&value| f64::from(value)).enumerate() {
        patterns(boxes, leaf, background, &mut theirs);
        for (&pattern, weight) in theirs.iter().zip(weights) {
            weight_of[usize::from(pattern)] += weight;
        }
        base += value * weight_of[0];
        by_pattern[..sets].fill(zero);
        for forced_in in 0..sets {
            let (worth, a) = (
                value * std::mem::take(&mut weight_of[forced_in]),
                forced_in.count_ones() as usize,
            );
            if worth != 0.0 {
                each_subset(
                    (sets - 1) & !forced_in,
                    #[inline(always)]
                    |forced_out| {
                        let b = forced_out.count_ones() as usize;
                        by_pattern[forced_out] += members[forced_in] * (worth * shares[a][b])
                            - members[forced_out] * (worth * shares[b][a]);
                    },
                );
            }
        }
        patterns(boxes, leaf, cases, &mut ours);
        for (sum, &pattern) in sums.iter_mut().zip(&ours) {
            *sum += by_pattern[usize::from(pattern)];
        }
    }
    (base, sums.iter().map(|sum| sum.to_array()).collect())
}

/// Writes each row's pattern at one leaf to `out`.
#[inline(always)]
fn patterns(boxes: &Boxes, leaf: usize, bins: &Bins, out: &mut [u8]) {
    out.fill(0);
    for (player, &feature) in boxes.features.iter().enumerate() {
        let (range, bit) = (boxes.range(leaf, player), 1 << player);
        for (pattern, &bin) in out.iter_mut().zip(bins.column(feature)) {
            *pattern |= if range.holds(bin) { 0 } else { bit };
        }
    }
}
