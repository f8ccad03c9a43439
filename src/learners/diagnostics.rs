//! Which features matter, which repeat each other, and whether a split is representative.

use serde::Serialize;

use super::Dataset;
use crate::numerics::{Columns, LeastSquares, Metrics, Rng, stats};
use crate::{Error, Result};

const PERMUTATIONS: usize = 10_000;
const BINS: usize = 10;

/// For each feature, the mean rise in RMSE when its column is shuffled. Use rows that the model
/// never saw.
pub fn permutation_importance(
    predict: impl Fn(&Columns) -> Vec<f64>,
    data: &Dataset,
    repeats: usize,
    seed: u64,
) -> Vec<f64> {
    let rmse = |x: &Columns| Metrics::of(&data.y, &predict(x)).rmse;
    let (intact, mut rng) = (rmse(&data.x), Rng::new(seed));
    let importance = |feature: usize| {
        let mut x = data.x.clone();
        let rise = |_| {
            rng.shuffle(x.column_mut(feature));
            rmse(&x) - intact
        };
        stats::mean(&(0..repeats.max(1)).map(rise).collect::<Vec<f64>>())
    };
    (0..data.x.width()).map(importance).collect()
}

/// For each feature, `1 / (1 - R²)` of its regression on the others: infinite if it is constant or
/// they determine it.
pub fn variance_inflation(x: &Columns) -> Vec<f64> {
    let ones = vec![1.0; x.rows()];
    let inflation = |feature: usize| {
        let others = (0..x.width()).filter(|&other| other != feature).map(|other| x.column(other));
        let columns: Vec<&[f64]> = std::iter::once(&ones[..]).chain(others).collect();
        let unexplained =
            |columns: &[&[f64]]| LeastSquares::fit(columns, x.column(feature)).squared_error;
        let factor = unexplained(&columns[..1]) / unexplained(&columns);
        if factor < 1e14 && !stats::is_constant(x.column(feature)) { factor } else { f64::INFINITY }
    };
    (0..x.width()).map(inflation).collect()
}

/// Whether the training and the test values of a quantity could come from one distribution.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct SplitCheck {
    /// The greatest gap between the two empirical distribution functions (Kolmogorov-Smirnov).
    pub ks_statistic: f64,
    /// The exact chance of so great a gap in a random split. Ties make it a little too high.
    pub ks_p: f64,
    /// The Kullback-Leibler divergence of the training from the test values, in nats, over the
    /// deciles of both.
    pub kl_divergence: f64,
    /// The share of 10,000 random splits whose means differ at least as much.
    pub permutation_p: f64,
}

impl SplitCheck {
    /// Compares two samples.
    pub fn of(train: &[f64], test: &[f64], seed: u64) -> Result<Self> {
        let all = [train, test].concat();
        if train.is_empty() || test.is_empty() || !all.iter().all(|value| value.is_finite()) {
            return Err(Error::refused(
                "A split can only be checked if both sides hold numbers, and nothing else.",
            ));
        }
        let (train, test) = (stats::sorted(train), stats::sorted(test));
        let (n, m) = (train.len() as u64, test.len() as u64);
        let gap = |&value: &f64| {
            (up_to(&train, value) as u64 * m).abs_diff(up_to(&test, value) as u64 * n)
        };
        let widest = all.iter().map(gap).max().unwrap_or(0);
        Ok(Self {
            ks_statistic: widest as f64 / (n * m) as f64,
            ks_p: chance_of_gap(widest, n, m),
            kl_divergence: divergence(&train, &test, &all),
            permutation_p: chance_of_shift(&train, &test, seed),
        })
    }
}

fn up_to(sorted: &[f64], value: f64) -> usize {
    sorted.partition_point(|&other| other <= value)
}

/// The share of the orders of `n` and `m` values in which, after `i` of the one and `j` of the
/// other, `|i m - j n|` has reached `gap` at some time.
fn chance_of_gap(gap: u64, n: u64, m: u64) -> f64 {
    let mut reached = vec![0.0; m as usize + 1];
    for i in 0..=n {
        let mut before = 0.0;
        for (j, share) in (0..).zip(&mut reached) {
            let carried = (i as f64 * *share + j as f64 * before) / (i + j).max(1) as f64;
            *share = if (i * m).abs_diff(j * n) >= gap { 1.0 } else { carried };
            before = *share;
        }
    }
    reached[m as usize]
}

