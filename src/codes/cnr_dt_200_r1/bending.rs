//! A beam with FRP on its tension face. The section's own rules are the Eurocode's.

use super::CODE;
use super::anchorage::BOND_STEPS;
use crate::calculator::{Formula, Mode, Role, Status, Step};
use crate::codes::bending::{self, PARABOLA};
use crate::codes::choices::EUROCODE;
use crate::codes::en_1992_1_1_2004::bending::MATERIALS;
use crate::units::Unit::{KilonewtonMetres, Megapascals, Millimetres, Plain};

/// The shared steps that [`service_mode`] reads.
pub const SERVICE_LIMITS: [Step; 2] = [
    Step::new("eta_l", "if(carbon, 0.8, if(fibre.aramid, 0.5, 0.3))")
        .shown("η_l", "Factor for sustained load", Plain)
        .status(Status::OneSource),
    Step::new("cnr_frp_limit", "eta_a * eta_l * ffu_MPa")
        .shown("σ_f,max", "Greatest FRP stress", Megapascals)
        .status(Status::OneSource),
];

/// `cnr_design`, the design resistance. It also reads `t`, `fctm`, `efu` and the guide's factors.
pub fn resistance() -> Formula {
    let debonding = [
        Step::new("kG2", "0.1").shown("k_G,2", "Constant for debonding from cracks", Millimetres),
        Step::new("kq", "if(given(span_mm) & not(given(shear_span_mm)), 1.25, 1)")
            .shown("k_q", "Load factor: 1.25 for a uniform load", Plain)
            .status(Status::OneSource),
        Step::new(
            "ffdd2",
            "kq / gamma_fd \
             * sqrt(2000 * Ef_GPa * cnr_bond.bw * kG2 * sqrt(fc_MPa * fctm) / (t * FC))",
        )
        .shown("f_fdd,2", "Design stress for debonding from a crack", Megapascals),
    ];
    let limit = bending::frp_limit(
        "if(system.nsm, groove_share * e_rupture, ffdd2 / (1000 * Ef_GPa))",
        "eta_a * efu / gamma_f",
    );
    let result = [
        Step::new("gamma_Rd", "1")
            .shown("γ_Rd", "Partial factor for the model", Plain)
            .status(Status::OneSource),
        Step::new("MRd", "M / gamma_Rd").shown("M_Rd", "Design resistance", KilonewtonMetres),
    ];
    Formula {
        name: "cnr_design",
        title: "Eurocode with CNR-DT 200",
        source: CODE.title,
        role: Role::Design,
        remark: "For strips in grooves, no European rule was at hand: they take ACI's 0.7 of the \
                 design rupture strain.",
        steps: [&MATERIALS[..], &debonding, &limit, &bending::strengthened(PARABOLA), &result]
            .concat(),
    }
}

/// `cnr_bond`, the length that anchors all that the bond can.
pub fn bond_length() -> Formula {
    Formula {
        name: "cnr_bond",
        title: "CNR-DT 200 optimal bond length",
        source: CODE.title,
        role: Role::Other,
        remark: "For plates and sheets.",
        steps: BOND_STEPS.into(),
    }
}

/// The shared step `frp_stress` against its limit.
pub fn service_mode() -> Mode {
    bending::frp_in_service(CODE.source(), "cnr_frp_limit").when(EUROCODE)
}
