//! Opening a table, and the template to make one from.

use bondline::progress::Progress;
use bondline::reports::recipe_title;
use bondline::tables::{Column, Decimal, Options, Table, template, write_csv, write_xlsx};
use bondline::units::{System, Unit};
use bondline::{Error, Result, calculators};
use bondline_bridge::Job;
use bondline_cases::{Draft, MAX_TESTS, SiteTest};
use serde::{Deserialize, Serialize};

/// How many of a column's values are shown.
const SAMPLES: usize = 3;

/// A user's file or pasted cells, and how to read them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct File {
    /// The calculator's name.
    pub calculator: String,
    /// The file's name.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
    /// The user's choices.
    pub options: Options,
}

impl File {
    pub(crate) fn open(&self) -> Result<Table> {
        Table::open(calculators::named(&self.calculator)?, &self.bytes, &self.options)
    }
}

/// Matches a file's columns.
#[derive(Serialize, Deserialize)]
pub struct Match(pub File);

/// How a file is read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Matched {
    /// The number of rows of data.
    pub rows: usize,
    /// Whether a column holds measured results.
    pub measured: bool,
    /// The columns that have a heading or a value.
    pub columns: Vec<MatchedColumn>,
    /// What a column can hold: each name with its words.
    pub fields: Vec<(String, String)>,
    /// What can be trained: each name with its words.
    pub recipes: Vec<(String, String)>,
    /// A workbook's sheets.
    pub sheets: Vec<String>,
    /// The sheet that was read.
    pub sheet: String,
    /// What must be settled before the table can be used.
    pub problems: Vec<String>,
    /// What else the user should know.
    pub notes: Vec<String>,
}

/// How one column is read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct MatchedColumn {
    /// Its letters.
    pub letters: String,
    /// Its heading.
    pub heading: String,
    /// Its first values.
    pub sample: String,
    /// The name of what it holds, or nothing.
    pub field: String,
    /// Its unit, as one of `units`.
    pub unit: String,
    /// The units to choose from, if there is a choice.
    pub units: Vec<String>,
    /// Whether nothing in the file states the unit.
    pub assumed: bool,
    /// Whether the user must settle something about it.
    pub doubtful: bool,
}

impl Job for Match {
    const NAME: &'static str = "match";
    type Output = Matched;

    fn run(self, _: Progress) -> Result<Matched> {
        let table = self.0.open()?;
        let (calculator, (sheets, sheet)) = (table.calculator(), table.sheets());
        let columns = table
            .columns()
            .iter()
            .enumerate()
            .filter(|(_, column)| !(column.empty && column.heading.is_empty()));
        let fields = table.fields().iter().map(|field| {
            (
                field.name.into(),
                if field.name == calculator.result.name { "Measured result" } else { field.label }
                    .into(),
            )
        });
        let recipes = calculator
            .recipe_names()
            .into_iter()
            .map(|name| Ok((name.into(), recipe_title(&calculator.recipe(name)?).into())));
        Ok(Matched {
            rows: table.len(),
            measured: table.has_measured(),
            columns: columns.map(|(at, column)| matched(&table, at, column)).collect(),
            fields: fields.collect(),
            recipes: recipes.collect::<Result<_>>()?,
            sheet: sheets.get(sheet).cloned().unwrap_or_default(),
            sheets: sheets.into(),
            problems: table.problems(),
            notes: table.notes(),
        })
    }
}

fn matched(table: &Table, at: usize, column: &Column) -> MatchedColumn {
    let field = column.field.map(|field| &table.fields()[field]);
    let symbol = |unit: Unit| if unit == Unit::Plain { "-" } else { unit.symbol() }.to_owned();
    let units = field
        .map(|field| field.units())
        .filter(|units| units.len() > 1 || column.problem.is_some());
    let values = (0..table.len())
        .map(|row| table.text(row, at))
        .filter(|text| !text.is_empty())
        .take(SAMPLES);
    MatchedColumn {
        letters: column.letters.clone(),
        heading: cut(&column.heading),
        sample: values.map(cut).collect::<Vec<_>>().join(" · "),
        field: field.map_or("", |field| field.name).into(),
        unit: column.unit.map(symbol).unwrap_or_default(),
        units: units.unwrap_or_default().into_iter().map(symbol).collect(),
        assumed: column.assumed,
        doubtful: column.problem.is_some(),
    }
}

/// A user's text, short enough to show.
pub(crate) fn cut(text: &str) -> String {
    text.char_indices().nth(40).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// A table to fill in, as a file's bytes.
#[derive(Serialize, Deserialize)]
pub struct Template {
    /// The calculator's name.
    pub calculator: String,
    /// The units of its columns.
    pub units: System,
    /// Whether it is a workbook, and not CSV.
    pub xlsx: bool,
}

impl Job for Template {
    const NAME: &'static str = "template";
    type Output = Vec<u8>;

    fn run(self, _: Progress) -> Result<Vec<u8>> {
        let [cases, guide] = template(calculators::named(&self.calculator)?, self.units);
        if self.xlsx {
            write_xlsx([("Cases", cases), ("Guide", guide)])
        } else {
            Ok(write_csv(cases, Decimal::Point))
        }
    }
}

/// Reads a file's rows as site tests, to add to as many as a case already has.
#[derive(Serialize, Deserialize)]
pub struct SiteTests(pub File, pub usize);

impl Job for SiteTests {
    const NAME: &'static str = "site-tests";
    type Output = Vec<SiteTest>;

    fn run(self, _: Progress) -> Result<Vec<SiteTest>> {
        let table = self.0.open()?;
        if table.len() + self.1 > MAX_TESTS {
            return Err(Error::refused(format!(
                "A case holds at most {MAX_TESTS} site tests. Train a model on more."
            )));
        }
        let (tests, cases) = (table.tests()?, table.cases()?);
        let site_test = |(case, &measured): (&bondline::calculator::Case, &f64)| {
            let given = case
                .calculator()
                .inputs
                .iter()
                .zip(case.values())
                .enumerate()
                .filter(|&(at, _)| case.is_given(at));
            let inputs = given
                .map(|(_, (input, &value))| (input.name.into(), Draft::text_of(input, value)))
                .collect();
            SiteTest { inputs, measured: bondline::number::significant(measured, 12) }
        };
        Ok(cases.iter().zip(tests.measured()).map(site_test).collect())
    }
}
