//! A beam with FRP on its tension face.

use super::CODE;
use crate::calculator::{Formula, Mode, Role, Status, Step};
use crate::codes::aci_318_19::bending::{MATERIALS, REDUCTION};
use crate::codes::bending::{self, BLOCK, CRUSHING_BLOCK};
use crate::codes::choices::ACI;
use crate::units::Unit::{KilonewtonMetres, Megapascals, Plain};

/// The shared step for the strain at which FRP in a groove debonds, over that at rupture.
pub const GROOVE_SHARE: Step =
    Step::new("groove_share", "0.7").shown("κ_m", "Share of the rupture strain in a groove", Plain);

/// The shared steps for the moment that the beam must carry if it loses its FRP.
pub const STRENGTHENING_LIMIT: [Step; 2] = [
    Step::new("limit_live", "if(live_duration.sustained, 1, 0.75)")
        .shown("γ_L", "Share of the live load", Plain)
        .restriction(Status::OneSource),
    Step::new("limit_moment", "1.1 * M_bonding + limit_live * M_added").shown(
        "M_lim",
        "Moment to carry without the FRP",
        KilonewtonMetres,
    ),
];

/// The shared steps that [`service_modes`] read.
pub const SERVICE_LIMITS: [Step; 3] = [
    Step::new("aci_steel_limit", "0.8 * fy_MPa").shown(
        "f_s,max",
        "Greatest steel stress",
        Megapascals,
    ),
    Step::new("aci_concrete_limit", "0.6 * fck")
        .shown("f_c,max", "Greatest concrete stress", Megapascals)
        .status(Status::OneSource),
    Step::new(
        "aci_frp_limit",
        "if(carbon, 0.55, if(fibre.aramid, 0.3, 0.2)) * environment * ffu_MPa",
    )
    .shown("f_f,max", "Greatest FRP stress, against creep rupture", Megapascals),
];

/// The steps from the moment of the forces to `reduced`, the same with the guide's factors.
const REDUCED: [Step; 4] = [
    Step::new("Ms", "M - Mf").shown("M_ns", "The steel's part", KilonewtonMetres),
    Step::new("psi", "0.85").shown("ψ_f", "Reduction factor for the FRP", Plain),
    REDUCTION,
    Step::new("reduced", "phi * (Ms + psi * Mf)").shown(
        "M_φ",
        "Moment with the reduction factors",
        KilonewtonMetres,
    ),
];

/// `aci_design`, the design strength. It also reads `K`, `efu`, `environment` and [`crushing`].
pub fn resistance() -> Formula {
    let peak = bending::peak_strain("1.7 * fcd / Ec");
    let limit = bending::frp_limit(
        "if(system.nsm, groove_share * environment * efu, 0.41 * sqrt(fcd / K))",
        "0.9 * environment * efu",
    );
    let section = bending::strengthened(BLOCK);
    let result = Step::new("phiMn", "min(reduced, aci_crushing)").shown(
        "φM_n",
        "Design strength",
        KilonewtonMetres,
    );
    Formula {
        name: "aci_design",
        title: "ACI 440.2R",
        source: CODE.title,
        role: Role::Design,
        remark: "With the guide's block for any strain. Its force is held where the parabola \
                 behind it starts to lose strength, which leaves one equilibrium.",
        steps: [&MATERIALS[..], &[peak], &limit, &section, &REDUCED, &[result]].concat(),
    }
}

/// `aci_crushing`, which the design strength does not exceed.
pub fn crushing() -> Formula {
    let no_limit = Step::new("efd", "1").shown("ε_fd", "The FRP's limit, set aside", Plain);
    let section = bending::strengthened(CRUSHING_BLOCK);
    Formula {
        name: "aci_crushing",
        title: "ACI, at crushing",
        source: CODE.title,
        role: Role::Other,
        remark: "With the block of ACI 318, and FRP that holds until the concrete crushes.",
        steps: [&MATERIALS[..], &[no_limit], &section, &REDUCED].concat(),
    }
}

/// The stresses in service against their limits.
pub fn service_modes() -> Vec<Mode> {
    let modes = [
        bending::steel_in_service(CODE.clause("10.2.8"), "aci_steel_limit"),
        bending::concrete_in_service(CODE.clause("10.2.8"), "aci_concrete_limit"),
        bending::frp_in_service(CODE.clause("10.2.9"), "aci_frp_limit"),
    ];
    modes.map(|mode| mode.when(ACI)).into()
}
