//! A case as it is kept, with the answer that it had.

use bondline::checks::{Assessment, Checker, Verdict};
use bondline::model::Model;
use bondline::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::{Draft, Inheritance};

/// A named case.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedCase {
    /// Tells it from every other record.
    pub id: String,
    /// The id of its project.
    pub project: String,
    /// Its name.
    pub name: String,
    /// What the engineer wants the report to say of it.
    #[serde(default)]
    pub note: String,
    /// When it was last changed, in milliseconds since 1970.
    pub changed_ms: f64,
    /// What was typed or inherited.
    pub draft: Draft,
    /// Which of its values follow its project's.
    #[serde(default)]
    pub inherits: Inheritance,
    /// The answer at that time, if the draft had one.
    pub outcome: Option<Outcome>,
}

/// An answer, and the version of the model that gave it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The model's name.
    pub model: String,
    /// The model's version.
    pub version: String,
    /// The estimate.
    pub estimate: f64,
    /// The design resistance, if there was one.
    pub resistance: Option<f64>,
    /// The verdict, if there was a demand. Records of version 1 hold none.
    #[serde(default)]
    pub verdict: Option<Verdict>,
}

impl SavedCase {
    /// Its name, or words in the place of a blank one.
    pub fn title(&self) -> &str {
        if self.name.trim().is_empty() { "Unnamed case" } else { &self.name }
    }

    /// The answer that it recorded, if `now` is another.
    pub fn outdated_outcome(&self, now: &Outcome) -> Option<&Outcome> {
        let then = self.outcome.as_ref()?;
        let close = |a: f64, b: f64| (a - b).abs() <= 1e-6 * a.abs();
        let same_numbers = close(then.estimate, now.estimate)
            && close(then.resistance.unwrap_or(0.0), now.resistance.unwrap_or(0.0));
        // Where no verdict was recorded, the demand and the resistance tell what it was.
        let implied = || {
            let (demand, resistance) = (self.draft.demand().ok()??, then.resistance?);
            Some(if demand > resistance { Verdict::Fails } else { Verdict::Ok })
        };
        let same_verdict = then.verdict.or_else(implied).is_none_or(|it| Some(it) == now.verdict);
        (!same_numbers || !same_verdict).then_some(then)
    }
}

impl Outcome {
    /// What is kept of an answer.
    pub fn new(assessment: &Assessment) -> Self {
        Self {
            model: assessment.prediction.model.clone(),
            version: assessment.version.clone(),
            estimate: assessment.prediction.estimate,
            resistance: assessment.resistance,
            verdict: assessment.verdict,
        }
    }
}

impl Draft {
    /// What it gives today, with the user's `own` models at hand.
    pub fn assess(&self, own: &[Model]) -> Result<Assessment> {
        let checker = Checker::new(&self.model(own)?)?;
        let demand = self.demand().map_err(Error::Refused)?;
        checker.assess(&self.case()?, demand, self.units)
    }
}
