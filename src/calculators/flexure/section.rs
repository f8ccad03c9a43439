//! The beam as every formula sees it, and the geometry that cannot be built.

use crate::calculator::{Rule, Severity, Step};
use crate::calculators::{beam, concrete, frp};
use crate::units::Unit::{
    KilonewtonMetres, Megapascals, Millimetres, Newtons, Percent, Plain, SquareMillimetres,
};

/// The limits in `r` and `df` only act on the mixtures of two cases that an explanation makes.
pub const STEPS: [Step; 19] = [
    concrete::FCK,
    concrete::FCTM,
    Step::new("overhang", "or(max(flange_b_mm - b_mm, 0), 0)").shown(
        "b_o",
        "Width of the flange beyond the web",
        Millimetres,
    ),
    Step::new("hf", "or(flange_t_mm, 0)").shown("h_f", "Flange thickness", Millimetres),
    Step::new("As", "or(As_mm2, bars * pi * bar_mm^2 / 4)").shown(
        "A_s",
        "Area of the tension steel",
        SquareMillimetres,
    ),
    Step::new("rho", "100 * As / (b_mm * d_mm)").shown("ρ", "Steel ratio", Percent),
    Step::new("As_top", "or(As_top_mm2, 0)").shown("A_s2", "Top steel", SquareMillimetres),
    Step::new("d_top", "or(d_top_mm, min(h_mm - d_mm, d_mm))").shown(
        "d_2",
        "Depth of the top steel",
        Millimetres,
    ),
    Step::new("Es", "200000").shown("E_s", "Modulus of the steel", Megapascals),
    frp::THICKNESS,
    frp::STIFFNESS,
    Step::new("EA", "K * bf_mm").shown("EA_f", "Axial stiffness of the FRP", Newtons),
    Step::new("r", "min(bf_mm / b_mm, 1)").shown("r", "Width ratio", Plain),
    Step::new("efu", "ffu_MPa / (1000 * Ef_GPa)").shown("ε_fu", "Rupture strain", Plain),
    Step::new("hg", "if(system.nsm, 1.5 * bf_mm)").shown("h_g", "Groove depth", Millimetres),
    Step::new("wg", "if(system.nsm, 3 * tf_mm)").shown("w_g", "Groove width", Millimetres),
    Step::new("df", "if(system.nsm, max(h_mm - hg / 2, d_mm), h_mm)").shown(
        "d_f",
        "Depth of the FRP",
        Millimetres,
    ),
    Step::new("dead", "or(dead_kNm, dead_udl_kN_m * span_mm^2 / (8 * 10^6))").shown(
        "M_G",
        "Dead moment",
        KilonewtonMetres,
    ),
    Step::new("M_bonding", "or(dead, 0)").shown(
        "M_0",
        "Moment while the FRP is bonded",
        KilonewtonMetres,
    ),
];

/// What is refused, each at its own field.
pub fn errors() -> Vec<Rule> {
    let refuse = |field, when, message| Rule::new(Severity::Error, field, when, message);
    vec![
        beam::DEPTH_RULE,
        refuse(
            "d_mm",
            "d_mm < 0.3 * h_mm",
            "The tension steel lies near the top. Measure its depth from the compressed face.",
        ),
        refuse("bar_mm", "given(bars) & not(given(bar_mm))", "Enter the size of the bars."),
        refuse("bars", "given(bar_mm) & not(given(bars))", "Enter the number of bars."),
        refuse(
            "As_mm2",
            "max(As_mm2 / (bars * pi * bar_mm^2 / 4), bars * pi * bar_mm^2 / 4 / As_mm2) > 1.03",
            "The area differs from that of the bars. Clear it, or clear the bars.",
        ),
        refuse(
            "As_mm2",
            "As > 0.15 * b_mm * h_mm",
            "This much steel does not fit in the section. Check its area and the section's size.",
        ),
        refuse(
            "d_mm",
            "d_mm < h_mm & d_mm + max(As / b_mm, bar_mm) / 2 > h_mm",
            "At this depth the bars would stick out of the concrete. Measure to their centres.",
        ),
        refuse(
            "As_top_mm2",
            "As_top > 0.15 * (b_mm * h_mm + overhang * hf)",
            "This much steel does not fit in the section. Check its area.",
        ),
        refuse("d_top_mm", "d_top_mm >= d_mm", "The top steel must lie above the tension steel."),
        refuse("flange_b_mm", "flange_b_mm < b_mm", "The flange is narrower than the web."),
        refuse(
            "flange_b_mm",
            "given(flange_t_mm) & not(given(flange_b_mm))",
            "Enter the flange's width, or clear its thickness.",
        ),
        refuse(
            "flange_t_mm",
            "given(flange_b_mm) & not(given(flange_t_mm))",
            "Enter the flange's thickness, or clear its width.",
        ),
        refuse(
            "flange_t_mm",
            "flange_t_mm >= d_mm",
            "The flange must end above the tension steel.",
        ),
        refuse(
            "bf_mm",
            "not(system.nsm) & bf_mm > b_mm",
            "The FRP is wider than the beam. Check both widths.",
        ),
        refuse(
            "bf_mm",
            "hg >= h_mm - d_mm - or(bar_mm, 0) / 2",
            "A groove 1.5 times as deep as this strip would cut the steel. Enter the width of one \
             strip, and their number as the plies.",
        ),
        refuse("plies", "plies * wg >= b_mm", "This many grooves do not fit in the width."),
        refuse(
            "dead_udl_kN_m",
            "given(dead_udl_kN_m) & given(dead_kNm)",
            "Enter the dead load or the dead moment, and clear the other.",
        ),
        refuse(
            "live_udl_kN_m",
            "given(live_udl_kN_m) & given(live_kNm)",
            "Enter the live load or the live moment, and clear the other.",
        ),
        refuse(
            "span_mm",
            "(given(dead_udl_kN_m) | given(live_udl_kN_m)) & not(given(span_mm))",
            "Enter the span, which turns a uniform load into a moment.",
        ),
        refuse("shear_span_mm", "shear_span_mm > span_mm / 2", "This is more than half the span."),
        refuse(
            "plate_end_mm",
            "plate_end_mm >= span_mm / 2",
            "The FRP would end beyond the middle of the span.",
        ),
        refuse(
            "plate_end_mm",
            "plate_end_mm >= shear_span_mm",
            "The FRP would end beyond the load, where the moment is greatest.",
        ),
    ]
}
