//! A strip or round bar in a groove.
//!
//! These read `Lb_mm`, `wg_mm`, `hg_mm`, `edge_mm`, `tf_mm`, `bf_mm` and `db_mm`, and the steps
//! `round`, `perimeter`, `environment` and `rupture`.

use super::{CODE, EDITION_08};
use crate::calculator::{Formula, Mode, Role, Status, Step};
use crate::codes::choices::ACI;
use crate::units::Unit::{Kilonewtons, Megapascals, Millimetres, Plain};

/// The formulas that [`modes`] read.
pub fn formulas() -> Vec<Formula> {
    vec![bond(), rupture_limit(), groove()]
}

fn bond() -> Formula {
    Formula {
        name: "aci_bond",
        title: "ACI 440.2R bond rule",
        source: CODE.title,
        role: Role::Other,
        remark: "The development length, solved for the force. It is unchecked, so it only \
                 restricts.",
        steps: vec![
            Step::new("tau", "6.9").shown("τ_b", "Mean bond stress", Megapascals),
            Step::new("P", "tau * perimeter * Lb_mm / 1000").shown(
                "P_b",
                "Force that the length develops",
                Kilonewtons,
            ),
        ],
    }
    .with_status(Status::Unchecked)
}

fn rupture_limit() -> Formula {
    Formula {
        name: "aci_rupture",
        title: "ACI 440.2R strain limit",
        source: CODE.title,
        role: Role::Other,
        remark: "The force at the greatest strain that the guide allows in a groove.",
        steps: vec![
            Step::new("share", "0.7").shown("κ_m", "Share of the rupture strain", Plain),
            Step::new("P", "share * environment * rupture").shown(
                "P_r,d",
                "Design rupture force",
                Kilonewtons,
            ),
        ],
    }
}

fn groove() -> Formula {
    Formula {
        name: "aci_groove",
        title: "ACI 440.2R groove sizes",
        source: EDITION_08.title,
        role: Role::Other,
        remark: "The sizes for a strip are checked on a published example. Those for a round bar, \
                 and the edge distance, are unchecked.",
        steps: vec![
            Step::new("bar", "1.5 * db_mm")
                .shown("g_min", "Least groove for a bar", Millimetres)
                .status(Status::Unchecked),
            Step::new("edge", "4 * hg_mm")
                .shown("a_min", "Least edge distance", Millimetres)
                .status(Status::Unchecked),
            Step::new("width", "3 * tf_mm").shown("w_min", "Least groove width", Millimetres),
            Step::new("depth", "1.5 * bf_mm").shown("h_min", "Least groove depth", Millimetres),
        ],
    }
}

/// The demand against the strain limit.
pub fn rupture_mode() -> Mode {
    Mode::new("rupture", "Rupture of the FRP", CODE.clause("Table 9.4 and 10.1.1"))
        .cap("aci_rupture")
        .when(ACI)
}

/// The bond rule and the sizes of the groove.
pub fn modes() -> Vec<Mode> {
    let width = |source, least| {
        Mode::new("groove_width", "Groove width", source)
            .detailing(least, "wg_mm", Millimetres)
            .remedy("Cut a wider groove.")
    };
    let depth = |source, least| {
        Mode::new("groove_depth", "Groove depth", source)
            .detailing(least, "hg_mm", Millimetres)
            .remedy("Cut a deeper groove if the cover allows it, or use smaller FRP.")
    };
    let figure = EDITION_08.clause("Figure 13.4");
    let modes = [
        Mode::new("development_length", "Development length", CODE.source()).cap("aci_bond"),
        width(figure, "aci_groove.width").when("not(round)"),
        depth(figure, "aci_groove.depth").when("not(round)"),
        width(CODE.source(), "aci_groove.bar").when("round"),
        depth(CODE.source(), "aci_groove.bar").when("round"),
        Mode::new("edge_distance", "Edge distance", CODE.source())
            .detailing("aci_groove.edge", "edge_mm", Millimetres)
            .needs("edge_mm", crate::codes::dafstb::NEEDS_EDGE)
            .remedy("Move the groove away from the edge, or use a shallower one."),
    ];
    modes.map(|mode| mode.when(ACI)).into()
}
