//! Computing a table. The results stay in the worker, which hands out a page of rows or a whole file.

use std::cell::RefCell;

use bondline::model::Survey;
use bondline::model::{Model, Tests};
use bondline::progress::Progress;
use bondline::reports::Leaderboard;
use bondline::tables::{
    Answer, Batch, Decimal, Outcome, Table, Value, counted, grouped, write_csv, write_xlsx,
};
use bondline::units::System;
use bondline::{Error, Result};
use bondline_bridge::Job;
use bondline_cases::Draft;
use serde::{Deserialize, Serialize};

use crate::read::{File, cut};
use crate::report::{Board, sample};

/// The rows of one page of results.
pub const PAGE: usize = 25;
/// The rows in one piece of a CSV file.
const EXPORTED: usize = 5_000;
/// The most refusals that are repeated above the results.
const CAUSES: usize = 3;
/// The most cases in a plot of Shapley values.
const SURVEYED: usize = 300;
/// The most columns of the user's own that are shown beside the results. A download has them all.
const OWN_COLUMNS: usize = 2;

thread_local! {
    static KEPT: RefCell<Option<Kept>> = const { RefCell::new(None) };
}

struct Kept {
    table: Table,
    model: Model,
    explain: bool,
    units: System,
    outcomes: Vec<Outcome>,
}

/// Computes every row.
#[derive(Serialize, Deserialize)]
pub struct Compute {
    /// The cases.
    pub file: File,
    /// The open case, for its method, its site tests and its units.
    pub draft: Draft,
    /// The model file, if the method is one of the user's own.
    pub own: Option<Vec<u8>>,
    /// Whether each row gets its Shapley values.
    pub explain: bool,
}

/// What came of a batch.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Computed {
    /// How many rows were computed and by what, each in a sentence.
    pub summary: Vec<String>,
    /// The number of rows.
    pub rows: usize,
    /// The number of rows that were refused.
    pub refused: usize,
    /// Why the first of them were.
    pub causes: Vec<String>,
    /// The number of rows with a warning.
    pub warned: usize,
    /// The errors of every model and formula, if there are measured results.
    pub board: Option<Board>,
    /// The Shapley values of the rows, or of an even sample of them.
    pub survey: Survey,
}

impl Job for Compute {
    const NAME: &'static str = "compute";
    type Output = Computed;

    fn run(self, progress: Progress) -> Result<Computed> {
        KEPT.set(None);
        let own: Vec<Model> =
            self.own.iter().map(|bytes| Model::from_bytes(bytes)).collect::<Result<_>>()?;
        let (table, model) = (self.file.open()?, self.draft.model(&own)?);
        let mut kept = Kept {
            table,
            model,
            explain: self.explain,
            units: self.draft.units,
            outcomes: Vec::new(),
        };
        let mut outcomes = Vec::with_capacity(kept.table.len());
        kept.batch()?.stream(progress, std::convert::identity, |piece| {
            outcomes.extend(piece);
            Ok::<_, Error>(())
        })?;
        kept.outcomes = outcomes;
        let answers: Vec<(usize, &Answer)> = kept
            .outcomes
            .iter()
            .filter_map(|it| Some((it.row, it.answer.as_ref().ok()?)))
            .collect();
        let (rows, evidence) = (kept.outcomes.len(), kept.model.evidence());
        let site = kept
            .model
            .calibration()
            .map(|site| format!(", calibrated on {}", counted(site.tests.len(), "site test")));
        let computed = Computed {
            summary: vec![
                format!("{} of {} computed.", grouped(answers.len()), counted(rows, "row")),
                format!(
                    "Method: {}{}. {}",
                    kept.model.title(),
                    site.unwrap_or_default(),
                    evidence.meaning()
                ),
            ],
            rows,
            refused: rows - answers.len(),
            causes: kept
                .outcomes
                .iter()
                .filter_map(|it| Some(it.answer.as_ref().err()?.to_string()))
                .take(CAUSES)
                .collect(),
            warned: answers
                .iter()
                .filter(|(_, answer)| !answer.assessment.prediction.warnings.is_empty())
                .count(),
            board: kept.board(&answers, !own.is_empty())?,
            survey: survey(&kept.model, &answers),
        };
        KEPT.set(Some(kept));
        Ok(computed)
    }
}

fn survey(model: &Model, answers: &[(usize, &Answer)]) -> Survey {
    let mut survey = Survey::default();
    for (_, Answer { case, .. }) in sample(answers, SURVEYED) {
        let Ok(explained) = model.explain(case, None) else { continue };
        let value = |name| {
            explained
                .shapley
                .iter()
                .find(|(input, _)| *input == name)
                .map_or(0.0, |&(_, value)| value)
        };
        survey.weights.push(1.0);
        survey.values.push(case.values().into());
        survey
            .shapley
            .push(model.calculator().inputs.iter().map(|input| value(input.name)).collect());
    }
    survey
}

