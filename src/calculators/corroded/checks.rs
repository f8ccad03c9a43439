//! The check of an anchorage or lap, and what Size tries for it.

use crate::calculator::Severity::{Note, Warning};
use crate::calculator::{Case, Checks, Context, Layout, Mode, Output, Rule, Search, Source, Step};
use crate::calculators::{bar, concrete, stock};
use crate::codes::choices::{ACI, EUROCODE};
use crate::codes::{aci_318_19, en_1992_1_1_2004 as en_1992};
use crate::units::System;
use crate::units::Unit::{Kilonewtons, Megapascals, Millimetres, Plain};

/// The longest bond that is accepted, in mm.
pub const LONGEST: f64 = 5000.0;

const NEEDS_YIELD: &str = "Enter the bar's yield strength, which the check needs.";
const REPAIR: &str = "Cut out and splice in sound steel, or anchor the bar mechanically.";

/// The shared steps that the check reads.
pub fn steps() -> Vec<Step> {
    [en_1992::FACTORS.into(), demand(), lengths(), forces()].concat()
}

fn demand() -> Vec<Step> {
    vec![
        Step::new("entered", "max(0, bar_stress_MPa, 1000 * bar_force_kN / As, 4 * demand * ld)")
            .shown("σ_in", "Greatest of the demands, as a bar stress", Megapascals),
        Step::new("asked", "if(entered > 0, entered)").shown("σ_Ed", "Bar stress", Megapascals),
        Step::new("asked_force", "asked * As / 1000").shown("F_Ed", "Bar force", Kilonewtons),
        Step::new("asked_bond", "asked / (4 * ld)").shown("τ_Ed", "Mean bond stress", Megapascals),
    ]
}

fn lengths() -> Vec<Step> {
    vec![
        Step::new("corroded", "loss > 0 | crack_mm > 0").shown("c", "Corroded: 1, else 0", Plain),
        Step::new("required", "if(standard.aci, aci_length, en_length)").shown(
            "l_req",
            "Length for a sound bar",
            Millimetres,
        ),
        Step::new("least_share", "0.01").shown("R_0", "Least factor that counts as bond", Plain),
        Step::new("bonded", "if(R >= least_share, lb_mm, 0)").shown(
            "l_b,c",
            "Length that has bond left",
            Millimetres,
        ),
        Step::new("required_corroded", "if(bonded > 0, required / R)").shown(
            "l_req,c",
            "Length with corrosion",
            Millimetres,
        ),
        Step::new("required_harshest", "if(lowest >= least_share, required / lowest)").shown(
            "l_req,max",
            "Length under the harshest law",
            Millimetres,
        ),
    ]
}

fn forces() -> Vec<Step> {
    vec![
        Step::new("design_share", "if(standard.aci, aci_length.phi, 0.87)").shown(
            "k_d",
            "φ, or 1/γs as it is usually rounded",
            Plain,
        ),
        Step::new("Fyd", "design_share * Fyk").shown("F_yd", "Design yield force", Kilonewtons),
        Step::new("too_short", "R * lb_mm < if(standard.aci, aci_length.floor, en_length.floor)")
            .shown("short", "1 if under the least length, else 0", Plain),
        Step::new(
            "Fbd",
            "if(too_short, 0, \
             R * if(standard.aci, aci_length.anchored, en_length.anchored) * As / 1000)",
        )
        .shown("F_bd", "Force that the length anchors", Kilonewtons),
        Step::new("tests_allow", "min(or(design, ceiling), ceiling)").shown(
            "τ_d",
            "Bond that your own tests allow",
            Megapascals,
        ),
    ]
}

