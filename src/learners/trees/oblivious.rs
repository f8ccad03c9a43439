//! Oblivious trees, which ask every node of a level the same question.
//!
//! A row's answers spell its leaf's number, and a byte shuffle looks up sixteen leaves, so nothing branches.

use super::blocks::by_pages;
use super::cuts::{Bins, Cuts, Scale, Split};
use super::{MAX_LEVELS, MAX_TREES};
use crate::Result;
use crate::error::intact;
use crate::numerics::Columns;
use fearless_simd::{Level, dispatch, prelude::*, u8x16};
use serde::{Deserialize, Serialize};

/// Trees whose bytes can be added up in 16 bits.
const RUN: usize = 256;
/// What is added to a leaf, so that both of its bytes are unsigned.
const OFFSET: i32 = 1 << 15;

/// A sum of oblivious trees of equal depth.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Oblivious {
    pub cuts: Cuts,
    pub scale: Scale,
    /// The levels in each tree. With none, there are no trees either.
    pub depth: usize,
    /// Each tree's splits. The first gives the highest bit of a leaf's number, and right is 1.
    pub splits: Vec<Split>,
    /// Each tree's leaves, as tables of sixteen: their low bytes, then their high bytes.
    pub tables: Vec<[[u8; 16]; 2]>,
}

impl Oblivious {
    /// The model whose trees have `splits` and `leaves`, one tree after another.
    pub fn new(cuts: Cuts, scale: Scale, depth: usize, splits: Vec<Split>, leaves: &[i16]) -> Self {
        let table = |leaves: &[i16]| {
            let bytes = |leaf: usize| (leaves.get(leaf).map_or(0, |&leaf| i32::from(leaf) + OFFSET)).to_le_bytes();
            [0, 1].map(|byte| std::array::from_fn(|leaf| bytes(leaf)[byte]))
        };
        Self { cuts, scale, depth, splits, tables: leaves.chunks(16.min(1 << depth)).map(table).collect() }
    }

    fn trees(&self) -> usize {
        self.splits.len().checked_div(self.depth).unwrap_or(0)
    }

    fn tables_per_tree(&self) -> usize {
        1 << self.depth.saturating_sub(4)
    }

    /// Checks trees from a file against `width` features.
    pub fn check(&self, width: usize) -> Result<()> {
        self.cuts.check(width)?;
        self.scale.check()?;
        let whole = self.depth <= MAX_LEVELS
            && self.trees() <= MAX_TREES
            && self.splits.len() == self.trees() * self.depth
            && self.tables.len() == self.trees() * self.tables_per_tree();
        intact(whole && self.splits.iter().all(|&split| self.cuts.has(split)), "its meta-learner is broken")
    }

    /// Writes the prediction for each row of `x` to `out`.
    pub fn predict_into(&self, x: &Columns, out: &mut [f64]) {
        by_pages(&self.cuts, x, out, |bins, out| dispatch!(Level::new(), simd => self.add(simd, bins, out)));
    }

    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, bins: &Bins, out: &mut [f64]) {
        let (lanes, trees, per_tree) = (S::u8s::LEN, self.trees(), self.tables_per_tree());
        let zero = S::u8s::splat(simd, 0);
        let mut features = vec![zero; self.cuts.0.len()];
        for (chunk, out) in out.chunks_mut(lanes).enumerate() {
            for (feature, vector) in features.iter_mut().enumerate() {
                vector.as_mut_slice()[..out.len()].copy_from_slice(&bins.column(feature)[chunk * lanes..][..out.len()]);
            }
            let mut steps = [-OFFSET * trees as i32; 64];
            for first in (0..trees).step_by(RUN) {
                // For the low and the high byte: the sums of the even rows, and of the odd rows.
                let mut sums = [[S::u16s::splat(simd, 0); 2]; 2];
                for tree in first..trees.min(first + RUN) {
                    let mut leaf = zero;
                    for split in &self.splits[tree * self.depth..][..self.depth] {
                        let right = features[usize::from(split.feature)].simd_gt(split.cut);
                        leaf = leaf + leaf + right.select(S::u8s::splat(simd, 1), zero);
                    }
                    for (number, table) in self.tables[tree * per_tree..][..per_tree].iter().enumerate() {
                        let here = (leaf & 0xf0).simd_eq(16 * number as u8);
                        for (bytes, [even, odd]) in table.iter().zip(&mut sums) {
                            let bytes = S::u8s::block_splat(u8x16::from_slice(simd, bytes));
                            let pairs: S::u16s =
                                here.select(bytes.swizzle_dyn_within_blocks(leaf & 15), zero).bitcast();
                            *even += pairs & 0xff;
                            *odd += pairs >> 8;
                        }
                    }
                }
                for (row, steps) in steps[..lanes].iter_mut().enumerate() {
                    let byte = |byte: usize| i32::from(sums[byte][row % 2].as_slice()[row / 2]);
                    *steps += byte(0) + (byte(1) << 8);
                }
            }
            self.scale.apply_all(&steps, out);
        }
    }
}
