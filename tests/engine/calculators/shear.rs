use std::collections::BTreeMap;

use bondline::calculator::Case;
use bondline::calculators::shear::SHEAR;
use bondline::checks::{Checker, Verdict};
use bondline::model::{Recipe, Score, Split, Tests};
use bondline::numerics::{Columns, Rng, stats};
use bondline::progress::Progress;
use bondline::units::System;

use super::{assert_near, assess, example_with, failing, predict, refused_fields, says, value};

const NO_STIRRUPS: [(&str, &str); 2] = [("stirrup_db_mm", ""), ("stirrup_spacing_mm", "")];
const SHEET: [(&str, &str); 2] = [("wf_mm", ""), ("sf_mm", "")];

fn case(changes: &[(&str, &str)]) -> Case {
    example_with(&SHEAR, changes).unwrap()
}

fn random_cases(count: usize) -> Vec<Case> {
    let mut rng = Rng::new(7);
    let mut draw = || {
        let (width, depth) = (rng.between(100.0, 600.0), rng.between(150.0, 1000.0));
        let strip = rng.between(30.0, 300.0);
        let inputs = [
            ("fc_MPa", rng.between(15.0, 70.0)),
            ("bw_mm", width),
            ("d_mm", depth),
            ("h_mm", 1.3 * depth),
            ("As_mm2", rng.between(0.003, 0.03) * width * depth),
            ("shear_span_mm", rng.between(1.0, 5.0) * depth),
            ("section", rng.below(2) as f64),
            ("stirrup_db_mm", rng.between(3.0, 12.0)),
            ("stirrup_spacing_mm", rng.between(0.2, 0.8) * depth),
            ("fyw_MPa", rng.between(240.0, 550.0)),
            ("scheme", rng.below(3) as f64),
            ("Ef_GPa", rng.between(20.0, 400.0)),
            ("tf_mm", rng.between(0.05, 0.6)),
            ("ffu_MPa", rng.between(400.0, 4500.0)),
            ("plies", 1.0 + rng.below(3) as f64),
            ("wf_mm", strip),
            ("sf_mm", rng.between(1.25, 4.0) * strip),
            ("frp_top_mm", rng.between(0.0, 0.3) * depth),
            ("angle_deg", rng.between(30.0, 90.0)),
        ];
        SHEAR.case(inputs).unwrap()
    };
    (0..count).map(|_| draw()).collect()
}

/// Independent arithmetic, on the inputs of the guide's example of U-wraps as they were recalled.
#[test]
fn aci_matches_independent_arithmetic_for_u_wraps() {
    let case = case(&[
        ("standard", "aci"),
        ("exposure", "interior"),
        ("fc_MPa", "28.7"),
        ("h_mm", "610"),
        ("d_mm", "559"),
        ("frp_top_mm", "153"),
        ("Ef_GPa", "227.53"),
        ("tf_mm", "0.1651"),
        ("ffu_MPa", "3868"),
        ("wf_mm", "254"),
        ("sf_mm", "304.8"),
    ]);
    assert_near(value(&case, "aci_frp.active"), 51.76, 0.01);
    assert_near(value(&case, "aci_frp.k1"), 0.8377, 1e-4);
    assert_near(value(&case, "aci_frp.kv"), 0.1968, 1e-4);
    assert_near(value(&case, "aci_frp"), 80.8, 0.05);
    // By hand: Vc = 0.17 √20.7 × 300 × 559 = 129.71 kN; Vs = 100.53 × 400 × 559 / 200 = 112.39 kN.
    let answer = assess(&case, Some(200.0));
    assert_near(answer.resistance.unwrap(), 0.75 * (129.71 + 112.39 + 0.85 * 80.8), 0.05);
    // The strips are further apart than d / 2.
    assert_eq!(failing(&answer), ["spacing"]);
}

#[test]
fn aci_follows_the_scheme_and_the_angle() {
    // By hand: K = 38,410, so Le = 51.10 mm; k1 = 1.0728; 2 t w / s = 0.167 mm.
    let frp = |changes: &[(&str, &str)]| value(&case(changes), "aci_frp");
    let at_the_strain_limit = 0.167 * 230.0 * 0.004 * 450.0;
    assert_near(frp(&[("scheme", "wrap")]), at_the_strain_limit, 1e-9);
    assert_near(frp(&[("scheme", "sides")]), 61.54, 0.05);
    let inclined = frp(&[("scheme", "wrap"), ("angle_deg", "45")]);
    assert_near(inclined, at_the_strain_limit * 2f64.sqrt(), 1e-9);
    // A continuous sheet crosses a crack at 45° with as much FRP upright as square to it.
    let sheet = |angle| frp(&[&SHEET[..], &[("angle_deg", angle)]].concat());
    assert_near(sheet("45"), sheet("90"), 1e-9);
}

