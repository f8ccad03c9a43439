//! Training, saving, calibrating and explaining models. All tables here are computed, not measured.

mod calibrating;
mod explaining;
mod expressions;
mod files;
mod guards;
mod released;
mod training;

use bondline::calculators::ebr::EBR;
use bondline::model::{Model, Recipe, Tests};
use bondline::numerics::Rng;
use bondline::progress::Progress;

use crate::ebr::{any_joint, joint, model};

/// Computed cases: 1.2 times Chen and Teng with 5 % of noise, in `programmes` of ten rows with 10 %
/// between them.
fn computed(programmes: usize, named: bool) -> Tests {
    let (mut rng, mut tests) = (Rng::new(7), Tests::new(&EBR));
    for programme in 0..programmes {
        let level = 0.1 * rng.normal();
        for _ in 0..10 {
            let ranges = [
                ("fc_MPa", 20.0, 70.0),
                ("tf_mm", 0.2, 2.0),
                ("bf_mm", 20.0, 120.0),
                ("Lf_mm", 50.0, 400.0),
            ];
            let case = joint(&ranges.map(|(name, low, high)| (name, rng.between(low, high))));
            let result = 1.2
                * case.evaluate("chen_teng").unwrap().unwrap()
                * libm::exp(level + 0.05 * rng.normal());
            tests
                .push(case, result, &if named { programme.to_string() } else { String::new() })
                .unwrap();
        }
    }
    tests
}

/// A learner on the calculator's usual features, with small settings given as TOML.
fn recipe(settings: &str) -> Recipe {
    Recipe::for_learner(&EBR, toml::from_str(settings).unwrap())
}

fn train(recipe: &Recipe, tests: &Tests) -> Model {
    recipe.train(tests, Progress::silent()).unwrap().model
}
