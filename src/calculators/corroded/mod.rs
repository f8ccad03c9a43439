//! Corroded bars: the bond of a sound bar, times what the published corrosion laws leave of it; the
//! steel that is left; and the length that a standard asks for.

mod checks;
mod corrosion;
mod crack;
mod inputs;
mod laws;
mod rules;
mod sketch;
mod sound;
mod steel;

use std::sync::LazyLock;

use super::concrete;
use crate::calculator::{Calculator, Job, Output, Total, shipped};
use crate::codes::{aci_318_19, en_1992_1_1_2004};
use crate::units::Unit::{Kilonewtons, Megapascals, Plain};

/// The `corroded` calculator.
pub static CORRODED: LazyLock<Calculator> = LazyLock::new(|| Calculator {
    name: "corroded",
    title: "Corroded bars",
    summary: "Whether an anchorage or lap is long enough, and the bond and steel that are left.",
    job: Job::Corrosion,
    inputs: inputs::all(),
    result: Output::new("tau_MPa", "τ_u", "Bond strength", Megapascals, "sound").also(&[
        "tau",
        "tau_u",
        "tau_max",
        "τ",
        "τmax",
        "bond stress",
        "ultimate bond strength",
    ]),
    steps: [
        vec![concrete::FCK, concrete::FCTM],
        sound::steps(),
        corrosion::steps(),
        steel::steps(),
        checks::steps(),
    ]
    .concat(),
    formulas: [
        sound::formulas(),
        vec![
            en_1992_1_1_2004::anchorage::length(),
            aci_318_19::anchorage::length(),
            crack::formula(),
        ],
        laws::formulas(),
    ]
    .concat(),
    rules: rules::all(),
    details: details(),
    total: Some(Total { name: "force", unit: Kilonewtons, times: "area / 1000", cap: "Fy" }),
    checks: checks::all(),
    factor: Some("R"),
    band: Some(["estimate * (lowest / R)", "estimate * (highest / R)"]),
    ranged: vec![("cover_mm", &["cd"]), ("side_cover_mm", &[]), ("lb_mm", &["ld"]), ("bars", &[])],
    features: vec![
        "ln(fc_MPa)",
        "ln(db_mm)",
        "ln(cd)",
        "ln(ld)",
        "surface.plain",
        "specimen.member",
        "Ktr",
        "corrosion_pct",
        "crack_mm",
    ],
    default_model: "linear",
    advice: "It corrects the Model Code by tests of sound bars. No test here has checked the \
             published factor for corrosion, so the error below leaves it out, and no method gives \
             a design value.",
    site_test: "Enter the mean bond stress at failure in a pull-out or beam test of the bar.",
    shipped: vec![shipped!("corroded", "linear"), shipped!("corroded", "stack")],
    recipes: vec![("paper", include_str!("../../../models/corroded/paper.toml"))],
    sketch: Some(sketch::draw),
    ..Calculator::default()
});

fn details() -> Vec<Output> {
    let force = |name, symbol, label, expr| Output::new(name, symbol, label, Kilonewtons, expr);
    let factor = |name, symbol, label, expr| Output::new(name, symbol, label, Plain, expr);
    vec![
        force(
            "force_kN",
            "F_u",
            "Force that a test would reach",
            "if(not(voided), min(estimate * area / 1000, Fy))",
        ),
        force("yield_kN", "F_y", "Yield force of the corroded bar", "Fy"),
        force("characteristic_yield_kN", "F_yk", "Characteristic yield force", "if(corroded, Fyk)"),
        force("uniform_yield_kN", "F_y,u", "Yield force by uniform loss", "if(corroded, yield)"),
        factor("factor", "R", "Corrosion factor", "if(not(tested | voided), R)"),
        factor(
            "mass_factor",
            "R_m",
            "Factor from mass loss",
            "if(not(tested | voided) & given(crack), laws)",
        ),
        factor(
            "crack_factor",
            "R_w",
            "Factor from crack width",
            "if(not(tested) & given(laws), crack)",
        ),
        Output::new(
            "sound_MPa",
            "τ_0",
            "Bond without corrosion",
            Megapascals,
            "if(not(tested), estimate / R)",
        ),
    ]
}