#[test]
fn cnr_matches_independent_arithmetic() {
    let beam = [
        ("fc_MPa", "33"),
        ("ffu_MPa", "3500"),
        ("exposure", "interior"),
        ("gamma_fd", "1.2"),
        ("frp_top_mm", "150"),
    ];
    let u = case(&beam);
    assert_near(value(&u, "cnr_frp.ffdd"), 806.9, 0.05);
    assert_near(value(&u, "cnr_frp"), 36.82, 0.005);
    assert_near(value(&u.with("scheme", "wrap").unwrap(), "cnr_frp"), 42.60, 0.005);
    // By hand: 100.53 / 200 × 405 × 400 / 1.15 = 70.81 kN; 300 × 405 × 0.54 × 16.667 / 2 = 546.75.
    assert_near(assess(&u, None).resistance.unwrap(), 70.81 + 36.82, 0.01);
    assert_near(value(&u, "en_beam.strut"), 546.75, 0.01);
}

/// The values are those of another implementation's tests.
#[test]
fn the_concrete_alone_matches_another_implementation() {
    let beam = [("h_mm", "550"), ("d_mm", "500"), ("As_mm2", "1500")];
    let case = case(&[&beam[..], &NO_STIRRUPS].concat());
    assert_near(value(&case, "en_beam"), 91.304, 0.001);
    assert_near(value(&case, "aci_beam"), 71.539, 0.001);
}

#[test]
fn chen_and_teng_match_hand_arithmetic() {
    // Le = 78.94 mm, λ = 5.131, σ = 1244.2 MPa and D = 0.9292; rupture at 0.8 × 3400 × 0.5.
    assert_near(value(&case(&[]), "chen_teng"), 78.19, 0.01);
    assert_near(value(&case(&[("scheme", "wrap")]), "chen_teng"), 91.98, 0.01);
}

#[test]
fn an_ordinary_job_passes_to_both_standards_and_fails_above_its_resistance() {
    for standard in ["eurocode", "aci"] {
        let case = case(&[("standard", standard)]);
        let resistance = assess(&case, None).resistance.unwrap();
        assert_eq!(assess(&case, Some(resistance)).verdict, Some(Verdict::Ok));
        assert_eq!(failing(&assess(&case, Some(1.001 * resistance))), ["shear"]);
    }
}

#[test]
fn the_web_limits_any_amount_of_frp() {
    let heavy = [("scheme", "wrap"), ("plies", "20"), ("bw_mm", "120"), ("As_mm2", "900")];
    // By hand: 120 × 405 × 0.528 × 20 / 2, and 0.75 × (0.17 + 0.66) × √30 × 120 × 450.
    for (standard, limit) in [("eurocode", 256.61), ("aci", 184.12)] {
        let case = case(&[&heavy[..], &SHEET, &[("standard", standard)]].concat());
        let answer = assess(&case, Some(1.01 * limit));
        assert!((0.95 * limit..limit + 0.01).contains(&answer.resistance.unwrap()));
        assert_eq!(failing(&answer), ["shear", "strut"]);
    }
}

#[test]
fn nothing_that_is_unknown_or_absent_takes_credit() {
    let resistance = |changes: &[(&str, &str)]| assess(&case(changes), None).resistance.unwrap();
    for standard in ["eurocode", "aci"] {
        let with =
            |changes: &[(&str, &str)]| resistance(&[changes, &[("standard", standard)]].concat());
        assert_eq!(with(&[("stirrup_spacing_mm", "460")]), with(&NO_STIRRUPS));
        assert!(with(&[("fyw_MPa", "")]) < with(&[]));
        assert!(with(&[&NO_STIRRUPS[..], &[("As_mm2", "")]].concat()) < with(&NO_STIRRUPS));

        let under_a_slab = case(&[("section", "flanged"), ("standard", standard)]);
        assert_eq!(assess(&under_a_slab, Some(50.0)).verdict, Some(Verdict::NotVerified));
    }
    let sides = assess(&case(&[("scheme", "sides")]), Some(50.0));
    assert_eq!(sides.resistance, Some(value(&case(&[]), "en_beam")));
    assert!(says(&sides.prediction.warnings, "verdict", "adds nothing"));
}

