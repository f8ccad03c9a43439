//! The declarations of all calculators, and the formulas, checks, models and tools of each.

mod command;
mod corroded;
mod declarations;
mod fracture;
mod fracture_tools;
mod laps;
mod nsm;
mod nsm_checks;
mod residual;
mod shear;
mod training;

use bondline::Error;
use bondline::calculator::{Calculator, Case};
use bondline::checks::{Assessment, Checker};
use bondline::model::{Prediction, Remark};
use bondline::units::System;

/// The worked example with some inputs changed. Empty text leaves one out.
fn example_with(
    calculator: &'static Calculator,
    changes: &[(&str, &str)],
) -> bondline::Result<Case> {
    let example =
        calculator.inputs.iter().filter_map(|input| Some((input.name, input.example?.into())));
    let changes =
        changes.iter().map(|&(name, text)| (name, bondline::calculator::Entry::from(text)));
    calculator.case(example.chain(changes))
}

fn predict(case: &Case) -> Prediction {
    case.calculator().model(None).unwrap().predict(case).unwrap()
}

fn assess(case: &Case, demand: Option<f64>) -> Assessment {
    let model = case.calculator().model(None).unwrap();
    Checker::new(&model).unwrap().assess(case, demand, System::Si).unwrap()
}

/// The names of the modes that fail.
fn failing(assessment: &Assessment) -> Vec<&'static str> {
    assessment.modes.iter().filter(|it| it.fails()).map(|it| it.mode.name).collect()
}

fn value(case: &Case, expr: &str) -> f64 {
    case.evaluate(expr).unwrap().unwrap_or_else(|| panic!("{expr} is absent for {case:?}"))
}

fn detail(prediction: &Prediction, name: &str) -> Option<f64> {
    prediction.details.iter().find(|detail| detail.output.name == name).map(|detail| detail.value)
}

fn says(remarks: &[Remark], field: &str, words: &str) -> bool {
    remarks.iter().any(|remark| remark.field == field && remark.message.contains(words))
}

fn refused_fields<T: std::fmt::Debug>(result: bondline::Result<T>) -> Vec<String> {
    match result {
        Err(Error::Inputs(problems)) => problems.into_iter().map(|problem| problem.field).collect(),
        other => panic!("expected refused inputs, got {other:?}"),
    }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
