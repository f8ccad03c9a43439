//! The check of a bonded joint: each standard's modes, and the ways to a false OK.

use bondline::checks::{Assessment, Checker, ModeResult, Verdict};
use bondline::units::System;

use super::*;

/// The worked example, with its tensile strength, and some inputs typed anew.
pub fn typed(changes: &[(&str, &str)]) -> Case {
    let example = EBR.inputs.iter().filter_map(|it| Some((it.name, Entry::Number(it.example?))));
    EBR.case(example.chain(changes.iter().map(|&(name, text)| (name, text.into())))).unwrap()
}

pub fn checker(name: &str) -> Checker {
    Checker::new(&model(name)).unwrap()
}

fn assess(changes: &[(&str, &str)], demand: f64) -> Assessment {
    checker("gpr").assess(&typed(changes), Some(demand), System::Si).unwrap()
}

fn mode(changes: &[(&str, &str)], name: &str) -> ModeResult {
    assess(changes, 1.0).modes.into_iter().find(|it| it.mode.name == name).unwrap()
}

fn assert_resistance(changes: &[(&str, &str)], name: &str, expected: f64) {
    let found = mode(changes, name).resistance.unwrap();
    assert!((found / expected - 1.0).abs() < 3e-4, "{name} for {changes:?}: {found}");
}

#[test]
fn cnr_takes_both_constants_and_its_factors_and_defaults_to_the_safe_end() {
    // 13.619 kN is independent arithmetic for a pre-cured plate, γ = 1.2 and FC = 1.
    assert_resistance(&[("gamma_fd", "1.2")], "debonding", 13.619);
    assert_resistance(&[], "debonding", 13.619 * 1.2 / 1.5);
    assert_resistance(&[("gamma_fd", "1.2"), ("FC", "1.44")], "debonding", 13.619 / 1.2);
    // Independent arithmetic gives this sheet 806.9 MPa.
    let sheet = [
        ("system", "wet_layup"),
        ("gamma_fd", "1.2"),
        ("fc_MPa", "33"),
        ("Ef_GPa", "230"),
        ("tf_mm", "0.167"),
        ("bf_mm", "100"),
        ("bc_mm", "200"),
    ];
    assert_resistance(&sheet, "debonding", 806.9 * 16.7 / 1000.0);
}

#[test]
fn rupture_takes_the_environmental_factor_of_the_fibre_and_the_exposure() {
    let force = 2800.0 * 1.2 * 50.0 / 1000.0;
    for (fibre, factors) in [
        ("carbon", [0.95, 0.85, 0.85]),
        ("glass", [0.75, 0.65, 0.5]),
        ("basalt", [0.75, 0.65, 0.5]),
        ("aramid", [0.85, 0.75, 0.7]),
    ] {
        for (exposure, factor) in ["interior", "exterior", "aggressive"].into_iter().zip(factors) {
            let given =
                |standard| [("standard", standard), ("fibre", fibre), ("exposure", exposure)];
            assert_resistance(&given("aci"), "rupture", 0.9 * factor * force);
            assert_resistance(&given("eurocode"), "rupture", factor * force / 1.1);
        }
    }
    assert_resistance(&[("Ef_GPa", "140")], "rupture", 0.85 * force / 1.1);
    assert_resistance(&[("Ef_GPa", "139")], "rupture", 0.65 * force / 1.1);
}

#[test]
fn the_standards_minima_are_modes() {
    let fails_by = |changes: &[(&str, &str)]| {
        let assessment = assess(changes, 2.0);
        assessment.governs.filter(|_| assessment.verdict == Some(Verdict::Fails))
    };
    let aci = ("standard", "aci");
    assert_eq!(fails_by(&[("fc_MPa", "12")]), Some("substrate"));
    assert_eq!(fails_by(&[aci, ("fc_MPa", "24.9")]), Some("substrate"));
    assert_eq!(fails_by(&[aci, ("fc_MPa", "25")]), None);
    assert_eq!(fails_by(&[aci, ("pulloff_MPa", "1.39")]), Some("pulloff"));
    assert_eq!(fails_by(&[("pulloff_MPa", "1.45")]), Some("pulloff"));
    // By hand, √(198000 / √30) is 190.1 mm.
    assert_eq!(fails_by(&[aci, ("Lf_mm", "190")]), Some("development_length"));
    assert_eq!(assess(&[aci, ("Lf_mm", "191")], 2.0).verdict, Some(Verdict::Ok));
}

