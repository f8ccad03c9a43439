//! Near-surface-mounted FRP: the force at which a strip pulls out of its groove.

mod formulas;
mod inputs;
mod rules;
mod sketch;

use std::sync::LazyLock;

use crate::calculator::{Calculator, Output, Step, shipped};
use crate::units::Unit;

/// The `nsm` calculator.
pub static NSM: LazyLock<Calculator> = LazyLock::new(|| Calculator {
    name: "nsm",
    title: "Near-surface-mounted FRP",
    summary: "The force at which an FRP strip, bonded into a groove, pulls out of the concrete.",
    inputs: inputs::all(),
    result: super::frp::result("mean"),
    steps: vec![
        Step::new("Af", "A_f", "Area of the strip", "mm²", "tf_mm * bf_mm"),
        Step::new("EA", "EA", "Axial stiffness", "N", "1000 * Ef_GPa * Af"),
        Step::new("rupture", "P_r", "Rupture force", "kN", "ffu_MPa * Af / 1000"),
    ],
    formulas: formulas::all(),
    rules: rules::all(),
    details: vec![
        Output::new("Le_mm", "L_e", "Effective bond length", Unit::Millimetres, "mean.Le"),
        Output::new(
            "stress_MPa",
            "σ_f",
            "FRP stress at the estimate",
            Unit::Megapascals,
            "1000 * estimate / Af",
        ),
        Output::new("rupture_kN", "P_r", "Rupture force", Unit::Kilonewtons, "rupture"),
    ],
    cap: Some("rupture"),
    sized: vec!["Lb_mm", "bf_mm"],
    presets: vec![
        (
            "Carbon strip 1.4 × 10",
            &[("Ef_GPa", 165.0), ("tf_mm", 1.4), ("bf_mm", 10.0), ("ffu_MPa", 2800.0)],
        ),
        (
            "Carbon strip 2.5 × 15",
            &[("Ef_GPa", 165.0), ("tf_mm", 2.5), ("bf_mm", 15.0), ("ffu_MPa", 2800.0)],
        ),
        (
            "Carbon strip 2.5 × 20",
            &[("Ef_GPa", 165.0), ("tf_mm", 2.5), ("bf_mm", 20.0), ("ffu_MPa", 2800.0)],
        ),
    ],
    features: vec![
        "ln(fc_MPa)",
        "ln(Ef_GPa)",
        "ln(tf_mm)",
        "ln(bf_mm)",
        "ln(Lb_mm)",
        "ln(wg_mm)",
        "ln(hg_mm)",
        "ln(bc_mm)",
        "ln(edge_mm)",
    ],
    default_model: "mean",
    shipped: vec![shipped!("nsm", "forest")],
    recipes: vec![("paper", include_str!("../../../models/nsm/paper.toml"))],
    sketch: Some(sketch::draw),
    ..Calculator::default()
});
