//! What a sweep shows: the numbers of each sample, all in one unit.

use super::Sample;
use crate::Result;
use crate::calculator::{Formula, Output, Role, Total};
use crate::model::Model;

/// The numbers of a sweep.
#[derive(Debug, Clone)]
pub struct Series {
    /// The total that they are in place of the result, where the sweep changes what the result is a
    /// rate of. A longer bar has a lower bond stress, yet anchors more force.
    pub total: Option<&'static Total>,
    /// What the readings' resistance is called.
    pub resistance_label: &'static str,
    /// The formulas that stand beside the model.
    pub formulas: Vec<&'static Formula>,
    /// One for each sample.
    pub readings: Vec<Reading>,
}

/// The numbers at one value of the swept input.
#[derive(Debug, Clone)]
pub struct Reading {
    /// That value.
    pub value: f64,
    /// The estimate.
    pub estimate: f64,
    /// The 90 % interval or, without one, the range of the published values.
    pub band: Option<[f64; 2]>,
    /// Whether the band comes from tests.
    pub is_tested: bool,
    /// What may be carried.
    pub resistance: Option<f64>,
    /// What must be carried.
    pub demand: Option<f64>,
    /// The value of each of the series' formulas.
    pub formulas: Vec<Option<f64>>,
    /// Whether the model's data do not cover the case.
    pub outside: bool,
}

/// How a sample's result becomes what is shown.
#[derive(Clone, Copy)]
struct Scale {
    times: f64,
    /// NaN if there is none.
    cap: f64,
}

impl Series {
    /// The numbers of the `samples` that `model` gave.
    pub fn of(samples: &[Sample], model: &Model) -> Result<Self> {
        let calculator = model.calculator();
        let mut scales = vec![Scale { times: 1.0, cap: f64::NAN }; samples.len()];
        let mut total = None;
        if let Some(declared) = &calculator.total {
            let program = calculator.compile_for_cases([declared.times, declared.cap])?;
            let rows = samples.iter().map(|sample| program.row(sample.case.values()));
            let own: Vec<Scale> = rows.map(|row| Scale { times: row[0], cap: row[1] }).collect();
            if own.iter().any(|scale| scale.times != own[0].times) {
                (scales, total) = (own, Some(declared));
            }
        }

        let leads = |output: &&Output| {
            calculator.checks.leading.contains(&output.name)
                && total.is_some_and(|total| total.unit == output.unit)
        };
        let capacity = calculator.all_details().find(leads);
        let beside = |it: &&Formula| it.role == Role::Mean && it.name != model.name();
        let formulas: Vec<&Formula> = calculator.formulas.iter().filter(beside).collect();
        let read = |(sample, scale)| Reading::of(sample, scale, capacity, &formulas);
        Ok(Self {
            total,
            resistance_label: capacity.map_or("Design resistance", |output| output.label),
            readings: samples.iter().zip(scales).map(read).collect(),
            formulas,
        })
    }
}

impl Reading {
    /// With `capacity`, that detail is the resistance.
    fn of(sample: &Sample, scale: Scale, capacity: Option<&Output>, formulas: &[&Formula]) -> Self {
        let Sample { value, case, assessment } = sample;
        let prediction = &assessment.prediction;
        let scaled = |result: f64| (scale.times * result).min(scale.cap);
        let interval = prediction.lower90.zip(prediction.upper90).map(<[f64; 2]>::from);
        let capacity = capacity
            .and_then(|output| prediction.details.iter().find(|it| it.output.name == output.name));
        let values = case.formulas();
        let value_of = |formula: &&Formula| {
            values.iter().find(|it| it.formula.name == formula.name)?.value.map(scaled)
        };
        Self {
            value: *value,
            estimate: scaled(prediction.estimate),
            band: interval.or(prediction.spread).map(|band| band.map(scaled)),
            is_tested: interval.is_some(),
            resistance: capacity.map(|it| it.value).or(assessment.resistance.map(scaled)),
            demand: assessment.demand.map(|demand| scale.times * demand),
            formulas: formulas.iter().map(value_of).collect(),
            outside: prediction.outside,
        }
    }
}
