//! Shapley values of a sum of trees for many cases against one background.
//!
//! What a leaf gives a case depends only on the case's *pattern*: the features on which it lies outside the leaf.
//! So each leaf works out the values of every pattern once, from the background's patterns, and a case adds one vector.

use super::cubes::each_subset;
use super::cuts::{Bins, Split};
use super::ensemble::Ensemble;
use super::explain::share;
use crate::numerics::Columns;
use crate::shapley::{Background, Explanation};
use fearless_simd::{Level, dispatch, f64x8, prelude::*};

/// The most features, so that a pattern is a byte and a case's values are one vector.
const PLAYERS: usize = 8;
/// The fewest cases that repay the work on each leaf.
const FEWEST: usize = 128;
/// The cases in one pass over the trees, whose sums stay in the second cache.
const PAGE: usize = 4096;

/// The explanation of each row of `cases`, unless they are too few or the model too wide for this to pay.
pub fn explain(ensemble: &Ensemble, cases: &Columns, background: &Background) -> Option<Vec<Explanation>> {
    let players: Vec<usize> = (0..cases.width()).filter(|&feature| ensemble.cuts.uses(feature)).collect();
    if players.len() > PLAYERS || cases.rows() < FEWEST {
        return None;
    }
    let (theirs, mut explanations) = (background.rows(), Vec::with_capacity(cases.rows()));
    let page = cases.rows().div_ceil(cases.rows().div_ceil(PAGE));
    for first in (0..cases.rows()).step_by(page) {
        let both = Columns::from_fn(theirs.rows() + page.min(cases.rows() - first), cases.width(), |row, feature| {
            row.checked_sub(theirs.rows())
                .map_or_else(|| theirs.get(row, feature), |case| cases.get(first + case, feature))
        });
        let pass = Pass {
            ensemble,
            players: &players,
            weights: background.weights(),
            bins: ensemble.cuts.bin_rows(&both, 0, both.rows()),
        };
        dispatch!(Level::new(), simd => pass.run(simd, &mut explanations));
    }
    Some(explanations)
}

/// One pass over the trees. `bins` holds the background, and then the cases.
struct Pass<'a> {
    ensemble: &'a Ensemble,
    players: &'a [usize],
    weights: &'a [f64],
    bins: Bins,
}

impl Pass<'_> {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, out: &mut Vec<Explanation>) {
        let (zero, sets) = (f64x8::splat(simd, 0.0), 1usize << self.players.len());
        let members: [f64x8<S>; 256] = std::array::from_fn(|set| f64x8::from_fn(simd, |bit| (set >> bit & 1) as f64));
        let shares: [[f64; PLAYERS + 1]; PLAYERS + 1] =
            std::array::from_fn(|own| std::array::from_fn(|others| share(own, others)));
        let (mut sums, mut base) = (vec![zero; self.bins.rows - self.weights.len()], 0.0);
        let (mut by_pattern, mut weight_of) = ([zero; 256], [0.0; 256]);
        self.each_leaf(
            #[inline(always)]
            |value, patterns| {
                let (rows, cases) = patterns.split_at(self.weights.len());
                for (&pattern, weight) in rows.iter().zip(self.weights) {
                    weight_of[usize::from(pattern)] += weight;
                }
                base += value * weight_of[0];
                by_pattern[..sets].fill(zero);
                // A mixture reaches the leaf if the row's pattern is forced in and the case's is forced out.
                for forced_in in 0..sets {
                    let (worth, a) =
                        (value * std::mem::take(&mut weight_of[forced_in]), forced_in.count_ones() as usize);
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
                for (sum, &pattern) in sums.iter_mut().zip(cases) {
                    *sum += by_pattern[usize::from(pattern)];
                }
            },
        );
        let scale = self.ensemble.scale;
        for sum in sums {
            let mut values = vec![0.0; self.ensemble.cuts.0.len()];
            for (&player, steps) in self.players.iter().zip(sum.as_slice()) {
                values[player] = scale.step * steps;
            }
            out.push(Explanation { base: scale.apply(base), values });
        }
    }

    /// Calls `visit` with each leaf's value in steps, and every row's pattern there.
    #[inline(always)]
    fn each_leaf(&self, mut visit: impl FnMut(f64, &[u8])) {
        let (splits, rows): (Vec<Split>, _) = (self.ensemble.cuts.splits().collect(), self.bins.rows);
        // The nodes still to visit, and a run of patterns for each.
        let (mut pending, mut patterns) = (Vec::new(), vec![0u8; rows]);
        for root in 0..self.ensemble.trees as u32 {
            pending.push(root);
            patterns[..rows].fill(0);
            while let Some(node) = pending.pop() {
                let (node, start) = (self.ensemble.nodes[node as usize], pending.len() * rows);
                if node.is_leaf() {
                    visit(node.value.into(), &patterns[start..][..rows]);
                    continue;
                }
                let Split { feature, cut } = splits[usize::from(node.test) - 1];
                let player = 1 << self.players.partition_point(|&player| player < feature.into());
                patterns.resize(patterns.len().max(start + 2 * rows), 0);
                let (left, right) = patterns[start..].split_at_mut(rows);
                for ((left, right), &bin) in left.iter_mut().zip(right).zip(self.bins.column(feature.into())) {
                    let missed = if bin > cut { player } else { 0 };
                    (*left, *right) = (*left | missed, *left | (player ^ missed));
                }
                pending.extend([node.next, node.next + 1]);
            }
        }
    }
}
