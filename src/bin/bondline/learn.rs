//! The commands that work on tests: `train`, `evaluate`, `compare` and `diagnose`.

use std::path::{Path, PathBuf};

use bondline::model::{self, Evaluation, Recipe, Section, Tests};
use bondline::number::percent;
use bondline::number::significant;
use bondline::reports::{self, Leaderboard};
use bondline::tables::counted;
use bondline::units::System;
use serde_json::json;

use crate::args::{Compare, Diagnose, Evaluate, Report, Split, TestFiles, Train};
use crate::text::{self, with_progress};
use crate::{Result, files, json};

pub fn train(arguments: &Train) -> Result {
    let mut recipe = arguments
        .changes
        .training()
        .apply(files::recipe(arguments.tests.calculator, &arguments.model)?);
    if let Some(name) = &arguments.name {
        (recipe.name, recipe.title) = (name.clone(), name.clone());
    }
    contest(&arguments.tests, &[recipe], Some(&arguments.out), arguments.format)
}

pub fn compare(arguments: &Compare) -> Result {
    let (calculator, training) = (arguments.tests.calculator, arguments.changes.training());
    if arguments.model.is_empty() {
        return report(
            &Leaderboard::of_models(&files::tests(&arguments.tests)?, &[])?,
            arguments.format,
        );
    }
    let names = arguments.model.iter().flat_map(|name| {
        if name == "all" { calculator.recipe_names() } else { vec![name.as_str()] }
    });
    let recipes = names.map(|name| Ok(training.apply(files::recipe(calculator, name)?)));
    contest(
        &arguments.tests,
        &recipes.collect::<Result<Vec<_>>>()?,
        arguments.out.as_deref(),
        arguments.format,
    )
}

/// Trains the recipes, prints their leaderboard and saves the best.
fn contest(given: &TestFiles, recipes: &[Recipe], out: Option<&Path>, format: Report) -> Result {
    out.map(|out| files::check_out(out, given.files.iter().map(PathBuf::as_path))).transpose()?;
    let tests = files::tests(given)?;
    let names: Vec<_> =
        given.files.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy())).collect();
    let source = format!("The tests come from {}.", names.join(", "));
    let mut board = with_progress("Training", |progress| {
        Leaderboard::of_training(&tests, recipes, &source, progress)
    })?;
    if let Some((out, best)) = out.zip(board.places.iter().find(|place| place.trained)) {
        let bytes = best.model.to_bytes()?;
        files::emit(Some(out), |file| Ok(file.write_all(&bytes)?))?;
        if out == "-" {
            return Ok(());
        }
        let (name, seed, version) =
            (best.model.name(), best.model.card().seed, best.model.version());
        board
            .remarks
            .push(format!("Saved {name} (seed {seed}, version {version}) as {}.", out.display()));
    }
    report(&board, format)
}

fn report(board: &Leaderboard, format: Report) -> Result {
    if format == Report::Table {
        return files::emit(None, |out| Ok(text::section(out, &board.section(System::Si))?));
    }
    let places = board.places.iter().map(|place| {
        let (model, seed) = (&place.model, place.trained.then(|| place.model.card().seed));
        json!({ "model": model.name(), "evidence": model.evidence(), "trained": place.trained, "seed": seed, "score": place.score })
    });
    json::print(&json!({ "leaderboard": places.collect::<Vec<_>>(), "remarks": board.remarks }))
}

