//! How the scatter depends on the case: its logarithm is linear in expressions that a recipe names.

use serde::{Deserialize, Serialize};

use super::shares::Shares;
use crate::Result;
use crate::numerics::{Columns, minimise, stats};
use crate::progress::Progress;

/// The likely size of a slope of ln(spread), for each standard deviation of its expression.
const LIKELY_SLOPE: f64 = 0.5;
/// The share of tests beyond the fractile that is followed on each side.
const TAIL: f64 = 0.05;
/// The width over which the corner of the loss is rounded, in standard deviations of the error.
const ROUNDING: f64 = 0.05;
const ITERATIONS: usize = 100;

/// One expression on which the scatter depends.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Growth {
    pub expr: String,
    /// Its least, mean and greatest value among the tests. Beyond them the scatter grows no more.
    low: f64,
    mean: f64,
    high: f64,
    /// The slopes of ln(spread).
    slopes: Sides,
}

/// Something known apart for tests below and above their estimates.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Sides {
    pub below: f64,
    pub above: f64,
}

impl Sides {
    pub fn times(self, factor: f64) -> Self {
        Self { below: self.below * factor, above: self.above * factor }
    }
}

impl Growth {
    /// Fits how the 5 % and 95 % fractiles of `errors` move with each of `exprs`, whose `values`
    /// are given. It follows the tails, and not the variance: a class may differ in its tail alone.
    pub fn fit(
        exprs: &[String],
        values: &Columns,
        errors: &[f64],
        shares: &Shares,
    ) -> Result<Vec<Self>> {
        let mut terms = Vec::new();
        let mut scaled: Vec<Vec<f64>> = Vec::new();
        let mut deviations = Vec::new();
        for (index, expr) in exprs.iter().enumerate() {
            let column = values.column(index);
            let present: Vec<f64> = column.iter().copied().filter(|x| x.is_finite()).collect();
            if stats::is_constant(&present) {
                continue;
            }
            let ((low, high), mean) = (stats::range(&present), stats::mean(&present));
            let deviation = stats::sd(&present);
            let standard = |&x: &f64| if x.is_finite() { (x - mean) / deviation } else { 0.0 };
            scaled.push(column.iter().map(standard).collect());
            deviations.push(deviation);
            let slopes = Sides { below: 0.0, above: 0.0 };
            terms.push(Self { expr: expr.clone(), low, mean, high, slopes });
        }
        if terms.is_empty() {
            return Ok(terms);
        }
        let shortfalls: Vec<f64> = errors.iter().map(|error| -error).collect();
        let below = tail_slopes(&scaled, &shortfalls, shares)?;
        let above = tail_slopes(&scaled, errors, shares)?;
        for (index, term) in terms.iter_mut().enumerate() {
            let deviation = deviations[index];
            term.slopes =
                Sides { below: below[index] / deviation, above: above[index] / deviation };
        }
        Ok(terms)
    }

    /// What `terms` multiply the spread by, for a case that gives them `values`.
    pub fn widening(terms: &[Self], values: &[f64]) -> Sides {
        let (mut below, mut above) = (0.0, 0.0);
        for (term, &value) in terms.iter().zip(values) {
            below += term.rise(term.slopes.below, value);
            above += term.rise(term.slopes.above, value);
        }
        Sides { below: libm::exp(below), above: libm::exp(above) }
    }

    /// The rise of ln(spread) from the mean. An absent value is taken at the wider end.
    fn rise(&self, slope: f64, value: f64) -> f64 {
        let wider_end = if slope > 0.0 { self.high } else { self.low };
        let value = if value.is_nan() { wider_end } else { value.max(self.low).min(self.high) };
        slope * (value - self.mean)
    }
}

/// The most probable slopes, along each of `columns`, of the logarithm of the value that 5 % of
/// `errors` exceed. This is quantile regression, with a prior that holds the slopes back.
fn tail_slopes(columns: &[Vec<f64>], errors: &[f64], shares: &Shares) -> Result<Vec<f64>> {
    let deviation = shares.root_mean_square(errors).max(1e-3);
    // With this factor the loss of normal errors curves as their likelihood does.
    let normal_tail = stats::normal_quantile(1.0 - TAIL);
    let weight =
        shares.effective_count() * stats::normal_density(normal_tail) / (TAIL * (1.0 - TAIL));
    let ones = vec![1.0; errors.len()];
    let basis: Vec<&Vec<f64>> = columns.iter().chain([&ones]).collect();
    let cost = |point: &[f64], gradient: &mut [f64]| {
        let mut cost = 0.0;
        for (row, (error, share)) in errors.iter().zip(shares.each()).enumerate() {
            let rise: f64 = basis.iter().zip(point).map(|(x, slope)| x[row] * slope).sum();
            let fractile = normal_tail * libm::exp(rise);
            let (loss, pull) = pinball(error / deviation - fractile);
            cost += weight * share * loss;
            for (entry, x) in gradient.iter_mut().zip(&basis) {
                *entry -= weight * share * pull * fractile * x[row];
            }
        }
        for (entry, slope) in gradient.iter_mut().zip(point).take(columns.len()) {
            cost += (slope / LIKELY_SLOPE).powi(2) / 2.0;
            *entry += slope / LIKELY_SLOPE.powi(2);
        }
        cost
    };
    let (start, bounds) = (vec![0.0; basis.len()], vec![(-2.0, 2.0); basis.len()]);
    let mut slopes = minimise(cost, &start, &bounds, ITERATIONS, Progress::silent())?.point;
    slopes.truncate(columns.len());
    Ok(slopes)
}

/// The loss of an error that lies an `excess` above the fractile, and its derivative.
fn pinball(excess: f64) -> (f64, f64) {
    let size = libm::hypot(excess, ROUNDING);
    let tilt = 0.5 - TAIL;
    (size / 2.0 + tilt * excess, excess / size / 2.0 + tilt)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::Rng;

    #[test]
    fn a_class_that_scatters_twice_as_far_below_is_found() {
        let mut rng = Rng::new(1);
        let class = Columns::from_fn(4000, 1, |row, _| (row % 2) as f64);
        let mut errors: Vec<f64> = (0..4000).map(|_| 0.1 * rng.normal()).collect();
        for error in errors.iter_mut().skip(1).step_by(2).filter(|error| **error < 0.0) {
            *error *= 2.0;
        }
        let shares = Shares::of(&(0..4000).collect::<Vec<u32>>());
        let terms = Growth::fit(&["class".into()], &class, &errors, &shares).unwrap();
        let [plain, wide, blank] = [0.0, 1.0, f64::NAN].map(|x| Growth::widening(&terms, &[x]));
        assert!((wide.below / plain.below - 2.0).abs() < 0.15);
        assert!((wide.above / plain.above - 1.0).abs() < 0.1);
        assert_eq!(blank.below, wide.below);
    }
}
