//! The columns without a unit that a person must give one.

use super::Matcher;
use crate::tables::{Column, Field, HEAD_ROWS, Role, cell};
use crate::typed::is_us;
use crate::units::{Dimension, System, Unit};

impl Matcher<'_> {
    /// Marks the columns without a unit for which something speaks against the field's own.
    /// `shown` are the units of the results.
    pub(super) fn query_assumed_units(&mut self, shown: System) {
        let around = self.head.units_around(self.sheet);
        let columns = 0..self.columns.len();
        let in_us: Vec<usize> = columns.clone().filter(|&at| self.states_us_unit(at)).collect();
        let head_is_us = around.iter().any(|&(_, unit)| is_us(unit));
        let works_in_us = shown == System::Us || head_is_us || !in_us.is_empty();
        // A table in SI may have its demand or its results in US units. Its sizes are still in mm.
        let is_input = |&at: &usize| {
            self.columns[at].field.is_some_and(|field| self.fields[field].role == Role::Input)
        };
        let is_si_table = !head_is_us
            && !in_us.iter().any(is_input)
            && columns.clone().any(|at| self.has_si_strength(at));
        let has_si_sizes = is_si_table || columns.clone().any(|at| self.is_no_size_in_inches(at));
        for at in columns {
            let column = &self.columns[at];
            let is_open = column.assumed && !column.empty && column.problem.is_none();
            let Some((place, own)) = column.field.zip(column.unit).filter(|_| is_open) else {
                continue;
            };
            let is_size = matches!(own.dimension(), Dimension::Length | Dimension::Area);
            let is_in_doubt = works_in_us && !(is_size && has_si_sizes);
            let doubt = if let Some(other) = self.other_unit(&around, own) {
                format!("the head of the table speaks of {}", other.symbol())
            } else if is_in_doubt && self.may_be_in_us(at, &self.fields[place], own) {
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

    /// Whether a column's heading, or one of its first cells, has a US unit.
    fn states_us_unit(&self, at: usize) -> bool {
        let Column { unit: Some(unit), decimal, .. } = self.columns[at] else { return false };
        let measures = self.cells(at).take(HEAD_ROWS).map(|it| cell::measure(it, unit, decimal));
        is_us(unit) || measures.flatten().any(|(_, unit)| is_us(unit))
    }

    /// Whether a column gives the concrete's strength, and surely not in a US unit.
    fn has_si_strength(&self, at: usize) -> bool {
        let Column { field: Some(place), unit: Some(unit), assumed, .. } = self.columns[at] else {
            return false;
        };
        let field = &self.fields[place];
        field.is_strength && !is_us(unit) && !(assumed && self.may_be_in_us(at, field, unit))
    }

    /// Whether a column holds bare sizes that are possible in millimetres, and none in inches. The
    /// other bare sizes of its table are then in millimetres too.
    fn is_no_size_in_inches(&self, at: usize) -> bool {
        let Column { field: Some(place), unit: Some(Unit::Millimetres), assumed: true, .. } =
            self.columns[at]
        else {
            return false;
        };
        let Some(input) = &self.fields[place].input else { return false };
        let is_metric = |size: f64| {
            let as_inches = Unit::Inches.convert(size, Unit::Millimetres);
            input.admits(size) && !as_inches.is_some_and(|size| input.admits(size))
        };
        self.bare_numbers(at).next().is_some() && self.bare_numbers(at).all(is_metric)
    }

    /// Whether some bare number of a column would be a possible value in a US unit.
    fn may_be_in_us(&self, at: usize, field: &Field, own: Unit) -> bool {
        let us_units: Vec<Unit> = field.units().into_iter().filter(|&unit| is_us(unit)).collect();
        let is_possible = |value| field.input.as_ref().is_none_or(|input| input.admits(value));
        self.bare_numbers(at).filter(|&number| number != 0.0).any(|number| {
            us_units.iter().filter_map(|unit| unit.convert(number, own)).any(is_possible)
        })
    }

    /// Whether a column's bare numbers are all between 0 and 1, and not all 0.
    fn may_hold_fractions(&self, at: usize) -> bool {
        let greatest = self.bare_numbers(at).fold(0.0, f64::max);
        greatest > 0.0 && greatest < 1.0
    }

    /// The numbers of a column that have no unit beside them.
    fn bare_numbers(&self, at: usize) -> impl Iterator<Item = f64> {
        let decimal = self.columns[at].decimal;
        let measures = self.cells(at).flat_map(move |it| cell::measure(it, Unit::Plain, decimal));
        measures.filter(|&(_, unit)| unit == Unit::Plain).map(|(number, _)| number)
    }
}
