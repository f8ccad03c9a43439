use bondline::checks::{Assessment, Checker};
use bondline::model::Model;
use serde::{Deserialize, Serialize};

use crate::{Draft, Logo};

/// A job, to which cases belong.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Project {
    /// Tells it from every other record.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Who signs its calculation sheets.
    pub author: String,
    /// Who checks them.
    pub checker: String,
    /// The office's number for the job.
    pub job_number: String,
    /// Whom the job is for.
    pub client: String,
    /// The revision of its report.
    pub revision: String,
    /// The office's logo.
    pub logo: Option<Logo>,
}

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
    /// What was typed.
    pub draft: Draft,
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
}

impl Outcome {
    /// What is kept of an answer.
    pub fn new(assessment: &Assessment) -> Self {
        Self {
            model: assessment.prediction.model.clone(),
            version: assessment.version.clone(),
            estimate: assessment.prediction.estimate,
            resistance: assessment.resistance,
        }
    }

    /// What a draft gives today, with the user's `own` models at hand.
    pub fn of(draft: &Draft, own: &[Model]) -> Option<Self> {
        let checker = Checker::new(&draft.model(own).ok()?).ok()?;
        let (case, demand) = (draft.case().ok()?, draft.demand().ok().flatten());
        Some(Self::new(&checker.assess(&case, demand, draft.units).ok()?))
    }

    /// Whether `other` is the same answer, whichever version gave it.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let close = |a: f64, b: f64| (a - b).abs() <= 1e-6 * a.abs();
        close(self.estimate, other.estimate)
            && close(self.resistance.unwrap_or(0.0), other.resistance.unwrap_or(0.0))
    }
}
