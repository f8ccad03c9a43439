//! Trees that grow independently and are averaged.

use super::draft::Drafts;
use super::grid::Grid;
use super::grow::{Builder, Policy};
use super::{centred, portion};
use crate::Result;
use crate::learners::settings::settings;
use crate::learners::trees::{MAX_DEPTH, MAX_TREES, TreeSum};
use crate::learners::{Dataset, Learner, MAX_ROWS};
use crate::progress::Progress;

settings! {
    /// One regression tree.
    Tree {
        /// The most splits between the root and a leaf.
        max_depth: usize = MAX_DEPTH, 1..=MAX_DEPTH;
        /// The most leaves.
        max_leaves: usize = MAX_ROWS, 2..=MAX_ROWS;
        /// The fewest rows in a leaf.
        min_leaf: usize = 2, 1..=MAX_ROWS;
    }
}

settings! {
    /// A random forest (Breiman 2001): bagged trees whose splits each see a random share of the
    /// features.
    Forest {
        /// The number of trees.
        trees: usize = 200, 1..=MAX_TREES;
        /// The most splits between a root and a leaf.
        max_depth: usize = MAX_DEPTH, 1..=MAX_DEPTH;
        /// The most leaves in a tree.
        max_leaves: usize = MAX_ROWS, 2..=MAX_ROWS;
        /// The fewest distinct rows in a leaf.
        min_leaf: usize = 1, 1..=MAX_ROWS;
        /// The share of the features that a split chooses from.
        features: f64 = 0.5, 0.01..=1.0;
    }
}

settings! {
    /// Bagged trees (Breiman 1996): the mean of trees grown on bootstrap samples.
    Bagging {
        /// The number of trees.
        trees: usize = 200, 1..=MAX_TREES;
        /// The most splits between a root and a leaf.
        max_depth: usize = MAX_DEPTH, 1..=MAX_DEPTH;
        /// The most leaves in a tree.
        max_leaves: usize = MAX_ROWS, 2..=MAX_ROWS;
        /// The fewest distinct rows in a leaf.
        min_leaf: usize = 1, 1..=MAX_ROWS;
    }
}

impl Tree {
    pub(crate) fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<TreeSum> {
        let Self { max_depth, max_leaves, min_leaf } = *self;
        let forest = Forest { trees: 1, max_depth, max_leaves, min_leaf, features: 1.0 };
        Ok(forest.grow(data, false, seed, progress)?.0)
    }
}

impl Bagging {
    pub(crate) fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<TreeSum> {
        let Self { trees, max_depth, max_leaves, min_leaf } = *self;
        Forest { trees, max_depth, max_leaves, min_leaf, features: 1.0 }.fit(data, seed, progress)
    }
}

impl Forest {
    pub(crate) fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<TreeSum> {
        Ok(self.grow(data, true, seed, progress)?.0)
    }

    /// Each feature's share of the fall in squared error over all splits of the forest; zeros if
    /// nothing splits.
    pub fn importances(&self, data: &Dataset, seed: u64) -> Result<Vec<f64>> {
        Learner::Forest(self.clone()).admit(data)?;
        let gains = self.grow(data, true, seed, Progress::silent())?.1;
        let total = gains.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        Ok(gains.iter().map(|gain| gain / total).collect())
    }

    fn grow(
        &self,
        data: &Dataset,
        bootstrap: bool,
        seed: u64,
        progress: Progress,
    ) -> Result<(TreeSum, Vec<f64>)> {
        let Self { trees, max_depth, max_leaves, min_leaf, features } = *self;
        let grid = Grid::new(&data.x);
        let features = portion(features, grid.width);
        let mut builder = Builder::new(
            &grid,
            Policy { max_depth, max_leaves, min_leaf, features, ..Policy::default() },
            seed,
        );
        let (mean, targets) = centred(&data.y);
        let (mut weights, mut fitted, mut drafts) =
            (vec![1; grid.rows], vec![0.0; grid.rows], Drafts::default());
        for tree in 0..trees {
            progress.step(tree, trees)?;
            if bootstrap {
                weights.fill(0);
                for _ in 0..grid.rows {
                    weights[builder.rng.below(grid.rows)] += 1;
                }
            }
            drafts.push(builder.grow(&targets, &weights, &mut fitted))?;
        }
        Ok((TreeSum::new(drafts.finish(&grid.cuts, mean, 1.0 / trees as f64)?), builder.gains))
    }
}
