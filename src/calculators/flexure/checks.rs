//! The check of a beam: its strength, the limit on strengthening, and its stresses in service.

use super::{drawings, ends, layouts};
use crate::calculator::{Checks, Mode, Output, Rule, Search, Severity, Source, Status, Step};
use crate::calculators::{bar, concrete, frp};
use crate::codes::choices::{ACI, EUROCODE, MIXED_LAYUP, MIXED_LAYUP_QUERY};
use crate::codes::{aci_440_2r_17 as aci, cnr_dt_200_r1 as cnr, en_1992_1_1_2004 as en};
use crate::units::Unit::{
    KilonewtonMetres, Kilonewtons, Megapascals, Millimetres, PerMillimetre, Plain,
    QuarticMillimetres,
};

/// The expression for a step of the design resistance, under the standard that was chosen.
macro_rules! by_standard {
    ($step:literal) => {
        concat!("if(standard.aci, aci_design.", $step, ", cnr_design.", $step, ")")
    };
}
pub(super) use by_standard;

const ACTIONS: [Step; 8] = [
    Step::new("live", "or(live_kNm, live_udl_kN_m * span_mm^2 / (8 * 10^6))").shown(
        "M_Q",
        "Live moment",
        KilonewtonMetres,
    ),
    Step::new("gamma_G", "if(standard.aci, if(8 * live < dead, 1.4, 1.2), 1.35)")
        .shown("γ_G", "Factor on the dead load", Plain)
        .restriction(Status::Unchecked),
    Step::new("gamma_Q", "if(standard.aci, if(8 * live < dead, 0, 1.6), 1.5)")
        .shown("γ_Q", "Factor on the live load", Plain)
        .restriction(Status::Unchecked),
    Step::new("factored", "if(dead + live > 0, gamma_G * dead + gamma_Q * live)").shown(
        "M_GQ",
        "Factored moment",
        KilonewtonMetres,
    ),
    Step::new("Md", "or(demand, factored)").shown("M_Ed", "Design moment", KilonewtonMetres),
    // Either load alone can fail a beam, so the other counts as none until it is given.
    Step::new("M_added", "or(live, if(given(dead), 0))").shown(
        "M_1",
        "Moment added after bonding",
        KilonewtonMetres,
    ),
    Step::new("service", "M_bonding + M_added").shown("M_s", "Service moment", KilonewtonMetres),
    Step::new("explained", "Md <= 1.7 * service").shown(
        "explained",
        "1 if load factors can lead from the service moment to the demand",
        Plain,
    ),
];

const RESISTANCES: [Step; 4] = [
    Step::new("existing", "if(standard.aci, aci_existing, en_existing)").shown(
        "M_Rd,0",
        "Resistance before strengthening",
        KilonewtonMetres,
    ),
    Step::new("strengthened", "if(standard.aci, aci_design, cnr_design)").shown(
        "M_Rd",
        "Resistance after strengthening",
        KilonewtonMetres,
    ),
    Step::new("crushes", by_standard!("crushes")).shown("crushes", "1 if by crushing", Plain),
    Step::new("ruptures", by_standard!("ruptures")).shown("ruptures", "1 if by rupture", Plain),
];

/// ACI's analysis, which serves both standards. It overstates the concrete's stress, so for the
/// Eurocode that is summed over both stages. The whole service load is taken as sustained.
const SERVICE: [Step; 8] = [
    Step::new("Ec", by_standard!("Ec")).shown("E_c", "Modulus of the concrete", Megapascals),
    Step::new("ebi", by_standard!("ebi")).shown("ε_bi", "Strain present at bonding", Plain),
    Step::new("y", "cracked.axis").shown("x_s", "Neutral axis in service", Millimetres),
    Step::new("I", "cracked.inertia").shown(
        "I_s",
        "Second moment of area in service",
        QuarticMillimetres,
    ),
    Step::new("bend", "(10^6 * service + ebi * EA * (df - y / 3)) / (Ec * I)").shown(
        "κ_s",
        "Curvature in service",
        PerMillimetre,
    ),
    Step::new("steel_stress", "Es * bend * (d_mm - y)").shown("σ_s", "Steel stress", Megapascals),
    Step::new(
        "concrete_stress",
        "if(standard.aci, Ec * bend * y, \
         10^6 * (M_bonding * cnr_design.y0 / cnr_design.I0 + M_added * y / I))",
    )
    .shown("σ_c", "Concrete stress", Megapascals),
    Step::new("frp_stress", "1000 * Ef_GPa * max(bend * (df - y) - ebi, 0)").shown(
        "σ_f",
        "FRP stress",
        Megapascals,
    ),
];

