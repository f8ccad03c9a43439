//! Trees in memory and in a file.

use super::cuts::{Cuts, Scale, Split};
use super::{MAX_DEPTH, MAX_TREES};
use crate::error::intact;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// Trees that share their thresholds. Every value of this type is well formed, whatever file it
/// came from.
///
/// The nodes lie level by level across all trees: first every root, then their children in pairs,
/// and so on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Ensemble {
    pub cuts: Cuts,
    pub scale: Scale,
    pub trees: usize,
    pub nodes: Vec<Node>,
}

/// A split or a leaf.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Node {
    /// 0 for a leaf; otherwise the split's place in [`Cuts::splits`], counted from 1.
    pub test: u16,
    /// A leaf's value, in steps.
    pub value: i16,
    /// A split's left child, which the right one follows; or the tree that a leaf belongs to.
    pub next: u32,
}

/// The same nodes as separate streams, which compress well. Their order implies the children.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub cuts: Cuts,
    pub scale: Scale,
    /// For each node, 0 if it is a leaf, and otherwise its feature counted from 1.
    pub shape: Vec<u8>,
    /// For each split, its threshold's number.
    pub thresholds: Vec<u8>,
    /// For each leaf, its value in steps, low byte first.
    pub leaves: Vec<[u8; 2]>,
}

impl Node {
    pub fn is_leaf(self) -> bool {
        self.test == 0
    }
}

impl TryFrom<Stored> for Ensemble {
    type Error = Error;

    fn try_from(Stored { cuts, scale, shape, thresholds, leaves }: Stored) -> Result<Self> {
        const BROKEN: &str = "its trees are broken";
        cuts.check(cuts.0.len())?;
        scale.check()?;
        let splits = shape.iter().filter(|&&feature| feature != 0).count();
        let trees = leaves.len().saturating_sub(splits);
        intact(splits == thresholds.len() && splits + leaves.len() == shape.len(), BROKEN)?;
        intact((1..=MAX_TREES).contains(&trees) && u32::try_from(shape.len()).is_ok(), BROKEN)?;

        let mut first_test = vec![1];
        for thresholds in &cuts.0 {
            first_test.push(first_test[first_test.len() - 1] + thresholds.len() as u16);
        }
        // A node starts as a leaf of its tree, and hands that tree to its children if it turns out
        // to split.
        let mut nodes = Vec::with_capacity(shape.len());
        nodes.extend((0..trees as u32).map(|next| Node { test: 0, value: 0, next }));
        let (mut splits_read, mut depth, mut level_end) = (0, 0, trees);
        for (index, &feature) in shape.iter().enumerate() {
            if index == level_end {
                (depth, level_end) = (depth + 1, nodes.len());
            }
            intact(index < nodes.len() && depth <= MAX_DEPTH, BROKEN)?;
            if let Some(feature) = feature.checked_sub(1) {
                let (cut, child) = (thresholds[splits_read], nodes[index]);
                intact(cuts.has(Split { feature, cut }), BROKEN)?;
                let test = first_test[usize::from(feature)] + u16::from(cut);
                nodes[index] = Node { test, value: 0, next: nodes.len() as u32 };
                nodes.extend([child; 2]);
                splits_read += 1;
            } else {
                nodes[index].value = i16::from_le_bytes(leaves[index - splits_read]);
            }
        }
        Ok(Self { cuts, scale, trees, nodes })
    }
}

impl From<Ensemble> for Stored {
    fn from(Ensemble { cuts, scale, nodes, .. }: Ensemble) -> Self {
        let splits: Vec<Split> = cuts.splits().collect();
        let split = |node: &Node| node.test.checked_sub(1).map(|test| splits[usize::from(test)]);
        Self {
            shape: nodes
                .iter()
                .map(|node| split(node).map_or(0, |split| split.feature + 1))
                .collect(),
            thresholds: nodes.iter().filter_map(split).map(|split| split.cut).collect(),
            leaves: nodes
                .iter()
                .filter(|node| node.is_leaf())
                .map(|node| node.value.to_le_bytes())
                .collect(),
            cuts,
            scale,
        }
    }
}
