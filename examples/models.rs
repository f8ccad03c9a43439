//! Rebuilds shipped models and their cards from their recipes:
//! `models DATA_FOLDER [CALCULATOR[/NAME]...]`.

use std::error::Error;
use std::fs;
use std::path::Path;

use bondline::calculator::{Calculator, Job, Role};
use bondline::inputs::{Input, Kind, Need};
use bondline::model::{Card, CodeCount, HeldOut, Model, Recipe, Score, Split, Tests};
use bondline::numerics::Columns;
use bondline::progress::Progress;
use bondline::units::CUBE_FACTOR;

const RANDOM_SPLITS: usize = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let data = arguments.next().ok_or("Give the folder that holds the tables of tests.")?;
    let chosen: Vec<String> = arguments.collect();
    for calculator in bondline::calculators::all() {
        for shipped in &calculator.shipped {
            let name = format!("{}/{}", calculator.name, shipped.name);
            if !(chosen.is_empty()
                || chosen.iter().any(|choice| *choice == name || choice == calculator.name))
            {
                continue;
            }
            let stem = Path::new(env!("CARGO_MANIFEST_DIR")).join("models").join(&name);
            let recipe = Recipe::from_toml(&fs::read_to_string(stem.with_extension("toml"))?)?;
            let model = build(calculator, &recipe, Path::new(&data))?;
            let bytes = model.to_bytes()?;
            fs::write(stem.with_extension("bondline"), &bytes)?;
            fs::write(stem.with_extension("md"), model.card_markdown())?;
            println!("{name}: {} bytes, version {}", bytes.len(), model.version());
        }
    }
    Ok(())
}

/// A model's card, with what its recipe says of it and of its data.
fn credited(model: &Model, recipe: &Recipe) -> Card {
    Card {
        about: recipe.about.clone(),
        source: recipe.data.source.clone(),
        compilers: recipe.data.compilers.clone(),
        ..model.card().clone()
    }
}

fn build_computed(
    calculator: &'static Calculator,
    recipe: &Recipe,
    folder: &Path,
) -> Result<Model, Box<dyn Error>> {
    let model = recipe.train_computed(calculator, Progress::silent())?;
    let mut card = credited(&model, recipe);
    if let Some(file) = recipe.data.files.first() {
        card.scored_on.clone_from(file);
        spot_check(calculator, &folder.join(file), &mut card)?;
    }
    Ok(model.with_card(card)?)
}

/// Scores each formula on the rows that have its inputs, and on those that have every formula's.
/// Such a table is too sparse to make valid cases.
fn spot_check(calculator: &Calculator, path: &Path, card: &mut Card) -> Result<(), Box<dyn Error>> {
    let (mut rows, mut measured) = (Vec::new(), Vec::new());
    for row in
        csv::Reader::from_path(path)?.deserialize::<std::collections::BTreeMap<String, String>>()
    {
        let row = row?;
        let cell = |name: &str| row.get(name).map_or("", String::as_str);
        let value = |input: &Input| {
            let default = if let Need::Default(value) = input.need { value } else { f64::NAN };
            let cube = input.kind == Kind::Strength && cell("fc_type") == "cube";
            Ok(input.read(cell(input.name), input.unit)?.unwrap_or(default)
                * if cube { CUBE_FACTOR } else { 1.0 })
        };
        rows.push(calculator.inputs.iter().map(value).collect::<Result<Vec<f64>, String>>()?);
        measured.push(cell(calculator.result.name).parse::<f64>()?);
    }
    let means = calculator.formulas.iter().filter(|formula| formula.role == Role::Mean);
    let names: Vec<&str> = means.map(|formula| formula.name).collect();
    let estimates = calculator.compile_for_cases(&names)?.columns(&Columns::from_rows(&rows));
    let has_all = |row: &usize| estimates.row(*row).iter().all(|estimate| estimate.is_finite());
    for (column, &name) in names.iter().enumerate() {
        let score = |rows: Vec<usize>| {
            let pairs = rows.into_iter().map(|row| (measured[row], estimates.get(row, column)));
            let (tests, estimates): (Vec<f64>, Vec<f64>) = pairs.unzip();
            (name.to_owned(), Score::of(&tests, &estimates))
        };
        let has_own = |row: &usize| estimates.get(*row, column).is_finite();
        card.formulas.push(score((0..rows.len()).filter(has_own).collect()));
        card.in_common.push(score((0..rows.len()).filter(has_all).collect()));
    }
    Ok(())
}

fn build(
    calculator: &'static Calculator,
    recipe: &Recipe,
    folder: &Path,
) -> Result<Model, Box<dyn Error>> {
    if recipe.data.cases > 0 {
        return build_computed(calculator, recipe, folder);
    }
    let (files, silent) = (&recipe.data.files, Progress::silent());
    let tables = files
        .iter()
        .map(|file| read(calculator, &folder.join(file)))
        .collect::<Result<Vec<_>, _>>()?;
    let mut all = Tests::new(calculator);
    tables.iter().try_for_each(|table| all.append(table))?;
    let model = recipe.train(&all, silent)?.model;

    let mut card = credited(&model, recipe);
    let unseen = recipe.evaluate(&all, Split::Programme, true, silent)?;
    let random = recipe.evaluate(&all, Split::Random(RANDOM_SPLITS), true, silent)?;
    let first = tables.first().ok_or("The recipe names no table.")?;
    (card.scored_on, card.formulas) = (files[0].clone(), Score::of_formulas(first));
    card.validation = Some(unseen.score_of(|row| row < first.len()));
    card.random = Some(random.score_of(|row| row < first.len()));
    let mut start = first.len();
    for (file, table) in files.iter().zip(&tables).skip(1) {
        let rows = start..start + table.len();
        card.score_table(file, &all, &unseen.held_out(|row| rows.contains(&row)));
        start = rows.end;
    }
    let held_out = unseen.held_out(|_| true);
    card.score_classes(&recipe.classes, &all, &held_out)?;
    if calculator.job == Job::Joint {
        card.codes.push(below_resistance(&all, &held_out)?);
    }
    Ok(model.with_card(card)?)
}

/// The held-out tests that fell below both their design value and every code's, as a joint's
/// resistance is the lowest of those.
fn below_resistance(tests: &Tests, held_out: &[HeldOut]) -> Result<CodeCount, Box<dyn Error>> {
    let mut below = held_out.to_vec();
    below.retain(|held| held.bounds.is_some_and(|bounds| Some(held.measured) < bounds.design));
    for code in tests.calculator().formulas.iter().filter(|formula| formula.role == Role::Design) {
        let values = tests.values_of(code.name)?;
        below.retain(|held| values[held.row].is_nan() || held.measured < values[held.row]);
    }
    let formula = "The resistance, with the design value of unseen programmes".into();
    Ok(CodeCount { formula, tests: held_out.len(), below: below.len() })
}

fn read(calculator: &'static Calculator, path: &Path) -> Result<Tests, Box<dyn Error>> {
    let bytes = fs::read(path).map_err(|cause| format!("{}: {cause}", path.display()))?;
    Ok(bondline::tables::read_tests(calculator, &bytes)?)
}
