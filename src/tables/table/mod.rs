//! A file read as the cases or tests of one calculator.

mod measured;

pub use measured::read_tests;

use serde::{Deserialize, Serialize};

use super::cell::{self, Decimal, is_blank};
use super::heading::key;
use super::matching::{self, Column, Matching, Mend};
use super::sheet::{Sheet, commonest};
use super::{Field, MAX_ROWS, Value, counted};
use crate::calculator::{Calculator, Case, Entry};
use crate::error::Problem;
use crate::inputs::{Choice, Input, Kind};
use crate::number::quoted;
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
    pub mends: Vec<Mend>,
    /// The most rows that are accepted.
    pub max_rows: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { sheet: None, decimal: None, mends: Vec::new(), max_rows: MAX_ROWS }
    }
}

/// A table whose columns are matched to a calculator. Its rows count from 0, and leave out the empty ones.
#[derive(Debug, Clone)]
pub struct Table {
    calculator: &'static Calculator,
    sheet: Sheet,
    fields: Vec<Field>,
    matching: Matching,
    /// The column of each field.
    places: Vec<Option<usize>>,
    /// The number of cells that most rows are written with.
    usual: usize,
}

impl Table {
    /// Reads CSV, TSV, xlsx or pasted cells and matches the columns. [`check`](Self::check) says whether that is settled.
    pub fn open(calculator: &'static Calculator, bytes: &[u8], options: &Options) -> Result<Self> {
        let fields = Field::all(calculator);
        let score = |top: &Sheet| matching::header(top, &fields, &options.mends).1;
        let sheet = Sheet::read(bytes, options.max_rows, options.sheet.as_deref(), &score)?;
        let matching = Matching::new(&sheet, &fields, &options.mends, options.decimal)?;
        sheet.check_rows(sheet.len() - matching.body)?;
        let widths = [matching.header]
            .into_iter()
            .chain(matching.body..sheet.len())
            .map(|row| sheet.written(row));
        let usual = commonest(widths).map_or(0, |(width, _)| width);
        let places = (0..fields.len()).map(|field| matching.column_of(field)).collect();
        Ok(Self { calculator, sheet, fields, matching, places, usual })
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

    /// The names of a workbook's sheets, and the place of the one that was read.
    pub fn sheets(&self) -> (&[String], usize) {
        (&self.sheet.tabs.0, self.sheet.tabs.1)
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
        self.places[self.calculator.inputs.len()].is_some()
    }

    /// What must be settled before any row can be read, each in a sentence.
    pub fn problems(&self) -> Vec<String> {
        let missing = self
            .fields
            .iter()
            .zip(&self.places)
            .filter(|(field, place)| field.required && place.is_none());
        let missing: Vec<&Field> = missing.map(|(field, _)| field).collect();
        let mut problems = Vec::new();
        if !missing.is_empty() {
            let names: Vec<String> =
                missing.iter().map(|field| format!("{} ({})", field.name, field.label)).collect();
            let header = self.sheet.number(self.matching.header);
            problems.push(format!(
                "The header in row {header} has no column for {}.",
                names.join(", ")
            ));
        }
        if let [only] = missing[..] {
            problems.extend(
                self.calculator
                    .input(only.name)
                    .map(|input| format!("{}: {}", input.name, input.help)),
            );
        }
        problems.extend(self.columns().iter().filter_map(|column| column.problem.clone()));
        problems.extend(self.is_empty().then(|| "The table has no rows below its header.".into()));
        problems
    }

    /// What the reader should know about the file and its unused columns, each in a sentence.
    pub fn notes(&self) -> Vec<String> {
        self.sheet
            .notes
            .iter()
            .chain(self.columns().iter().filter_map(|column| column.note.as_ref()))
            .cloned()
            .collect()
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

    /// The case in one row. The error names the row and each wrong column.
    pub fn case(&self, row: usize) -> Result<Case> {
        self.read(row, |entry| self.calculator.case_from(entry))
    }

    /// Every row's case. Any bad row is an error.
    pub fn cases(&self) -> Result<Vec<Case>> {
        self.check()?;
        let (mut cases, mut refused) = (Vec::new(), Vec::new());
        (0..self.len()).for_each(|row| {
            self.case(row).map_or_else(|cause| refused.push(cause), |case| cases.push(case))
        });
        all_good(cases, &refused)
    }

    /// A cell as it is written out again: a number where it was read or stored as one, else its text.
    pub fn value(&self, row: usize, column: usize) -> Value<'_> {
        let (cell, Column { unit, decimal, .. }) =
            (self.cell(row, column), &self.columns()[column]);
        match (unit.is_some() || cell.numeric).then(|| cell::number(cell, *decimal)) {
            Some(Ok((number, None))) => Value::Number(number),
            _ => cell.text.into(),
        }
    }

    /// `cause`, with the row and the columns that it is about.
    pub(super) fn located(&self, row: usize, cause: Error) -> Error {
        let number = self.row_number(row);
        let Error::Inputs(problems) = cause else {
            return Error::refused(format!("Row {number}: {cause}"));
        };
        let place = |Problem { field, message }: &Problem| {
            let column = self
                .fields
                .iter()
                .position(|known| known.name == field)
                .and_then(|at| self.places[at]);
            match column.map(|column| &self.columns()[column]) {
                Some(column) if column.heading == *field => {
                    format!("column {} ({field}): {message}", column.letters)
                }
                Some(column) => format!(
                    "column {} {} ({field}): {message}",
                    column.letters,
                    quoted(&column.heading)
                ),
                None => format!("{field}: {message}"),
            }
        };
        Error::refused(
            problems
                .iter()
                .map(|problem| format!("Row {number}, {}", place(problem)))
                .collect::<Vec<_>>()
                .join(" "),
        )
    }

    fn cell(&self, row: usize, column: usize) -> super::sheet::Cell<'_> {
        self.sheet.cell(self.matching.body + row, column)
    }

