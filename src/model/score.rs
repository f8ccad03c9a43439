//! Errors on tests, and how often the interval held.

use serde::{Deserialize, Serialize};

use super::measured::Tests;
use crate::calculator::{Formula, Role};
use crate::numerics::Metrics;

/// Errors on a set of tests.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// The number of predictions.
    pub tests: usize,
    /// The errors of the estimate.
    #[serde(flatten)]
    pub errors: Metrics,
    /// The root mean square of ln(test / estimate). Model files of format 1 lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rms_log: Option<f64>,
    /// The share of tests inside the 90 % interval, from 0 to 1.
    pub coverage90: Option<f64>,
    /// The share of tests below the characteristic value.
    pub below_characteristic: Option<f64>,
    /// The number of tests below the design value.
    pub below_design: Option<usize>,
}

/// One test, as a model that had not seen it predicted it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HeldOut {
    /// The test's place in its table.
    pub row: usize,
    /// Its result.
    pub measured: f64,
    /// The estimate.
    pub estimate: f64,
    /// The interval, if there was one.
    pub bounds: Option<Bounds>,
}

/// A 90 % interval, with the design value below it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    /// The design value, if the evidence allows one.
    pub design: Option<f64>,
    /// The lower end, which is the characteristic value.
    pub lower: f64,
    /// The upper end.
    pub upper: f64,
}

/// ln(test / estimate). A learner of the raw result can give zero or less, which counts as a
/// hundredth of the test.
pub(super) fn log_error(measured: f64, estimate: f64) -> f64 {
    libm::log(measured / estimate.max(measured / 100.0))
}

impl Score {
    /// The errors of `estimates`.
    pub fn of(measured: &[f64], estimates: &[f64]) -> Self {
        let pairs = measured.iter().zip(estimates);
        let squares: f64 = pairs.map(|(&test, &ours)| log_error(test, ours).powi(2)).sum();
        Self {
            tests: measured.len(),
            errors: Metrics::of(measured, estimates),
            rms_log: Some((squares / measured.len() as f64).sqrt()),
            coverage90: None,
            below_characteristic: None,
            below_design: None,
        }
    }

    /// The errors on held-out tests, and how often their intervals held.
    pub fn of_held_out(held_out: &[HeldOut]) -> Self {
        let (measured, estimates): (Vec<f64>, Vec<f64>) =
            held_out.iter().map(|held| (held.measured, held.estimate)).unzip();
        let errors = Self::of(&measured, &estimates);
        if held_out.iter().all(|held| held.bounds.is_none()) {
            return errors;
        }
        let (mut inside, mut below_lower, mut below_design) = (0, 0, 0);
        for held in held_out {
            let Some(Bounds { design, lower, upper }) = held.bounds else { continue };
            inside += usize::from((lower..=upper).contains(&held.measured));
            below_lower += usize::from(held.measured < lower);
            below_design += usize::from(Some(held.measured) < design);
        }
        let share = |count: usize| Some(count as f64 / held_out.len() as f64);
        Self {
            coverage90: share(inside),
            below_characteristic: share(below_lower),
            below_design: Some(below_design),
            ..errors
        }
    }

    /// The errors of each formula for the mean, by name, on the tests that it applies to.
    pub fn of_formulas(tests: &Tests) -> Vec<(String, Self)> {
        let calculator = tests.calculator();
        let formulas: Vec<&Formula> =
            calculator.formulas.iter().filter(|formula| formula.role == Role::Mean).collect();
        let capped = formulas.iter().map(|formula| calculator.capped(formula.name));
        let values = calculator.declared(capped).columns(&tests.inputs());
        let mut scores = Vec::new();
        for (index, formula) in formulas.iter().enumerate() {
            let pairs = tests.measured().iter().zip(values.column(index));
            let (measured, estimates): (Vec<f64>, Vec<f64>) =
                pairs.filter(|(_, value)| value.is_finite()).unzip();
            if !measured.is_empty() {
                scores.push((formula.name.into(), Self::of(&measured, &estimates)));
            }
        }
        scores
    }
}
