//! The verdict, the ends of the FRP, and Size.

use bondline::Error;
use bondline::calculators::ebr::EBR;
use bondline::checks::Verdict;

use super::*;

fn detail(assessment: &Assessment, name: &str) -> f64 {
    assessment.prediction.details.iter().find(|it| it.output.name == name).expect(name).value
}

#[test]
fn ordinary_jobs_end_in_a_verdict() {
    for standard in ["eurocode", "aci"] {
        for job in [
            "",
            "flange_b_mm=1200 flange_t_mm=120 As_top_mm2=226",
            "system=wet_layup Ef_GPa=230 tf_mm=0.167 ffu_MPa=3400 bf_mm=300 plies=2",
            "system=nsm tf_mm=2.5 bf_mm=15 plies=3",
            "b_mm=1000 h_mm=200 d_mm=170 As_mm2=565 span_mm=4500 dead_kNm=17 live_kNm=14 \
             end_wraps=no system=wet_layup Ef_GPa=230 tf_mm=0.167 ffu_MPa=3400 bf_mm=500",
        ] {
            let assessment = assess(&beam(&format!("standard={standard} {job}")), None);
            let governs = assessment.governs;
            assert_eq!(assessment.verdict, Some(Verdict::Ok), "{standard} {job}: {governs:?}");
        }
    }
}

#[test]
fn uniform_loads_and_bars_give_the_same_as_moments_and_an_area() {
    let case =
        beam("dead_kNm= live_kNm= dead_udl_kN_m=14 live_udl_kN_m=12 As_mm2= bars=3 bar_mm=20");
    let same = assess(&beam("dead_kNm=63 live_kNm=54 As_mm2=942.4778"), None);
    let assessment = assess(&case, None);
    assert_within(assessment.demand.unwrap(), 1.35 * 63.0 + 1.5 * 54.0, 1e-12);
    assert_within(assessment.resistance.unwrap(), same.resistance.unwrap(), 1e-7);
    let aci = |live: f64| assess(&beam(&format!("standard=aci live_kNm={live}")), None).demand;
    assert_within(aci(60.0).unwrap(), 1.2 * 40.0 + 1.6 * 60.0, 1e-12);
    assert_within(aci(4.0).unwrap(), 1.4 * 40.0, 1e-12);
}

#[test]
fn each_way_to_fail_is_named() {
    let sheet = "Ef_GPa=230 tf_mm=0.111 ffu_MPa=1500";
    for standard in ["eurocode", "aci"] {
        for (changes, word) in [("", "debonding"), (sheet, "rupture"), ("As_mm2=4000", "crushing")]
        {
            let assessment = assess(&beam(&format!("standard={standard} {changes}")), None);
            assert!(mode(&assessment, "strength").mode.label.ends_with(word), "{changes}");
        }
    }
}

#[test]
fn a_beam_that_needs_its_frp_is_not_verified_without_its_loads() {
    for blank in ["dead_kNm=", "live_kNm=", "dead_kNm= live_kNm="] {
        let assessment = assess(&beam(&format!("span_mm= {blank}")), Some(115.0));
        assert_eq!(assessment.verdict, Some(Verdict::NotVerified), "{blank}");
        assert!(blank.starts_with(assessment.reasons()[0].field));
    }
    assert_eq!(assess(&beam("dead_kNm= live_kNm="), None).verdict, None);
}

#[test]
fn the_limit_on_strengthening_fails_whatever_the_frp() {
    for standard in ["eurocode", "aci"] {
        let case = beam(&format!("standard={standard} dead_kNm=150 live_kNm=30 bf_mm=300"));
        assert!(mode(&assess(&case, Some(100.0)), "strengthening_limit").fails());
    }
}

#[test]
fn an_unchecked_end_and_a_low_demand_stand_beside_the_verdict() {
    let says = |assessment: Assessment, words: &str| {
        assessment.caveats().any(|caveat| caveat.message.contains(words))
    };
    assert!(says(assess(&beam("span_mm="), None), "ends of the FRP are not checked"));
    assert!(says(assess(&beam(""), Some(100.0)), "less than the factored"));
    assert_eq!(assess(&beam(""), None).caveats().count(), 0);
}

#[test]
fn the_end_has_the_resistance_of_the_same_joint_in_ebr() {
    for standard in ["eurocode", "aci"] {
        let case = beam(&format!("standard={standard}"));
        let sizes = [("Lf_mm", value(&case, "anchorage")), ("bf_mm", 150.0), ("bc_mm", 300.0)];
        let joint = EBR.example().with_all(&sizes).unwrap();
        let joint = joint.with("ffu_MPa", 2800.0).unwrap().with("standard", standard).unwrap();
        let of_joints = Checker::new(&EBR.model(None).unwrap()).unwrap();
        let expected = of_joints.assess(&joint, None, System::Si).unwrap().resistance.unwrap();
        assert_eq!(mode(&assess(&case, None), "end_anchorage").resistance, Some(expected));
    }
}

