//! The check of FRP in a groove.

use bondline::calculator::Case;
use bondline::calculators::nsm::NSM;
use bondline::checks::{Assessment, Checker, Verdict};
use bondline::units::System;

use super::{assert_near, example_with, refused_fields};

fn case(changes: &[(&str, &str)]) -> Case {
    example_with(&NSM, changes).unwrap()
}

fn checker(name: Option<&str>) -> Checker {
    Checker::new(&NSM.model(name).unwrap()).unwrap()
}

fn assess(changes: &[(&str, &str)], demand: f64) -> Assessment {
    checker(None).assess(&case(changes), Some(demand), System::Si).unwrap()
}

fn sides(assessment: &Assessment, name: &str) -> [f64; 2] {
    let mode = assessment.modes.iter().find(|it| it.mode.name == name).unwrap();
    [mode.demand.unwrap(), mode.resistance.unwrap()]
}

#[test]
fn dafstb_reproduces_the_published_example() {
    let example = [("bf_mm", "20"), ("edge_mm", "50"), ("Lb_mm", "1310")];
    let answer = assess(&example, 34.0);
    assert_near(answer.resistance.unwrap(), 34.44, 0.005);
    assert_eq!((answer.prediction.design, answer.code), (answer.resistance, Some("dafstb")));
    assert_eq!(answer.verdict, Some(Verdict::Ok));
    assert_eq!(assess(&example, 35.0).verdict, Some(Verdict::Fails));
    let at_edge = |edge| assess(&[("edge_mm", edge)], 1.0).resistance;
    assert_eq!(at_edge("150"), at_edge("900"));
}

#[test]
fn what_is_unchecked_only_restricts() {
    let short = |demand| assess(&[("Lb_mm", "115")], demand);
    assert_eq!((short(1.0).verdict, short(1.0).resistance), (Some(Verdict::NotVerified), None));
    assert_eq!(short(30.0).verdict, Some(Verdict::Fails));

    // 6.9 MPa on π × 9.5 × 250 mm² is 51.48 kN.
    let bar =
        [("standard", "aci"), ("db_mm", "9.5"), ("tf_mm", ""), ("bf_mm", ""), ("wg_mm", "15")];
    assert_near(sides(&assess(&bar, 5.0), "development_length")[1], 51.48, 0.01);
    assert_eq!(sides(&assess(&bar, 5.0), "groove_width"), [14.25, 15.0]);
    assert_eq!(assess(&bar, 5.0).verdict, Some(Verdict::NotVerified));
    assert_eq!(assess(&bar, 52.0).verdict, Some(Verdict::Fails));
}

#[test]
fn aci_sizes_the_groove_and_limits_the_strain() {
    // The published example: paired strips of 4.01 × 16.0 mm need a groove of 12.0 × 24.0 mm.
    let strips =
        [("standard", "aci"), ("tf_mm", "4.01"), ("bf_mm", "16"), ("exposure", "interior")];
    let answer = assess(&strips, 5.0);
    assert_near(sides(&answer, "groove_width")[0], 12.0, 0.05);
    assert_near(sides(&answer, "groove_depth")[0], 24.0, 1e-9);
    assert_near(sides(&answer, "rupture")[1], 0.7 * 0.95 * 2.8 * 4.01 * 16.0, 1e-9);
    assert_eq!((answer.verdict, answer.governs), (Some(Verdict::Fails), Some("groove_width")));
    let wider = [&strips[..], &[("wg_mm", "13"), ("hg_mm", "24")]].concat();
    assert_eq!(assess(&wider, 5.0).verdict, Some(Verdict::Ok));
}

#[test]
fn no_method_verifies_what_lies_outside_the_rule_or_lacks_an_input() {
    for changes in [
        &[("Ef_GPa", "40"), ("tf_mm", "0.5"), ("Lb_mm", "3000")][..],
        &[("Ef_GPa", "45"), ("Lb_mm", "1000")],
        &[("fibre", "glass")],
        &[("ffu_MPa", "")],
        &[("edge_mm", "")],
    ] {
        for name in NSM.model_names() {
            let answer = checker(Some(name)).assess(&case(changes), Some(2.0), System::Si).unwrap();
            assert_eq!(answer.verdict, Some(Verdict::NotVerified), "{name} for {changes:?}");
        }
    }
}

#[test]
fn the_edge_is_at_most_half_the_width_and_a_strip_needs_its_sizes() {
    let edge = |edge| example_with(&NSM, &[("bc_mm", "60"), ("edge_mm", edge)]);
    assert_eq!(refused_fields(edge("150")), ["edge_mm"]);
    assert!(edge("30").is_ok());
    assert_eq!(refused_fields(example_with(&NSM, &[("tf_mm", "")])), ["tf_mm"]);
}

#[test]
fn more_length_width_or_strength_never_gives_less() {
    for standard in ["eurocode", "aci"] {
        for (name, values) in [
            ("Lb_mm", [120.0, 200.0, 450.0, 1000.0, 3000.0, 10_000.0]),
            ("bf_mm", [10.0, 12.0, 15.0, 20.0, 25.0, 30.0]),
            ("fc_MPa", [25.0, 33.0, 45.0, 60.0, 75.0, 98.0]),
        ] {
            for length in ["250", "3000"] {
                let groove = [("hg_mm", "45"), ("edge_mm", "200")];
                let start =
                    case(&[&groove[..], &[("standard", standard), ("Lb_mm", length)]].concat());
                let line = values.map(|value| start.with(name, value).unwrap());
                let answers = checker(None).assess_all(&line, &[Some(20.0); 6], System::Si);
                let answers: Vec<Assessment> = answers.into_iter().map(Result::unwrap).collect();
                assert!(answers.iter().all(|it| it.verdict != Some(Verdict::NotVerified)));
                assert!(answers.is_sorted_by_key(|it| it.resistance), "{name}");
            }
        }
    }
}

#[test]
fn size_cuts_the_groove_that_the_standard_asks_for() {
    let sizing = checker(None).size(&case(&[("standard", "aci")]), Some(20.0), System::Si).unwrap();
    // DAfStb gives 20 kN from 492 mm, by hand, and ACI wants 1.5 × 15 mm of depth.
    assert_eq!(sizing.tried[0].best.layout, [("Lb_mm", 495.0), ("hg_mm", 23.0)]);
    assert!(sizing.tried[0].best.passes());
}

#[test]
fn a_difference_in_the_resistance_is_explained_even_where_the_estimate_is_the_same() {
    let (near, far) = (case(&[("edge_mm", "30")]), case(&[("Lb_mm", "400")]));
    let resistance =
        |case: &Case| checker(None).assess(case, None, System::Si).unwrap().resistance.unwrap();
    let shares = checker(None).explain_resistance(&near, &far).unwrap();
    // With two players, each takes the mean of its effect when it goes first and last.
    let (longer, farther) = (near.with("Lb_mm", 400.0).unwrap(), case(&[]));
    let first = resistance(&farther) - resistance(&near);
    let last = resistance(&far) - resistance(&longer);
    assert_eq!([shares[0].0, shares[1].0], ["Lb_mm", "edge_mm"]);
    assert_near(shares[1].1, f64::midpoint(first, last), 1e-9);
    assert_near(shares[0].1 + shares[1].1, resistance(&far) - resistance(&near), 1e-9);
}