#[test]
fn the_resistance_is_the_lowest_mode_and_each_names_its_edition() {
    for (standard, edition) in [("eurocode", "R1/2013"), ("aci", "440.2R-17")] {
        let assessment = assess(&[("standard", standard)], 5.0);
        let bounds = assessment.modes.iter().filter(|it| it.mode.bounds_resistance());
        assert_eq!(bounds.filter_map(|it| it.resistance).reduce(f64::min), assessment.resistance);
        assert_eq!(assessment.utilisation, Some(5.0 / assessment.resistance.unwrap()));
        let rupture = mode(&[("standard", standard)], "rupture");
        assert!(rupture.mode.source.to_string().contains(edition));
    }
    let aci = assess(&[("standard", "aci")], 5.0);
    assert_eq!((aci.resistance, aci.governs), (aci.prediction.design, Some("tests")));
}

#[test]
fn there_is_no_verdict_without_a_demand_and_none_for_a_bad_one() {
    let assess = |demand| checker("gpr").assess(&typed(&[]), demand, System::Si);
    let plain = assess(None).unwrap();
    assert_eq!((plain.verdict, plain.utilisation), (None, None));
    assert!(plain.resistance.is_some());
    for demand in [f64::NAN, 0.0, -1.0, f64::INFINITY] {
        assert!(assess(Some(demand)).unwrap_err().to_string().starts_with("demand:"));
    }
}

#[test]
fn rupture_needs_the_tensile_strength() {
    for standard in ["eurocode", "aci"] {
        let assessment = assess(&[("standard", standard), ("ffu_MPa", "")], 5.0);
        assert_eq!(assessment.verdict, Some(Verdict::NotVerified));
        assert_eq!(assessment.reasons()[0].field, "ffu_MPa");
    }
}

#[test]
fn a_laminates_thickness_with_the_fibres_modulus_is_queried() {
    let layup = |thickness, modulus| {
        assess(&[("system", "wet_layup"), ("tf_mm", thickness), ("Ef_GPa", modulus)], 2.0)
    };
    assert_eq!(layup("1", "230").verdict, Some(Verdict::NotVerified));
    assert_eq!(layup("1", "230").reasons()[0].field, "tf_mm");
    assert_eq!(layup("1", "96").verdict, Some(Verdict::Ok));
    assert_eq!(layup("0.33", "230").verdict, Some(Verdict::Ok));
}

#[test]
fn no_method_verifies_a_case_far_from_the_tests() {
    let stack = typed(&[("tf_mm", "20"), ("plies", "20"), ("bf_mm", "1500"), ("bc_mm", "1500")]);
    for name in EBR.model_names() {
        let assessment = checker(name).assess(&stack, Some(10.0), System::Si).unwrap();
        assert_eq!(assessment.verdict, Some(Verdict::NotVerified), "{name}");
        assert!(assessment.prediction.outside && assessment.resistance.is_none(), "{name}");
    }
}

#[test]
fn no_method_lifts_the_resistance_or_the_verdict() {
    let mut rng = Rng::new(7);
    let cases: Vec<Case> =
        (0..300).map(|_| any_joint(&mut rng).with("ffu_MPa", 2800.0).unwrap()).collect();
    let demands: Vec<Option<f64>> = cases.iter().map(|_| Some(rng.between(0.1, 20.0))).collect();
    let by = |name| checker(name).assess_all(&cases, &demands, System::Si);
    let default = by("gpr");
    for name in EBR.model_names() {
        for (other, default) in by(name).into_iter().zip(&default) {
            let (other, default) = (other.unwrap(), default.as_ref().unwrap());
            assert!(other.resistance <= default.resistance, "{name}");
            assert!(other.verdict >= default.verdict, "{name}");
        }
    }
}

#[test]
fn wide_sheets_are_tested_widths_side_by_side() {
    let sheet = |width| {
        let sizes = [("bf_mm", width), ("bc_mm", width)];
        assess(&[&sizes[..], &[("Ef_GPa", "230"), ("tf_mm", "0.167")]].concat(), 5.0)
    };
    let (narrow, wide) = (sheet("300"), sheet("500"));
    assert_eq!((narrow.verdict, wide.verdict), (Some(Verdict::Ok), Some(Verdict::Ok)));
    let tests = |it: &Assessment| it.prediction.design.unwrap();
    assert!((tests(&wide) / tests(&narrow) - 5.0 / 3.0).abs() < 1e-9);
    assert!((wide.resistance.unwrap() / narrow.resistance.unwrap() - 5.0 / 3.0).abs() < 1e-9);
    assert!(wide.prediction.warnings.iter().any(|it| it.message.contains("side by side")));
}

