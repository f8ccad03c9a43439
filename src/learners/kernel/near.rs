//! The exponential kernel at short distances, in 32-bit lanes with 64-bit sums.
//!
//! Its likeliest length scales are usually far longer than the data's range. The kernel is then
//! close to 1, and a short polynomial gives its fall from 1 to the last of 32 bits.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, f64x4, prelude::*};

use super::KernelSum;
use crate::learners::lattice::Lattice;
use crate::numerics::vector::unfolded;
use crate::shapley::Mix;

const LANES: usize = 16;
/// The greatest distance that the polynomial covers.
const REACH: f64 = 1.25;
/// `(exp(-r) - 1) / r` from 0 to [`REACH`], interpolated at Chebyshev's points.
static POWERS: [f32; 7] =
    [-1.0, 0.4999993, -0.16665758, 0.041622375, -0.008229366, 0.0012608916, -0.00011619396];
/// The error of a Shapley value, over the greatest distance times the weights' norm. It is below
/// that of one term, since a value is a mean over many coalitions and rows.
const ROUNDING: f64 = f32::EPSILON as f64 / 32.0;
/// The rounding that a value may carry, as a share of the prediction.
const TOLERANCE: f64 = 1e-5;

/// A sum of exponential kernels in 32 bits. Centres without weight fill up the last vector.
pub(super) struct Near<'a> {
    sum: &'a KernelSum,
    /// The least and the greatest centre on each feature, over its length scale.
    ranges: Vec<[f64; 2]>,
    weights: Vec<f32>,
    /// The square of each weight over its rounded one. A kernel falls in proportion to short
    /// distances, so this factor on the squared distance makes up for the rounding.
    stretches: Vec<f64>,
    /// The prediction if every kernel were 1.
    level: f64,
    /// The root of the sum of the squared weights, with which their rounding errors grow.
    norm: f64,
}

impl<'a> Near<'a> {
    pub fn new(sum: &'a KernelSum) -> Self {
        let mut ranges = Vec::new();
        for feature in 0..sum.length_scales().len() {
            let centres = sum.scaled_centres(feature).iter().copied();
            ranges.push([f64::min, f64::max].map(|end| centres.clone().reduce(end).unwrap_or(0.0)));
        }
        let (mut weights, mut stretches) = (Vec::new(), Vec::new());
        for &weight in sum.weights() {
            let rounded = weight as f32;
            let ratio = if rounded.is_normal() { weight / f64::from(rounded) } else { 1.0 };
            weights.push(rounded);
            stretches.push(ratio * ratio);
        }
        weights.resize(weights.len().next_multiple_of(LANES), 0.0);
        Self {
            sum,
            ranges,
            weights,
            stretches,
            level: sum.bias() + sum.weights().iter().sum::<f64>(),
            norm: sum.weights().iter().map(|weight| weight * weight).sum::<f64>().sqrt(),
        }
    }

    /// Whether every coalition of `mix` is within reach of every centre, and its rounding is small
    /// beside `prediction`.
    pub fn suits(&self, mix: &Mix, prediction: f64) -> bool {
        let mut farthest_squared = 0.0;
        for (feature, lane) in mix.lanes.iter().enumerate() {
            let [least, greatest] = self.ranges[feature];
            let mut farthest = 0.0f64;
            for &value in &lane.values {
                let position = self.position(feature, value);
                farthest = farthest.max(position - least).max(greatest - position);
            }
            farthest_squared += farthest * farthest;
        }
        let farthest = f64::sqrt(farthest_squared);
        let rounding = ROUNDING * farthest * self.norm;
        farthest <= REACH && rounding <= TOLERANCE * prediction.abs()
    }

    /// Writes the prediction for each wanted coalition of a mix that it [`suits`](Self::suits).
    pub fn coalitions(&self, lattice: &Lattice, out: &mut [f64]) {
        let squares = |feature: usize, value: f64, block: Range<usize>, row: &mut [f32]| {
            let position = self.position(feature, value);
            let centres = &self.sum.scaled_centres(feature)[block.start..];
            let stretches = &self.stretches[block.start..];
            for ((square, centre), stretch) in row.iter_mut().zip(centres).zip(stretches) {
                *square = ((centre - position) * (centre - position) * stretch) as f32;
            }
        };
        let add = |sums: &mut [f32], a: &[f32], b: &[f32]| {
            for ((sum, a), b) in sums.iter_mut().zip(a).zip(b) {
                *sum = a + b;
            }
        };
        let finish = |block, a: &[f32], b: &[f32]| weighted_fall(a, b, &self.weights[block]);
        out.fill(self.level);
        lattice.accumulate(add, self.weights.len(), |_, row| row.fill(0.0), squares, finish, out);
    }

    fn position(&self, feature: usize, value: f64) -> f64 {
        value / self.sum.length_scales()[feature]
    }
}

/// `Σ weight (exp(-√(a + b)) - 1)`, over whole vectors.
fn weighted_fall(a: &[f32], b: &[f32], weights: &[f32]) -> f64 {
    let [a, b, weights] = [a, b, weights].map(|values| values.as_chunks::<LANES>().0);
    dispatch!(Level::new(), simd => {
        let mut sum = f64x4::splat(simd, 0.0);
        for ((a, b), weights) in a.iter().zip(b).zip(weights) {
            let square = f32x16::load_array_ref(simd, a) + f32x16::load_array_ref(simd, b);
            let (r, c) = (square.sqrt(), unfolded(&POWERS));
            let odd = ((square * c[6] + c[4]) * square + c[2]) * square + c[0];
            let even = ((square * c[5] + c[3]) * square + c[1]) * square;
            let terms = (odd * r + even) * f32x16::load_array_ref(simd, weights);
            let (low, high) = terms.split();
            let (low, high) = (low + high).split();
            let (low, high) = simd.widen_f32x4(low + high);
            sum += low.combine(high);
        }
        (sum[0] + sum[1]) + (sum[2] + sum[3])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fall_agrees_with_libm_within_reach() {
        let only_first = std::array::from_fn::<_, LANES, _>(|lane| f32::from(lane == 0));
        for distance in (0..=1250u16).map(|step| f32::from(step) / 1000.0) {
            let ours = weighted_fall(&[distance * distance; LANES], &[0.0; LANES], &only_first);
            let expected = libm::expm1(-f64::from(distance));
            assert!((ours - expected).abs() <= 4e-7 * expected.abs(), "{distance}");
        }
    }
}
