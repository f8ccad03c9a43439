//! The anchorage or lap of a ribbed bar in tension.
//!
//! It reads `db_mm`, `lb_mm`, `fy_MPa`, `joint`, `end`, `bond` and `lapped_pct`, and the steps
//! `fctm`, `gamma_c`, `gamma_s`, `cd` and `asked`, the bar's stress if there is a demand.

use super::CODE;
use crate::calculator::{Formula, Role, Status, Step};
use crate::units::Unit::{Megapascals, Millimetres, Plain};

/// `en_length`, the design length. Its step `unhooked` is the length without the hook's factor, and
/// `anchored` the design stress that the length provided anchors without it.
pub fn length() -> Formula {
    Formula {
        name: "en_length",
        title: "Eurocode 2 anchorage or lap length",
        source: CODE.title,
        role: Role::Other,
        remark: "Clauses 8.4.2 to 8.4.4 and 8.7.3. Stirrups, welded bars and transverse pressure \
                 take no credit. Without a demand, the bar is at its design yield strength.",
        steps: vec![
            Step::new("fctd", "0.7 * min(fctm, 2.12 * ln(1 + 68 / 10)) / gamma_c").shown(
                "f_ctd",
                "Design tensile strength, up to C60's",
                Megapascals,
            ),
            Step::new("eta1", "if(bond.poor, 0.7, 1)").shown(
                "η_1",
                "Factor for the bond conditions",
                Plain,
            ),
            Step::new("eta2", "min(1, (132 - db_mm) / 100)").shown(
                "η_2",
                "Factor for the diameter",
                Plain,
            ),
            Step::new("fbd", "2.25 * eta1 * eta2 * fctd").shown(
                "f_bd",
                "Design bond strength",
                Megapascals,
            ),
            Step::new("stress", "or(asked, fy_MPa / gamma_s)").shown(
                "σ_sd",
                "Design stress of the bar",
                Megapascals,
            ),
            Step::new("basic", "db_mm * stress / (4 * fbd)").shown(
                "l_b,rqd",
                "Basic length",
                Millimetres,
            ),
            Step::new("a1", "if(end.hook & cd > 3, 0.7, 1)")
                .shown("α_1", "Factor for the hook", Plain)
                .status(Status::OneSource),
            Step::new("a2", "median(0.7, 1 - 0.15 * (cd - if(end.hook, 3, 1)), 1)").shown(
                "α_2",
                "Factor for the cover",
                Plain,
            ),
            Step::new("a6", "if(joint.lap, median(1, sqrt(or(lapped_pct, 100) / 25), 1.5), 1)")
                .shown("α_6", "Factor for the share that is lapped", Plain),
            Step::new("floor", "if(joint.lap, max(15 * db_mm, 200), max(10 * db_mm, 100))").shown(
                "l_0",
                "Least length at any stress",
                Millimetres,
            ),
            // The code's other minimum, 0.3 α6 lb,rqd, never governs: α1 α2 is at least 0.49.
            Step::new("unhooked", "max(a2 * a6 * basic, floor)").shown(
                "l_bd",
                "Design length",
                Millimetres,
            ),
            Step::new("anchored", "4 * fbd * lb_mm / (a2 * a6 * db_mm)").shown(
                "σ_b",
                "Bar stress that the length anchors",
                Megapascals,
            ),
            Step::new("length", "max(a1 * a2 * a6 * basic, floor)").shown(
                "l_bd",
                "Design length",
                Millimetres,
            ),
        ],
    }
}
