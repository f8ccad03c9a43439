//! A table's rows as tests, with their measured results and programmes.

use unicode_normalization::UnicodeNormalization;

use super::{Options, Table, all_good};
use crate::calculator::Calculator;
use crate::model::Tests;
use crate::number::quoted;
use crate::tables::Column;
use crate::tables::cell::{self, is_blank};
use crate::tables::heading::key;
use crate::{Error, Result};

/// Reads a file's bytes as tests. Any bad row is an error that names its row and column.
pub fn read_tests(calculator: &'static Calculator, bytes: &[u8]) -> Result<Tests> {
    Table::open(calculator, bytes, &Options { max_rows: Tests::MAX_ROWS, ..Options::default() })?
        .tests()
}

impl Table {
    /// The measured result in one row, if it has one.
    pub fn measured(&self, row: usize) -> Result<Option<f64>> {
        let (result, place) = (&self.calculator.result, self.places[self.calculator.inputs.len()]);
        let Some(column) = place.filter(|&column| !is_blank(self.text(row, column))) else {
            return Ok(None);
        };
        let Column { unit, decimal, .. } = self.columns()[column];
        let value = cell::number(self.cell(row, column), decimal).and_then(|(value, own)| {
            let converted = own.or(unit).and_then(|unit| unit.convert(value, result.unit));
            let refusal = || {
                format!(
                    "A measured result must be above zero, in a unit such as {}.",
                    result.unit.symbol()
                )
            };
            converted.filter(|&value| value > 0.0 && value < 1e12).ok_or_else(refusal)
        });
        value.map(Some).map_err(|message| self.located(row, Error::input(result.name, message)))
    }

    /// Every row as a test. Any bad row is an error.
    pub fn tests(&self) -> Result<Tests> {
        let (tests, refused) = self.good_tests()?;
        all_good(tests, &refused)
    }

    /// The good rows as tests, and what is wrong with each of the others.
    pub fn good_tests(&self) -> Result<(Tests, Vec<Error>)> {
        self.check()?;
        let result = &self.calculator.result;
        if !self.has_measured() {
            let missing = format!(
                "The table has no column of measured results, {} ({}).",
                result.name, result.label
            );
            return Err(Error::refused([vec![missing], self.notes()].concat().join("\n")));
        }
        let (mut tests, mut refused) = (Tests::new(self.calculator), Vec::new());
        let empty =
            |row| self.located(row, Error::input(result.name, "The measured result is empty."));
        for row in 0..self.len() {
            let case = self
                .check_single(row)
                .and_then(|()| self.read(row, |entry| self.calculator.test_from(entry)));
            match case.and_then(|case| Ok((case, self.measured(row)?.ok_or_else(|| empty(row))?))) {
                Ok((case, measured)) => tests.push(case, measured, &self.programme(row))?,
                Err(cause) => refused.push(cause),
            }
        }
        Ok((tests, refused))
    }

    /// Refuses a row that sums up other tests, which would count them twice.
    fn check_single(&self, row: usize) -> Result<()> {
        let label = self.text(row, 0);
        if ["mean", "average", "avg", "total", "subtotal"].contains(&key(label).as_str()) {
            return Err(self.located(
                row,
                Error::refused(format!("{} sums up tests, and is not one.", quoted(label))),
            ));
        }
        Ok(())
    }

    /// A row's programme, in one spelling however it was typed.
    fn programme(&self, row: usize) -> String {
        let text: String = self.places[self.fields.len() - 1]
            .map_or("", |column| self.text(row, column))
            .nfkc()
            .collect();
        text.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
