//! The Shapley values of a table, which several workers share.

use std::ops::Range;

use bondline::Result;
use bondline::calculator::Case;
use bondline::model::Explained;
use bondline::progress::Progress;
use bondline::tables::Batch;
use bondline_bridge::Job;
use serde::{Deserialize, Serialize};

use super::Request;

/// Explains some of a table's rows.
#[derive(Serialize, Deserialize)]
pub struct Explain(pub Request, pub Range<usize>);

/// The Shapley values of some rows, packed closely.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Share {
    /// The rows that have values, in order.
    rows: Vec<Row>,
    /// Each value, with the place of its player.
    values: Vec<(u8, f64)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Row {
    row: usize,
    base: f64,
    values: Range<usize>,
}

impl Job for Explain {
    const NAME: &'static str = "explain-rows";
    type Output = Share;

    fn run(self, progress: Progress) -> Result<Share> {
        let Self(request, rows) = self;
        let opened = request.open()?;
        let batch = Batch { explain: true, ..opened.batch()? };
        let (players, mut share) = (players(&batch), Share::default());
        for start in rows.clone().step_by(batch.piece_rows()) {
            progress.step(start - rows.start, rows.len())?;
            let piece = start..rows.end.min(start + batch.piece_rows());
            let (good, cases): (Vec<usize>, Vec<Case>) =
                piece.filter_map(|row| Some((row, batch.table.case(row).ok()?))).unzip();
            for (row, explained) in good.into_iter().zip(batch.explain_all(&cases)) {
                if let Ok(explained) = explained {
                    share.push(row, &explained, &players);
                }
            }
        }
        Ok(share)
    }
}

impl Share {
    fn push(&mut self, row: usize, explained: &Explained, players: &[&str]) {
        let first = self.values.len();
        for &(name, value) in &explained.shapley {
            let place = players.iter().position(|&player| player == name);
            self.values.extend(place.map(|place| (place as u8, value)));
        }
        self.rows.push(Row { row, base: explained.base, values: first..self.values.len() });
    }

    /// The values of a row, if they are among these.
    pub(super) fn get(&self, row: usize, players: &[&'static str]) -> Option<Explained> {
        let found = &self.rows[self.rows.binary_search_by_key(&row, |it| it.row).ok()?];
        let named = |&(place, value): &(u8, f64)| (players[usize::from(place)], value);
        let shapley = self.values[found.values.clone()].iter().map(named).collect();
        Some(Explained { base: found.base, shapley })
    }
}

/// The names of what can have a Shapley value.
pub(super) fn players(batch: &Batch) -> Vec<&'static str> {
    batch.table.calculator().players().iter().map(|player| player.name).collect()
}