pub fn all() -> Checks {
    Checks {
        demand: "asked_bond",
        demand_inputs: vec!["bar_force_kN", "bar_stress_MPa"],
        demand_label: "Design bond stress",
        modes: [sound_bond(), vec![corroded_bond(), lost_bond(), steel(), own_tests()]].concat(),
        estimate_only: vec!["lb_mm"],
        rules: rules(),
        details: details(),
        leading: vec!["length_ratio", "capacity_kN"],
        searches: vec![
            Search { name: "lb_mm", label: "Bond length", layouts: lengths_to_try },
            Search {
                name: "harshest",
                label: "Length by the harshest law",
                layouts: harshest_length,
            },
        ],
        not_checked: &[
            "Bars in compression, bundles, coated bars and lightweight concrete.",
            "Transverse steel at laps, their staggering, and the shape of hooks.",
            "The ductility and fatigue of a pitted bar, and any further corrosion.",
            "The factors on the actions: the demand is taken as a design value.",
        ],
        ..Checks::default()
    }
}

/// The length that the standard asks of a sound bar.
fn sound_bond() -> Vec<Mode> {
    let length = |source, required| {
        Mode::new("length", "Bond length", source)
            .load(required, "lb_mm", Millimetres)
            .not_verified(
                "surface",
                "surface.plain",
                "The standard covers ribbed bars. A plain one needs more length than this, and \
                 usually a hook.",
            )
            .not_verified("fc_MPa", concrete::BELOW_THE_CODES, concrete::TOO_WEAK)
            .not_verified("fy_MPa", bar::ABOVE_THE_CODES, bar::TOO_STRONG)
            .not_verified(
                "cover_mm",
                "cd < 0.5",
                "The cover is under half a diameter, which no rule for bond covers. Check the bar \
                 as it will be after repair.",
            )
            .remedy("Lengthen the anchorage or lap, or add a coupler or an end plate.")
    };
    let eurocode = |required| length(en_1992::CODE.clause("8.4.4 and 8.7.3"), required);
    vec![
        eurocode("en_length.unhooked").when(EUROCODE).when("en_length.a1 == 1"),
        eurocode("en_length").when(EUROCODE).when("en_length.a1 < 1").not_verified(
            "end",
            "lb_mm < en_length.unhooked",
            "It is long enough only with the factor of 0.7 for a hook, which one source shows and \
             no test here has checked. Confirm that factor in the standard, or lengthen the bar.",
        ),
        length(aci_318_19::CODE.clause("25.4.2.4 and Table 25.5.2.1"), "aci_length")
            .when(ACI)
            .needs("fy_MPa", NEEDS_YIELD),
    ]
}

/// No test stands behind the laws, so this can fail and never passes.
fn corroded_bond() -> Mode {
    Mode::new("corroded_length", "Bond length with corrosion", Source::Other("Published laws"))
        .load("required_corroded", "lb_mm", Millimetres)
        .when("corroded & bonded > 0")
        .not_verified(
            "lb_mm",
            "lb_mm >= required_harshest",
            "It is long enough under even the harshest published law. No test stands behind the \
             laws, so corroded bond is never OK here.",
        )
        .not_verified(
            "lb_mm",
            "lb_mm >= required_corroded & not(lb_mm >= required_harshest)",
            "It is long enough under some published laws, but not under the harshest. No test \
             stands behind the laws, so corroded bond is never OK here.",
        )
        .remedy(REPAIR)
}

/// Where the corrosion factor leaves nothing, no length can be asked for.
fn lost_bond() -> Mode {
    Mode::new("corroded_length", "No bond is left", Source::Other("Published laws"))
        .load("required", "bonded", Millimetres)
        .when("bonded == 0")
        .remedy(REPAIR)
}

fn steel() -> Mode {
    Mode::new("steel", "Yield of the bar", Source::Other("The steel that is left"))
        .load("asked_force", "Fyd", Kilonewtons)
        .needs("fy_MPa", NEEDS_YIELD)
        .remedy("No length helps: add steel, or lower the force.")
}

