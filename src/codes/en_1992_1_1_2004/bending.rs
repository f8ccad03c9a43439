//! A section in bending, and its stresses in service.

use super::CODE;
use crate::calculator::{Formula, Mode, Role, Status, Step};
use crate::codes::bending::{self, PLAIN_PARABOLA};
use crate::codes::choices::{EUROCODE, FACTORS};
use crate::inputs::{Input, Need};
use crate::units::{Plain, Unit};

/// The secant modulus, from the mean strength.
pub const MODULUS: Step = bending::concrete_modulus("22000 * (fc_MPa / 10)^0.3");

/// The design laws of steel and concrete. They read `fck`, `fy_MPa`, `alpha_cc` and the factors.
pub const MATERIALS: [Step; 7] = [
    bending::yield_stress("f_yd", "fy_MPa / gamma_s"),
    Step::new("class", "min(fck, 90)").shown("f_ck,90", "Strength, to C90", Unit::Megapascals),
    bending::concrete_strength("f_cd", "alpha_cc * class / gamma_c"),
    bending::peak_strain("if(class <= 50, 0.002, 0.002 + 0.000085 * (class - 50)^0.53)"),
    bending::crushing_strain("if(class <= 50, 0.0035, 0.0026 + 0.035 * ((90 - class) / 100)^4)"),
    bending::exponent("if(class <= 50, 2, 1.4 + 23.4 * ((90 - class) / 100)^4)"),
    MODULUS,
];

/// The shared steps that [`service_modes`] read.
pub const SERVICE_LIMITS: [Step; 2] = [
    Step::new("en_steel_limit", "0.8 * fy_MPa")
        .shown("σ_s,max", "Greatest steel stress", Unit::Megapascals)
        .status(Status::Unchecked),
    Step::new("en_concrete_limit", "0.6 * fck")
        .shown("σ_c,max", "Greatest concrete stress", Unit::Megapascals)
        .status(Status::Unchecked),
];

/// `alpha_cc`.
pub fn long_term_factor() -> Input {
    Input::number("alpha_cc", "α_cc", "Long-term factor", Plain(0.8), Plain(1.0))
        .help(FACTORS, "On the concrete's strength. The Eurocode has 1, and some annexes 0.85.")
        .need(Need::Default(0.85))
        .for_check()
}

/// `en_existing`, the design resistance before strengthening.
pub fn existing() -> Formula {
    Formula {
        name: "en_existing",
        title: "Eurocode, before strengthening",
        source: CODE.title,
        role: Role::Other,
        remark: "With the parabola and rectangle, and steel that does not harden.",
        steps: [&MATERIALS[..], &bending::plain(PLAIN_PARABOLA)].concat(),
    }
}

/// The shared steps `steel_stress` and `concrete_stress` against their limits.
pub fn service_modes() -> Vec<Mode> {
    let modes = [
        bending::steel_in_service(CODE.source(), "en_steel_limit"),
        bending::concrete_in_service(CODE.source(), "en_concrete_limit"),
    ];
    modes.map(|mode| mode.when(EUROCODE)).into()
}
