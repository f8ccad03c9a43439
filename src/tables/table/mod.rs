//! A file read as the cases or tests of one calculator.

mod features;
mod leak;
mod measured;
mod names;
mod programmes;
mod row;

pub use features::add_features;
pub use measured::read_tests;

use serde::{Deserialize, Serialize};

use super::matching::Matching;
use super::sheet::{Cell, Sheet, commonest};
use super::{Column, ColumnChoice, Decimal, Field, MAX_ROWS, Role, counted, head};
use crate::calculator::{Calculator, Case};
use crate::inputs::{Input, Need};
use crate::units::System;
use crate::{Error, Result};

/// The most bad rows that one message lists.
const LISTED: usize = 10;

/// How to read a file. The defaults suit most.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// A workbook's sheet. By default, the one whose header matches best.
    pub sheet: Option<String>,
    /// The decimal mark. By default, the one that the file shows.
    pub decimal: Option<Decimal>,
    /// A person's own choices for columns.
    pub choices: Vec<ColumnChoice>,
    /// The units of the results. In US units, a column must state its own.
    pub units: System,
    /// Whether the rows are only read as tests. None is checked, so no column can be a demand.
    pub only_tests: bool,
    /// The most rows that are accepted.
    pub max_rows: usize,
}

impl Default for Options {
    fn default() -> Self {
        let (sheet, decimal, choices) = (None, None, Vec::new());
        Self { sheet, decimal, choices, units: System::Si, only_tests: false, max_rows: MAX_ROWS }
    }
}

/// A table whose columns are matched to a calculator. Its rows count from 0, and leave out the
/// empty ones.
#[derive(Debug, Clone)]
pub struct Table {
    calculator: &'static Calculator,
    sheet: Sheet,
    fields: Vec<Field>,
    options: Options,
    matching: Matching,
    /// The column of each field.
    places: Vec<Option<usize>>,
    /// The number of cells that most rows are written with.
    usual: usize,
}

impl Table {
    /// Reads CSV, TSV, xlsx or pasted cells and matches the columns. [`check`](Self::check) says
    /// whether that is settled.
    pub fn open(calculator: &'static Calculator, bytes: &[u8], options: &Options) -> Result<Self> {
        let fields = Field::all(calculator);
        let score = |top: &Sheet| head::header(top, &fields, &options.choices).1;
        let sheet = Sheet::read(bytes, options.max_rows, options.sheet.as_deref(), &score)?;
        Self::matched(calculator, sheet, options.clone())
    }

    fn matched(calculator: &'static Calculator, sheet: Sheet, options: Options) -> Result<Self> {
        let fields = Field::all(calculator);
        let matching = Matching::new(&sheet, &fields, &options)?;
        sheet.check_rows(sheet.len() - matching.body)?;
        let widths = [matching.header]
            .into_iter()
            .chain(matching.body..sheet.len())
            .map(|row| sheet.written(row));
        let usual = commonest(widths).map_or(0, |(width, _)| width);
        let places = (0..fields.len()).map(|field| matching.column_of(field)).collect();
        Ok(Self { calculator, sheet, fields, options, matching, places, usual })
    }

