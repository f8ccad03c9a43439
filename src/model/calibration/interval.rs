//! The scatter at a site: from its tests alone, or from those and what other programmes showed.

use super::likeness::{closeness, correlation};
use crate::model::guards::{FOR_AN_INTERVAL, LEAST_SCATTER};
use crate::model::scatter::{CHARACTERISTIC, DESIGN, Fractiles, Levels, spread};
use crate::numerics::stats;

/// How many tests' worth of belief the scatter within other programmes carries. It varies much
/// between them.
const PRIOR_FREEDOM: f64 = 4.0;

/// What is known of a site from its tests and from a model's own programmes, by the normal and
/// inverse chi-squared update.
#[derive(Debug, Clone, Copy)]
pub struct Pooled {
    /// The variance between different specimens at the site.
    misfit: f64,
    /// The variance between repeats, with what is left unknown of the site's level.
    repeat: f64,
    /// The mean correlation of the tests' misfits with each other.
    likeness: f64,
    /// Student's t at each fractile.
    unit: Fractiles,
}

/// The share of the tests' mean error that is taken as the site's own. It is the programme's level
/// and the misfit that `count` tests of this `likeness` share, against what is theirs alone.
pub fn trust(levels: Levels, count: usize, likeness: f64) -> f64 {
    let count = count as f64;
    let shared = if count > 1.0 { (count * likeness - 1.0) / (count - 1.0) } else { 1.0 };
    (levels.between + levels.misfit * shared)
        / (levels.between + levels.misfit * likeness + levels.repeat / count)
}

impl Pooled {
    pub fn new(levels: Levels, errors: &[f64], likeness: f64) -> Self {
        let (count, mean) = (errors.len() as f64, stats::mean(errors));
        let squares: f64 = errors.iter().map(|error| (error - mean).powi(2)).sum();
        let expected =
            levels.repeat + levels.misfit * (1.0 - likeness) * count / (count - 1.0).max(1.0);
        let freedom = PRIOR_FREEDOM + count - 1.0;
        // A variance under Student's t is wider than its scale, so the prior's scale lies below the
        // pooled variance.
        let scale = (PRIOR_FREEDOM - 1.0 + squares / expected) / freedom;
        let unknown_level = trust(levels, errors.len(), likeness) / count;
        let lower = stats::student_quantile(CHARACTERISTIC, freedom);
        Self {
            misfit: scale * levels.misfit,
            repeat: scale * levels.repeat * (1.0 + unknown_level),
            likeness,
            unit: Fractiles {
                design: stats::student_quantile(DESIGN, freedom),
                lower,
                upper: -lower,
            },
        }
    }

    /// The fractiles for a case at these `distances` from the tests, and `outside` the ranges.
    pub fn fractiles(&self, distances: &[f64], outside: f64) -> Fractiles {
        let correlations: Vec<f64> = distances.iter().copied().map(correlation).collect();
        let unshared = (1.0 - 2.0 * stats::mean(&correlations) + self.likeness).max(0.0);
        let variance = (self.repeat + self.misfit * unshared).max(LEAST_SCATTER.powi(2));
        self.unit.times(spread(variance, outside))
    }
}

/// A site's fractiles, which are narrower or higher than the model's `own` only as far as tests
/// vouch for it: one for the interval, and three close ones for the design value. `nearest` holds
/// the distances to such tests in ascending order, and `level` is the logarithm of the factor.
pub fn vouched_for(site: Fractiles, own: Fractiles, level: f64, nearest: &[f64]) -> Fractiles {
    let interval = nearest.first().copied().map_or(0.0, super::likeness::bearing);
    let design = nearest.get(FOR_AN_INTERVAL - 1).copied().map_or(0.0, closeness);
    let towards = |from: f64, to: f64, share: f64| from + share * (to - from);
    let raised = level.max(0.0);
    let lower = towards(own.lower - raised, site.lower, interval).min(site.lower);
    Fractiles {
        design: towards(own.design - raised, site.design, design).min(site.design).min(lower),
        lower,
        upper: towards(own.upper, site.upper, interval).max(site.upper),
    }
}
