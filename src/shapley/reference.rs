use super::{Background, Table};
use crate::Result;

/// The coalition table of any function, by calling it on every mixture. Every fast path must equal
/// this.
pub fn enumerate(
    predict: impl Fn(&[f64]) -> f64,
    case: &[f64],
    background: &Background,
) -> Result<Table> {
    let active = background.active_players(case, |_| true)?;
    let mut worth = vec![0.0; 1 << active.len()];
    for (row, weight) in background.weights().iter().enumerate() {
        for (coalition, sum) in worth.iter_mut().enumerate() {
            let mut mixture = background.rows().row(row);
            for (_, &player) in
                active.iter().enumerate().filter(|(bit, _)| coalition >> bit & 1 == 1)
            {
                mixture[player] = case[player];
            }
            *sum += weight * predict(&mixture);
        }
    }
    Ok(Table { players: case.len(), active, worth })
}
