//! Intervals, characteristic and design values, from the errors on tests that a model never saw.
//!
//! An error is ln(test / estimate) throughout.

use serde::{Deserialize, Serialize};

use super::growth::{Growth, Sides};
use super::guards::LEAST_SCATTER;
use super::shares::Shares;
use crate::learners::members;
use crate::numerics::stats;

/// The share of tests below a characteristic value.
pub(super) const CHARACTERISTIC: f64 = 0.05;
/// The share below a design value, as in Table D2 of EN 1990.
pub(super) const DESIGN: f64 = 0.001;
/// The lowest share at which tests still show how heavy their tail is.
const FAR_TAIL: f64 = 0.01;
/// The standard deviation that is added for each unit of distance outside the tested ranges.
const OUTSIDE_SCATTER: f64 = 0.3;
/// With fewer tests, the ends of their distribution are too uncertain to narrow an interval.
const MANY: usize = 100;
/// The share of a model's own tests that may lie below its design value: none of fewer than 250.
const OWN_TESTS_BELOW: f64 = 0.004;

/// Fractiles of the error, in multiples of a case's own spread.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Scatter {
    /// The variance of the error, for a learner that gives none of its own.
    pub variance: f64,
    /// The 5 % fractile.
    pub lower: f64,
    /// The 95 % fractile.
    pub upper: f64,
    /// The fractile of the design value.
    pub design: f64,
    /// Its parts, if the tests had programmes.
    pub levels: Option<Levels>,
    /// How it depends on the case. With any, the learner's own variance is passed over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub growth: Vec<Growth>,
    /// The number of independent programmes or specimens behind it. Files of format 1 do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub groups: Option<usize>,
    /// The lowest ratio of one of its own tests to its estimate. Files of format 1 do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lowest: Option<f64>,
}

/// The mean error, and its variance at each level of a table of tests.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Levels {
    pub mean: f64,
    /// Between programmes.
    pub between: f64,
    /// Between the different specimens of a programme.
    pub misfit: f64,
    /// Between repeats of a specimen.
    pub repeat: f64,
}

/// The errors at which the design value and the ends of the 90 % interval lie.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Fractiles {
    pub design: f64,
    pub lower: f64,
    pub upper: f64,
}

impl Levels {
    /// Splits `errors` by the number of each one's programme and specimen, by analysis of variance.
    pub fn of(errors: &[f64], programmes: &[u32], specimens: &[u32]) -> Option<Self> {
        let errors_of = |rows: &[usize]| rows.iter().map(|&row| errors[row]).collect::<Vec<_>>();
        let (mut by_programme, mut by_specimen) = (Vec::new(), Vec::new());
        for rows in members(programmes) {
            let own_errors = errors_of(&rows);
            let own_specimens: Vec<u32> = rows.iter().map(|&row| specimens[row]).collect();
            for places in members(&own_specimens) {
                by_specimen.push(places.iter().map(|&place| own_errors[place]).collect());
            }
            by_programme.push(own_errors);
        }
        let within = pooled_variance(&by_programme)?.max(1e-6);
        let repeat = pooled_variance(&by_specimen).unwrap_or(within).clamp(within / 10.0, within);
        let means: Vec<f64> = by_programme.iter().map(|errors| stats::mean(errors)).collect();
        Some(Self {
            mean: stats::mean(&means),
            between: stats::sd(&means).powi(2).max(1e-6),
            misfit: within - repeat,
            repeat,
        })
    }
}

/// The variance within `sets`, if it has ten degrees of freedom.
fn pooled_variance(sets: &[Vec<f64>]) -> Option<f64> {
    let (mut squares, mut freedom) = (0.0, 0);
    for set in sets.iter().filter(|set| set.len() > 1) {
        squares += stats::sd(set).powi(2) * (set.len() - 1) as f64;
        freedom += set.len() - 1;
    }
    (freedom >= 10).then(|| squares / freedom as f64)
}

impl Fractiles {
    /// Those of a unit spread, when mean and scatter come from `count` independent results.
    pub fn of_sample(count: usize) -> Self {
        let lower = small_sample_factor(CHARACTERISTIC, count);
        Self { design: -small_sample_factor(DESIGN, count), lower: -lower, upper: lower }
    }

    /// The narrowest that `count` independent results may give.
    pub fn floor(count: usize) -> Self {
        Self::of_sample(count).times(LEAST_SCATTER)
    }

    pub fn times(self, spread: f64) -> Self {
        Self {
            design: self.design * spread,
            lower: self.lower * spread,
            upper: self.upper * spread,
        }
    }

    pub fn no_narrower_than(self, other: Self) -> Self {
        Self {
            design: self.design.min(other.design),
            lower: self.lower.min(other.lower),
            upper: self.upper.max(other.upper),
        }
    }
}

