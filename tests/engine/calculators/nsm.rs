use bondline::calculator::Case;
use bondline::calculators::nsm::NSM;
use bondline::model::Evidence;

use super::{assert_near, detail, example_with, predict, refused_fields, says, value};

fn case(changes: &[(&str, &str)]) -> Case {
    example_with(&NSM, changes).unwrap()
}

/// The mean inputs of the random-forest paper's Table 1.
fn paper_mean() -> Case {
    let sizes =
        [("tf_mm", 3.39), ("bf_mm", 15.7), ("wg_mm", 11.17), ("hg_mm", 26.6), ("Lb_mm", 256.0)];
    NSM.case(sizes.into_iter().chain([("Ef_GPa", 137.82), ("fc_MPa", 33.76)])).unwrap()
}

#[test]
fn formulas_match_independent_arithmetic() {
    let case = paper_mean();
    for (name, expected) in [("seracino", 51.36), ("zhang", 69.37), ("aci", 67.44)] {
        assert_near(value(&case, name), expected, 0.006);
    }
    let answer = predict(&case);
    assert_near(answer.estimate, libm::cbrt(51.36 * 69.37 * 67.44), 0.01);
    assert_eq!((answer.evidence, answer.lower90, answer.design), (Evidence::Formula, None, None));
    assert_eq!(answer.spread, Some([value(&case, "seracino"), value(&case, "zhang")]));
    // By hand: τ = 8.621, δ = 1.695 and a perimeter of 38.79 give λ = 0.005186 per mm.
    assert_near(detail(&answer, "Le_mm").unwrap(), 302.9, 0.2);
}

#[test]
fn dafstb_reproduces_the_published_example_and_names_its_assumptions() {
    let case = case(&[("bf_mm", "20"), ("edge_mm", "50"), ("Lb_mm", "1310")]);
    assert_near(value(&case, "dafstb.td"), 9.23, 0.005);
    let answer = predict(&case);
    assert_near(value(&case, "dafstb"), 34.44, 0.005);
    for (field, taken) in
        [("fGt_MPa", "30"), ("fGc_MPa", "90"), ("ksys", "0.8"), ("kbck", "4.5"), ("alpha_G", "0.5")]
    {
        assert!(says(&answer.defaults, field, taken), "{field}");
    }
    assert!(value(&case.with("ksys", 0.6).unwrap(), "dafstb") < value(&case, "dafstb"));
}

#[test]
fn the_unchecked_branch_meets_the_checked_one() {
    let (short, long) = (case(&[("Lb_mm", "115")]), case(&[("Lb_mm", "115.001")]));
    assert_near(value(&short, "dafstb_short") / value(&long, "dafstb"), 1.0, 0.002);
}

#[test]
fn rupture_caps_every_model_and_the_result_says_which_mode_governs() {
    let weak = case(&[("ffu_MPa", "600")]);
    for name in NSM.model_names() {
        let answer = NSM.model(Some(name)).unwrap().predict(&weak).unwrap();
        assert_near(answer.estimate, 600.0 * 2.5 * 15.0 / 1000.0, 1e-9);
        assert!(says(&answer.notes, "ffu_MPa", "rupture"), "{name}");
    }
    assert!(says(&predict(&case(&[])).notes, "ffu_MPa", "debonding"));
}

#[test]
fn length_beyond_every_test_adds_nothing_to_the_mean() {
    let at = |length| predict(&case(&[("Lb_mm", length), ("ffu_MPa", "")]));
    assert!(at("400").estimate < at("450").estimate);
    assert_near(at("5000").estimate, at("450").estimate, 1e-9);
    assert!(says(&at("5000").warnings, "Lb_mm", "30 to 450"));
}

#[test]
fn the_strip_must_fit_its_groove() {
    assert_eq!(refused_fields(example_with(&NSM, &[("tf_mm", "9")])), ["tf_mm"]);
    assert_eq!(refused_fields(example_with(&NSM, &[("bf_mm", "23")])), ["bf_mm"]);
    assert!(example_with(&NSM, &[("tf_mm", "8"), ("bf_mm", "22")]).is_ok());
}

#[test]
fn a_near_edge_is_flagged() {
    assert!(says(&predict(&case(&[("edge_mm", "40")])).warnings, "edge_mm", "four groove depths"));
    assert!(says(
        &predict(&case(&[("edge_mm", ""), ("bc_mm", "100")])).warnings,
        "bc_mm",
        "four groove depths"
    ));
}

#[test]
fn the_forest_invents_no_effect_of_width_or_edge() {
    let forest = NSM.model(Some("forest")).unwrap();
    let answer = forest.predict(&paper_mean()).unwrap();
    let moved = paper_mean().with("bc_mm", 220.0).unwrap().with("edge_mm", 20.0).unwrap();
    assert_eq!(forest.predict(&moved).unwrap().estimate, answer.estimate);
    assert!(says(&answer.warnings, "model", "concrete width, edge distance"));
}
