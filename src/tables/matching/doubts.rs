//! What a person must confirm, because a wrong guess would give a wrong number.

use super::{Matcher, column_of};
use crate::inputs::{Input, Need};
use crate::tables::cell::{is_blank, is_number};
use crate::tables::field::choice;
use crate::tables::heading::{NOTES, key};
use crate::tables::{Field, HEAD_ROWS, Role};
use crate::units::Unit;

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

    /// Where no column gives the demand, marks those that may have been meant to.
    pub(super) fn query_possible_demands(&mut self) {
        let field_for = |role| self.fields.iter().find(|field| field.role == role);
        let (Some(demand), Some(result)) = (field_for(Role::Demand), field_for(Role::Measured))
        else {
            return;
        };
        let given = self.column_where(|field| field.role == Role::Demand);
        if given.is_some_and(|at| !self.columns[at].empty) {
            return;
        }
        let (name, unit) = (result.name, result.unit.unwrap_or(Unit::Plain));
        let (any_demand, either) = (Field::any_demand(unit), Field::result_or_demand(unit));
        for at in 0..self.columns.len() {
            let holds_numbers = self.cells(at).any(is_number);
            let (column, heading) = (&mut self.columns[at], &self.headings[at]);
            let mut results = demand.outputs.iter().chain([&name]);
            let is_result = results.any(|name| column.heading.eq_ignore_ascii_case(name));
            if column.settled || !holds_numbers || is_result {
                continue;
            }
            let is_like_demand =
                || heading.read(&any_demand).is_some() || heading.resembles(demand);
            if heading.read(result).is_some() && heading.read(&either).is_some() {
                (column.field, column.unit, column.assumed) = (None, None, false);
                column.problem = Some(format!(
                    "{column} could be the factored demand or the result of a test. Match it to \
                     demand to check against it, or to {name} if it was measured."
                ));
            } else if column.field.is_none() && is_like_demand() {
                column.problem = Some(format!(
                    "{column} looks like a demand. Match it to demand, or say that it is not used."
                ));
            }
        }
    }

    /// Marks the unused columns that hold nothing but the choices of an input with no column.
    pub(super) fn query_stray_choices(&mut self, only_tests: bool) {
        for (place, field) in self.fields.iter().enumerate() {
            let Some(input) = &field.input else { continue };
            // Any column may say yes or no.
            let is_telling = input.choices().iter().any(|it| !["yes", "no"].contains(&it.name));
            let matters = !(only_tests && input.check_only);
            if !is_telling || !matters || column_of(&self.columns, place).is_some() {
                continue;
            }
            for at in 0..self.columns.len() {
                let column = &self.columns[at];
                let is_open = !column.settled && column.field.is_none() && column.problem.is_none();
                let is_remarks = NOTES.contains(&key(&column.heading).as_str());
                if is_open && !is_remarks && self.would_choose(at, input) {
                    self.columns[at].problem = Some(format!(
                        "{column} holds values of {name}. Match it to {name}, or say that it is \
                         not used.",
                        name = input.name
                    ));
                }
            }
        }
    }

    /// Whether a column's cells all name choices of `input`, and not only its default.
    fn would_choose(&self, at: usize, input: &Input) -> bool {
        let words = || self.cells(at).map(|cell| cell.text).filter(|text| !is_blank(text));
        let place = |word: &str| choice(input, word).filter(|_| word.contains(char::is_alphabetic));
        let is_default = |place: usize| input.need == Need::Default(place as f64);
        words().all(|word| place(word).is_some()) && !words().filter_map(place).all(is_default)
    }
}
