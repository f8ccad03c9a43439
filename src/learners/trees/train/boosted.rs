//! Gradient boosting of squared error. Its second derivative is 1, so a leaf's Hessian is its
//! number of rows.

use super::draft::{self, Drafts};
use super::grid::Grid;
use super::grow::{Builder, Policy};
use super::{centred, portion};
use crate::Result;
use crate::learners::settings::settings;
use crate::learners::trees::{MAX_DEPTH, MAX_TREES, TreeSum};
use crate::learners::{Dataset, MAX_ROWS};
use crate::progress::Progress;

settings! {
    /// Gradient-boosted regression trees (Friedman 2001).
    Gbrt {
        /// The number of trees.
        trees: usize = 200, 1..=MAX_TREES;
        /// The share of each tree that is kept.
        learning_rate: f64 = 0.1, 0.0001..=1.0;
        /// The most splits between a root and a leaf.
        max_depth: usize = 5, 1..=MAX_DEPTH;
        /// The most leaves in a tree.
        max_leaves: usize = MAX_ROWS, 2..=MAX_ROWS;
        /// The fewest rows in a leaf.
        min_leaf: usize = 3, 1..=MAX_ROWS;
        /// The share of the rows that each tree sees.
        subsample: f64 = 1.0, 0.01..=1.0;
    }
}

settings! {
    /// Second-order boosting with penalties on leaves and splits, as in XGBoost (Chen and Guestrin
    /// 2016).
    Xgb {
        /// The number of trees.
        trees: usize = 200, 1..=MAX_TREES;
        /// The share of each tree that is kept.
        learning_rate: f64 = 0.1, 0.0001..=1.0;
        /// The most splits between a root and a leaf.
        max_depth: usize = 5, 1..=MAX_DEPTH;
        /// The fewest rows in a leaf.
        min_leaf: usize = 1, 1..=MAX_ROWS;
        /// The penalty λ on squared leaf values.
        l2: f64 = 1.0, 0.0..=1e6;
        /// The least gain γ that is worth a split.
        min_gain: f64 = 0.0, 0.0..=1e12;
        /// The share of the rows that each tree sees.
        subsample: f64 = 1.0, 0.01..=1.0;
        /// The share of the features that a split chooses from.
        features: f64 = 1.0, 0.01..=1.0;
    }
}

settings! {
    /// Boosting that grows the best leaf first up to a number of leaves, as in LightGBM (Ke and
    /// others 2017).
    Lgbm {
        /// The number of trees.
        trees: usize = 200, 1..=MAX_TREES;
        /// The share of each tree that is kept.
        learning_rate: f64 = 0.1, 0.0001..=1.0;
        /// The most leaves in a tree.
        max_leaves: usize = 20, 2..=MAX_ROWS;
        /// The most splits between a root and a leaf.
        max_depth: usize = MAX_DEPTH, 1..=MAX_DEPTH;
        /// The fewest rows in a leaf.
        min_leaf: usize = 5, 1..=MAX_ROWS;
        /// The penalty λ on squared leaf values.
        l2: f64 = 0.0, 0.0..=1e6;
        /// The share of the rows that each tree sees.
        subsample: f64 = 1.0, 0.01..=1.0;
        /// The share of the features that a split chooses from.
        features: f64 = 1.0, 0.01..=1.0;
    }
}

impl Gbrt {
    pub(crate) fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<TreeSum> {
        let Self { trees, learning_rate, max_depth, max_leaves, min_leaf, subsample } = *self;
        let policy = Policy { max_depth, max_leaves, min_leaf, ..Policy::default() };
        Boosting { trees, learning_rate, subsample, policy }.fit(data, seed, progress)
    }
}

impl Xgb {
    pub(crate) fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<TreeSum> {
        let Self { trees, learning_rate, max_depth, min_leaf, l2, min_gain, subsample, features } =
            *self;
        let features = portion(features, data.x.width());
        let policy = Policy { max_depth, min_leaf, l2, min_gain, features, ..Policy::default() };
        Boosting { trees, learning_rate, subsample, policy }.fit(data, seed, progress)
    }
}

impl Lgbm {
    pub(crate) fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<TreeSum> {
        let Self { trees, learning_rate, max_leaves, max_depth, min_leaf, l2, subsample, features } =
            *self;
        let features = portion(features, data.x.width());
        let policy = Policy { max_depth, max_leaves, min_leaf, l2, features, min_gain: 0.0 };
        Boosting { trees, learning_rate, subsample, policy }.fit(data, seed, progress)
    }
}

struct Boosting {
    trees: usize,
    learning_rate: f64,
    subsample: f64,
    policy: Policy,
}

impl Boosting {
    fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<TreeSum> {
        let grid = Grid::new(&data.x);
        let mut builder = Builder::new(&grid, self.policy, seed);
        let (mean, mut residuals) = centred(&data.y);
        let seen = portion(self.subsample, grid.rows);
        let mut weights: Vec<u16> = (0..grid.rows).map(|row| u16::from(row < seen)).collect();
        let (mut fitted, mut drafts) = (vec![0.0; grid.rows], Drafts::default());
        for round in 0..self.trees {
            progress.step(round, self.trees)?;
            if seen < grid.rows {
                builder.rng.shuffle(&mut weights);
            }
            let tree = builder.grow(&residuals, &weights, &mut fitted);
            for (row, residual) in residuals.iter_mut().enumerate() {
                let leaf =
                    if weights[row] == 0 { draft::predict(&tree, &grid, row) } else { fitted[row] };
                *residual -= self.learning_rate * leaf;
            }
            drafts.push(tree)?;
        }
        Ok(TreeSum::new(drafts.finish(&grid.cuts, mean, self.learning_rate)?))
    }
}
