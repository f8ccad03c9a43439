//! Published formulas for near-surface-mounted strips, in N, mm and MPa.

use crate::calculator::{Formula, Role, Status, Step};
use crate::calculators::frp::{capacity, effective_length};

pub fn all() -> Vec<Formula> {
    vec![mean(), seracino(), zhang(), aci(), dafstb(), dafstb_short()]
}

fn mean() -> Formula {
    Formula {
        name: "mean",
        title: "Mean of three formulas",
        source: "The geometric mean of Seracino et al. 2007, Zhang et al. 2014 and ACI 440.2R",
        status: Status::Unchecked,
        role: Role::Mean,
        remark: "Each formula is first limited by rupture. ACI's force grows with length without end, so here it \
                 stops at 450 mm, the longest published test, or at the effective length if that is longer.",
        steps: vec![
            Step::new("P1", "P_1", "Seracino et al.", "kN", "min(seracino, rupture)"),
            Step::new("P2", "P_2", "Zhang, Teng and Yu", "kN", "min(zhang, rupture)"),
            effective_length("max(seracino.Le, zhang.Le)"),
            Step::new(
                "used",
                "k_L",
                "Share of the length that counts",
                "",
                "min(max(Le, 450) / Lb_mm, 1)",
            ),
            Step::new("P3", "P_3", "ACI 440.2R", "kN", "min(used * aci, rupture)"),
            Step::new("P", "P", "Geometric mean", "kN", "(P1 * P2 * P3)^(1/3)"),
        ],
    }
}

fn seracino() -> Formula {
    Formula {
        name: "seracino",
        title: "Seracino et al.",
        source: "Seracino et al. 2007",
        status: Status::Unchecked,
        role: Role::Mean,
        remark: "The concrete fails 1 mm from the strip, so the groove's size has no effect. A second source agrees \
                 with our copy.",
        steps: vec![
            Step::new(
                "phi",
                "φ",
                "Depth over width of the failure plane",
                "",
                "(bf_mm + 1) / (tf_mm + 2)",
            ),
            Step::new(
                "Lp",
                "L_per",
                "Perimeter of the failure plane",
                "mm",
                "2 * (bf_mm + 1) + tf_mm + 2",
            ),
            Step::new(
                "tau",
                "τ_max",
                "Peak bond stress",
                "MPa",
                "(0.802 + 0.078 * phi) * fc_MPa^0.6",
            ),
            Step::new(
                "slip",
                "δ_max",
                "Final slip",
                "mm",
                "0.976 * phi^0.526 / (0.802 + 0.078 * phi)",
            ),
            effective_length("pi / (2 * sqrt(tau * Lp / (slip * EA)))"),
            capacity("0.85 * phi^0.25 * fc_MPa^0.33 * sqrt(Lp * EA) * min(Lb_mm / Le, 1) / 1000"),
        ],
    }
}

fn zhang() -> Formula {
    Formula {
        name: "zhang",
        title: "Zhang, Teng and Yu",
        source: "Zhang, Teng and Yu 2014",
        status: Status::Unchecked,
        role: Role::Mean,
        remark: "The concrete fails around the groove. One other source gives other constants for the fracture energy.",
        steps: vec![
            Step::new("g", "γ", "Depth over width of the groove", "", "hg_mm / wg_mm"),
            Step::new("C", "C", "Perimeter of the groove", "mm", "2 * hg_mm + wg_mm"),
            Step::new(
                "Gf",
                "G_f",
                "Fracture energy of the interface",
                "N/mm",
                "0.4 * g^0.422 * fc_MPa^0.619",
            ),
            Step::new("tau", "τ_max", "Peak bond stress", "MPa", "1.15 * g^0.138 * fc_MPa^0.613"),
            effective_length("1.66 / sqrt(tau^2 * C / (2 * Gf * EA))"),
            Step::new(
                "bl",
                "β_L",
                "Length factor",
                "",
                "if(Lb_mm < Le, Lb_mm / Le * (2.08 - 1.08 * Lb_mm / Le), 1)",
            ),
            capacity("bl * sqrt(2 * Gf * EA * C) / 1000"),
        ],
    }
}

fn aci() -> Formula {
    Formula {
        name: "aci",
        title: "ACI 440.2R",
        source: "ACI 440.2R",
        status: Status::Unchecked,
        role: Role::Mean,
        remark: "A uniform bond stress of 6.9 MPa in any concrete. Only rupture limits it, so its effective length is \
                 the one that breaks the strip.",
        steps: vec![
            Step::new("u", "u", "Perimeter of the strip", "mm", "2 * (tf_mm + bf_mm)"),
            effective_length("1000 * rupture / (6.9 * u)"),
            capacity("6.9 * u * Lb_mm / 1000"),
        ],
    }
}

fn dafstb() -> Formula {
    Formula {
        name: "dafstb",
        title: "DAfStb",
        source: "DAfStb guideline on strengthening with bonded reinforcement",
        status: Status::Checked,
        role: Role::Design,
        remark: "For bonds longer than 115 mm, with a partial factor of 1.3; checked on a published example. An edge \
                 distance above 150 mm counts as 150 mm, which is on the safe side.",
        steps: vec![
            Step::new(
                "tG",
                "τ_bGk",
                "Bond strength of the adhesive",
                "MPa",
                "ksys * sqrt((2 * fGt_MPa - 2 * sqrt(fGt_MPa^2 + fGc_MPa * fGt_MPa) + fGc_MPa) * fGt_MPa)",
            ),
            Step::new("tc", "τ_bck", "Bond strength of the concrete", "MPa", "kbck * sqrt(fc_MPa)"),
            Step::new(
                "td",
                "τ_bd",
                "Design bond strength",
                "MPa",
                "min(alpha_G * tG, alpha_c * tc) / 1.3",
            ),
            Step::new("ar", "a", "Edge distance that counts", "mm", "min(edge_mm, 150)"),
            Step::new(
                "P",
                "P_d",
                "Design bond force",
                "kN",
                "if(Lb_mm > 115, 0.95 * bf_mm * td * ar^0.25 * (26.2 + 0.065 * tanh(ar / 70) * (Lb_mm - 115)) / 1000)",
            ),
        ],
    }
}

fn dafstb_short() -> Formula {
    Formula {
        name: "dafstb_short",
        title: "DAfStb, short bonds",
        status: Status::Unchecked,
        remark: "For bonds up to 115 mm. No example was at hand to check it on, so it gives no design value.",
        steps: vec![Step::new(
            "P",
            "P_d",
            "Bond force",
            "kN",
            "if(Lb_mm <= 115, 0.95 * bf_mm * dafstb.td * dafstb.ar^0.25 * Lb_mm * (0.4 - 0.0015 * Lb_mm) / 1000)",
        )],
        ..dafstb()
    }
}