const GROOVES: Step = Step::new("grooved_width", "2 * 4 * hg + plies * wg + (plies - 1) * 2 * hg")
    .shown("b_min", "Width that the grooves need", Millimetres)
    .status(Status::Unchecked);

/// The shared steps that the check reads.
pub fn steps() -> Vec<Step> {
    [
        &frp::code_steps()[..],
        &en::FACTORS,
        &ACTIONS,
        &RESISTANCES,
        &SERVICE,
        &[GROOVES],
        &aci::bending::STRENGTHENING_LIMIT,
        &aci::bending::SERVICE_LIMITS,
        &cnr::bending::SERVICE_LIMITS,
        &en::bending::SERVICE_LIMITS,
        &ends::steps(),
    ]
    .concat()
}

pub fn all() -> Checks {
    let grooves = Mode::new("groove_spacing", "Spacing of the grooves", aci::CODE.source())
        .detailing("grooved_width", "b_mm", Millimetres)
        .when("system.nsm")
        .remedy(
            "Use fewer or narrower strips: grooves lie two depths apart, and four from an edge.",
        );
    let modes = [
        strength(cnr::CODE.source(), "cnr_design", EUROCODE),
        strength(aci::CODE.clause("10.1.1 and 10.2.10"), "aci_design", ACI),
        under_service_loads(),
        ends::modes(),
        vec![grooves],
        frp::substrate_modes(),
    ];
    Checks {
        demand: "Md",
        modes: modes.concat(),
        rules: [rules(), ends::rules()].concat(),
        details: details(),
        drawings: vec![drawings::section, drawings::span],
        searches: vec![
            Search { name: "bf_mm", label: "FRP width", layouts: layouts::widths },
            Search { name: "layout", label: "Lightest layout", layouts: layouts::all },
        ],
        last_resort: "Try a wider, thinner or stiffer product, or strips in grooves. Or enlarge \
                      the section.",
        not_checked: &[
            "Shear, and the anchorage of the existing steel under the new load.",
            "Deflection and crack widths.",
            "Fire, fatigue and temperature.",
            "The ends of the FRP in cantilevers and continuous beams, and the U-wraps themselves.",
        ],
        ..Checks::default()
    }
}

/// The strength under one standard, labelled by what ends it.
fn strength(source: Source, resistance: &'static str, standard: &'static str) -> Vec<Mode> {
    let by = |label, when| {
        Mode::new("strength", label, source)
            .strength(resistance)
            .when(standard)
            .when(when)
            .not_verified("tf_mm", MIXED_LAYUP, MIXED_LAYUP_QUERY)
            .not_verified(
                "span_mm",
                "span_mm < 3 * h_mm",
                "The span is less than three times the height, so plane sections do not hold.",
            )
            .not_verified("fc_MPa", concrete::BELOW_THE_CODES, concrete::TOO_WEAK)
            .not_verified("fc_MPa", "fck > 90", "The check ends at C90/105. Enter that class.")
            .not_verified("fy_MPa", bar::ABOVE_THE_CODES, bar::TOO_STRONG)
            .not_verified(
                "demand",
                "demand <= service",
                "The demand is no more than the dead and live moments without any factor. Enter \
                 the factored moment, or clear the demand.",
            )
    };
    vec![
        by("Bending at debonding", "not(crushes | ruptures)")
            .remedy("Use wider FRP, which gains more than thicker FRP does."),
        by("Bending at rupture", "ruptures & not(crushes)").remedy("Add more FRP."),
        by("Bending at crushing", "crushes")
            .remedy("More FRP gains little, because the concrete crushes first."),
    ]
}

