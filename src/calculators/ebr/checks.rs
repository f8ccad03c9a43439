//! The check of a bonded joint, and what Size tries for it.

use crate::calculator::{Beyond, Case, Checks, Layout, Rule, Search, Severity};
use crate::calculators::{frp, stock};
use crate::codes::choices::{MIXED_LAYUP, MIXED_LAYUP_QUERY};
use crate::codes::{aci_440_2r_17 as aci, cnr_dt_200_r1 as cnr};
use crate::numerics::sort_by;
use crate::units::System;

/// No bond needs to be longer than this to carry all that it can, in mm.
const LONGEST: f64 = 2000.0;

pub fn all() -> Checks {
    let joint = vec![
        frp::tests_mode().not_verified("tf_mm", MIXED_LAYUP, MIXED_LAYUP_QUERY),
        cnr::anchorage::debonding_mode(),
        cnr::anchorage::rupture_mode().needs("ffu_MPa", frp::NEEDS_STRENGTH),
        aci::anchorage::rupture_mode().needs("ffu_MPa", frp::NEEDS_STRENGTH),
        aci::anchorage::development_mode(),
        frp::margin_mode(),
    ];
    Checks {
        modes: [joint, frp::substrate_modes()].concat(),
        rules: vec![Rule::new(Severity::Warning, "tf_mm", MIXED_LAYUP, MIXED_LAYUP_QUERY)],
        beyond: vec![
            Beyond::AsTested("Lf_mm"),
            Beyond::AsTested("fc_MPa"),
            Beyond::SideBySide { width: "bf_mm", spacing: "bc_mm", ratio: "r" },
        ],
        searches: vec![
            Search { name: "Lf_mm", label: "Bond length", layouts: lengths },
            Search { name: "bf_mm", label: "FRP width", layouts: widths },
            Search { name: "plies", label: "Plies", layouts: plies },
            Search { name: "layout", label: "Lightest layout", layouts: all_three },
        ],
        last_resort: "Or anchor the end mechanically, which is not designed here.",
        not_checked: frp::NOT_CHECKED,
        ..Checks::default()
    }
}

/// Layouts that vary one input. A stack that is too high already is brought down with it.
fn varying(case: &Case, name: &'static str, values: Vec<f64>) -> Vec<Layout> {
    let most = stock::plies(case).len() as f64;
    let lowered =
        (stock::is_plate(case) && case.get("plies") > Some(most)).then_some(("plies", most));
    values.into_iter().map(|value| [(name, value)].into_iter().chain(lowered).collect()).collect()
}

fn lengths(case: &Case, system: System) -> Vec<Layout> {
    varying(case, "Lf_mm", stock::lengths(system, LONGEST))
}

fn widths(case: &Case, system: System) -> Vec<Layout> {
    varying(case, "bf_mm", stock::widths(case, system))
}

fn plies(case: &Case, _: System) -> Vec<Layout> {
    stock::plies(case).into_iter().map(|plies| vec![("plies", plies)]).collect()
}

/// Each stock section, the smallest first, with ever longer bonds.
fn all_three(case: &Case, system: System) -> Vec<Layout> {
    let mut sections = Vec::new();
    for plies in stock::plies(case) {
        sections.extend(stock::widths(case, system).into_iter().map(|width| (width, plies)));
    }
    sort_by(&mut sections, |a, b| (a.0 * a.1).total_cmp(&(b.0 * b.1)));
    let lengths: [f64; 7] = match system {
        System::Si => [100.0, 150.0, 200.0, 300.0, 400.0, 600.0, 1000.0],
        System::Us => [101.6, 152.4, 203.2, 304.8, 406.4, 609.6, 1016.0],
    };
    let with_lengths = |(width, plies)| {
        lengths.map(|length| vec![("bf_mm", width), ("plies", plies), ("Lf_mm", length)])
    };
    sections.into_iter().flat_map(with_lengths).collect()
}
