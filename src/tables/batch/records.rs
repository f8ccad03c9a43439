//! The output of a batch: the table's own columns, and then the results.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::{Answer, Batch, Outcome};
use crate::checks::Verdict;
use crate::model::Remark;
use crate::tables::{Table, Value};

/// The columns that every batch adds.
const RESULTS: &[(&str, Added)] = &[
    ("estimate", Added::Result(|it| Some(it.assessment.prediction.estimate).into())),
    ("lower90", Added::Result(|it| it.assessment.prediction.lower90.into())),
    ("upper90", Added::Result(|it| it.assessment.prediction.upper90.into())),
    ("characteristic", Added::Result(|it| it.assessment.prediction.characteristic.into())),
    ("design", Added::Result(|it| it.assessment.prediction.design.into())),
    ("code_design", Added::Result(|it| it.assessment.code_design.into())),
    ("resistance", Added::Result(|it| it.assessment.resistance.into())),
    ("verdict", Added::Result(|it| it.assessment.verdict.map_or("", Verdict::name).into())),
    ("utilisation", Added::Result(|it| it.assessment.utilisation.into())),
    ("governs", Added::Result(|it| it.assessment.governs.unwrap_or_default().into())),
    ("outside", Added::Result(|it| it.assessment.prediction.outside.to_string().into())),
    ("reasons", Added::Result(|it| it.reasons().join(" ").into())),
    ("spread_low", Added::Result(|it| it.assessment.prediction.spread.map(|[low, _]| low).into())),
    ("spread_high", Added::Result(|it| it.assessment.prediction.spread.map(|[_, top]| top).into())),
    ("unit", Added::Result(|it| it.assessment.prediction.unit.symbol().into())),
    ("model", Added::Model),
    ("evidence", Added::Result(|it| it.assessment.prediction.evidence.name().into())),
    ("warnings", Added::Result(|it| sentences(&it.assessment.prediction.warnings))),
    ("notes", Added::Result(|it| sentences(&it.assessment.prediction.notes))),
    ("defaults", Added::Result(|it| sentences(&it.assessment.prediction.defaults))),
    ("error", Added::Error),
    ("source_row", Added::SourceRow),
];

/// What a column holds that a batch adds.
#[derive(Clone, Copy)]
enum Added {
    Result(fn(&Answer) -> Value<'static>),
    Model,
    Error,
    SourceRow,
    Detail(&'static str),
    Base,
    Shapley(&'static str),
    /// Of two players, by their places. A player's pair with itself is its main effect.
    Interaction(usize, usize),
}

/// The columns of a batch's output.
pub struct Records<'a> {
    table: &'a Table,
    model: &'a str,
    /// The place and the heading of each column of the table's own.
    own: Vec<(usize, String)>,
    added: Vec<(String, Added)>,
}

impl<'a> Records<'a> {
    /// The columns for what `batch` computes.
    pub fn new(batch: &'a Batch) -> Self {
        let calculator = batch.table.calculator();
        let mut added: Vec<(String, Added)> =
            RESULTS.iter().map(|&(heading, added)| (heading.into(), added)).collect();
        for detail in calculator.all_details() {
            added.push((detail.name.into(), Added::Detail(detail.name)));
        }
        let names: Vec<&str> = calculator.players().iter().map(|player| player.name).collect();
        if batch.explain {
            added.push(("base".into(), Added::Base));
            added
                .extend(names.iter().map(|name| (format!("shapley_{name}"), Added::Shapley(name))));
        }
        for first in (0..names.len()).filter(|_| batch.interactions) {
            for second in first..names.len() {
                let heading = format!("interaction_{}_{}", names[first], names[second]);
                added.push((heading, Added::Interaction(first, second)));
            }
        }
        let own = Self::own_headings(batch.table, added.iter().map(|(heading, _)| &**heading));
        Self { table: batch.table, model: batch.model().name(), own, added }
    }

    /// The place and the heading of each column of a table. A heading gains its column's letters if
    /// it is empty, repeats another or is `taken`.
    pub fn own_headings<'b>(
        table: &Table,
        taken: impl Iterator<Item = &'b str>,
    ) -> Vec<(usize, String)> {
        let mut seen: BTreeSet<String> = taken.map(String::from).collect();
        let mut headings = Vec::new();
        for (at, column) in table.columns().iter().enumerate().filter(|(_, it)| !it.is_margin()) {
            let mut heading = column.heading.clone();
            while heading.is_empty() || !seen.insert(heading.clone()) {
                heading = format!("{heading} (column {})", column.letters).trim_start().into();
            }
            headings.push((at, heading));
        }
        headings
    }

    /// The first row of the output.
    pub fn header(&self) -> Vec<Value<'a>> {
        let own = self.own.iter().map(|(_, heading)| heading);
        let added = self.added.iter().map(|(heading, _)| heading);
        own.chain(added).map(|heading| heading.clone().into()).collect()
    }

    /// The row for one outcome.
    pub fn record(&self, outcome: &Outcome) -> Vec<Value<'a>> {
        let own = self.own.iter().map(|&(column, _)| self.table.value(outcome.row, column));
        own.chain(self.added.iter().map(|&(_, added)| self.value(added, outcome))).collect()
    }

    fn value(&self, added: Added, outcome: &Outcome) -> Value<'a> {
        match (added, &outcome.answer) {
            (Added::SourceRow, _) => Value::Number(self.table.row_number(outcome.row) as f64),
            (Added::Error, Err(cause)) => cause.to_string().into(),
            (Added::Error, Ok(_)) | (_, Err(_)) => Value::Empty,
            (Added::Result(result), Ok(answer)) => result(answer),
            (Added::Model, Ok(_)) => self.model.into(),
            (Added::Detail(name), Ok(answer)) => answer.detail(name).into(),
            (Added::Base, Ok(answer)) => answer.explained.as_ref().map(|it| it.base).into(),
            (Added::Shapley(name), Ok(answer)) => answer.shapley(name).into(),
            (Added::Interaction(first, second), Ok(answer)) => {
                answer.interactions.as_ref().map(|matrix| matrix[first][second]).into()
            }
        }
    }
}

fn sentences(remarks: &[Remark]) -> Value<'static> {
    let length = remarks.iter().map(|it| it.field.len() + it.message.len() + 3).sum();
    let mut text = String::with_capacity(length);
    for remark in remarks {
        let gap = if text.is_empty() { "" } else { " " };
        write!(text, "{gap}{remark}").expect("a string takes any text");
    }
    text.into()
}
