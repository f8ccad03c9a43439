//! The ends of the FRP on a simple span: where it may stop, and whether it holds there.
//!
//! The moment follows a parabola. With a shear span it follows the higher of that and the line of
//! two point loads. Sloping cracks shift the FRP's force towards the supports.

use crate::calculator::{Mode, Rule, Severity, Source, Status, Step};
use crate::codes::aci_440_2r_17 as aci;
use crate::codes::choices::ACI;
use crate::units::Unit::{KilonewtonMetres, Kilonewtons, Millimetres, Plain, SquareMillimetres};

/// The expression for the distance from a support at which the moment reaches a share of its peak.
macro_rules! reaches {
    ($share:literal) => {
        concat!("min(span_mm / 2 * (1 - sqrt(1 - ", $share, ")), ", $share, " * shear_span_mm)")
    };
}

const fn length(name: &'static str, expr: &'static str, shown: [&'static str; 2]) -> Step {
    Step::new(name, expr).shown(shown[0], shown[1], Millimetres)
}

pub fn steps() -> Vec<Step> {
    [&CUT_OFF[..], &ANCHORAGE, &PEELING, &LENGTH].concat()
}

const CUT_OFF: [Step; 8] = [
    length(
        "end",
        "if(given(span_mm), or(plate_end_mm, 50))",
        ["a_f", "From the support to the end"],
    ),
    length(
        "anchorage",
        "if(system.nsm, 200, if(standard.aci, aci, cnr_bond))",
        ["l_b", "Length that anchors the FRP"],
    ),
    length("both_anchorages", "2 * anchorage", ["l_min", "Length that anchors both ends"]),
    length("laid", "span_mm - 2 * end", ["l_f", "Length between the ends"]),
    length("shift", "d_mm", ["a_l", "Run past the point of need"]).status(Status::Unchecked),
    length("anchored", "end + anchorage + shift", ["x_a", "Where the FRP starts to count"]),
    Step::new("plain_share", "min(existing / Md, 1)").shown(
        "m_0",
        "Share of the moment that needs no FRP",
        Plain,
    ),
    length("needed", reaches!("plain_share"), ["x_0", "Where the FRP is first needed"]),
];

const ANCHORAGE: [Step; 8] = [
    length("crack_shift", "0.9 * d_mm / 2", ["a_45", "Shift by a crack at 45°"])
        .status(Status::Unchecked),
    length(
        "x_end",
        "min(end + anchorage + crack_shift, span_mm / 2)",
        ["x", "Section that loads the anchorage"],
    ),
    Step::new(
        "end_share",
        "max(4 * x_end * (span_mm - x_end) / span_mm^2, min(x_end / shear_span_mm, 1))",
    )
    .shown("m_a", "Share of the moment there", Plain),
    Step::new("elastic_force", "1000 * EA * max(Md - M_bonding, 0) * (df - y) / (Ec * I)").shown(
        "F_el",
        "Force in the FRP at midspan, if elastic",
        Kilonewtons,
    ),
    Step::new("end_force", "end_share * elastic_force").shown(
        "F_Ed",
        "Force to anchor",
        Kilonewtons,
    ),
    Step::new("on_face", "ebr.resistance").shown("P_Rd", "Resistance of the joint", Kilonewtons),
    Step::new("in_groove", "nsm.resistance").shown("P_Rd,1", "That of one strip", Kilonewtons),
    Step::new("bond", "if(system.nsm, plies * in_groove, on_face)").shown(
        "P_Rd",
        "Resistance of the anchorage",
        Kilonewtons,
    ),
];

const PEELING: [Step; 9] = [
    Step::new(
        "end_shear",
        "1000 * max(4 * Md / span_mm * (1 - 2 * end / span_mm), Md / shear_span_mm)",
    )
    .shown("V_Ed", "Shear at the end", Kilonewtons),
    Step::new("peeling_shear", "0.67 * 0.17 * sqrt(fck) * b_mm * d_mm / 1000")
        .shown("V_p", "0.67 of the concrete's shear strength", Kilonewtons)
        .status(Status::Unchecked),
    Step::new("Ag", "b_mm * h_mm + overhang * hf").shown("A_g", "Gross area", SquareMillimetres),
    length("yg", "(b_mm * h_mm^2 + overhang * hf^2) / (2 * Ag)", ["y_g", "Depth of its centroid"]),
    Step::new(
        "Mcr",
        "0.62 * sqrt(fck) * ((b_mm * h_mm^3 + overhang * hf^3) / 3 - Ag * yg^2) \
         / (10^6 * (h_mm - yg))",
    )
    .shown("M_cr", "Cracking moment", KilonewtonMetres)
    .status(Status::Unchecked),
    Step::new("uncracked_share", "min(Mcr / Md, 1)").shown(
        "m_cr",
        "Its share of the moment",
        Plain,
    ),
    length("cracked_from", reaches!("uncracked_share"), ["x_cr", "Where the beam first cracks"]),
    length("stagger", "150 * (plies - 1)", ["l_s", "Stagger of the plies"])
        .status(Status::Unchecked),
    length("developed", "end + stagger + anchorage", ["x_d", "Where every ply is developed"]),
];

const LENGTH: [Step; 7] = [
    Step::new("bond_share", "min(bond / elastic_force, 1)").shown(
        "m_b",
        "Share of the moment that the anchorage holds",
        Plain,
    ),
    length("held", reaches!("bond_share"), ["x_b", "Where the moment reaches it"]),
    Step::new("ends_uncracked", "standard.aci & end_wraps.no & not(system.nsm)").shown(
        "uncracked",
        "1 if the end must lie in uncracked concrete",
        Plain,
    ),
    length(
        "furthest",
        "min(held - crack_shift, needed - shift, if(ends_uncracked, cracked_from - stagger)) \
         - anchorage",
        ["a_lim", "Furthest that the end may be from the support"],
    ),
    length("cutoff", "if(furthest >= 0, 5 * floor(furthest / 5))", ["a_max", "Cut-off point"]),
    length("length", "span_mm - 2 * or(plate_end_mm, cutoff)", ["L_f", "Length of the FRP"]),
    Step::new(
        "wrapped",
        "if(given(span_mm) & (end_wraps.yes | end_shear > peeling_shear), \
         environment * ffu_MPa * t * bf_mm / 1000)",
    )
    .shown("F_U", "Force for the U-wraps", Kilonewtons)
    .status(Status::Unchecked),
];

pub fn modes() -> Vec<Mode> {
    let modes = [
        Mode::new(
            "end_anchorage",
            "Anchorage of the end",
            Source::Other("Bondline's check of a joint"),
        )
        .load("end_force", "bond", Kilonewtons)
        .not_verified(
            "tf_mm",
            "not(given(bond))",
            "The check of the joint cannot verify this end. Enter it in the calculator for \
                 bonded or grooved FRP to see why.",
        )
        .remedy("Run the FRP nearer to the support, or use thinner and wider FRP."),
        Mode::new("plate_length", "Length of the FRP", Source::Other("Statics"))
            .detailing("both_anchorages", "laid", Millimetres)
            .remedy("It is shorter than its two anchorages. Run it nearer to the supports."),
        Mode::new("cut_off", "Cut-off point", Source::Other("Statics"))
            .detailing("anchored", "needed", Millimetres)
            .when("Md > existing")
            .remedy("The FRP is needed before it is anchored. Run it nearer to the support."),
        Mode::new("end_peeling", "Peeling at the end", aci::CODE.source())
            .detailing("end_shear", "peeling_shear", Kilonewtons)
            .when("end_wraps.no")
            .remedy("U-wraps are needed over each end. A slab needs anchors designed for it."),
        Mode::new("end_uncracked", "End in uncracked concrete", aci::CODE.source())
            .detailing("developed", "cracked_from", Millimetres)
            .when(ACI)
            .when("ends_uncracked")
            .remedy("Run the FRP nearer to the support, or put U-wraps over each end."),
    ];
    modes.map(|mode| mode.when("given(span_mm) & given(Md)")).into()
}

pub fn rules() -> Vec<Rule> {
    vec![
        Rule::new(
            Severity::Warning,
            "verdict",
            "not(given(span_mm))",
            "The ends of the FRP are not checked. Enter the span, or check them as a joint.",
        ),
        Rule::new(
            Severity::Warning,
            "end_wraps",
            "end_wraps.no & end_shear > peeling_shear",
            "U-wraps are needed at the ends: the shear there could peel off the cover.",
        ),
        Rule::new(
            Severity::Note,
            "plate_end_mm",
            "given(end_force) & not(given(plate_end_mm))",
            "The end is checked 50 mm from the support.",
        ),
        Rule::new(
            Severity::Note,
            "plate_end_mm",
            "cutoff > end & not(given(plate_end_mm)) \
             & (end_wraps.yes | end_shear <= peeling_shear)",
            "The end also holds up to the cut-off point.",
        ),
    ]
}
