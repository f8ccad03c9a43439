//! The commands that work on tests: `train`, `evaluate`, `compare` and `diagnose`.

use std::path::{Path, PathBuf};

use bondline::calculator::Calculator;
use bondline::figures::errors::{Scored, ratio_scatter};
use bondline::model::{Evaluation, Model, Recipe, Section};
use bondline::number::{percent, significant};
use bondline::reports::{self, Holdout, Leaderboard, Study, Training};
use bondline::tables::{Decimal, counted, write_csv, write_xlsx};
use bondline::units::{System, Unit};
use serde_json::json;

use crate::args::{Changes, Compare, Diagnose, Evaluate, Report, TestFiles, Train};
use crate::text::{self, with_progress};
use crate::{Result, files, json, refuse};

/// The tests with any further features, and the changes that hand those to a recipe.
pub fn study(
    calculator: &'static Calculator,
    given: &TestFiles,
    changes: &Changes,
    holdout: Holdout,
) -> Result<(Study, Training)> {
    let (study, features) = files::study(calculator, given, &changes.feature, holdout)?;
    Ok((study, changes.training(features)))
}

/// The recipes with these names, where `all` stands for every one.
pub fn recipes(study: &Study, names: &[String], training: &Training) -> Result<Vec<Recipe>> {
    let (calculator, mut recipes) = (study.tests.calculator().base(), Vec::new());
    for name in names {
        let names = if name == "all" { calculator.recipe_names() } else { vec![name.as_str()] };
        for name in names {
            recipes.push(files::recipe(calculator, name)?);
        }
    }
    Ok(training.apply_to_all(recipes, &study.tests)?)
}

/// Whether `--model` names a formula or a model file, which cannot be trained anew.
fn stands(calculator: &Calculator, model: &str) -> bool {
    match files::is_file(calculator, model) {
        true => !files::ends_in(Path::new(model), "toml"),
        false => calculator.formula(&model.to_lowercase().replace('-', "_")).is_some(),
    }
}

/// The model to score as it stands, unless `names` are of recipes. With none, it is the default.
pub fn standing_model(calculator: &'static Calculator, names: &[String]) -> Result<Option<Model>> {
    match names {
        [] => files::model(calculator, None).map(Some),
        [name] if stands(calculator, name) => files::model(calculator, Some(name)).map(Some),
        _ => Ok(None),
    }
}

/// The shipped models and the formulas as they stand, with `model` among them.
pub fn standing_board(study: &Study, model: &Model, formulas: &[String]) -> Result<Leaderboard> {
    let further = if model.is_shipped() { &[] } else { std::slice::from_ref(model) };
    Ok(Leaderboard::of_models_and_formulas(study, further, formulas)?)
}

pub fn train(arguments: &Train) -> Result {
    let Train { tests: given, changes, out, .. } = arguments;
    check_out(Some(out), given)?;
    let recipe = files::recipe(given.calculator, &arguments.model)?;
    let (study, training) = study(given.calculator, given, changes, arguments.splitting.holdout())?;
    let mut recipe = training.apply(recipe, &study.tests)?;
    if let Some(name) = &arguments.name {
        (recipe.name, recipe.title) = (name.clone(), name.clone());
    }
    contest(&study, &[recipe], &arguments.formula, Some(out), arguments.format)
}

pub fn compare(arguments: &Compare) -> Result {
    let Compare { tests: given, changes, formula: formulas, .. } = arguments;
    check_out(arguments.out.as_deref(), given)?;
    let standing = standing_model(given.calculator, &arguments.model)?;
    let calculator = standing.as_ref().map_or(given.calculator, Model::calculator);
    let (study, training) = study(calculator, given, changes, arguments.splitting.holdout())?;
    if let Some(model) = standing {
        if arguments.out.is_some() {
            return refuse("Nothing is trained, so --out has no model to save.");
        }
        let mut board = standing_board(&study, &model, formulas)?;
        if !changes.feature.is_empty() {
            board
                .remarks
                .push("No learner was trained on a feature: name one with --model.".into());
        }
        return report(&board, arguments.format);
    }
    let recipes = recipes(&study, &arguments.model, &training)?;
    contest(&study, &recipes, formulas, arguments.out.as_deref(), arguments.format)
}

