//! Computing every row once, to say what came of the table as a whole.

use bondline::calculator::Case;
use bondline::model::{ExplainedCases, Tests};
use bondline::progress::Progress;
use bondline::reports::Leaderboard;
use bondline::tables::{Outcome, counted, grouped};
use bondline::{Error, Result};
use bondline_bridge::Job;
use serde::{Deserialize, Serialize};

use super::rows::Standing;
use super::{Filter, KEPT, Kept, Request, Share};
use crate::report::{Board, sample};

/// The most refusals that are repeated above the results.
const CAUSES: usize = 3;
/// The most cases in a plot of Shapley values.
const PLOTTED: usize = 300;

/// Computes every row. The shares hold their Shapley values, if a download is to have them.
#[derive(Serialize, Deserialize)]
pub struct Compute(pub Request, pub Vec<Share>);

/// What came of a batch.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Computed {
    /// How many rows were computed and by what, each in a sentence.
    pub summary: Vec<String>,
    /// What is assumed for the inputs that have no column, each in a sentence.
    pub defaults: Vec<String>,
    /// The filters that some rows pass, with their number.
    pub counts: Vec<(Filter, usize)>,
    /// Why the first of the refused rows were refused.
    pub causes: Vec<String>,
    /// The errors of every model and formula, if there are measured results.
    pub board: Option<Board>,
    /// The Shapley values of the rows, or of an even sample of them.
    pub explained: ExplainedCases,
}

impl Computed {
    /// The number of rows that pass a filter.
    pub fn count(&self, filter: Filter) -> usize {
        self.counts.iter().find(|(it, _)| *it == filter).map_or(0, |&(_, count)| count)
    }
}

impl Job for Compute {
    const NAME: &'static str = "compute";
    type Output = Computed;

    fn run(self, progress: Progress) -> Result<Computed> {
        KEPT.set(None);
        let Self(request, shares) = self;
        let is_own = request.own.is_some();
        let mut kept = Kept { shares, ..request.open()? };
        let mut standings = Vec::with_capacity(kept.table.len());
        let stand = |outcomes: Vec<Outcome>| outcomes.iter().map(Standing::of).collect::<Vec<_>>();
        kept.batch()?.stream(progress, stand, |piece| {
            standings.extend(piece);
            Ok::<_, Error>(())
        })?;
        kept.standings = standings;
        let computed = kept.computed(is_own)?;
        KEPT.set(Some(kept));
        Ok(computed)
    }
}

impl Kept {
    fn computed(&self, is_own: bool) -> Result<Computed> {
        let (refused, good): (Vec<usize>, Vec<usize>) =
            (0..self.table.len()).partition(|&row| Filter::Refused.passes(self.standings[row]));
        let count = |filter: Filter| self.standings.iter().filter(|&&it| filter.passes(it)).count();
        let counts = Filter::ALL.into_iter().map(|filter| (filter, count(filter)));
        let first_refused = self.batch()?.outcomes(refused.into_iter().take(CAUSES));
        let cause = |outcome: Outcome| Some(outcome.answer.err()?.to_string());
        let plotted: Result<Vec<Case>> =
            sample(&good, PLOTTED).map(|&row| self.table.case(row)).collect();
        Ok(Computed {
            summary: self.summary(good.len()),
            defaults: good.first().map_or(Ok(Vec::new()), |&row| self.defaults(row))?,
            counts: counts.filter(|&(_, count)| count > 0).collect(),
            causes: first_refused.into_iter().filter_map(cause).collect(),
            board: self.board(&good, is_own)?,
            explained: ExplainedCases::of_cases(&self.model, &plotted?),
        })
    }

    fn summary(&self, computed: usize) -> Vec<String> {
        let site = self.model.calibration().map(|site| counted(site.tests.len(), "site test"));
        let site = site.map(|tests| format!(", calibrated on {tests}")).unwrap_or_default();
        vec![
            format!("{} of {} computed.", grouped(computed), counted(self.table.len(), "row")),
            format!("Method: {}{site}.", self.model.title()),
            self.model.evidence().meaning().into(),
        ]
    }

    /// What a good row says of the inputs that have no column.
    fn defaults(&self, row: usize) -> Result<Vec<String>> {
        let has_column = |name: &str| {
            let mut fields = self.table.columns().iter().filter_map(|it| self.table.field_of(it));
            fields.any(|field| field.name == name)
        };
        let answer = self.batch()?.outcomes([row]).remove(0).answer?;
        let defaults = answer.assessment.prediction.defaults.into_iter();
        Ok(defaults.filter(|it| !has_column(it.field)).map(|it| it.to_string()).collect())
    }

    /// The errors of every method on the `good` rows that have a measured result.
    fn board(&self, good: &[usize], is_own: bool) -> Result<Option<Board>> {
        let shown = good.iter().copied().filter(|&row| !self.table.is_hidden(row));
        let measured: Vec<(usize, f64)> =
            shown.filter_map(|row| Some((row, self.table.measured(row).ok()??))).collect();
        let mut tests = Tests::new(self.table.calculator());
        for &(row, result) in sample(&measured, Tests::MAX_ROWS) {
            tests.push(self.table.case(row)?, result, "")?;
        }
        if tests.is_empty() {
            return Ok(None);
        }
        let chosen = (is_own || self.model.calibration().is_some()).then(|| self.model.clone());
        let mut board = Leaderboard::of_models(&tests, chosen.as_slice())?;
        if tests.len() < measured.len() {
            let all = counted(measured.len(), "test");
            board.remarks.push(format!("These are an even sample of {all}."));
        }
        Board::new(&board, self.units).map(Some)
    }
}
