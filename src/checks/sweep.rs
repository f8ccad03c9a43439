//! The answers as one input varies.

use super::{Assessment, Checker};
use crate::calculator::Case;
use crate::inputs::{Input, Kind};
use crate::units::System;
use crate::{Error, Result};

const STEPS: usize = 60;
/// How far an extra input is swept beyond its tests, as a share of their range.
const MARGIN: f64 = 0.1;

/// One point of a sweep.
#[derive(Debug, Clone)]
pub struct Sample {
    /// The value of the swept input.
    pub value: f64,
    /// The case with that value.
    pub case: Case,
    /// The answer for it.
    pub assessment: Assessment,
}

/// The values over which an input is worth seeing: all choices, or a stretch on both sides of the
/// case's own value.
pub fn span(case: &Case, input: &Input) -> [f64; 2] {
    let [least, most] = input.limits;
    let positive = |value: Option<f64>| value.filter(|&value| value > 0.0);
    let middle = positive(case.get(input.name)).or(positive(input.example)).unwrap_or(most / 4.0);
    match input.kind {
        Kind::Choice(_) => input.limits,
        Kind::Count => [least, (middle + 4.0).round().min(most)],
        _ if least <= 0.0 => [least, (2.5 * middle).max(most / 4.0).min(most)],
        _ => [(middle / 10.0).max(least), (2.0 * middle).min(most)],
    }
}

impl Checker {
    /// The [`span`] of an input. A model's extra number has no limits, so its tests give it one.
    pub fn span(&self, case: &Case, input: &Input) -> [f64; 2] {
        let is_extra = case.calculator().extras.iter().any(|extra| extra.name == input.name);
        let tested = self.model().ranges().iter().find(|range| range.quantity == input.name);
        let Some(tested) = tested.filter(|_| is_extra && input.choices().is_empty()) else {
            return span(case, input);
        };
        let margin = MARGIN * (tested.high - tested.low);
        let least = if tested.low < 0.0 { f64::MIN } else { 0.0 };
        let own = case.get(input.name).unwrap_or(tested.low);
        [(tested.low - margin).max(least).min(own), (tested.high + margin).max(own)]
    }

    /// The answers as the input called `name` runs over `[from, to]`, through the case's own value.
    /// Values that make the case impossible are left out.
    pub fn sweep(
        &self,
        case: &Case,
        demand: Option<f64>,
        name: &str,
        [from, to]: [f64; 2],
    ) -> Result<Vec<Sample>> {
        let calculator = case.calculator();
        let unknown = || Error::input(name, format!("{} has no such input.", calculator.name));
        let input = calculator.input(name).ok_or_else(unknown)?;
        if from >= to || !(to - from).is_finite() {
            return Err(Error::refused("A sweep must end above its start."));
        }
        let whole = matches!(input.kind, Kind::Count | Kind::Choice(_));
        let even = (0..=STEPS).map(|step| from + (to - from) * step as f64 / STEPS as f64);
        let even =
            even.map(|value| if whole { value.round() } else { crate::number::rounded(value, 4) });
        let mut values: Vec<f64> =
            even.chain(case.get(name).filter(|own| (from..=to).contains(own))).collect();
        crate::numerics::sort_numbers(&mut values);
        values.dedup();
        let built =
            values.into_iter().filter_map(|value| Some((value, case.with(name, value).ok()?)));
        let (values, cases): (Vec<f64>, Vec<Case>) = built.unzip();
        let assessments = self.assess_all(&cases, &vec![demand; cases.len()], System::Si);
        let sample = |((value, case), assessment): (_, Result<Assessment>)| {
            Some(Sample { value, case, assessment: assessment.ok()? })
        };
        Ok(values.into_iter().zip(cases).zip(assessments).filter_map(sample).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calculators::ebr::EBR;

    /// Chen and Teng by hand: 20.266 kN at 100 mm and 26.371 kN at 300 mm.
    #[test]
    fn a_sweep_follows_hand_arithmetic() {
        let model = EBR.model(Some("chen_teng")).unwrap();
        let samples = Checker::new(&model)
            .unwrap()
            .sweep(&EBR.example(), None, "Lf_mm", [100.0, 511.0])
            .unwrap();
        let at = |length: f64| {
            samples
                .iter()
                .find(|sample| sample.value == length)
                .unwrap()
                .assessment
                .prediction
                .estimate
        };
        assert!((at(100.0) - 20.266).abs() < 1e-3 && (at(300.0) - 26.371).abs() < 1e-3);
    }

    #[test]
    fn impossible_values_are_left_out() {
        let model = EBR.model(None).unwrap();
        let samples = Checker::new(&model)
            .unwrap()
            .sweep(&EBR.example(), None, "bf_mm", [30.0, 330.0])
            .unwrap();
        assert_eq!(samples.last().unwrap().value, 150.0);
        assert!(
            Checker::new(&model)
                .unwrap()
                .sweep(&EBR.example(), None, "bf_mm", [50.0, f64::NAN])
                .is_err()
        );
    }

    #[test]
    fn every_input_of_every_calculator_can_be_swept() {
        for calculator in crate::calculators::all() {
            let (model, case) = (calculator.model(None).unwrap(), calculator.example());
            for input in &calculator.inputs {
                assert!(
                    Checker::new(&model)
                        .unwrap()
                        .sweep(&case, None, input.name, span(&case, input))
                        .is_ok(),
                    "{}",
                    input.name
                );
            }
        }
    }
}
