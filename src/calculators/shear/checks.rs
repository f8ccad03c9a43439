//! The check of a beam in shear, and what Size tries for it.

use crate::calculator::Severity::{Note, Warning};
use crate::calculator::{Case, Checks, Layout, Mode, ModeKind, Output, Rule, Search};
use crate::calculators::{concrete, frp, stock};
use crate::codes::choices::{MIXED_LAYUP, MIXED_LAYUP_QUERY, mixed_where};
use crate::codes::{aci_440_2r_17 as aci, cnr_dt_200_r1 as cnr};
use crate::numerics::sort_by;
use crate::units::System;
use crate::units::Unit::Kilonewtons;

/// No standard lets strips lie further apart than this, in mm.
const WIDEST_SPACING: f64 = 600.0;

/// The condition that a wrap has the thickness and modulus of a plate, whatever its `system` says.
const BENT_PLATE: &str = mixed_where!("system.precured & not(scheme.sides)");
const BENT_PLATE_QUERY: &str = "These are a plate's thickness and modulus, but a plate cannot be \
     bent round the beam. For a sheet, take the thickness, modulus and strength all of the \
     fibres, or all of the cured laminate.";

pub fn all() -> Checks {
    let of_codes = cnr::shear::modes().into_iter().chain(aci::shear::modes()).map(with_queries);
    // A full wrap works by contact, and needs no bond.
    let substrate = frp::substrate_modes().into_iter().map(|mode| mode.when("not(scheme.wrap)"));
    Checks {
        modes: of_codes.chain(substrate).collect(),
        rules: rules(),
        details: vec![
            Output::new(
                "existing_kN",
                "V_d,0",
                "Design resistance without FRP",
                Kilonewtons,
                "if(standard.aci, aci_beam, en_beam)",
            ),
            Output::new(
                "frp_kN",
                "V_f",
                "The standard's part for the FRP",
                Kilonewtons,
                "if(standard.aci, aci_frp, cnr_frp)",
            ),
        ],
        searches: vec![
            Search { name: "plies", label: "Plies", layouts: plies },
            Search { name: "sf_mm", label: "Strip spacing", layouts: spacings },
            Search { name: "layout", label: "Lightest layout", layouts: plies_and_spacings },
        ],
        last_resort: "Try a full wrap or stiffer FRP. If the web crushes, enlarge the section.",
        not_checked: &[
            "Bending, torsion, axial force, punching, and the anchorage of the tension steel.",
            "That the beam survives the loss of its FRP: compare the resistance without FRP with \
             the loads that must then be carried.",
            "Fire, fatigue, temperature and creep rupture.",
            "The factors on the actions: the demand is taken as a design value.",
        ],
        ..Checks::default()
    }
}

/// Holds back a mode of strength where an input is outside the codes, or may overstate the FRP.
fn with_queries(mode: Mode) -> Mode {
    if mode.kind != ModeKind::Strength {
        return mode;
    }
    mode.not_verified("tf_mm", MIXED_LAYUP, MIXED_LAYUP_QUERY)
        .not_verified("tf_mm", BENT_PLATE, BENT_PLATE_QUERY)
        .not_verified("fc_MPa", concrete::BELOW_THE_CODES, concrete::TOO_WEAK)
        .not_verified(
            "frp_top_mm",
            "section.flanged & not(scheme.wrap) & not(given(frp_top_mm))",
            "The slab stops the FRP. Enter how far below the top face it ends.",
        )
}

fn rules() -> Vec<Rule> {
    vec![
        Rule::new(Warning, "tf_mm", MIXED_LAYUP, MIXED_LAYUP_QUERY),
        Rule::new(Warning, "tf_mm", BENT_PLATE, BENT_PLATE_QUERY),
        Rule::new(
            Warning,
            "stirrup_db_mm",
            "standard.aci & Asw_code > 0 & aci_beam.enough < 1",
            "The stirrups are below ACI's minimum, which rises with the concrete's strength. So \
             the concrete's part is that of a beam without them, which can be much lower.",
        ),
        Rule::new(
            Note,
            "fyw_MPa",
            "Asw_code > 0 & fyw > if(standard.aci, aci_beam.fyt, en_beam.fywk)",
            "The stirrups' strength counts up to 600 MPa in the Eurocode, and 420 MPa in ACI.",
        ),
        Rule::new(
            Warning,
            "verdict",
            "standard.eurocode & scheme.sides",
            "CNR's rule covers U-wraps and full wraps, so FRP on two sides adds nothing here. \
             Wrap the soffit, or check to ACI.",
        ),
        Rule::new(
            Warning,
            "stirrup_spacing_mm",
            "stirrup_spacing_mm > d_mm",
            "A crack can pass between stirrups that are further apart than the effective depth, so \
             the check does not count them.",
        ),
        Rule::new(
            Warning,
            "stirrup_spacing_mm",
            "stirrup_spacing_mm <= d_mm & stirrup_spacing_mm > if(standard.aci, 0.5, 0.75) * d_mm",
            "The stirrups are further apart than the standard allows in a new beam. They are \
             counted in full.",
        ),
        Rule::new(
            Note,
            "scheme",
            "standard.eurocode & not(scheme.sides) & en_beam.Vc > en_beam.Vs + cnr_frp",
            "The concrete alone carries more than the stirrups and FRP, and the Eurocode does not \
             add the two. So this FRP gains nothing.",
        ),
        Rule::new(
            Note,
            "plies",
            "if(standard.aci, aci.Vf < aci_frp, cnr >= en_beam.strut)",
            "The web limits the resistance, so more FRP adds nothing.",
        ),
    ]
}

fn plies(_: &Case, _: System) -> Vec<Layout> {
    (1..=stock::MOST_PLIES).map(|plies| vec![("plies", plies.into())]).collect()
}

/// The spacings of the case's strips in steps of 25 mm or an inch: the widest first, and last
/// that at which they touch. A continuous sheet has none.
fn stock_spacings(case: &Case, system: System) -> Vec<f64> {
    let Ok(Some(touching)) = case.evaluate("wf_mm / sine") else { return Vec::new() };
    let step = if system == System::Us { 25.4 } else { 25.0 };
    let widest = (WIDEST_SPACING / step) as u32;
    let stepped = (1..=widest).rev().map(|count| stock::cut_size(step * f64::from(count), system));
    stepped.filter(|spacing| *spacing > touching).chain([touching]).collect()
}

fn spacings(case: &Case, system: System) -> Vec<Layout> {
    stock_spacings(case, system).into_iter().map(|spacing| vec![("sf_mm", spacing)]).collect()
}

/// Each number of plies at each spacing, with the least FRP first.
fn plies_and_spacings(case: &Case, system: System) -> Vec<Layout> {
    let mut pairs = Vec::new();
    for plies in (1..=stock::MOST_PLIES).map(f64::from) {
        pairs.extend(stock_spacings(case, system).into_iter().map(|spacing| (plies, spacing)));
    }
    let amount = |(plies, spacing): &(f64, f64)| plies / spacing;
    sort_by(&mut pairs, |a, b| amount(a).total_cmp(&amount(b)));
    pairs.into_iter().map(|(plies, spacing)| vec![("plies", plies), ("sf_mm", spacing)]).collect()
}
