//! Models and formulas ranked by their errors on one table of tests.

use super::{Holdout, Place, Study, row};
use crate::figures::errors::ratio_scatter;
use crate::figures::{Figure, ranking};
use crate::model::{Model, Recipe, Section, Tests};
use crate::number::{percent, quoted};
use crate::numerics::stats;
use crate::progress::Progress;
use crate::tables::counted;
use crate::units::System;
use crate::{Error, Result};

/// Models ranked by RMSE. Those that could not give every test an estimate come after the others.
#[derive(Debug, Clone)]
pub struct Leaderboard {
    /// The tests.
    pub tests: Tests,
    /// The models, the best first.
    pub places: Vec<Place>,
    /// How the figures were measured and what could not be, each in a sentence.
    pub remarks: Vec<String>,
}

impl Leaderboard {
    /// Scores the calculator's models and formulas, and `further` models, as they stand.
    pub fn of_models(tests: &Tests, further: &[Model]) -> Result<Self> {
        let every_test: Vec<usize> = (0..tests.len()).collect();
        Self::standing(tests, &every_test, &counted(tests.len(), "test"), further, &[])
    }

    /// The same on the tests that a study scores, with the user's own `formulas` in the expression
    /// language.
    pub fn of_models_and_formulas(
        study: &Study,
        further: &[Model],
        formulas: &[String],
    ) -> Result<Self> {
        let (rows, described) = study.tests_to_score()?;
        Self::standing(&study.tests, &rows, &described, further, formulas)
    }

    fn standing(
        tests: &Tests,
        rows: &[usize],
        described: &str,
        further: &[Model],
        formulas: &[String],
    ) -> Result<Self> {
        let scored: Vec<(usize, usize)> = rows.iter().map(|&test| (0, test)).collect();
        let mut places = Place::own_formulas(formulas, tests, &scored)?;
        let mut remarks = vec![format!(
            "Each model is scored as it stands, on {described}. A trained model looks better than \
             it is on tests that it was trained or calibrated on."
        )];
        remarks.extend(own_formula_remarks(formulas));
        let mut models = further.to_vec();
        for name in tests.calculator().model_names() {
            models.push(tests.calculator().model(Some(name))?);
        }
        places.extend(models.iter().filter_map(|it| Place::standing(it, tests, &scored)));
        Ok(Self::ranked(tests, places, remarks))
    }

    /// Trains each recipe, and sets its held-out errors against the published formulas and the
    /// user's own `formulas`. A recipe that fails is named in the remarks, unless all do.
    pub fn of_training(
        study: &Study,
        recipes: &[Recipe],
        formulas: &[String],
        progress: Progress,
    ) -> Result<Self> {
        let first =
            recipes.first().ok_or_else(|| Error::refused("Choose at least one learner."))?;
        let (tests, splits) = (&study.tests, study.splits(first.seed)?);
        let held_out = splits.held_out();
        let mut places = Place::own_formulas(formulas, tests, &held_out)?;
        let mut failures = Vec::new();
        for (index, recipe) in recipes.iter().enumerate() {
            match Place::train(recipe, study, &splits, progress.part(index, recipes.len())) {
                Ok(place) => places.push(place),
                Err(cause) if cause == Error::Cancelled || recipes.len() == 1 => return Err(cause),
                Err(cause) => {
                    failures.push(format!("{} could not be trained. {cause}", recipe.name))
                }
            }
        }
        if failures.len() == recipes.len() {
            return Err(Error::refused(failures.join("\n")));
        }

        let mut remarks = vec![splits.method];
        if study.holdout != Holdout::Programmes {
            let remark = "The split only scores it: a model is trained on all tests, and its \
                          interval and its card come from the usual folds.";
            remarks.push(remark.into());
        }
        if recipes.len() - failures.len() > 1 {
            remarks.push("The best of several learners owes a little of its lead to luck.".into());
        }
        remarks.extend(own_formula_remarks(formulas).into_iter().chain(failures));
        for model in places.iter().filter_map(Place::trained) {
            remarks.extend(idle_feature_remarks(model, tests));
        }
        let calculator = tests.calculator();
        for name in calculator.model_names() {
            if calculator.formula(name).is_some() {
                places.extend(Place::standing(&calculator.model(Some(name))?, tests, &held_out));
            }
        }
        let mut board = Self::ranked(tests, places, remarks);
        if board.places[0].trained().is_none() {
            board.remarks.push("No learner beats the best formula on these tests.".into());
        }
        Ok(board)
    }

