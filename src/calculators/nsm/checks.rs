//! The check of FRP in a groove, and what Size tries for it.

use crate::calculator::{Beyond, Case, Checks, Layout, Rule, Search, Severity};
use crate::calculators::{frp, stock};
use crate::codes::{aci_440_2r_17 as aci, cnr_dt_200_r1 as cnr, dafstb};
use crate::units::System;

/// The longest bond that Size offers, in mm.
const LONGEST: f64 = 3000.0;

pub fn all() -> Checks {
    // ACI's own bond rule is unchecked, so DAfStb gives the design value under either standard.
    // For a round bar only tests can.
    let by_code = dafstb::modes().into_iter().map(|mode| mode.when("not(round & given(design))"));
    let further = vec![
        frp::tests_mode().when("tested | given(design)"),
        cnr::anchorage::rupture_mode().needs("ffu_MPa", frp::NEEDS_STRENGTH),
        aci::grooves::rupture_mode().needs("ffu_MPa", frp::NEEDS_STRENGTH),
        frp::margin_mode(),
    ];
    Checks {
        modes: [by_code.collect(), further, aci::grooves::modes(), frp::substrate_modes()].concat(),
        rules: vec![Rule::new(
            Severity::Note,
            "standard",
            "standard.aci & given(dafstb)",
            "ACI's bond rule is unchecked here, so it only restricts. DAfStb gives the design \
             value.",
        )],
        beyond: vec![Beyond::AsTested("Lb_mm"), Beyond::AsTested("fc_MPa")],
        searches: vec![
            Search { name: "Lb_mm", label: "Bond length", layouts: lengths },
            Search { name: "bf_mm", label: "Strip width", layouts: widths },
            Search { name: "layout", label: "Lightest layout", layouts: width_and_length },
        ],
        last_resort: "Keep the grooves at least two of their depths apart.",
        not_checked: frp::NOT_CHECKED,
        ..Checks::default()
    }
}

/// The changes that the groove needs to take a strip of `width`, or the case's bar.
fn groove_for(case: &Case, width: f64, system: System) -> Layout {
    let thickness = case.get("tf_mm").unwrap_or_default();
    let [least_width, least_depth] = match (case.get("db_mm"), case.choice("standard")) {
        (Some(diameter), _) => [1.5 * diameter; 2],
        (None, Some("aci")) => [3.0 * thickness, 1.5 * width],
        (None, _) => [thickness, width],
    };
    let too_small = |&(name, least): &(&str, f64)| case.get(name) < Some(least);
    let sizes = [("wg_mm", least_width), ("hg_mm", least_depth)].into_iter().filter(too_small);
    sizes.map(|(name, least)| (name, stock::cut_size(least, system))).collect()
}

fn lengths(case: &Case, system: System) -> Vec<Layout> {
    let groove = groove_for(case, case.get("bf_mm").unwrap_or_default(), system);
    let with_groove = |length| [vec![("Lb_mm", length)], groove.clone()].concat();
    stock::lengths(system, LONGEST).into_iter().map(with_groove).collect()
}

fn widths(case: &Case, system: System) -> Vec<Layout> {
    if case.get("db_mm").is_some() {
        return Vec::new();
    }
    let with_groove = |width| [vec![("bf_mm", width)], groove_for(case, width, system)].concat();
    stock::strip_widths(system).into_iter().map(with_groove).collect()
}

/// Each stock strip, the smallest first, with ever longer bonds.
fn width_and_length(case: &Case, system: System) -> Vec<Layout> {
    let lengths = stock::lengths(system, LONGEST);
    let mut layouts = Vec::new();
    for strip in widths(case, system) {
        for &length in &lengths {
            layouts.push([&strip[..], &[("Lb_mm", length)]].concat());
        }
    }
    layouts
}
