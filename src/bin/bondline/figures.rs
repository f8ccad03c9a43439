//! The `figures` command: every analysis of a table of tests, as SVG and CSV files in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use bondline::figures::effects::Effects;
use bondline::figures::importance::Shuffled;
use bondline::figures::settings::{self, Varied};
use bondline::figures::{Content, Figure, data, learning, split, waterfall};
use bondline::model::{ExplainedCases, Model, Recipe};
use bondline::reports::{Leaderboard, Place, Splits, Study};
use bondline::tables::{Decimal, write_csv};
use bondline::units::System;
use clap::Args;

use crate::args::{Changes, Splitting, TestFiles, Units};
use crate::text::{remark, with_progress};
use crate::{Result, files, learn, refuse};

#[derive(Args)]
pub struct Figures {
    #[command(flatten)]
    tests: TestFiles,
    /// The folder to write to. It is made if need be
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Recipes, learners or .toml files to train; or one formula or model file. By default, the
    /// shipped default as it stands
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    model: Vec<String>,
    /// Rank a formula of your own too
    #[arg(long, value_name = "EXPRESSION")]
    formula: Vec<String>,
    /// Plot the error against a setting, or two. Without values, five usual ones
    #[arg(long, value_name = "SETTING[=A,B,...]", value_parser = varied, requires = "model")]
    vary: Vec<Varied>,
    /// Explain the test in this row too, as a spreadsheet numbers it
    #[arg(long, value_name = "N")]
    row: Option<usize>,
    /// The units of the figures
    #[arg(long, value_enum, default_value_t)]
    units: Units,
    #[command(flatten)]
    splitting: Splitting,
    #[command(flatten)]
    changes: Changes,
}

fn varied(text: &str) -> std::result::Result<Varied, String> {
    let (name, values) = text.split_once('=').unwrap_or((text, ""));
    Ok(Varied { name: name.trim().into(), values: values.into() })
}

pub fn run(arguments: &Figures) -> Result {
    let Figures { tests: given, changes, formula: formulas, .. } = arguments;
    let holdout = arguments.splitting.holdout();
    let standing = learn::standing_model(given.calculator, &arguments.model)?;
    if standing.is_some() && !arguments.vary.is_empty() {
        return refuse("Only a learner has settings to vary. Name one with --model.");
    }
    let calculator = standing.as_ref().map_or(given.calculator, Model::calculator);
    let (study, training) = learn::study(calculator, given, changes, holdout)?;
    let names = if standing.is_some() { &[] } else { &arguments.model[..] };
    let recipes = learn::recipes(&study, names, &training)?;
    let seed = recipes.first().map_or(training.seed.unwrap_or(0), |recipe| recipe.seed);

    arguments.row.map(|row| study.case_in_row(row)).transpose()?;
    fs::create_dir_all(&arguments.out).map_err(files::about(&arguments.out))?;
    let (splits, system) = (study.splits(seed)?, arguments.units.into());
    let album = Album { arguments, study: &study, splits, seed, system };
    album.write_data()?;
    for recipe in &recipes {
        album.write_learning(recipe)?;
    }
    let board = match &standing {
        Some(model) => learn::standing_board(&study, model, formulas)?,
        None => with_progress("Training", |progress| {
            Leaderboard::of_training(&study, &recipes, formulas, progress)
        })?,
    };
    album.write("", board.figures(system))?;
    for place in &board.places {
        let was_named = standing.as_ref().is_some_and(|model| model.name() == place.name);
        if was_named || place.trained().is_some() || place.model.is_none() {
            album.write_model(place)?;
        } else {
            let plot = place.estimates().parity(study.tests.calculator(), system);
            album.write(&place.name, vec![Figure::plot("parity", plot)])?;
        }
    }
    board.remarks.iter().for_each(|words| remark(format_args!("note: {words}")));
    Ok(())
}

/// The figures of one study, on their way into the folder.
struct Album<'a> {
    arguments: &'a Figures,
    study: &'a Study,
    splits: Splits,
    seed: u64,
    system: System,
}

impl Album<'_> {
    fn write_data(&self) -> Result {
        let (tests, Splits { folds, basis, .. }) = (&self.study.tests, &self.splits);
        self.write("", data::figures(tests, self.system))?;
        let checks = with_progress("Checking the split", |progress| {
            split::figures(tests, &folds[0], basis, self.seed, self.system, progress)
        })?;
        self.write("", checks)
    }

    fn write_learning(&self, recipe: &Recipe) -> Result {
        let (tests, Splits { folds, basis, .. }) = (&self.study.tests, &self.splits);
        let varied = &self.arguments.vary;
        if !varied.is_empty() {
            let figure = with_progress("Trying settings", |progress| {
                settings::figure(recipe, varied, tests, folds, basis, self.system, progress)
            })?;
            self.write(&recipe.name, vec![figure])?;
        }
        let figures = with_progress("Following the learner", |progress| {
            learning::figures(recipe, tests, &folds[0], progress)
        })?;
        self.write(&recipe.name, figures)
    }

    fn write_model(&self, place: &Place) -> Result {
        let (tests, system) = (&self.study.tests, self.system);
        self.write(&place.name, place.estimates().figures(tests, place.trained(), system))?;
        let predictions = write_csv(self.study.predictions(&place.scored, system), Decimal::Point);
        self.write_file(&place.name, "predictions.csv", &predictions)?;
        let Some(model) = &place.model else { return Ok(()) };
        let mut figures = Vec::new();
        if let Some(row) = self.arguments.row {
            let (case, name) = (self.study.case_in_row(row)?, format!("Row {row}"));
            figures.push(waterfall::figure(model, case, &name, system)?);
        }
        figures.push(Shuffled::of(tests, model, self.seed, system).figure());
        let cases = with_progress("Explaining", |progress| {
            ExplainedCases::of_tests(model, tests, progress)
        })?;
        figures.extend(Effects { cases: &cases, calculator: model.calculator(), system }.figures());
        self.write(&place.name, figures.into_iter().map(|it| it.of_model(&place.title)).collect())
    }

    /// Writes each figure's files. Those of a model start with its name.
    fn write(&self, model: &str, figures: Vec<Figure>) -> Result {
        for figure in figures {
            if let Content::Plot(plot) = &figure.content {
                self.write_file(model, &format!("{}.svg", figure.name), plot.svg().as_bytes())?;
            }
            match figure.values() {
                Some(values) => {
                    self.write_file(model, &format!("{}.csv", figure.name), &values.csv())?
                }
                None => remark(format_args!("not drawn: {}. {}", figure.title(), figure.note)),
            }
        }
        Ok(())
    }

    /// Writes one file, and prints its path.
    fn write_file(&self, model: &str, name: &str, bytes: &[u8]) -> Result {
        // A model's name may come from a file, and must not lead out of the folder.
        let model = model.replace(|character: char| !character.is_alphanumeric(), "_");
        let path = self.arguments.out.join(format!("{model}-{name}").trim_start_matches('-'));
        files::check_out(&path, self.arguments.tests.files.iter().map(Path::new))?;
        files::emit(Some(&path), |file| Ok(file.write_all(bytes)?))?;
        files::emit(None, |out| Ok(writeln!(out, "{}", path.display())?))
    }
}
