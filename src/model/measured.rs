//! Measured results, with the programmes that they belong to.

use std::collections::{BTreeMap, BTreeSet};

use crate::calculator::{Calculator, Case};
use crate::learners::Fold;
use crate::numerics::Columns;
use crate::{Error, Result};

/// A table of tests of one calculator.
#[derive(Debug, Clone)]
pub struct Tests {
    calculator: &'static Calculator,
    cases: Vec<Case>,
    measured: Vec<f64>,
    programmes: Vec<String>,
    /// What each test is called in a message.
    numbers: Vec<usize>,
    /// What those numbers count.
    noun: &'static str,
}

impl Tests {
    /// The most rows that a model is trained on.
    pub const MAX_ROWS: usize = crate::learners::MAX_ROWS;

    /// An empty table.
    pub fn new(calculator: &'static Calculator) -> Self {
        Self {
            calculator,
            cases: Vec::new(),
            measured: Vec::new(),
            programmes: Vec::new(),
            numbers: Vec::new(),
            noun: "Test",
        }
    }

    /// Adds a test. `programme` names its laboratory or series, and is empty if that is not known.
    pub fn push(&mut self, case: Case, measured: f64, programme: &str) -> Result<()> {
        self.push_numbered(self.len() + 1, case, measured, programme)
    }

    /// Adds a test that its user knows by `number`, as in a list where some are still blank.
    pub fn push_numbered(
        &mut self,
        number: usize,
        case: Case,
        measured: f64,
        programme: &str,
    ) -> Result<()> {
        if case.calculator() != self.calculator {
            return Err(Error::refused(format!("These tests are for {}.", self.calculator.name)));
        }
        if !(measured > 0.0 && measured.is_finite()) {
            return Err(Error::input(
                self.calculator.result.name,
                "A measured result must be above zero.",
            ));
        }
        if self.len() == Self::MAX_ROWS {
            return Err(Error::refused("A table of tests is limited to 20,000 rows."));
        }
        self.numbers.push(number);
        self.cases.push(case);
        self.measured.push(measured);
        self.programmes.push(programme.trim().into());
        Ok(())
    }

    /// Adds every test of another table.
    pub fn append(&mut self, other: &Self) -> Result<()> {
        (0..other.len()).try_for_each(|row| {
            self.push(other.cases[row].clone(), other.measured[row], &other.programmes[row])
        })
    }

    /// The calculator that they belong to.
    pub fn calculator(&self) -> &'static Calculator {
        self.calculator
    }

    /// The number of tests.
    pub fn len(&self) -> usize {
        self.cases.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    /// Each test's inputs.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Each test's result, in the calculator's unit.
    pub fn measured(&self) -> &[f64] {
        &self.measured
    }

    /// Calls each test by the number that a spreadsheet shows beside its row.
    pub fn number_by_row(&mut self, rows: impl Iterator<Item = usize>) {
        self.numbers.iter_mut().zip(rows).for_each(|(number, row)| *number = row);
        self.noun = "Row";
    }

    /// What the test in `row` is called at the start of a sentence, such as `Test 4` or `Row 5`.
    pub fn name(&self, row: usize) -> String {
        format!("{} {}", self.noun, self.numbers[row])
    }

    /// The number in its [`name`](Self::name).
    pub fn number(&self, row: usize) -> usize {
        self.numbers[row]
    }

    /// The value of an expression for each test. An absent one is NaN.
    pub fn values_of(&self, expr: &str) -> Result<Vec<f64>> {
        Ok(self.calculator.compile_for_cases([expr])?.columns(&self.inputs()).column(0).to_vec())
    }

    /// The inputs as columns.
    pub fn inputs(&self) -> Columns {
        Columns::from_fn(self.len(), self.calculator.inputs.len(), |row, input| {
            self.cases[row].values()[input]
        })
    }

    /// A copy of the given rows.
    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            calculator: self.calculator,
            cases: rows.iter().map(|&row| self.cases[row].clone()).collect(),
            measured: rows.iter().map(|&row| self.measured[row]).collect(),
            programmes: rows.iter().map(|&row| self.programmes[row].clone()).collect(),
            numbers: rows.iter().map(|&row| self.numbers[row]).collect(),
            noun: self.noun,
        }
    }

    /// A number for each test's programme, if there are at least three to hold out in turn. Tests
    /// with no programme count as one more.
    pub fn programmes(&self) -> Option<Vec<u32>> {
        let labels = self.programmes.iter().map(|label| label.to_lowercase());
        Some(numbered(labels)).filter(|numbers| numbers.contains(&2))
    }

    /// A number for each test, shared by those with the same inputs.
    pub fn specimens(&self) -> Vec<u32> {
        let specimen = |case: &Case| {
            let inputs = self.calculator.inputs.iter().zip(case.values());
            let described = inputs.filter(|(input, _)| !input.check_only);
            described.map(|(_, value)| value.to_bits()).collect::<Vec<_>>()
        };
        numbered(self.cases.iter().map(specimen))
    }

    /// Whether some fold has one programme on both sides, or the programmes are not known.
    pub fn may_share_a_programme(&self, folds: &[Fold]) -> bool {
        let Some(programmes) = self.programmes() else { return true };
        folds.iter().any(|fold| {
            let held_out: BTreeSet<u32> = fold.test.iter().map(|&row| programmes[row]).collect();
            fold.train.iter().any(|&row| held_out.contains(&programmes[row]))
        })
    }

    /// What a fold keeps together: programmes if there are any, else repeated specimens.
    pub fn groups(&self) -> Vec<u32> {
        self.programmes().unwrap_or_else(|| self.specimens())
    }
}

/// Numbers the different keys from 0, in the order in which they first appear.
fn numbered<K: Ord>(keys: impl Iterator<Item = K>) -> Vec<u32> {
    let mut seen = BTreeMap::new();
    keys.map(|key| {
        let next = seen.len() as u32;
        *seen.entry(key).or_insert(next)
    })
    .collect()
}
