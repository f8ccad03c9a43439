//! The results of a batch as a file.

use std::cell::RefCell;
use std::ops::Range;

use bondline::Result;
use bondline::progress::Progress;
use bondline::tables::{Batch, Decimal, Outcome, Records, write_csv, write_xlsx};
use bondline_bridge::Job;
use serde::{Deserialize, Serialize};

use super::explain::players;
use super::{Kept, with_kept};

/// The rows that are computed at a time, and the rows in one piece of a CSV file.
const PIECE_ROWS: usize = 500;
/// The bytes in one piece of a workbook.
const PIECE_BYTES: usize = 1 << 18;

thread_local! {
    /// The workbook whose pieces are being handed out.
    static WORKBOOK: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// One piece of the file of results. A file comes in pieces because each answer is copied several
/// times on its way to the page.
#[derive(Serialize, Deserialize)]
pub enum Export {
    /// The piece of a workbook that starts with this byte.
    Xlsx(usize),
    /// The piece of CSV that starts with this row.
    Csv(usize),
}

impl Job for Export {
    const NAME: &'static str = "export";
    /// The piece's bytes, and the job for the next if there is one.
    type Output = (Vec<u8>, Option<Export>);

    fn run(self, progress: Progress) -> Result<Self::Output> {
        match self {
            Self::Csv(start) => with_kept(|kept| csv_piece(kept, start, progress)),
            Self::Xlsx(start) => {
                if start == 0 {
                    WORKBOOK.set(with_kept(|kept| workbook(kept, progress))?);
                }
                Ok(WORKBOOK.with_borrow_mut(|workbook| workbook_piece(workbook, start)))
            }
        }
    }
}

fn csv_piece(kept: &Kept, start: usize, progress: Progress) -> Result<(Vec<u8>, Option<Export>)> {
    let (batch, total) = (kept.batch()?, kept.table.len());
    let (shown, end) = (kept.as_shown(&batch), total.min(start + PIECE_ROWS));
    let (records, decimal) = (Records::new(&shown), kept.table.decimal().unwrap_or(Decimal::Point));
    let mut bytes = Vec::new();
    if start == 0 {
        // Excel only takes CSV for UTF-8 if it begins with a byte-order mark.
        bytes.extend("\u{feff}".bytes().chain(write_csv([records.header()], decimal)));
    }
    progress.step(start, total)?;
    let outcomes = kept.outcomes(&batch, start..end);
    bytes.extend(write_csv(outcomes.iter().map(|outcome| records.record(outcome)), decimal));
    Ok((bytes, (end < total).then_some(Export::Csv(end))))
}

fn workbook(kept: &Kept, progress: Progress) -> Result<Vec<u8>> {
    let (batch, total) = (kept.batch()?, kept.table.len());
    let shown = kept.as_shown(&batch);
    let records = Records::new(&shown);
    let outcomes = (0..total).step_by(PIECE_ROWS).flat_map(|start| {
        // The page cancels by ending the worker, so the answer can be passed over.
        _ = progress.step(start, total);
        kept.outcomes(&batch, start..total.min(start + PIECE_ROWS))
    });
    let rows = outcomes.map(|outcome| records.record(&outcome));
    write_xlsx([("Results", [records.header()].into_iter().chain(rows))])
}

/// A piece of the workbook, which is forgotten after its last.
fn workbook_piece(workbook: &mut Vec<u8>, start: usize) -> (Vec<u8>, Option<Export>) {
    let end = workbook.len().min(start + PIECE_BYTES);
    let piece = workbook[start..end].to_vec();
    if end < workbook.len() {
        return (piece, Some(Export::Xlsx(end)));
    }
    *workbook = Vec::new();
    (piece, None)
}

impl Kept {
    /// The batch as its file shows it: with Shapley values, if those were kept.
    fn as_shown<'a>(&self, batch: &Batch<'a>) -> Batch<'a> {
        Batch { explain: !self.shares.is_empty(), ..batch.clone() }
    }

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
