//! Training on a user's tests.

use bondline::calculator::Calculator;
use bondline::learners::usual_values;
use bondline::model::{Recipe, Tests};
use bondline::number::quoted;
use bondline::progress::Progress;
use bondline::reports::{Holdout, Leaderboard, Setting, Study, Training, diagnose, recipe_title};
use bondline::tables::{add_features, counted};
use bondline::units::System;
use bondline::{Error, Result, calculators};
use bondline_bridge::Job;
use serde::{Deserialize, Serialize};

use crate::read::File;
use crate::report::{Board, Part};

/// The trials of tuning, where it is chosen.
const TRIALS: usize = 20;
/// The most bad rows that are listed.
const LISTED: usize = 200;

/// All that a user chooses and types before training.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The names of the recipes.
    pub recipes: Vec<String>,
    /// The headings of the columns that are further features.
    pub features: Vec<String>,
    /// How tests are held out.
    pub holdout: Holdout,
    /// The seed, or nothing for each recipe's own.
    pub seed: String,
    /// The user's own formula, or nothing.
    pub formula: String,
    /// Whether the learners correct that formula.
    pub formula_is_mechanics: bool,
    /// The settings that were changed, also of recipes that are not chosen.
    pub settings: Vec<Setting>,
    /// Whether to select features.
    pub select: bool,
    /// Whether to tune each learner.
    pub tune: bool,
    /// Whether to fit the result itself.
    pub raw: bool,
    /// Whether to go on without rows that cannot be read.
    pub skip_bad_rows: bool,
}

/// A table, read as a [`Plan`] asks.
pub(crate) struct Prepared {
    pub study: Study,
    pub training: Training,
    /// What is wrong with each row that was left out.
    refused: Vec<Error>,
}

impl Plan {
    pub(crate) fn prepare(&self, mut file: File) -> Result<Prepared> {
        file.options.max_rows = Tests::MAX_ROWS;
        let mut tables = [file.open()?];
        let features = add_features(&mut tables, &self.features)?;
        let [table] = tables;
        if !self.skip_bad_rows {
            table.tests()?;
        }
        let mut study = Study::new(table.calculator(), self.holdout.clone());
        let refused = study.add(&file.name, &table)?;
        if study.tests.is_empty() {
            return Err(Error::refused("No row can be read as a test."));
        }
        let training = Training {
            raw: self.raw,
            select: self.select,
            tune: self.tune.then_some(TRIALS),
            seed: self.seed()?,
            features,
            mechanics: self.formulas().pop().filter(|_| self.formula_is_mechanics),
            settings: self.settings.clone(),
        };
        Ok(Prepared { study, training, refused })
    }

    fn seed(&self) -> Result<Option<u64>> {
        let wrong =
            |_| Error::refused(format!("The seed {} is no whole number.", quoted(&self.seed)));
        match self.seed.trim() {
            "" => Ok(None),
            text => text.parse().map(Some).map_err(wrong),
        }
    }

    fn formulas(&self) -> Vec<String> {
        if self.formula.trim().is_empty() { Vec::new() } else { vec![self.formula.trim().into()] }
    }
}

impl Prepared {
    /// The recipe called `name`, with the plan's changes.
    pub fn recipe(&self, name: &str) -> Result<Recipe> {
        let mut training = self.training.clone();
        training
            .settings
            .retain(|setting| setting.recipe == name && !setting.value.trim().is_empty());
        let recipe = self.study.tests.calculator().recipe(name)?;
        training.apply(Recipe { name: name.into(), ..recipe }, &self.study.tests)
    }
}

/// Trains some recipes, and ranks them against the formulas.
#[derive(Serialize, Deserialize)]
pub struct Train {
    /// The tests.
    pub file: File,
    /// What to train, and how.
    pub plan: Plan,
    /// The units of the errors.
    pub units: System,
}

impl Job for Train {
    const NAME: &'static str = "train";
    /// The leaderboard, and checks on the tests.
    type Output = (Board, Vec<Part>);

    fn run(self, progress: Progress) -> Result<Self::Output> {
        let prepared = self.plan.prepare(self.file)?;
        let recipes = self.plan.recipes.iter().map(|name| prepared.recipe(name));
        let recipes = recipes.collect::<Result<Vec<_>>>()?;
        let Prepared { study, refused, .. } = &prepared;
        let mut board = Leaderboard::of_training(study, &recipes, &self.plan.formulas(), progress)?;
        let mut checks = Vec::new();
        if !refused.is_empty() {
            let count = counted(refused.len(), "bad row");
            board.remarks.push(format!("Left out: {count}, named under the checks below."));
            checks.push(Part {
                heading: "Rows that were left out".into(),
                paragraphs: refused.iter().take(LISTED).map(ToString::to_string).collect(),
                table: Vec::new(),
            });
        }
        if let Some(best) = board.best_trained() {
            // The models are worth having even where a check cannot be made.
            let sections = diagnose(&study.tests, best, best.card().seed, Progress::silent());
            checks.extend(sections.unwrap_or_default().into_iter().map(Part::from));
        }
        let mut shown = Board::new(&board, self.units)?;
        shown.figures = board.figures(self.units);
        Ok((shown, checks))
    }
}

/// Lists what can be trained for the calculator of this name.
#[derive(Serialize, Deserialize)]
pub struct ListRecipes(pub String);

/// A recipe, as the page offers it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Offered {
    /// Its name.
    pub name: String,
    /// Its name in words.
    pub title: String,
    /// Its learner's settings.
    pub settings: Vec<OfferedSetting>,
}

/// One setting of a learner.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OfferedSetting {
    /// Its name.
    pub name: String,
    /// Its value in the recipe.
    pub value: String,
    /// Values worth trying, between commas, or nothing.
    pub usual: String,
}

impl Job for ListRecipes {
    const NAME: &'static str = "list-recipes";
    type Output = Vec<Offered>;

    fn run(self, _: Progress) -> Result<Vec<Offered>> {
        let calculator = calculators::named(&self.0)?;
        calculator.recipe_names().into_iter().map(|name| offered(calculator, name)).collect()
    }
}

fn offered(calculator: &Calculator, name: &str) -> Result<Offered> {
    let recipe = calculator.recipe(name)?;
    let mut settings = Vec::new();
    for (name, value) in recipe.learner.settings() {
        let usual = usual_values(&recipe.learner, &name).join(", ");
        settings.push(OfferedSetting { name, value, usual });
    }
    Ok(Offered { name: name.into(), title: recipe_title(&recipe).into(), settings })
}
