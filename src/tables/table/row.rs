//! Reading one row: its case, its demand, and what is wrong with it.

use super::Table;
use crate::calculator::{Case, Entry};
use crate::error::Problem;
use crate::inputs::Input;
use crate::number::quoted;
use crate::tables::cell::{self, UNCALCULATED, is_blank};
use crate::tables::field::choice;
use crate::tables::heading::Heading;
use crate::tables::sheet::Cell;
use crate::tables::{Column, Role, Value, counted};
use crate::typed::{Basis, split_unit};
use crate::{Error, Result};

impl Table {
    /// The case in one row. The error names the row and each wrong column.
    pub fn case(&self, row: usize) -> Result<Case> {
        self.read(row, |entry| self.calculator.case_from(entry))
    }

    /// The demand in one row, in the unit of the result, if it has one.
    pub fn demand(&self, row: usize) -> Result<Option<f64>> {
        self.amount(row, Role::Demand, "The demand")
    }

    /// The measured result in one row, if it has one.
    pub fn measured(&self, row: usize) -> Result<Option<f64>> {
        self.amount(row, Role::Measured, "A measured result")
    }

    /// A cell as it is written out again: a number where it was read or stored as a bare one, and
    /// else its text.
    pub fn value(&self, row: usize, column: usize) -> Value<'_> {
        let (cell, Column { unit, decimal, .. }) =
            (self.cell(row, column), &self.columns()[column]);
        let is_bare = || split_unit(cell.text).1.is_empty();
        let number = match unit {
            _ if cell.numeric => cell.text.parse().ok(),
            Some(unit) if is_bare() => {
                let measure = cell::measure(cell, *unit, *decimal).ok();
                measure.filter(|(_, own)| own == unit).map(|(value, _)| value)
            }
            _ => None,
        };
        number.map_or(cell.text.into(), Value::Number)
    }

    /// `cause`, with the row and the columns that it is about.
    pub(in crate::tables) fn located(&self, row: usize, cause: Error) -> Error {
        let number = self.row_number(row);
        let Error::Inputs(problems) = cause else {
            return Error::refused(format!("Row {number}: {cause}"));
        };
        let sentence = |Problem { field, message }: &Problem| {
            format!("Row {number}, {}: {message}", self.place_of(field))
        };
        Error::refused(problems.iter().map(sentence).collect::<Vec<_>>().join(" "))
    }

    /// A field's column as a spreadsheet shows it, with the field's name.
    fn place_of(&self, name: &str) -> String {
        let holds_it = |column: &&Column| self.field_of(column).is_some_and(|it| it.name == name);
        match self.columns().iter().find(holds_it) {
            Some(Column { letters, heading, .. }) if heading == name => {
                format!("column {letters} ({name})")
            }
            Some(Column { letters, heading, .. }) => {
                format!("column {letters} {} ({name})", quoted(heading))
            }
            None => name.into(),
        }
    }

    /// A positive number in the unit of the result. `subject` is what a refusal calls it.
    fn amount(&self, row: usize, role: Role, subject: &str) -> Result<Option<f64>> {
        let Some(at) = self.column_for(role).filter(|&at| !is_blank(self.text(row, at))) else {
            return Ok(None);
        };
        let (column, own) = (&self.columns()[at], self.calculator.result.unit);
        let measure = cell::measure(self.cell(row, at), column.unit.unwrap_or(own), column.decimal);
        let message = match measure.map(|(value, unit)| unit.convert(value, own)) {
            Ok(Some(value)) if value >= 1e12 => format!("{subject} is too large. Check its unit."),
            Ok(Some(value)) if value > 0.0 => return Ok(Some(value)),
            Ok(_) => format!("{subject} must be above zero."),
            Err(message) => message,
        };
        let name = self.field_of(column).map_or("", |field| field.name);
        Err(self.located(row, Error::input(name, message)))
    }

    /// What `make` makes of a row's entries.
    pub(super) fn read<'a>(
        &'a self,
        row: usize,
        make: impl Fn(&dyn Fn(usize) -> Entry<'a>) -> Result<Case>,
    ) -> Result<Case> {
        self.check_shape(row).map_err(|cause| self.located(row, cause))?;
        let (mut entries, mut unread) = (Vec::with_capacity(self.places.len()), Vec::new());
        for (input, place) in self.calculator.inputs.iter().zip(&self.places) {
            let entry = place.map_or(Ok(Entry::Blank), |column| self.entry(row, column, input));
            entries.push(entry.unwrap_or_else(|message| {
                unread.push(Problem { field: input.name.into(), message });
                Entry::Number(f64::NAN)
            }));
        }
        make(&|input| entries[input]).map_err(|mut cause| {
            // The case has refused what could not be read, but only the table knows why.
            if let Error::Inputs(problems) = &mut cause {
                for problem in unread {
                    if let Some(same) = problems.iter_mut().find(|it| it.field == problem.field) {
                        *same = problem;
                    }
                }
            }
            self.located(row, cause)
        })
    }

    fn entry(&self, row: usize, at: usize, input: &Input) -> Result<Entry<'_>, String> {
        let (cell, column) = (self.cell(row, at), &self.columns()[at]);
        if cell.text == UNCALCULATED {
            return Err(cell::uncalculated());
        }
        let Some(unit) = column.unit else {
            return Ok(match choice(input, cell.text) {
                Some(place) => input.choices()[place].name.into(),
                None if is_blank(cell.text) => Entry::Blank,
                None => cell.text.into(),
            });
        };
        if is_blank(cell.text) {
            return Ok(Entry::Blank);
        }
        // A class of concrete begins with a letter.
        if column.basis.is_some() && cell.text.starts_with(char::is_alphabetic) {
            return Ok(Entry::Text(cell.text, Some(unit)));
        }
        let cell = Cell { text: input.without_own_unit(cell.text), ..cell };
        let (value, unit) = cell::measure(cell, unit, column.decimal)?;
        Ok(match column.basis {
            Some(basis) => Entry::Number(input.accept_as(value, unit, self.basis(row, basis)?)?),
            None => Entry::Measure(value, unit),
        })
    }

    /// Which strength a row gives: that which the row itself names, or else its column's.
    fn basis(&self, row: usize, of_column: Basis) -> Result<Basis, String> {
        let text = self.column_for(Role::Basis).map_or("", |column| self.text(row, column));
        if is_blank(text) {
            return Ok(of_column);
        }
        let strength = Heading::new(text).strength();
        strength.basis(false).filter(|_| strength != Default::default()).ok_or_else(|| {
            format!("Its kind, {}, is not one of: cylinder, cube, characteristic.", quoted(text))
        })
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
        let advice = match separator {
            b',' if written > header => {
                "Put quotation marks around a number or text with a comma in it."
            }
            _ if written > header => "Put quotation marks around text with a separator in it.",
            _ => "Keep the separator of each empty cell.",
        };
        let cells = counted(written, "cell");
        Err(Error::refused(format!("It has {cells}, and the header has {header}. {advice}")))
    }
}
