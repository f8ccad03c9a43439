//! Regression trees and their ensembles.
//!
//! Two choices run through this module. A feature has at most 255 thresholds, so a value becomes a
//! one-byte bin once and every later comparison is exact. A leaf is a 16-bit multiple of one step,
//! so sums of leaves are whole numbers that do not depend on their order: a fast path cannot land
//! on the other side of a meta-learner's threshold.

mod blocks;
mod boxes;
mod cubes;
mod cuts;
mod ensemble;
mod explain;
mod many;
mod median;
mod oblivious;
mod stacked;
mod sum;
mod train;
mod walk;

pub use median::TreeMedian;
pub use stacked::Stacked;
pub use sum::TreeSum;
pub use train::{Adaboost, Bagging, Catboost, Forest, Gbrt, Lgbm, Meta, Stack, Tree, Xgb};

/// The most trees in an ensemble, which keeps a sum of leaves within 32 bits.
const MAX_TREES: usize = 10_000;
/// The most splits between a root and a leaf.
const MAX_DEPTH: usize = 64;
/// The most levels of an oblivious tree, which keeps a leaf's number within a byte.
const MAX_LEVELS: usize = 8;
