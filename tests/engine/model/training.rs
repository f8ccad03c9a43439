use bondline::Error;
use bondline::learners::Learner;
use bondline::model::{Evidence, Split};

use super::*;

#[test]
fn training_recovers_a_planted_factor_and_repeats_from_its_seed() {
    let (recipe, tests) = (EBR.recipe("gpr").unwrap(), computed(30, true));
    let model = train(&recipe, &tests);
    let prediction = model.predict(&joint(&[])).unwrap();
    assert!((prediction.estimate / 26.371 - 1.2).abs() < 0.06);
    // The planted scatter is 11 %, so the 5 % fractile lies about 17 % below.
    assert!((prediction.characteristic.unwrap() / prediction.estimate - 0.83).abs() < 0.05);
    assert_eq!((prediction.evidence, prediction.warnings), (Evidence::Tests, vec![]));
    assert_eq!(model.to_bytes(), train(&recipe, &tests).to_bytes());
}

#[test]
fn without_programmes_repeats_stay_together_and_the_figure_is_called_optimistic() {
    let (recipe, mut tests) = (recipe("name = 'tree'"), computed(4, false));
    tests.append(&tests.clone()).unwrap();
    let evaluation = recipe.evaluate(&tests, Split::Programme, false, Progress::silent()).unwrap();
    assert!(evaluation.optimistic);
    assert!(evaluation.folds.iter().all(|fold| {
        fold.iter().all(|held| fold.iter().any(|twin| twin.row == (held.row + 40) % 80))
    }));
    assert!(
        train(&recipe, &tests).predict(&joint(&[])).unwrap().warnings[0]
            .message
            .contains("optimistic")
    );
}

#[test]
fn a_held_out_programme_has_no_say_in_its_own_estimate_or_interval() {
    let (recipe, tests) = (recipe("name = 'forest'\ntrees = 5"), computed(6, true));
    let mut changed = Tests::new(&EBR);
    for (row, case) in tests.cases().iter().enumerate() {
        changed
            .push(
                case.clone(),
                tests.measured()[row] * if row < 10 { 3.0 } else { 1.0 },
                &(row / 10).to_string(),
            )
            .unwrap();
    }
    let first = |tests: &Tests| {
        let folds =
            recipe.evaluate(tests, Split::Programme, true, Progress::silent()).unwrap().folds;
        folds
            .concat()
            .iter()
            .filter(|held| held.row < 10)
            .map(|held| (held.estimate, held.bounds))
            .collect::<Vec<_>>()
    };
    assert_eq!(first(&tests), first(&changed));
}

#[test]
fn few_rows_give_a_model_or_a_clear_error_with_every_learner() {
    let tests = computed(1, false);
    for name in Learner::NAMES {
        let recipe = Recipe::for_learner(&EBR, Learner::named(name).unwrap());
        let refusal = recipe
            .train(&tests.select(&[0, 1, 2, 0, 1, 2, 0, 1, 2]), Progress::silent())
            .unwrap_err();
        assert!(refusal.to_string().contains("at least 8"));
        match recipe.train(&tests, Progress::silent()) {
            Ok(trained) => {
                assert!(Model::from_bytes(&trained.model.to_bytes().unwrap()).is_ok(), "{name}")
            }
            Err(error) => assert!(matches!(error, Error::Refused(_)), "{name}: {error}"),
        }
    }
}

#[test]
fn training_can_be_cancelled() {
    let outcome =
        EBR.recipe("gpr").unwrap().train(&computed(6, true), Progress::new(&|done| done < 0.5));
    assert_eq!(outcome.unwrap_err(), Error::Cancelled);
}

#[test]
fn a_model_asks_for_an_optional_input_that_all_its_tests_had() {
    let (plain, mut tests) = (computed(3, true), Tests::new(&EBR));
    for (case, &measured) in plain.cases().iter().zip(plain.measured()) {
        tests.push(case.with("ffu_MPa", 3000.0 + measured).unwrap(), measured, "").unwrap();
    }
    let model =
        train(&Recipe { features: vec!["ffu_MPa".into()], ..recipe("name = 'tree'") }, &tests);
    assert_eq!(
        model.predict(&joint(&[])).unwrap_err(),
        Error::input("ffu_MPa", "The model tree needs this input.")
    );
}

#[test]
fn a_model_trained_on_mass_loss_says_that_it_ignores_a_crack() {
    let corroded = bondline::calculators::named("corroded").unwrap();
    let mut tests = Tests::new(corroded);
    for loss in (0..12).map(f64::from) {
        tests
            .push(corroded.example().with("corrosion_pct", loss).unwrap(), 10.0 - loss / 2.0, "")
            .unwrap();
    }
    let model = train(&corroded.recipe("tree").unwrap(), &tests);
    let warned = |case| {
        model.predict(&case).unwrap().warnings.iter().any(|warning| warning.field == "crack_mm")
    };
    assert!(
        warned(corroded.example().with("crack_mm", 1.5).unwrap()) && !warned(corroded.example())
    );
}
