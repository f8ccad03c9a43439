//! Explaining a total, such as a force, where the result is a rate, such as a bond stress.

use super::estimator::Estimator;
use super::explain::Explainer;
use super::{Explained, Model};
use crate::Result;
use crate::calculator::{Case, Total};
use crate::shapley::Background;

impl Model {
    /// Like [`explain`](Self::explain), for the calculator's [`Total`] if it has one.
    pub fn explain_total(&self, case: &Case, background: Option<&Background>) -> Result<Explained> {
        let Some(total) = &self.calculator().total else { return self.explain(case, background) };
        let estimator = self.estimator().of_total(total)?;
        let explainer = Explainer { estimator: &estimator, calibration: self.calibration() };
        explainer.explain(case, background)
    }
}

impl Estimator {
    /// The same learner, with the total's multiplier as one more factor, and the total's cap.
    fn of_total(&self, total: &Total) -> Result<Self> {
        let mut description = self.description.clone();
        let factor = description.factor.as_deref().unwrap_or("1");
        description.factor = Some(format!("({factor}) * {}", total.times));
        let texts = Self::texts_with_cap(self.calculator, &description, total.cap);
        let program = self.calculator.compile_for_cases(texts)?;
        Ok(Self { description, program, fitted: self.fitted.clone(), ..*self })
    }
}