#[test]
fn the_end_holds_up_to_the_cut_off_point_and_no_further() {
    for changes in [
        "",
        "standard=aci",
        "shear_span_mm=2000",
        "system=nsm tf_mm=2.5 bf_mm=15 plies=3",
        "standard=aci end_wraps=no span_mm=12000",
    ] {
        let case = beam(changes);
        let assessment = assess(&case, None);
        let (cutoff, span) = (detail(&assessment, "cutoff_mm"), case.get("span_mm").unwrap());
        assert_within(detail(&assessment, "plate_length_mm"), span - 2.0 * cutoff, 1e-12);
        let ending_at = |end: f64| assess(&case.with("plate_end_mm", end).unwrap(), None).verdict;
        assert_eq!(ending_at(cutoff), Some(Verdict::Ok), "{changes}");
        assert_eq!(ending_at(cutoff + 5.0), Some(Verdict::Fails), "{changes}");
    }
}

#[test]
fn the_point_where_the_frp_is_needed_and_the_end_shear_follow_statics() {
    let assessment = assess(&beam("end_wraps=no"), None);
    let load = 8.0 * 129.0 / 36.0;
    let x = mode(&assessment, "cut_off").resistance.unwrap() / 1000.0;
    assert_within(load * x * (6.0 - x) / 2.0, detail(&assessment, "existing_kNm"), 1e-9);
    let peeling = mode(&assessment, "end_peeling");
    assert_within(peeling.demand.unwrap(), load * (3.0 - 0.05), 1e-9);
    assert!(peeling.fails() && peeling.mode.remedy.contains("U-wraps are needed"));
}

#[test]
fn size_finds_the_lightest_stock_layout_and_adds_the_wraps() {
    let case = beam("end_wraps=no live_kNm=52 bf_mm=50");
    let best = checker().size(&case, None, System::Si).unwrap().tried.pop().unwrap().best;
    assert!(best.passes() && best.case.choice("end_wraps") == Some("yes"));
    let area = |case: &Case| value(case, "bf_mm * plies");
    for width in [50.0, 60.0, 80.0, 100.0, 120.0, 150.0, 160.0, 180.0, 200.0, 240.0, 250.0, 300.0] {
        for plies in [1.0, 2.0] {
            let other = best.case.with_all(&[("bf_mm", width), ("plies", plies)]).unwrap();
            let passes = assess(&other, None).verdict == Some(Verdict::Ok);
            assert!(!passes || area(&other) >= area(&best.case));
        }
    }
    assert!(area(&best.case) > 50.0);
    assert!(!checker().size(&case, Some(900.0), System::Si).unwrap().advice.is_empty());
}

#[test]
fn impossible_geometry_is_refused_at_its_field() {
    for (changes, field) in [
        ("d_mm=500", "d_mm"),
        ("d_mm=50", "d_mm"),
        ("d_mm=495 As_mm2= bars=3 bar_mm=20", "d_mm"),
        ("d_mm=499.5", "d_mm"),
        ("bf_mm=301", "bf_mm"),
        ("flange_b_mm=200 flange_t_mm=100", "flange_b_mm"),
        ("flange_b_mm=900", "flange_t_mm"),
        ("flange_b_mm=900 flange_t_mm=480", "flange_t_mm"),
        ("As_top_mm2=200 d_top_mm=460", "d_top_mm"),
        ("As_mm2=40000", "As_mm2"),
        ("As_mm2=", "As_mm2"),
        ("bars=4 bar_mm=20", "As_mm2"),
        ("As_mm2= bars=4", "bar_mm"),
        ("system=nsm", "bf_mm"),
        ("plate_end_mm=3000", "plate_end_mm"),
        ("dead_udl_kN_m=10", "dead_udl_kN_m"),
        ("live_kNm= live_udl_kN_m=10 span_mm=", "span_mm"),
    ] {
        let Err(Error::Inputs(problems)) = try_beam(changes) else { panic!("{changes}") };
        assert_eq!(problems[0].field, field, "{changes}");
    }
}

