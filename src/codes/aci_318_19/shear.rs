//! The shear strength of a beam without FRP: normal-weight concrete, and no axial force.

use super::CODE;
use crate::calculator::{Formula, Role, Step};
use crate::units::Unit::{Kilonewtons, Megapascals, Plain};

/// `aci_beam`, the design strength, with the parts `Vc` and `Vs`. It reads `bw_mm` and `d_mm`,
/// and the steps `fck`, `web`, `rho_code`, `Asw_code` and `fyw`.
pub fn unstrengthened() -> Formula {
    Formula {
        name: "aci_beam",
        title: "ACI 318, without FRP",
        source: CODE.title,
        role: Role::Other,
        remark: "Table 22.5.5.1, for normal-weight concrete without axial force.",
        steps: vec![
            Step::new("fyt", "min(fyw, 420)").shown(
                "f_yt",
                "Stirrup strength that counts",
                Megapascals,
            ),
            Step::new("enough", "Asw_code * fyt / (max(0.062 * sqrt(fck), 0.35) * bw_mm)").shown(
                "A_v/A_v,min",
                "Stirrups over their minimum",
                Plain,
            ),
            Step::new("size", "min(1, sqrt(2 / (1 + 0.004 * d_mm)))").shown(
                "λ_s",
                "Size factor",
                Plain,
            ),
            Step::new(
                "vc",
                "if(enough >= 1, 0.17 * sqrt(fck), \
                 0.66 * size * rho_code^(1/3) * min(sqrt(fck), 8.3))",
            )
            .shown("v_c", "Shear stress that the concrete carries", Megapascals),
            Step::new("Vc", "vc * web / 1000").shown("V_c", "Part of the concrete", Kilonewtons),
            Step::new("most", "0.66 * sqrt(fck) * web / 1000").shown(
                "V_max",
                "Most that reinforcement may add",
                Kilonewtons,
            ),
            Step::new("Vs", "min(Asw_code * fyt * d_mm / 1000, most)").shown(
                "V_s",
                "Part of the stirrups",
                Kilonewtons,
            ),
            Step::new("phi", "0.75").shown("φ", "Strength reduction factor", Plain),
            Step::new("V", "phi * (Vc + Vs)").shown(
                "φV_n,0",
                "Design strength without FRP",
                Kilonewtons,
            ),
        ],
    }
}
