//! The commands and their options. The doc comments here are the help.

use std::path::PathBuf;

use bondline::calculator::Calculator;
use bondline::calculators;
use bondline::reports::{Holdout, Setting, Training};
use bondline::tables::{ColumnChoice, Decimal, Options};
use bondline::typed::Basis;
use bondline::units::System;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

/// Bond and fracture in concrete: capacities, calibrated intervals and exact Shapley values.
#[derive(Parser)]
#[command(
    name = "bondline",
    version,
    after_help = "Examples:
  bondline template ebr --out cases.csv     A table to fill in
  bondline predict ebr cases.csv --explain  Estimates, intervals and Shapley values
  bondline train ebr tests.xlsx --model gpr --out site.bondline

Each command has its own --help, with examples."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compute and check every row of a table
    #[command(after_help = "Examples:
  bondline predict ebr cases.csv
  bondline predict ebr cases.xlsx --explain --out results.xlsx
  bondline predict ebr cases.csv --calibrate site-tests.csv --format json
  bondline predict ebr b.csv --background a.csv       Why do these cases differ from a.csv?
  bondline predict ebr cases.csv --column 'Beton=fc_MPa:psi' --column 'n='
  bondline predict ebr cases.csv --column 'fc=fc_MPa:cube'

A row with a demand (a column such as demand_kN) gets a verdict. One that fails its check leaves
the exit status 0. A bad row is reported in its place, the others are computed, and the exit status
is 1.")]
    Predict(Predict),
    /// Train a model on tests, and save it
    #[command(after_help = "Examples:
  bondline train ebr tests.csv --model gpr --out site.bondline
  bondline train ebr a.csv b.xlsx --model xgb --select --tune 30 --seed 7 --out site.bondline
  bondline train ebr tests.csv --model gpr --feature temperature --out hot.bondline
  bondline train ebr tests.csv --model recipe.toml --out site.bondline
  bondline predict ebr cases.csv --model site.bondline")]
    Train(Train),
    /// Measure the errors of a recipe, a formula or a model file on tests
    #[command(
        after_help = "A recipe or learner is trained anew in each fold. A formula or a model file \
                      is scored as it stands.