/// Half a value is added to each bin, so that an empty one does not make the divergence infinite.
fn divergence(train: &[f64], test: &[f64], all: &[f64]) -> f64 {
    let mut edges: Vec<f64> =
        (1..=BINS).map(|bin| stats::quantile(all, bin as f64 / BINS as f64)).collect();
    edges.insert(0, f64::NEG_INFINITY);
    edges.dedup();
    let share = |sorted: &[f64], bin: &[f64]| {
        ((up_to(sorted, bin[1]) - up_to(sorted, bin[0])) as f64 + 0.5)
            / (sorted.len() as f64 + 0.5 * (edges.len() - 1) as f64)
    };
    edges
        .windows(2)
        .map(|bin| share(train, bin) * libm::log(share(train, bin) / share(test, bin)))
        .sum()
}

/// The share of random splits whose means differ as much as those of `train` and `test`.
fn chance_of_shift(train: &[f64], test: &[f64], seed: u64) -> f64 {
    let rounding = 1e-12 * (stats::mean(train).abs() + stats::sd(train) + stats::sd(test));
    let observed = (stats::mean(test) - stats::mean(train)).abs() - rounding;
    let differences = shuffled_differences(train, test, seed);
    let as_far = differences.iter().filter(|difference| difference.abs() >= observed);
    (as_far.count() + 1) as f64 / (PERMUTATIONS + 1) as f64
}

/// The test side's mean less the training side's, for 10,000 random splits of the same sizes.
pub fn shuffled_differences(train: &[f64], test: &[f64], seed: u64) -> Vec<f64> {
    let (mut rng, mut all) = (Rng::new(seed), [train, test].concat());
    let (mean, widening) = (stats::mean(&all), all.len() as f64 / train.len() as f64);
    let mut differences = Vec::with_capacity(PERMUTATIONS);
    for _ in 0..PERMUTATIONS {
        for last in (train.len()..all.len()).rev() {
            all.swap(last, rng.below(last + 1));
        }
        differences.push((stats::mean(&all[train.len()..]) - mean) * widening);
    }
    differences
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learners::testing::assert_close;

    #[test]
    fn split_checks_match_scipy() {
        // ks_2samp, and permutation_test over all 792 splits.
        let check =
            SplitCheck::of(&[1.0, 2.5, 3.0, 4.2, 7.0, 8.0, 9.5], &[2.0, 6.0, 10.0, 11.0, 12.0], 1)
                .unwrap();
        assert_close(&[check.ks_statistic, check.ks_p], &[0.6, 1.0 / 6.0], 1e-12);
        assert!((check.permutation_p - 0.1654).abs() < 0.012, "{check:?}");
        assert!(SplitCheck::of(&[], &[1.0], 1).is_err());
    }

    #[test]
    fn divergence_matches_hand_arithmetic() {
        let same = SplitCheck::of(&[0.1; 3], &[0.1; 5], 1).unwrap();
        assert_eq!(
            same,
            SplitCheck { ks_statistic: 0.0, ks_p: 1.0, kl_divergence: 0.0, permutation_p: 1.0 }
        );
        // Two bins, with shares of 6.5 and 0.5 out of 7 against 1.5 and 4.5 out of 6.
        let check = SplitCheck::of(&[0.0; 6], &[0.0, 1.0, 1.0, 1.0, 1.0], 1).unwrap();
        let expected =
            6.5 / 7.0 * libm::log(6.5 / 7.0 / 0.25) + 0.5 / 7.0 * libm::log(0.5 / 7.0 / 0.75);
        assert_close(&[check.kl_divergence], &[expected], 1e-12);
    }

    #[test]
    fn inflation_follows_from_the_correlation() {
        // The first two columns correlate by 0.8.
        let x = Columns::from_rows(&[
            [0.0, 1.0, 7.0],
            [1.0, 3.0, 7.0],
            [2.0, 2.0, 7.0],
            [3.0, 5.0, 7.0],
            [4.0, 4.0, 7.0],
        ]);
        assert_close(&variance_inflation(&x)[..2], &[1.0 / 0.36; 2], 1e-12);
        assert_eq!(variance_inflation(&x)[2], f64::INFINITY);
        assert_eq!(variance_inflation(&x.select_columns(&[0, 0])), [f64::INFINITY; 2]);
    }

    #[test]
    fn shuffling_costs_root_two_standard_deviations() {
        let mut rng = Rng::new(1);
        let x = Columns::from_fn(2000, 2, |_, _| rng.normal());
        let data = Dataset::new(x.clone(), x.column(0).to_vec());
        let importance = permutation_importance(|x| x.column(0).to_vec(), &data, 5, 1);
        assert_close(&importance, &[std::f64::consts::SQRT_2 * stats::sd(&data.y), 0.0], 0.02);
    }
}
