//! FRP on the web of a beam: U-wraps and full wraps.
//!
//! These read `scheme`, `bw_mm`, `h_mm`, `d_mm`, `ffu_MPa`, `wf_mm`, `sf_mm`, `corner_mm`,
//! `cot_theta` and `gamma_fd`, the steps `t`, `z`, `top`, `Afw`, `sine`, `cosine` and `gaps`, and
//! all that [`BOND_STEPS`] read.

use super::CODE;
use super::anchorage::BOND_STEPS;
use crate::calculator::{Formula, Mode, Role, Status, Step};
use crate::codes::choices::EUROCODE;
use crate::codes::en_1992_1_1_2004 as en_1992;
use crate::units::Unit::{Kilonewtons, Megapascals, Millimetres, Plain};

/// The formulas that [`modes`] read.
pub fn formulas() -> Vec<Formula> {
    vec![strengthened(), en_1992::shear::unstrengthened(), frp(), detailing()]
}

fn strengthened() -> Formula {
    Formula {
        name: "cnr",
        title: "CNR-DT 200 with Eurocode 2",
        source: CODE.title,
        role: Role::Design,
        remark: "Stirrups and FRP, up to the Eurocode's struts. Where the concrete alone carries \
                 more, that counts.",
        steps: vec![
            Step::new("V", "min(max(en_beam.Vc, en_beam.Vs + cnr_frp), en_beam.strut)")
                .shown("V_Rd", "Design shear resistance", Kilonewtons)
                .status(Status::OneSource),
        ],
    }
}

fn frp() -> Formula {
    let one_source =
        [
            Step::new("u", "Le * sine / min(z, h_mm - top)").shown(
                "u",
                "Bond length over the bonded depth",
                Plain,
            ),
            Step::new("corner", "0.2 + 1.6 * min(corner_mm / bw_mm, 0.5)").shown(
                "φ_R",
                "Share of the strength left at a corner",
                Plain,
            ),
            Step::new(
                "ffed",
                "if(scheme.wrap, \
             ffdd * max(1 - u / 6, 0) + 0.5 * max(corner * ffd - ffdd, 0) * max(1 - u, 0), \
             ffdd * max(1 - u / 3, 0))",
            )
            .shown("f_fed", "Effective design stress", Megapascals),
            // The source has cot θ + cot β alone, which overstates the truss for inclined fibres.
            Step::new("truss", "cot_theta * sine + cosine").shown(
                "k_β",
                "(cot θ + cot β) sin β",
                Plain,
            ),
            Step::new("Vf", "if(scheme.sides, 0, z * ffed * Afw * truss / (1000 * gamma_Rd))")
                .shown("V_Rd,f", "Part of the FRP", Kilonewtons),
        ];
    let checked = [
        Step::new("gamma_Rd", "1.2").shown("γ_Rd,V", "Partial factor for shear", Plain),
        Step::new("ffd", "eta_a * ffu_MPa / gamma_f").shown("f_fd", "Design strength", Megapascals),
        Step::new("ffdd", "min(sqrt(2 * K * G) / (t * gamma_fd), ffd)").shown(
            "f_fdd",
            "Design debonding stress",
            Megapascals,
        ),
    ];
    let one_source = one_source.map(|step| step.status(Status::OneSource));
    Formula {
        name: "cnr_frp",
        title: "CNR-DT 200, part of the FRP",
        source: CODE.title,
        role: Role::Other,
        remark: "Its source has no rule for FRP on two sides only, which therefore adds nothing.",
        steps: [&BOND_STEPS[..], &checked, &one_source].concat(),
    }
}

fn detailing() -> Formula {
    Formula {
        name: "cnr_spacing",
        title: "CNR-DT 200, greatest spacing of strips",
        source: CODE.title,
        role: Role::Other,
        remark: "These rules of detailing are unchecked, so they only restrict.",
        steps: vec![
            Step::new("corner", "20").shown("r_c,min", "Least corner radius", Millimetres),
            Step::new("narrowest", "50").shown("b_f,min", "Narrowest strip", Millimetres),
            Step::new("widest", "250").shown("b_f,max", "Widest strip", Millimetres),
            Step::new("most", "min(d_mm / 2, 3 * wf_mm, wf_mm + 200) / sine").shown(
                "s_max",
                "Greatest spacing along the beam",
                Millimetres,
            ),
        ],
    }
    .with_status(Status::Unchecked)
}

/// The resistance, the struts, and the detailing of the strips and corners.
pub fn modes() -> Vec<Mode> {
    let width = |name, label, smaller, larger| {
        Mode::new(name, label, CODE.source())
            .detailing(smaller, larger, Millimetres)
            .when("gaps")
            .remedy("Use strips of 50 to 250 mm, or a continuous sheet.")
    };
    let modes = [
        Mode::new("shear", "Shear strength", CODE.source())
            .strength("cnr")
            .not_verified("fc_MPa", "fck > 90", "The Eurocode ends at C90/105. Enter that class.")
            .not_verified(
                "frp_top_mm",
                "top > h_mm / 2",
                "CNR's rule counts the FRP over the whole lever arm, and this FRP covers less than \
                 half of the height. Take it higher, or check to ACI.",
            )
            .remedy("Add plies, close up the strips, or wrap more of the section."),
        Mode::new("strut", "Crushing of the web", en_1992::CODE.clause("equation 6.9"))
            .cap("en_beam.strut")
            .remedy("No FRP helps: the section must be enlarged."),
        Mode::new("spacing", "Spacing of the strips", CODE.source())
            .detailing("sf_mm", "cnr_spacing", Millimetres)
            .when("gaps")
            .remedy("Close up the strips, or use a continuous sheet."),
        width("least_width", "Least width of a strip", "cnr_spacing.narrowest", "wf_mm"),
        width("greatest_width", "Greatest width of a strip", "wf_mm", "cnr_spacing.widest"),
        Mode::new("corner", "Corner radius", CODE.source())
            .detailing("cnr_spacing.corner", "corner_mm", Millimetres)
            .when("not(scheme.sides)")
            .remedy("Round the corners further."),
    ];
    modes.map(|mode| mode.when(EUROCODE)).into()
}
