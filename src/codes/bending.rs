//! The steps of strain compatibility, which every code and estimate for bending shares.
//!
//! They read what the [solvers](super::solvers) do, and the shared steps `Es` and `M_bonding`.

use crate::calculator::{Mode, Source, Step};
use crate::units::Unit::{
    KilonewtonMetres, Kilonewtons, Megapascals, Millimetres, PerMillimetre, Plain,
    QuarticMillimetres,
};

/// The condition, inside a formula with the steps of [`strengthened`], that the concrete crushes.
const CRUSHES: Step = Step::new("crushes", "ecu / c <= (efd + ebi) / (df - c)").shown(
    "crushes",
    "1 if the concrete crushes first, else 0",
    Plain,
);

/// `ebi`, the strain under the load that acts while the FRP is bonded.
const INITIAL_STRAIN: [Step; 4] = [
    Step::new("y0", "plain_cracked.axis").shown("x_0", "Neutral axis at bonding", Millimetres),
    Step::new("I0", "plain_cracked.inertia").shown(
        "I_cr",
        "Second moment of area at bonding",
        QuarticMillimetres,
    ),
    Step::new("yielded", "10^6 * M_bonding / (Ec * I0) > fy_MPa / (Es * (d_mm - y0))").shown(
        "yielded",
        "1 if the steel has yielded by then, else 0",
        Plain,
    ),
    Step::new("ebi", "min(10^6 * M_bonding / (Ec * I0), fy_MPa / (Es * (d_mm - y0))) * (df - y0)")
        .shown("ε_bi", "Strain already present at bonding", Plain),
];

const STEEL: [Step; 4] = [
    Step::new("ec", "kappa * c").shown("ε_c", "Strain at the top", Plain),
    Step::new("es", "kappa * (d_mm - c)").shown("ε_s", "Strain in the tension steel", Plain),
    Step::new("Fs", "As * max(min(Es * es, fyd), -fyd) / 1000").shown(
        "F_s",
        "Force in the tension steel",
        Kilonewtons,
    ),
    Step::new("Ft", "As_top * max(min(Es * kappa * (d_top - c), fyd), -fyd) / 1000").shown(
        "F_s2",
        "Force in the top steel, negative in compression",
        Kilonewtons,
    ),
];

/// The outputs of one solver at failure, as expressions.
#[derive(Debug, Clone, Copy)]
pub struct Solved {
    axis: &'static str,
    force: &'static str,
    depth: &'static str,
}

macro_rules! solved {
    ($solver:literal) => {
        Solved {
            axis: concat!($solver, ".axis"),
            force: concat!($solver, ".force"),
            depth: concat!($solver, ".depth"),
        }
    };
}

/// The beam as it was, with the parabola and rectangle.
pub const PLAIN_PARABOLA: Solved = solved!("plain_parabola");
/// The beam as it was, with the block of ACI 318.
pub const PLAIN_BLOCK: Solved = solved!("plain_block");
/// The strengthened beam, with the parabola and rectangle.
pub const PARABOLA: Solved = solved!("parabola");
/// The strengthened beam, with the block of ACI 440.2R.
pub const BLOCK: Solved = solved!("block");
/// The strengthened beam, with the block of ACI 318.
pub const CRUSHING_BLOCK: Solved = solved!("crushing_block");

impl Solved {
    fn steps(self) -> [Step; 3] {
        [
            Step::new("c", self.axis).shown("x", "Depth of the neutral axis", Millimetres),
            Step::new("Fc", self.force).shown("F_c", "Force in the concrete", Kilonewtons),
            Step::new("yc", self.depth).shown("y_c", "Depth of that force", Millimetres),
        ]
    }
}

/// The steps to `M`, the moment at which the beam without FRP crushes.
pub fn plain(solved: Solved) -> Vec<Step> {
    let curvature = Step::new("kappa", "ecu / c").shown("κ", "Curvature", PerMillimetre);
    let moment = moment("(Fs * d_mm + Ft * d_top - Fc * yc) / 1000");
    [&solved.steps()[..], &[curvature], &STEEL, &[moment]].concat()
}

