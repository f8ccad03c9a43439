//! The tree builder. It always splits the leaf that gains most, and a [`Policy`] says when to stop.

use super::draft::Draft;
use super::grid::Grid;
use crate::learners::MAX_ROWS;
use crate::learners::trees::MAX_DEPTH;
use crate::learners::trees::cuts::Split;
use crate::numerics::Rng;
use std::collections::BinaryHeap;

/// How a tree grows. The default grows until every leaf is pure.
#[derive(Debug, Clone, Copy)]
pub struct Policy {
    pub max_depth: usize,
    pub max_leaves: usize,
    /// The fewest distinct rows in a leaf.
    pub min_leaf: usize,
    /// The features that each split draws from those that vary.
    pub features: usize,
    /// The weight of rows with a target of zero that every leaf is imagined to hold.
    pub l2: f64,
    /// The least fall in squared error that is worth a split.
    pub min_gain: f64,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            max_depth: MAX_DEPTH,
            max_leaves: MAX_ROWS,
            min_leaf: 1,
            features: usize::MAX,
            l2: 0.0,
            min_gain: 0.0,
        }
    }
}

/// The weighted sum of targets (in fixed point), the weight and the number of some rows, from the
/// highest bits down. One addition adds all three, exactly, so equal splits tie on every platform.
type Tally = i64;
const FIELD: u32 = 15;
const _: () = assert!(MAX_ROWS < 1 << FIELD);

fn count(tally: Tally) -> usize {
    (tally & ((1 << FIELD) - 1)) as usize
}

fn sum_and_weight(tally: Tally) -> (f64, f64) {
    ((tally >> (2 * FIELD)) as f64, f64::from(count(tally >> FIELD) as u32))
}

/// One feature's tally in each bin, and the bins that are in use, so that a small node costs
/// little.
#[derive(Clone)]
struct Histogram {
    tallies: [Tally; 256],
    used: [u64; 4],
}

/// A leaf, and its best split if it has one. The greatest gain sorts last.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Bud {
    /// The bits of a positive float, which sort as it does.
    gain: u64,
    node: usize,
    /// Its rows, as a range of [`Builder::rows`].
    start: usize,
    depth: usize,
    tally: Tally,
    left: Tally,
    /// The feature, and the bins in use on either side of the split.
    gap: (u8, u8, u8),
}

/// Grows trees on one set of training rows.
pub struct Builder<'a> {
    grid: &'a Grid,
    policy: Policy,
    pub rng: Rng,
    /// The fall in squared error that each feature has brought, over all trees so far.
    pub gains: Vec<f64>,
    /// The rows in use, leaf by leaf.
    rows: Vec<u16>,
    scratch: Vec<u16>,
    tallies: Vec<Tally>,
    histograms: Vec<Histogram>,
    features: Vec<u8>,
    /// The size of a fixed-point step of the target.
    unit: f64,
}

impl<'a> Builder<'a> {
    pub fn new(grid: &'a Grid, policy: Policy, seed: u64) -> Self {
        Self {
            grid,
            policy,
            rng: Rng::new(seed),
            gains: vec![0.0; grid.width],
            rows: Vec::new(),
            scratch: vec![0; grid.rows],
            tallies: vec![0; grid.rows],
            histograms: vec![Histogram { tallies: [0; 256], used: [0; 4] }; grid.width],
            features: (0..grid.width as u8).collect(),
            unit: 1.0,
        }
    }

