//! Externally bonded FRP: the force at which a plate or sheet debonds from concrete.

mod checks;
mod formulas;
mod inputs;
mod sketch;

use std::sync::LazyLock;

use super::{concrete, frp};
use crate::calculator::{Calculator, Output, Rule, Severity, Step, shipped};

use crate::units::Unit;

/// The `ebr` calculator.
pub static EBR: LazyLock<Calculator> = LazyLock::new(|| Calculator {
    name: "ebr",
    title: "Externally bonded FRP",
    summary: "The force at which a bonded FRP plate or sheet comes away from the concrete.",
    inputs: inputs::all(),
    result: frp::result("chen_teng"),
    steps: [
        vec![
            concrete::FCK,
            concrete::FCTM,
            frp::THICKNESS,
            frp::STIFFNESS,
            // The limit only acts on the mixtures of two cases that an explanation makes.
            Step::new("r", "min(bf_mm / bc_mm, 1)").shown("r", "Width ratio", Unit::Plain),
            Step::new("active", "chen_teng.bl * chen_teng.Le").shown(
                "L_a",
                "Active bond length",
                Unit::Millimetres,
            ),
            Step::new("rupture", "ffu_MPa * t * bf_mm / 1000").shown(
                "P_r",
                "Rupture force",
                Unit::Kilonewtons,
            ),
        ],
        frp::MARGIN_STEPS.into(),
        frp::code_steps(),
    ]
    .concat(),
    formulas: formulas::all(),
    rules: vec![
        Rule::new(
            Severity::Error,
            "bf_mm",
            "bf_mm > bc_mm",
            "The FRP is wider than the concrete. Check both widths.",
        ),
        Rule::new(
            Severity::Warning,
            "ffu_MPa",
            "not(given(ffu_MPa)) & estimate / (t * bf_mm * Ef_GPa) > 0.015",
            "The estimate strains the FRP by more than 1.5 %, so it may rupture first. Enter its \
             tensile strength.",
        ),
        Rule::new(
            Severity::Note,
            "ffu_MPa",
            "estimate >= rupture",
            "In a test, rupture of the FRP would come first.",
        ),
        Rule::new(
            Severity::Note,
            "ffu_MPa",
            "estimate < rupture",
            "In a test, debonding would come first.",
        ),
        Rule::new(
            Severity::Note,
            "Lf_mm",
            "Lf_mm < chen_teng.Le",
            "The bond is shorter than the effective length, so a longer one would carry more.",
        ),
    ],
    details: vec![
        Output::new("Le_mm", "L_e", "Effective bond length", Unit::Millimetres, "chen_teng.Le"),
        Output::new(
            "stress_MPa",
            "σ_f",
            "FRP stress at the estimate",
            Unit::Megapascals,
            "1000 * estimate / (t * bf_mm)",
        ),
        Output::new("rupture_kN", "P_r", "Rupture force", Unit::Kilonewtons, "rupture"),
    ],
    cap: Some("rupture"),
    ranged: vec![("tf_mm", &["t", "K"]), ("plies", &[]), ("bf_mm", &["bf_mm", "r"])],
    checks: checks::all(),
    presets: frp::PRESETS.into(),
    features: vec!["ln(fc_MPa)", "ln(Ef_GPa)", "ln(t)", "ln(bf_mm)", "ln(Lf_mm)", "ln(bc_mm)"],
    default_model: "gpr",
    advice: "It has the least error on laboratories that it never saw, and rises steadily with \
             each size. Expect a site to differ from it by a fifth, and plates by more: the design \
             value allows for that, and a few site tests remove much of it.",
    site_test: "Enter the force at which the FRP came away in a shear test, where it is pulled \
                along its length.",
    shipped: vec![
        shipped!("ebr", "gpr"),
        shipped!("ebr", "forest"),
        shipped!("ebr", "stack"),
        shipped!("ebr", "dnn"),
    ],
    recipes: vec![("paper", include_str!("../../../models/ebr/paper/gpr-ard.toml"))],
    sketch: Some(sketch::draw),
    ..Calculator::default()
});
