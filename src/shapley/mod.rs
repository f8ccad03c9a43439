//! Exact interventional Shapley values: every coalition, no sampling.
//!
//! The worth of a coalition is the weighted mean, over the background, of the final prediction with
//! the case's values on the coalition. A coalition is a bit set of players, and indexes a
//! [`Table`].

mod block;
mod mix;
mod reference;
mod table;

pub use block::{Block, Rows};
pub use mix::{Lane, Mix, spread};
pub use reference::enumerate;
pub use table::{Table, weight};

use crate::numerics::Columns;
use crate::{Error, Result};

/// The most players that may differ between a case and its background and matter to the model.
pub const MAX_PLAYERS: usize = 16;

/// The cases that an explanation compares with.
#[derive(Debug, Clone, PartialEq)]
pub struct Background {
    rows: Columns,
    weights: Vec<f64>,
}

/// A prediction split among its players: `base` plus the sum of `values` is the prediction.
#[derive(Debug, Clone, PartialEq)]
pub struct Explanation {
    /// The mean prediction over the background.
    pub base: f64,
    /// Each player's Shapley value.
    pub values: Vec<f64>,
}

impl Background {
    /// Rows that count equally.
    pub fn new(rows: Columns) -> Result<Self> {
        let weights = vec![1.0; rows.rows()];
        Self::weighted(rows, weights)
    }

    /// Rows that count in proportion to their positive `weights`.
    pub fn weighted(rows: Columns, weights: Vec<f64>) -> Result<Self> {
        let total: f64 = weights.iter().sum();
        if weights.is_empty()
            || weights.len() != rows.rows()
            || !total.is_finite()
            || weights.iter().any(|&w| w <= 0.0)
        {
            return Err(Error::refused(
                "A background needs at least one row, and a positive weight for each.",
            ));
        }
        Ok(Self { rows, weights: weights.iter().map(|weight| weight / total).collect() })
    }

    /// The rows, with one column for each player.
    pub fn rows(&self) -> &Columns {
        &self.rows
    }

    /// The rows' weights, which add up to 1.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The players that `matter` and on which some row differs from `case`.
    pub fn active_players(
        &self,
        case: &[f64],
        matters: impl Fn(usize) -> bool,
    ) -> Result<Vec<usize>> {
        let is_active = |&player: &usize| matters(player) && self.differs(player, case[player]);
        few_enough((0..case.len()).filter(is_active).collect())
    }

    /// Whether some row has another value than `own` in `column`.
    fn differs(&self, column: usize, own: f64) -> bool {
        self.rows.column(column).iter().any(|&value| !same(value, own))
    }
}

/// The `active` players, unless there are too many to explain.
fn few_enough(active: Vec<usize>) -> Result<Vec<usize>> {
    if active.len() > MAX_PLAYERS {
        return Err(Error::refused(format!(
            "An exact explanation is limited to {MAX_PLAYERS} inputs that vary, and this one has \
             {}. Train the model on fewer inputs.",
            active.len()
        )));
    }
    Ok(active)
}

/// Equality under which two absent values, held as NaN, agree.
pub(crate) fn same(a: f64, b: f64) -> bool {
    a == b || (a.is_nan() && b.is_nan())
}