/// Plates and sheets as they are sold: the modulus, thickness, strength, system and plies.
const PRODUCTS: [[&str; 5]; 9] = [
    ["165", "1.2", "2800", "precured", "1"],
    ["165", "1.4", "2800", "precured", "2"],
    ["210", "1.4", "2400", "precured", "1"],
    ["300", "1.4", "1500", "precured", "1"],
    ["230", "0.111", "3400", "wet_layup", "1"],
    ["230", "0.167", "3400", "wet_layup", "3"],
    ["96", "1", "980", "wet_layup", "2"],
    ["73", "0.35", "2000", "wet_layup", "1"],
    ["90", "0.14", "2100", "wet_layup", "1"],
];

const AXES: [(&str, &[f64]); 4] = [
    ("bf_mm", &[20.0, 50.0, 100.0, 150.0, 200.0, 220.0, 300.0, 500.0, 1000.0]),
    ("bc_mm", &[100.0, 150.0, 300.0, 500.0, 700.0, 1000.0, 2000.0]),
    ("Lf_mm", &[50.0, 100.0, 200.0, 400.0, 1500.0, 3000.0, 10_000.0]),
    ("fc_MPa", &[20.0, 28.0, 38.0, 58.0, 58.1, 75.0, 98.0]),
];

#[test]
fn ordinary_sizes_get_a_verdict_and_more_never_gives_less() {
    let (mut rng, checker) = (Rng::new(3), checker("gpr"));
    let (mut all, mut decided) = (0, 0);
    for [modulus, thickness, strength, system, plies] in PRODUCTS {
        for standard in ["eurocode", "aci"] {
            let product = typed(&[
                ("Ef_GPa", modulus),
                ("tf_mm", thickness),
                ("ffu_MPa", strength),
                ("system", system),
                ("plies", plies),
                ("standard", standard),
            ]);
            for _ in 0..60 {
                let start = AXES.map(|(name, values)| (name, values[rng.below(values.len())]));
                let Ok(start) = product.with_all(&start) else { continue };
                for (name, values) in AXES {
                    let line: Vec<Case> =
                        values.iter().filter_map(|&value| start.with(name, value).ok()).collect();
                    let mut before = 0.0;
                    let answers = checker.assess_all(&line, &[Some(5.0); 9], System::Si);
                    for (case, answer) in line.iter().zip(answers) {
                        let answer = answer.unwrap();
                        let resistance = answer.resistance.unwrap();
                        assert!(resistance >= before * (1.0 - 1e-9), "{name} in {case:?}");
                        before = resistance;
                        all += 1;
                        decided += usize::from(answer.verdict != Some(Verdict::NotVerified));
                    }
                }
            }
        }
    }
    assert!(all > 10_000 && 100 * decided >= 95 * all, "{decided} of {all}");
}

#[test]
fn the_version_covers_the_default_model_that_a_formula_leans_on() {
    let versions: Vec<String> = EBR.model_names().iter().map(|it| checker(it).version()).collect();
    assert!(versions.iter().all(|it| versions.iter().filter(|other| *other == it).count() == 1));
    let consulted: Vec<String> = checker("lu").consulted().map(|it| it.name().into()).collect();
    assert_eq!(consulted, ["lu", "gpr"]);
    assert_eq!(assess(&[], 5.0).version, checker("gpr").version());
}

#[test]
fn another_standards_factors_are_not_named_as_defaults_and_are_said_to_have_no_effect() {
    let names =
        |remarks: &[bondline::model::Remark], name| remarks.iter().any(|it| it.field == name);
    let (eurocode, aci) = (assess(&[], 5.0), assess(&[("standard", "aci"), ("FC", "1.2")], 5.0));
    assert!(names(&eurocode.prediction.defaults, "gamma_fd"));
    assert!(!names(&aci.prediction.defaults, "gamma_fd") && names(&aci.prediction.notes, "FC"));
}
