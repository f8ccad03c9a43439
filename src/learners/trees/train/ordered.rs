//! Oblivious trees by ordered boosting (Prokhorenkova and others 2018).
//!
//! The rows are put in a random order. Supporting models train on ever longer *bodies* at its start, and each is
//! judged on the *tail* that follows, which it never saw. A split is good if the leaves that it gives the bodies point
//! the same way as the residuals of the tails.

use super::centred;
use super::draft::{Draft, Drafts};
use super::grid::Grid;
use crate::Result;
use crate::learners::Dataset;
use crate::learners::settings::settings;
use crate::learners::trees::cuts::{Scale, Split};
use crate::learners::trees::oblivious::Oblivious;
use crate::learners::trees::{MAX_LEVELS, MAX_TREES, TreeSum};
use crate::numerics::Rng;
use crate::progress::Progress;

/// The random orders that the trees take turns with.
const ORDERS: usize = 3;

settings! {
    /// Oblivious trees with ordered boosting, as in CatBoost.
    Catboost {
        /// The number of trees.
        trees: usize = 500, 1..=MAX_TREES;
        /// The share of each tree that is kept.
        learning_rate: f64 = 0.25, 0.0001..=1.0;
        /// The levels in each tree.
        depth: usize = 6, 1..=MAX_LEVELS;
        /// The penalty λ on squared leaf values.
        l2: f64 = 3.0, 0.0..=1e6;
        /// The noise on the scores of splits, which fades as the model grows.
        random_strength: f64 = 1.0, 0.0..=100.0;
    }
}

/// A model in training: the rows that it learns from, then those that it is judged on, with their residuals.
struct Support {
    rows: Vec<usize>,
    body: usize,
    residuals: Vec<f64>,
}

/// The residuals in one leaf of one supporting model.
#[derive(Clone, Copy, Default)]
struct Cell {
    body_sum: f64,
    tail_sum: f64,
    body_rows: u32,
    tail_rows: u32,
}

/// The trees as grown: their splits and their leaves, one tree after another.
struct Grown {
    mean: f64,
    depth: usize,
    splits: Vec<Split>,
    leaves: Vec<f64>,
}

impl Catboost {
    /// Trains the trees, and writes them out as ordinary ones, which have the fastest explanations.
    pub(crate) fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<TreeSum> {
        let grid = Grid::new(&data.x);
        let Grown { mean, depth, splits, leaves } = self.grow(&grid, &data.y, seed, progress)?;
        let mut drafts = Drafts::default();
        for (tree, leaves) in leaves.chunks(1 << depth).enumerate() {
            let fork = |node: u32| Draft::Fork {
                split: splits[tree * depth + node.ilog2() as usize],
                left: 2 * node - 1,
            };
            drafts.push(
                (1..1 << depth)
                    .map(fork)
                    .chain(leaves.iter().map(|&leaf| Draft::Leaf(leaf as f32)))
                    .collect(),
            )?;
        }
        Ok(TreeSum::new(drafts.finish(&grid.cuts, mean, 1.0)?))
    }

    pub(super) fn fit_oblivious(
        &self,
        data: &Dataset,
        seed: u64,
        progress: Progress,
    ) -> Result<Oblivious> {
        let grid = Grid::new(&data.x);
        let Grown { mean, depth, mut splits, leaves } =
            self.grow(&grid, &data.y, seed, progress)?;
        let (scale, leaves) = Scale::quantise(mean, if depth == 0 { &[] } else { &leaves });
        Ok(Oblivious::new(grid.cuts.keep_used(&mut splits), scale, depth, splits, &leaves))
    }

