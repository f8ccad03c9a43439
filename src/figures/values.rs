//! The numbers behind a chart.

use serde::{Deserialize, Serialize};

use crate::tables::{Decimal, Value, write_csv};

/// A table of texts. The first cell of a row is its heading.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Values {
    /// The column headings, with their units.
    pub head: Vec<String>,
    /// The rows.
    pub rows: Vec<Vec<String>>,
}

impl Values {
    /// A table with no rows yet.
    pub fn new(head: &[&str]) -> Self {
        Self { head: head.iter().map(|&heading| heading.into()).collect(), rows: Vec::new() }
    }

    /// Adds a row.
    pub fn push(&mut self, row: impl Into<Vec<String>>) {
        self.rows.push(row.into());
    }

    /// The table as CSV, in which a spreadsheet finds numbers as numbers and text as text.
    pub fn csv(&self) -> Vec<u8> {
        let lines = std::iter::once(&self.head).chain(&self.rows);
        write_csv(lines.map(|line| line.iter().map(|text| cell(text)).collect()), Decimal::Point)
    }
}

/// Charts write a typographic minus and spaces that do not break, which spreadsheets do not read.
fn cell(text: &str) -> Value<'static> {
    let plain = text.replace('−', "-").replace('\u{a0}', " ");
    match crate::number::plain(&plain) {
        Some(number) if number.is_finite() => Value::Number(number),
        _ => plain.into(),
    }
}
