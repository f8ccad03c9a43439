//! Computing every row of a table.

use std::ops::Range;

use super::{Column, Table, Value};
use crate::calculator::Case;
use crate::checks::{Assessment, Checker};
use crate::model::{Explained, Model, Remark};
use crate::progress::Progress;
use crate::shapley::Background;
use crate::units::{System, Unit};
use crate::{Error, Result};

/// The pieces that are computed side by side, and so held in memory at once.
const PIECES: usize = 32;

/// The headings of the columns that every batch adds.
const RESULTS: [&str; 16] = [
    "estimate",
    "lower90",
    "upper90",
    "characteristic",
    "design",
    "code_design",
    "resistance",
    "spread_low",
    "spread_high",
    "unit",
    "model",
    "evidence",
    "warnings",
    "notes",
    "defaults",
    "error",
];

/// A table, a model and what to compute for each row.
#[derive(Debug, Clone, Copy)]
pub struct Batch<'a> {
    /// The cases.
    pub table: &'a Table,
    /// What predicts them.
    pub model: &'a Model,
    /// Whether to add Shapley values.
    pub explain: bool,
    /// Whether to add the Shapley interaction value of each pair of inputs.
    pub interactions: bool,
    /// The background of explanations, in place of the model's own.
    pub background: Option<&'a Background>,
    /// The units of the results.
    pub units: System,
}

/// What came of one row.
#[derive(Debug, Clone)]
pub struct Outcome {
    /// The row's place in its table.
    pub row: usize,
    /// Its results, or an error that names its row and column.
    pub answer: Result<Answer>,
}

/// The results of one row, in the batch's unit.
#[derive(Debug, Clone)]
pub struct Answer {
    /// Its inputs.
    pub case: Case,
    /// Its measured result, if it has one.
    pub measured: Option<f64>,
    /// The estimate and the check.
    pub assessment: Assessment,
    /// Its Shapley values, if they were asked for.
    pub explained: Option<Explained>,
    /// Its interaction values as a matrix over the inputs, if they were asked for. A row adds up to a Shapley value.
    pub interactions: Option<Vec<Vec<f64>>>,
}

impl<'a> Batch<'a> {
    /// A batch of plain predictions. It refuses a table whose columns are not settled.
    pub fn new(table: &'a Table, model: &'a Model) -> Result<Self> {
        let (own, other) = (model.calculator().name, table.calculator().name);
        if own != other {
            return Err(Error::refused(format!("This model is for {own}, not for {other}.")));
        }
        table.check()?;
        Ok(Self {
            table,
            model,
            explain: false,
            interactions: false,
            background: None,
            units: System::Si,
        })
    }

    /// The unit of the results.
    pub fn unit(&self) -> Unit {
        self.table.calculator().result.unit.in_system(self.units)
    }

    /// Computes all rows in pieces, on all cores with the `parallel` feature. `shape` turns each piece into what is
    /// wanted of it, and `take` receives those in order. Memory does not grow with the number of rows.
    pub fn stream<T: Send, E: From<Error>>(
        &self,
        progress: Progress,
        shape: impl Fn(Vec<Outcome>) -> T + Sync,
        mut take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let slow = self.interactions || (self.explain && !self.model.explains_together());
        let (rows, size) = (self.table.len(), if slow { 8 } else { 512 });
        for start in (0..rows).step_by(size * PIECES) {
            let piece = |index: usize| {
                (start + index * size).min(rows)..(start + (index + 1) * size).min(rows)
            };
            let count = (rows - start).div_ceil(size).min(PIECES);
            let pieces = Progress::silent()
                .each(count, |index, _| Ok(shape(self.outcomes(piece(index)))))?;
            pieces.into_iter().try_for_each(&mut take)?;
            progress.step(piece(PIECES).start, rows)?;
        }
        Ok(())
    }

    /// Computes some rows.
    pub fn outcomes(&self, rows: Range<usize>) -> Vec<Outcome> {
        let mut cases = Vec::with_capacity(rows.len());
        let read: Vec<Result<()>> =
            rows.clone().map(|row| self.table.case(row).map(|case| cases.push(case))).collect();
        let mut explanations = self
            .model
            .explain_all(if self.explain { &cases } else { &[] }, self.background)
            .into_iter();
        let assessments = match Checker::new(self.model) {
            Ok(checker) => checker.assess_all(&cases, &[], System::Si),
            Err(cause) => vec![Err(cause); cases.len()],
        };
        let mut answers = assessments.into_iter().zip(cases);
        let outcome = |(row, read): (usize, Result<()>)| {
            let answer = read.and_then(|()| {
                let (prediction, case) = answers.next().expect("each case has a prediction");
                let explained = explanations.next().transpose();
                let answer = prediction
                    .and_then(|prediction| self.answer(row, case, prediction, explained?));
                answer.map_err(|cause| self.table.located(row, cause))
            });
            Outcome { row, answer }
        };
        rows.zip(read).map(outcome).collect()
    }

