//! What the page and the command line both report about a user's own tests.

mod diagnosis;
pub mod fracture;
mod leaderboard;
mod place;
mod site;
mod study;
mod training;

pub use diagnosis::diagnose;
pub use leaderboard::Leaderboard;
pub use place::Place;
pub use site::site_tests;
pub use study::{Holdout, Splits, Study};
pub use training::{Setting, Training};

use crate::model::Recipe;

/// Each learner in words.
const LEARNERS: [(&str, &str); 16] = [
    ("gpr", "Gaussian process"),
    ("gpr-exact", "Exact Gaussian process"),
    ("linear", "Least squares"),
    ("mggp", "Genetic programming"),
    ("svr", "Support vector regression"),
    ("mlp", "Shallow network"),
    ("dnn", "Deep network"),
    ("tree", "Regression tree"),
    ("forest", "Random forest"),
    ("bagging", "Bagged trees"),
    ("gbrt", "Gradient boosting"),
    ("xgb", "Second-order boosting"),
    ("lgbm", "Leaf-wise boosting"),
    ("adaboost", "AdaBoost"),
    ("catboost", "Ordered boosting"),
    ("stack", "Stacked boosting"),
];

/// A recipe's name in words: its own title, or else its learner's.
pub fn recipe_title(recipe: &Recipe) -> &str {
    let learner = LEARNERS.iter().find(|(name, _)| *name == recipe.name).map(|&(_, title)| title);
    if recipe.title.is_empty() { learner.unwrap_or(&recipe.name) } else { &recipe.title }
}

fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).into()
}
