use bondline::calculator::Case;
use bondline::calculators::fracture::FRACTURE;

use super::{assert_near, detail, example_with, predict, refused_fields, says, value};

fn case(changes: &[(&str, &str)]) -> Case {
    example_with(&FRACTURE, changes).unwrap()
}

#[test]
fn the_default_matches_fibs_own_tests_of_model_code_2010() {
    for (class, expected) in [("C12/15", 125.172), ("C35/45", 143.664), ("C90/105", 166.626)] {
        assert_near(predict(&case(&[("fc_MPa", class)])).estimate, expected, 0.001);
    }
}

#[test]
fn the_five_formulas_match_independent_arithmetic() {
    // With a pocket calculator, for 38 MPa, 16 mm and a ratio of 0.5.
    let case = case(&[]);
    let expected = [
        ("mc2010", 140.50),
        ("mc2020", 141.58),
        ("mc1990", 76.39),
        ("bazant", 112.80),
        ("jsce", 78.30),
    ];
    expected.into_iter().for_each(|(name, energy)| assert_near(value(&case, name), energy, 0.02));
    assert_near(value(&case.with("aggregate", "rounded").unwrap(), "bazant"), 112.80 / 1.44, 0.02);

    let answer = predict(&case);
    assert_eq!(
        (answer.spread, answer.design),
        (Some([value(&case, "mc1990"), value(&case, "mc2020")]), None)
    );
    // E = 33,551 MPa and fctm = 2.8965 MPa.
    assert_near(detail(&answer, "lch_mm").unwrap(), 561.9, 0.1);
}

#[test]
fn model_code_1990_stays_within_its_aggregate_sizes() {
    let coarse = case(&[("dmax_mm", "63")]);
    assert_eq!(value(&coarse, "mc1990"), value(&case(&[("dmax_mm", "32")]), "mc1990"));
    assert!(says(&predict(&coarse).notes, "dmax_mm", "8 to 32"));
}

#[test]
fn a_notch_through_the_beam_is_refused() {
    assert_eq!(
        refused_fields(example_with(&FRACTURE, &[("depth_mm", "100"), ("notch_mm", "100")])),
        ["notch_mm"]
    );
}

#[test]
fn the_network_invents_no_size_effect_and_says_so() {
    let network = FRACTURE.model(Some("dnn")).unwrap();
    let beam = [("depth_mm", "500"), ("width_mm", "200"), ("span_mm", "2000"), ("notch_mm", "200")];
    let sized = case(&[&beam[..], &[("age_d", "365"), ("coarse_fraction", "0.7")]].concat());
    let answer = network.predict(&sized).unwrap();
    assert_eq!(answer.estimate, network.predict(&case(&[])).unwrap().estimate);
    assert!(says(
        &answer.warnings,
        "model",
        "coarse fraction, age, beam depth, beam width, span, notch depth"
    ));
    for (name, share) in network.explain(&sized, None).unwrap().shapley {
        assert_eq!(share != 0.0, ["fc_MPa", "dmax_mm", "w_b"].contains(&name), "{name}");
    }
}

#[test]
fn the_card_gives_each_formulas_errors_on_the_spot_check() {
    let model = FRACTURE.model(None).unwrap();
    let counts: Vec<usize> = model.card().formulas.iter().map(|(_, score)| score.tests).collect();
    assert_eq!(counts, [13, 13, 9, 9, 9]);
}