    fn ranked(tests: &Tests, mut places: Vec<Place>, remarks: Vec<String>) -> Self {
        places.sort_by(|a, b| {
            let by_error = a.score.errors.rmse.total_cmp(&b.score.errors.rmse);
            b.score.tests.cmp(&a.score.tests).then(by_error)
        });
        Self { tests: tests.clone(), places, remarks }
    }

    /// The best of the models that were trained here.
    pub fn best_trained(&self) -> Option<&Model> {
        self.places.iter().find_map(Place::trained)
    }

    /// The models side by side, in one chart for each measure of error.
    pub fn figures(&self, system: System) -> Vec<Figure> {
        let entries = self.places.iter().map(|place| ranking::Entry {
            model: &place.title,
            basis: &place.basis,
            errors: place.errors(),
            training: place.training,
        });
        ranking::figures(self.tests.calculator(), &entries.collect::<Vec<_>>(), system)
    }

    /// The ranking as a table, with errors in the units of `system`.
    pub fn section(&self, system: System) -> Section {
        let own = self.tests.calculator().result.unit;
        let unit = own.in_system(system);
        let converted = |error: f64| own.convert(error, unit).unwrap_or(error);
        // The leader's three digits set the decimals of all.
        let least = self.places.first().map_or(1.0, |place| converted(place.score.errors.rmse));
        let decimals = (2.0 - libm::log10(least).floor()).clamp(0.0, 4.0) as usize;
        let amount = |error: f64| format!("{:.decimals$}", converted(error));
        let ratio = |value: f64| if value.is_nan() { "–".into() } else { format!("{value:.2}") };
        let [rmse, mae, training] = ["RMSE", "MAE", "Training RMSE"]
            .map(|name| format!("{name}, {}", unit.symbol()).trim_end_matches(", ").to_owned());

        let mut head = row(["Model", &rmse, &mae, "MAPE", "R²", "Within 20\u{a0}%"]);
        head.extend(row(["Test / estimate", "Its CoV", "Tests"]));
        let any_trained = self.best_trained().is_some();
        head.extend(any_trained.then_some(training));
        head.push("Kind".into());
        let mut table = vec![head];
        for place in &self.places {
            let pairs = place.scored.iter().map(|test| (test.measured, test.estimate));
            let (errors, [mean, variation]) = (place.errors(), ratio_scatter(pairs));
            let mut cells = vec![place.name.clone(), amount(errors.rmse), amount(errors.mae)];
            cells.extend([percent(errors.mape / 100.0), ratio(errors.r2), percent(errors.a20)]);
            cells.extend([ratio(mean), ratio(variation), place.tests().to_string()]);
            let training = place.training.map(|errors| amount(errors.rmse));
            cells.extend(any_trained.then(|| training.unwrap_or_default()));
            cells.push(place.kind.into());
            table.push(cells);
        }
        Section { heading: "Leaderboard", paragraphs: self.remarks.clone(), table }
    }
}

/// A sentence for each further column that changes none of the model's estimates of `tests`.
fn idle_feature_remarks(model: &Model, tests: &Tests) -> Vec<String> {
    let (calculator, inputs) = (tests.calculator(), tests.inputs());
    let estimates = model.estimates(&inputs);
    let is_idle = |&place: &usize| {
        let (least, most) = stats::range(inputs.column(place));
        [least, most].into_iter().all(|value| {
            let mut levelled = inputs.clone();
            levelled.column_mut(place).fill(value);
            model.estimates(&levelled) == estimates
        })
    };
    let remark = |place: usize| {
        format!(
            "{} has learned nothing from {}: it changes no estimate. Try another learner, or more \
             tests.",
            model.name(),
            quoted(calculator.inputs[place].label)
        )
    };
    (calculator.base().inputs.len()..calculator.inputs.len()).filter(is_idle).map(remark).collect()
}

fn own_formula_remarks(formulas: &[String]) -> Vec<String> {
    let numbered = (1..).zip(formulas);
    let mut remarks: Vec<String> =
        numbered.map(|(number, text)| format!("Your formula {number} is {text}.")).collect();
    if !remarks.is_empty() {
        remarks.push("A formula that was fitted to these tests looks better than it is.".into());
    }
    remarks
}
