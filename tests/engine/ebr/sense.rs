//! Physical sense of the default model, on seeded cases from the whole range of valid inputs.

use super::*;

fn cases(seed: u64, count: usize) -> impl Iterator<Item = Case> {
    let mut rng = Rng::new(seed);
    (0..count).map(move |_| any_joint(&mut rng))
}

#[test]
fn values_are_positive_and_in_order() {
    for name in ["gpr", "forest", "stack", "dnn"] {
        for case in cases(1, 500) {
            let p = model(name).predict(&case).unwrap();
            let values = [
                Some(0.0),
                p.design,
                p.characteristic,
                Some(p.estimate),
                p.upper90,
                Some(f64::INFINITY),
            ];
            assert!(
                values.windows(2).all(|pair| pair[0].unwrap() < pair[1].unwrap()),
                "{name} {case:?} {p:?}"
            );
        }
    }
}

#[test]
fn capacity_never_falls_by_a_percent_as_an_input_grows() {
    for case in cases(2, 400) {
        for name in ["fc_MPa", "Ef_GPa", "tf_mm", "bf_mm", "Lf_mm", "bc_mm"] {
            let [low, high] = EBR.input(name).unwrap().limits;
            let sweep = (0..=40).filter_map(|step| {
                case.with(name, low * libm::pow(high / low, f64::from(step) / 40.0)).ok()
            });
            let mut highest = 0.0f64;
            for prediction in model("gpr").predict_all(&sweep.collect::<Vec<_>>()) {
                let estimate = prediction.unwrap().estimate;
                assert!(
                    estimate >= 0.99 * highest,
                    "{name} in {case:?}: {estimate} after {highest}"
                );
                highest = highest.max(estimate);
            }
        }
    }
}

/// A case whose every input lies within the default model's ranges, and often at their ends.
fn tested_joint(rng: &mut Rng) -> Case {
    let model = model("gpr");
    loop {
        let mut draw = |quantity: &str| {
            let range = model.ranges().iter().find(|range| range.quantity == quantity).unwrap();
            range.low * libm::pow(range.high / range.low, rng.between(-0.1, 1.1).clamp(0.0, 1.0))
        };
        let inputs = ["fc_MPa", "Ef_GPa", "bf_mm", "Lf_mm", "bc_mm"].map(|name| (name, draw(name)));
        let case = EBR.case(inputs.into_iter().chain([("tf_mm", draw("t"))]));
        if let Some(case) = case.ok().filter(|case| !predict(case).outside) {
            return case;
        }
    }
}

#[test]
fn within_the_tests_the_design_value_never_falls_as_a_size_or_the_strength_grows() {
    let (model, mut rng) = (model("gpr"), Rng::new(4));
    for case in (0..400).map(|_| tested_joint(&mut rng)) {
        for name in ["bf_mm", "bc_mm", "Lf_mm", "fc_MPa"] {
            let range = model.ranges().iter().find(|range| range.quantity == name).unwrap();
            let at = |step| range.low * libm::pow(range.high / range.low, f64::from(step) / 40.0);
            let sweep: Vec<Case> = (0..=40).flat_map(|step| case.with(name, at(step))).collect();
            let mut highest = 0.0;
            for given in model.predict_all(&sweep).into_iter().flatten().filter(|it| !it.outside) {
                let design = given.design.unwrap();
                assert!(
                    design >= highest * (1.0 - 1e-12),
                    "{name} in {case:?}: {design}, {highest}"
                );
                highest = design;
            }
        }
    }
}

#[test]
fn plates_have_a_lower_tail_than_sheets() {
    let share = |case: Case| predict(&case).design.unwrap() / predict(&case).estimate;
    assert!(share(joint(&[])) < 0.35);
    assert!(share(joint(&[("Ef_GPa", 230.0), ("tf_mm", 0.167), ("plies", 3.0)])) > 0.46);
}

#[test]
fn capacity_goes_to_zero_with_length_and_levels_off_beyond_the_effective_length() {
    for case in cases(3, 300) {
        let effective = case.evaluate("chen_teng.Le").unwrap().unwrap();
        let at = |length: f64| {
            predict(&case.with("Lf_mm", length.clamp(1.0, 10_000.0)).unwrap()).estimate
        };
        assert!((at(effective) / at(10_000.0) - 1.0).abs() < 1e-9, "{case:?}");
        assert!(at(1.0) < 4.0 * at(effective) / effective, "{case:?}");
    }
}

#[test]
fn capacity_stops_at_rupture() {
    let sheet = [("tf_mm", 0.1), ("Ef_GPa", 230.0), ("plies", 2.0)];
    let with = |strength: f64| predict(&joint(&sheet).with("ffu_MPa", strength).unwrap());
    assert_eq!(with(8000.0).estimate, predict(&joint(&sheet)).estimate);
    let weak = with(500.0);
    // 500 MPa on 2 × 0.1 × 50 mm².
    assert_eq!((weak.estimate, weak.upper90), (5.0, Some(5.0)));
    assert!(weak.design < weak.characteristic && weak.characteristic < Some(5.0));
    assert!(weak.notes.iter().any(|note| note.message.contains("rupture")));
}

#[test]
fn plies_act_as_one_thickness() {
    let (stacked, single) = (
        predict(&joint(&[("tf_mm", 0.167), ("plies", 3.0)])),
        predict(&joint(&[("tf_mm", 0.501)])),
    );
    assert!((stacked.estimate / single.estimate - 1.0).abs() < 1e-12 && !stacked.outside);
}

#[test]
fn far_from_the_tests_it_returns_to_mechanics_widens_and_says_why() {
    let width = |p: &Prediction| p.upper90.unwrap() / p.lower90.unwrap();
    let near = predict(&joint(&[]));
    assert!(!near.outside && near.warnings.is_empty());
    let case = joint(&[
        ("fc_MPa", 190.0),
        ("tf_mm", 20.0),
        ("plies", 20.0),
        ("bf_mm", 1500.0),
        ("bc_mm", 3000.0),
        ("Lf_mm", 9000.0),
    ]);
    let far = predict(&case);
    assert!(
        (far.estimate / model("chen_teng").predict(&case).unwrap().estimate - 1.0).abs() < 0.05
    );
    assert!(far.outside && width(&far) > 2.0 * width(&near));
    let strong = predict(&joint(&[("fc_MPa", 120.0)]));
    assert_eq!(strong.warnings.iter().map(|warning| warning.field).collect::<Vec<_>>(), ["fc_MPa"]);
    assert!(width(&strong) > width(&near));
}
