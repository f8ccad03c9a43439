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
use fearless_simd::{Level, dispatch, prelude::*, u32x4, u64x2};

/// The background rows in one walk.
const ROWS: usize = 2 * BLOCK;

/// A set of background rows, in a form that loads as a vector.
type Rows = [u64; 2];

/// Background rows that have come the same way, and the players that this took: those forced in, in the low half,
/// and those forced out.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Party {
    forced: u32,
    rows: Rows,
}

/// How one test divides the background.
#[derive(Clone, Copy, Default)]
struct Fork {
    /// The rows that go the case's way, and those that do not.
    along: Rows,
    apart: Rows,
    /// The feature's player, as a bit set.
    player: u32,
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
        let everyone = [blocks::everyone(&bins, 0), if bins.rows > BLOCK { blocks::everyone(&bins, 1) } else { 0 }];
        if weights.iter().all(|&weight| weight == weights[0]) {
            let each = weights[0];
            let weigh = move |[low, high]: Rows| each * f64::from(low.count_ones() + high.count_ones());
            dispatch!(Level::new(), simd => ledger.walk(simd, ensemble, &forks, everyone, weigh));
        } else {
            let sums = byte_sums(weights);
            let weigh = |rows: Rows| {
                let bytes = rows.map(u64::to_le_bytes);
                sums.iter().zip(bytes.as_flattened()).map(|(sums, &byte)| sums[usize::from(byte)]).sum()
            };
            dispatch!(Level::new(), simd => ledger.walk(simd, ensemble, &forks, everyone, weigh));
        }
    }
    let mut values = vec![0.0; case.len()];
    for (bit, &player) in active.iter().enumerate() {
        let sets = (0..ledger.gained.len()).filter(|set| set >> bit & 1 == 1);
        values[player] = ensemble.scale.step * sets.map(|set| ledger.gained[set] - ledger.lost[set]).sum::<f64>();
    }
    Ok(Explanation { base: ensemble.scale.apply(ledger.base), values })
}

/// The share of a leaf that falls to each of `own` players forced one way, when `others` are forced the other way.
pub fn share(own: usize, others: usize) -> f64 {
    own.checked_sub(1).map_or(0.0, |rest| weight(rest, others))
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
            let along = [low[test][side], high[test][side]];
            forks.push(Fork { along, apart: along.map(|rows| !rows), player, side: side as u32 });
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
        let mut shares = vec![[0.0; 3]; Self::SIZES * Self::SIZES];
        for (a, b) in (0..=players).flat_map(|a| (0..=players - a).map(move |b| (a, b))) {
            shares[a * Self::SIZES + b] = [share(a, b), share(b, a), f64::from(a == 0)];
        }
        Self { gained: vec![0.0; 1 << players], lost: vec![0.0; 1 << players], shares, base: 0.0 }
    }

    #[inline(always)]
    fn walk<S: Simd>(
        &mut self,
        simd: S,
        ensemble: &Ensemble,
        forks: &[Fork],
        everyone: Rows,
        weigh: impl Fn(Rows) -> f64,
    ) {
        let (gained, lost, shares, mut base) = (&mut self.gained[..], &mut self.lost[..], &self.shares[..], 0.0);
        let nodes = &ensemble.nodes[..];
        Walk::default().run(
            ensemble,
            Party { rows: everyone, forced: 0 },
            #[inline(always)]
            |node, Party { forced, rows }| {
                let fork = &forks[usize::from(node.test)];
                let (rows, forced_in, forced_out) = (u64x2::load_array(simd, rows), fork.player, fork.player << 16);
                let free: u64x2<S> = u32x4::splat(simd, forced & forced_in).simd_eq(0).to_vector().bitcast();
                let along = rows & (u64x2::load_array_ref(simd, &fork.along) | !free);
                let apart = rows & u64x2::load_array_ref(simd, &fork.apart) & free;
                let [any_along, any_apart] = [along, apart].map(
                    #[inline(always)]
                    |rows| rows.bitcast::<u32x4<S>>().simd_eq(0).any_false(),
                );
                let (near, far) = (node.next + fork.side, node.next + 1 - fork.side);
                let (along, apart) = (along.to_array(), apart.to_array());
                [
                    ((near, Party { rows: along, forced }), any_along),
                    ((far, Party { rows: apart, forced: forced | forced_out }), any_apart),
                    ((near, Party { rows: apart, forced: forced | forced_in }), any_apart & (forced & forced_out == 0)),
                ]
            },
            #[inline(always)]
            |leaves| {
                let mut kept_here = 0.0;
                for &(leaf, Party { rows, forced }) in leaves {
                    let worth = f64::from(nodes[leaf as usize].value) * weigh(rows);
                    let (forced_in, forced_out) = (forced & 0xffff, forced >> 16);
                    let [gain, loss, kept] =
                        shares[forced_in.count_ones() as usize * Self::SIZES + forced_out.count_ones() as usize];
                    gained[forced_in as usize] += worth * gain;
                    lost[forced_out as usize] += worth * loss;
                    kept_here += worth * kept;
                }
                base += kept_here;
            },
        );
        self.base += base;
    }
}
