//! A table's rows as tests.

use super::{Options, Table, all_good};
use crate::calculator::{Calculator, Case};
use crate::inputs::Need;
use crate::model::Tests;
use crate::number::quoted;
use crate::tables::heading::key;
use crate::units::System;
use crate::{Error, Result};

/// Reads a file's bytes as tests. Any bad row is an error that names its row and column.
pub fn read_tests(calculator: &'static Calculator, bytes: &[u8]) -> Result<Tests> {
    let options = Options { only_tests: true, max_rows: Tests::MAX_ROWS, ..Options::default() };
    Table::open(calculator, bytes, &options)?.tests()
}

impl Table {
    /// Every row that is not hidden, as a test. Any bad row is an error.
    pub fn tests(&self) -> Result<Tests> {
        let (tests, refused) = self.good_tests()?;
        all_good(tests, &refused)
    }

    /// The good rows as tests, and what is wrong with each of the others. Hidden rows are neither.
    pub fn good_tests(&self) -> Result<(Tests, Vec<Error>)> {
        self.check()?;
        if !self.has_measured() {
            let (name, label) = (self.calculator.result.name, self.calculator.result.label);
            let missing = format!("The table has no column of measured results, {name} ({label}).");
            return Err(Error::refused([vec![missing], self.notes()].concat().join("\n")));
        }
        let (mut tests, mut refused) = (Tests::new(self.calculator), Vec::new());
        let programmes = self.programmes();
        for row in (0..self.len()).filter(|&row| !self.is_hidden(row)) {
            match self.test(row) {
                Ok((case, measured)) => tests.push(case, measured, &programmes[row])?,
                Err(cause) => refused.push(cause),
            }
        }
        Ok((tests, refused))
    }

    /// The rows that [`good_tests`](Self::good_tests) takes.
    pub fn test_rows(&self) -> Vec<usize> {
        (0..self.len()).filter(|&row| !self.is_hidden(row) && self.test(row).is_ok()).collect()
    }

    /// Refuses these tests for the calibration of `case` if they leave an input to its default, and
    /// the case does not: they may well have been made like the case.
    pub fn check_defaults_for(&self, case: &Case) -> Result<()> {
        for (at, input) in self.calculator.inputs.iter().enumerate() {
            let is_stated = self.places[at].is_some_and(|column| !self.columns()[column].empty);
            let value = case.values()[at];
            if let Need::Default(default) = input.need
                && !(is_stated || input.check_only || value == default)
            {
                let [default, value] = [default, value].map(|it| input.show(it, System::Si));
                return Err(Error::refused(format!(
                    "The site tests do not give {} ({}), so they would be taken as {default}, \
                     while the case has {value}. Which did the tests have? Add a column {}.",
                    input.name, input.label, input.name
                )));
            }
        }
        Ok(())
    }

    /// The case and the measured result of one row.
    pub(super) fn test(&self, row: usize) -> Result<(Case, f64)> {
        // A row that sums up other tests would count them twice.
        let label = self.text(row, 0);
        if ["mean", "average", "avg", "total", "subtotal"].contains(&key(label).as_str()) {
            let cause = format!("{} sums up tests, and is not one.", quoted(label));
            return Err(self.located(row, Error::refused(cause)));
        }
        let case = self.read(row, |entry| self.calculator.test_from(entry))?;
        let empty = Error::input(self.calculator.result.name, "The measured result is empty.");
        Ok((case, self.measured(row)?.ok_or_else(|| self.located(row, empty))?))
    }
}
