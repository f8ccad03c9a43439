use bondline::calculator::Case;
use bondline::numerics::Columns;
use bondline::shapley::{Background, enumerate};

use super::*;

fn assert_exact(model: &Model, case: &Case, background: &Background, tolerance: f64) {
    let predict = |values: &[f64]| model.estimates(&Columns::from_rows(&[values]))[0];
    let reference = enumerate(predict, case.values(), background).unwrap().explanation();
    let (explained, estimate) =
        (model.explain(case, Some(background)).unwrap(), model.predict(case).unwrap().estimate);
    let close = |a: f64, b: f64| (a - b).abs() <= tolerance * estimate.max(reference.base);
    assert!(close(explained.base, reference.base), "{} {case:?}", model.name());
    for (name, value) in &explained.shapley {
        assert!(
            close(*value, reference.values[EBR.position(name).unwrap()]),
            "{} {name} {case:?}",
            model.name()
        );
    }
    assert!(close(
        explained.base + explained.shapley.iter().map(|(_, value)| value).sum::<f64>(),
        estimate
    ));
}

#[test]
fn every_model_and_formula_equals_enumeration() {
    let mut rng = Rng::new(1);
    for name in EBR.model_names() {
        let (model, tolerance) = (model(name), if name == "dnn" { 1e-5 } else { 1e-9 });
        assert_exact(&model, &joint(&[]), &model.background_for(&joint(&[])).unwrap(), tolerance);
        for _ in 0..10 {
            let others: Vec<Case> = (0..3).map(|_| any_joint(&mut rng)).collect();
            let case = any_joint(&mut rng).with("ffu_MPa", rng.between(50.0, 3000.0)).unwrap();
            assert_exact(&model, &case, &EBR.background(&others).unwrap(), tolerance);
        }
    }
}

#[test]
fn models_of_the_raw_result_equal_enumeration() {
    let tests = computed(4, true);
    let model = train(&recipe("name = 'forest'\ntrees = 8").raw(), &tests);
    let background = EBR.background(&tests.cases()[..9]).unwrap();
    for case in [joint(&[]), joint(&[("plies", 2.0)]), joint(&[("ffu_MPa", 300.0)])] {
        assert_exact(&model, &case, &background, 1e-9);
    }
}

#[test]
fn two_options_differ_by_hand_arithmetic() {
    // Beyond the effective length, Chen and Teng goes with the root of Ef tf: four times each
    // doubles it twice.
    let (a, b) =
        (joint(&[("Ef_GPa", 50.0), ("tf_mm", 0.25)]), joint(&[("Ef_GPa", 200.0), ("tf_mm", 1.0)]));
    let (model, background) =
        (model("chen_teng"), EBR.background(std::slice::from_ref(&a)).unwrap());
    let (explained, base) =
        (model.explain(&b, Some(&background)).unwrap(), model.predict(&a).unwrap().estimate);
    for (name, value) in explained.shapley {
        assert!(
            (value / base - if matches!(name, "Ef_GPa" | "tf_mm") { 1.5 } else { 0.0 }).abs()
                < 1e-12,
            "{name}"
        );
    }
    // The pair's synergy is 4 - 2 - 2 + 1, in two halves, which leaves each a main effect of 1.
    let interactions = model.table(&b, Some(&background)).unwrap().interactions();
    assert!(
        (interactions[1][2] / base - 0.5).abs() < 1e-12
            && (interactions[1][1] / base - 1.0).abs() < 1e-12
    );
}

#[test]
fn a_background_of_101_rows_is_used_whole() {
    let (tests, model) = (computed(11, true).select(&(0..101).collect::<Vec<_>>()), model("gpr"));
    let mean = model.estimates(&tests.inputs()).iter().sum::<f64>() / 101.0;
    let base =
        model.explain(&joint(&[]), Some(&EBR.background(tests.cases()).unwrap())).unwrap().base;
    assert!((base / mean - 1.0).abs() < 1e-12);
}

#[test]
fn more_than_sixteen_active_players_are_refused() {
    let background = Background::new(Columns::zeros(1, 17)).unwrap();
    let refusal = enumerate(|values| values[0], &[1.0; 17], &background).unwrap_err().to_string();
    assert!(refusal.contains("16") && refusal.contains("17"));
}

#[test]
fn a_batch_of_a_raw_forest_equals_its_cases_one_by_one() {
    let tests = computed(12, true);
    let model = train(&recipe("name = 'forest'\ntrees = 8").raw(), &tests);
    assert!(model.explains_together());
    let mixed = [tests.cases(), &[joint(&[("ffu_MPa", 300.0)])]].concat();
    for cases in [tests.cases(), &mixed] {
        for (case, together) in cases.iter().zip(model.explain_all(cases, None)) {
            let (together, alone) = (together.unwrap(), model.explain(case, None).unwrap());
            assert!(
                (together.base - alone.base).abs() < 1e-9
                    && together.shapley.len() == alone.shapley.len()
            );
            assert!(
                together
                    .shapley
                    .iter()
                    .zip(alone.shapley)
                    .all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1e-9)
            );
        }
    }
}
