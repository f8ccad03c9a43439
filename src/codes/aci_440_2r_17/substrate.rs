//! The least strengths of concrete that FRP is bonded to.

use super::CODE;
use crate::calculator::{Mode, Step};
use crate::codes::choices::ACI;
use crate::units::Unit::Megapascals;

/// The shared steps that [`modes`] read.
pub const STEPS: [Step; 2] = [
    Step::new("aci_least_strength", "17").shown(
        "f′_c,min",
        "Least specified strength",
        Megapascals,
    ),
    Step::new("aci_least_pulloff", "1.4").shown("f_h,min", "Least pull-off strength", Megapascals),
];

/// The minima. They also read `fck` and `pulloff_MPa`.
pub fn modes() -> Vec<Mode> {
    let source = CODE.clause("1.2.1.4");
    vec![
        Mode::new("substrate", "Substrate strength", source)
            .detailing("aci_least_strength", "fck", Megapascals)
            .when(ACI)
            .remedy("The concrete is too weak to bond to. Replace it, or strengthen another way."),
        Mode::new("pulloff", "Substrate pull-off", source)
            .detailing("aci_least_pulloff", "pulloff_MPa", Megapascals)
            .when(ACI)
            .when("given(pulloff_MPa)")
            .remedy("Cut the surface back to sound concrete, and test it again."),
    ]
}
