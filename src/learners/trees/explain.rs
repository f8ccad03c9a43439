//! Shapley values of a sum of trees, without a table of coalitions.
//!
//! A mixture of the case and a row reaches a leaf if the players on which the row is outside the
//! leaf's box are forced in, and those on which the case is outside are forced out. With `a` in and
//! `b` out, the leaf gives `(a-1)! b!/(a+b)!` of its value to each that is in, and takes
//! `a! (b-1)!/(a+b)!` from each that is out. If both are outside on one player, no mixture reaches
//! the leaf. That is the usual case, and bit sets of the background find the exceptions.

use super::blocks::BLOCK;
use super::boxes::{Boxes, Range};
use super::ensemble::Ensemble;
use crate::shapley::{Background, Explanation, MAX_PLAYERS, weight};
use fearless_simd::{Level, dispatch, prelude::*, u8x16};

/// The background rows in one pass over the leaves.
const ROWS: usize = 2 * BLOCK;
/// The leaves whose rows are found at once.
const LEAVES: usize = 1024;

/// A set of the rows of one pass.
type Rows = [u64; 2];
/// A bin for each player.
type Point = [u8; MAX_PLAYERS];

/// The background rows of one pass.
struct Pass {
    points: [Point; ROWS],
    weights: [f64; ROWS],
    everyone: Rows,
    /// For each player and each range on it, the rows with which a mixture can be in that range.
    able: Vec<Vec<Rows>>,
}

/// What each set of players has gained from being forced in, and lost from being forced out, in
/// steps. The empty set gains the base.
struct Ledger {
    gained: Vec<f64>,
    lost: Vec<f64>,
    /// For `b` players out and `a` in, the share of each that is in and of each that is out.
    shares: Vec<[[f64; 2]; 2 * MAX_PLAYERS]>,
}

/// The share of a leaf that falls to each of `own` players forced one way, when `others` are forced
/// the other way.
pub fn share(own: usize, others: usize) -> f64 {
    own.checked_sub(1).map_or(0.0, |rest| weight(rest, others))
}

pub fn explain(
    ensemble: &Ensemble,
    boxes: &Boxes,
    case: &[f64],
    background: &Background,
) -> Explanation {
    let point = |value: &dyn Fn(usize) -> f64| -> Point {
        std::array::from_fn(|player| {
            boxes
                .features
                .get(player)
                .map_or(0, |&feature| ensemble.cuts.bin(feature, value(feature)))
        })
    };
    let ours = point(&|feature| case[feature]);
    let mut ledger = Ledger::new(boxes.features.len());
    for (part, weights) in background.weights().chunks(ROWS).enumerate() {
        let theirs =
            |row: usize| point(&|feature| background.rows().get(part * ROWS + row, feature));
        let pass = Pass::new(boxes, ours, weights, theirs);
        dispatch!(Level::new(), simd => ledger.enter(simd, boxes, ours, &pass));
    }
    let mut values = vec![0.0; case.len()];
    for (player, &feature) in boxes.features.iter().enumerate() {
        let sets = (0..ledger.gained.len()).filter(|set| set >> player & 1 == 1);
        values[feature] = ensemble.scale.step
            * sets.map(|set| ledger.gained[set] - ledger.lost[set]).sum::<f64>();
    }
    Explanation { base: ensemble.scale.apply(ledger.gained[0]), values }
}

impl Pass {
    fn new(boxes: &Boxes, case: Point, weights: &[f64], point: impl Fn(usize) -> Point) -> Self {
        let halves = |rows: u128| [rows as u64, (rows >> BLOCK) as u64];
        let everyone = halves(u128::MAX >> (ROWS - weights.len()));
        let mut pass =
            Self { points: [case; ROWS], weights: [0.0; ROWS], everyone, able: Vec::new() };
        for (row, &weight) in weights.iter().enumerate() {
            (pass.points[row], pass.weights[row]) = (point(row), weight);
        }
        for (player, ranges) in boxes.ranges.iter().enumerate() {
            let mut below = [0u128; 257];
            for (row, point) in pass.points.iter().enumerate() {
                below[usize::from(point[player]) + 1] |= 1 << row;
            }
            (1..below.len()).for_each(|bin| below[bin] |= below[bin - 1]);
            let able = |range: &Range| {
                let Range { low, span } = *range;
                let inside = below[usize::from(low + span) + 1] ^ below[usize::from(low)];
                halves(inside | u128::from(range.holds(case[player])).wrapping_neg())
            };
            pass.able.push(ranges.iter().map(able).collect());
        }
        pass
    }

