//! A beam strengthened in shear, with FRP on its two sides, as a U or wrapped all round.

mod checks;
mod inputs;
mod mechanics;
mod rules;
mod sketch;

use std::sync::LazyLock;

use super::{concrete, frp};
use crate::calculator::{Calculator, Job, Output, Player, Step, shipped};
use crate::codes::{aci_440_2r_17, cnr_dt_200_r1, en_1992_1_1_2004};
use crate::units::Unit::{Kilonewtons, Megapascals, Millimetres, Plain, SquareMillimetres};

/// The `shear` calculator.
pub static SHEAR: LazyLock<Calculator> = LazyLock::new(|| Calculator {
    name: "shear",
    title: "Shear",
    summary: "The shear strength of a beam with FRP on two sides, as a U, or wrapped all round.",
    job: Job::Member,
    inputs: inputs::all(),
    groups: vec![
        Player::group(
            "beam",
            "Beam",
            &["d_mm", "bw_mm", "h_mm", "section", "As_mm2", "shear_span_mm"],
        ),
        Player::group("stirrups", "Stirrups", &["stirrup_db_mm", "stirrup_spacing_mm", "fyw_MPa"]),
        Player::group("frp", "FRP and plies", &["tf_mm", "plies", "Ef_GPa", "ffu_MPa"]),
        Player::group("frp_layout", "FRP layout", &["wf_mm", "sf_mm", "angle_deg", "frp_top_mm"]),
    ],
    result: Output::new("Vu_kN", "V_u", "Shear strength", Kilonewtons, "parts").also(&[
        "V",
        "Vexp",
        "Vtest",
        "Vmax",
        "shear capacity",
        "ultimate shear",
    ]),
    steps: [beam_steps(), frp_steps(), frp::code_steps(), en_1992_1_1_2004::FACTORS.into()]
        .concat(),
    formulas: [
        mechanics::formulas(),
        cnr_dt_200_r1::shear::formulas(),
        aci_440_2r_17::shear::formulas(),
    ]
    .concat(),
    rules: rules::all(),
    cap: Some("crushing"),
    ranged: vec![
        ("tf_mm", &["K", "frp_share"]),
        ("stirrup_db_mm", &["stirrup_share"]),
        ("shear_span_mm", &["slenderness"]),
        ("plies", &[]),
        ("wf_mm", &["r"]),
        ("sf_mm", &[]),
        ("frp_top_mm", &[]),
        ("stirrup_spacing_mm", &[]),
        ("fyw_MPa", &[]),
    ],
    checks: checks::all(),
    presets: frp::PRESETS.into(),
    features: vec![
        "stirrup_share",
        "frp_share",
        "scheme.wrap * frp_share",
        "section.flanged * parts.Vc / parts",
    ],
    default_model: "gpr",
    advice: "It shows what tests of such beams carried. The standard gives the resistance, \
             whichever method is chosen.",
    site_test: "Enter the shear force at which each strengthened beam failed.",
    shipped: vec![
        shipped!("shear", "gpr"),
        shipped!("shear", "forest"),
        shipped!("shear", "stack"),
        shipped!("shear", "dnn"),
    ],
    sketch: Some(sketch::draw),
    ..Calculator::default()
});

fn beam_steps() -> Vec<Step> {
    vec![
        concrete::FCK,
        concrete::FCTM,
        Step::new("web", "bw_mm * d_mm").shown("A_w", "Effective web", SquareMillimetres),
        Step::new("z", "0.9 * d_mm").shown("z", "Lever arm", Millimetres),
        Step::new("rho", "As_mm2 / web").shown("ρ", "Ratio of tension steel", Plain),
        Step::new("rho_code", "or(rho, 0.002)").shown("ρ_w", "Tension steel in the check", Plain),
        Step::new("slenderness", "min(shear_span_mm / d_mm, 2.5)").shown(
            "a/d",
            "Shear span over depth, up to 2.5",
            Plain,
        ),
        Step::new("fyw", "or(fyw_MPa, 220)").shown("f_yw", "Stirrup strength", Megapascals),
        Step::new(
            "Asw",
            "if(stirrup_db_mm * stirrup_spacing_mm > 0, \
             2 * pi * stirrup_db_mm^2 / (4 * stirrup_spacing_mm), 0)",
        )
        .shown("A_sw/s", "Area of stirrups per length", Millimetres),
        Step::new("Asw_code", "if(stirrup_spacing_mm > d_mm, 0, Asw)").shown(
            "A_v/s",
            "Stirrups that a crack must cross",
            Millimetres,
        ),
        Step::new("stirrup_share", "parts.Vs / parts").shown(
            "V_s/V",
            "Share of the stirrups",
            Plain,
        ),
        // Struts at 45° and 0.7 of the mean strength, which the most reinforced test just reached.
        Step::new("crushing", "0.7 * fc_MPa * bw_mm * z / 2 / 1000").shown(
            "V_max",
            "Shear that crushes the web",
            Kilonewtons,
        ),
    ]
}

fn frp_steps() -> Vec<Step> {
    vec![
        frp::THICKNESS,
        frp::STIFFNESS,
        Step::new("top", "or(frp_top_mm, 0)").shown("z_t", "Top of the FRP", Millimetres),
        Step::new("sine", "sin(angle_deg * pi / 180)").shown("sin β", "Sine of the angle", Plain),
        Step::new("cosine", "sin((90 - angle_deg) * pi / 180)").shown(
            "cos β",
            "Cosine of the angle",
            Plain,
        ),
        Step::new("r", "min(1, wf_mm / (sf_mm * sine))").shown(
            "r",
            "Share of the web that is covered",
            Plain,
        ),
        Step::new("gaps", "r < 0.999").shown("j", "Strips with gaps: 1, else 0", Plain),
        Step::new("Afw", "2 * t * r * sine").shown(
            "A_fv/s_f",
            "Area of FRP per length",
            Millimetres,
        ),
        Step::new("frp_share", "chen_teng / parts").shown("V_f/V", "Share of the FRP", Plain),
    ]
}