#[test]
fn neither_codes_resistance_jumps_as_the_steel_grows() {
    let program = FLEXURE.compile_for_cases(["aci_design", "cnr_design"]).unwrap();
    let (mut rng, steel) = (Rng::new(7), FLEXURE.position("As_mm2").unwrap());
    for _ in 0..30 {
        let mut values = random_beam(&mut rng).values().to_vec();
        let mut last = program.row(&values);
        for _ in 0..400 {
            values[steel] *= 1.005;
            let next = program.row(&values);
            assert!(next.iter().zip(&last).all(|(a, b)| (a / b - 1.0).abs() < 0.01), "{values:?}");
            last = next;
        }
    }
}

/// A beam that resists about 165 kN·m as it is, with no span and no loads.
const BARE: &str = "As_mm2=942 bf_mm=100 span_mm= dead_kNm= live_kNm=";

fn verdict(changes: &str, demand: f64) -> Verdict {
    assess(&beam(changes), Some(demand)).verdict.unwrap()
}

fn remarks(remarks: &[bondline::model::Remark], words: &str) -> bool {
    remarks.iter().any(|remark| remark.message.contains(words))
}

#[test]
fn either_service_load_alone_can_fail_a_beam() {
    for (load, limit) in [
        ("dead_kNm=200", 1.1 * 200.0),
        ("live_kNm=300", 0.75 * 300.0),
        ("dead_udl_kN_m=40 span_mm=6000", 1.1 * 40.0 * 36.0 / 8.0),
    ] {
        let assessment = assess(&beam(&format!("{BARE} {load}")), Some(100.0));
        let mode = mode(&assessment, "strengthening_limit");
        assert!(mode.fails(), "{load}");
        assert_within(mode.demand.unwrap(), limit, 1e-12);
    }
    assert_eq!(verdict(BARE, 100.0), Verdict::Ok);
}

#[test]
fn a_dead_moment_that_yields_the_steel_is_warned_of() {
    // By hand: x = 113.3 mm, so the steel yields at 471 kN × (450 − 37.8) mm = 194.2 kN·m.
    let warns = |dead: f64| {
        let assessment = assess(&beam(&format!("{BARE} dead_kNm={dead}")), None);
        remarks(&assessment.prediction.warnings, "yields the steel")
    };
    assert!(warns(196.0) && !warns(192.0));
}

#[test]
fn service_moments_that_do_not_go_with_the_demand_verify_nothing() {
    let tee = "standard=aci bf_mm=300 flange_b_mm=1200 flange_t_mm=120 span_mm=";
    for loads in ["dead_kNm=0 live_kNm=0", "dead_kNm=10 live_kNm=20"] {
        assert_eq!(verdict(&format!("{tee} {loads}"), 210.0), Verdict::NotVerified, "{loads}");
    }
    // The example's service moments add up to 90 kN·m, and factored to 129.
    assert_eq!(verdict("", 90.0), Verdict::NotVerified);
    assert_eq!(verdict("", 120.0), Verdict::Ok);
}

#[test]
fn materials_outside_the_codes_are_not_verified() {
    for changes in ["fc_MPa=16", "fc_MPa=130", "fy_MPa=900 standard=aci", "fy_MPa=670"] {
        assert_eq!(verdict(&format!("{BARE} {changes}"), 50.0), Verdict::NotVerified, "{changes}");
    }
}

#[test]
fn more_frp_relieves_the_concrete_in_service() {
    let stress = |width: f64| {
        let case = beam(&format!("As_mm2=1200 dead_kNm=90 live_kNm=42 bf_mm={width}"));
        mode(&assess(&case, None), "service_concrete").demand.unwrap()
    };
    // Worked apart: the dead moment on the bare cracked section, and the live one on the whole.
    assert_within(stress(1.0), 17.15, 0.001);
    assert_within(stress(300.0), 16.54, 0.001);
}

#[test]
fn frp_shorter_than_its_two_anchorages_fails() {
    let assessment = assess(&beam(&format!("{BARE} span_mm=6000 plate_end_mm=2990")), Some(20.0));
    let length = mode(&assessment, "plate_length");
    assert!(length.fails() && length.resistance == Some(20.0));
}

#[test]
fn only_an_end_that_holds_is_said_to() {
    let says = |changes| remarks(&assess(&beam(changes), None).prediction.notes, "also holds");
    assert!(says("") && !says("live_kNm=400") && !says("end_wraps=no"));
}

#[test]
fn size_wraps_no_slab() {
    let slab = beam("b_mm=1000 h_mm=200 d_mm=170 As_mm2=565 standard=aci end_wraps=no");
    for search in &FLEXURE.checks.searches {
        let layouts = (search.layouts)(&slab, System::Si);
        assert!(!layouts.is_empty() && layouts.concat().iter().all(|it| it.0 != "end_wraps"));
    }
}
