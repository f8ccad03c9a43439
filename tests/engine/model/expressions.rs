use bondline::expr::{Expr, Math};

use super::*;

#[test]
fn expressions_follow_the_usual_precedence_and_the_rules_for_absent_values() {
    for (text, expected) in [
        ("1 + 2 * 3 - 4 / 8", Some(6.5)),
        ("8 - 4 - 2", Some(2.0)),
        ("-2^2 + 2^3^2 + 4^-0.5 * 2", Some(509.0)),
        ("1e-2 * bf_mm", Some(0.5)),
        ("1 < 2 & 2 < 1 | 3 >= 3", Some(1.0)),
        ("median(4, ffu_MPa, 1, 2, 9)", Some(3.0)),
        ("min(3, ffu_MPa)", Some(3.0)),
        ("min(ffu_MPa, 3)", None),
        ("or(ffu_MPa, 7) + given(ffu_MPa)", Some(7.0)),
        ("if(ffu_MPa > 0, 1)", None),
    ] {
        assert_eq!(joint(&[]).evaluate(text).unwrap(), expected, "{text}");
    }
}

#[test]
fn printing_keeps_the_brackets_that_matter() {
    let print = |text: &str| {
        Expr::parse(text).unwrap().typeset(&|name| Math::Symbol(name.into())).to_string()
    };
    assert_eq!(print("(a + b) * (c) - (d - e)"), "(a + b) × c − (d − e)");
    assert_eq!(print("(a / b)^(2 / 3) / (c * sqrt(d))"), "(a/b)^(2/3)/(c × √d)");
}

#[test]
fn bad_and_deep_expressions_are_refused() {
    let (deep, long) = ("(".repeat(400), ["1"; 400].join("+"));
    for text in
        ["", "1 +", "(1", "sqrt(1, 2)", "cosh(1)", "1 2", "nothing", "estimate", "2é", &deep, &long]
    {
        assert!(EBR.compile_for_cases([text]).is_err(), "{text}");
    }
    let (mut rng, parts) =
        (Rng::new(1), ["(", ")", "-", "^", "1", "e", ".", ",", "min", "r", "<=", "é", " "]);
    let texts =
        (0..5000).map(|_| (0..6).map(|_| parts[rng.below(parts.len())]).collect::<String>());
    assert!(texts.filter(|text| joint(&[]).evaluate(text).is_ok()).count() > 0);
}
