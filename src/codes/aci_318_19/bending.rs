//! A section in bending.

use super::CODE;
use crate::calculator::{Formula, Role, Step};
use crate::codes::bending::{self, PLAIN_BLOCK};
use crate::units::Unit::{KilonewtonMetres, Plain};

/// Steel and concrete at their specified strengths. They read `fck` and `fy_MPa`.
pub const MATERIALS: [Step; 4] = [
    bending::yield_stress("f_y", "fy_MPa"),
    bending::concrete_strength("f′_c", "fck"),
    bending::concrete_modulus("4700 * sqrt(fcd)"),
    bending::crushing_strain("0.003"),
];

/// `phi`, which rises as the steel's strain goes from yield to 0.005, as ACI 440.2R-17 has it.
pub const REDUCTION: Step =
    Step::new("phi", "max(min(0.65 + 0.25 * (es - fyd / Es) / (0.005 - fyd / Es), 0.9), 0.65)")
        .shown("φ", "Strength reduction factor", Plain);

/// `aci_existing`, the design strength before strengthening.
pub fn existing() -> Formula {
    let result = Step::new("phiMn", "phi * M").shown(
        "φM_n,0",
        "Design strength before strengthening",
        KilonewtonMetres,
    );
    Formula {
        name: "aci_existing",
        title: "ACI, before strengthening",
        source: CODE.title,
        role: Role::Other,
        remark: "With the rectangular block.",
        steps: [&MATERIALS[..], &bending::plain(PLAIN_BLOCK), &[REDUCTION, result]].concat(),
    }
}
