//! Models and formulas ranked by their errors on one table of tests.

use serde::{Deserialize, Serialize};

use super::row;
use crate::model::{Model, Recipe, Score, Section, Tests};
use crate::number::percent;
use crate::progress::Progress;
use crate::tables::counted;
use crate::units::System;
use crate::{Error, Result};

/// What a person may change in any recipe.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Training {
    /// Whether to fit the result itself, and not its ratio to mechanics.
    pub raw: bool,
    /// Whether to select features, within the training data.
    pub select: bool,
    /// The number of trials of tuning, in place of the recipe's.
    pub tune: Option<usize>,
    /// The seed, in place of the recipe's.
    pub seed: Option<u64>,
}

impl Training {
    /// `recipe` with these changes, under a name that no shipped model has.
    pub fn apply(&self, recipe: Recipe) -> Recipe {
        let recipe = Recipe {
            title: super::recipe_title(&recipe).into(),
            name: format!("own_{}", recipe.name),
            select: recipe.select || self.select,
            tune: self.tune.unwrap_or(recipe.tune),
            seed: self.seed.unwrap_or(recipe.seed),
            ..recipe
        };
        if self.raw { recipe.raw() } else { recipe }
    }
}

/// Models ranked by RMSE. Those that could not give every test an estimate come after the others.
#[derive(Debug, Clone)]
pub struct Leaderboard {
    /// The models, the best first.
    pub places: Vec<Place>,
    /// How the figures were measured and what could not be, each in a sentence.
    pub remarks: Vec<String>,
}

/// One model on a [`Leaderboard`].
#[derive(Debug, Clone)]
pub struct Place {
    /// The model.
    pub model: Model,
    /// Whether it was trained on these tests, so that its estimates are held-out ones.
    pub trained: bool,
    /// Its errors.
    pub score: Score,
    /// The measured result and the estimate of each test that it applies to.
    pub points: Vec<[f64; 2]>,
}

impl Leaderboard {
    /// Scores the calculator's models and formulas, and `further` models, as they stand.
    pub fn of_models(tests: &Tests, further: &[Model]) -> Result<Self> {
        let calculator = tests.calculator();
        let own = calculator.model_names().into_iter().map(|name| calculator.model(Some(name)));
        let models: Vec<Model> =
            further.iter().cloned().map(Ok).chain(own).collect::<Result<_>>()?;
        let remark = format!(
            "Each model is scored as it stands, on {}. A trained model looks better than it is on tests that it was \
             trained or calibrated on.",
            counted(tests.len(), "test")
        );
        Ok(Self::ranked(
            models.into_iter().filter_map(|model| Place::standing(model, tests)).collect(),
            vec![remark],
        ))
    }

    /// Trains each recipe, and sets its held-out errors against the formulas. `source` says on each card where
    /// the tests come from. A recipe that fails is named in the remarks, unless all do.
    pub fn of_training(
        tests: &Tests,
        recipes: &[Recipe],
        source: &str,
        progress: Progress,
    ) -> Result<Self> {
        let (mut places, mut failures) = (Vec::new(), Vec::new());
        for (index, recipe) in recipes.iter().enumerate() {
            match Place::trained(recipe, tests, source, progress.part(index, recipes.len())) {
                Ok(place) => places.push(place),
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(cause) if recipes.len() == 1 => return Err(cause),
                Err(cause) => {
                    failures.push(format!("{} could not be trained. {cause}", recipe.name))
                }
            }
        }
        if places.is_empty() {
            return Err(Error::refused(failures.join("\n")));
        }
        let mut remarks = vec![match tests.programmes() {
            Some(_) => "Each learner is scored on whole programmes that it had not seen.".into(),
            None => "The tests name fewer than three programmes, so each learner is scored on specimens that it had \
                     not seen, with repeats kept together. These figures are optimistic for another site."
                .into(),
        }];
        remarks.extend(
            (places.len() > 1)
                .then(|| "The best of several learners owes a little of its lead to luck.".into()),
        );
        let calculator = tests.calculator();
        for name in
            calculator.model_names().into_iter().filter(|name| calculator.formula(name).is_some())
        {
            places.extend(Place::standing(calculator.model(Some(name))?, tests));
        }
        let mut board = Self::ranked(places, [remarks, failures].concat());
        let formula_leads = !board.places[0].trained;
        board.remarks.extend(
            formula_leads.then(|| "No learner beats the best formula on these tests.".into()),
        );
        Ok(board)
    }

