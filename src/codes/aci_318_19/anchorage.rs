//! The development or lap of an uncoated ribbed bar in tension, in normal-weight concrete.
//!
//! It reads `db_mm`, `lb_mm`, `fy_MPa`, `joint` and `bond`, and the steps `fck` and `cd`.

use super::CODE;
use crate::calculator::{Formula, Role, Status, Step};
use crate::units::Unit::{Megapascals, Millimetres, Plain};

/// `aci_length`, the length that develops the yield strength. Its step `anchored` is the design
/// stress that the length provided anchors, in proportion.
pub fn length() -> Formula {
    Formula {
        name: "aci_length",
        title: "ACI 318 development or lap length",
        source: CODE.title,
        role: Role::Other,
        remark: "Clause 25.4.2.4 and Table 25.5.2.1. Stirrups and hooks take no credit, and every \
                 lap is of class B.",
        steps: vec![
            Step::new("root", "min(sqrt(fck), 8.3)")
                .shown("√f′_c", "Root of the strength, in MPa, that counts", Plain)
                .restriction(Status::Unchecked),
            Step::new("top", "if(bond.poor, 1.3, 1)").shown(
                "ψ_t",
                "Factor for the casting position",
                Plain,
            ),
            Step::new("small", "if(db_mm <= 19.1, 0.8, 1)").shown(
                "ψ_s",
                "Factor for the size",
                Plain,
            ),
            // Grade 80 is 551.6 MPa.
            Step::new("grade", "if(fy_MPa <= 420, 1, if(fy_MPa <= 552, 1.15, 1.3))").shown(
                "ψ_g",
                "Factor for the grade",
                Plain,
            ),
            Step::new("confined", "min(cd + 0.5, 2.5)").shown(
                "c_b/d_b",
                "Cover to the bar's centre, in diameters",
                Plain,
            ),
            Step::new(
                "ld",
                "max(fy_MPa * top * small * grade * db_mm / (1.1 * root * confined), 300)",
            )
            .shown("l_d", "Development length", Millimetres),
            Step::new("floor", "if(joint.lap, 1.3, 1) * 300").shown(
                "l_0",
                "Least length at any stress",
                Millimetres,
            ),
            Step::new("phi", "0.9").shown("φ", "Strength reduction factor", Plain),
            Step::new("anchored", "phi * fy_MPa * lb_mm / length").shown(
                "σ_b",
                "Bar stress that the length anchors",
                Megapascals,
            ),
            Step::new("length", "if(joint.lap, 1.3, 1) * ld").shown(
                "l_req",
                "Length that is required",
                Millimetres,
            ),
        ],
    }
}
