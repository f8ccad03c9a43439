//! Oblivious trees by ordered boosting (Prokhorenkova and others 2018).
//!
//! The rows are put in a random order. Supporting models train on ever longer *bodies* at its
//! start, and each is judged on the *tail* that follows, which it never saw. A split is good if the
//! leaves that it gives the bodies point the same way as the residuals of the tails.

use super::centred;
use super::draft::{Draft, Drafts};
use super::grid::Grid;
use super::ordered_search::{Search, Support};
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