    fn read<'a>(
        &'a self,
        row: usize,
        make: impl Fn(&dyn Fn(usize) -> Entry<'a>) -> Result<Case>,
    ) -> Result<Case> {
        self.check_shape(row)
            .and_then(|()| make(&|input| self.entry(row, input)))
            .map_err(|cause| self.located(row, cause))
    }

    fn entry(&self, row: usize, input: usize) -> Entry<'_> {
        let column = self.places[input].filter(|&column| !self.text(row, column).is_empty());
        let Some(column) = column else { return Entry::Blank };
        let (cell, Column { unit, decimal, .. }) =
            (self.cell(row, column), &self.columns()[column]);
        let declared = &self.calculator.inputs[input];
        let number = if matches!(declared.kind, Kind::Choice(_)) {
            None
        } else {
            cell::number(cell, *decimal).ok()
        };
        match number {
            Some((value, own)) => Entry::Measure(value, own.or(*unit).unwrap_or(declared.unit)),
            None if declared.read(cell.text, declared.unit).is_ok() => {
                Entry::Text(cell.text, *unit)
            }
            None if is_blank(cell.text) => Entry::Blank,
            None => Entry::Text(choice(declared, cell.text).unwrap_or(cell.text), *unit),
        }
    }

    /// Refuses a row of a text file whose cells may have slipped into the wrong columns.
    fn check_shape(&self, row: usize) -> Result<()> {
        let Some(separator) = self.sheet.separator else { return Ok(()) };
        let (at, header) = (self.matching.body + row, self.sheet.written(self.matching.header));
        let (written, filled) = (self.sheet.written(at), self.sheet.cells(at).len());
        // Editors drop the tabs at the end of a line.
        let whole =
            written == header || written == self.usual || (separator == b'\t' && written < header);
        if whole && filled <= header {
            return Ok(());
        }
        let mend = match separator {
            b',' if written > header => {
                "Put quotation marks around a number or text with a comma in it."
            }
            _ if written > header => "Put quotation marks around text with a separator in it.",
            _ => "Keep the separator of each empty cell.",
        };
        Err(Error::refused(format!(
            "It has {}, and the header has {header}. {mend}",
            counted(written, "cell")
        )))
    }
}

/// The name of the choice that `text` stands for, whatever its punctuation.
fn choice(input: &Input, text: &str) -> Option<&'static str> {
    let wanted = Some(text).filter(|text| text.starts_with(char::is_alphabetic)).map(key)?;
    let means = |choice: &&Choice| {
        [choice.name, choice.label].iter().chain(choice.synonyms).any(|word| key(word) == wanted)
    };
    input.choices().iter().find(means).map(|choice| choice.name)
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
