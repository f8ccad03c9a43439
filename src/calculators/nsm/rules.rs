//! What is refused, warned of and remarked on for a strip in a groove.

use crate::calculator::Rule;
use crate::calculator::Severity::{Error, Incomplete, Note, Warning};

pub fn all() -> Vec<Rule> {
    [geometry(), tested_ranges(), failure_mode(), design_value()].concat()
}

fn geometry() -> Vec<Rule> {
    vec![
        Rule::new(
            Error,
            "db_mm",
            "db_mm > min(wg_mm, hg_mm)",
            "The bar does not fit in the groove.",
        ),
        Rule::new(
            Incomplete,
            "edge_mm",
            "edge_mm > bc_mm / 2",
            "The nearest edge is at most half the member's width away. Check both.",
        ),
        Rule::new(
            Warning,
            "db_mm",
            "round",
            "The formulas for the mean are for strips. The bar is taken as a square of its area, \
             and the strip's sizes are not used.",
        ),
        Rule::new(
            Error,
            "tf_mm",
            "not(round) & tf_mm > wg_mm",
            "The strip does not fit: it is thicker than the groove is wide.",
        ),
        Rule::new(
            Error,
            "bf_mm",
            "not(round) & bf_mm > hg_mm",
            "The strip does not fit: it is wider than the groove is deep.",
        ),
        Rule::new(
            Error,
            "bc_mm",
            "bc_mm <= wg_mm",
            "The groove is as wide as the member. Check both widths.",
        ),
        Rule::new(
            Warning,
            "tf_mm",
            "not(round) & tf_mm > bf_mm",
            "The strip is thicker than it is wide. The formulas are for a strip on edge: are the \
             two swapped?",
        ),
        Rule::new(
            Warning,
            "edge_mm",
            "edge_mm < 4 * hg_mm",
            "The edge is nearer than four groove depths, so the corner may break off. The \
             formulas for the mean ignore that and may read high; DAfStb allows for it.",
        ),
        Rule::new(
            Warning,
            "bc_mm",
            "bc_mm / 2 < 4 * hg_mm & not(edge_mm < 4 * hg_mm)",
            "In a member this narrow, an edge is nearer than four groove depths. The formulas for \
             the mean ignore that and may read high. Check the edge distance.",
        ),
    ]
}

/// The ranges of the 167 tests in the random-forest paper's Table 1.
fn tested_ranges() -> Vec<Rule> {
    [
        (
            "fc_MPa",
            "fc_MPa < 11.85 | fc_MPa > 64.8",
            "Published tests cover strengths of 12 to 65 MPa only.",
        ),
        (
            "Ef_GPa",
            "Ef_GPa < 129.84 | Ef_GPa > 173",
            "Published tests cover carbon strips of 130 to 173 GPa only.",
        ),
        (
            "tf_mm",
            "t < 1.2 | t > 20.6",
            "Published tests cover thicknesses of 1.2 to 20.6 mm only.",
        ),
        (
            "bf_mm",
            "not(round) & (b < 10 | b > 40)",
            "Published tests cover strip widths of 10 to 40 mm only.",
        ),
        (
            "Lb_mm",
            "Lb_mm < 30 | Lb_mm > 450",
            "Published tests cover bond lengths of 30 to 450 mm only.",
        ),
        (
            "wg_mm",
            "wg_mm < 3 | wg_mm > 35",
            "Published tests cover groove widths of 3 to 35 mm only.",
        ),
        (
            "hg_mm",
            "hg_mm < 11 | hg_mm > 51",
            "Published tests cover groove depths of 11 to 51 mm only.",
        ),
    ]
    .map(|(field, when, message)| Rule::new(Warning, field, when, message))
    .into()
}

fn failure_mode() -> Vec<Rule> {
    vec![
        Rule::new(
            Warning,
            "ffu_MPa",
            "not(given(ffu_MPa)) & 1000 * estimate / EA > 0.015",
            "The estimate strains the FRP by more than 1.5 %, so it may rupture first. Enter its \
             tensile strength.",
        ),
        // A cube root may miss the rupture force in its last digit.
        Rule::new(
            Note,
            "ffu_MPa",
            "estimate >= 0.999999 * rupture",
            "In a test, rupture of the FRP would come first.",
        ),
        Rule::new(
            Note,
            "ffu_MPa",
            "estimate < 0.999999 * rupture",
            "In a test, debonding would come first.",
        ),
        Rule::new(
            Note,
            "Lb_mm",
            "Lb_mm < mean.Le & not(estimate >= 0.999999 * rupture)",
            "The bond is shorter than the effective length, so a longer one would carry more.",
        ),
        Rule::new(
            Note,
            "Lb_mm",
            "Lb_mm > max(mean.Le, 450)",
            "The bond is longer than the effective length and any published test. The mean of the \
             formulas gains nothing from the rest.",
        ),
    ]
}

fn design_value() -> Vec<Rule> {
    vec![Rule::new(
        Note,
        "edge_mm",
        "given(dafstb)",
        "DAfStb's design value rests on the adhesive's strengths and the system and long-term \
         factors: take them from your product's approval, as the defaults are only an example's.",
    )]
}