/// A user's own tests can fail a bond that the standard passes.
fn own_tests() -> Mode {
    Mode::new("tests", "Bond, by your tests", Source::Other("Your own tests"))
        .load("asked_bond", "tests_allow", Megapascals)
        .when("given(tests_allow)")
        .remedy("Your own tests do not support this demand. Lengthen the bond.")
}

fn rules() -> Vec<Rule> {
    vec![
        Rule::new(Note, "capacity_kN", "bonded == 0", "No bond is left."),
        Rule::new(
            Note,
            "capacity_kN",
            "too_short & bonded > 0",
            "The minimum length governs: below it, no force is credited.",
        ),
        Rule::new(Note, "capacity_kN", "Fbd > 0 & Fbd < Fyd", "Bond governs."),
        Rule::new(Note, "capacity_kN", "Fbd >= Fyd", "The steel governs."),
        Rule::new(
            Note,
            "capacity_kN",
            "not(given(Fyd)) & Fbd > 0",
            "By bond alone: the steel is not checked.",
        ),
        Rule::new(
            Note,
            "length_ratio",
            "standard.eurocode & not(given(asked)) & given(required)",
            "For the full design yield strength.",
        ),
        Rule::new(
            Note,
            "length_ratio",
            "standard.aci & given(required)",
            "ACI develops the yield strength, whatever the force.",
        ),
        Rule::new(
            Note,
            "end",
            "standard.aci & end.hook",
            "ACI's rule for hooks was not at hand, so the bar is checked as a straight one.",
        ),
        Rule::new(
            Note,
            "lapped_pct",
            "standard.eurocode & joint.lap & not(given(lapped_pct))",
            "All the bars are taken as lapped at one section.",
        ),
        Rule::new(
            Warning,
            "corrosion_pct",
            "lowest < least_share",
            "The harshest published law leaves no bond at this loss, so no length is enough by it.",
        ),
    ]
}

fn details() -> Vec<Output> {
    let length = |name, symbol, label, expr| Output::new(name, symbol, label, Millimetres, expr);
    vec![
        Output::new(
            "length_ratio",
            "l_b/l_req",
            "Provided over required",
            Plain,
            "lb_mm / required_corroded",
        ),
        Output::new(
            "capacity_kN",
            "F_Rd",
            "Force that the bar can carry",
            Kilonewtons,
            "min(Fbd, Fyd)",
        ),
        length("required_mm", "l_req", "Length for a sound bar", "required"),
        length("required_corroded_mm", "l_req,c", "Length with corrosion", "required_corroded"),
        length(
            "required_mildest_mm",
            "l_req,min",
            "Length by the mildest law",
            "if(corroded & highest >= least_share, required / highest)",
        ),
        length(
            "required_harshest_mm",
            "l_req,max",
            "Length by the harshest law",
            "if(corroded, required_harshest)",
        ),
    ]
}

/// For a sound bar, every stock length. A corroded one never passes, so it gets the length that
/// the laws ask for.
fn lengths_to_try(case: &Case, system: System) -> Vec<Layout> {
    if case.evaluate("corroded") == Ok(Some(1.0)) {
        return long_enough(case, system, "lb_mm >= required_corroded");
    }
    stock::lengths(system, LONGEST).into_iter().map(|length| vec![("lb_mm", length)]).collect()
}

fn harshest_length(case: &Case, system: System) -> Vec<Layout> {
    long_enough(case, system, "corroded & lb_mm >= required_harshest")
}

/// The shortest stock length at which `condition` holds, if there is one.
fn long_enough(case: &Case, system: System, condition: &str) -> Vec<Layout> {
    let program = case.calculator().declared([condition]);
    let holds = |length: &f64| {
        let longer = case.with("lb_mm", *length);
        longer.is_ok_and(|it| program.row(&it.values_in(&Context::default()))[0] > 0.0)
    };
    let shortest = stock::lengths(system, LONGEST).into_iter().find(holds);
    shortest.map(|length| vec![("lb_mm", length)]).into_iter().collect()
}