#[test]
fn detailing_and_the_substrate_are_modes() {
    let fails = |changes: &[(&str, &str)]| failing(&assess(&case(changes), Some(30.0)));
    assert_eq!(fails(&[("sf_mm", "230")]), ["spacing"]);
    assert_eq!(fails(&[("corner_mm", "10")]), ["corner"]);
    assert_eq!(fails(&[("standard", "aci"), ("scheme", "wrap"), ("corner_mm", "0")]), ["corner"]);
    assert_eq!(fails(&[("wf_mm", "45"), ("sf_mm", "100")]), ["least_width"]);
    assert_eq!(fails(&[("standard", "aci"), ("wf_mm", "60")]), ["gap"]);
    // Three plies take Vs + Vf past 0.33 √fc bw d, which halves the spacing.
    let heavy = [("standard", "aci"), ("scheme", "wrap"), ("plies", "3")];
    assert_eq!(fails(&heavy), ["spacing"]);
    assert!(fails(&[&heavy[..], &SHEET].concat()).is_empty());

    let weak = [("standard", "aci"), ("fc_MPa", "22"), ("stirrup_db_mm", "6")];
    assert_eq!(fails(&weak), ["substrate"]);
    assert!(fails(&[&weak[..], &[("scheme", "wrap")]].concat()).is_empty());
}

#[test]
fn a_wrap_as_thick_and_stiff_as_a_plate_is_queried_whatever_its_system() {
    let answer = |scheme, modulus| {
        let product = [("system", ""), ("tf_mm", "1"), ("Ef_GPa", modulus), ("scheme", scheme)];
        assess(&case(&product), Some(50.0))
    };
    for scheme in ["u", "wrap"] {
        assert_eq!(answer(scheme, "230").verdict, Some(Verdict::NotVerified));
        assert!(says(&answer(scheme, "230").prediction.warnings, "tf_mm", "cannot be bent"));
        assert_eq!(answer(scheme, "96").verdict, Some(Verdict::Ok));
    }
    assert_eq!(answer("sides", "230").verdict, Some(Verdict::Ok));
}

#[test]
fn stirrups_count_within_the_limits_of_each_code() {
    // By hand: 100.53 / 200 × 405 × 600 / 1.15.
    assert_near(value(&case(&[("fyw_MPa", "1500")]), "en_beam.Vs"), 106.21, 0.01);
    // By hand: 100.53 / 400 × 420 = 105.6 N/mm, which is 0.062 √f′c × 300 at a mean of 40.2 MPa.
    let warns = |strength| {
        let sparse = [("standard", "aci"), ("stirrup_spacing_mm", "400"), ("fyw_MPa", "420")];
        let answer = assess(&case(&sparse).with("fc_MPa", strength).unwrap(), None);
        says(&answer.prediction.warnings, "stirrup_db_mm", "below ACI's minimum")
    };
    assert!(warns(41.0) && !warns(40.0));
}

#[test]
fn impossible_geometry_is_refused_at_its_field() {
    for (field, text) in [
        ("d_mm", "500"),
        ("sf_mm", "90"),
        ("sf_mm", ""),
        ("wf_mm", ""),
        ("frp_top_mm", "420"),
        ("corner_mm", "160"),
        ("As_mm2", "20000"),
        ("stirrup_spacing_mm", ""),
        ("stirrup_spacing_mm", "0.2"),
        ("fyw_MPa", "60"),
        ("scheme", ""),
    ] {
        assert_eq!(refused_fields(example_with(&SHEAR, &[(field, text)])), [field]);
    }
}

#[test]
fn size_finds_the_least_frp_that_passes() {
    let checker = Checker::new(&SHEAR.model(None).unwrap()).unwrap();
    for (standard, demand) in [("eurocode", 125.0), ("aci", 230.0)] {
        let case = case(&[("standard", standard)]);
        let sizing = checker.size(&case, Some(demand), System::Si).unwrap();
        let best = &sizing.tried.iter().find(|it| it.search.name == "layout").unwrap().best;
        assert!(best.passes(), "{standard}");
        for (plies, steps) in (1..=5).flat_map(|plies| (4..=24).map(move |steps| (plies, steps))) {
            let (plies, spacing) = (f64::from(plies), 25.0 * f64::from(steps));
            if plies / spacing < value(&best.case, "plies / sf_mm") {
                let lighter = case.with_all(&[("plies", plies), ("sf_mm", spacing)]).unwrap();
                assert_eq!(assess(&lighter, Some(demand)).verdict, Some(Verdict::Fails));
            }
        }
    }
}

