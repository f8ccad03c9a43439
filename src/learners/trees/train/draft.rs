//! Trees while they are being trained.

use super::grid::Grid;
use crate::learners::trees::cuts::{Cuts, Scale, Split};
use crate::learners::trees::ensemble::{Ensemble, Stored};
use crate::{Error, Result};

/// The most nodes in a trained ensemble, which bounds the memory that training takes.
const MAX_NODES: usize = 12_000_000;

/// A node of a tree in training. The root comes first.
#[derive(Debug, Clone, Copy)]
pub enum Draft {
    /// The right child follows the `left` one.
    Fork {
        split: Split,
        left: u32,
    },
    Leaf(f32),
}

/// The leaf of `tree` that a training row reaches.
pub fn predict(tree: &[Draft], grid: &Grid, row: usize) -> f64 {
    let mut node = 0;
    loop {
        match tree[node] {
            Draft::Fork { split, left } => {
                node = left as usize + usize::from(grid.goes_right(row, split))
            }
            Draft::Leaf(value) => return value.into(),
        }
    }
}

/// The trees of an ensemble in training.
#[derive(Default)]
pub struct Drafts {
    trees: Vec<Vec<Draft>>,
    nodes: usize,
}

impl Drafts {
    pub fn push(&mut self, tree: Vec<Draft>) -> Result<()> {
        self.nodes += tree.len();
        self.trees.push(tree);
        if self.nodes > MAX_NODES {
            return Err(Error::refused(format!(
                "The trees would have more than {MAX_NODES} nodes. Use fewer trees, or a larger \
                 min_leaf."
            )));
        }
        Ok(())
    }

    /// The ensemble in which a leaf is worth `factor` times its draft, on top of `base`.
    pub fn finish(self, cuts: &Cuts, base: f64, factor: f64) -> Result<Ensemble> {
        let (mut shape, mut splits, mut leaves) =
            (Vec::with_capacity(self.nodes), Vec::new(), Vec::new());
        let mut level: Vec<(u32, u32)> =
            (0..self.trees.len() as u32).map(|tree| (tree, 0)).collect();
        while !level.is_empty() {
            for (tree, node) in std::mem::take(&mut level) {
                match self.trees[tree as usize][node as usize] {
                    Draft::Fork { split, left } => {
                        shape.push(split.feature + 1);
                        splits.push(split);
                        level.extend([(tree, left), (tree, left + 1)]);
                    }
                    Draft::Leaf(value) => {
                        shape.push(0);
                        leaves.push(f64::from(value) * factor);
                    }
                }
            }
        }
        let (scale, leaves) = Scale::quantise(base, &leaves);
        Ensemble::try_from(Stored {
            cuts: cuts.keep_used(&mut splits),
            scale,
            shape,
            thresholds: splits.iter().map(|split| split.cut).collect(),
            leaves: leaves.into_iter().map(i16::to_le_bytes).collect(),
        })
    }
}
