//! Training a model from a recipe and tests.

use super::background::Centres;
use super::scatter::{Levels, Scatter};
use super::{Card, Description, Evidence, HeldOut, Model, Range, Recipe, Score, Tests};
use crate::learners::{Dataset, Fitted, Fold, Learner, members};
use crate::number::{quoted, rounded};
use crate::numerics::{Columns, stats};
use crate::progress::Progress;
use crate::{Error, Result};

/// The fewest different specimens that a model is trained on.
const LEAST_SPECIMENS: usize = 8;
/// The folds of a validation.
pub(super) const FOLDS: usize = 10;

/// A model with the held-out estimates from which its interval was calibrated.
#[derive(Debug, Clone)]
pub struct Trained {
    /// The model, trained on all tests.
    pub model: Model,
    /// Each test's estimate by a model that saw neither it nor its group.
    pub held_out: Vec<HeldOut>,
}

impl Recipe {
    /// Trains a model on `tests`, and calibrates its interval in folds of whole programmes. Without programmes,
    /// the folds keep repeated specimens together and the model says that its figures are optimistic.
    pub fn train(&self, tests: &Tests, progress: Progress) -> Result<Trained> {
        let (mut description, fitted, held_out) = self.calibrate(tests, FOLDS, progress)?;
        let estimates: Vec<f64> = held_out.iter().map(|held| held.estimate).collect();
        description.card.validation = Some(Score::of(tests.measured(), &estimates));
        description.card.formulas = Score::of_formulas(tests);
        description.background =
            Centres::of(tests.calculator(), &tests.inputs(), &tests.specimens(), self.seed);
        Ok(Trained { model: Model::sealed(description, fitted)?, held_out })
    }

    /// Fits the learner and its scatter.
    pub(super) fn calibrate(
        &self,
        tests: &Tests,
        folds: usize,
        progress: Progress,
    ) -> Result<(Description, Fitted, Vec<HeldOut>)> {
        let specimens = members(&tests.specimens()).len();
        if specimens < LEAST_SPECIMENS {
            return Err(Error::refused(format!(
                "Training needs at least {LEAST_SPECIMENS} tests with different inputs, and there are {specimens}. \
                 With fewer, calibrate a shipped model instead."
            )));
        }
        let groups = tests.groups();
        let folds = Fold::of_groups(&groups, folds, self.seed);
        let features = self.usable_features(tests)?;
        let (mut description, fitted) =
            self.fit_features(tests, &groups, &features, progress.part(0, folds.len() + 1))?;
        let parts = progress.rest(1, folds.len() + 1).each(folds.len(), |index, progress| {
            let Fold { train, test } = &folds[index];
            let kept: Vec<u32> = train.iter().map(|&row| groups[row]).collect();
            let (mut description, fitted) =
                self.fit_features(&tests.select(train), &kept, &features, progress)?;
            description.factor = None;
            let model = Model::assemble(description, Some(fitted), 0)?;
            let stages = model.stages(&tests.select(test).inputs());
            let variances = model.variances(&stages.features);
            Ok((stages.estimates(), variances))
        })?;
        let (mut estimates, mut variances) = (vec![0.0; tests.len()], Some(vec![0.0; tests.len()]));
        for (fold, (own_estimates, own_variances)) in folds.iter().zip(parts) {
            let place = |all: &mut [f64], own: Vec<f64>| {
                fold.test.iter().zip(own).for_each(|(&row, value)| all[row] = value)
            };
            place(&mut estimates, own_estimates);
            match (&mut variances, own_variances) {
                (Some(all), Some(own)) => place(all, own),
                _ => variances = None,
            }
        }
        if estimates.iter().any(|estimate| !estimate.is_finite()) {
            return Err(Error::refused(format!(
                "{} gives no finite estimate for some held-out tests.",
                self.learner.name()
            )));
        }
        // A learner of the raw result can give zero or less, which counts as a hundredth of the test.
        let error = |(test, estimate): (&f64, &f64)| libm::log(test / estimate.max(test / 100.0));
        let errors: Vec<f64> = tests.measured().iter().zip(&estimates).map(error).collect();
        let levels = tests
            .programmes()
            .and_then(|programmes| Levels::of(&errors, &programmes, &tests.specimens()));
        description.scatter = Some(Scatter {
            levels,
            ..Scatter::fit(&errors, variances.as_deref(), members(&groups).len())
        });
        let held = |(row, estimate)| HeldOut {
            row,
            measured: tests.measured()[row],
            estimate,
            bounds: None,
        };
        let held_out = estimates.into_iter().enumerate().map(held).collect();
        Ok((description, fitted, held_out))
    }

    /// Fits the learner alone.
    pub(super) fn fit(
        &self,
        tests: &Tests,
        groups: &[u32],
        progress: Progress,
    ) -> Result<(Description, Fitted)> {
        self.fit_features(tests, groups, &self.usable_features(tests)?, progress)
    }

