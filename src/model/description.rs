//! All that a model is, besides its learner's weights.

use serde::{Deserialize, Serialize};

use super::background::Centres;
use super::card::Card;
use super::range::Range;
use super::scatter::Scatter;
use crate::calculator::Extra;

/// What stands behind a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    /// Trained on real tests, and validated on tests that it never saw.
    Tests,
    /// A published formula, or a tested model times one.
    Formula,
    /// Trained on cases computed from formulas. It supports no claim of accuracy.
    Computed,
}

/// Everything in a model file but the learner's weights.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Description {
    pub calculator: String,
    /// The inputs that it adds to that calculator.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extras: Vec<Extra>,
    pub name: String,
    pub title: String,
    pub evidence: Evidence,
    /// The expressions that the learner is given.
    pub features: Vec<String>,
    /// With it, the learner gives ln(result / mechanics); without, the result itself.
    pub mechanics: Option<String>,
    /// A published reduction that the tests did not cover.
    pub factor: Option<String>,
    /// How far the learner corrects the mechanics, from 0 to 1. Without it, in full.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub onset: Option<String>,
    pub ranges: Vec<Range>,
    pub scatter: Option<Scatter>,
    pub background: Centres,
    pub card: Card,
    /// The inputs that no test gave. Files of format 1 do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub untested: Option<Vec<String>>,
}

impl Evidence {
    /// Its public name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tests => "tests",
            Self::Formula => "formula",
            Self::Computed => "computed",
        }
    }

    /// What it means, in a sentence.
    pub const fn meaning(self) -> &'static str {
        match self {
            Self::Tests => "Trained on real tests, and checked on tests that it never saw.",
            Self::Formula => "A published formula, or a tested model times one.",
            Self::Computed => {
                "Trained on cases computed from formulas, not on tests. Its accuracy is unknown."
            }
        }
    }
}

impl Description {
    /// Its scatter, if tests stand behind the whole estimate.
    pub fn tested_scatter(&self) -> Option<&Scatter> {
        self.scatter.as_ref().filter(|_| self.evidence == Evidence::Tests)
    }

    /// The expression that multiplies what the learner gives.
    pub fn scale(&self) -> String {
        let factors = self.mechanics.iter().chain(&self.factor);
        let factors: Vec<String> = factors.map(|factor| format!("({factor})")).collect();
        if factors.is_empty() { "1".into() } else { factors.join("*") }
    }

    /// Whether any of its tests gave the input called `name`.
    pub fn has_tests_of(&self, name: &str) -> bool {
        match &self.untested {
            Some(untested) => !untested.iter().any(|input| input == name),
            None => self.background.has(name),
        }
    }
}