/// The steps to `M`, the moment at which the FRP reaches `efd` or the concrete crushes, and to the
/// FRP's part of it, `Mf`.
pub fn strengthened(solved: Solved) -> Vec<Step> {
    let curvature = Step::new("kappa", "min(ecu / c, (efd + ebi) / (df - c))").shown(
        "κ",
        "Curvature",
        PerMillimetre,
    );
    let frp = [
        Step::new("efe", "max(kappa * (df - c) - ebi, 0)").shown("ε_f", "Strain in the FRP", Plain),
        Step::new("Ff", "EA * efe / 1000").shown("F_f", "Force in the FRP", Kilonewtons),
        Step::new("Mf", "Ff * (df - yc) / 1000").shown("M_f", "The FRP's part", KilonewtonMetres),
        moment("(Fs * d_mm + Ft * d_top + Ff * df - Fc * yc) / 1000"),
    ];
    [&INITIAL_STRAIN[..], &solved.steps(), &[CRUSHES, curvature], &STEEL, &frp].concat()
}

const fn moment(expr: &'static str) -> Step {
    Step::new("M", expr).shown("M", "Moment of the forces", KilonewtonMetres)
}

/// `fyd`, the stress at which the steel is taken to yield.
pub const fn yield_stress(symbol: &'static str, expr: &'static str) -> Step {
    Step::new("fyd", expr).shown(symbol, "Yield stress", Megapascals)
}

/// `fcd`, the strength that the concrete is given.
pub const fn concrete_strength(symbol: &'static str, expr: &'static str) -> Step {
    Step::new("fcd", expr).shown(symbol, "Strength of the concrete", Megapascals)
}

/// `Ec`, the concrete's modulus.
pub const fn concrete_modulus(expr: &'static str) -> Step {
    Step::new("Ec", expr).shown("E_c", "Modulus of the concrete", Megapascals)
}

/// `ec2`, the strain at the concrete's greatest stress.
pub const fn peak_strain(expr: &'static str) -> Step {
    Step::new("ec2", expr).shown("ε_c2", "Strain at the greatest stress", Plain)
}

/// `ecu`, the strain at which the concrete crushes.
pub const fn crushing_strain(expr: &'static str) -> Step {
    Step::new("ecu", expr).shown("ε_cu", "Crushing strain", Plain)
}

/// `n`, the exponent of the concrete's parabola.
pub const fn exponent(expr: &'static str) -> Step {
    Step::new("n", expr).shown("n", "Exponent of the parabola", Plain)
}

/// The FRP's limit `efd`, from its strains at debonding and at rupture, and which one `ruptures`.
pub const fn frp_limit(debonding: &'static str, rupture: &'static str) -> [Step; 4] {
    [
        Step::new("e_rupture", rupture).shown("ε_fr", "Strain allowed by rupture", Plain),
        Step::new("e_debonding", debonding).shown("ε_fdd", "Strain at debonding", Plain),
        Step::new("ruptures", "e_rupture <= e_debonding").shown(
            "ruptures",
            "1 if rupture limits the FRP, else 0",
            Plain,
        ),
        Step::new("efd", "min(e_debonding, e_rupture)").shown("ε_fd", "The FRP's limit", Plain),
    ]
}

/// The shared step `steel_stress` against a code's `limit`.
pub fn steel_in_service(source: Source, limit: &'static str) -> Mode {
    Mode::new("service_steel", "Steel stress in service", source)
        .load("steel_stress", limit, Megapascals)
        .remedy("Add stiffer or more FRP.")
}

/// The shared step `concrete_stress` against a code's `limit`.
pub fn concrete_in_service(source: Source, limit: &'static str) -> Mode {
    Mode::new("service_concrete", "Concrete stress in service", source)
        .load("concrete_stress", limit, Megapascals)
        .remedy("FRP hardly relieves the concrete. Lower the load, or enlarge the section.")
}

/// The shared step `frp_stress` against a code's `limit`.
pub fn frp_in_service(source: Source, limit: &'static str) -> Mode {
    Mode::new("service_frp", "FRP stress in service", source)
        .load("frp_stress", limit, Megapascals)
        .remedy("Add more FRP, or use carbon.")
}
