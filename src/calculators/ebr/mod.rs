//! Externally bonded FRP: the force at which a plate or sheet debonds from concrete.

mod formulas;
mod sketch;

use std::sync::LazyLock;

use super::concrete;
use crate::calculator::{Calculator, Input, Need, Output, Rule, Severity, Step, shipped};
use crate::units::{Gigapascals, Megapascals, Millimetres, Unit};

/// The `ebr` calculator.
pub static EBR: LazyLock<Calculator> = LazyLock::new(|| Calculator {
    name: "ebr",
    title: "Externally bonded FRP",
    summary: "The force at which a bonded FRP plate or sheet comes away from the concrete.",
    inputs: inputs(),
    result: super::frp::result("chen_teng"),
    steps: vec![
        concrete::FCK,
        concrete::FCTM,
        Step::new("t", "t", "Thickness of all plies", "mm", "plies * tf_mm"),
        Step::new("K", "K", "Axial stiffness per unit width", "N/mm", "1000 * Ef_GPa * t"),
        // The limit only acts on the mixtures of two cases that an explanation makes.
        Step::new("r", "r", "Width ratio", "", "min(bf_mm / bc_mm, 1)"),
        Step::new("active", "L_a", "Active bond length", "mm", "chen_teng.bl * chen_teng.Le"),
        Step::new("rupture", "P_r", "Rupture force", "kN", "ffu_MPa * t * bf_mm / 1000"),
    ],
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
            "The estimate strains the FRP by more than 1.5 %, so it may rupture first. Enter its tensile strength.",
        ),
        Rule::new(Severity::Note, "ffu_MPa", "estimate >= rupture", "Rupture of the FRP governs."),
        Rule::new(Severity::Note, "ffu_MPa", "estimate < rupture", "Debonding governs."),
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
    sized: vec!["Lf_mm", "bf_mm", "plies"],
    presets: vec![
        ("Carbon plate", &[("Ef_GPa", 165.0), ("tf_mm", 1.2), ("ffu_MPa", 2800.0)]),
        ("Stiff carbon plate", &[("Ef_GPa", 210.0), ("tf_mm", 1.4), ("ffu_MPa", 2400.0)]),
        ("Carbon sheet", &[("Ef_GPa", 230.0), ("tf_mm", 0.167), ("ffu_MPa", 3400.0)]),
        ("Glass sheet", &[("Ef_GPa", 73.0), ("tf_mm", 0.35), ("ffu_MPa", 2000.0)]),
        ("Basalt sheet", &[("Ef_GPa", 90.0), ("tf_mm", 0.14), ("ffu_MPa", 2100.0)]),
    ],
    features: vec!["ln(fc_MPa)", "ln(Ef_GPa)", "ln(t)", "ln(bf_mm)", "ln(Lf_mm)", "ln(bc_mm)"],
    default_model: "gpr",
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

fn inputs() -> Vec<Input> {
    vec![
        concrete::strength(),
        Input::number("Ef_GPa", "E_f", "FRP modulus", Gigapascals(5.0), Gigapascals(800.0))
            .help("FRP", "Elastic modulus along the fibres, on the same area as the thickness.")
            .example(165.0)
            .also(&["E", "Ep", "Efrp", "modulus", "elastic modulus", "modulus of elasticity", "Young's modulus"]),
        Input::number("tf_mm", "t_f", "Ply thickness", Millimetres(0.02), Millimetres(20.0))
            .help("FRP", "Thickness of one plate or ply. For a sheet, the design thickness on its data sheet.")
            .example(1.2)
            .also(&["t", "tp", "tfrp", "thickness", "FRP thickness", "plate thickness"]),
        Input::number("bf_mm", "b_f", "FRP width", Millimetres(5.0), Millimetres(1500.0))
            .help("FRP", "Width of the plate or sheet.")
            .example(50.0)
            .also(&["bp", "bfrp", "plate width", "sheet width", "strip width"]),
        Input::number("Lf_mm", "L_f", "Bond length", Millimetres(1.0), Millimetres(10_000.0))
            .help("FRP", "Bonded length beyond the crack or the loaded edge.")
            .example(300.0)
            .also(&["L", "Lb", "length", "bonded length", "anchorage length"]),
        Input::number("bc_mm", "b_c", "Concrete width", Millimetres(10.0), Millimetres(5000.0))
            .help("Concrete", "Width of the member, or the spacing of strips that lie side by side.")
            .example(150.0)
            .also(&["member width", "substrate width", "block width", "prism width"]),
        Input::count("plies", "n", "Plies", 20)
            .help("FRP", "Number of layers, each of the thickness above.")
            .need(Need::Default(1.0))
            .also(&["layers", "number of plies", "number of layers"]),
        Input::number("ffu_MPa", "f_fu", "FRP tensile strength", Megapascals(50.0), Megapascals(8000.0))
            .help("FRP", "With it, the capacity stops at rupture.")
            .need(Need::Optional("Rupture of the FRP is not checked."))
            .us(Unit::Ksi)
            .also(&["fu", "ff", "tensile strength", "rupture strength"]),
    ]
}
