//! The coalitions of several background rows at once.
//!
//! One row's lanes are so short that going from step to step costs more than the arithmetic. So
//! each value of a lane is a vector, with one number for each row of a block.

use super::{Background, Lane, Mix, Table, few_enough, same, spread};
use crate::Result;
use crate::numerics::vector::LANES;

/// One number for each row of a [`Block`].
pub type Rows = [f64; LANES];

/// Every mixture of a case with each of some background rows.
#[derive(Debug, Clone, Copy)]
pub struct Block<'a> {
    /// The number of players on which any of the rows differs from the case. They count from 0.
    pub players: usize,
    /// The number of rows. The rest of each vector repeats the last.
    pub rows: usize,
    /// One lane for each feature.
    pub lanes: &'a [Lane<Rows>],
}

impl Block<'_> {
    /// The bit set of all players.
    pub fn everyone(&self) -> u32 {
        (1 << self.players) - 1
    }

    /// Fills `out`, which has a vector for each coalition, with what `evaluate` gives for each row
    /// alone. That only meets the players which change one of the row's features.
    pub fn row_by_row(&self, out: &mut [Rows], mut evaluate: impl FnMut(&Mix, &mut [f64])) {
        let mut lanes = vec![Lane::default(); self.lanes.len()];
        let (mut own, mut wide) = (Vec::new(), vec![0.0; out.len()]);
        for row in 0..self.rows {
            for (lane, whole) in lanes.iter_mut().zip(self.lanes) {
                lane.players = whole.players;
                lane.values.clear();
                lane.values.extend(whole.values.iter().map(|rows| rows[row]));
                lane.drop_idle_players();
            }
            let players = lanes.iter().fold(0, |players, lane| players | lane.players);
            lanes.iter_mut().for_each(|lane| lane.renumber(players));
            let mix = Mix { players: players.count_ones() as usize, lanes: &lanes };
            own.resize(mix.coalitions(), 0.0);
            evaluate(&mix, &mut own);
            spread(&own, players, self.everyone(), &mut wide);
            for (rows, &value) in out.iter_mut().zip(&wide) {
                rows[row] = value;
            }
        }
        for rows in out.iter_mut().filter(|_| self.rows < LANES) {
            let last = rows[self.rows - 1];
            rows[self.rows..].fill(last);
        }
    }
}

impl Lane<Rows> {
    /// Drops the players if each row's value is the same whoever plays.
    pub fn settle(&mut self) {
        let first = self.values[0];
        let is_first = |rows: &Rows| rows.iter().zip(first).all(|(&a, b)| same(a, b));
        if self.values.iter().skip(1).all(is_first) {
            self.players = 0;
            self.values.truncate(1);
        }
    }
}

impl Table {
    /// Averages `evaluate` over the background. It gets one lane for each column, and writes the
    /// predictions for each coalition. Each player is a group of columns that change together, and
    /// a column in no group keeps the case's value.
    pub fn of_groups(
        case: &[f64],
        background: &Background,
        groups: &[Vec<usize>],
        mut evaluate: impl FnMut(&Block, &mut [Rows]),
    ) -> Result<Self> {
        let varies = |&player: &usize| {
            groups[player].iter().any(|&column| background.differs(column, case[column]))
        };
        let active = few_enough((0..groups.len()).filter(varies).collect())?;
        let size = 1usize << active.len();
        let (mut worth, mut wide) = (vec![0.0; size], vec![0.0; size]);
        let (mut predictions, mut means) = (Vec::new(), Vec::new());
        let mut lanes: Vec<Lane<Rows>> =
            case.iter().map(|&value| Lane { players: 0, values: vec![[value; LANES]] }).collect();
        let active_groups: Vec<&[usize]> = active.iter().map(|&it| &groups[it][..]).collect();

        for rows in alike_together(case, background, &active_groups).chunks(LANES) {
            let differing = fill_lanes(case, background, &active_groups, rows, &mut lanes);
            let players = differing.count_ones() as usize;
            predictions.resize(1 << players, [0.0; LANES]);
            evaluate(&Block { players, rows: rows.len(), lanes: &lanes }, &mut predictions);

            let weights: Vec<f64> = rows.iter().map(|&row| background.weights()[row]).collect();
            let mean = |of: &Rows| of.iter().zip(&weights).map(|(a, b)| a * b).sum::<f64>();
            means.clear();
            means.extend(predictions.iter().map(mean));
            spread(&means, differing, size as u32 - 1, &mut wide);
            worth.iter_mut().zip(&wide).for_each(|(sum, value)| *sum += value);
        }
        Ok(Self { players: groups.len(), active, worth })
    }
}

/// The rows of the background, in an order that keeps together those which differ from the case on
/// the same players. A block then has few players.
fn alike_together(case: &[f64], background: &Background, groups: &[&[usize]]) -> Vec<usize> {
    let differing = |row: usize| {
        let differs = |&column: &usize| !same(background.rows().get(row, column), case[column]);
        groups.iter().fold(0u32, |set, group| set << 1 | u32::from(group.iter().any(differs)))
    };
    let sets: Vec<u32> = (0..background.weights().len()).map(differing).collect();
    crate::numerics::order(sets.len(), &|a, b| sets[a].cmp(&sets[b]))
}

/// Sets the lanes of the `groups` for some `rows`, and gives the groups that differ as a bit set.
fn fill_lanes(
    case: &[f64],
    background: &Background,
    groups: &[&[usize]],
    rows: &[usize],
    lanes: &mut [Lane<Rows>],
) -> u32 {
    let mut differing = 0u32;
    for (bit, group) in groups.iter().enumerate() {
        let player = 1 << differing.count_ones();
        for &column in *group {
            let values = background.rows().column(column);
            let theirs = std::array::from_fn(|at| values[rows[at.min(rows.len() - 1)]]);
            lanes[column].set(player, &[theirs, [case[column]; LANES]]);
            lanes[column].settle();
            differing |= u32::from(lanes[column].players != 0) << bit;
        }
    }
    differing
}
