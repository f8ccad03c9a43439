//! An input or a result as a figure shows it: named, and in the reader's units.

use super::{Axis, Ink, Plot, Point, Row, Side};
use crate::calculator::Calculator;
use crate::inputs::{Choice, Input};
use crate::model::Tests;
use crate::number::significant;
use crate::numerics::stats;
use crate::units::{System, Unit};

/// The most dots of one series. Its table still holds every value.
const MOST_DOTS: usize = 2_000;

/// One quantity's value in each of some tests or cases. An absent value is NaN.
#[derive(Debug, Clone)]
pub(super) struct Quantity {
    pub name: &'static str,
    pub label: &'static str,
    pub unit: Unit,
    /// Its choices, or none for a number.
    pub choices: &'static [Choice],
    pub values: Vec<f64>,
}

impl Quantity {
    pub fn of_input(input: &Input, values: impl Iterator<Item = f64>, system: System) -> Self {
        let unit = input.unit_in(system);
        let values = values.map(|value| input.unit.convert(value, unit).unwrap_or(value)).collect();
        Self { name: input.name, label: input.label, unit, choices: input.choices(), values }
    }

    /// Results, or differences between results.
    pub fn of_result(
        calculator: &Calculator,
        values: impl Iterator<Item = f64>,
        system: System,
    ) -> Self {
        let result = &calculator.result;
        let unit = result.unit.in_system(system);
        let values =
            values.map(|value| result.unit.convert(value, unit).unwrap_or(value)).collect();
        Self { name: result.name, label: result.label, unit, choices: &[], values }
    }

    /// The inputs that some test gives.
    pub fn inputs(tests: &Tests, system: System) -> Vec<Self> {
        let mut quantities = Vec::new();
        for (index, input) in tests.calculator().inputs.iter().enumerate() {
            if !input.check_only && tests.cases().iter().any(|case| case.is_given(index)) {
                let values = tests.cases().iter().map(|case| case.values()[index]);
                quantities.push(Self::of_input(input, values, system));
            }
        }
        quantities
    }

    /// What the tests measured.
    pub fn measured(tests: &Tests, system: System) -> Self {
        Self::of_result(tests.calculator(), tests.measured().iter().copied(), system)
    }

    /// Its values in some rows alone.
    pub fn select(&self, rows: &[usize]) -> Self {
        Self { values: rows.iter().map(|&row| self.values[row]).collect(), ..*self }
    }

    /// The values that are not absent.
    pub fn present(&self) -> Vec<f64> {
        self.values.iter().copied().filter(|value| value.is_finite()).collect()
    }

    pub fn varies(&self) -> bool {
        !stats::is_constant(&self.present())
    }

    pub fn has_gaps(&self) -> bool {
        self.values.iter().any(|value| !value.is_finite())
    }

    /// Its label with its unit, for an axis or a column.
    pub fn title(&self) -> String {
        self.titled(self.label)
    }

    /// `words` with its unit.
    pub fn titled(&self, words: &str) -> String {
        titled(words, self.unit)
    }

    /// A value for a table.
    pub fn cell(&self, value: f64) -> String {
        self.choice(value).map_or_else(|| cell(value), String::from)
    }

    /// A value with its unit, to be read out.
    pub fn words(&self, value: f64) -> String {
        match self.choice(value) {
            Some(label) => label.into(),
            None if value.is_nan() => "not given".into(),
            None => self.unit.show(value),
        }
    }

    fn choice(&self, value: f64) -> Option<&'static str> {
        self.choices.get(value as usize).filter(|_| value.is_finite()).map(|choice| choice.label)
    }

    /// An empty plot of `other` against this quantity, which has a row for each of its choices.
    pub fn plot_against(&self, title: String, other: Axis) -> Plot {
        if self.choices.is_empty() {
            return Plot::new(title, Axis::around(self.title(), &self.values), Side::Scale(other));
        }
        let rows = self.choices.iter().map(|choice| Row::named(choice.label)).collect();
        Plot::new(title, other, Side::Rows(rows))
    }

    /// Where a row's dot goes in such a plot. The dots of one choice are spread over its height.
    pub fn point_against(&self, row: usize, other: f64) -> Point {
        if self.choices.is_empty() {
            return [self.values[row], other];
        }
        let spread = (row * 7 % 13) as f64 / 12.0 - 0.5;
        [other, self.values[row] + 0.6 * spread]
    }
}

/// `words` with a unit, for an axis or a column.
pub(super) fn titled(words: &str, unit: Unit) -> String {
    match unit.symbol() {
        "" => words.into(),
        symbol => format!("{words}, {symbol}"),
    }
}

/// A number for a table. One that is absent is blank.
pub(super) fn cell(value: f64) -> String {
    if value.is_nan() { String::new() } else { significant(value, 6) }
}

/// A number for the eye.
pub(super) fn short(value: f64) -> String {
    if value.is_nan() { String::new() } else { significant(value, 3) }
}

/// At most `most` places out of `count`, evenly spread.
pub fn spread_evenly(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let taken = count.min(most);
    (0..taken).map(move |at| (at as u64 * count as u64 / taken as u64) as usize)
}

impl Plot {
    /// Adds a series of `count` dots, or an even sample of a long one. `dot` places and words each.
    pub(super) fn add_dots(
        &mut self,
        ink: Ink,
        count: usize,
        dot: impl Fn(usize) -> (Point, String),
    ) {
        let radius = if count > 100 { 2.0 } else { 4.0 };
        for (at, words) in spread_evenly(count, MOST_DOTS).map(dot) {
            if (at[0] + at[1]).is_finite() {
                self.add_dot(at, ink, radius, words);
            }
        }
        if count > MOST_DOTS {
            let [drawn, all] = [MOST_DOTS, count].map(crate::tables::grouped);
            self.legend.push((ink, format!("{drawn} of {all} are drawn")));
        }
    }
}
