//! The results of a batch as a file.

use std::ops::Range;

use bondline::Result;
use bondline::progress::Progress;
use bondline::tables::{Batch, Decimal, Outcome, Records, write_csv, write_xlsx};
use bondline_bridge::Job;
use serde::{Deserialize, Serialize};

use super::explain::players;
use super::{Kept, with_kept};

/// The rows that are computed at a time, and the rows in one piece of a CSV file.
const PIECE: usize = 2_000;

/// The results as a file. CSV comes in pieces, because each answer is copied several times on its
/// way to the page.
#[derive(Serialize, Deserialize)]
pub enum Export {
    /// The whole workbook.
    Xlsx,
    /// The piece that starts with this row.
    Csv(usize),
}

impl Job for Export {
    const NAME: &'static str = "export";
    /// The piece's bytes, and the job for the next if there is one.
    type Output = (Vec<u8>, Option<Export>);

    fn run(self, progress: Progress) -> Result<Self::Output> {
        with_kept(|kept| {
            let (batch, total) = (kept.batch()?, kept.table.len());
            let explained = Batch { explain: !kept.shares.is_empty(), ..batch.clone() };
            let records = Records::new(&explained);
            let piece = |start: usize| {
                // The page cancels by ending the worker, so the answer can be passed over.
                _ = progress.step(start, total);
                let outcomes = kept.outcomes(&batch, start..total.min(start + PIECE));
                outcomes.into_iter().map(|outcome| records.record(&outcome))
            };
            let Self::Csv(start) = self else {
                let rows =
                    [records.header()].into_iter().chain((0..total).step_by(PIECE).flat_map(piece));
                return Ok((write_xlsx([("Results", rows)])?, None));
            };
            let (decimal, mut bytes) = (kept.table.decimal().unwrap_or(Decimal::Point), Vec::new());
            if start == 0 {
                // Excel only takes CSV for UTF-8 if it begins with a byte-order mark.
                bytes.extend("\u{feff}".bytes().chain(write_csv([records.header()], decimal)));
            }
            bytes.extend(write_csv(piece(start), decimal));
            Ok((bytes, (start + PIECE < total).then_some(Self::Csv(start + PIECE))))
        })
    }
}

impl Kept {
    /// Computes some rows again, and gives them the Shapley values that were kept.
    fn outcomes(&self, batch: &Batch, rows: Range<usize>) -> Vec<Outcome> {
        let (players, mut outcomes) = (players(batch), batch.outcomes(rows));
        for Outcome { row, answer } in &mut outcomes {
            if let Ok(answer) = answer {
                answer.explained = self.shares.iter().find_map(|share| share.get(*row, &players));
            }
        }
        outcomes
    }
}
