use super::{Background, Explanation, Lane, Mix, same, spread};
use crate::Result;

/// The worth of every coalition of the active players.
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    /// The number of players, active or not.
    pub players: usize,
    /// The players that can change the prediction. Bit `i` of a coalition stands for `active[i]`.
    pub active: Vec<usize>,
    /// The worth of each coalition.
    pub worth: Vec<f64>,
}

impl Table {
    /// Averages `evaluate` over the background. It gets one lane for each column, and writes the
    /// prediction for each coalition. Each column is a player. Those that do not `matter`, or that
    /// agree with the row, are left out of the coalitions.
    pub fn build(
        case: &[f64],
        background: &Background,
        matters: impl Fn(usize) -> bool,
        mut evaluate: impl FnMut(&Mix, &mut [f64]),
    ) -> Result<Self> {
        let active = background.active_players(case, matters)?;
        let size = 1usize << active.len();
        let (mut worth, mut own, mut wide) = (vec![0.0; size], vec![0.0; size], vec![0.0; size]);
        let mut lanes: Vec<Lane> =
            case.iter().map(|&value| Lane { players: 0, values: vec![value] }).collect();
        for (row, &weight) in background.weights().iter().enumerate() {
            let mut differing = 0u32;
            for (bit, &player) in active.iter().enumerate() {
                let theirs = background.rows().get(row, player);
                if same(theirs, case[player]) {
                    lanes[player].set(0, &[theirs]);
                } else {
                    lanes[player].set(1 << differing.count_ones(), &[theirs, case[player]]);
                    differing |= 1 << bit;
                }
            }
            let mix = Mix { players: differing.count_ones() as usize, lanes: &lanes };
            let own = &mut own[..mix.coalitions()];
            evaluate(&mix, own);
            spread(own, differing, size as u32 - 1, &mut wide);
            for (sum, value) in worth.iter_mut().zip(&wide) {
                *sum += weight * value;
            }
        }
        Ok(Self { players: case.len(), active, worth })
    }

    /// The base and each player's Shapley value.
    pub fn explanation(&self) -> Explanation {
        let count = self.active.len();
        let weights: Vec<f64> = (0..count).map(|size| weight(size, count - size - 1)).collect();
        let mut values = vec![0.0; self.players];
        for (bit, &player) in self.active.iter().enumerate() {
            values[player] = self
                .without(1 << bit)
                .map(|set| {
                    weights[set.count_ones() as usize]
                        * (self.worth[set | 1 << bit] - self.worth[set])
                })
                .sum();
        }
        Explanation { base: self.worth[0], values }
    }

    /// Shapley interaction values, as a symmetric matrix over all players. A pair's interaction is
    /// split equally between its two cells and the diagonal holds the main effects, so each row
    /// adds up to a Shapley value.
    pub fn interactions(&self) -> Vec<Vec<f64>> {
        let count = self.active.len();
        let weights: Vec<f64> =
            (2..=count).map(|size| weight(size - 2, count - size) / 2.0).collect();
        let mut matrix = vec![vec![0.0; self.players]; self.players];
        for (i, &first) in self.active.iter().enumerate() {
            for (j, &second) in self.active[..i].iter().enumerate() {
                let (a, b, worth) = (1 << i, 1 << j, &self.worth);
                let synergy =
                    |set: usize| worth[set | a | b] - worth[set | a] - worth[set | b] + worth[set];
                let half = self
                    .without(a | b)
                    .map(|set| weights[set.count_ones() as usize] * synergy(set))
                    .sum();
                (matrix[first][second], matrix[second][first]) = (half, half);
            }
        }
        for (player, value) in self.explanation().values.into_iter().enumerate() {
            matrix[player][player] = value - matrix[player].iter().sum::<f64>();
        }
        matrix
    }

    fn without(&self, players: usize) -> impl Iterator<Item = usize> {
        (0..self.worth.len()).filter(move |set| set & players == 0)
    }
}

/// The share of orders in which a player comes after `before` given players and ahead of `after`
/// others: `before! after! / (before + after + 1)!`.
pub fn weight(before: usize, after: usize) -> f64 {
    (1..=before)
        .fold(1.0 / (before + after + 1) as f64, |share, k| share * k as f64 / (after + k) as f64)
}
