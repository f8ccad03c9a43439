use super::*;

fn value(case: &Case, name: &str) -> f64 {
    case.formulas().iter().find(|found| found.formula.name == name).unwrap().value.unwrap()
}

#[test]
fn capacities_match_independent_arithmetic() {
    // Worked apart from this code for fcm 38, bc 150, bf 50, tf 1.2 and Ef 165 GPa, at 300 and 100
    // mm.
    let expected = [
        ("chen_teng", 26.371, 20.266),
        ("chen_teng_lower", 26.371 * 0.315 / 0.427, 20.266 * 0.315 / 0.427),
        ("neubauer", 31.285, 24.691),
        ("fib90", 29.567, 27.871),
        ("cnr", 13.619 * 1.2 / 1.5, 10.214 * 1.2 / 1.5),
    ];
    for (name, long, short) in expected {
        assert!((value(&joint(&[]), name) - long).abs() < 1e-3, "{name}");
        assert!((value(&joint(&[("Lf_mm", 100.0)]), name) - short).abs() < 1e-3, "{name}");
    }
}

#[test]
fn lu_matches_independent_arithmetic_at_the_same_tensile_strength() {
    // The reference used ft = fctm of C30/37. This is the strength at which Lu's own ft has that
    // value.
    let fc = 0.78 * libm::pow(0.3 * libm::pow(30.0, 2.0 / 3.0) / 0.395, 1.0 / 0.55);
    assert!((value(&joint(&[("fc_MPa", fc)]), "lu") - 25.064).abs() < 1e-3);
    assert!((value(&joint(&[("fc_MPa", fc), ("Lf_mm", 100.0)]), "lu") - 18.117).abs() < 1e-3);
}

#[test]
fn every_formula_has_a_source_a_value_and_an_effective_length_everywhere() {
    let mut rng = Rng::new(1);
    for case in (0..500).map(|_| any_joint(&mut rng)) {
        for found in case.formulas().iter().filter(|it| !it.formula.name.ends_with("rupture")) {
            assert!(!found.formula.source.is_empty());
            assert!(
                found.value > Some(0.0) && found.effective_length > Some(0.0),
                "{} {case:?}",
                found.formula.name
            );
        }
    }
}

#[test]
fn the_working_prints_what_is_computed() {
    let working = joint(&[]).working("chen_teng");
    let length = working.iter().find(|line| line.term.symbol == "L_e").unwrap();
    assert_eq!(
        (
            length.symbols.as_ref().unwrap().to_string(),
            length.numbers.as_ref().unwrap().to_string()
        ),
        ("√(K/√fcm)".into(), "√(198000/√38)".into())
    );
    assert!((length.value.unwrap() - 179.22).abs() < 0.01);
    assert_eq!(working.last().unwrap().value, Some(value(&joint(&[]), "chen_teng")));
}

#[test]
fn a_formula_as_a_model_gives_the_spread_and_no_interval() {
    let prediction = model("chen-teng").predict(&joint(&[])).unwrap();
    assert_eq!((prediction.lower90, prediction.characteristic), (None, None));
    assert!((prediction.spread.unwrap()[1] - 31.285).abs() < 1e-3);
}