/// The modes that need the service loads. A beam that carries the demand as it is may go without.
fn under_service_loads() -> Vec<Mode> {
    let limit = |source| {
        Mode::new("strengthening_limit", "Limit on strengthening", source)
            .load("limit_moment", "existing", KilonewtonMetres)
            .remedy("The beam must carry this without its FRP, so no layout helps.")
    };
    let borrowed = Source::Other("ACI 440.2R-17, 9.2, borrowed");
    let modes = [
        vec![limit(borrowed).when(EUROCODE), limit(aci::CODE.clause("9.2")).when(ACI)],
        en::bending::service_modes(),
        vec![cnr::bending::service_mode()],
        aci::bending::service_modes(),
    ];
    let with_loads = |mode: Mode| {
        mode.when("service > 0 | Md > existing")
            .not_verified(
                "dead_kNm",
                "not(given(dead))",
                "Enter the dead moment or load, for the stresses and the limit on strengthening.",
            )
            .not_verified(
                "live_kNm",
                "not(given(live))",
                "Enter the live moment or load, or 0 if there is none.",
            )
            .not_verified(
                "live_kNm",
                "given(dead + live) & Md > existing & not(explained)",
                "The demand is over 1.7 times the dead and live moments, which no load factor \
                 explains. Enter the service moments that go with it, or clear the demand.",
            )
    };
    modes.concat().into_iter().map(with_loads).collect()
}

fn rules() -> Vec<Rule> {
    let note = |field, when, message| Rule::new(Severity::Note, field, when, message);
    let warn = |field, when, message| Rule::new(Severity::Warning, field, when, message);
    vec![
        note("standard", "not(crushes | ruptures)", "Debonding governs the design resistance."),
        note("standard", "ruptures & not(crushes)", "Rupture of the FRP governs the resistance."),
        note("standard", "crushes", "Crushing of the concrete governs the design resistance."),
        warn("tf_mm", MIXED_LAYUP, MIXED_LAYUP_QUERY),
        warn(
            "tf_mm",
            "strengthened < 0.99 * existing",
            "By this standard the beam is weaker with this FRP than without: it fails before its \
             steel is fully used.",
        ),
        warn(
            "verdict",
            "demand > service & demand < 0.99 * factored",
            "The demand is less than the factored dead and live moments. Clear it to use those.",
        ),
        warn(
            "verdict",
            "Md <= existing & not(explained)",
            "The beam carries this demand without FRP. Its stresses in service are not checked \
             for the loads behind it.",
        ),
        warn(
            "dead_kNm",
            by_standard!("yielded"),
            "The dead moment yields the steel before the FRP is bonded. The strain at bonding is \
             taken as that at yield, which understates it. Prop or unload the beam.",
        ),
        warn(
            "bf_mm",
            "system.nsm",
            "Each groove is 3 times as wide as its strip is thick, and 1.5 times as deep as it is \
             wide. Check on site that this clears the stirrups.",
        ),
    ]
}

fn details() -> Vec<Output> {
    vec![
        Output::new("design_moment_kNm", "M_Ed", "Design moment", KilonewtonMetres, "Md"),
        Output::new(
            "existing_kNm",
            "M_Rd,0",
            "Resistance without FRP",
            KilonewtonMetres,
            "existing",
        ),
        Output::new("axis_mm", "x", "Depth of the neutral axis", Millimetres, by_standard!("c")),
        Output::new("initial_strain", "ε_bi", "Strain present at bonding", Plain, "ebi"),
        Output::new("frp_strain", "ε_f", "Design strain in the FRP", Plain, by_standard!("efe")),
        Output::new("frp_kN", "F_f", "Design force in the FRP", Kilonewtons, by_standard!("Ff")),
        Output::new("cutoff_mm", "a_max", "Cut-off, from each support", Millimetres, "cutoff"),
        Output::new("plate_length_mm", "L_f", "Length of the FRP", Millimetres, "length"),
        Output::new("wrap_kN", "F_U", "Force for the U-wraps at each end", Kilonewtons, "wrapped"),
    ]
}
