//! Checks on a table of tests before it is trusted for training.

use crate::Result;
use crate::figures::{Values, importance, split};
use crate::learners::Fold;
use crate::model::{Model, Section, Tests};
use crate::progress::Progress;
use crate::units::System;

/// How much `model` leans on each input of the tests, how far the inputs repeat each other, and
/// whether a random 70/30 split from `seed` is representative.
pub fn diagnose(
    tests: &Tests,
    model: &Model,
    seed: u64,
    progress: Progress,
) -> Result<Vec<Section>> {
    let about_inputs = format!(
        "The rise is what shuffling an input costs the model {} on these tests. A variance \
         inflation above 10 means that the other inputs nearly determine it. Inputs that are \
         constant or have gaps are left out.",
        model.name()
    );
    let about_split = format!(
        "With seed {seed}. A p below 0.05 means that the two sides differ more than chance \
         explains."
    );
    let inputs = importance::Shuffled::of(tests, model, seed, System::Si).table();
    let checks = split::checks(tests, &Fold::random(tests.len(), 0.3, seed), seed, progress)?;
    Ok(vec![
        section("Inputs", about_inputs, inputs),
        section("A random 70/30 split", about_split, checks),
    ])
}

fn section(heading: &'static str, paragraph: String, Values { head, rows }: Values) -> Section {
    Section { heading, paragraphs: vec![paragraph], table: [vec![head], rows].concat() }
}
