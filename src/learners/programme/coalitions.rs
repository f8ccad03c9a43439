//! The process over all coalitions of a block of background rows.
//!
//! Its kernel is a product over the features. So only each lane's own values need an exponential,
//! which lanes of the same players share. The lanes are then multiplied, from the shortest to the
//! longest.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::ProgrammeGp;
use crate::numerics::vector::{LANES, add_scaled, exp_lanes};
use crate::shapley::{Block, Lane, Rows, spread};

/// One turn in the product: the features that depend on one set of players.
struct Factor {
    features: Vec<usize>,
    /// For each subset of those players, each feature's value within the tested range, over its
    /// length scale.
    positions: Vec<Rows>,
    /// For each subset of the players so far: its place in the product before, and among its own.
    places: Vec<[u32; 2]>,
}

impl ProgrammeGp {
    pub(super) fn block(&self, block: &Block, out: &mut [Rows]) {
        let mut inside = block.lanes.to_vec();
        let (mut beyond, mut wide) = (vec![0.0; LANES * out.len()], out.to_vec());
        for (lane, axis) in inside.iter_mut().zip(&self.axes) {
            let is_outside = |value: &f64| !(axis.low..=axis.high).contains(value);
            if lane.values.as_flattened().iter().any(is_outside) {
                let distances: Vec<Rows> =
                    lane.values.iter().map(|rows| rows.map(|value| axis.beyond(value))).collect();
                spread(&distances, lane.players, block.everyone(), &mut wide);
                add_scaled(&mut beyond, 1.0, wide.as_flattened());
            }
            lane.values
                .as_flattened_mut()
                .iter_mut()
                .for_each(|value| *value = axis.inside(*value));
        }
        let smooth = self.smooth_part(&inside);
        smooth.spread(block.everyone(), out);
        for (lane, &slope) in inside.iter().zip(&self.slopes) {
            lane.spread(block.everyone(), &mut wide);
            add_scaled(out.as_flattened_mut(), slope, wide.as_flattened());
        }
        self.fade(out.as_flattened_mut(), beyond);
    }

    /// The sum over the inducing points, for features on the axes' scales.
    fn smooth_part(&self, lanes: &[Lane<Rows>]) -> Lane<Rows> {
        let (factors, players) = self.factors(lanes);
        let mut sums = vec![[self.smooth.bias(); LANES]; 1 << players.count_ones()];
        let (mut product, mut next, mut similarities) = (sums.clone(), sums.clone(), sums.clone());
        let (centres, scales) = (self.smooth.centres(), self.smooth.length_scales());
        let mut centre = Vec::new();
        dispatch!(Level::new(), simd => {
            for (point, &weight) in self.smooth.weights().iter().enumerate() {
                product[0] = [weight; LANES];
                for (turn, factor) in factors.iter().enumerate() {
                    centre.clear();
                    for &feature in &factor.features {
                        centre.push(centres.get(point, feature) / scales[feature]);
                    }
                    let subsets = factor.positions.chunks_exact(centre.len());
                    for (similarity, position) in similarities.iter_mut().zip(subsets) {
                        let mut squares = f64x8::splat(simd, 0.0);
                        for (value, &centre) in position.iter().zip(&centre) {
                            let distance = f64x8::load_array_ref(simd, value) - centre;
                            squares += distance * distance;
                        }
                        exp_lanes(squares * -0.5).store_array(similarity);
                    }
                    let is_last = turn + 1 == factors.len();
                    let targets = if is_last { &mut sums } else { &mut next };
                    for (target, &[before, own]) in targets.iter_mut().zip(&factor.places) {
                        let mut value = f64x8::load_array_ref(simd, &product[before as usize])
                            * f64x8::load_array_ref(simd, &similarities[own as usize]);
                        if is_last {
                            value += f64x8::load_array_ref(simd, target);
                        }
                        value.store_array(target);
                    }
                    std::mem::swap(&mut product, &mut next);
                }
            }
        });
        Lane { players, values: sums }
    }

    /// The features in the order of their turns, and all of their players.
    fn factors(&self, lanes: &[Lane<Rows>]) -> (Vec<Factor>, u32) {
        let mut waiting: Vec<usize> = (0..lanes.len()).collect();
        let (mut factors, mut players) = (Vec::new(), 0u32);
        while let Some(own) = (waiting.iter().map(|&feature| lanes[feature].players))
            .min_by_key(|own| (players | own).count_ones())
        {
            let features: Vec<usize>;
            (features, waiting) = waiting.iter().partition(|&&it| lanes[it].players == own);
            let mut positions = Vec::new();
            for subset in 0..1 << own.count_ones() {
                for &feature in &features {
                    let scale = self.smooth.length_scales()[feature];
                    positions.push(lanes[feature].values[subset].map(|value| value / scale));
                }
            }
            let all = players | own;
            let pairs = places(players, all).into_iter().zip(places(own, all));
            factors.push(Factor {
                features,
                positions,
                places: pairs.map(<[u32; 2]>::from).collect(),
            });
            players = all;
        }
        (factors, players)
    }
}

/// For each subset of `all`, its place among the subsets of `some`.
fn places(some: u32, all: u32) -> Vec<u32> {
    let mut places = vec![0; 1 << all.count_ones()];
    spread(&Vec::from_iter(0..1 << some.count_ones()), some, all, &mut places);
    places
}
