//! Size for a bonded joint.

use bondline::checks::{Sizing, Verdict};
use bondline::units::System;

use super::checks::{checker, typed};
use super::*;

fn size(changes: &[(&str, &str)], demand: f64, system: System) -> Sizing {
    checker("gpr").size(&typed(changes), Some(demand), system).unwrap()
}

fn found(sizing: &Sizing, name: &str) -> Option<f64> {
    let best = &sizing.tried.iter().find(|tried| tried.search.name == name)?.best;
    best.case.get(name).filter(|_| best.passes())
}

/// With FC = 2, CNR gives this sheet 13.475 × 1.2 / 1.5 / √2 = 7.623 kN, times (L/200)(2 − L/200).
/// By hand, that reaches 5 kN at 82.7 mm.
#[test]
fn the_length_matches_hand_arithmetic() {
    let sheet = [
        ("system", "wet_layup"),
        ("FC", "2"),
        ("fc_MPa", "33"),
        ("Ef_GPa", "230"),
        ("tf_mm", "0.167"),
        ("bf_mm", "100"),
        ("bc_mm", "200"),
    ];
    assert_eq!(found(&size(&sheet, 5.0, System::Si), "Lf_mm"), Some(85.0));
    assert_eq!(found(&size(&sheet, 5.0, System::Us), "Lf_mm"), Some(88.9));
}

#[test]
fn the_length_satisfies_the_development_length_too() {
    assert_eq!(found(&size(&[("standard", "aci")], 1.0, System::Si), "Lf_mm"), Some(195.0));
}

#[test]
fn it_offers_stock_widths_and_stacks_at_most_two_plates() {
    let mut offered = 0;
    for plies in ["1", "4"] {
        for demand in (1..16).map(|step| 3.0 * f64::from(step)) {
            for tried in size(&[("plies", plies)], demand, System::Si).tried {
                let (case, verdict) = (&tried.best.case, tried.best.assessment.verdict);
                assert!(
                    [50.0, 60.0, 80.0, 100.0, 120.0, 150.0].contains(&case.get("bf_mm").unwrap())
                );
                assert!(case.get("plies") <= Some(2.0));
                let again = checker("gpr").assess(case, Some(demand), System::Si).unwrap();
                assert_eq!(again.verdict, verdict);
                offered += usize::from(verdict == Some(Verdict::Ok));
            }
        }
    }
    assert!(offered > 20);
}

#[test]
fn it_never_ends_without_a_way_forward() {
    for (changes, demand, words) in [
        (&[][..], 500.0, "Share the demand among"),
        (&[("ffu_MPa", "")], 5.0, "tensile strength"),
        (&[("fc_MPa", "12")], 5.0, "too weak"),
        (&[("Ef_GPa", "640")], 5.0, "outside the tested range"),
    ] {
        let advice = size(changes, demand, System::Si).advice.join(" ");
        assert!(advice.contains(words), "{changes:?}: {advice}");
    }
    let mut rng = Rng::new(2);
    for _ in 0..20 {
        let demand = Some(rng.between(1.0, 200.0));
        let sizing = checker("gpr").size(&any_joint(&mut rng), demand, System::Si).unwrap();
        assert!(sizing.tried.iter().any(|it| it.best.passes()) == sizing.advice.is_empty());
    }
}

#[test]
fn a_fixed_input_stays_and_the_others_make_up_for_it() {
    let case = typed(&[("Lf_mm", "100"), ("bf_mm", "50")]);
    let sizing = checker("gpr").size_keeping(&["bf_mm"], &case, Some(9.5), System::Si).unwrap();
    assert!(sizing.tried.iter().all(|it| it.best.case.get("bf_mm") == Some(50.0)));
    assert!(sizing.tried.iter().any(|it| it.best.passes()));
}
