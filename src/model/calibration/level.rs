//! A site's level: the logarithm of the factor on an estimate.
//!
//! Each step here is a mean, a minimum or an order statistic of the errors, with weights that
//! depend on the inputs alone. That is why lowering a test never raises an estimate. Leaving out a
//! high test would break the rule, so it is trimmed instead.

use super::likeness::{bearing, correlation};
use crate::numerics::stats;

/// The most by which the highest error counts above the next, or a lone one above the model.
const ABOVE_THE_NEXT: f64 = 0.1;
/// The most by which any error counts above the median.
const ABOVE_THE_MEDIAN: f64 = 0.4;
/// The weight of a test that bears on a case, beside a further 1 for a test of that very case.
const SHARED_WEIGHT: f64 = 0.5;

/// The errors of a site's tests against one part of the estimate.
#[derive(Debug, Clone)]
pub struct Level {
    all: Trimmed,
    /// Those inside the model's ranges.
    inside: Trimmed,
}

/// The errors of some of the tests, each with its place among them all.
#[derive(Debug, Clone)]
struct Trimmed(Vec<(usize, f64)>);

impl Level {
    pub fn new(errors: &[f64], is_inside: impl Fn(usize) -> bool) -> Self {
        let all = errors.iter().copied().enumerate();
        Self {
            all: Trimmed::new(all.clone().collect()),
            inside: Trimmed::new(all.filter(|&(place, _)| is_inside(place)).collect()),
        }
    }

    /// The level for a case at these `distances` from the tests. Tests outside the ranges count
    /// only where they lower it.
    pub fn at(&self, distances: &[f64]) -> f64 {
        self.inside.at(distances).min(self.all.at(distances))
    }
}

impl Trimmed {
    fn new(mut errors: Vec<(usize, f64)>) -> Self {
        let sorted = stats::sorted(&errors.iter().map(|&(_, error)| error).collect::<Vec<_>>());
        let most = match sorted[..] {
            [] | [_] => ABOVE_THE_NEXT,
            [.., next, _] => {
                let lower_median = sorted[(sorted.len() - 1) / 2];
                (next + ABOVE_THE_NEXT).min(lower_median + ABOVE_THE_MEDIAN)
            }
        };
        for (_, error) in &mut errors {
            *error = error.min(most);
        }
        Self(errors)
    }

    /// The mean error of the tests that bear on a case. As far as none does, the case takes the
    /// site's mean error if that lowers it, and else nothing.
    fn at(&self, distances: &[f64]) -> f64 {
        let (mut total, mut weighted, mut weights, mut best) = (0.0, 0.0, 0.0, 0.0f64);
        for &(place, error) in &self.0 {
            let bearing = bearing(distances[place]);
            let weight = bearing * (SHARED_WEIGHT + correlation(distances[place]));
            total += error;
            weighted += weight * error;
            weights += weight;
            best = best.max(bearing);
        }
        let elsewhere = (total / self.0.len().max(1) as f64).min(0.0);
        if best > 0.0 { best * weighted / weights + (1.0 - best) * elsewhere } else { elsewhere }
    }
}
