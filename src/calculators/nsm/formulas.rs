//! Published formulas for near-surface-mounted strips, in N, mm and MPa.

use crate::calculator::{Formula, Role, Status, Step};
use crate::calculators::frp::{capacity, effective_length};
use crate::codes::{aci_440_2r_17, cnr_dt_200_r1, dafstb};
use crate::units::Unit;

pub fn all() -> Vec<Formula> {
    let means = vec![mean(), seracino(), zhang(), aci()];
    let rupture = vec![cnr_dt_200_r1::anchorage::rupture_limit()];
    [means, dafstb::formulas(), rupture, aci_440_2r_17::grooves::formulas()].concat()
}

fn mean() -> Formula {
    Formula {
        name: "mean",
        title: "Mean of three formulas",
        source: "The geometric mean of Seracino et al. 2007, Zhang et al. 2014 and ACI 440.2R",
        role: Role::Mean,
        remark: "Each formula is first limited by rupture. ACI's force grows with length without \
                 end, so here it stops at 450 mm, the longest published test, or at the effective \
                 length if that is longer.",
        steps: vec![
            Step::new("P1", "min(seracino, rupture)").shown(
                "P_1",
                "Seracino et al.",
                Unit::Kilonewtons,
            ),
            Step::new("P2", "min(zhang, rupture)").shown(
                "P_2",
                "Zhang, Teng and Yu",
                Unit::Kilonewtons,
            ),
            effective_length("max(seracino.Le, zhang.Le)"),
            Step::new("used", "min(max(Le, 450) / Lb_mm, 1)").shown(
                "k_L",
                "Share of the length that counts",
                Unit::Plain,
            ),
            Step::new("P3", "min(used * aci, rupture)").shown(
                "P_3",
                "ACI 440.2R",
                Unit::Kilonewtons,
            ),
            Step::new("P", "(P1 * P2 * P3)^(1/3)").shown("P", "Geometric mean", Unit::Kilonewtons),
        ],
    }
    .with_status(Status::Unchecked)
}

fn seracino() -> Formula {
    Formula {
        name: "seracino",
        title: "Seracino et al.",
        source: "Seracino et al. 2007",
        role: Role::Mean,
        remark: "The concrete fails 1 mm from the strip, so the groove's size has no effect. A \
                 second source agrees with our copy.",
        steps: vec![
            Step::new("phi", "(b + 1) / (t + 2)").shown(
                "φ",
                "Depth over width of the failure plane",
                Unit::Plain,
            ),
            Step::new("Lp", "2 * (b + 1) + t + 2").shown(
                "L_per",
                "Perimeter of the failure plane",
                Unit::Millimetres,
            ),
            Step::new("tau", "(0.802 + 0.078 * phi) * fc_MPa^0.6").shown(
                "τ_max",
                "Peak bond stress",
                Unit::Megapascals,
            ),
            Step::new("slip", "0.976 * phi^0.526 / (0.802 + 0.078 * phi)").shown(
                "δ_max",
                "Final slip",
                Unit::Millimetres,
            ),
            effective_length("pi / (2 * sqrt(tau * Lp / (slip * EA)))"),
            capacity("0.85 * phi^0.25 * fc_MPa^0.33 * sqrt(Lp * EA) * min(Lb_mm / Le, 1) / 1000"),
        ],
    }
    .with_status(Status::Unchecked)
}

fn zhang() -> Formula {
    Formula {
        name: "zhang",
        title: "Zhang, Teng and Yu",
        source: "Zhang, Teng and Yu 2014",
        role: Role::Mean,
        remark: "The concrete fails around the groove. One other source gives other constants for \
                 the fracture energy.",
        steps: vec![
            Step::new("g", "hg_mm / wg_mm").shown(
                "γ",
                "Depth over width of the groove",
                Unit::Plain,
            ),
            Step::new("C", "2 * hg_mm + wg_mm").shown(
                "C",
                "Perimeter of the groove",
                Unit::Millimetres,
            ),
            Step::new("Gf", "0.4 * g^0.422 * fc_MPa^0.619").shown(
                "G_f",
                "Fracture energy of the interface",
                Unit::NewtonsPerMillimetre,
            ),
            Step::new("tau", "1.15 * g^0.138 * fc_MPa^0.613").shown(
                "τ_max",
                "Peak bond stress",
                Unit::Megapascals,
            ),
            effective_length("1.66 / sqrt(tau^2 * C / (2 * Gf * EA))"),
            Step::new("bl", "if(Lb_mm < Le, Lb_mm / Le * (2.08 - 1.08 * Lb_mm / Le), 1)").shown(
                "β_L",
                "Length factor",
                Unit::Plain,
            ),
            capacity("bl * sqrt(2 * Gf * EA * C) / 1000"),
        ],
    }
    .with_status(Status::Unchecked)
}

fn aci() -> Formula {
    Formula {
        name: "aci",
        title: "ACI 440.2R",
        source: "ACI 440.2R",
        role: Role::Mean,
        remark: "A uniform bond stress of 6.9 MPa in any concrete. Only rupture limits it, so its \
                 effective length is the one that breaks the strip.",
        steps: vec![
            Step::new("u", "perimeter").shown("u", "Bonded perimeter", Unit::Millimetres),
            effective_length("1000 * rupture / (6.9 * u)"),
            capacity("6.9 * u * Lb_mm / 1000"),
        ],
    }
    .with_status(Status::Unchecked)
}