pub fn evaluate(arguments: &Evaluate) -> Result {
    let calculator = arguments.tests.calculator;
    let given = arguments.model.as_deref().unwrap_or(calculator.default_model);
    let stands = match files::is_file(calculator, given) {
        true => !files::ends_in(Path::new(given), "toml"),
        false => calculator.formula(&given.to_lowercase().replace('-', "_")).is_some(),
    };
    let (tests, evaluation, name, seed);
    if stands || arguments.as_is {
        let model = files::model(calculator, Some(given))?;
        tests = files::tests(&arguments.tests)?;
        (evaluation, name, seed) = (model.evaluate(&tests)?, model.name().to_owned(), None);
    } else {
        let recipe = files::recipe(calculator, given)?;
        name = recipe.name.clone();
        let recipe = arguments.changes.training().apply(recipe);
        let split = match arguments.split {
            Split::Programme => model::Split::Programme,
            Split::Random => model::Split::Random(arguments.repeats.into()),
        };
        tests = files::tests(&arguments.tests)?;
        evaluation =
            with_progress("Validating", |progress| recipe.evaluate(&tests, split, true, progress))?;
        seed = Some(recipe.seed);
    }
    let (split, method) = method(&tests, &evaluation, seed.map(|_| arguments.split));
    if arguments.format == Report::Json {
        let mut object = json!(evaluation);
        for (key, value) in [("model", json!(name)), ("split", json!(split)), ("seed", json!(seed))]
        {
            object[key] = value;
        }
        return json::print(&object);
    }
    let seed = seed.map(|seed| format!("Seed {seed}."));
    let paragraphs = [format!("{name}, on {}. {method}", counted(tests.len(), "test"))]
        .into_iter()
        .chain(seed)
        .collect();
    files::emit(None, |out| {
        Ok(text::section(
            out,
            &Section { heading: "Errors", paragraphs, table: errors(&tests, &evaluation) },
        )?)
    })
}

/// What was held out: as a word, and as a sentence.
fn method(tests: &Tests, evaluation: &Evaluation, split: Option<Split>) -> (&'static str, String) {
    let folds = evaluation.folds.len();
    match split {
        None => (
            "none",
            "It was scored as it stands, which is only fair on tests that it was not made from."
                .into(),
        ),
        Some(Split::Random) => (
            "random",
            format!(
                "It was trained anew on {}, 70 to 30. This is optimistic for another site.",
                counted(folds, "random split")
            ),
        ),
        Some(Split::Programme) if tests.programmes().is_some() => {
            ("programme", format!("It was trained anew in {folds} folds of whole programmes."))
        }
        Some(Split::Programme) => (
            "specimen",
            format!(
                "The tests name fewer than three programmes, so it was trained anew in {folds} folds that keep \
                 repeated specimens together. This is optimistic for another site."
            ),
        ),
    }
}

fn errors(tests: &Tests, evaluation: &Evaluation) -> Vec<Vec<String>> {
    let (score, unit) = (evaluation.score, tests.calculator().result.unit.symbol());
    let errors = score.errors;
    let rows = [
        ("Measure", Some("Value".into())),
        ("RMSE", Some(format!("{} {unit}", significant(errors.rmse, 3)))),
        ("MAE", Some(format!("{} {unit}", significant(errors.mae, 3)))),
        ("MAPE", Some(percent(errors.mape / 100.0))),
        ("R", Some(format!("{:.3}", errors.r))),
        ("R²", Some(format!("{:.3}", errors.r2))),
        ("Within 20 %", Some(percent(errors.a20))),
        ("Inside the 90 % interval", score.coverage90.map(percent)),
        ("Below the characteristic value", score.below_characteristic.map(percent)),
        (
            "Below the design value",
            score.below_design.map(|count| format!("{count} of {}", score.tests)),
        ),
    ];
    rows.into_iter().filter_map(|(label, value)| Some(vec![label.into(), value?])).collect()
}

pub fn diagnose(arguments: &Diagnose) -> Result {
    let model = files::model(arguments.tests.calculator, arguments.model.as_deref())?;
    let tests = files::tests(&arguments.tests)?;
    let sections = with_progress("Checking", |progress| {
        reports::diagnose(&tests, &model, arguments.seed, progress)
    })?;
    files::emit(None, |out| {
        Ok(sections.iter().try_for_each(|section| text::section(out, section))?)
    })
}