    /// Grows a tree on `targets`, counting each row `weights` times; the weights add up to no more
    /// than the rows. Each row in use gets its leaf's value in `fitted`.
    pub fn grow(&mut self, targets: &[f64], weights: &[u16], fitted: &mut [f64]) -> Vec<Draft> {
        let mass: f64 = targets
            .iter()
            .zip(weights)
            .map(|(target, &weight)| target.abs() * f64::from(weight))
            .sum();
        self.unit = (mass / f64::from(u32::MAX)).max(1e-60);
        let per_unit = self.unit.recip();
        self.rows.clear();
        self.rows.extend((0..self.grid.rows as u16).filter(|&row| weights[usize::from(row)] > 0));
        let mut tally = 0;
        for row in self.rows.iter().map(|&row| usize::from(row)) {
            let (target, weight) = ((targets[row] * per_unit) as i64, i64::from(weights[row]));
            self.tallies[row] = (target * weight) << (2 * FIELD) | weight << FIELD | 1;
            tally += self.tallies[row];
        }

        let mut tree = vec![Draft::Leaf(0.0)];
        let mut buds = BinaryHeap::new();
        let mut leaves = Vec::new();
        let mut fresh = vec![Bud { tally, ..Bud::default() }];
        loop {
            let room = tree.len().div_ceil(2) < self.policy.max_leaves;
            for bud in fresh.drain(..) {
                match room.then(|| self.best_split(bud)).flatten() {
                    Some(bud) => buds.push(bud),
                    None => leaves.push(bud),
                }
            }
            let Some(bud) = room.then(|| buds.pop()).flatten() else { break };
            let split = self.grid.halfway(bud.gap.0, bud.gap.1, bud.gap.2);
            self.gains[usize::from(split.feature)] += f64::from_bits(bud.gain);
            self.partition(&bud, split);
            let (node, depth) = (tree.len(), bud.depth + 1);
            tree[bud.node] = Draft::Fork { split, left: node as u32 };
            tree.extend([Draft::Leaf(0.0); 2]);
            fresh.push(Bud { node, depth, tally: bud.left, ..bud });
            fresh.push(Bud {
                node: node + 1,
                depth,
                tally: bud.tally - bud.left,
                start: bud.start + count(bud.left),
                ..bud
            });
        }
        for leaf in leaves.into_iter().chain(buds) {
            let (sum, weight) = sum_and_weight(leaf.tally);
            let value = (self.unit * sum / (weight + self.policy.l2)) as f32;
            tree[leaf.node] = Draft::Leaf(value);
            for &row in &self.rows[leaf.start..][..count(leaf.tally)] {
                fitted[usize::from(row)] = value.into();
            }
        }
        tree
    }

    /// The bud with its best split filled in, unless the policy allows none.
    fn best_split(&mut self, mut bud: Bud) -> Option<Bud> {
        let Policy { max_depth, min_leaf, l2, min_gain, .. } = self.policy;
        let rows = count(bud.tally);
        if bud.depth >= max_depth || rows < 2 * min_leaf {
            return None;
        }
        for row in self.rows[bud.start..][..rows].iter().map(|&row| usize::from(row)) {
            let tally = self.tallies[row];
            for (histogram, &bin) in self.histograms.iter_mut().zip(self.grid.row(row)) {
                histogram.tallies[usize::from(bin)] += tally;
                histogram.used[usize::from(bin / 64)] |= 1 << (bin % 64);
            }
        }
        let (sum, weight) = sum_and_weight(bud.tally);
        let unsplit = sum * sum / (weight + l2);
        // The margin keeps rounding from splitting a pure node.
        let least = unsplit * (1.0 + 1e-12) + min_gain / (self.unit * self.unit);
        let (mut best, mut drawn) = (least, 0);
        // A random order draws the features, and shares ties fairly among them.
        self.rng.shuffle(&mut self.features);
        for &feature in &self.features {
            let Histogram { tallies, used } = &mut self.histograms[usize::from(feature)];
            let in_draw = drawn < self.policy.features;
            drawn += usize::from(used.iter().map(|word| word.count_ones()).sum::<u32>() > 1);
            let (mut left, mut low) = (0, 0);
            for (word, mut bits) in std::mem::take(used).into_iter().enumerate() {
                while bits != 0 {
                    let bin = (word as u32 * 64 + bits.trailing_zeros()) as u8;
                    bits &= bits - 1;
                    if in_draw && (min_leaf..=rows - min_leaf).contains(&count(left)) {
                        let (left_sum, left_weight) = sum_and_weight(left);
                        let (right_sum, a, b) =
                            (sum - left_sum, left_weight + l2, weight - left_weight + l2);
                        let score = (left_sum * left_sum * b + right_sum * right_sum * a) / (a * b);
                        if score > best {
                            (best, bud.left, bud.gap) = (score, left, (feature, low, bin));
                        }
                    }
                    left += std::mem::take(&mut tallies[usize::from(bin)]);
                    low = bin;
                }
            }
        }
        (best > least)
            .then(|| Bud { gain: ((best - unsplit) * self.unit * self.unit).to_bits(), ..bud })
    }

    /// Moves the bud's rows that go left ahead of those that go right.
    fn partition(&mut self, bud: &Bud, split: Split) {
        let rows = &mut self.rows[bud.start..][..count(bud.tally)];
        let (mut left, mut right) = (0, 0);
        for index in 0..rows.len() {
            let row = rows[index];
            let goes_right = usize::from(self.grid.goes_right(row.into(), split));
            (rows[left], self.scratch[right]) = (row, row);
            (left, right) = (left + 1 - goes_right, right + goes_right);
        }
        rows[left..].copy_from_slice(&self.scratch[..right]);
    }
}
