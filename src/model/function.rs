//! A model's estimate as plain data, from which another library can compute the same function.

use serde::Serialize;

use super::Model;
use crate::expr::Program;
use crate::learners::Fitted;

/// The estimate without site tests is `min(scale × g(onset × learned), cap)`.
#[derive(Debug, Serialize)]
pub struct Function<'a> {
    /// From the inputs, it gives the learner's features, then the onset, whether the case is of an
    /// untested kind, the scale and the cap.
    pub program: &'a Program,
    /// What gives `learned` from the features. For a formula that is 0.
    pub learner: Option<&'a Fitted>,
    /// Whether `g` is the exponential. Otherwise it changes nothing.
    pub corrects_mechanics: bool,
}

impl Model {
    /// What it computes, for comparisons with other libraries.
    pub fn function(&self) -> Function<'_> {
        let estimator = self.estimator();
        Function {
            program: &estimator.program,
            learner: estimator.fitted.as_ref(),
            corrects_mechanics: estimator.description.mechanics.is_some(),
        }
    }
}
