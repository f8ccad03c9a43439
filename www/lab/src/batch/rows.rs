//! One page of a batch's results.

use bondline::Result;
use bondline::checks::{Verdict, shown_utilisation};
use bondline::number::significant;
use bondline::progress::Progress;
use bondline::rounding::{down, down_beside, nearest};
use bondline::tables::{Answer, Batch, Outcome};
use bondline_bridge::Job;
use serde::{Deserialize, Serialize};

use super::with_kept;
use crate::read::cut;

/// The rows of one page of results.
pub const PAGE: usize = 25;
/// The most columns of the user's own that are shown beside the results. A download has them all.
const OWN_COLUMNS: usize = 2;

/// A column of results: its heading, whether that names the unit, and its cell.
type Figure = (&'static str, bool, fn(&Answer) -> Option<String>);

const FIGURES: [Figure; 6] = [
    ("Utilisation", false, |it| {
        Some(format!("{:.2}", shown_utilisation(it.assessment.utilisation?)))
    }),
    ("Demand", true, |it| Some(significant(it.assessment.demand?, 6))),
    ("Design resistance", true, |it| {
        Some(down_beside(it.assessment.resistance?, it.assessment.demand.unwrap_or(0.0)))
    }),
    ("Measured", true, |it| it.measured.map(nearest)),
    ("Estimate", true, |it| Some(nearest(it.assessment.prediction.estimate))),
    ("90 % of tests", false, |it| {
        let prediction = &it.assessment.prediction;
        Some(format!("{} to {}", down(prediction.lower90?), nearest(prediction.upper90?)))
    }),
];

/// Which rows to show.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Filter {
    #[default]
    All,
    Verdict(Verdict),
    Refused,
    Warned,
}

/// What the filters need to know of a row.
#[derive(Debug, Clone, Copy)]
pub(super) struct Standing {
    verdict: Option<Verdict>,
    refused: bool,
    warned: bool,
}

/// One page of the rows that pass a filter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rows {
    /// Which rows count.
    pub filter: Filter,
    /// The number of the page, from 0.
    pub page: usize,
}

/// Rows of results, ready to show.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Page {
    /// The headings of [`Line::own`].
    pub own: Vec<String>,
    /// The headings of [`Line::figures`].
    pub figures: Vec<String>,
    /// The rows.
    pub lines: Vec<Line>,
}

/// One row of results.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// Its number in the file, then some of the user's own cells.
    pub own: Vec<String>,
    /// Its verdict, with the governing mode in words.
    pub verdict: Option<(Verdict, String)>,
    /// Its numbers.
    pub figures: Vec<String>,
    /// Its error, or else the reasons for its verdict and its warnings.
    pub remarks: String,
    /// Whether it could not be computed.
    pub refused: bool,
}

impl Filter {
    /// Every filter.
    pub const ALL: [Self; 6] = [
        Self::All,
        Self::Verdict(Verdict::Fails),
        Self::Verdict(Verdict::NotVerified),
        Self::Verdict(Verdict::Ok),
        Self::Refused,
        Self::Warned,
    ];

    /// Its name in words.
    pub const fn label(self) -> &'static str {
        match self {
            Self::All => "All rows",
            Self::Verdict(verdict) => verdict.label(),
            Self::Refused => "Refused",
            Self::Warned => "With warnings",
        }
    }

    pub(super) fn passes(self, standing: Standing) -> bool {
        match self {
            Self::All => true,
            Self::Verdict(verdict) => standing.verdict == Some(verdict),
            Self::Refused => standing.refused,
            Self::Warned => standing.warned,
        }
    }
}

impl Standing {
    pub fn of(outcome: &Outcome) -> Self {
        let assessment = outcome.answer.as_ref().ok().map(|answer| &answer.assessment);
        Self {
            verdict: assessment.and_then(|it| it.verdict),
            refused: assessment.is_none(),
            warned: assessment.is_some_and(|it| !it.prediction.warnings.is_empty()),
        }
    }
}

impl Job for Rows {
    const NAME: &'static str = "rows";
    type Output = Page;

    fn run(self, _: Progress) -> Result<Page> {
        with_kept(|kept| {
            let batch = kept.batch()?;
            let passing =
                (0..kept.table.len()).filter(|&row| self.filter.passes(kept.standings[row]));
            Ok(Page::new(&batch, &batch.outcomes(passing.skip(self.page * PAGE).take(PAGE))))
        })
    }
}

impl Page {
    fn new(batch: &Batch, outcomes: &[Outcome]) -> Self {
        let (table, columns) = (batch.table, batch.table.columns());
        let is_own = |&at: &usize| columns[at].field.is_none() && !columns[at].empty;
        let own: Vec<usize> = (0..columns.len()).filter(is_own).take(OWN_COLUMNS).collect();
        let answers = || outcomes.iter().filter_map(|outcome| outcome.answer.as_ref().ok());
        let is_filled = |(_, _, cell): &Figure| answers().any(|answer| cell(answer).is_some());
        let figures: Vec<Figure> = FIGURES.into_iter().filter(is_filled).collect();

        let mut page = Self { own: vec!["Row".into()], ..Self::default() };
        page.own.extend(own.iter().map(|&at| cut(&columns[at].heading)));
        for &(heading, has_unit, _) in &figures {
            page.figures.push(match batch.unit().symbol() {
                unit if has_unit && !unit.is_empty() => format!("{heading}, {unit}"),
                _ => heading.into(),
            });
        }
        for outcome in outcomes {
            let mut line = Line::new(outcome, &figures);
            line.own.push(table.row_number(outcome.row).to_string());
            line.own.extend(own.iter().map(|&at| cut(table.text(outcome.row, at))));
            page.lines.push(line);
        }
        page
    }
}

impl Line {
    fn new(outcome: &Outcome, figures: &[Figure]) -> Self {
        let answer = match &outcome.answer {
            Ok(answer) => answer,
            Err(cause) => {
                let (figures, remarks) = (vec![String::new(); figures.len()], cause.to_string());
                return Self { figures, remarks, refused: true, ..Self::default() };
            }
        };
        let mut remarks = answer.reasons();
        for warning in &answer.assessment.prediction.warnings {
            if remarks.iter().all(|remark| *remark != warning.message) {
                remarks.push(warning.message.to_string());
            }
        }
        let governs = answer.assessment.governing().map_or("", |result| result.mode.label);
        Self {
            verdict: answer.assessment.verdict.map(|verdict| (verdict, governs.into())),
            figures: figures.iter().map(|(_, _, cell)| cell(answer).unwrap_or_default()).collect(),
            remarks: remarks.join(" "),
            ..Self::default()
        }
    }
}
