//! The ranges that a model's data covered, and how far a case lies outside them.

use serde::{Deserialize, Serialize};

use super::description::Evidence;
use super::input_set::InputSet;
use crate::Result;
use crate::calculator::Calculator;
use crate::number::significant;
use crate::numerics::{Columns, stats};
use crate::units::System;

/// The least and the greatest value of one quantity in a model's data.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Range {
    /// The input that a warning belongs to.
    pub field: String,
    /// That input, or a step computed from it.
    pub quantity: String,
    /// The least value.
    pub low: f64,
    /// The greatest value.
    pub high: f64,
}

impl Range {
    /// The ranges in `inputs` of those that a model has `read`.
    pub(super) fn all(
        calculator: &Calculator,
        read: InputSet,
        inputs: &Columns,
    ) -> Result<Vec<Self>> {
        let mut ranges = Vec::new();
        for input in read.places().map(|place| &calculator.inputs[place]) {
            let itself = [input.name];
            let steps = calculator.ranged.iter().find(|(field, _)| *field == input.name);
            for &quantity in steps.map_or(&itself[..], |(_, steps)| steps) {
                let mut values = calculator.compile([quantity])?.columns(inputs).column(0).to_vec();
                values.retain(|value| value.is_finite());
                if !values.is_empty() {
                    let (low, high) = stats::range(&values);
                    ranges.push(Self {
                        field: input.name.into(),
                        quantity: quantity.into(),
                        low,
                        high,
                    });
                }
            }
        }
        Ok(ranges)
    }

    /// How far `value` lies outside, as the logarithm of a ratio; 0 if it is inside or absent.
    pub(super) fn excess(&self, value: f64) -> f64 {
        let nearest = value.max(self.low).min(self.high);
        match (value - nearest).abs() {
            gap if gap.is_nan() || gap <= 1e-9 * nearest.abs() => 0.0,
            _ if value > 0.0 && nearest > 0.0 => libm::log(value / nearest).abs(),
            _ => 1.0,
        }
    }

    /// The quantity's name in words.
    pub fn label<'a>(&'a self, calculator: &Calculator) -> &'a str {
        let step =
            calculator.steps.iter().find(|step| step.name == self.quantity).map(|step| step.label);
        step.or(calculator.input(&self.quantity).map(|input| input.label)).unwrap_or(&self.quantity)
    }

    /// A value of the quantity, with its unit in `system`.
    pub fn show(&self, calculator: &Calculator, value: f64, system: System) -> String {
        let Some(step) = calculator.steps.iter().find(|step| step.name == self.quantity) else {
            return calculator
                .input(&self.quantity)
                .map_or_else(|| significant(value, 4), |input| input.show(value, system));
        };
        let shown = step.unit.in_system(system);
        shown.show(step.unit.convert(value, shown).unwrap_or(value))
    }

    /// The range in words.
    pub fn span(&self, calculator: &Calculator, system: System) -> String {
        let [low, high] = [self.low, self.high].map(|end| self.show(calculator, end, system));
        if low == high { format!("only {low}") } else { format!("{low} to {high}") }
    }

    pub(super) fn warning(
        &self,
        calculator: &Calculator,
        evidence: Evidence,
        value: f64,
        system: System,
    ) -> String {
        let data = if evidence == Evidence::Computed {
            "range of the computed cases"
        } else {
            "tested range"
        };
        let (value, span) = (self.show(calculator, value, system), self.span(calculator, system));
        format!("{}, {value}, is outside the {data} ({span}).", self.label(calculator))
    }
}