    fn grow(&self, grid: &Grid, y: &[f64], seed: u64, progress: Progress) -> Result<Grown> {
        let mut rng = Rng::new(seed);
        let (mean, targets) = centred(y);
        let mut model =
            Support { rows: (0..grid.rows).collect(), body: grid.rows, residuals: targets.clone() };
        let mut orders: Vec<Vec<Support>> =
            (0..ORDERS).map(|_| supports(&targets, &mut rng)).collect();
        // The reciprocal of each possible number of rows in a leaf, with the penalty.
        let shrink: Vec<f64> = (0..=grid.rows)
            .map(|rows| if rows == 0 { 0.0 } else { 1.0 / (rows as f64 + self.l2) })
            .collect();
        let searches: Vec<Search> = orders.iter().map(|order| Search::new(grid, order)).collect();
        let depth = self.depth.min(grid.cuts.splits().count());
        let mut grown = Grown { mean, depth, splits: Vec::new(), leaves: Vec::new() };
        for round in 0..self.trees {
            progress.step(round, self.trees)?;
            let order = round % ORDERS;
            let unlearnt = grid.rows as f64 * libm::exp(-(round as f64) * self.learning_rate);
            let noise =
                self.random_strength * tail_spread(&orders[order]) * unlearnt / (1.0 + unlearnt);
            let mut leaf_of = vec![0u8; grid.rows];
            for level in 0..depth {
                let taken = &grown.splits[round * depth..];
                let best =
                    searches[order].best_splits(&orders[order], &leaf_of, level, &shrink, taken);
                let noisy =
                    best.into_iter().map(|(score, split)| (score + noise * rng.normal(), split));
                let split = noisy
                    .max_by(|a, b| a.0.total_cmp(&b.0))
                    .map(|(_, split)| split)
                    .unwrap_or_default();
                for (row, leaf) in leaf_of.iter_mut().enumerate() {
                    *leaf = *leaf << 1 | u8::from(grid.goes_right(row, split));
                }
                grown.splits.push(split);
            }
            for support in orders.iter_mut().flatten() {
                support.learn(&leaf_of, depth, &shrink, self.learning_rate);
            }
            grown.leaves.extend(model.learn(&leaf_of, depth, &shrink, self.learning_rate));
        }
        Ok(grown)
    }
}

/// The supporting models of one random order. Each body is the last one with its tail.
fn supports(targets: &[f64], rng: &mut Rng) -> Vec<Support> {
    let order = rng.permutation(targets.len());
    let bodies =
        std::iter::successors(Some((order.len() / 50).clamp(1, 100)), |body| Some(2 * body));
    let support = |body: usize| {
        let rows = order[..order.len().min(2 * body)].to_vec();
        Support { residuals: rows.iter().map(|&row| targets[row]).collect(), rows, body }
    };
    bodies.take_while(|&body| body < order.len()).map(support).collect()
}

/// The root mean square of the tails' residuals.
fn tail_spread(order: &[Support]) -> f64 {
    let tails = order.iter().flat_map(|support| &support.residuals[support.body..]);
    (tails.clone().map(|residual| residual * residual).sum::<f64>() / tails.count() as f64).sqrt()
}

impl Support {
    /// Adds a tree whose leaves come from the body, and returns them.
    fn learn(&mut self, leaf_of: &[u8], depth: usize, shrink: &[f64], rate: f64) -> Vec<f64> {
        let mut cells = vec![(0.0, 0); 1 << depth];
        for (&row, residual) in self.rows[..self.body].iter().zip(&self.residuals) {
            let (sum, rows) = &mut cells[usize::from(leaf_of[row])];
            (*sum, *rows) = (*sum + residual, *rows + 1);
        }
        let leaves: Vec<f64> = cells.iter().map(|&(sum, rows)| rate * sum * shrink[rows]).collect();
        for (&row, residual) in self.rows.iter().zip(&mut self.residuals) {
            *residual -= leaves[usize::from(leaf_of[row])];
        }
        leaves
    }
}

impl Cell {
    fn plus(self, other: Self) -> Self {
        Self {
            body_sum: self.body_sum + other.body_sum,
            tail_sum: self.tail_sum + other.tail_sum,
            body_rows: self.body_rows + other.body_rows,
            tail_rows: self.tail_rows + other.tail_rows,
        }
    }

