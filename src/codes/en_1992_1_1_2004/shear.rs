//! The shear resistance of a beam without FRP or axial force, with upright stirrups.

use super::CODE;
use crate::calculator::{Formula, Role, Status, Step};
use crate::units::Unit::{Kilonewtons, Megapascals, Plain};

/// `en_beam`, the design resistance, with the parts `Vc`, `Vs` and `strut`. It reads `bw_mm`,
/// `d_mm` and `cot_theta`, and the steps `fck`, `gamma_c`, `gamma_s`, `web`, `z`, `rho_code`,
/// `Asw_code` and `fyw`.
pub fn unstrengthened() -> Formula {
    Formula {
        name: "en_beam",
        title: "Eurocode 2, without FRP",
        source: CODE.title,
        role: Role::Other,
        remark: "Equations 6.2, 6.8 and 6.9. The concrete and the stirrups are never added.",
        steps: vec![
            Step::new("k", "min(1 + sqrt(200 / d_mm), 2)").shown("k", "Size factor", Plain),
            Step::new(
                "vc",
                "max(0.18 / gamma_c * k * (100 * min(rho_code, 0.02) * fck)^(1/3), \
                 0.035 * k^1.5 * sqrt(fck))",
            )
            .shown("v_Rd,c", "Shear stress that the concrete carries", Megapascals),
            Step::new("Vc", "vc * web / 1000").shown(
                "V_Rd,c",
                "Resistance without shear reinforcement",
                Kilonewtons,
            ),
            Step::new("fywk", "min(fyw, 600)")
                .shown("f_ywk", "Stirrup strength that counts", Megapascals)
                .restriction(Status::Unchecked),
            Step::new("Vs", "Asw_code * z * fywk / gamma_s * cot_theta / 1000").shown(
                "V_Rd,s",
                "Part of the stirrups",
                Kilonewtons,
            ),
            Step::new("nu", "0.6 * (1 - fck / 250)").shown(
                "ν",
                "Strength factor of cracked concrete",
                Plain,
            ),
            Step::new(
                "strut",
                "bw_mm * z * nu * fck / gamma_c / (cot_theta + 1 / cot_theta) / 1000",
            )
            .shown("V_Rd,max", "Resistance of the struts", Kilonewtons),
            Step::new("V", "min(max(Vc, Vs), strut)").shown(
                "V_Rd,0",
                "Design resistance without FRP",
                Kilonewtons,
            ),
        ],
    }
}
