//! Corroded bars: the bond of a sound bar, times what the published corrosion laws leave of it.

mod corrosion;
mod inputs;
mod rules;
mod sketch;
mod sound;

use std::sync::LazyLock;

use crate::calculator::{Calculator, Checks, Job, Mode, Output, Source, shipped};
use crate::units::Unit::{Kilonewtons, Megapascals, Plain};

/// The `corroded` calculator.
pub static CORRODED: LazyLock<Calculator> = LazyLock::new(|| Calculator {
    name: "corroded",
    title: "Corroded bars",
    summary: "The bond strength that a corroded reinforcing bar has left, and the force that it can anchor.",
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
    steps: [sound::steps(), corrosion::steps()].concat(),
    formulas: [sound::formulas(), corrosion::formulas()].concat(),
    rules: rules::all(),
    details: vec![
        Output::new(
            "force_kN",
            "F_b",
            "Force that the bar can anchor",
            Kilonewtons,
            "estimate * area / 1000",
        ),
        Output::new("yield_kN", "F_y", "Yield force of the corroded bar", Kilonewtons, "yield"),
        Output::new("factor", "R", "Corrosion factor", Plain, "if(not(tested), R)"),
        Output::new(
            "mass_factor",
            "R_m",
            "Factor from mass loss",
            Plain,
            "if(not(tested) & given(crack), laws)",
        ),
        Output::new(
            "crack_factor",
            "R_w",
            "Factor from crack width",
            Plain,
            "if(not(tested) & given(laws), crack)",
        ),
        Output::new(
            "sound_MPa",
            "τ_0",
            "Bond without corrosion",
            Megapascals,
            "if(not(tested), estimate / R)",
        ),
    ],
    checks: Checks {
        modes: vec![
            Mode::new("bond", "Bond, by tests", Source::Tests).strength("design").not_verified(
                "model",
                "not(given(design))",
                "No test stands behind the corrosion laws, so there is no design value.",
            ),
            Mode::new("estimate", "Bond at the estimate", Source::Other("The estimate itself"))
                .cap("estimate"),
        ],
        ..Checks::default()
    },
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
    shipped: vec![shipped!("corroded", "linear"), shipped!("corroded", "stack")],
    recipes: vec![("paper", include_str!("../../../models/corroded/paper.toml"))],
    sketch: Some(sketch::draw),
    ..Calculator::default()
});