fn check_out(out: Option<&Path>, given: &TestFiles) -> Result {
    out.map_or(Ok(()), |out| files::check_out(out, given.files.iter().map(PathBuf::as_path)))
}

/// Trains the recipes, prints their leaderboard and saves the best.
fn contest(
    study: &Study,
    recipes: &[Recipe],
    formulas: &[String],
    out: Option<&Path>,
    format: Report,
) -> Result {
    let mut board = with_progress("Training", |progress| {
        Leaderboard::of_training(study, recipes, formulas, progress)
    })?;
    if let Some((out, best)) = out.zip(board.best_trained()) {
        let bytes = best.to_bytes()?;
        files::emit(Some(out), |file| Ok(file.write_all(&bytes)?))?;
        if out == "-" {
            return Ok(());
        }
        let (name, seed, version) = (best.name(), best.card().seed, best.version());
        let saved = format!("Saved {name} (seed {seed}, version {version}) as {}.", out.display());
        board.remarks.push(saved);
    }
    report(&board, format)
}

fn report(board: &Leaderboard, format: Report) -> Result {
    if format == Report::Table {
        return files::emit(None, |out| Ok(text::section(out, &board.section(System::Si))?));
    }
    let mut places = Vec::new();
    for place in &board.places {
        let [mean, variation] = ratio_of(&place.scored);
        places.push(json!({
            "model": place.name,
            "evidence": place.model.as_ref().map(Model::evidence),
            "trained": place.trained().is_some(),
            "seed": place.trained().map(|model| model.card().seed),
            "score": place.score,
            "ratio_mean": mean,
            "ratio_cov": variation,
            "training": place.training,
        }));
    }
    json::print(&json!({ "leaderboard": places, "remarks": board.remarks }))
}

fn ratio_of(scored: &[Scored]) -> [f64; 2] {
    ratio_scatter(scored.iter().map(|test| (test.measured, test.estimate)))
}

/// An evaluation, with how it was made.
struct Evaluated {
    study: Study,
    evaluation: Evaluation,
    model: String,
    /// What was held out, in a word.
    split: &'static str,
    /// The same, in sentences.
    method: String,
    seed: Option<u64>,
}

pub fn evaluate(arguments: &Evaluate) -> Result {
    let calculator = arguments.tests.calculator;
    let given = arguments.model.as_deref().unwrap_or(calculator.default_model);
    check_out(arguments.predictions.as_deref(), &arguments.tests)?;
    let Evaluated { study, evaluation, model, split, method, seed } =
        if arguments.as_is || stands(calculator, given) {
            as_it_stands(arguments, &files::model(calculator, Some(given))?)?
        } else {
            trained_anew(arguments, files::recipe(calculator, given)?)?
        };

    let scored = Scored::of_folds(&evaluation.folds);
    if let Some(path) = &arguments.predictions {
        let rows = study.predictions(&scored, System::Si);
        let bytes = match files::ends_in(path, "xlsx") {
            true => write_xlsx([("Estimates", rows)])?,
            false => write_csv(rows, Decimal::Point),
        };
        files::emit(Some(path), |file| Ok(file.write_all(&bytes)?))?;
        if path == "-" {
            return Ok(());
        }
    }
    let [mean, variation] = ratio_of(&scored);
    if arguments.format == Report::Json {
        let mut object = json!(evaluation);
        object["ratio_mean"] = json!(mean);
        object["ratio_cov"] = json!(variation);
        object["model"] = json!(model);
        object["split"] = json!(split);
        object["seed"] = json!(seed);
        return json::print(&object);
    }
    let mut paragraphs =
        vec![format!("{model}, on {}. {method}", counted(study.tests.len(), "test"))];
    paragraphs.extend(seed.map(|seed| format!("Seed {seed}.")));
    let table = errors(&evaluation, [mean, variation], calculator.result.unit);
    files::emit(None, |out| {
        Ok(text::section(out, &Section { heading: "Errors", paragraphs, table })?)
    })
}

