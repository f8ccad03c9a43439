//! Published examples, independent arithmetic, and an independent program.

use super::*;

/// The beam of ACI 440.2R's first example, as the University of Naples gives it.
const GUIDE: &str = "standard=aci exposure=interior fibre=carbon system=wet_layup fc_MPa=42.5 \
    b_mm=305 h_mm=609.6 d_mm=546.1 As_mm2=1935 fy_MPa=414 Ef_GPa=37 tf_mm=1.02 plies=2 bf_mm=305 \
    ffu_MPa=621 dead_kNm=97.6 live_kNm=176.3 span_mm=";

/// Simpson Strong-Tie's example of 2020, converted.
const SIMPSON: &str = "standard=aci fibre=carbon system=wet_layup fc_MPa=35.58 b_mm=355.6 \
    h_mm=685.8 d_mm=609.6 As_mm2=2581 fy_MPa=413.7 Ef_GPa=97.906 tf_mm=2.032 bf_mm=304.8 \
    ffu_MPa=882.5 dead_kNm=291.5 live_kNm=169.5 span_mm=";

#[track_caller]
fn assert_values(case: &Case, expected: &[(&str, f64)], share: f64) {
    for &(expression, expected) in expected {
        let actual = value(case, expression);
        assert!((actual / expected - 1.0).abs() <= share, "{expression}: {actual}, not {expected}");
    }
}

/// `case` with the dead moment that gives an initial `strain`, and the same whole service moment.
fn with_initial_strain(case: &Case, strain: f64) -> Case {
    let dead = value(case, "dead") * strain / value(case, "ebi");
    let live = value(case, "dead + live") - dead;
    case.with_all(&[("dead_kNm", dead), ("live_kNm", live)]).unwrap()
}

#[test]
fn the_guides_beam_gives_the_published_values() {
    let published = [
        ("limit_moment", 240.0),
        ("factored", 399.0),
        ("existing", 361.0),
        ("aci_design.I0", 2471e6),
        ("ebi", 0.00061),
    ];
    assert_values(&beam(GUIDE), &published, 0.003);
}

#[test]
fn the_guides_beam_agrees_with_independent_arithmetic() {
    let own = [
        ("aci_design.efd", 0.008766),
        ("aci_design.c", 131.77),
        ("aci_design.Ms", 396.29),
        ("aci_design.Mf", 112.64),
        ("aci_design", 442.82),
        ("steel_stress", 278.9),
        ("frp_stress", 38.1),
    ];
    assert_values(&beam(GUIDE), &own, 0.002);
    let assessment = assess(&beam(GUIDE), None);
    assert_eq!(mode(&assessment, "strength").mode.label, "Bending at debonding");
    assert_eq!(assessment.verdict, Some(bondline::checks::Verdict::Ok));
}

#[test]
fn simpsons_beam_gives_the_published_values_and_fails_by_its_concrete() {
    assert_values(&beam(SIMPSON), &[("existing", 524.7), ("limit_moment", 447.4)], 0.002);
    // The example goes on with its initial strain rounded to 0.0013.
    let case = with_initial_strain(&beam(SIMPSON), 0.0013);
    let published = [("y / d_mm", 0.3709), ("steel_stress", 317.8), ("frp_stress", 59.3)];
    assert_values(&case, &published, 0.005);
    let own = [("aci_design.c", 190.3), ("aci_design", 650.8), ("concrete_stress", 23.3)];
    assert_values(&case, &own, 0.003);
    assert!(mode(&assess(&case, None), "service_concrete").fails());
}

#[test]
fn rasheeds_strips_give_the_published_strain_limit_and_groove() {
    let case = beam(
        "standard=aci exposure=interior fibre=carbon system=nsm Ef_GPa=100 ffu_MPa=1670 \
         tf_mm=4.01 bf_mm=16",
    );
    assert_values(&case, &[("aci_design.efd", 0.0111), ("wg", 12.0), ("hg", 24.1)], 0.005);
}

#[test]
fn the_guides_beam_with_grooves_agrees_with_independent_arithmetic() {
    // Strips with the area and the depth of its three bars.
    let strips = "system=nsm plies=3 tf_mm=6.45 bf_mm=10 Ef_GPa=132.7 ffu_MPa=1725.1";
    let case = beam(&format!("{GUIDE} {strips}"));
    assert_values(&case, &[("aci_design.efd", 0.008645), ("aci_design.c", 133.62)], 0.002);
    assert_values(&case, &[("aci_design.reduced", 449.3)], 0.002);
    // It is close to crushing, where the block of ACI 318 gives a little less.
    assert_values(&case, &[("aci_design", 449.3)], 0.003);
}

#[test]
fn at_crushing_aci_gives_no_more_than_the_block_of_aci_318() {
    let weak = "standard=aci fc_MPa=28 b_mm=400 h_mm=400 d_mm=350 As_mm2=1694 bf_mm=160 \
                dead_kNm=79 span_mm=";
    // Worked apart, with α1 = β1 = 0.85.
    assert_values(&beam(weak), &[("aci_design", 196.6)], 0.001);
    // In strong concrete the guide's parabola is the fuller, and a thread of FRP gains nothing.
    let choked = beam("standard=aci fc_MPa=58 As_mm2=7000 bf_mm=1");
    assert_values(&choked, &[("aci_design / aci_existing", 1.0)], 0.001);
}

#[test]
fn cnr_agrees_with_independent_arithmetic() {
    let case = beam("fc_MPa=33 As_mm2=942 fy_MPa=450 bf_mm=100 gamma_fd=1.2");
    let own = [("cnr_design.ffdd2", 554.0), ("cnr_design.c", 160.9), ("cnr_design", 173.2)];
    assert_values(&with_initial_strain(&case, 0.0005), &own, 0.002);
}

/// `peers/sections.py` computed these beams with structuralcodes.
#[test]
fn random_sections_agree_with_structuralcodes() {
    let mut lines = include_str!("../../samples/sections-computed.csv").lines();
    let headings: Vec<&str> = lines.next().unwrap().split(',').collect();
    let (inputs, _) = headings.split_last_chunk::<3>().unwrap();
    let mut by_crushing = 0.0;
    for line in lines {
        let cells: Vec<&str> = line.split(',').collect();
        let case = FLEXURE.case(inputs.iter().copied().zip(cells.iter().copied())).unwrap();
        let peer = cells.last_chunk::<3>().unwrap().map(|cell| cell.parse::<f64>().unwrap());
        let expected: Vec<_> = ["ebi", "en_existing", "cnr_design"].into_iter().zip(peer).collect();
        assert_values(&case, &expected, 0.003);
        by_crushing += value(&case, "crushes");
    }
    assert!((5.0..55.0).contains(&by_crushing), "{by_crushing}");
}
