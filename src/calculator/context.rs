//! The values, besides a case's inputs, that a declaration's expressions may name.

use super::Case;

/// What is known of a case once it has been predicted, in the result's unit.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Context {
    /// `estimate`: what a test would give.
    pub estimate: Option<f64>,
    /// `tested`: whether the model's evidence is `tests`.
    pub tested: bool,
    /// `demand`: the design action that was entered.
    pub demand: Option<f64>,
    /// `design`: the design value that tests give.
    pub design: Option<f64>,
    /// `characteristic`: the value that 5 % of tests fall below.
    pub characteristic: Option<f64>,
    /// `ceiling`: the most that the user's own tests allow a resistance to be.
    pub ceiling: Option<f64>,
}

impl Context {
    /// The names, in the order in which a program takes their values after a case's own.
    pub const NAMES: [&str; 6] =
        ["estimate", "tested", "demand", "design", "characteristic", "ceiling"];

    /// The values of [`NAMES`](Self::NAMES). An absent one is NaN.
    pub fn values(&self) -> [f64; 6] {
        let tested = Some(f64::from(self.tested));
        [self.estimate, tested, self.demand, self.design, self.characteristic, self.ceiling]
            .map(|value| value.unwrap_or(f64::NAN))
    }
}

impl Case {
    /// All that a program of its calculator reads: its own values, then those of `context`.
    pub fn values_in(&self, context: &Context) -> Vec<f64> {
        [self.values(), &context.values()].concat()
    }
}
