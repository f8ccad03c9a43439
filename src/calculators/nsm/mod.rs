//! Near-surface-mounted FRP: the force at which a strip pulls out of its groove.

mod checks;
mod formulas;
mod inputs;
mod rules;
mod sketch;

use std::sync::LazyLock;

use super::{concrete, frp};
use crate::calculator::{Calculator, Output, Step, shipped};
use crate::units::Unit;

/// The `nsm` calculator.
pub static NSM: LazyLock<Calculator> = LazyLock::new(|| Calculator {
    name: "nsm",
    title: "Near-surface-mounted FRP",
    summary: "The force at which an FRP strip or bar, bonded into a groove, pulls out of the \
              concrete.",
    inputs: inputs::all(),
    result: frp::result("mean"),
    steps: [
        vec![
            concrete::FCK,
            Step::new("round", "given(db_mm)").shown(
                "round",
                "Shape: 1 for a round bar, 0 for a strip",
                Unit::Plain,
            ),
            Step::new("t", "if(round, db_mm * sqrt(pi) / 2, tf_mm)").shown(
                "t",
                "Thickness that counts",
                Unit::Millimetres,
            ),
            Step::new("b", "if(round, t, bf_mm)").shown(
                "b",
                "Width that counts",
                Unit::Millimetres,
            ),
            Step::new("perimeter", "if(round, pi * db_mm, 2 * (tf_mm + bf_mm))").shown(
                "p",
                "Perimeter of the FRP",
                Unit::Millimetres,
            ),
            Step::new("Af", "t * b").shown("A_f", "Area of the FRP", Unit::SquareMillimetres),
            Step::new("EA", "1000 * Ef_GPa * Af").shown("EA", "Axial stiffness", Unit::Newtons),
            Step::new("rupture", "ffu_MPa * Af / 1000").shown(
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
    checks: checks::all(),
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
        "ln(t)",
        "ln(b)",
        "ln(Lb_mm)",
        "ln(wg_mm)",
        "ln(hg_mm)",
        "ln(bc_mm)",
        "ln(edge_mm)",
    ],
    default_model: "mean",
    advice: "No table of tests was at hand to rank the formulas, so their mean is the choice that \
             relies least on any one. Its accuracy is not measured: take the spread of the \
             formulas as the least uncertainty, and design with the standard's resistance. The \
             forest only imitates these formulas until it is trained on tests.",
    site_test: "Enter the force at which the FRP pulled out of its groove, when pulled along its \
                length.",
    shipped: vec![shipped!("nsm", "forest")],
    recipes: vec![("paper", include_str!("../../../models/nsm/paper.toml"))],
    sketch: Some(sketch::draw),
    ..Calculator::default()
});
