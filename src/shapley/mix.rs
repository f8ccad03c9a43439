use crate::numerics::Columns;

/// The values that one quantity takes over the coalitions of a case and one background row.
///
/// A quantity depends on a few players only, so it is held once for each subset of those.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Lane<T = f64> {
    /// The players that it depends on, as a bit set.
    pub players: u32,
    /// One value for each subset of `players`, lowest player in the lowest bit: the first is the
    /// background row's, and the last is the case's.
    pub values: Vec<T>,
}

/// Every mixture of a case and one background row.
#[derive(Debug, Clone, Copy)]
pub struct Mix<'a> {
    /// The number of players on which the two differ. They are numbered from 0.
    pub players: usize,
    /// One lane for each feature.
    pub lanes: &'a [Lane],
}

impl<T: Copy> Lane<T> {
    /// Replaces the contents, keeping the allocation.
    pub fn set(&mut self, players: u32, values: &[T]) {
        self.players = players;
        self.values.clear();
        self.values.extend_from_slice(values);
    }

    /// Writes its value for each subset of `players`, which includes its own, to `out`.
    pub fn spread(&self, players: u32, out: &mut [T]) {
        spread(&self.values, self.players, players, out);
    }
}

impl Lane {
    /// Numbers its players as in a game of `players` alone, which include its own.
    pub(super) fn renumber(&mut self, players: u32) {
        let (mut left, mut renumbered) = (self.players, 0);
        while left != 0 {
            let lowest = 1 << left.trailing_zeros();
            renumbered |= 1 << (players & (lowest - 1)).count_ones();
            left ^= lowest;
        }
        self.players = renumbered;
    }

    /// Drops each player that never changes the value.
    pub(super) fn drop_idle_players(&mut self) {
        let (mut left, mut stride) = (self.players, 1);
        while left != 0 {
            let lowest = 1 << left.trailing_zeros();
            left ^= lowest;
            // Runs of `stride` values without the player and with it take turns.
            let agrees =
                |runs: &[f64]| (0..stride).all(|at| super::same(runs[at], runs[stride + at]));
            if self.values.chunks(2 * stride).all(agrees) {
                let mut places = 0..;
                self.values.retain(|_| places.next().is_some_and(|place| place & stride == 0));
                self.players ^= lowest;
            } else {
                stride *= 2;
            }
        }
    }
}

impl Mix<'_> {
    /// The number of coalitions.
    pub fn coalitions(&self) -> usize {
        1 << self.players
    }

    /// The bit set of all players.
    pub fn everyone(&self) -> u32 {
        (1 << self.players) - 1
    }

    /// The features of every coalition, as rows.
    pub fn columns(&self) -> Columns {
        let mut columns = Columns::zeros(self.coalitions(), self.lanes.len());
        for (index, lane) in self.lanes.iter().enumerate() {
            lane.spread(self.everyone(), columns.column_mut(index));
        }
        columns
    }
}

/// Turns `values` over the subsets of `from` into values over the subsets of `to`, which includes
/// `from`.
pub fn spread<T: Copy>(values: &[T], from: u32, to: u32, out: &mut [T]) {
    if from == to {
        return out.copy_from_slice(values);
    }
    if from == 0 {
        return out.fill(values[0]);
    }
    let top = 1 << to.ilog2();
    let (without, with) = out.split_at_mut(out.len() / 2);
    if from & top == 0 {
        spread(values, from, to ^ top, without);
        with.copy_from_slice(without);
    } else {
        let (low, high) = values.split_at(values.len() / 2);
        spread(low, from ^ top, to ^ top, without);
        spread(high, from ^ top, to ^ top, with);
    }
}
