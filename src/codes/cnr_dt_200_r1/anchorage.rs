//! The end of a bonded plate or sheet.

use super::CODE;
use crate::calculator::{Formula, Mode, Role, Status, Step};
use crate::codes::choices::EUROCODE;
use crate::units::Unit::{Kilonewtons, Megapascals, Millimetres, NewtonsPerMillimetre, Plain};

/// The steps up to the optimal bond length `Le`, with the fracture energy `G`. They read `r`, `K`,
/// `fctm`, `fc_MPa`, `system` and `FC`.
pub const BOND_STEPS: [Step; 7] = [
    Step::new("bw", "max(sqrt((2 - max(r, 0.25)) / (1 + max(r, 0.25))), 1)").shown(
        "k_b",
        "Width factor",
        Plain,
    ),
    Step::new("kG", "if(system.wet_layup, 0.037, 0.023)").shown(
        "k_G",
        "Constant for the system",
        Millimetres,
    ),
    Step::new("G", "bw * kG * sqrt(fc_MPa * fctm) / FC").shown(
        "Γ_Fd",
        "Design fracture energy",
        NewtonsPerMillimetre,
    ),
    Step::new("su", "0.25").shown("s_u", "Final slip", Millimetres),
    Step::new("fbd", "2 * G / su").shown("f_bd", "Design bond strength", Megapascals),
    Step::new("gamma_Le", "1.25").shown("γ_Rd", "Factor on the bond length", Plain),
    Step::new("Le", "max(sqrt(pi^2 * K * G / 2) / (gamma_Le * fbd), 200)").shown(
        "l_ed",
        "Optimal bond length",
        Millimetres,
    ),
];

/// `cnr`, the design debonding force. It also reads `Lf_mm`, `bf_mm` and `gamma_fd`.
pub fn debonding() -> Formula {
    let force = [
        Step::new("bl", "if(Lf_mm < Le, Lf_mm / Le * (2 - Lf_mm / Le), 1)")
            .shown("β_L", "Length factor", Plain)
            .restriction(Status::OneSource),
        Step::new("P", "bl * bf_mm * sqrt(2 * K * G) / (1000 * gamma_fd)").shown(
            "P_d",
            "Design debonding force",
            Kilonewtons,
        ),
    ];
    Formula {
        name: "cnr",
        title: "CNR-DT 200",
        source: CODE.title,
        role: Role::Design,
        remark: "Its sources do not name their edition, and their constants seem to be R1's. The \
                 reduction for short bonds has one source.",
        steps: [&BOND_STEPS[..], &force].concat(),
    }
}

/// `cnr_rupture`, the design rupture force. It reads `rupture` and the guide's factors.
pub fn rupture_limit() -> Formula {
    Formula {
        name: "cnr_rupture",
        title: "CNR-DT 200 rupture limit",
        source: CODE.title,
        role: Role::Other,
        remark: "The tensile strength is taken as the characteristic one.",
        steps: vec![Step::new("P", "eta_a * rupture / gamma_f").shown(
            "P_r,d",
            "Design rupture force",
            Kilonewtons,
        )],
    }
}

/// The demand against [`debonding`].
pub fn debonding_mode() -> Mode {
    Mode::new("debonding", "End debonding", CODE.source()).strength("cnr").when(EUROCODE)
}

/// The demand against [`rupture_limit`].
pub fn rupture_mode() -> Mode {
    Mode::new("rupture", "Rupture of the FRP", CODE.source()).cap("cnr_rupture").when(EUROCODE)
}