fn as_it_stands(arguments: &Evaluate, model: &Model) -> Result<Evaluated> {
    let holdout = arguments.splitting.holdout();
    let (study, _) = files::study(model.calculator(), &arguments.tests, &[], holdout)?;
    let (rows, described) = study.tests_to_score()?;
    let mut evaluation = model.evaluate(&study.tests.select(&rows))?;
    evaluation.folds.iter_mut().flatten().for_each(|held| held.row = rows[held.row]);
    let (split, scored_on) = match study.holdout {
        Holdout::Column(_) => ("column", format!(" on {described}")),
        _ => ("none", String::new()),
    };
    let method = format!(
        "It was scored as it stands{scored_on}, which is only fair on tests that it was not made \
         from."
    );
    Ok(Evaluated { study, evaluation, model: model.name().into(), split, method, seed: None })
}

fn trained_anew(arguments: &Evaluate, recipe: Recipe) -> Result<Evaluated> {
    let Evaluate { tests: given, changes, splitting, .. } = arguments;
    let (study, training) = study(given.calculator, given, changes, splitting.holdout())?;
    let model = recipe.name.clone();
    let recipe = training.apply(recipe, &study.tests)?;
    let splits = study.splits(recipe.seed)?;
    let evaluation = with_progress("Validating", |progress| {
        recipe.evaluate_in(&study.tests, &splits.folds, true, progress)
    })?;
    Ok(Evaluated {
        study,
        evaluation: Evaluation { optimistic: splits.optimistic, ..evaluation },
        model,
        split: splits.name,
        method: splits.method,
        seed: Some(recipe.seed),
    })
}

fn errors(evaluation: &Evaluation, [mean, variation]: [f64; 2], unit: Unit) -> Vec<Vec<String>> {
    let (score, errors) = (evaluation.score, evaluation.score.errors);
    let amount = |error: f64| format!("{} {}", significant(error, 3), unit.symbol());
    let ratio = |value: f64| value.is_finite().then(|| format!("{value:.3}"));
    let below_design =
        score.below_design.map(|count| format!("{count} of {} estimates", score.tests));
    let rows = [
        ("Measure", Some("Value".into())),
        ("RMSE", Some(amount(errors.rmse))),
        ("MAE", Some(amount(errors.mae))),
        ("MAPE", Some(percent(errors.mape / 100.0))),
        ("R", ratio(errors.r)),
        ("R²", ratio(errors.r2)),
        ("Within 20 %", Some(percent(errors.a20))),
        ("Mean of test / estimate", ratio(mean)),
        ("Its coefficient of variation", ratio(variation)),
        ("Inside the 90 % interval", score.coverage90.map(percent)),
        ("Below the characteristic value", score.below_characteristic.map(percent)),
        ("Below the design value", below_design),
    ];
    rows.into_iter().filter_map(|(label, value)| Some(vec![label.into(), value?])).collect()
}

pub fn diagnose(arguments: &Diagnose) -> Result {
    let model = files::model(arguments.tests.calculator, arguments.model.as_deref())?;
    let (study, _) = files::study(model.calculator(), &arguments.tests, &[], Holdout::Programmes)?;
    let sections = with_progress("Checking", |progress| {
        reports::diagnose(&study.tests, &model, arguments.seed, progress)
    })?;
    files::emit(None, |out| {
        Ok(sections.iter().try_for_each(|section| text::section(out, section))?)
    })
}