    fn ranked(mut places: Vec<Place>, remarks: Vec<String>) -> Self {
        places.sort_by(|a, b| {
            b.score
                .tests
                .cmp(&a.score.tests)
                .then(a.score.errors.rmse.total_cmp(&b.score.errors.rmse))
        });
        Self { places, remarks }
    }

    /// The ranking as a table, with errors in the units of `system`.
    pub fn section(&self, system: System) -> Section {
        let mut table = Vec::new();
        for Place { model, trained, score: Score { tests, errors, .. }, points } in &self.places {
            let (own, unit) =
                (model.calculator().result.unit, model.calculator().result.unit.in_system(system));
            let converted = |error: f64| own.convert(error, unit).unwrap_or(error);
            if table.is_empty() {
                let [rmse, mae] = ["RMSE", "MAE"].map(|name| format!("{name}, {}", unit.symbol()));
                table.push(row([
                    "Model",
                    &rmse,
                    &mae,
                    "MAPE",
                    "R²",
                    "Within 20\u{a0}%",
                    "Test / estimate",
                    "Tests",
                    "Kind",
                ]));
            }
            // The leader's three digits set the decimals of all.
            let places = (2.0 - libm::log10(converted(self.places[0].score.errors.rmse)).floor())
                .clamp(0.0, 4.0) as usize;
            let [rmse, mae] =
                [errors.rmse, errors.mae].map(|error| format!("{:.places$}", converted(error)));
            let [measured, estimated] =
                [0, 1].map(|side| points.iter().map(|point| point[side]).sum::<f64>());
            let kind = match model.calibration() {
                Some(_) => "calibrated",
                None if *trained => "trained here",
                None => model.evidence().name(),
            };
            let [r2, ratio] = [errors.r2, measured / estimated].map(|value| format!("{value:.2}"));
            let [mape, a20] = [errors.mape / 100.0, errors.a20].map(percent);
            table.push(row([
                model.name(),
                &rmse,
                &mae,
                &mape,
                &r2,
                &a20,
                &ratio,
                &tests.to_string(),
                kind,
            ]));
        }
        Section { heading: "Leaderboard", paragraphs: self.remarks.clone(), table }
    }
}

impl Place {
    fn standing(model: Model, tests: &Tests) -> Option<Self> {
        let estimates = model.estimates(&tests.inputs());
        let points = tests
            .measured()
            .iter()
            .zip(estimates)
            .map(|(&measured, estimate)| [measured, estimate]);
        let points: Vec<[f64; 2]> = points.filter(|[_, estimate]| estimate.is_finite()).collect();
        (!points.is_empty()).then(|| Self::new(model, false, points))
    }

    fn trained(recipe: &Recipe, tests: &Tests, source: &str, progress: Progress) -> Result<Self> {
        let trained = recipe.train(tests, progress)?;
        let mut card = trained.model.card().clone();
        card.source = source.into();
        let points = trained.held_out.iter().map(|held| [held.measured, held.estimate]).collect();
        Ok(Self::new(trained.model.with_card(card)?, true, points))
    }

    fn new(model: Model, trained: bool, points: Vec<[f64; 2]>) -> Self {
        let (measured, estimates): (Vec<f64>, Vec<f64>) =
            points.iter().map(|&[a, b]| (a, b)).unzip();
        Self { model, trained, score: Score::of(&measured, &estimates), points }
    }
}