    fn answer(
        &self,
        row: usize,
        case: Case,
        mut assessment: Assessment,
        explained: Option<Explained>,
    ) -> Result<Answer> {
        let measured = self.table.measured(row).unwrap_or_else(|cause| {
            let field = self.table.calculator().result.name;
            assessment
                .prediction
                .warnings
                .push(Remark { field, message: cause.to_string().into() });
            None
        });
        let coalitions =
            self.interactions.then(|| self.model.table(&case, self.background)).transpose()?;
        let interactions = coalitions.map(|table| table.interactions());
        Ok(Answer { case, measured, assessment, explained, interactions }.in_system(self.units))
    }

    /// The heading of each column of the output: the table's own, then the results.
    pub fn header(&self) -> Vec<String> {
        let inputs = &self.table.calculator().inputs;
        let mut added: Vec<String> = RESULTS.map(String::from).into();
        added.extend(self.table.calculator().all_details().map(|output| output.name.into()));
        if self.explain {
            added.push("base".into());
            added.extend(inputs.iter().map(|input| format!("shapley_{}", input.name)));
        }
        added.extend(
            self.pairs().map(|(a, b)| format!("interaction_{}_{}", inputs[a].name, inputs[b].name)),
        );
        self.own_headings(&added).into_iter().map(|(_, heading)| heading).chain(added).collect()
    }

    /// The place and the heading of each column of the table, changed where they are empty, repeat each other or are `taken`.
    pub fn own_headings(&self, taken: &[String]) -> Vec<(usize, String)> {
        let mut seen: std::collections::BTreeSet<String> = taken.iter().cloned().collect();
        let name = |(at, column): (usize, &Column)| {
            let mut name = column.heading.clone();
            while name.is_empty() || !seen.insert(name.clone()) {
                name = format!("{name} (column {})", column.letters).trim_start().into();
            }
            (at, name)
        };
        self.own_columns().map(name).collect()
    }

    /// The table's columns, but for margins with neither a heading nor a value.
    fn own_columns(&self) -> impl Iterator<Item = (usize, &Column)> {
        self.table
            .columns()
            .iter()
            .enumerate()
            .filter(|(_, column)| !(column.empty && column.heading.is_empty()))
    }

    /// One row of the output, under [`header`](Self::header).
    pub fn record(&self, outcome: &Outcome) -> Vec<Value<'a>> {
        let (table, calculator) = (self.table, self.table.calculator());
        let mut values: Vec<Value> =
            self.own_columns().map(|(column, _)| table.value(outcome.row, column)).collect();
        let answer = outcome.answer.as_ref().ok();
        let prediction = answer.map(|answer| &answer.assessment.prediction);
        match &outcome.answer {
            Ok(Answer { assessment, .. }) => {
                let p = &assessment.prediction;
                let [low, high] = p.spread.map_or([None; 2], |ends| ends.map(Some));
                values.extend(
                    [
                        Some(p.estimate),
                        p.lower90,
                        p.upper90,
                        p.characteristic,
                        p.design,
                        assessment.code_design,
                        assessment.resistance,
                        low,
                        high,
                    ]
                    .map(Value::from),
                );
                values.extend(
                    [p.unit.symbol(), self.model.name(), p.evidence.name()].map(Value::from),
                );
                let joined = |remarks: &Vec<Remark>| {
                    remarks.iter().map(Remark::to_string).collect::<Vec<_>>().join(" ")
                };
                values.extend(
                    [&p.warnings, &p.notes, &p.defaults].map(|remarks| joined(remarks).into()),
                );
                values.push(Value::Empty);
            }
            Err(cause) => {
                values.resize(values.len() + RESULTS.len() - 1, Value::Empty);
                values.push(cause.to_string().into());
            }
        }
        let detail = |name| {
            Some(prediction?.details.iter().find(|detail| detail.output.name == name)?.value)
        };
        values.extend(calculator.all_details().map(|output| detail(output.name).into()));
        if self.explain {
            values.push(answer.and_then(|answer| Some(answer.explained.as_ref()?.base)).into());
            values.extend(
                calculator
                    .inputs
                    .iter()
                    .map(|input| answer.and_then(|answer| answer.shapley(input.name)).into()),
            );
        }
        let matrix = answer.and_then(|answer| answer.interactions.as_ref());
        values.extend(self.pairs().map(|(a, b)| matrix.map(|matrix| matrix[a][b]).into()));
        values
    }

    /// The pairs of inputs that have a column of interaction values. An input's pair with itself is its main effect.
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let count = if self.interactions { self.table.calculator().inputs.len() } else { 0 };
        (0..count).flat_map(move |a| (a..count).map(move |b| (a, b)))
    }
}

impl Answer {
    /// The Shapley value of an input, if it has one.
    pub fn shapley(&self, input: &str) -> Option<f64> {
        self.explained
            .as_ref()?
            .shapley
            .iter()
            .find(|(name, _)| *name == input)
            .map(|&(_, value)| value)
    }

    fn in_system(mut self, system: System) -> Self {
        let from = self.assessment.prediction.unit;
        let unit = from.in_system(system);
        self.assessment = self.assessment.in_system(system);
        let explained = self.explained.iter_mut().flat_map(|Explained { base, shapley }| {
            shapley.iter_mut().map(|(_, value)| value).chain([base])
        });
        self.measured
            .iter_mut()
            .chain(explained)
            .chain(self.interactions.iter_mut().flatten().flatten())
            .for_each(|value| *value = from.convert(*value, unit).unwrap_or(*value));
        self
    }
}
