//! What a person must confirm, because a wrong guess would give a wrong number.

use super::{Matcher, column_of};
use crate::tables::cell::{self, is_number};
use crate::tables::{Field, HEAD_ROWS, Role};
use crate::typed::is_us;
use crate::units::{System, Unit};

impl Matcher<'_> {
    /// Marks the unused columns that look like a field which has no column.
    pub(super) fn query_lookalikes(&mut self) {
        let is_missing = |&place: &usize| {
            column_of(&self.columns, place).is_none() && self.fields[place].role != Role::Basis
        };
        let missing: Vec<&Field> =
            (0..self.fields.len()).filter(is_missing).map(|place| &self.fields[place]).collect();
        for at in 0..self.columns.len() {
            let holds_numbers = self.cells(at).take(HEAD_ROWS).any(is_number);
            let (column, heading) = (&mut self.columns[at], &self.headings[at]);
            let is_explained = column.problem.is_some() || column.note.is_some();
            if column.settled || column.field.is_some() || is_explained {
                continue;
            }
            let fitting = || missing.iter().filter(|field| holds_numbers || field.unit.is_none());
            if let Some(Field { name, .. }) = fitting().find(|field| heading.misspells(field)) {
                let problem = format!("{column} is spelled nearly like {name}. Say whether it is.");
                column.problem = Some(problem);
            } else if let Some(Field { name, .. }) = fitting().find(|it| heading.resembles(it)) {
                column.note = Some(format!("{column} looks like {name}, but is not used."));
            }
        }
    }

    /// Marks the columns without a unit for which something speaks against the field's own.
    /// `shown` are the units of the results.
    pub(super) fn query_assumed_units(&mut self, shown: System) {
        let around = self.head.units_around(self.sheet);
        for at in 0..self.columns.len() {
            let column = &self.columns[at];
            let is_open = column.assumed && !column.empty && column.problem.is_none();
            let Some((place, own)) = column.field.zip(column.unit).filter(|_| is_open) else {
                continue;
            };
            let is_demand = self.fields[place].role == Role::Demand;
            let doubt = if let Some(other) = self.other_unit(&around, own) {
                format!("the head of the table speaks of {}", other.symbol())
            } else if is_demand && own != own.in_system(System::Us) && self.works_in_us(shown) {
                "the table or its results are in US units".into()
            } else if own == Unit::Percent && self.may_hold_fractions(at) {
                "its values could be fractions (unit -) or percentages (unit %)".into()
            } else {
                continue;
            };
            let problem = format!("{column} has no unit, and {doubt}. Say which unit it is in.");
            self.columns[at].problem = Some(problem);
        }
    }

    /// A unit like `own`, but another, that the head states and that may be meant for more columns.
    fn other_unit(&self, around: &[(usize, Unit)], own: Unit) -> Option<Unit> {
        let usual_unit_of = |at: usize| self.fields[self.columns.get(at)?.field?].unit;
        let differs = |&&(at, unit): &&(usize, Unit)| {
            unit != own && unit.dimension() == own.dimension() && usual_unit_of(at) != Some(unit)
        };
        around.iter().find(differs).map(|&(_, unit)| unit)
    }

    fn works_in_us(&self, shown: System) -> bool {
        shown == System::Us || self.columns.iter().any(|column| column.unit.is_some_and(is_us))
    }

    /// Whether a column's bare numbers are all between 0 and 1, and not all 0.
    fn may_hold_fractions(&self, at: usize) -> bool {
        let decimal = self.columns[at].decimal;
        let mut greatest = 0.0;
        for cell in self.cells(at) {
            if let Ok((value, Unit::Plain)) = cell::measure(cell, Unit::Plain, decimal) {
                greatest = value.max(greatest);
            }
        }
        greatest > 0.0 && greatest < 1.0
    }
}