    /// For each leaf from `first`, the rows with which some mixture reaches it.
    #[inline(always)]
    fn reaching(&self, boxes: &Boxes, first: usize, out: &mut [Rows]) {
        out.fill(self.everyone);
        for (able, range_of) in self.able.iter().zip(&boxes.range_of) {
            for (rows, &range) in out.iter_mut().zip(&range_of[first..]) {
                let able = able[usize::from(range)];
                *rows = [rows[0] & able[0], rows[1] & able[1]];
            }
        }
    }
}

/// Puts sets of rows in order of their size, so that the processor can predict how long a loop over
/// each will run.
struct Queue {
    order: [u16; 2 * LEAVES],
    /// The sets of one row, of two, and so on. The last holds all larger ones too.
    by_size: [[u16; 2 * LEAVES]; 6],
}

impl Queue {
    fn new() -> Self {
        Self { order: [0; _], by_size: [[0; _]; _] }
    }

    /// The places of the sets that are not empty.
    #[inline(always)]
    fn of(&mut self, sets: &[u64]) -> &[u16] {
        let (mut count, mut filled) = (0, self.by_size.each_ref().map(|_| 0));
        for (place, &rows) in sets.iter().enumerate() {
            self.order[count % (2 * LEAVES)] = place as u16;
            count += usize::from(rows != 0);
        }
        for &place in &self.order[..count] {
            let size = (sets[usize::from(place)].count_ones() as usize).min(filled.len()) - 1;
            self.by_size[size][filled[size] % (2 * LEAVES)] = place;
            filled[size] += 1;
        }
        let mut end = 0;
        for (places, filled) in self.by_size.iter().zip(filled) {
            self.order[end..][..filled].copy_from_slice(&places[..filled]);
            end += filled;
        }
        &self.order[..end]
    }
}

impl Ledger {
    fn new(players: usize) -> Self {
        let shares = |b| {
            std::array::from_fn(|a| {
                if a + b > players {
                    [0.0; 2]
                } else {
                    [share(a, b) + f64::from(a == 0), share(b, a)]
                }
            })
        };
        Self {
            gained: vec![0.0; 1 << players],
            lost: vec![0.0; 1 << players],
            shares: (0..=players).map(shares).collect(),
        }
    }

    #[inline(always)]
    fn enter<S: Simd>(&mut self, simd: S, boxes: &Boxes, case: Point, pass: &Pass) {
        let (players, case) = (boxes.features.len(), u8x16::load_array(simd, case));
        let (gained, everyone) = (&mut self.gained[..], self.lost.len() - 1);
        let (mut reaching, mut queue) = ([[0; 2]; LEAVES], Queue::new());
        for (chunk, values) in boxes.values.chunks(LEAVES).enumerate() {
            pass.reaching(boxes, chunk * LEAVES, &mut reaching[..values.len()]);
            let halves = reaching[..values.len()].as_flattened();
            let edges = &boxes.edges[chunk * LEAVES * 2 * players..];
            for half in queue.of(halves).iter().map(|&half| usize::from(half)) {
                let edges = &edges[half / 2 * 2 * players..];
                let (low, span) = (
                    u8x16::from_slice(simd, &edges[..16]),
                    u8x16::from_slice(simd, &edges[players..][..16]),
                );
                let forced_out = !(case - low).simd_le(span).to_bitmask() as usize & everyone;
                let (shares, value) =
                    (&self.shares[forced_out.count_ones() as usize], f64::from(values[half / 2]));
                let (mut rows, mut lost) = (halves[half], 0.0);
                while rows != 0 {
                    let row = half % 2 * BLOCK + rows.trailing_zeros() as usize;
                    rows &= rows - 1;
                    let point = u8x16::load_array_ref(simd, &pass.points[row]);
                    let forced_in = !(point - low).simd_le(span).to_bitmask() as usize & everyone;
                    let ([gain, loss], worth) = (
                        shares[(forced_in as u16).count_ones() as usize],
                        value * pass.weights[row],
                    );
                    gained[forced_in] += worth * gain;
                    lost += worth * loss;
                }
                self.lost[forced_out] += lost;
            }
        }
    }
}
