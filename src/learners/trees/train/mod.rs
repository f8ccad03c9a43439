//! Training trees. Nothing that loads, predicts or explains depends on this module.

mod adaboost;
mod bagged;
mod boosted;
mod draft;
mod grid;
mod grow;
mod ordered;
mod ordered_search;
mod stack;

pub use adaboost::Adaboost;
pub use bagged::{Bagging, Forest, Tree};
pub use boosted::{Gbrt, Lgbm, Xgb};
pub use ordered::Catboost;
pub use stack::{Meta, Stack};

/// The mean of `values`, and each one's difference from it.
fn centred(values: &[f64]) -> (f64, Vec<f64>) {
    let mean = crate::numerics::stats::mean(values);
    (mean, values.iter().map(|value| value - mean).collect())
}

/// A `share` of `count` things, and at least one.
fn portion(share: f64, count: usize) -> usize {
    ((share * count as f64) as usize).max(1)
}
