//! Measuring a recipe or a model on tests that it never saw.

use serde::Serialize;

use super::train::FOLDS;
use super::{Model, Recipe, Score, Tests};
use crate::learners::{Fold, members};
use crate::numerics::Rng;
use crate::progress::Progress;
use crate::{Error, Result};

/// The folds in which a held-out model calibrates its own interval.
const INNER_FOLDS: usize = 5;

/// How tests are held out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Split {
    /// Ten folds of whole programmes; without programmes, of repeated specimens.
    Programme,
    /// This many random 70/30 splits. They reward a model for recognising a laboratory.
    Random(usize),
}

/// One test, as a model that had not seen it predicted it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HeldOut {
    /// The test's place in its table.
    pub row: usize,
    /// Its result.
    pub measured: f64,
    /// The estimate.
    pub estimate: f64,
    /// The design value, then the ends of the 90 % interval, of which the lower is the characteristic value.
    pub bounds: Option<[f64; 3]>,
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

    /// The errors on the tests whose place in the table passes `keep`.
    pub fn score_of(&self, keep: impl Fn(usize) -> bool) -> Score {
        Score::of_held_out(
            &self.folds.iter().flatten().filter(|held| keep(held.row)).copied().collect::<Vec<_>>(),
        )
    }
}

impl Recipe {
    /// Trains the recipe anew in each fold, and scores it on the rest. Selection, tuning and, with `intervals`,
    /// the calibration of the interval all happen inside the training part. Intervals take six times as long.
    pub fn evaluate(
        &self,
        tests: &Tests,
        split: Split,
        intervals: bool,
        progress: Progress,
    ) -> Result<Evaluation> {
        let groups = tests.groups();
        let folds = match split {
            Split::Programme => Fold::of_groups(&groups, FOLDS, self.seed),
            Split::Random(count) => {
                let mut rng = Rng::new(self.seed);
                (0..count).map(|_| Fold::random(tests.len(), 0.3, rng.seed())).collect()
            }
        };
        if members(&groups).len() < 3 || folds.is_empty() {
            return Err(Error::refused(
                "An evaluation needs at least three tests with different inputs.",
            ));
        }
        let held_out = progress.each(folds.len(), |index, progress| {
            let (train, test) = (tests.select(&folds[index].train), &folds[index].test);
            let (description, fitted) = if intervals {
                let (description, fitted, _) = self.calibrate(&train, INNER_FOLDS, progress)?;
                (description, fitted)
            } else {
                self.fit(&train, &train.groups(), progress)?
            };
            Model::assemble(description, Some(fitted), 0)?.held_out(tests, test)
        })?;
        Ok(Evaluation::new(held_out, split != Split::Programme || tests.programmes().is_none()))
    }
}

impl Model {
    /// Scores the model as it stands. The figure is only fair on tests that it was not trained on.
    pub fn evaluate(&self, tests: &Tests) -> Result<Evaluation> {
        if tests.is_empty() || tests.calculator() != self.calculator() {
            return Err(Error::refused(format!(
                "An evaluation needs tests of {}.",
                self.calculator().name
            )));
        }
        Ok(Evaluation::new(
            vec![self.held_out(tests, &(0..tests.len()).collect::<Vec<_>>())?],
            false,
        ))
    }

    fn held_out(&self, tests: &Tests, rows: &[usize]) -> Result<Vec<HeldOut>> {
        let part = tests.select(rows);
        let answers =
            self.estimates(&part.inputs()).into_iter().zip(self.predict_all(part.cases()));
        (rows.iter().zip(answers))
            .map(|(&row, (estimate, prediction))| {
                let bounds = match prediction {
                    Ok(given) => given
                        .design
                        .zip(given.lower90)
                        .zip(given.upper90)
                        .map(|((a, b), c)| [a, b, c]),
                    Err(cause) if !estimate.is_finite() => {
                        return Err(Error::refused(format!("Test {}: {cause}", row + 1)));
                    }
                    Err(_) => None,
                };
                Ok(HeldOut { row, measured: tests.measured()[row], estimate, bounds })
            })
            .collect()
    }
}