    fn minus(self, other: Self) -> Self {
        Self {
            body_sum: self.body_sum - other.body_sum,
            tail_sum: self.tail_sum - other.tail_sum,
            body_rows: self.body_rows - other.body_rows,
            tail_rows: self.tail_rows - other.tail_rows,
        }
    }

    /// Over the tail: the sum of the body's leaf times the residual, and the sum of the leaf squared.
    fn moments(self, shrink: &[f64]) -> [f64; 2] {
        let leaf = self.body_sum * shrink[self.body_rows as usize];
        [leaf * self.tail_sum, leaf * leaf * f64::from(self.tail_rows)]
    }
}

/// For each feature, the rows of all supporting models of one order, as their bin and their number, by bin.
struct Search(Vec<Vec<(u8, u32)>>);

impl Search {
    fn new(grid: &Grid, order: &[Support]) -> Self {
        let sorted = |feature: usize| {
            let bins =
                order.iter().flat_map(|support| &support.rows).map(|&row| grid.row(row)[feature]);
            let mut entries: Vec<(u8, u32)> = bins.zip(0..).collect();
            entries.sort_unstable();
            entries
        };
        Self((0..grid.width).map(sorted).collect())
    }

    /// Each feature's best split that is not `taken`, with its score. Rows cross from right to left in the order of
    /// their bins, and each changes one cell's share of the score, so a deep level costs no more than the first.
    fn best_splits(
        &self,
        order: &[Support],
        leaf_of: &[u8],
        level: usize,
        shrink: &[f64],
        taken: &[Split],
    ) -> Vec<(f64, Split)> {
        let mut entries = Vec::with_capacity(self.0[0].len());
        let mut totals = vec![Cell::default(); order.len() << level];
        for (number, support) in order.iter().enumerate() {
            for (place, (&row, &residual)) in
                support.rows.iter().zip(&support.residuals).enumerate()
            {
                let cell = number << level | usize::from(leaf_of[row]);
                let entry = if place < support.body {
                    Cell { body_sum: residual, body_rows: 1, ..Cell::default() }
                } else {
                    Cell { tail_sum: residual, tail_rows: 1, ..Cell::default() }
                };
                totals[cell] = totals[cell].plus(entry);
                entries.push((cell, entry));
            }
        }
        let unsplit: Vec<(Cell, Cell, [f64; 2])> =
            totals.iter().map(|&all| (Cell::default(), all, all.moments(shrink))).collect();
        let start =
            unsplit.iter().fold([0.0; 2], |sum, (.., own)| [sum[0] + own[0], sum[1] + own[1]]);
        let best_on = |(feature, sorted): (u8, &Vec<(u8, u32)>)| {
            let (mut cells, [mut product, mut norm]) = (unsplit.clone(), start);
            let mut best: Option<(f64, Split)> = None;
            for pair in sorted.windows(2) {
                let (cell, entry) = entries[pair[0].1 as usize];
                let (left, right, own) = &mut cells[cell];
                (*left, *right) = (left.plus(entry), right.minus(entry));
                let (a, b) = (left.moments(shrink), right.moments(shrink));
                let now = [a[0] + b[0], a[1] + b[1]];
                (product, norm, *own) =
                    (product + (now[0] - own[0]), norm + (now[1] - own[1]), now);
                if pair[0].0 != pair[1].0 {
                    let split = Split { feature, cut: pair[0].0 };
                    let score = if norm > 0.0 { product / norm.sqrt() } else { 0.0 };
                    if best.is_none_or(|(most, _)| score > most) && !taken.contains(&split) {
                        best = Some((score, split));
                    }
                }
            }
            best
        };
        (0..=u8::MAX).zip(&self.0).filter_map(best_on).collect()
    }
}
