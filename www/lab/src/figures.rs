//! The figures of a user's tests.

use bondline::figures::effects::Effects;
use bondline::figures::errors::Scored;
use bondline::figures::importance::Shuffled;
use bondline::figures::settings::{self, Varied};
use bondline::figures::{Figure, data, learning, split};
use bondline::model::{ExplainedCases, Model, Tests};
use bondline::progress::Progress;
use bondline::tables::{Decimal, write_csv};
use bondline::units::System;
use bondline::{Error, Result};
use bondline_bridge::Job;
use serde::{Deserialize, Serialize};

use crate::read::File;
use crate::report::Entry;
use crate::train::Plan;

/// Makes the figures of one topic.
#[derive(Serialize, Deserialize)]
pub struct Analyse {
    /// The tests.
    pub file: File,
    /// How they are read, split and trained on.
    pub plan: Plan,
    /// Which figures.
    pub topic: Topic,
    /// Their units.
    pub units: System,
}

/// A set of figures.
#[derive(Serialize, Deserialize)]
pub enum Topic {
    /// What the table holds.
    Data,
    /// Whether its split is representative.
    Split,
    /// The error of the recipe of this name against some of its settings.
    Settings(String, Vec<Varied>),
    /// Where a model misses the tests.
    Errors(Entry),
    /// What each input does in a model.
    Effects(Entry),
    /// What a learner did in training.
    Learning(Entry),
}

impl Job for Analyse {
    const NAME: &'static str = "analyse";
    type Output = Vec<Figure>;

    fn run(self, progress: Progress) -> Result<Vec<Figure>> {
        let prepared = self.plan.prepare(self.file)?;
        let (tests, units) = (&prepared.study.tests, self.units);
        // The first recipe's seed makes the splits of a leaderboard, so it makes these too.
        let seed = match self.plan.recipes.first() {
            Some(name) => prepared.recipe(name)?.seed,
            None => prepared.training.seed.unwrap_or(0),
        };
        let splits = || prepared.study.splits(seed);
        match self.topic {
            Topic::Data => Ok(data::figures(tests, units)),
            Topic::Split => {
                let splits = splits()?;
                split::figures(tests, &splits.folds[0], &splits.basis, seed, units, progress)
            }
            Topic::Settings(name, varied) => {
                let (recipe, splits) = (prepared.recipe(&name)?, splits()?);
                let (folds, basis) = (&splits.folds, &splits.basis);
                Ok(vec![settings::figure(&recipe, &varied, tests, folds, basis, units, progress)?])
            }
            Topic::Errors(entry) => {
                Ok(entry.estimates().figures(tests, entry.trained()?.as_ref(), units))
            }
            Topic::Effects(entry) => {
                let model = model_of(&entry, tests)?;
                let cases = &ExplainedCases::of_tests(&model, tests, progress)?;
                let effects = Effects { cases, calculator: model.calculator(), system: units };
                let mut figures = effects.figures();
                figures.push(Shuffled::of(tests, &model, seed, units).figure());
                Ok(figures.into_iter().map(|figure| figure.of_model(&entry.title)).collect())
            }
            Topic::Learning(entry) => {
                let recipe = prepared.recipe(entry.name.trim_start_matches("own_"))?;
                learning::figures(&recipe, tests, &splits()?.folds[0], progress)
            }
        }
    }
}

fn model_of(entry: &Entry, tests: &Tests) -> Result<Model> {
    let calculator = tests.calculator();
    match entry.trained()? {
        Some(model) => Ok(model),
        None if calculator.formula(&entry.name).is_some() => calculator.model(Some(&entry.name)),
        None => Err(Error::refused("Your formula is explained as the mechanics of a learner.")),
    }
}

/// Writes some tests' estimates as CSV, each with its row in the table.
#[derive(Serialize, Deserialize)]
pub struct Predictions(pub File, pub Plan, pub Vec<Scored>, pub System);

impl Job for Predictions {
    const NAME: &'static str = "predictions";
    type Output = Vec<u8>;

    fn run(self, _: Progress) -> Result<Vec<u8>> {
        let Self(file, plan, scored, units) = self;
        Ok(write_csv(plan.prepare(file)?.study.predictions(&scored, units), Decimal::Point))
    }
}
