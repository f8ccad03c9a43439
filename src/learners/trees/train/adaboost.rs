//! AdaBoost.R2 with the linear loss.

use super::centred;
use super::draft::{self, Drafts};
use super::grid::Grid;
use super::grow::{Builder, Policy};
use crate::Result;
use crate::learners::settings::settings;
use crate::learners::trees::{MAX_DEPTH, MAX_TREES, TreeMedian};
use crate::learners::{Dataset, MAX_ROWS};
use crate::numerics::Rng;
use crate::progress::Progress;

settings! {
    /// AdaBoost.R2 (Drucker 1997): each tree draws the rows that the last ones missed, and their
    /// weighted median wins.
    Adaboost {
        /// The most trees. Training ends early if a tree is perfect, or no better than chance.
        trees: usize = 50, 1..=MAX_TREES;
        /// How fast the rows' chances change.
        learning_rate: f64 = 1.0, 0.0001..=2.0;
        /// The most splits between a root and a leaf.
        max_depth: usize = 8, 1..=MAX_DEPTH;
        /// The fewest distinct rows in a leaf.
        min_leaf: usize = 1, 1..=MAX_ROWS;
    }
}

impl Adaboost {
    pub(crate) fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<TreeMedian> {
        let Self { trees, learning_rate, max_depth, min_leaf } = *self;
        let grid = Grid::new(&data.x);
        let mut builder =
            Builder::new(&grid, Policy { max_depth, min_leaf, ..Policy::default() }, seed);
        let (mean, targets) = centred(&data.y);
        let (mut chances, mut fitted) =
            (vec![1.0 / grid.rows as f64; grid.rows], vec![0.0; grid.rows]);
        let (mut drafts, mut votes) = (Drafts::default(), Vec::new());
        for round in 0..trees {
            progress.step(round, trees)?;
            let draws = resample(&chances, &mut builder.rng);
            let tree = builder.grow(&targets, &draws, &mut fitted);
            let misses: Vec<f64> = (0..grid.rows)
                .map(|row| (draft::predict(&tree, &grid, row) - targets[row]).abs())
                .collect();
            let worst = misses.iter().fold(f64::MIN_POSITIVE, |worst, &miss| miss.max(worst));
            let loss: f64 =
                misses.iter().zip(&chances).map(|(miss, chance)| chance * miss / worst).sum();
            if loss >= 0.5 && round > 0 {
                break;
            }
            drafts.push(tree)?;
            if loss <= 0.0 || loss >= 0.5 {
                votes.push(1.0);
                break;
            }
            let vote = learning_rate * libm::log((1.0 - loss) / loss);
            votes.push(vote);
            for (chance, miss) in chances.iter_mut().zip(&misses) {
                *chance = (*chance * libm::exp(vote * (miss / worst - 1.0))).max(1e-100);
            }
            let total: f64 = chances.iter().sum();
            chances.iter_mut().for_each(|chance| *chance /= total);
        }
        let most = votes.iter().fold(f64::MIN_POSITIVE, |most, &vote| vote.max(most));
        let weights =
            votes.iter().map(|vote| ((vote / most * f64::from(u16::MAX)) as u16).max(1)).collect();
        Ok(TreeMedian { ensemble: drafts.finish(&grid.cuts, mean, 1.0)?, weights })
    }
}

/// How often each row comes up in as many draws as there are rows.
fn resample(chances: &[f64], rng: &mut Rng) -> Vec<u16> {
    let running = |sum: &mut f64, chance: &f64| {
        *sum += chance;
        Some(*sum)
    };
    let bounds: Vec<f64> = chances[..chances.len() - 1].iter().scan(0.0, running).collect();
    let mut counts = vec![0; chances.len()];
    for _ in chances {
        let draw = rng.uniform();
        counts[bounds.partition_point(|&bound| bound <= draw)] += 1;
    }
    counts
}
