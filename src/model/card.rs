//! The facts that a model carries about its making and its errors.

use serde::{Deserialize, Serialize};

use super::{HeldOut, Model, Recipe, Tests};
use crate::Result;
use crate::calculator::{Formula, Role};
use crate::learners::{Learner, members};
use crate::numerics::Metrics;

/// How a model was made, and how well it does.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    /// What it is.
    pub about: String,
    /// Where its data or its formula comes from.
    pub source: String,
    /// The learner's settings, as JSON.
    pub learner: String,
    /// The seed that it was trained with.
    pub seed: u64,
    /// The number of tests or computed cases that it was trained on.
    pub rows: usize,
    /// The number of programmes among them, if they had any.
    pub programmes: Option<usize>,
    /// The table on which `validation`, `random` and `formulas` were measured, if not on all rows.
    pub scored_on: String,
    /// Its errors on unseen programmes. Without `programmes`, on unseen specimens, which is optimistic.
    pub validation: Option<Score>,
    /// Its errors on unseen programmes of further tables, by name.
    pub further: Vec<(String, Score)>,
    /// Its errors on random splits.
    pub random: Option<Score>,
    /// For a computed model, how closely it follows its formulas on fresh cases. This is not accuracy.
    pub fidelity: Option<Score>,
    /// The errors of each formula for the mean, by name, on the same tests.
    pub formulas: Vec<(String, Score)>,
    /// What every result must warn of.
    pub cautions: Vec<String>,
    /// Reports of feature selection and of the learner, in Markdown.
    pub notes: Vec<String>,
}

/// Errors on a set of tests.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// The number of predictions.
    pub tests: usize,
    /// The errors of the estimate.
    #[serde(flatten)]
    pub errors: Metrics,
    /// The share of tests inside the 90 % interval, from 0 to 1.
    pub coverage90: Option<f64>,
    /// The share of tests below the characteristic value.
    pub below_characteristic: Option<f64>,
    /// The number of tests below the design value.
    pub below_design: Option<usize>,
}

impl Score {
    /// The errors of `estimates`.
    pub fn of(measured: &[f64], estimates: &[f64]) -> Self {
        let errors = Metrics::of(measured, estimates);
        Self {
            tests: measured.len(),
            errors,
            coverage90: None,
            below_characteristic: None,
            below_design: None,
        }
    }

    pub(super) fn of_held_out(held_out: &[HeldOut]) -> Self {
        let (measured, estimates): (Vec<f64>, Vec<f64>) =
            held_out.iter().map(|held| (held.measured, held.estimate)).unzip();
        let bounded = held_out.iter().any(|held| held.bounds.is_some());
        let count = |passes: fn(f64, [f64; 3]) -> bool| {
            bounded.then(|| {
                held_out
                    .iter()
                    .filter(|held| held.bounds.is_some_and(|bounds| passes(held.measured, bounds)))
                    .count()
            })
        };
        let share = |count: Option<usize>| count.map(|count| count as f64 / held_out.len() as f64);
        Self {
            coverage90: share(count(|test, [_, lower, upper]| (lower..=upper).contains(&test))),
            below_characteristic: share(count(|test, [_, lower, _]| test < lower)),
            below_design: count(|test, [design, ..]| test < design),
            ..Self::of(&measured, &estimates)
        }
    }

    /// The errors of each formula for the mean, by name, on the tests that it applies to.
    pub fn of_formulas(tests: &Tests) -> Vec<(String, Self)> {
        let calculator = tests.calculator();
        let formulas: Vec<&Formula> =
            calculator.formulas.iter().filter(|formula| formula.role == Role::Mean).collect();
        let values = calculator
            .declared(formulas.iter().map(|formula| calculator.capped(formula.name)))
            .columns(&tests.inputs());
        let score = |(index, formula): (usize, &&Formula)| {
            let pairs = tests
                .measured()
                .iter()
                .zip(values.column(index))
                .filter(|(_, value)| value.is_finite());
            let (measured, estimates): (Vec<f64>, Vec<f64>) = pairs.unzip();
            (!measured.is_empty()).then(|| (formula.name.into(), Self::of(&measured, &estimates)))
        };
        formulas.iter().enumerate().filter_map(score).collect()
    }
}

impl Card {
    pub(super) fn of_training(
        recipe: &Recipe,
        learner: &Learner,
        tests: &Tests,
        notes: Vec<String>,
        mut cautions: Vec<String>,
    ) -> Self {
        let programmes = tests.programmes().map(|numbers| members(&numbers).len());
        if programmes.is_none() {
            cautions.push("Its tests named fewer than three programmes, so its errors and interval are optimistic for another site.".into());
        }
        Self {
            learner: serde_json::to_string(learner).unwrap_or_default(),
            seed: recipe.seed,
            rows: tests.len(),
            programmes,
            cautions,
            notes,
            ..Self::default()
        }
    }

    /// The card of a formula, whose errors this card has measured.
    pub(super) fn of_formula(self, formula: &Formula) -> Self {
        Self {
            about: formula.remark.into(),
            source: format!("{} ({}).", formula.source, formula.status().label()),
            validation: self
                .formulas
                .iter()
                .find(|(name, _)| name == formula.name)
                .map(|(_, score)| *score),
            scored_on: self.scored_on,
            formulas: self.formulas,
            ..Self::default()
        }
    }
}

impl Model {
    /// This trained model with another card, and so another version.
    pub fn with_card(&self, card: Card) -> Result<Self> {
        let fitted = self
            .0
            .fitted
            .clone()
            .ok_or_else(|| crate::Error::refused("A formula's card is fixed."))?;
        Self::sealed(super::Description { card, ..self.0.description.clone() }, fitted)
    }
}
