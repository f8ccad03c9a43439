//! One model or formula, scored on a table of tests.

use super::{Holdout, Splits, Study};
use crate::figures::errors::{self, Estimates, Scored};
use crate::model::{Model, Recipe, Score, Tests};
use crate::number::quoted;
use crate::numerics::Metrics;
use crate::progress::Progress;
use crate::tables::{counted, grouped};
use crate::{Error, Result};

/// What the tests are to a model or a formula that was not trained on them here.
const AS_IT_STANDS: &str = "As it stands";

/// One model or formula on a leaderboard.
#[derive(Debug, Clone)]
pub struct Place {
    /// Its public name.
    pub name: String,
    /// Its name in words.
    pub title: String,
    /// What it is, in a word or two.
    pub kind: &'static str,
    /// What the scored tests are to it, in a few words.
    pub basis: String,
    /// Its estimate of each scored test that it applies to.
    pub scored: Vec<Scored>,
    /// Its errors on them.
    pub score: Score,
    /// The model, unless it is the user's own formula.
    pub model: Option<Model>,
    /// If it was trained here, its errors on its own training tests. `scored` is then held out.
    pub training: Option<Metrics>,
}

impl Place {
    /// Its model, if that was trained here.
    pub fn trained(&self) -> Option<&Model> {
        self.model.as_ref().filter(|_| self.training.is_some())
    }

    /// Its estimates, for the figures of its errors.
    pub fn estimates(&self) -> Estimates<'_> {
        Estimates { model: &self.title, basis: &self.basis, scored: &self.scored }
    }

    /// Its errors as they are shown: R and R² are absent where the results do not vary.
    pub fn errors(&self) -> Metrics {
        let measured: Vec<f64> = self.scored.iter().map(|test| test.measured).collect();
        errors::shown(self.score.errors, &measured)
    }

    /// The number of tests that it was scored on, however many splits held each out.
    pub fn tests(&self) -> usize {
        errors::different(self.scored.iter().map(|scored| scored.test))
    }

    /// Says in its basis if it has no estimate for some of the tests that are `held_out`.
    fn among(mut self, held_out: &[(usize, usize)]) -> Self {
        let all = errors::different(held_out.iter().map(|&(_, test)| test));
        if self.tests() < all {
            self.basis += &format!(", {} of {}", grouped(self.tests()), counted(all, "test"));
        }
        self
    }

    /// A model as it stands, unless it applies to none of the tests. `held_out` has the split and
    /// the place of each test that is scored.
    pub(super) fn standing(
        model: &Model,
        tests: &Tests,
        held_out: &[(usize, usize)],
    ) -> Option<Self> {
        let (title, kind) = match model.calibration() {
            Some(_) => (format!("{}, calibrated", model.title()), "calibrated"),
            None if model.is_shipped() => (model.title().into(), model.evidence().name()),
            None => (format!("{} (yours)", model.title()), model.evidence().name()),
        };
        let scored = scored(tests, &model.estimates(&tests.inputs()), held_out);
        let place = Self::new(model.name().into(), title, kind, scored)?.among(held_out);
        Some(Self { model: Some(model.clone()), ..place })
    }

    /// The user's own `formulas`, limited by the calculator's cap as the published ones are.
    pub(super) fn own_formulas(
        formulas: &[String],
        tests: &Tests,
        held_out: &[(usize, usize)],
    ) -> Result<Vec<Self>> {
        let (calculator, mut places) = (tests.calculator(), Vec::new());
        for (number, formula) in (1..).zip(formulas) {
            // Compiled alone first, so that an error quotes what was typed.
            calculator.compile_for_cases([formula])?;
            let program = calculator.compile_for_cases([calculator.capped(formula)])?;
            let estimates = program.columns(&tests.inputs()).column(0).to_vec();
            let (name, title) = (format!("formula_{number}"), format!("Your formula {number}"));
            let place = Self::new(name, title, "your formula", scored(tests, &estimates, held_out));
            places.push(place.map(|place| place.among(held_out)).ok_or_else(|| {
                Error::refused(format!("The formula {} has a value for no test.", quoted(formula)))
            })?);
        }
        Ok(places)
    }

    /// Trains `recipe` on all of the study's tests, and scores it in `splits`.
    pub(super) fn train(
        recipe: &Recipe,
        study: &Study,
        splits: &Splits,
        progress: Progress,
    ) -> Result<Self> {
        let tests = &study.tests;
        let (trained, scored) = if study.holdout == Holdout::Programmes {
            let trained = recipe.train(tests, progress)?;
            let scored = Scored::of_folds(std::slice::from_ref(&trained.held_out));
            (trained, scored)
        } else {
            let evaluation =
                recipe.evaluate_in(tests, &splits.folds, false, progress.part(0, 2))?;
            (recipe.train(tests, progress.part(1, 2))?, Scored::of_folds(&evaluation.folds))
        };
        let mut card = trained.model.card().clone();
        card.source = study.source();
        let model = trained.model.with_card(card)?;
        let place = Self::new(model.name().into(), model.title().into(), "trained here", scored)
            .ok_or_else(|| Error::refused("No test was held out."))?;
        Ok(Self {
            basis: splits.basis.clone(),
            training: Some(Metrics::of(tests.measured(), &model.estimates(&tests.inputs()))),
            model: Some(model),
            ..place
        })
    }

    /// The place of a formula, unless nothing was scored.
    fn new(name: String, title: String, kind: &'static str, scored: Vec<Scored>) -> Option<Self> {
        let (measured, estimates): (Vec<f64>, Vec<f64>) =
            scored.iter().map(|test| (test.measured, test.estimate)).unzip();
        (!scored.is_empty()).then(|| Self {
            name,
            title,
            kind,
            basis: AS_IT_STANDS.into(),
            score: Score::of(&measured, &estimates),
            scored,
            model: None,
            training: None,
        })
    }
}

/// The held-out tests that have one of `estimates`, which holds a value for each of `tests`.
fn scored(tests: &Tests, estimates: &[f64], held_out: &[(usize, usize)]) -> Vec<Scored> {
    let scored = |&(split, test): &(usize, usize)| Scored {
        split,
        test,
        measured: tests.measured()[test],
        estimate: estimates[test],
    };
    held_out.iter().map(scored).filter(|scored| scored.estimate.is_finite()).collect()
}
