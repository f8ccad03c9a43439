use bondline::Error;
use bondline::units::{Inches, Kilonewtons, Ksi, Psi};

use super::*;

fn refusal<'a>(name: &str, entry: impl Into<Entry<'a>>) -> String {
    match joint(&[]).with(name, entry) {
        Err(Error::Inputs(problems)) if problems.len() == 1 && problems[0].field == name => {
            problems[0].message.clone()
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn bad_input_names_its_field_and_cause() {
    for (name, text, cause) in [
        ("fc_MPa", " ", "is empty"),
        ("tf_mm", "-1", "negative"),
        ("tf_mm", "0", "zero"),
        ("Lf_mm", "long", "not a number"),
        ("Lf_mm", "inf", "not a finite number"),
        ("bf_mm", "151", "wider than the concrete"),
        ("plies", "1.5", "whole number"),
        ("Ef_GPa", "165,000", "could mean"),
        ("fc_MPa", "C30", "C30/37"),
    ] {
        assert!(refusal(name, text).contains(cause), "{name} {text}: {}", refusal(name, text));
    }
    assert!(refusal("fc_MPa", f64::NAN).contains("finite"));
    assert!(refusal("fc_MPa", Kilonewtons(38.0)).contains("cannot be given in"));
}

#[test]
fn a_slip_of_units_is_named() {
    for (name, value, hint) in [
        ("Ef_GPa", 165_000.0, "165000 MPa? That is 165 GPa"),
        ("fc_MPa", 5500.0, "5500 psi? That is 37.92 MPa"),
        ("Lf_mm", 0.3, "0.3 m? That is 300 mm"),
        ("ffu_MPa", 2.8, "2.8 GPa? That is 2800 MPa"),
        ("tf_mm", 167.0, "167 µm? That is 0.167 mm"),
    ] {
        assert!(refusal(name, value).contains(hint), "{}", refusal(name, value));
    }
}

#[test]
fn every_wrong_input_is_reported_at_once() {
    let Err(Error::Inputs(problems)) = EBR.case([("fc_MPa", "x"), ("Ef_GPa", "165")]) else {
        panic!()
    };
    assert_eq!(
        problems.iter().map(|p| &p.field).collect::<Vec<_>>(),
        ["fc_MPa", "tf_mm", "bf_mm", "Lf_mm", "bc_mm"]
    );
}

#[test]
fn a_class_us_units_and_a_decimal_comma_give_the_same_case() {
    let example = joint(&[]);
    assert_eq!(example.with("fc_MPa", "C30/37").unwrap(), example);
    assert_eq!(example.with("tf_mm", "1,2").unwrap(), example);
    let us =
        example.with("fc_MPa", Psi(5511.434)).unwrap().with("Ef_GPa", Ksi(23_931.227)).unwrap();
    let us = us.with("tf_mm", Inches(1.2 / 25.4)).unwrap();
    assert!((predict(&us).estimate / predict(&example).estimate - 1.0).abs() < 1e-7);
}

#[test]
fn defaults_are_named_in_the_result() {
    let fields =
        |case: &Case| predict(case).defaults.iter().map(|remark| remark.field).collect::<Vec<_>>();
    let of_check = ["standard", "exposure", "system", "fibre", "gamma_fd", "FC", "pulloff_MPa"];
    assert_eq!(fields(&joint(&[])), [&["plies", "ffu_MPa"][..], &of_check].concat());
    assert_eq!(fields(&joint(&[("plies", 1.0), ("ffu_MPa", 2800.0)])), of_check);
}
