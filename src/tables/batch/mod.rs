//! Computing and checking every row of a table.

mod records;

pub use records::Records;

use std::ops::Range;

use super::Table;
use crate::calculator::Case;
use crate::checks::{Assessment, Checker};
use crate::model::{Explained, Model, Remark};
use crate::progress::Progress;
use crate::shapley::Background;
use crate::units::{System, Unit};
use crate::{Error, Result};

/// The pieces that are computed side by side, and so held in memory at once.
const PIECES: usize = 32;
/// The rows of a piece. Rows that are explained one by one come in smaller pieces, so that the work
/// is shared evenly and progress is seen.
const PIECE_ROWS: usize = 512;
const SLOW_PIECE_ROWS: usize = 32;

/// A table, a model and what to compute for each row.
#[derive(Debug, Clone)]
pub struct Batch<'a> {
    /// The cases.
    pub table: &'a Table,
    /// What predicts and checks them.
    pub checker: Checker,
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
    /// Its results, or an error that names its row and column. A failed check is no error.
    pub answer: Result<Answer>,
}

/// The results of one row, in the batch's units.
#[derive(Debug, Clone)]
pub struct Answer {
    /// Its inputs.
    pub case: Case,
    /// Its measured result, if it has one.
    pub measured: Option<f64>,
    /// The estimate, the modes and the verdict.
    pub assessment: Assessment,
    /// Its Shapley values, if they were asked for.
    pub explained: Option<Explained>,
    /// Its interaction values as a matrix over the players, if they were asked for. A row adds up
    /// to a Shapley value.
    pub interactions: Option<Vec<Vec<f64>>>,
}

impl<'a> Batch<'a> {
    /// A batch without explanations. It refuses a table whose columns are not settled.
    pub fn new(table: &'a Table, model: &Model) -> Result<Self> {
        let (own, other) = (model.calculator().name, table.calculator().name);
        if own != other {
            return Err(Error::refused(format!("This model is for {own}, not for {other}.")));
        }
        table.check()?;
        Ok(Self {
            table,
            checker: Checker::new(model)?,
            explain: false,
            interactions: false,
            background: None,
            units: System::Si,
        })
    }

    /// The model that gives the estimates.
    pub fn model(&self) -> &Model {
        self.checker.model()
    }

    /// The unit of the results.
    pub fn unit(&self) -> Unit {
        self.table.calculator().result.unit.in_system(self.units)
    }

    /// The number of rows that are best computed at a time.
    pub fn piece_rows(&self) -> usize {
        let is_slow = self.interactions || (self.explain && !self.model().explains_together());
        if is_slow { SLOW_PIECE_ROWS } else { PIECE_ROWS }
    }

    /// Computes all rows in pieces, on all cores with the `parallel` feature. `shape` turns each
    /// piece into what is wanted of it, and `take` receives those in order. Memory does not grow
    /// with the number of rows.
    pub fn stream<T: Send, E: From<Error>>(
        &self,
        progress: Progress,
        shape: impl Fn(Vec<Outcome>) -> T + Sync,
        mut take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let (rows, size) = (self.table.len(), self.piece_rows());
        let pieces: Vec<Range<usize>> =
            (0..rows).step_by(size).map(|start| start..rows.min(start + size)).collect();
        for round in pieces.chunks(PIECES) {
            let compute = |at: usize, _: Progress| Ok(shape(self.outcomes(round[at].clone())));
            for shaped in Progress::silent().each(round.len(), compute)? {
                take(shaped)?;
            }
            progress.step(round[round.len() - 1].end, rows)?;
        }
        Ok(())
    }

    /// Computes some rows.
    pub fn outcomes(&self, rows: impl IntoIterator<Item = usize>) -> Vec<Outcome> {
        let (mut cases, mut demands, mut read) = (Vec::new(), Vec::new(), Vec::new());
        for row in rows {
            let given = self.table.case(row).and_then(|case| Ok((case, self.table.demand(row)?)));
            read.push((row, given.as_ref().err().cloned()));
            if let Ok((case, demand)) = given {
                cases.push(case);
                demands.push(demand);
            }
        }
        let assessments = self.checker.assess_all(&cases, &demands, self.units);
        let mut explanations =
            self.explain_all(if self.explain { &cases } else { &[] }).into_iter();
        let mut assessed = cases.into_iter().zip(assessments);

        let mut outcomes = Vec::with_capacity(read.len());
        for (row, refusal) in read {
            let answer = match refusal {
                Some(cause) => Err(cause),
                None => {
                    let (case, assessment) = assessed.next().expect("each case is assessed");
                    let answer = self.answer(row, case, assessment, explanations.next());
                    answer.map_err(|cause| self.table.located(row, cause))
                }
            };
            outcomes.push(Outcome { row, answer });
        }
        outcomes
    }

    /// The Shapley values of some cases, in the batch's unit.
    pub fn explain_all(&self, cases: &[Case]) -> Vec<Result<Explained>> {
        let mut all = self.model().explain_all(cases, self.background);
        for explained in all.iter_mut().flatten() {
            explained.base = self.converted(explained.base);
            for (_, value) in &mut explained.shapley {
                *value = self.converted(*value);
            }
        }
        all
    }

    fn answer(
        &self,
        row: usize,
        case: Case,
        assessment: Result<Assessment>,
        explained: Option<Result<Explained>>,
    ) -> Result<Answer> {
        let mut assessment = assessment?.in_system(self.units);
        let measured = self.table.measured(row).unwrap_or_else(|cause| {
            let (field, message) = (self.table.calculator().result.name, cause.to_string().into());
            assessment.prediction.warnings.push(Remark { field, message });
            None
        });
        Ok(Answer {
            measured: measured.map(|value| self.converted(value)),
            explained: explained.transpose()?,
            interactions: self.interactions.then(|| self.interactions_of(&case)).transpose()?,
            assessment,
            case,
        })
    }

    fn interactions_of(&self, case: &Case) -> Result<Vec<Vec<f64>>> {
        let mut matrix = self.model().table(case, self.background)?.interactions();
        for value in matrix.iter_mut().flatten() {
            *value = self.converted(*value);
        }
        Ok(matrix)
    }

    /// A value in the result's own unit, in the batch's.
    fn converted(&self, value: f64) -> f64 {
        self.table.calculator().result.unit.convert(value, self.unit()).unwrap_or(value)
    }
}

impl Answer {
    /// The Shapley value of a player, if it has one.
    pub fn shapley(&self, player: &str) -> Option<f64> {
        let values = &self.explained.as_ref()?.shapley;
        values.iter().find(|(name, _)| *name == player).map(|&(_, value)| value)
    }

    /// A further result, in the unit of its name.
    pub fn detail(&self, name: &str) -> Option<f64> {
        let details = &self.assessment.prediction.details;
        details.iter().find(|detail| detail.output.name == name).map(|detail| detail.value)
    }

    /// Why the verdict is not OK, and what would help.
    pub fn reasons(&self) -> Vec<String> {
        if self.assessment.verdict.is_none() {
            return Vec::new();
        }
        let failed = self.assessment.modes.iter().filter(|result| result.fails());
        let mut reasons: Vec<String> = failed
            .map(|it| format!("{} fails. {}", it.mode.label, it.mode.remedy).trim_end().into())
            .collect();
        reasons.extend(self.assessment.reasons().iter().map(|it| it.message.to_string()));
        reasons
    }
}
