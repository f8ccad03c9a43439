//! What a tested beam would carry by mechanics: mean strengths and no factors, in N, mm and MPa.

use crate::calculator::{Formula, Role, Status, Step};
use crate::units::Unit::{Kilonewtons, Megapascals, Millimetres, Plain};

pub fn formulas() -> Vec<Formula> {
    vec![sum_of_parts(), chen_teng()]
}

fn sum_of_parts() -> Formula {
    Formula {
        name: "parts",
        title: "Concrete, stirrups and FRP",
        source: "EN 1992-1-1:2004 without factors, a 45° truss, and Chen and Teng 2003",
        role: Role::Mean,
        remark: "The sum of the three parts at mean strengths. A load within 2.5 depths of the \
                 support is helped by arching. Tension steel that is not given is taken as 2 %, \
                 since beams that are tested in shear have much of it.",
        steps: vec![
            Step::new("steel", "min(or(rho, 0.02), 0.02)").shown(
                "ρ_l",
                "Ratio of tension steel that counts",
                Plain,
            ),
            Step::new("size", "min(1 + sqrt(200 / d_mm), 2)").shown("k", "Size factor", Plain),
            Step::new("arch", "2.5 / median(1, or(slenderness, 2.5), 2.5)").shown(
                "β_a",
                "Gain from arching",
                Plain,
            ),
            Step::new("Vc", "0.18 * size * (100 * steel * fc_MPa)^(1/3) * arch * web / 1000")
                .shown("V_c", "Part of the concrete", Kilonewtons),
            Step::new("Vs", "Asw * fyw * d_mm / 1000").shown(
                "V_s",
                "Part of the stirrups",
                Kilonewtons,
            ),
            Step::new("V", "Vc + Vs + chen_teng").shown("V", "Sum of the parts", Kilonewtons),
        ],
    }
    .with_status(Status::OneSource)
}

fn chen_teng() -> Formula {
    Formula {
        name: "chen_teng",
        title: "Part of the FRP: Chen and Teng 2003",
        source: "Chen and Teng 2003",
        role: Role::Other,
        remark: "A full wrap ruptures. Other schemes debond, unless they rupture first.",
        steps: vec![
            // The floor only acts on the mixtures of two cases that an explanation makes.
            Step::new("he", "max(z - top, 1)").shown("h_e", "Depth of FRP that acts", Millimetres),
            Step::new("rupture", "0.8 * ffu_MPa * (1 - he / (2 * z))").shown(
                "f_r",
                "Mean stress at rupture",
                Megapascals,
            ),
            Step::new("bonded", "he / sine / if(scheme.sides, 2, 1)").shown(
                "L_max",
                "Longest bond",
                Millimetres,
            ),
            Step::new("lambda", "bonded / sqrt(K / sqrt(fc_MPa))").shown(
                "λ",
                "Longest bond over the effective length",
                Plain,
            ),
            Step::new("phase", "pi * min(lambda, 1) / 2").shown("φ", "Phase of the bond", Plain),
            Step::new("bw", "sqrt((2 - r) / (1 + r))").shown("β_w", "Width factor", Plain),
            Step::new("peak", "0.427 * bw * sin(phase) * sqrt(K * sqrt(fc_MPa)) / t").shown(
                "σ_max",
                "Greatest stress at debonding",
                Megapascals,
            ),
            Step::new("D", "if(lambda > 1, 1 - (pi - 2) / (pi * lambda), tan(phase / 2) / phase)")
                .shown("D", "Mean over greatest stress", Plain),
            Step::new("stress", "if(scheme.wrap, rupture, min(rupture, D * peak))").shown(
                "f_fe",
                "Mean stress along the crack",
                Megapascals,
            ),
            Step::new("Vf", "Afw * stress * he * (sine + cosine) / 1000").shown(
                "V_f",
                "Part of the FRP",
                Kilonewtons,
            ),
        ],
    }
    .with_status(Status::OneSource)
}