Examples:
  bondline evaluate ebr tests.csv --model gpr --predictions held-out.csv
  bondline evaluate ebr tests.csv --model forest --raw --split random --format json
  bondline evaluate ebr new-tests.csv --model gpr --as-is"
    )]
    Evaluate(Evaluate),
    /// Rank learners, or all shipped models, against the formulas
    #[command(after_help = "Examples:
  bondline compare ebr tests.csv                      The shipped models and formulas, as they stand
  bondline compare ebr tests.csv --model gpr,forest,linear --out best.bondline
  bondline compare ebr tests.csv --model gpr --formula '0.3 * bf_mm * fc_MPa^0.25'")]
    Compare(Compare),
    /// Draw the tests, and the errors, effects and training of models, as SVG and CSV
    #[command(after_help = "Examples:
  bondline figures ebr tests.csv --out figures        The data, and the shipped model's errors on it
  bondline figures ebr tests.csv --model gpr,dnn,mggp --split random --out figures
  bondline figures ebr tests.csv --model gbrt --vary trees=50,200 --vary max_depth --out figures")]
    Figures(crate::figures::Figures),
    /// Check tests: importance of inputs, variance inflation and a random split
    #[command(after_help = "Example:\n  bondline diagnose ebr tests.csv --model site.bondline")]
    Diagnose(Diagnose),
    /// Fracture tools: softening curves, the energy of a tested beam, the size effect
    #[command(subcommand)]
    Fracture(crate::fracture::Tool),
    /// List the models, formulas and learners
    #[command(after_help = "Example:\n  bondline models ebr")]
    Models {
        /// Only those of this calculator
        #[arg(value_parser = calculator(), ignore_case = true)]
        calculator: Option<&'static Calculator>,
        #[arg(long, value_enum, default_value_t)]
        format: Report,
    },
    /// Print a model's card: its data, errors and settings
    #[command(after_help = "Example:\n  bondline card ebr --model site.bondline")]
    Card {
        #[arg(value_parser = calculator(), ignore_case = true)]
        calculator: &'static Calculator,
        /// A shipped model, a formula or a model file
        #[arg(long, value_name = "NAME|FILE")]
        model: Option<String>,
        #[arg(long, value_enum, default_value_t)]
        format: Report,
    },
    /// Print a recipe as TOML, to edit and train from
    #[command(after_help = "Example:\n  bondline recipe ebr xgb > recipe.toml")]
    Recipe {
        #[arg(value_parser = calculator(), ignore_case = true)]
        calculator: &'static Calculator,
        /// A recipe or a learner
        name: String,
    },
    /// Show a calculator's columns, or how those of a file are matched
    #[command(after_help = "Examples:\n  bondline columns ebr\n  bondline columns ebr cases.xlsx \
                      --column '@C=fc_MPa:psi'")]
    Columns {
        #[arg(value_parser = calculator(), ignore_case = true)]
        calculator: &'static Calculator,
        /// A table, or - for standard input
        file: Option<PathBuf>,
        /// A model file, whose further columns are then included
        #[arg(long, value_name = "NAME|FILE")]
        model: Option<String>,
        #[command(flatten)]
        reading: Reading,
    },
    /// Write a table to fill in
    #[command(after_help = "Example:\n  bondline template ebr --units us --out cases.xlsx")]
    Template {
        #[arg(value_parser = calculator(), ignore_case = true)]
        calculator: &'static Calculator,
        /// A model file, whose further columns are then included
        #[arg(long, value_name = "NAME|FILE")]
        model: Option<String>,
        /// A .csv or .xlsx file, in place of standard output
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        #[arg(long, value_enum, default_value_t)]
        units: Units,
    },
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(bondline completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Predict {
    #[arg(value_parser = calculator(), ignore_case = true)]
    pub calculator: &'static Calculator,
    /// CSV, TSV or xlsx with one case in each row, or - for standard input
    pub file: PathBuf,
    /// A shipped model, a formula or a model file
    #[arg(long, value_name = "NAME|FILE")]
    pub model: Option<String>,
    /// Add exact Shapley values
    #[arg(long)]
    pub explain: bool,
    /// Add Shapley values, and the interaction value of each pair of inputs
    #[arg(long)]
    pub interactions: bool,
    /// Explain against the cases in this table
    #[arg(long, value_name = "FILE")]
    pub background: Option<PathBuf>,
    /// Calibrate the model with these tests from the site
    #[arg(long, value_name = "FILE")]
    pub calibrate: Option<PathBuf>,
    /// By default table, or what --out ends in
    #[arg(long, value_enum)]
    pub format: Option<Format>,
    /// A file to write, in place of standard output
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// The units of the results
    #[arg(long, value_enum, default_value_t)]
    pub units: Units,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Train {
    #[command(flatten)]
    pub tests: TestFiles,
    /// A recipe, a learner or a .toml file
    #[arg(long, value_name = "NAME|FILE")]
    pub model: String,
    /// The model file to write
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// What results call the model
    #[arg(long)]
    pub name: Option<String>,
    /// Rank a formula of your own too
    #[arg(long, value_name = "EXPRESSION")]
    pub formula: Vec<String>,
    #[arg(long, value_enum, default_value_t)]
    pub format: Report,
    #[command(flatten)]
    pub splitting: Splitting,
    #[command(flatten)]
    pub changes: Changes,
}

#[derive(Args)]
pub struct Evaluate {
    #[command(flatten)]
    pub tests: TestFiles,
    /// A recipe, a learner, a .toml file, a formula or a model file
    #[arg(long, value_name = "NAME|FILE")]
    pub model: Option<String>,
    /// Score a shipped model as it stands, without training it anew
    #[arg(long, conflicts_with = "Changes")]
    pub as_is: bool,
    /// Write each held-out test's row, measured result and estimate to this .csv or .xlsx file
    #[arg(long, value_name = "FILE")]
    pub predictions: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    pub format: Report,
    #[command(flatten)]
    pub splitting: Splitting,
    #[command(flatten)]
    pub changes: Changes,
}

#[derive(Args)]
pub struct Compare {
    #[command(flatten)]
    pub tests: TestFiles,
    /// Recipes, learners or .toml files to train, or "all"; or one model file, as it stands
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    pub model: Vec<String>,
    /// Save the best trained model
    #[arg(long, value_name = "FILE", requires = "model")]
    pub out: Option<PathBuf>,
    /// Rank a formula of your own too
    #[arg(long, value_name = "EXPRESSION")]
    pub formula: Vec<String>,
    #[arg(long, value_enum, default_value_t)]
    pub format: Report,
    #[command(flatten)]
    pub splitting: Splitting,
    #[command(flatten)]
    pub changes: Changes,
}

#[derive(Args)]
pub struct Diagnose {
    #[command(flatten)]
    pub tests: TestFiles,
    /// A shipped model, a formula or a model file
    #[arg(long, value_name = "NAME|FILE")]
    pub model: Option<String>,
    /// Fixes the shuffles and the split
    #[arg(long, value_name = "N|random", default_value = "0", value_parser = seed)]
    pub seed: u64,
}

#[derive(Args)]
pub struct TestFiles {
    #[arg(value_parser = calculator(), ignore_case = true)]
    pub calculator: &'static Calculator,
    /// Tables with a column of measured results, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Report bad rows and go on without them
    #[arg(long)]
    pub skip_bad_rows: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Reading {
    /// Say what a column holds: HEADING=INPUT[:UNIT], or HEADING= to leave it unused. @C is column
    /// C. A strength may end in :cylinder (the mean), :cube (the mean) or :characteristic (fck,
    /// f'c)
    #[arg(long, value_name = "MATCH", value_parser = choice, help_heading = "Reading tables")]
    pub column: Vec<ColumnChoice>,
    /// The workbook's sheet, if not the one that matches best
    #[arg(long, value_name = "NAME", help_heading = "Reading tables")]
    pub sheet: Option<String>,
    /// The decimal mark, if the file does not show it
    #[arg(long, value_enum, help_heading = "Reading tables")]
    pub decimal: Option<Mark>,
}

#[derive(Args)]
#[command(next_help_heading = "Holding tests out")]
pub struct Splitting {
    /// How tests are held out
    #[arg(long, value_enum, default_value_t)]
    split: Split,
    /// The number of random splits
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1000))]
    repeats: u16,
    /// Split by a column: one that says train or test, or any whose groups are held out in turn
    #[arg(long, value_name = "COLUMN", conflicts_with = "split")]
    split_by: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Changing the recipe")]
pub struct Changes {
    /// Fixes every random choice, in place of the recipe's seed. It is recorded in the model
    #[arg(long, value_name = "N|random", value_parser = seed)]
    seed: Option<u64>,
    /// Fit the result itself, as the papers do, and not its ratio to mechanics
    #[arg(long)]
    raw: bool,
    /// Select features, inside the training folds
    #[arg(long)]
    select: bool,
    /// Tune the learner in this many trials, inside the training folds
    #[arg(long, value_name = "TRIALS")]
    tune: Option<usize>,
    /// Learn from this column too. It becomes an input of the model
    #[arg(long, value_name = "COLUMN")]
    pub feature: Vec<String>,
    /// Correct this formula of your own, in place of the calculator's mechanics
    #[arg(long, value_name = "EXPRESSION", conflicts_with = "raw")]
    mechanics: Option<String>,
    /// Change a setting of the learner, or of one of several. `bondline recipe` lists them
    #[arg(long, value_name = "[RECIPE:]SETTING=VALUE", value_parser = setting)]
    set: Vec<Setting>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Csv,
    Json,
    Xlsx,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Report {
    #[default]
    Table,
    Json,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Split {
    /// Ten folds of whole programmes
    #[default]
    #[value(alias = "program")]
    Programme,
    /// Random 70/30 splits, which flatter a model
    Random,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Units {
    #[default]
    Si,
    Us,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Mark {
    Point,
    Comma,
}

impl From<Units> for System {
    fn from(units: Units) -> Self {
        match units {
            Units::Si => Self::Si,
            Units::Us => Self::Us,
        }
    }
}

impl Reading {
    pub fn options(&self, max_rows: usize) -> Options {
        let decimal = self
            .decimal
            .map(|mark| if matches!(mark, Mark::Comma) { Decimal::Comma } else { Decimal::Point });
        let (sheet, choices) = (self.sheet.clone(), self.column.clone());
        Options { sheet, decimal, choices, max_rows, ..Options::default() }
    }
}

impl Splitting {
    pub fn holdout(&self) -> Holdout {
        match (&self.split_by, self.split) {
            (Some(column), _) => Holdout::Column(column.clone()),
            (None, Split::Programme) => Holdout::Programmes,
            (None, Split::Random) => Holdout::Random(self.repeats.into()),
        }
    }
}

impl Changes {
    /// `features` are the expressions for the columns of `--feature`.
    pub fn training(&self, features: Vec<String>) -> Training {
        let Self { raw, select, tune, seed, .. } = *self;
        let (mechanics, settings) = (self.mechanics.clone(), self.set.clone());
        Training { raw, select, tune, seed, features, mechanics, settings }
    }
}

fn calculator() -> impl TypedValueParser<Value = &'static Calculator> {
    let names = calculators::all()
        .into_iter()
        .map(|calculator| PossibleValue::new(calculator.name).help(calculator.title));
    PossibleValuesParser::new(names).try_map(|name| calculators::named(&name))
}

fn choice(text: &str) -> Result<ColumnChoice, String> {
    let (column, target) =
        text.rsplit_once('=').ok_or("write HEADING=INPUT, such as 'Strength=fc_MPa:psi'")?;
    let mut parts = target.split(':').map(str::trim);
    let (column, field) = (column.trim().into(), parts.next().unwrap_or_default().into());
    let mut choice = ColumnChoice { column, field, ..ColumnChoice::default() };
    for part in parts {
        match Basis::named(part) {
            Some(basis) if choice.basis.is_none() => choice.basis = Some(basis),
            None if choice.unit.is_empty() => choice.unit = part.into(),
            _ => return Err("give one unit, and one of cylinder, cube or characteristic".into()),
        }
    }
    Ok(choice)
}

fn setting(text: &str) -> Result<Setting, String> {
    let (name, value) = text.split_once('=').ok_or("write SETTING=VALUE, such as trees=200")?;
    let (recipe, name) = name.split_once(':').unwrap_or(("", name));
    Ok(Setting { recipe: recipe.trim().into(), name: name.trim().into(), value: value.into() })
}

fn seed(text: &str) -> Result<u64, String> {
    match text {
        "random" => getrandom::u32().map(u64::from).map_err(|cause| cause.to_string()),
        _ => text.parse().map_err(|_| "give a whole number, or \"random\"".into()),
    }
}
