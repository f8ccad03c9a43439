//! The guards on a user's own tests, as seeded properties of every calculator and kind of model.
//! All results here are computed or made up, not measured.

mod calibration;
mod examples;
mod training;

use std::sync::LazyLock;

use bondline::calculator::{Calculator, Case};
use bondline::calculators;
use bondline::checks::Checker;
use bondline::inputs::Kind;
use bondline::model::{Model, Prediction, Recipe, Tests};
use bondline::numerics::Rng;
use bondline::progress::Progress;
use bondline::units::System;

/// Every shipped model and formula, models trained with and without programmes, and a stored one.
static MODELS: LazyLock<Vec<Model>> = LazyLock::new(|| {
    let stored = include_bytes!("../../samples/models-v1/gpr.bondline");
    let mut models = vec![Model::from_bytes(stored).unwrap()];
    for calculator in calculators::all() {
        let names = calculator.model_names().into_iter();
        models.extend(names.map(|name| calculator.model(Some(name)).unwrap()));
        for programmes in [8, 0] {
            let tests = table(calculator, 48, programmes, 0.1, &mut Rng::new(3));
            models.push(train(&forest(calculator), &tests).unwrap());
        }
    }
    models.retain(|model| model.predict(&model.calculator().example()).is_ok());
    models
});

fn forest(calculator: &Calculator) -> Recipe {
    Recipe::for_learner(calculator, toml::from_str("name = 'forest'\ntrees = 5").unwrap())
}

fn train(recipe: &Recipe, tests: &Tests) -> bondline::Result<Model> {
    Ok(recipe.train(tests, Progress::silent())?.model)
}

/// The worked example, with each number of the specimen moved by up to a `ratio`.
fn near_example(calculator: &'static Calculator, ratio: f64, rng: &mut Rng) -> Case {
    let mut case = calculator.example();
    for input in calculator.inputs.iter().filter(|input| !input.check_only) {
        if let (Some(value), Kind::Number | Kind::Strength) = (input.example, input.kind) {
            let moved = value * libm::pow(ratio, rng.between(-1.0, 1.0));
            case = case.with(input.name, moved).unwrap_or(case);
        }
    }
    case
}

/// Results that scatter by `noise` about the default model's estimates.
fn table(
    calculator: &'static Calculator,
    rows: usize,
    programmes: usize,
    noise: f64,
    rng: &mut Rng,
) -> Tests {
    let (model, mut tests) = (calculator.model(None).unwrap(), Tests::new(calculator));
    for row in 0..rows {
        let case = near_example(calculator, 1.4, rng);
        let result = model.predict(&case).unwrap().estimate * libm::exp(noise * rng.normal());
        let programme = row.checked_rem(programmes).map_or(String::new(), |it| it.to_string());
        tests.push(case, result, &programme).unwrap();
    }
    tests
}

/// `model`, calibrated on tests that are given as cases with their ratios to its estimate.
fn calibrated(model: &Model, site: &[(Case, f64)]) -> bondline::Result<Model> {
    let mut tests = Tests::new(model.calculator());
    for (case, ratio) in site {
        tests.push(case.clone(), ratio * model.predict(case)?.estimate, "")?;
    }
    model.calibrated(&tests)
}

fn repeats(case: &Case, ratios: &[f64]) -> Vec<(Case, f64)> {
    ratios.iter().map(|&ratio| (case.clone(), ratio)).collect()
}

fn resistance(model: &Model, case: &Case) -> Option<f64> {
    Checker::new(model).unwrap().assess(case, None, System::Si).unwrap().resistance
}

fn warns(prediction: &Prediction, words: &str) -> bool {
    prediction.warnings.iter().any(|warning| warning.to_string().contains(words))
}

fn label(model: &Model) -> String {
    format!("{} {} ({:?})", model.calculator().name, model.name(), model.card().programmes)
}
