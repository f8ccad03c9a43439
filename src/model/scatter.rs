//! Intervals, characteristic and design values, from the errors on tests that a model never saw.

use serde::{Deserialize, Serialize};

use crate::learners::members;
use crate::numerics::stats;

/// The share of tests below a characteristic value.
pub(super) const CHARACTERISTIC: f64 = 0.05;
/// The share below a design value, as in Table D2 of EN 1990.
pub(super) const DESIGN: f64 = 0.001;
/// The standard deviation of ln(test / estimate) that is added for each unit of distance outside the tested ranges.
const GROWTH: f64 = 0.3;
/// With fewer tests, the ends of their distribution are too uncertain to narrow an interval.
const MANY: usize = 100;

/// Fractiles of ln(test / estimate), in multiples of a case's own spread.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Scatter {
    /// The variance of ln(test / estimate), for a learner that gives none of its own.
    pub variance: f64,
    /// The 5 % fractile.
    pub lower: f64,
    /// The 95 % fractile.
    pub upper: f64,
    /// The fractile of the design value.
    pub design: f64,
    /// Its parts, if the tests had programmes.
    pub levels: Option<Levels>,
}

/// The mean of ln(test / estimate), and its variance at each level of a table of tests.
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

impl Levels {
    /// Splits `errors` by the number of each one's programme and specimen, by analysis of variance.
    pub fn of(errors: &[f64], programmes: &[u32], specimens: &[u32]) -> Option<Self> {
        let values = |rows: &[usize]| rows.iter().map(|&row| errors[row]).collect::<Vec<_>>();
        let pooled = |sets: &[Vec<usize>]| {
            let repeated = || sets.iter().filter(|rows| rows.len() > 1);
            let freedom: usize = repeated().map(|rows| rows.len() - 1).sum();
            let squares: f64 = repeated()
                .map(|rows| stats::sd(&values(rows)).powi(2) * (rows.len() - 1) as f64)
                .sum();
            (freedom >= 10).then(|| squares / freedom as f64)
        };
        let programmes = members(programmes);
        let repeats = programmes.iter().flat_map(|rows| {
            let own = members(&rows.iter().map(|&row| specimens[row]).collect::<Vec<_>>());
            own.into_iter().map(|places| places.into_iter().map(|place| rows[place]).collect())
        });
        let within = pooled(&programmes)?.max(1e-6);
        let repeat =
            pooled(&repeats.collect::<Vec<_>>()).unwrap_or(within).clamp(within / 10.0, within);
        let means: Vec<f64> = programmes.iter().map(|rows| stats::mean(&values(rows))).collect();
        Some(Self {
            mean: stats::mean(&means),
            between: stats::sd(&means).powi(2).max(1e-6),
            misfit: within - repeat,
            repeat,
        })
    }
}

/// EN 1990 Annex D: the standard deviations down to a `share` when mean and scatter come from `count` tests.
pub(super) fn small_sample_factor(share: f64, count: usize) -> f64 {
    let count = count.max(2) as f64;
    stats::student_quantile(1.0 - share, count - 1.0) * (1.0 + 1.0 / count).sqrt()
}

/// The spread of a case, from its `variance` and its squared distance `outside` the tested ranges.
pub(super) fn spread(variance: f64, outside: f64) -> f64 {
    (variance + GROWTH * GROWTH * outside).sqrt()
}

impl Scatter {
    /// Fits held-out `errors`, each with its learner's own variance if there is one, from `groups` independent
    /// programmes or specimens. The two sides are fitted apart, because the lower tail is the heavier.
    pub fn fit(errors: &[f64], variances: Option<&[f64]>, groups: usize) -> Self {
        let mean_square = |values: &[f64]| {
            values.iter().map(|value| value * value).sum::<f64>() / values.len() as f64
        };
        let variance = mean_square(errors).max(1e-6);
        let scaled: Vec<f64> = errors
            .iter()
            .enumerate()
            .map(|(row, error)| error / variances.map_or(variance, |own| own[row]).sqrt())
            .collect();
        let least = if errors.len() < MANY { mean_square(&scaled).sqrt().max(0.25) } else { 0.25 };
        let side = |share: f64| stats::quantile(&scaled, share) / stats::normal_quantile(share);
        let below = side(CHARACTERISTIC).max(least);
        let above = side(1.0 - CHARACTERISTIC).max(least);
        let shortfalls: Vec<f64> = scaled.iter().map(|error| error.min(0.0)).collect();
        let tail = below.max((2.0 * mean_square(&shortfalls)).sqrt());
        let factor = small_sample_factor(CHARACTERISTIC, groups);
        Self {
            variance,
            lower: -factor * below,
            upper: factor * above,
            design: -small_sample_factor(DESIGN, groups) * tail,
            levels: None,
        }
    }

    pub fn is_sound(&self) -> bool {
        self.levels.is_none_or(|levels| {
            levels.between > 0.0 && levels.misfit >= 0.0 && levels.repeat > 0.0
        }) && self.variance > 0.0
            && self.design <= self.lower
            && self.lower <= 0.0
            && self.upper >= 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_sample_factors_match_en_1990_tables_d1_and_d2() {
        for (count, characteristic, design) in
            [(5, 2.33, 7.85), (10, 1.92, 4.51), (20, 1.76, 3.64), (30, 1.73, 3.44)]
        {
            assert!(
                (small_sample_factor(CHARACTERISTIC, count) / characteristic - 1.0).abs() < 0.01
            );
            assert!((small_sample_factor(DESIGN, count) / design - 1.0).abs() < 0.01);
        }
    }
}
