//! Small sites whose right answer is plain to see.

use bondline::calculators::{ebr::EBR, nsm::NSM};

use super::*;
use crate::ebr::joint;

const SHEET: [(&str, f64); 2] = [("Ef_GPa", 230.0), ("tf_mm", 0.167)];

fn site(case: &Case, results: &[f64]) -> bondline::Result<Model> {
    let mut tests = Tests::new(case.calculator());
    results.iter().try_for_each(|&result| tests.push(case.clone(), result, ""))?;
    case.calculator().model(None)?.calibrated(&tests)
}

#[test]
fn sheets_that_rupture_early_pull_the_estimate_down() {
    let case = joint(&[("Ef_GPa", 230.0), ("tf_mm", 0.111), ("ffu_MPa", 1000.0)]);
    let model = site(&case, &[3.5, 3.55, 3.45, 3.5, 3.5]).unwrap();
    assert!((model.predict(&case).unwrap().estimate - 3.5).abs() < 0.15);
    assert!(resistance(&model, &case).unwrap() < 3.0);
}

#[test]
fn a_code_does_not_exceed_the_lower_of_two_tests() {
    let model = site(&NSM.example(), &[12.0, 45.0]).unwrap();
    assert!(resistance(&model, &NSM.example()).unwrap() < 12.0);
    let longer = NSM.example().with("Lb_mm", 255.0).unwrap();
    assert!(resistance(&model, &longer).unwrap() < 12.0);
}

#[test]
fn one_high_test_leaves_the_design_value() {
    let before = EBR.model(None).unwrap().predict(&joint(&[])).unwrap();
    let after = site(&joint(&[]), &[100.0]).unwrap().predict(&joint(&[])).unwrap();
    assert!(after.design.unwrap() < 1.001 * before.design.unwrap() && warns(&after, "slip"));
}

#[test]
fn tests_far_outside_the_range_raise_nothing() {
    let far = joint(&[SHEET[0], SHEET[1], ("bf_mm", 300.0), ("Lf_mm", 10.0), ("bc_mm", 5000.0)]);
    let before = EBR.model(None).unwrap().predict(&joint(&[])).unwrap();
    let after = site(&far, &[60.0, 61.0, 62.0, 60.5, 61.5]).unwrap().predict(&joint(&[])).unwrap();
    assert!(after.estimate <= before.estimate && after.design <= before.design);
}

#[test]
fn tests_far_from_any_edge_say_nothing_of_a_strip_near_one() {
    let tested = NSM.example().with("Lb_mm", 110.0).unwrap().with("edge_mm", "").unwrap();
    let model = site(&tested, &[29.0, 30.0, 31.0, 30.0, 28.0, 32.0, 30.0, 31.0]).unwrap();
    let near_edge = tested.with("edge_mm", 10.0).unwrap().with("Lb_mm", 115.0).unwrap();
    let after = model.predict(&near_edge).unwrap();
    assert!(after.outside && after.design.is_none() && warns(&after, "unlike the site's tests"));
    assert!(resistance(&model, &near_edge) <= resistance(&model.uncalibrated(), &near_edge));
}

#[test]
fn a_default_in_the_tests_is_asked_about_where_the_case_differs() {
    let model = site(&joint(&SHEET), &[21.0, 22.0, 20.5, 21.5, 21.0]).unwrap();
    let three_plies = joint(&SHEET).with("plies", 3.0).unwrap();
    let after = model.predict(&three_plies).unwrap();
    assert!(after.outside && after.design.is_none() && warns(&after, "plies: Plies is 3"));
    assert!(after.estimate <= model.uncalibrated().predict(&three_plies).unwrap().estimate);
    assert!(model.predict(&joint(&SHEET)).unwrap().design.is_some());
}

#[test]
fn a_comparison_spans_two_options_of_which_the_tests_raise_only_one() {
    let model = site(&joint(&[]), &[35.0, 36.0, 34.0]).unwrap();
    let (tested, other) = (joint(&[]), joint(&[SHEET[0], SHEET[1], ("bf_mm", 15.0)]));
    let background = EBR.background(std::slice::from_ref(&other)).unwrap();
    let explained = model.explain(&tested, Some(&background)).unwrap();
    let sum: f64 = explained.shapley.iter().map(|(_, value)| value).sum();
    let [from, to] = [other, tested].map(|case| model.predict(&case).unwrap().estimate);
    assert!((explained.base - from).abs() < 1e-9 && (explained.base + sum - to).abs() < 1e-9);
}

#[test]
fn pull_off_loads_are_refused_with_a_pointer() {
    let refusal = site(&joint(&[]), &[4.5, 4.2, 4.8, 4.4, 4.6]).unwrap_err();
    assert!(refusal.to_string().contains("pulloff_MPa"), "{refusal}");
}

#[test]
fn a_test_keeps_the_number_that_its_user_gave_it() {
    let mut tests = Tests::new(&EBR);
    for (number, result) in [(1, 30.0), (3, 31.0), (4, 300.0), (5, 29.0)] {
        tests.push_numbered(number, joint(&[]), result, "").unwrap();
    }
    let model = EBR.model(None).unwrap().calibrated(&tests).unwrap();
    assert!(warns(&model.predict(&joint(&[])).unwrap(), "Test 4 is"));
}

#[test]
fn the_share_below_a_value_agrees_with_the_values_shown() {
    let given = EBR.model(None).unwrap().predict(&joint(&[])).unwrap();
    let shown = [(given.design, 0.001), (given.lower90, 0.05), (given.upper90, 0.95)];
    for (value, share) in shown {
        assert!((given.share_below(value.unwrap()).unwrap() - share).abs() < 1e-9);
    }
    let shares: Vec<f64> = (0..80).map(|kn| given.share_below(f64::from(kn)).unwrap()).collect();
    assert!(shares.is_sorted() && shares[0] == 0.0 && shares[79] > 0.99);
    let formula = EBR.model(Some("chen_teng")).unwrap().predict(&joint(&[])).unwrap();
    assert_eq!(formula.share_below(20.0), None);
}
