//! What the calculators for bonded and for grooved FRP share.

use crate::calculator::{Mode, Output, Source, Step};
use crate::codes::{aci_440_2r_17, choices, cnr_dt_200_r1};
use crate::units::Unit;

/// What to say when the FRP's strength is left out.
pub const NEEDS_STRENGTH: &str = "Enter the FRP's tensile strength, which rupture depends on.";

/// What the check of a joint leaves to the engineer.
pub const NOT_CHECKED: &[&str] = &[
    "The member itself: bending, shear, cover separation and debonding from cracks along it.",
    "Fire, fatigue, temperature and creep rupture.",
    "The factors on the actions: the demand is taken as a design value.",
];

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
    Mode::new("tests", "Bond, by tests", Source::Tests).strength("design")
}
