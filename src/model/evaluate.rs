//! Measuring a recipe or a model on tests that it never saw.

use serde::Serialize;

use super::train::{FOLDS, Trainer};
use super::{Bounds, HeldOut, Model, Prediction, Recipe, Score, Tests};
use crate::learners::{Fold, members};
use crate::numerics::Rng;
use crate::progress::Progress;
use crate::{Error, Result};

/// The folds in which a held-out model fits its own interval.
const INNER_FOLDS: usize = 5;
/// The share of the tests that a random split holds out.
const HELD_AT_RANDOM: f64 = 0.3;

/// How tests are held out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Split {
    /// Ten folds of whole programmes; without programmes, of repeated specimens.
    Programme,
    /// This many random 70/30 splits. They reward a model for recognising a laboratory.
    Random(usize),
}

impl Split {
    /// The rows on both sides of each fold.
    pub fn folds(self, tests: &Tests, seed: u64) -> Vec<Fold> {
        match self {
            Self::Programme => Fold::of_groups(&tests.groups(), FOLDS, seed),
            Self::Random(count) => {
                let mut rng = Rng::new(seed);
                (0..count).map(|_| Fold::random(tests.len(), HELD_AT_RANDOM, rng.seed())).collect()
            }
        }
    }
}

/// The outcome of an evaluation.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Evaluation {
    /// The errors, pooled over all folds.
    #[serde(flatten)]
    pub score: Score,
    /// Whether tests of one programme may have been on both sides, which flatters a model.
    pub optimistic: bool,
    /// The held-out tests of each fold.
    #[serde(skip)]
    pub folds: Vec<Vec<HeldOut>>,
}

impl Evaluation {
    fn new(folds: Vec<Vec<HeldOut>>, optimistic: bool) -> Self {
        Self { score: Score::of_held_out(&folds.concat()), optimistic, folds }
    }

    pub(super) fn of_model(model: &Model, tests: &Tests) -> Result<Self> {
        if tests.is_empty() || tests.calculator() != model.calculator() {
            let name = model.calculator().name;
            return Err(Error::refused(format!("An evaluation needs tests of {name}.")));
        }
        let rows: Vec<usize> = (0..tests.len()).collect();
        Ok(Self::new(vec![held_out(model, tests, &rows)?], false))
    }

    /// The held-out tests whose place in the table passes `keep`.
    pub fn held_out(&self, keep: impl Fn(usize) -> bool) -> Vec<HeldOut> {
        self.folds.iter().flatten().filter(|held| keep(held.row)).copied().collect()
    }

    /// The errors on the tests whose place in the table passes `keep`.
    pub fn score_of(&self, keep: impl Fn(usize) -> bool) -> Score {
        Score::of_held_out(&self.held_out(keep))
    }
}

impl Recipe {
    /// Trains the recipe anew in each fold, and scores it on the rest. Selection, tuning and, with
    /// `intervals`, the fit of the interval all happen inside the training part. Intervals take six
    /// times as long.
    pub fn evaluate(
        &self,
        tests: &Tests,
        split: Split,
        intervals: bool,
        progress: Progress,
    ) -> Result<Evaluation> {
        let mut evaluation =
            self.evaluate_in(tests, &split.folds(tests, self.seed), intervals, progress)?;
        evaluation.optimistic |= split != Split::Programme;
        Ok(evaluation)
    }

    /// [`evaluate`](Self::evaluate), in any `folds`.
    pub fn evaluate_in(
        &self,
        tests: &Tests,
        folds: &[Fold],
        intervals: bool,
        progress: Progress,
    ) -> Result<Evaluation> {
        if members(&tests.groups()).len() < 3 || folds.is_empty() {
            let message = "An evaluation needs at least three tests with different inputs.";
            return Err(Error::refused(message));
        }
        super::guards::refuse_slips_in_table(tests)?;
        let by_fold = progress.each(folds.len(), |index, progress| {
            let part = tests.select(&folds[index].train);
            let trainer = Trainer::new(self, &part)?;
            let draft = match intervals {
                true => trainer.fit_with_scatter(&part, INNER_FOLDS, progress)?.0,
                false => trainer.fit(&part, &part.groups(), progress)?,
            };
            held_out(&Model::new(draft.estimator()?)?, tests, &folds[index].test)
        })?;
        Ok(Evaluation::new(by_fold, tests.may_share_a_programme(folds)))
    }
}

/// What `model` gives for some `rows` of `tests`.
fn held_out(model: &Model, tests: &Tests, rows: &[usize]) -> Result<Vec<HeldOut>> {
    let part = tests.select(rows);
    let answers = model.estimates(&part.inputs()).into_iter().zip(model.predict_all(part.cases()));
    let mut all = Vec::new();
    for (&row, (estimate, prediction)) in rows.iter().zip(answers) {
        let bounds = match prediction {
            Ok(prediction) => bounds(&prediction),
            Err(cause) if !estimate.is_finite() => {
                return Err(Error::refused(format!("{}: {cause}", tests.name(row))));
            }
            Err(_) => None,
        };
        all.push(HeldOut { row, measured: tests.measured()[row], estimate, bounds });
    }
    Ok(all)
}

fn bounds(prediction: &Prediction) -> Option<Bounds> {
    Some(Bounds {
        design: prediction.design,
        lower: prediction.lower90?,
        upper: prediction.upper90?,
    })
}
