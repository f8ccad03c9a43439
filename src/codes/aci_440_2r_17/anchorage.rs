//! The end of a bonded plate or sheet. The guide gives a length for it, and no force.

use super::CODE;
use crate::calculator::{Formula, Mode, Role, Step};
use crate::codes::choices::ACI;
use crate::units::Unit::{Kilonewtons, Millimetres, Plain};

/// `aci`, the development length. It reads `K` and `fck`.
pub fn development_length() -> Formula {
    Formula {
        name: "aci",
        title: "ACI 440.2R development length",
        source: CODE.title,
        role: Role::Other,
        remark: "The specified strength is taken as the characteristic one. The guide gives no \
                 anchorage capacity: its debonding strain is a limit for beams.",
        steps: vec![Step::new("Le", "sqrt(K / sqrt(fck))").shown(
            "l_df",
            "Development length",
            Millimetres,
        )],
    }
}

/// `aci_rupture`, the greatest force in bonded FRP. It reads `environment` and `rupture`.
pub fn rupture_limit() -> Formula {
    Formula {
        name: "aci_rupture",
        title: "ACI 440.2R rupture limit",
        source: CODE.title,
        role: Role::Other,
        remark: "The force at the greatest strain that the guide allows in bonded FRP.",
        steps: vec![
            Step::new("share", "0.9").shown("k_r", "Share of the rupture strain", Plain),
            Step::new("P", "share * environment * rupture").shown(
                "P_r,d",
                "Design rupture force",
                Kilonewtons,
            ),
        ],
    }
}

/// The bond length `Lf_mm` against [`development_length`].
pub fn development_mode() -> Mode {
    Mode::new("development_length", "Development length", CODE.source())
        .detailing("aci", "Lf_mm", Millimetres)
        .when(ACI)
        .remedy("Lengthen the bond, or use thinner and wider FRP.")
}

/// The demand against [`rupture_limit`].
pub fn rupture_mode() -> Mode {
    Mode::new("rupture", "Rupture of the FRP", CODE.clause("Table 9.4 and 10.1.1"))
        .cap("aci_rupture")
        .when(ACI)
}
