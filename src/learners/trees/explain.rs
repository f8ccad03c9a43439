//! Shapley values of a sum of trees, without a table of coalitions.
//!
//! The background goes down each tree as a bit set. Where a row and the case part, the walk goes both ways, with the
//! player forced in on the case's side and out on the row's. A leaf reached with `a` players in and `b` out gives
//! `(a-1)! b!/(a+b)!` of its value to each that is in, and takes `a! (b-1)!/(a+b)!` from each that is out.

use super::blocks::{self, BLOCK};
use super::cuts::Bins;
use super::ensemble::Ensemble;
use super::walk::Walk;
use crate::Result;
use crate::shapley::{Background, Explanation, MAX_PLAYERS, weight};
use fearless_simd::{Level, dispatch};
use std::hint::select_unpredictable as select;

/// The background rows in one walk.
const ROWS: usize = 2 * BLOCK;

/// Background rows that have come the same way, and the players that this took.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Party {
    rows: u128,
    forced_in: u16,
    forced_out: u16,
}

/// How one test divides the background.
#[derive(Clone, Copy, Default)]
struct Fork {
    /// The rows that go the case's way.
    along: u128,
    /// The rows that go the other way.
    apart: u128,
    /// The feature's player, as a bit set.
    player: u16,
    /// 1 if the case goes right.
    side: u32,
}

/// What each set of players has gained from being forced in, and lost from being forced out, in steps.
struct Ledger {
    gained: Vec<f64>,
    lost: Vec<f64>,
    /// For `a` players in and `b` out: the share of each that is in, of each that is out, and of the base.
    shares: Vec<[f64; 3]>,
    base: f64,
}

pub fn explain(ensemble: &Ensemble, case: &[f64], background: &Background) -> Result<Explanation> {
    let active = background.active_players(case, |feature| ensemble.cuts.uses(feature))?;
    let mut ledger = Ledger::new(active.len());
    for (part, weights) in background.weights().chunks(ROWS).enumerate() {
        let bins = ensemble.cuts.bin_rows(background.rows(), part * ROWS, weights.len());
        let forks = forks(ensemble, case, &active, &bins);
        let everyone = u128::MAX >> (ROWS - weights.len());
        if weights.iter().all(|&weight| weight == weights[0]) {
            let each = weights[0];
            dispatch!(Level::new(), _ => ledger.walk(ensemble, &forks, everyone, |rows| each * f64::from(rows.count_ones())));
        } else {
            let sums = byte_sums(weights);
            let weigh =
                |rows: u128| sums.iter().zip(rows.to_le_bytes()).map(|(sums, byte)| sums[usize::from(byte)]).sum();
            dispatch!(Level::new(), _ => ledger.walk(ensemble, &forks, everyone, weigh));
        }
    }
    let mut values = vec![0.0; case.len()];
    for (bit, &player) in active.iter().enumerate() {
        let sets = (0..ledger.gained.len()).filter(|set| set >> bit & 1 == 1);
        values[player] = ensemble.scale.step * sets.map(|set| ledger.gained[set] - ledger.lost[set]).sum::<f64>();
    }
    Ok(Explanation { base: ensemble.scale.apply(ledger.base), values })
}

/// A fork for each test, after one for leaves, which sends no row on.
fn forks(ensemble: &Ensemble, case: &[f64], active: &[usize], bins: &Bins) -> Vec<Fork> {
    let (mut low, mut high) = (Vec::new(), Vec::new());
    blocks::sides(&ensemble.cuts, bins, 0, &mut low);
    blocks::sides(&ensemble.cuts, bins, (bins.rows - 1) / BLOCK, &mut high);
    let mut forks = vec![Fork::default()];
    for (feature, thresholds) in ensemble.cuts.0.iter().enumerate() {
        let player = active.binary_search(&feature).map_or(0, |bit| 1 << bit);
        let bin = usize::from(ensemble.cuts.bin(feature, case[feature]));
        for cut in 0..thresholds.len() {
            let (test, side) = (forks.len(), usize::from(bin > cut));
            let along = u128::from(high[test][side]) << BLOCK | u128::from(low[test][side]);
            forks.push(Fork { along, apart: !along, player, side: side as u32 });
        }
    }
    forks
}

/// For each eight rows, the weight of every subset.
fn byte_sums(weights: &[f64]) -> Vec<[f64; 256]> {
    let subsets = |weights: &[f64]| {
        let mut sums = [0.0; 256];
        for set in 1..1usize << weights.len() {
            sums[set] = sums[set & (set - 1)] + weights[set.trailing_zeros() as usize];
        }
        sums
    };
    weights.chunks(8).map(subsets).collect()
}

impl Ledger {
    const SIZES: usize = MAX_PLAYERS + 1;

    fn new(players: usize) -> Self {
        let share = |own: usize, others: usize| own.checked_sub(1).map_or(0.0, |rest| weight(rest, others));
        let mut shares = vec![[0.0; 3]; Self::SIZES * Self::SIZES];
        for (a, b) in (0..=players).flat_map(|a| (0..=players - a).map(move |b| (a, b))) {
            shares[a * Self::SIZES + b] = [share(a, b), share(b, a), f64::from(a == 0)];
        }
        Self { gained: vec![0.0; 1 << players], lost: vec![0.0; 1 << players], shares, base: 0.0 }
    }

    #[inline(always)]
    fn walk(&mut self, ensemble: &Ensemble, forks: &[Fork], everyone: u128, weigh: impl Fn(u128) -> f64) {
        let (gained, lost, shares, mut base) = (&mut self.gained[..], &mut self.lost[..], &self.shares[..], 0.0);
        Walk::default().run(
            ensemble,
            Party { rows: everyone, ..Party::default() },
            #[inline(always)]
            |node, party| {
                let Fork { along, apart, player, side } = forks[usize::from(node.test)];
                let Party { rows, forced_in, forced_out } = party;
                let (is_in, is_out) = (forced_in & player != 0, forced_out & player != 0);
                let (along, apart) = (select(is_in, rows, rows & along), select(is_in, 0, rows & apart));
                let (near, far) = (node.next + side, node.next + 1 - side);
                [
                    ((near, Party { rows: along, forced_in, forced_out }), along != 0),
                    ((near, Party { rows: apart, forced_in: forced_in | player, forced_out }), (apart != 0) & !is_out),
                    ((far, Party { rows: apart, forced_in, forced_out: forced_out | player }), apart != 0),
                ]
            },
            #[inline(always)]
            |leaves| {
                for &(leaf, Party { rows, forced_in, forced_out }) in leaves {
                    let worth = f64::from(ensemble.nodes[leaf as usize].value) * weigh(rows);
                    let [gain, loss, kept] =
                        shares[forced_in.count_ones() as usize * Self::SIZES + forced_out.count_ones() as usize];
                    gained[usize::from(forced_in)] += worth * gain;
                    lost[usize::from(forced_out)] += worth * loss;
                    base += worth * kept;
                }
            },
        );
        self.base += base;
    }
}
