//! What the calculators for bonded and for grooved FRP share.

use crate::calculator::{Output, Step};
use crate::units::Unit;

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
    Step::new("Le", "L_e", "Effective bond length", "mm", expr)
}

pub const fn capacity(expr: &'static str) -> Step {
    Step::new("P", "P", "Debonding force", "kN", expr)
}
