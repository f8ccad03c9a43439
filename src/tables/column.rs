//! One column of a table, and a person's own choice for it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Field;
use super::heading::Stated;
use crate::number::{Decimal, quoted};
use crate::typed::Basis;
use crate::units::Unit;

/// One column of a table, and how it is read.
#[derive(Debug, Clone, Default)]
pub struct Column {
    /// Its letters in a spreadsheet.
    pub letters: String,
    /// Its heading, with what a row of units says in brackets.
    pub heading: String,
    /// The place of the field that it holds. Without one, it only passes through.
    pub field: Option<usize>,
    /// The unit of its numbers.
    pub unit: Option<Unit>,
    /// Whether nothing states the unit, so that the field's own is taken.
    pub assumed: bool,
    /// Which strength of the concrete it gives, if it gives one and that is settled.
    pub basis: Option<Basis>,
    /// Whether none of its rows is filled.
    pub empty: bool,
    /// What must be settled before the table can be used.
    pub problem: Option<String>,
    /// What the reader should know about it.
    pub note: Option<String>,
    pub(super) decimal: Option<Decimal>,
    /// Whether a person said what it holds, or that it passes through.
    pub(super) settled: bool,
}

/// A person's own choice for one column.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ColumnChoice {
    /// The column's heading, or `@` and its letters.
    pub column: String,
    /// The name of the field that it holds. If this is empty, it only passes through.
    pub field: String,
    /// Its unit. If this is empty, the heading's or else the field's.
    pub unit: String,
    /// Which strength of the concrete it gives. By default, that which the heading names.
    pub basis: Option<Basis>,
}

impl Column {
    /// Whether it has neither a heading nor a value.
    pub fn is_margin(&self) -> bool {
        self.empty && self.heading.is_empty()
    }

    /// Gives it the field at `place`.
    pub(super) fn hold(&mut self, place: usize, field: &Field, stated: Stated) {
        (self.field, self.unit, self.problem, self.note) = (Some(place), field.unit, None, None);
        match stated {
            Stated::Nothing => self.assumed = field.unit.is_some_and(|unit| unit != Unit::Plain),
            Stated::Unit(unit) => (self.unit, self.assumed) = (Some(unit), false),
            Stated::Other(text) => {
                let units = field.units();
                let symbols: Vec<&str> = units.iter().map(|&unit| unit_name(unit)).collect();
                self.problem = Some(format!(
                    "{self} gives {} in {}. Its unit must be one of {}.",
                    field.name,
                    quoted(&text),
                    symbols.join(", ")
                ));
            }
        }
    }

    /// How it is called within a sentence.
    pub(super) fn mention(&self) -> String {
        self.to_string().replacen('C', "c", 1)
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Column {}", self.letters)?;
        if self.heading.is_empty() { Ok(()) } else { write!(f, " {}", quoted(&self.heading)) }
    }
}

/// What [`ColumnChoice::unit`] calls a unit: its symbol, or `-` for a plain number.
pub fn unit_name(unit: Unit) -> &'static str {
    if unit == Unit::Plain { "-" } else { unit.symbol() }
}