    fn fit_features(
        &self,
        tests: &Tests,
        groups: &[u32],
        features: &[Feature],
        progress: Progress,
    ) -> Result<(Description, Fitted)> {
        let (calculator, inputs) = (tests.calculator(), tests.inputs());
        let mut cautions = Vec::new();
        let mut features: Vec<String> = features
            .iter()
            .map(|feature| feature.filled(&inputs, calculator, &mut cautions))
            .collect::<Result<_>>()?;
        let x = calculator.compile_for_cases(&features)?.columns(&inputs);
        let mut data = Dataset { x, y: self.target(tests)?, groups: groups.to_vec() };
        let (mut notes, stages) =
            (Vec::new(), 1 + usize::from(self.select) + usize::from(self.tune > 0));
        if self.select {
            let selection = crate::learners::select_features(
                &data,
                &self.learner,
                self.seed,
                progress.part(0, stages),
            )?;
            notes
                .push(selection.describe(&features.iter().map(String::as_str).collect::<Vec<_>>()));
            features = selection.kept.iter().map(|&kept| features[kept].clone()).collect();
            data.x = data.x.select_columns(&selection.kept);
        }
        let mut learner = match self.tune {
            0 => self.learner.clone(),
            trials => crate::learners::tune(
                &self.learner,
                &data,
                trials,
                self.seed,
                progress.part(stages - 2, stages),
            )?,
        };
        if let Learner::Gpr(gpr) = &mut learner {
            gpr.logarithmic = self.mechanics.is_some();
        }
        let fitted = learner.fit(&data, self.seed, progress.part(stages - 1, stages))?;
        notes.extend(fitted.describe(&features.iter().map(String::as_str).collect::<Vec<_>>()));

        let untested = |factor: &&str| {
            calculator
                .declared([factor])
                .columns(&inputs)
                .column(0)
                .iter()
                .all(|&value| value == 1.0)
        };
        let factor = calculator.factor.filter(untested).map(String::from);
        let read =
            calculator.compile_for_cases(features.iter().chain(&self.mechanics))?.all_inputs_read();
        let description = Description {
            calculator: calculator.name.into(),
            name: self.name.clone(),
            title: if self.title.is_empty() { self.name.clone() } else { self.title.clone() },
            evidence: if factor.is_some() { Evidence::Formula } else { Evidence::Tests },
            ranges: Range::all(calculator, read, &inputs)?,
            features,
            mechanics: self.mechanics.clone(),
            factor,
            scatter: None,
            background: Centres::default(),
            card: Card::of_training(self, &learner, tests, notes, cautions),
        };
        Ok((description, fitted))
    }

    /// The features that some test has a value for.
    fn usable_features(&self, tests: &Tests) -> Result<Vec<Feature>> {
        if self.features.len() > super::file::MAX_FEATURES {
            return Err(Error::refused(format!(
                "A recipe is limited to {} features.",
                super::file::MAX_FEATURES
            )));
        }
        let values = tests.calculator().compile_for_cases(&self.features)?.columns(&tests.inputs());
        let mut usable = Vec::new();
        for (index, expr) in self.features.iter().enumerate() {
            let column = values.column(index);
            if let Some(row) = column.iter().position(|value| value.is_infinite()) {
                return Err(Error::refused(format!(
                    "The feature {} is infinite for test {}.",
                    quoted(expr),
                    row + 1
                )));
            }
            if column.iter().any(|value| !value.is_nan()) {
                usable.push(Feature {
                    expr: expr.clone(),
                    gaps: column.iter().any(|value| value.is_nan()),
                });
            }
        }
        if usable.is_empty() {
            Err(Error::refused("No test has a value for any of the recipe's features."))
        } else {
            Ok(usable)
        }
    }

    /// What the learner fits.
    fn target(&self, tests: &Tests) -> Result<Vec<f64>> {
        let Some(mechanics) = &self.mechanics else { return Ok(tests.measured().to_vec()) };
        let values = tests.calculator().compile_for_cases([mechanics])?.columns(&tests.inputs());
        let ratios: Vec<f64> = tests
            .measured()
            .iter()
            .zip(values.column(0))
            .map(|(test, value)| libm::log(test / value))
            .collect();
        match ratios.iter().position(|ratio| !ratio.is_finite()) {
            Some(row) => Err(Error::refused(format!(
                "The mechanics {} is not positive for test {}.",
                quoted(mechanics),
                row + 1
            ))),
            None => Ok(ratios),
        }
    }
}

struct Feature {
    expr: String,
    /// Whether some tests have no value for it.
    gaps: bool,
}

impl Feature {
    /// The expression, with the median standing in where there are gaps.
    fn filled(
        &self,
        inputs: &Columns,
        calculator: &crate::calculator::Calculator,
        cautions: &mut Vec<String>,
    ) -> Result<String> {
        if !self.gaps {
            return Ok(self.expr.clone());
        }
        let values = calculator.compile_for_cases([&self.expr])?.columns(inputs);
        let present: Vec<f64> =
            values.column(0).iter().copied().filter(|value| !value.is_nan()).collect();
        let median =
            if present.is_empty() { 0.0 } else { rounded(stats::quantile(&present, 0.5), 6) };
        cautions.push(format!(
            "Some tests had no value for {}. Where it is missing, their median of {median} is used.",
            self.expr
        ));
        Ok(format!("or({}, {median})", self.expr))
    }
}
