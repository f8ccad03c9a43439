//! Recognising a column that was worked out from the measured results.

use crate::calculator::Case;
use crate::numerics::stats;

/// A column whose values, or their logarithms, follow the results this closely is those again.
const SAME_VALUES: f64 = 0.9999;
/// So is one whose ranks follow theirs this closely.
const SAME_ORDER: f64 = 0.995;
/// Among fewer tests, a true cause may well put them all in order.
const FOR_AN_ORDER: usize = 20;
/// The share of a column's scatter that rounding may leave unexplained.
const ROUNDING: f64 = 0.1;
/// The most inputs that a result is divided by, as a force is for a strain.
const DIVISORS: usize = 3;

/// One test's number in the column.
pub(super) struct Sample {
    pub number: f64,
    pub measured: f64,
    pub case: Case,
}

/// Whether the column is the result on another scale, or the result over some inputs.
pub(super) fn repeats_result(samples: &[Sample]) -> bool {
    let (numbers, results): (Vec<f64>, Vec<f64>) =
        samples.iter().map(|sample| (sample.number, sample.measured)).unzip();
    let (log_numbers, log_results) = (logarithms(&numbers), logarithms(&results));
    let follows = |a: &[f64], b: &[f64], least: f64| stats::correlation(a, b).abs() > least;
    let ratios: Vec<f64> = log_numbers.iter().zip(&log_results).map(|(a, b)| a - b).collect();
    follows(&numbers, &results, SAME_VALUES)
        || follows(&numbers, &log_results, SAME_VALUES)
        || follows(&log_numbers, &log_results, SAME_VALUES)
        || (samples.len() >= FOR_AN_ORDER
            && follows(&ranks(&numbers), &ranks(&results), SAME_ORDER))
        || cancels(&ratios, &log_inputs(samples), DIVISORS, ROUNDING * stats::sd(&log_numbers))
}

/// Whether adding at most `count` of `inputs` leaves `ratios` with less than this `scatter`.
fn cancels(ratios: &[f64], inputs: &[Vec<f64>], count: usize, scatter: f64) -> bool {
    let cancels_with = |first: usize| {
        let sums: Vec<f64> = ratios.iter().zip(&inputs[first]).map(|(a, b)| a + b).collect();
        cancels(&sums, &inputs[first..], count - 1, scatter)
    };
    stats::sd(ratios) < scatter || (count > 0 && (0..inputs.len()).any(cancels_with))
}

/// The logarithms of each input that varies and is always above zero.
fn log_inputs(samples: &[Sample]) -> Vec<Vec<f64>> {
    let count = samples.first().map_or(0, |sample| sample.case.values().len());
    let input = |at: usize| samples.iter().map(|it| libm::log(it.case.values()[at])).collect();
    let is_usable =
        |logs: &Vec<f64>| logs.iter().all(|it| it.is_finite()) && !stats::is_constant(logs);
    (0..count).map(input).filter(is_usable).collect()
}

fn logarithms(values: &[f64]) -> Vec<f64> {
    values.iter().copied().map(libm::log).collect()
}

/// Twice each value's rank, where equal values share the middle one.
fn ranks(values: &[f64]) -> Vec<f64> {
    let sorted = stats::sorted(values);
    let rank = |value: f64| {
        sorted.partition_point(|&it| it < value) + sorted.partition_point(|&it| it <= value)
    };
    values.iter().map(|&value| rank(value) as f64).collect()
}
