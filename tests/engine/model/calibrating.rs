use super::*;

/// Computed site tests of the worked example, at the given multiples of a model's estimate.
fn site(model: &Model, ratios: &[f64]) -> bondline::Result<Model> {
    let (estimate, mut tests) = (model.predict(&joint(&[]))?.estimate, Tests::new(&EBR));
    ratios.iter().try_for_each(|ratio| tests.push(joint(&[]), ratio * estimate, ""))?;
    model.calibrated(&tests)
}

fn factor_of(model: &Model) -> f64 {
    model.factors(&joint(&[])).unwrap().site.unwrap()
}

#[test]
fn a_formula_takes_its_scatter_from_the_site_alone() {
    // Logarithms of -0.2 … 0.2 about ln 1.1 have a standard deviation of 0.15811.
    let ratios = [-0.2, -0.1, 0.0, 0.1, 0.2].map(|log| 1.1 * libm::exp(log));
    let after = site(&model("chen_teng"), &ratios).unwrap().predict(&joint(&[])).unwrap();
    assert!((after.estimate - 1.1 * 26.371).abs() < 2e-3);
    // EN 1990, Tables D1 and D2, for five tests.
    let factor = |value: Option<f64>| libm::log(after.estimate / value.unwrap()) / 0.15811;
    assert!(
        (factor(after.characteristic) - 2.33).abs() < 0.01
            && (factor(after.design) - 7.85).abs() < 0.01
    );
}

#[test]
fn equal_tests_do_not_make_a_formula_certain_and_two_give_no_interval() {
    let predict =
        |ratios: &[f64]| site(&model("chen_teng"), ratios).unwrap().predict(&joint(&[])).unwrap();
    assert!(predict(&[1.0; 5]).characteristic.unwrap() < 0.8 * 26.371);
    assert_eq!(predict(&[1.0, 1.1]).characteristic, None);
}

#[test]
fn a_tested_model_moves_towards_the_site_and_narrows_most_where_it_was_tested() {
    let (model, other) = (model("gpr"), joint(&[("tf_mm", 0.167), ("bf_mm", 100.0)]));
    let width = |model: &Model, case| {
        model.predict(case).map(|p| p.upper90.unwrap() / p.lower90.unwrap()).unwrap()
    };
    let (one, five) =
        (site(&model, &[0.7]).unwrap(), site(&model, &[0.7, 0.72, 0.68, 0.75, 0.66]).unwrap());
    let [one_factor, factor] = [&one, &five].map(factor_of);
    assert!(
        0.7 < factor && factor < 0.74 && factor < one_factor && one_factor < 0.8,
        "{one_factor} {factor}"
    );
    let example = joint(&[]);
    assert!(
        width(&five, &example) < width(&five, &other)
            && width(&five, &other) < width(&model, &other)
    );
    let explained = five.explain(&example, None).unwrap();
    let sum = explained.base + explained.shapley.iter().map(|(_, value)| value).sum::<f64>();
    assert!((sum / five.predict(&example).unwrap().estimate - 1.0).abs() < 1e-12);
}

#[test]
fn a_typing_slip_is_flagged_and_raises_the_estimate_little() {
    let model = model("gpr");
    let factor = |ratios: &[f64]| factor_of(&site(&model, ratios).unwrap());
    assert!(factor(&[1.0, 1.1, 10.0, 0.9]) < 1.07 * factor(&[1.0, 1.1, 0.9]));
    assert!(factor(&[1.0, 1.1, 0.1, 0.9]) < factor(&[1.0, 1.1, 0.9]));
    for slip in [10.0, 2.5, 0.1] {
        let warnings =
            site(&model, &[1.0, 1.1, slip, 0.9]).unwrap().predict(&joint(&[])).unwrap().warnings;
        let queries: Vec<_> = warnings.iter().filter(|it| it.field == "calibration").collect();
        assert!(queries.len() == 1 && queries[0].message.starts_with("Test 3 "), "{warnings:?}");
    }
    assert!(site(&model, &[1000.0, 1100.0]).unwrap_err().to_string().contains("kN"));
}
