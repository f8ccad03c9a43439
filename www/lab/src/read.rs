//! Opening a table, and the template to make one from.

use bondline::calculator::Case;
use bondline::calculator::Extra;
use bondline::number::significant;
use bondline::progress::Progress;
use bondline::tables::{
    Column, Decimal, Options, Table, template, unit_name, write_csv, write_xlsx,
};
use bondline::typed::Basis;
use bondline::units::System;
use bondline::{Error, Result, calculators};
use bondline_bridge::Job;
use bondline_cases::{Draft, MAX_TESTS, SiteTest, Texts};
use serde::{Deserialize, Serialize};

/// How many of a column's values are shown.
const SAMPLES: usize = 3;

/// A user's file or pasted cells, and how to read them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct File {
    /// The calculator's name.
    pub calculator: String,
    /// The inputs that a user's own model adds to it.
    pub extras: Vec<Extra>,
    /// The file's name.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
    /// The user's choices.
    pub options: Options,
}

impl File {
    pub(crate) fn open(&self) -> Result<Table> {
        let calculator = calculators::named(&self.calculator)?.with_extras(&self.extras)?;
        Table::open(calculator, &self.bytes, &self.options)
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
    /// Whether it holds the strength of the concrete.
    pub is_strength: bool,
    /// Which strength that is, if it is settled.
    pub basis: Option<Basis>,
    /// Whether the user must settle something about it.
    pub doubtful: bool,
}

impl Job for Match {
    const NAME: &'static str = "match";
    type Output = Matched;

    fn run(self, _: Progress) -> Result<Matched> {
        Ok(Matched::of(&self.0.open()?))
    }
}

impl Matched {
    pub(crate) fn of(table: &Table) -> Self {
        let (calculator, (sheets, sheet)) = (table.calculator(), table.sheets());
        let columns = table.columns().iter().enumerate().filter(|(_, column)| !column.is_margin());
        let fields = table.fields().iter().map(|field| {
            (
                field.name.into(),
                if field.name == calculator.result.name { "Measured result" } else { field.label }
                    .into(),
            )
        });
        Self {
            rows: table.len(),
            measured: table.has_measured(),
            columns: columns.map(|(at, column)| matched(table, at, column)).collect(),
            fields: fields.collect(),
            sheet: sheets.get(sheet).cloned().unwrap_or_default(),
            sheets: sheets.into(),
            problems: table.problems(),
            notes: table.notes(),
        }
    }
}

fn matched(table: &Table, at: usize, column: &Column) -> MatchedColumn {
    let field = table.field_of(column);
    let symbol = |unit| unit_name(unit).to_owned();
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
        is_strength: field.is_some_and(|field| field.is_strength),
        basis: column.basis,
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
    /// The inputs that a user's own model adds to it.
    pub extras: Vec<Extra>,
    /// The units of its columns.
    pub units: System,
    /// Whether it is a workbook, and not CSV.
    pub xlsx: bool,
}

impl Job for Template {
    const NAME: &'static str = "template";
    type Output = Vec<u8>;

    fn run(self, _: Progress) -> Result<Vec<u8>> {
        let calculator = calculators::named(&self.calculator)?.with_extras(&self.extras)?;
        let [cases, guide] = template(calculator, self.units);
        if self.xlsx {
            write_xlsx([("Cases", cases), ("Guide", guide)])
        } else {
            Ok(write_csv(cases, Decimal::Point))
        }
    }
}

/// Reads a file's rows as site tests, to add to those of a case.
#[derive(Serialize, Deserialize)]
pub struct SiteTests(pub File, pub Draft);

impl Job for SiteTests {
    const NAME: &'static str = "site-tests";
    type Output = Vec<SiteTest>;

    fn run(self, _: Progress) -> Result<Vec<SiteTest>> {
        let Self(file, draft) = self;
        let table = file.open()?;
        let tests = table.tests()?;
        if tests.len() + draft.tests.len() > MAX_TESTS {
            return Err(Error::refused(format!(
                "A case holds at most {MAX_TESTS} site tests. Train a model on more."
            )));
        }
        if let Ok(case) = draft.case() {
            table.check_defaults_for(&case)?;
        }
        let mut site_tests = Vec::new();
        for (row, &measured) in
            (0..table.len()).filter(|&row| !table.is_hidden(row)).zip(tests.measured())
        {
            let inputs = texts(&table.case(row)?);
            site_tests.push(SiteTest { inputs, measured: significant(measured, 12) });
        }
        Ok(site_tests)
    }
}

/// The inputs that a case was given, as a draft keeps them.
pub(crate) fn texts(case: &Case) -> Texts {
    let inputs = case.calculator().inputs.iter().zip(case.values()).enumerate();
    let given = inputs.filter(|&(at, _)| case.is_given(at));
    given.map(|(_, (input, &value))| (input.name.into(), Draft::text_of(input, value))).collect()
}