#[test]
fn more_steel_depth_strength_or_frp_never_lowers_the_estimate() {
    let names = ["fc_MPa", "bw_mm", "d_mm", "As_mm2", "stirrup_db_mm", "fyw_MPa"];
    for case in random_cases(300) {
        let before = predict(&case).estimate;
        for name in names.into_iter().chain(["Ef_GPa", "tf_mm", "ffu_MPa", "wf_mm"]) {
            let more = case.with(name, 1.2 * value(&case, name)).unwrap();
            assert!(predict(&more).estimate >= 0.99 * before, "{name} for {case:?}");
        }
    }
}

#[test]
fn as_the_frp_vanishes_every_layout_gives_the_plain_beam() {
    let trace = [("tf_mm", 0.02), ("plies", 1.0), ("wf_mm", 1.0), ("sf_mm", 3000.0)];
    for name in SHEAR.model_names() {
        let model = SHEAR.model(Some(name)).unwrap();
        for case in random_cases(20) {
            let case = case.with_all(&trace).unwrap();
            let other = [("scheme", 2.0), ("Ef_GPa", 640.0), ("angle_deg", 45.0)];
            let [one, other] = [case.with_all(&other).unwrap(), case]
                .map(|case| model.predict(&case).unwrap().estimate);
            assert_near(one / other, 1.0, 0.002);
        }
    }
}

#[test]
fn the_default_meets_its_error_and_coverage_on_unseen_programmes() {
    let Some(tests) = crate::data::tests("shear", "shear.csv") else { return };
    assert_eq!(tests.len(), 259);
    // The error depends on the draw of the folds, so it is the mean of five.
    let mut errors = Vec::new();
    for seed in 0..5 {
        let recipe = Recipe { seed, ..SHEAR.recipe(SHEAR.default_model).unwrap() };
        let unseen = recipe.evaluate(&tests, Split::Programme, true, Progress::silent()).unwrap();
        assert!((0.86..=0.94).contains(&unseen.score.coverage90.unwrap()), "{:?}", unseen.score);
        errors.push(unseen.score.rms_log.unwrap());
    }
    println!("RMS of ln(test / estimate): {errors:.3?}");
    assert!(stats::mean(&errors) <= 0.225);

    // Measured apart, in Python: 0.421 with the concrete at 0.17 √fc.
    let simple = "0.17 * sqrt(fc_MPa) * web / 1000 + parts.Vs + chen_teng";
    let simple = SHEAR.compile_for_cases([simple]).unwrap().columns(&tests.inputs());
    assert_near(Score::of(tests.measured(), simple.column(0)).rms_log.unwrap(), 0.421, 0.0005);
}

/// The inputs of all tests, with some set to one value.
fn inputs_with(tests: &Tests, changes: &[(&str, f64)]) -> Columns {
    let mut inputs = tests.inputs();
    for &(name, value) in changes {
        inputs.column_mut(SHEAR.position(name).unwrap()).fill(value);
    }
    inputs
}

#[test]
fn few_tests_fall_below_cnr_even_with_its_most_favourable_factors() {
    let Some(tests) = crate::data::tests("shear", "shear.csv") else { return };
    let favourable = [("cot_theta", 2.5), ("gamma_fd", 1.2), ("system", 1.0), ("exposure", 1.0)];
    let cnr = SHEAR.compile_for_cases(["cnr"]).unwrap().columns(&inputs_with(&tests, &favourable));
    let below = tests.measured().iter().zip(cnr.column(0)).filter(|(test, cnr)| test < cnr);
    assert_eq!(below.count(), 2);
}

#[test]
fn without_frp_the_estimate_is_near_the_control_beams() {
    let Some(tests) = crate::data::tests("shear", "shear.csv") else { return };
    let model = SHEAR.model(None).unwrap();
    let plain = model.estimates(&inputs_with(&tests, &[("tf_mm", 1e-9)]));
    let mut table = csv::Reader::from_path(crate::data::path("shear.csv").unwrap()).unwrap();
    let mut errors = Vec::new();
    for (row, cells) in table.deserialize::<BTreeMap<String, String>>().enumerate() {
        if let Ok(gain) = cells.unwrap()["Vf_kN"].parse::<f64>() {
            errors.push(libm::log((tests.measured()[row] - gain) / plain[row]));
        }
    }
    assert_eq!(errors.len(), 226);
    assert_near(stats::mean(&errors), -0.10, 0.01);
}
