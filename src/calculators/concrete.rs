//! The strength of concrete, which every calculator takes.

use crate::calculator::Step;
use crate::inputs::{Input, Kind};
use crate::units::Megapascals;
use crate::units::Unit;

/// `fc_MPa`, the mean cylinder strength.
pub fn strength() -> Input {
    Input {
        kind: Kind::Strength,
        ..Input::number("fc_MPa", "f_cm", "Concrete strength", Megapascals(5.0), Megapascals(200.0))
    }
    .help(
        "Concrete",
        "Mean cylinder strength, or a class such as C30/37. It is 8 MPa above the characteristic \
         strength.",
    )
    .example(38.0)
    .also(&[
        "fc",
        "f'c",
        "fc'",
        "compressive strength",
        "concrete compressive strength",
        "cylinder strength",
    ])
}

/// The characteristic strength. Below a mean of 12 MPa it is a third of the mean, which keeps
/// it positive.
pub const FCK: Step = Step::new("fck", "max(fc_MPa - 8, fc_MPa / 3)").shown(
    "f_ck",
    "Characteristic strength",
    Unit::Megapascals,
);

/// The mean tensile strength of Model Code 2010. Its two laws miss each other by 0.2 % at C50, so
/// the second starts from the first.
pub const FCTM: Step = Step::new(
    "fctm",
    "if(fck <= 50, 0.3 * fck^(2/3), max(2.12 * ln(1 + fc_MPa / 10), 0.3 * 50^(2/3)))",
)
.shown("f_ctm", "Mean tensile strength", Unit::Megapascals);

/// The condition that the concrete is weaker than any class of the codes.
pub const BELOW_THE_CODES: &str = "fck < 12";

/// What to say when [`BELOW_THE_CODES`] holds.
pub const TOO_WEAK: &str = "The standard covers no concrete with a characteristic strength under \
     12 MPa, which is a mean of 20 MPa.";
