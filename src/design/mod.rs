//! What a designer does with a model: check a demand, size a joint, sweep an input, and survey the model's habits.

mod check;
mod size;
mod survey;
mod sweep;

pub use check::{Check, Governs, Resistance, Verdict};
pub use size::{Fit, Sizing, size};
pub use survey::Survey;
pub use sweep::{Sample, span, sweep};

use crate::calculator::{Calculator, Input};
use crate::units::Dimension;
use crate::{Error, Result};

impl Calculator {
    /// Whether its result is a capacity, which a demand can be checked against.
    pub fn takes_demand(&self) -> bool {
        matches!(self.result.unit.dimension(), Dimension::Force | Dimension::Stress)
    }
}

fn input(calculator: &'static Calculator, name: &str) -> Result<&'static Input> {
    calculator
        .input(name)
        .ok_or_else(|| Error::input(name, format!("{} has no such input.", calculator.name)))
}
