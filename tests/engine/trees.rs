//! The tree learners: what they learn, how they are stored, and how they are explained.

mod explaining;
mod learning;
mod storing;

use bondline::learners::{Dataset, Fitted, Learner};
use bondline::numerics::{Columns, Rng};
use bondline::progress::Progress;

/// Small settings for every tree learner.
const RECIPES: [&str; 9] = [
    "name = 'tree'",
    "name = 'forest'\ntrees = 12",
    "name = 'bagging'\ntrees = 8",
    "name = 'gbrt'\ntrees = 30\nlearning_rate = 0.2\nsubsample = 0.7",
    "name = 'xgb'\ntrees = 30\nlearning_rate = 0.2\nfeatures = 0.7",
    "name = 'lgbm'\ntrees = 30\nlearning_rate = 0.2\nmax_leaves = 9",
    "name = 'adaboost'\ntrees = 12\nmax_depth = 6",
    "name = 'catboost'\ntrees = 40\nlearning_rate = 0.3\ndepth = 4",
    "name = 'stack'\nfolds = 2\nforest.trees = 6\nxgb.trees = 12\nlgbm.trees = 12\ngbrt.trees = \
     12\nadaboost.trees = 6\nmeta = { trees = 25, depth = 5, learning_rate = 0.3 }",
];

fn fit(recipe: &str, data: &Dataset, seed: u64) -> Fitted {
    toml::from_str::<Learner>(recipe).unwrap().fit(data, seed, Progress::silent()).unwrap()
}

fn predict(model: &Fitted, row: &[f64]) -> f64 {
    model.regressor().predict(&Columns::from_rows(&[row]))[0]
}

/// Rows of whole numbers from 0 to 5, so that every threshold is a half, with a target in which
/// features interact.
fn lattice(rows: usize, width: usize, rng: &mut Rng) -> Dataset {
    let x = Columns::from_fn(rows, width, |_, _| rng.below(6) as f64);
    let y = |row| {
        x.row(row).iter().sum::<f64>() + x.get(row, 0) * x.get(row, width - 1) + 0.3 * rng.normal()
    };
    let y = (0..rows).map(y).collect();
    Dataset::new(x, y)
}

/// A whole number or a half, which lies exactly on a threshold of a model of the lattice.
fn on_or_between(rng: &mut Rng) -> f64 {
    rng.below(11) as f64 / 2.0
}

#[track_caller]
fn assert_near(ours: &[f64], expected: &[f64], tolerance: f64) {
    let near = ours.len() == expected.len()
        && ours.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near, "{ours:?} is not {expected:?}");
}
