//! FRP on the web of a beam.
//!
//! These read `scheme`, `Ef_GPa`, `ffu_MPa`, `d_mm`, `wf_mm`, `sf_mm` and `corner_mm`, and the
//! steps `fck`, `K`, `environment`, `top`, `Afw`, `sine`, `cosine` and `gaps`.

use super::{CODE, EDITION_08};
use crate::calculator::{Formula, Mode, Role, Status, Step};
use crate::codes::aci_318_19;
use crate::codes::choices::ACI;
use crate::units::Unit::{Kilonewtons, Millimetres, Plain};

/// The formulas that [`modes`] read.
pub fn formulas() -> Vec<Formula> {
    vec![strengthened(), aci_318_19::shear::unstrengthened(), frp(), strut(), spacing()]
}

fn strengthened() -> Formula {
    Formula {
        name: "aci",
        title: "ACI 440.2R with ACI 318",
        source: CODE.title,
        role: Role::Design,
        remark: "FRP beyond the limit on all shear reinforcement is not counted.",
        steps: vec![
            Step::new("psi", "if(scheme.wrap, 0.95, 0.85)").shown(
                "ψ_f",
                "Reduction factor for the FRP",
                Plain,
            ),
            Step::new("Vf", "min(aci_frp, aci_beam.most - aci_beam.Vs)").shown(
                "V_f,c",
                "Part of the FRP that counts",
                Kilonewtons,
            ),
            Step::new("V", "aci_beam.phi * (aci_beam.Vc + aci_beam.Vs + psi * Vf)").shown(
                "φV_n",
                "Design shear strength",
                Kilonewtons,
            ),
        ],
    }
}

fn frp() -> Formula {
    Formula {
        name: "aci_frp",
        title: "ACI 440.2R, part of the FRP",
        source: CODE.title,
        role: Role::Other,
        remark: "The rupture strain is the tensile strength over the modulus.",
        steps: vec![
            Step::new("efu", "environment * ffu_MPa / (1000 * Ef_GPa)").shown(
                "ε_fu",
                "Design rupture strain",
                Plain,
            ),
            Step::new("dfv", "d_mm - top").shown("d_fv", "Depth of the FRP", Millimetres),
            Step::new("active", "23300 / K^0.58").shown("L_e", "Active bond length", Millimetres),
            Step::new("k1", "(fck / 27)^(2/3)").shown("k_1", "Factor for the concrete", Plain),
            Step::new("k2", "max(1 - if(scheme.sides, 2, 1) * active / dfv, 0)").shown(
                "k_2",
                "Factor for the scheme",
                Plain,
            ),
            Step::new("kv", "if(scheme.wrap, 0.75, min(k1 * k2 * active / (11900 * efu), 0.75))")
                .shown("κ_v", "Share of the rupture strain", Plain),
            Step::new("efe", "min(kv * efu, 0.004)").shown("ε_fe", "Effective strain", Plain),
            Step::new("Vf", "Afw * Ef_GPa * efe * (sine + cosine) * dfv").shown(
                "V_f",
                "Part of the FRP",
                Kilonewtons,
            ),
        ],
    }
}

fn strut() -> Formula {
    Formula {
        name: "aci_strut",
        title: "ACI 440.2R, limit of the web",
        source: CODE.title,
        role: Role::Other,
        remark: "The design strength with all the shear reinforcement that may be counted.",
        steps: vec![Step::new("V", "aci_beam.phi * (aci_beam.Vc + aci_beam.most)").shown(
            "φV_n,max",
            "Limit of the web",
            Kilonewtons,
        )],
    }
}

fn spacing() -> Formula {
    Formula {
        name: "aci_spacing",
        title: "ACI 440.2R, greatest spacing of strips",
        source: CODE.title,
        role: Role::Other,
        remark: "Sources differ on whether the 2008 edition's limit was dropped, so both apply.",
        steps: vec![
            Step::new("corner", "13")
                .shown("r_c,min", "Least corner radius", Millimetres)
                .status(Status::Unchecked),
            Step::new("gap", "wf_mm + d_mm / 4").shown(
                "s_max,08",
                "Greatest spacing for this width",
                Millimetres,
            ),
            Step::new(
                "most",
                "min(d_mm / 2, 600) / if(aci_beam.Vs + aci_frp > aci_beam.most / 2, 2, 1)",
            )
            .shown("s_max", "Greatest spacing", Millimetres),
        ],
    }
}

/// The strength, the limit of the web, the spacing of strips, and the corners.
pub fn modes() -> Vec<Mode> {
    let modes = [
        Mode::new("shear", "Shear strength", CODE.clause("11.4"))
            .strength("aci")
            .remedy("Add plies, close up the strips, or wrap more of the section."),
        Mode::new("strut", "Crushing of the web", CODE.clause("11.4.3"))
            .cap("aci_strut")
            .remedy("No FRP helps: the section must be enlarged."),
        Mode::new("spacing", "Spacing of the strips", CODE.clause("11.4.2"))
            .detailing("sf_mm", "aci_spacing", Millimetres)
            .when("gaps")
            .remedy("Close up the strips, or use a continuous sheet."),
        Mode::new("gap", "Spacing for the strips' width", EDITION_08.source())
            .detailing("sf_mm", "aci_spacing.gap", Millimetres)
            .when("gaps")
            .remedy("Close up the strips, or use wider ones."),
        Mode::new("corner", "Corner radius", CODE.source())
            .detailing("aci_spacing.corner", "corner_mm", Millimetres)
            .when("not(scheme.sides)")
            .remedy("Round the corners further."),
    ];
    modes.map(|mode| mode.when(ACI)).into()
}
