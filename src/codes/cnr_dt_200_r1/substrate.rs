//! The least strengths of concrete that FRP is bonded to, in European practice. Both are unchecked.

use super::CODE;
use crate::calculator::{Mode, Source, Status, Step};
use crate::codes::choices::EUROCODE;
use crate::units::Unit::Megapascals;

/// The shared steps that [`modes`] read.
pub const STEPS: [Step; 2] = [
    Step::new("cnr_least_strength", "15")
        .shown("f_cm,min", "Least mean strength", Megapascals)
        .status(Status::Unchecked),
    Step::new("usual_least_pulloff", "1.5")
        .shown("f_h,min", "Least mean pull-off strength", Megapascals)
        .status(Status::Unchecked),
];

/// The minima. They also read `fc_MPa` and `pulloff_MPa`.
pub fn modes() -> Vec<Mode> {
    vec![
        Mode::new("substrate", "Substrate strength", CODE.source())
            .detailing("cnr_least_strength", "fc_MPa", Megapascals)
            .when(EUROCODE)
            .remedy("The concrete is too weak to bond to. Replace it, or strengthen another way."),
        Mode::new("pulloff", "Substrate pull-off", Source::Other("Usual European specifications"))
            .detailing("usual_least_pulloff", "pulloff_MPa", Megapascals)
            .when(EUROCODE)
            .when("given(pulloff_MPa)")
            .remedy("Cut the surface back to sound concrete, and test it again."),
    ]
}
