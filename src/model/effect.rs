//! A calculator's published reduction, such as for corrosion, and whether tests can replace it.

use std::collections::BTreeSet;

use super::guards::FOR_LEARNING;
use super::input_set::InputSet;
use super::measured::Tests;
use crate::calculator::Calculator;
use crate::expr::Program;
use crate::inputs::Kind;
use crate::numerics::{Columns, stats};

/// A reduction counts as present in a test from this factor down.
const NOTICEABLE: f64 = 0.97;
/// The least difference between the highest and the lowest factor among tests that span it.
const LEAST_SPAN: f64 = 0.2;
/// The fewest different values of a cause from which its effect is learned.
const LEAST_LEVELS: usize = 3;

/// A published reduction.
pub(super) struct Effect {
    /// The expression of its factor.
    pub factor: &'static str,
    /// The measures of damage that it reads and the mechanics do not, such as mass loss.
    pub causes: InputSet,
    program: Program,
}

impl Effect {
    /// The calculator's published reduction, if it has one.
    pub fn of(calculator: &Calculator) -> Option<Self> {
        let factor = calculator.factor?;
        let program = calculator.declared([factor]);
        let mechanics = InputSet::read_by(&calculator.declared([calculator.result.expr]));
        let numbers = InputSet::those(calculator, |_, input| input.kind == Kind::Number);
        let causes = InputSet::read_by(&program).without(mechanics).shared_with(numbers);
        Some(Self { factor, causes, program })
    }

    /// Its factor for each row of input values.
    pub fn factors(&self, inputs: &Columns) -> Vec<f64> {
        self.program.columns(inputs).column(0).to_vec()
    }

    /// The causes that enough different specimens span for a learner to find their effect.
    pub fn causes_spanned_by(&self, tests: &Tests) -> InputSet {
        let (inputs, specimens) = (tests.inputs(), tests.specimens());
        let factors = self.factors(&inputs);
        let is_spanned = |&cause: &usize| {
            let values = inputs.column(cause);
            let given: Vec<usize> = (0..tests.len()).filter(|&row| !values[row].is_nan()).collect();
            let damaged =
                given.iter().filter(|&&row| values[row] > 0.0 && factors[row] < NOTICEABLE);
            let damaged_specimens: BTreeSet<u32> =
                damaged.clone().map(|&row| specimens[row]).collect();
            let levels: BTreeSet<u64> = damaged.map(|&row| values[row].to_bits()).collect();
            let reached: Vec<f64> = given.iter().map(|&row| factors[row]).collect();
            damaged_specimens.len() >= FOR_LEARNING
                && levels.len() >= LEAST_LEVELS
                && spans(&reached)
        };
        InputSet::at(self.causes.places().filter(is_spanned))
    }

    /// Whether the tests behind some cluster centres spanned it. A model file of format 1 keeps no
    /// better record of them.
    pub fn is_spanned_by_centres(&self, centres: &Columns) -> bool {
        let factors = self.factors(centres);
        let damaged = factors.iter().filter(|&&factor| factor < NOTICEABLE);
        damaged.count() >= LEAST_LEVELS && spans(&factors)
    }
}

fn spans(factors: &[f64]) -> bool {
    let (least, most) = stats::range(factors);
    most - least >= LEAST_SPAN
}
