//! The files that a command names.

mod output;

pub use output::{check_out, emit};

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bondline::Error;
use bondline::calculator::Calculator;
use bondline::model::{Model, Recipe, Tests};
use bondline::number::quoted;
use bondline::reports::{Holdout, Study};
use bondline::tables::{self, MAX_BYTES, Options, Table};
use bondline::units::Unit;

use crate::args::TestFiles;
use crate::text::remark;
use crate::{Failure, Result, refuse};

const ADVICE: &str = "Say what a column holds with --column 'HEADING=INPUT[:UNIT]', or leave it \
                      unused with --column 'HEADING='. A strength may end in :cylinder, :cube or \
                      :characteristic. `bondline columns` shows the matching.";

/// Puts a file's name before what is wrong with it.
pub fn about<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> Failure {
    move |cause| Error::refused(format!("{}: {cause}", name(path))).into()
}

fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// The bytes of a file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let source: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        let file = File::open(path).map_err(about(path))?;
        tables::check_size(file.metadata().map_or(0, |metadata| metadata.len()))
            .map_err(about(path))?;
        Box::new(file)
    };
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(about(path))?;
    tables::check_size(bytes.len() as u64).map_err(about(path))?;
    Ok(bytes)
}

/// A table whose columns are settled. What was assumed about them goes to standard error.
pub fn table(calculator: &'static Calculator, path: &Path, options: &Options) -> Result<Table> {
    settled(open(calculator, path, options)?, path)
}

fn open(calculator: &'static Calculator, path: &Path, options: &Options) -> Result<Table> {
    Table::open(calculator, &read(path)?, options).map_err(about(path))
}

/// A table after the first. Of the user's choices, it takes those for headings that it has too.
pub fn further_table(
    calculator: &'static Calculator,
    path: &Path,
    options: &Options,
) -> Result<Table> {
    settled(open_further(calculator, path, options)?, path)
}

fn open_further(calculator: &'static Calculator, path: &Path, options: &Options) -> Result<Table> {
    let (bytes, mut options) = (read(path)?, Options { sheet: None, ..options.clone() });
    let mut choices = std::mem::take(&mut options.choices);
    let plain = Table::open(calculator, &bytes, &options).map_err(about(path))?;
    choices.retain(|choice| {
        plain.columns().iter().any(|column| column.heading.eq_ignore_ascii_case(&choice.column))
    });
    if choices.is_empty() {
        return Ok(plain);
    }
    Table::open(calculator, &bytes, &Options { choices, ..options }).map_err(about(path))
}

fn settled(table: Table, path: &Path) -> Result<Table> {
    let advice = if table.is_empty() { String::new() } else { format!("\n{ADVICE}") };
    table.check().map_err(|cause| about(path)(format!("{cause}{advice}")))?;
    let guessed = table.columns().iter().filter_map(|column| {
        let name = Some(table.fields()[column.field?].name)
            .filter(|name| !name.eq_ignore_ascii_case(&column.heading))?;
        let unit = column
            .unit
            .filter(|&unit| unit != Unit::Plain)
            .map(|unit| format!(" in {}", unit.symbol()));
        Some(format!("{} as {name}{}", quoted(&column.heading), unit.unwrap_or_default()))
    });
    let guessed = guessed.collect::<Vec<_>>().join(", ");
    let matched = (!guessed.is_empty()).then(|| format!("Read {guessed}."));
    table
        .notes()
        .into_iter()
        .chain(matched)
        .for_each(|note| remark(format_args!("note: {}: {note}", name(path))));
    Ok(table)
}

/// The tests of all files, with the expressions that hand the columns `features` to a learner.
pub fn study(
    calculator: &'static Calculator,
    given: &TestFiles,
    features: &[String],
    holdout: Holdout,
) -> Result<(Study, Vec<String>)> {
    let TestFiles { files, skip_bad_rows, reading, .. } = given;
    let options = Options { only_tests: true, ..reading.options(Tests::MAX_ROWS) };
    let mut tables = vec![open(calculator, &files[0], &options)?];
    for path in &files[1..] {
        tables.push(open_further(calculator, path, &options)?);
    }
    let features = tables::add_features(&mut tables, features)?;
    let mut study = Study::new(tables[0].calculator(), holdout);
    for (table, path) in tables.into_iter().zip(files) {
        let table = settled(table, path)?;
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let refused = study.add(&file_name, &table).map_err(about(path))?;
        if !skip_bad_rows && !refused.is_empty() {
            table.tests().map_err(|cause| {
                about(path)(format!("{cause}\nMend them, or pass --skip-bad-rows."))
            })?;
        }
        refused.iter().for_each(|cause| remark(format_args!("skipped: {}: {cause}", name(path))));
    }
    if study.tests.is_empty() {
        return refuse("No row can be read as a test.");
    }
    Ok((study, features))
}

/// Whether `--model` names a file. A known name comes first, so that a stray file never stands in
/// for it.
pub fn is_file(calculator: &Calculator, model: &str) -> bool {
    let known = calculator
        .model_names()
        .into_iter()
        .chain(calculator.recipe_names())
        .any(|name| name == model);
    !known && (model.contains(['.', '/', '\\']) || Path::new(model).is_file())
}

/// A shipped model, a formula or a model file.
pub fn model(calculator: &'static Calculator, given: Option<&str>) -> Result<Model> {
    let Some(path) = given.filter(|given| is_file(calculator, given)).map(Path::new) else {
        return Ok(calculator.model(given)?);
    };
    let model = Model::from_bytes(&read(path)?).map_err(about(path))?;
    if model.calculator().name != calculator.name {
        return Err(about(path)(format!(
            "This model is for {}, not for {}.",
            model.calculator().name,
            calculator.name
        )));
    }
    Ok(model)
}

/// A recipe, a learner or a TOML file.
pub fn recipe(calculator: &Calculator, given: &str) -> Result<Recipe> {
    if !is_file(calculator, given) {
        return Ok(calculator.recipe(given)?);
    }
    let path = Path::new(given);
    let bytes = read(path)?;
    if bytes.contains(&0) {
        let cause = "This is no recipe to train: a model file is scored by itself, as the only \
                     --model of evaluate, compare or figures.";
        return Err(about(path)(cause));
    }
    Recipe::from_toml(&String::from_utf8_lossy(&bytes)).map_err(about(path))
}

/// Whether a file's name ends in `extension`, in any letter case.
pub fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
