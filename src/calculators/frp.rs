//! What the calculators for bonded and for grooved FRP share.

use crate::calculator::{Mode, Output, Source, Step};
use crate::codes::{aci_440_2r_17, choices, cnr_dt_200_r1};
use crate::inputs::{Input, Need};
use crate::units::{Gigapascals, Megapascals, Millimetres, Unit};

/// What to say when the FRP's strength is left out.
pub const NEEDS_STRENGTH: &str = "Enter the FRP's tensile strength, which rupture depends on.";

/// What the check of a joint leaves to the engineer.
pub const NOT_CHECKED: &[&str] = &[
    "The member itself: bending, shear, cover separation and debonding from cracks along it.",
    "Fire, fatigue, temperature and creep rupture.",
    "The factors on the actions: the demand is taken as a design value.",
];

/// Generic plates and sheets, each with the values that it fills in.
pub const PRESETS: [(&str, &[(&str, f64)]); 5] = [
    ("Carbon plate", &[("Ef_GPa", 165.0), ("tf_mm", 1.2), ("ffu_MPa", 2800.0), PLATE]),
    ("Stiff carbon plate", &[("Ef_GPa", 210.0), ("tf_mm", 1.4), ("ffu_MPa", 2400.0), PLATE]),
    ("Carbon sheet", &[("Ef_GPa", 230.0), ("tf_mm", 0.167), ("ffu_MPa", 3400.0), SHEET]),
    ("Glass sheet", &[("Ef_GPa", 73.0), ("tf_mm", 0.35), ("ffu_MPa", 2000.0), SHEET]),
    ("Basalt sheet", &[("Ef_GPa", 90.0), ("tf_mm", 0.14), ("ffu_MPa", 2100.0), SHEET]),
];

/// The two choices of `system`, as a generic product sets them.
const PLATE: (&str, f64) = ("system", 0.0);
const SHEET: (&str, f64) = ("system", 1.0);

/// `t`, from `plies` and `tf_mm`.
pub const THICKNESS: Step =
    Step::new("t", "plies * tf_mm").shown("t", "Thickness of all plies", Unit::Millimetres);

/// `K`, from `Ef_GPa` and `t`.
pub const STIFFNESS: Step = Step::new("K", "1000 * Ef_GPa * t").shown(
    "K",
    "Axial stiffness per unit width",
    Unit::NewtonsPerMillimetre,
);

/// `Ef_GPa`.
pub fn modulus() -> Input {
    Input::number("Ef_GPa", "E_f", "FRP modulus", Gigapascals(5.0), Gigapascals(800.0))
        .help("FRP", "Elastic modulus along the fibres, on the same area as the thickness.")
        .also(&[
            "E",
            "Ep",
            "Efrp",
            "modulus",
            "elastic modulus",
            "modulus of elasticity",
            "Young's modulus",
        ])
}

/// `tf_mm`.
pub fn ply_thickness() -> Input {
    Input::number("tf_mm", "t_f", "Ply thickness", Millimetres(0.02), Millimetres(20.0))
        .help("FRP", "Of one plate or ply. For a sheet, the design thickness on its data sheet.")
        .also(&["t", "tp", "tfrp", "thickness", "FRP thickness", "plate thickness"])
}

/// `plies`.
pub fn plies() -> Input {
    Input::count("plies", "n", "Plies", 20)
        .help("FRP", "Number of layers, each of the thickness above.")
        .need(Need::Default(1.0))
        .also(&["layers", "number of plies", "number of layers"])
}

/// `ffu_MPa`, which is optional.
pub fn tensile_strength() -> Input {
    Input::number("ffu_MPa", "f_fu", "FRP tensile strength", Megapascals(50.0), Megapascals(8000.0))
        .help("FRP", "The characteristic or guaranteed value. The check of rupture needs it.")
        .need(Need::Optional("Rupture of the FRP is not checked."))
        .us(Unit::Ksi)
        .also(&["fu", "ff", "tensile strength", "rupture strength"])
}

/// The result, `Pu_kN`, with the formula that a learner corrects.
pub const fn result(mechanics: &'static str) -> Output {
    Output::new("Pu_kN", "P_u", "Bond capacity", Unit::Kilonewtons, mechanics).also(&[
        "P",
        "Pmax",
        "Ptest",
        "Pexp",
        "load",
        "ultimate load",
        "failure load",
        "capacity",
        "bond strength",
    ])
}

pub const fn effective_length(expr: &'static str) -> Step {
    Step::new("Le", expr).shown("L_e", "Effective bond length", Unit::Millimetres)
}

pub const fn capacity(expr: &'static str) -> Step {
    Step::new("P", expr).shown("P", "Debonding force", Unit::Kilonewtons)
}

/// The shared steps that the codes for FRP read, under either standard.
pub fn code_steps() -> Vec<Step> {
    let substrate = [aci_440_2r_17::substrate::STEPS, cnr_dt_200_r1::substrate::STEPS];
    [choices::FRP_STEPS, cnr_dt_200_r1::FACTORS].into_iter().chain(substrate).flatten().collect()
}

/// The least strengths of the substrate, under either standard.
pub fn substrate_modes() -> Vec<Mode> {
    [cnr_dt_200_r1::substrate::modes(), aci_440_2r_17::substrate::modes()].concat()
}

/// The shared steps that [`margin_mode`] reads.
pub const MARGIN_STEPS: [Step; 2] = [
    Step::new("least_margin", "1.5").shown("γ_min", "Least margin on the estimate", Unit::Plain),
    Step::new("held", "estimate / least_margin").shown(
        "P_max",
        "Estimate over the least margin",
        Unit::Kilonewtons,
    ),
];

/// A code's formula can come close to what a test would give, so a joint keeps a least margin.
pub fn margin_mode() -> Mode {
    Mode::new("margin", "Least margin on the estimate", Source::Other("Bondline's own rule"))
        .cap("held")
        .when("not(design < held)")
}

/// The design value that a model's or a site's tests give a joint.
pub fn tests_mode() -> Mode {
    Mode::new("tests", "Bond in tests", Source::Tests).strength("design")
}