/// EN 1990 Annex D: the standard deviations down to a `share` when mean and scatter come from
/// `count` tests.
fn small_sample_factor(share: f64, count: usize) -> f64 {
    let count = count.max(2) as f64;
    stats::student_quantile(1.0 - share, count - 1.0) * (1.0 + 1.0 / count).sqrt()
}

/// The spread of a case, from its `variance` and its squared distance `outside` the tested ranges.
pub(super) fn spread(variance: f64, outside: f64) -> f64 {
    (variance + OUTSIDE_SCATTER * OUTSIDE_SCATTER * outside).sqrt()
}

impl Scatter {
    /// A scatter with the variance of held-out `errors`, whose fractiles are yet to be fitted.
    pub fn new(
        errors: &[f64],
        growth: Vec<Growth>,
        levels: Option<Levels>,
        shares: &Shares,
    ) -> Self {
        let groups = shares.groups;
        let Fractiles { design, lower, upper } = Fractiles::of_sample(groups);
        let variance = shares.root_mean_square(errors).powi(2).max(1e-6);
        Self { variance, lower, upper, design, levels, growth, groups: Some(groups), lowest: None }
    }

    /// The variance on each side for a case, from the learner's `own` variance if it has one, and
    /// the `values` of the expressions of growth.
    pub fn variances(&self, own: Option<f64>, values: &[f64]) -> Sides {
        if self.growth.is_empty() {
            let variance = own.unwrap_or(self.variance);
            return Sides { below: variance, above: variance };
        }
        let Sides { below, above } = Growth::widening(&self.growth, values);
        Sides { below: self.variance * below * below, above: self.variance * above * above }
    }

    /// Fits the fractiles to held-out errors, each in multiples of its own spread. The two sides
    /// are fitted apart, because the lower tail is the heavier.
    pub fn fit_fractiles(&mut self, scaled: &[f64], shares: &Shares) {
        let least = if scaled.len() < MANY { shares.root_mean_square(scaled) } else { 0.0 };
        let implied = |share: f64| {
            (shares.quantile(scaled, share) / stats::normal_quantile(share)).max(least).max(0.25)
        };
        let (below, above) = (implied(CHARACTERISTIC), implied(1.0 - CHARACTERISTIC));
        // A few programmes lie far below the rest, so the tail may be heavier than a normal one.
        let shortfalls: Vec<f64> = scaled.iter().map(|error| error.min(0.0)).collect();
        let of_all_shortfalls = std::f64::consts::SQRT_2 * shares.root_mean_square(&shortfalls);
        let tail = below.max(implied(FAR_TAIL)).max(of_all_shortfalls);
        let unit = Fractiles::of_sample(shares.groups);
        self.design = unit.design * tail;
        self.lower = unit.lower * below;
        self.upper = unit.upper * above;
    }

    /// Lowers the design value until it lies below the model's own tests, whose errors are given
    /// in multiples of their spreads.
    pub fn stay_below(&mut self, scaled: &[f64]) {
        self.design = self.design.min(lowest_that_counts(scaled) * (1.0 + 1e-9));
    }

    /// The fractiles for a case with these `variances`, at a squared distance `outside` the ranges.
    pub fn fractiles(&self, variances: Sides, outside: f64) -> Fractiles {
        let (below, above) = (spread(variances.below, outside), spread(variances.above, outside));
        Fractiles {
            design: self.design * below,
            lower: self.lower * below,
            upper: self.upper * above,
        }
    }

    pub fn is_sound(&self) -> bool {
        let sound =
            |parts: Levels| parts.between > 0.0 && parts.misfit >= 0.0 && parts.repeat > 0.0;
        self.levels.is_none_or(sound)
            && self.variance > 0.0
            && self.design <= self.lower
            && self.lower <= 0.0
            && self.upper >= 0.0
            && self.growth.len() <= crate::learners::MAX_FEATURES
    }
}

/// An error in multiples of the spread on its side.
pub(super) fn in_spreads(error: f64, variances: Sides) -> f64 {
    error / if error < 0.0 { variances.below } else { variances.above }.sqrt()
}

/// The lowest of a value for each of a model's own tests, less the few that may lie below.
pub(super) fn lowest_that_counts(values: &[f64]) -> f64 {
    stats::sorted(values)[(OWN_TESTS_BELOW * values.len() as f64) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_sample_factors_match_en_1990_tables_d1_and_d2() {
        for (count, characteristic, design) in
            [(5, 2.33, 7.85), (10, 1.92, 4.51), (20, 1.76, 3.64), (30, 1.73, 3.44)]
        {
            let ours = Fractiles::of_sample(count);
            assert!((ours.lower / characteristic + 1.0).abs() < 0.01);
            assert!((ours.design / design + 1.0).abs() < 0.01);
        }
    }
}