    /// The calculator that it is read for.
    pub fn calculator(&self) -> &'static Calculator {
        self.calculator
    }

    /// What a column can hold. [`Column::field`] is a place in this list.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// Its columns, and how each is read.
    pub fn columns(&self) -> &[Column] {
        &self.matching.columns
    }

    /// The place of the column with this heading, in any spelling, or with `@` and its letters.
    pub fn column_called(&self, wanted: &str) -> Result<usize> {
        Matching::column_called(&self.sheet, &self.fields, &self.options, wanted)
    }

    /// The names of a workbook's sheets, and the place of the one that was read.
    pub fn sheets(&self) -> (&[String], usize) {
        (&self.sheet.tabs, self.sheet.tab)
    }

    /// The decimal mark that the file shows.
    pub fn decimal(&self) -> Option<Decimal> {
        self.matching.decimal
    }

    /// The number of rows of data.
    pub fn len(&self) -> usize {
        self.sheet.len() - self.matching.body
    }

    /// Whether there are no rows of data.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number that a spreadsheet shows beside a row.
    pub fn row_number(&self, row: usize) -> usize {
        self.sheet.number(self.matching.body + row)
    }

    /// The text of a cell.
    pub fn text(&self, row: usize, column: usize) -> &str {
        self.cell(row, column).text
    }

    /// Whether a column holds measured results.
    pub fn has_measured(&self) -> bool {
        self.column_for(Role::Measured).is_some()
    }

    /// Whether the workbook hides a row.
    pub fn is_hidden(&self, row: usize) -> bool {
        self.sheet.is_hidden(self.matching.body + row)
    }

    /// The field that a column holds.
    pub fn field_of(&self, column: &Column) -> Option<&Field> {
        Some(&self.fields[column.field?])
    }

    /// The column of the first field with this role.
    pub fn column_for(&self, role: Role) -> Option<usize> {
        self.places[self.fields.iter().position(|field| field.role == role)?]
    }

    /// What must be settled before any row can be read, each in a sentence.
    pub fn problems(&self) -> Vec<String> {
        let has_column =
            |name| self.calculator.position(name).is_some_and(|at| self.places[at].is_some());
        let is_missing = |input: &&Input| {
            let is_replaced = input.replaced_by.is_some_and(has_column);
            input.need == Need::Required && !has_column(input.name) && !is_replaced
        };
        let missing: Vec<&Input> = self.calculator.inputs.iter().filter(is_missing).collect();
        let mut problems = Vec::new();
        if !missing.is_empty() {
            let names: Vec<String> =
                missing.iter().map(|input| format!("{} ({})", input.name, input.label)).collect();
            let header = self.sheet.number(self.matching.header);
            problems.push(format!(
                "The header in row {header} has no column for {}.",
                names.join(", ")
            ));
        }
        if let [only] = missing[..] {
            problems.push(format!("{}: {}", only.name, only.help));
        }
        problems.extend(self.columns().iter().filter_map(|column| column.problem.clone()));
        problems.extend(self.is_empty().then(|| "The table has no rows below its header.".into()));
        problems
    }

    /// What the reader should know about the file and its columns, each in a sentence.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.sheet.notes.clone();
        for (number, column) in (1..).zip(self.columns()) {
            notes.extend(column.note.clone());
            let is_hidden = self.sheet.hidden_columns.iter().any(|span| span.contains(&number));
            if is_hidden && column.field.is_some() && !column.empty {
                notes.push(format!("{column} is hidden, but is used."));
            }
        }
        notes.extend(self.note_on_hidden_rows());
        notes.extend(self.note_on_programmes());
        notes
    }

    fn note_on_hidden_rows(&self) -> Option<String> {
        let hidden: Vec<usize> = (0..self.len()).filter(|&row| self.is_hidden(row)).collect();
        let numbers: Vec<String> =
            hidden.iter().take(LISTED).map(|&row| self.row_number(row).to_string()).collect();
        let numbers = numbers.join(", ");
        let rows = match hidden.len() {
            0 => return None,
            1 => format!("Row {numbers} is"),
            count if count > LISTED => format!("Rows {numbers} and {} more are", count - LISTED),
            _ => format!("Rows {numbers} are"),
        };
        Some(format!(
            "{rows} hidden. A hidden row is computed as a case, but never counts as a test."
        ))
    }

    /// Refuses a table that has [`problems`](Self::problems).
    pub fn check(&self) -> Result<()> {
        let problems = self.problems();
        if problems.is_empty() {
            Ok(())
        } else {
            Err(Error::refused([problems, self.notes()].concat().join("\n")))
        }
    }

    /// Every row's case. Any bad row is an error.
    pub fn cases(&self) -> Result<Vec<Case>> {
        self.check()?;
        let (mut cases, mut refused) = (Vec::new(), Vec::new());
        for row in 0..self.len() {
            match self.case(row) {
                Ok(case) => cases.push(case),
                Err(cause) => refused.push(cause),
            }
        }
        all_good(cases, &refused)
    }

    fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.sheet.cell(self.matching.body + row, column)
    }
}

fn all_good<T>(read: T, refused: &[Error]) -> Result<T> {
    if refused.is_empty() {
        return Ok(read);
    }
    let mut lines: Vec<String> = refused.iter().take(LISTED).map(Error::to_string).collect();
    lines.extend(
        (refused.len() > LISTED)
            .then(|| format!("In all, {} cannot be read.", counted(refused.len(), "row"))),
    );
    Err(Error::refused(lines.join("\n")))
}
