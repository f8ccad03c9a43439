//! Oblivious trees, which ask every node of a level the same question.
//!
//! A row's answers spell its leaf's number, and a byte shuffle looks up sixteen leaves, so nothing
//! branches.

use super::blocks::by_pages;
use super::cuts::{Bins, Cuts, Scale, Split};
use super::{MAX_LEVELS, MAX_TREES};
use crate::Result;
use crate::error::intact;
use crate::numerics::Columns;
use fearless_simd::{Level, dispatch, i8x64, prelude::*, u8x16, u8x64, u16x32};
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
            let bytes = |leaf: usize| {
                (leaves.get(leaf).map_or(0, |&leaf| i32::from(leaf) + OFFSET)).to_le_bytes()
            };
            [0, 1].map(|byte| std::array::from_fn(|leaf| bytes(leaf)[byte]))
        };
        Self {
            cuts,
            scale,
            depth,
            splits,
            tables: leaves.chunks(16.min(1 << depth)).map(table).collect(),
        }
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
        intact(
            whole && self.splits.iter().all(|&split| self.cuts.has(split)),
            "its meta-learner is broken",
        )
    }

    /// Writes the prediction for each row of `x` to `out`.
    pub fn predict_into(&self, x: &Columns, out: &mut [f64]) {
        by_pages(
            &self.cuts,
            x,
            out,
            |bins, out| dispatch!(Level::new(), simd => self.add(simd, bins, out)),
        );
    }

    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, bins: &Bins, out: &mut [f64]) {
        let (trees, per_tree) = (self.trees(), self.tables_per_tree());
        // Bins are compared as signed bytes, which takes one instruction on every processor.
        let signed = |bin: u8| (bin ^ 0x80).cast_signed();
        let mut features = vec![i8x64::splat(simd, 0); self.cuts.0.len()];
        for (chunk, out) in out.chunks_mut(64).enumerate() {
            for (feature, vector) in features.iter_mut().enumerate() {
                for (lane, &bin) in
                    vector.as_mut_slice().iter_mut().zip(&bins.column(feature)[chunk * 64..])
                {
                    *lane = signed(bin);
                }
            }
            let mut steps = [-OFFSET * trees as i32; 64];
            for first in (0..trees).step_by(RUN) {
                let mut sums = [ByteSums::new(simd); 2];
                for tree in first..trees.min(first + RUN) {
                    let mut leaf = i8x64::splat(simd, 0);
                    for split in &self.splits[tree * self.depth..][..self.depth] {
                        leaf = leaf + leaf
                            - features[usize::from(split.feature)]
                                .simd_gt(signed(split.cut))
                                .to_vector();
                    }
                    let tables = &self.tables[tree * per_tree..][..per_tree];
                    sums[0].add(look_up(simd, tables, 0, leaf.bitcast()));
                    sums[1].add(look_up(simd, tables, 1, leaf.bitcast()));
                }
                sums[0].carry(&mut steps, 0);
                sums[1].carry(&mut steps, 8);
            }
            self.scale.apply_all(&steps, out);
        }
    }
}

/// One `byte` of each row's `leaf`, from a tree's tables.
#[inline(always)]
fn look_up<S: Simd>(simd: S, tables: &[[[u8; 16]; 2]], byte: usize, leaf: u8x64<S>) -> u8x64<S> {
    let mut found = u8x64::splat(simd, 0);
    if let [table] = tables {
        return u8x64::block_splat(u8x16::load_array_ref(simd, &table[byte]))
            .swizzle_dyn_within_blocks(leaf);
    }
    for (number, table) in tables.iter().enumerate() {
        let bytes = u8x64::block_splat(u8x16::load_array_ref(simd, &table[byte]));
        found = (leaf & 0xf0)
            .simd_eq(16 * number as u8)
            .select(bytes.swizzle_dyn_within_blocks(leaf & 15), found);
    }
    found
}

/// Sums of bytes for 64 rows, held in 16 bits for the even rows and for the odd ones.
#[derive(Clone, Copy)]
struct ByteSums<S: Simd> {
    even: u16x32<S>,
    odd: u16x32<S>,
}

impl<S: Simd> ByteSums<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self { even: u16x32::splat(simd, 0), odd: u16x32::splat(simd, 0) }
    }

    #[inline(always)]
    fn add(&mut self, bytes: u8x64<S>) {
        let pairs: u16x32<S> = bytes.bitcast();
        self.even += pairs & 0xff;
        self.odd += pairs >> 8;
    }

    /// Adds the sums, moved up by `shift` bits, to `steps`.
    #[inline(always)]
    fn carry(self, steps: &mut [i32; 64], shift: u32) {
        let (even, odd) = (self.even.to_array(), self.odd.to_array());
        for pair in 0..even.len() {
            steps[2 * pair] += i32::from(even[pair]) << shift;
            steps[2 * pair + 1] += i32::from(odd[pair]) << shift;
        }
    }
}