impl Kept {
    fn batch(&self) -> Result<Batch<'_>> {
        Ok(Batch {
            explain: self.explain,
            units: self.units,
            ..Batch::new(&self.table, &self.model)?
        })
    }

    fn board(&self, answers: &[(usize, &Answer)], own: bool) -> Result<Option<Board>> {
        let measured = answers
            .iter()
            .filter_map(|&(row, answer)| Some((&answer.case, self.table.measured(row).ok()??)));
        let (measured, mut tests): (Vec<_>, _) =
            (measured.collect(), Tests::new(self.table.calculator()));
        sample(&measured, Tests::MAX_ROWS)
            .try_for_each(|&(case, measured)| tests.push(case.clone(), measured, ""))?;
        if tests.is_empty() {
            return Ok(None);
        }
        let further =
            Vec::from_iter((own || self.model.calibration().is_some()).then(|| self.model.clone()));
        let mut board = Leaderboard::of_models(&tests, &further)?;
        let sampled = tests.len() < measured.len();
        board.remarks.extend(
            sampled.then(|| {
                format!("These are an even sample of {}.", counted(measured.len(), "test"))
            }),
        );
        Board::new(&board, self.units).map(Some)
    }
}

fn with_kept<T>(job: impl FnOnce(&Kept) -> Result<T>) -> Result<T> {
    KEPT.with_borrow(|kept| {
        job(kept
            .as_ref()
            .ok_or_else(|| Error::refused("The results are gone. Compute them again."))?)
    })
}

/// Which rows to show.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Filter {
    #[default]
    All,
    Refused,
    Warned,
}

/// One page of the rows that pass a filter, by its number from 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rows(pub Filter, pub usize);

/// A row of results to show. Its numbers are in the calculator's own unit.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// Its number in the file, then some of the user's own cells.
    pub own: Vec<String>,
    /// The measured result, the estimate, the ends of the 90 % interval and the design resistance.
    pub numbers: [Option<f64>; 5],
    /// Its error, or else its warnings.
    pub remarks: String,
}

impl Job for Rows {
    const NAME: &'static str = "rows";
    /// The headings of [`Line::own`], and the rows.
    type Output = (Vec<String>, Vec<Line>);

    fn run(self, _: Progress) -> Result<Self::Output> {
        with_kept(|Kept { table, outcomes, .. }| {
            let own = table
                .columns()
                .iter()
                .enumerate()
                .filter(|(_, column)| column.field.is_none() && !column.empty);
            let own: Vec<_> = own.take(OWN_COLUMNS).collect();
            let wanted = |outcome: &&Outcome| match self.0 {
                Filter::All => true,
                Filter::Refused => outcome.answer.is_err(),
                Filter::Warned => outcome
                    .answer
                    .as_ref()
                    .is_ok_and(|answer| !answer.assessment.prediction.warnings.is_empty()),
            };
            let line = |Outcome { row, answer }: &Outcome| {
                let cells = own.iter().map(|&(column, _)| cut(table.text(*row, column)));
                let own = [table.row_number(*row).to_string()].into_iter().chain(cells).collect();
                match answer {
                    Err(cause) => Line { own, remarks: cause.to_string(), ..Line::default() },
                    Ok(answer @ Answer { measured, .. }) => {
                        let p = &answer.assessment.prediction;
                        let back = |value: Option<f64>| {
                            p.unit.convert(value?, table.calculator().result.unit)
                        };
                        let remarks = p
                            .warnings
                            .iter()
                            .map(|warning| warning.message.as_ref())
                            .collect::<Vec<_>>()
                            .join(" ");
                        Line {
                            own,
                            numbers: [
                                *measured,
                                Some(p.estimate),
                                p.lower90,
                                p.upper90,
                                answer.assessment.resistance,
                            ]
                            .map(back),
                            remarks,
                        }
                    }
                }
            };
            let headings = ["Row".into()]
                .into_iter()
                .chain(own.iter().map(|(_, column)| cut(&column.heading)))
                .collect();
            Ok((
                headings,
                outcomes.iter().filter(wanted).skip(self.1 * PAGE).take(PAGE).map(line).collect(),
            ))
        })
    }
}

/// The results as a file. CSV comes in pieces, because each answer is copied several times on its way to the page.
#[derive(Serialize, Deserialize)]
pub struct Export {
    /// Whether it is a workbook, and not CSV.
    pub xlsx: bool,
    /// The first row of this piece.
    pub start: usize,
}

impl Job for Export {
    const NAME: &'static str = "export";
    /// The piece's bytes, and the first row of the next if there is one.
    type Output = (Vec<u8>, Option<usize>);

    fn run(self, progress: Progress) -> Result<Self::Output> {
        with_kept(|kept| {
            let (batch, total) = (kept.batch()?, kept.outcomes.len());
            let end = if self.xlsx { total } else { total.min(self.start + EXPORTED) };
            let records = kept.outcomes[..end].iter().skip(self.start).map(|outcome| {
                // The page cancels by ending the worker, so the answer can be passed over.
                _ = progress.step(outcome.row, total);
                batch.record(outcome)
            });
            let header =
                (self.start == 0).then(|| batch.header().into_iter().map(Value::from).collect());
            let rows = header.into_iter().chain(records);
            if self.xlsx {
                return Ok((write_xlsx([("Results", rows)])?, None));
            }
            // Excel only takes CSV for UTF-8 if it begins with a byte-order mark.
            let mark = if self.start == 0 { "\u{feff}" } else { "" };
            let csv = write_csv(rows, kept.table.decimal().unwrap_or(Decimal::Point));
            Ok(([mark.as_bytes(), &csv].concat(), (end < total).then_some(end)))
        })
    }
}
