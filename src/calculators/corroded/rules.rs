//! What is refused, warned of and remarked on for a corroded bar.

use crate::calculator::Rule;
use crate::calculator::Severity::{Incomplete, Note, Warning};

pub fn all() -> Vec<Rule> {
    [corrosion(), confinement(), force()].concat()
}

/// A model that was trained on corroded bars does not use the published factor, and says nothing of it.
fn corrosion() -> Vec<Rule> {
    vec![
        Rule::new(
            Incomplete,
            "corrosion_pct",
            "not(given(corrosion_pct) | given(crack_mm))",
            "Enter the mass loss (corrosion_pct), the crack width (crack_mm), or both. For a sound bar, enter 0.",
        ),
        Rule::new(
            Note,
            "model",
            "not(tested)",
            "The published corrosion factor has not been checked against tests, so there is no design value.",
        ),
        Rule::new(
            Note,
            "model",
            "not(tested)",
            "The published range covers corrosion alone. Tests of sound bars scatter widely on top of it.",
        ),
        Rule::new(
            Note,
            "crack_mm",
            "not(tested) & crack < laws",
            "The crack width governs: it leaves less bond than the mass loss.",
        ),
        Rule::new(
            Note,
            "corrosion_pct",
            "not(tested) & laws < crack",
            "The mass loss governs: it leaves less bond than the crack.",
        ),
        Rule::new(
            Warning,
            "corrosion_pct",
            "not(tested) & corrosion_pct > 15",
            "At this mass loss the published laws differ widely, and the lowest leave little or no bond.",
        ),
        Rule::new(
            Warning,
            "crack_mm",
            "not(tested) & crack_mm > 2",
            "The Model Code's table ends at 2 mm, so the factor is extrapolated. The cover may be about to spall.",
        ),
    ]
}

fn confinement() -> Vec<Rule> {
    vec![
        Rule::new(
            Warning,
            "fc_MPa",
            "fc_MPa < 15 | fc_MPa > 110",
            "The Model Code covers 15 to 110 MPa only.",
        ),
        Rule::new(
            Warning,
            "cover_mm",
            "cd < 0.5",
            "The Model Code covers no cover below half the bar's diameter.",
        ),
        Rule::new(
            Note,
            "cover_mm",
            "cd > 3.5",
            "The Model Code counts the least cover up to 3.5 diameters only.",
        ),
        Rule::new(
            Warning,
            "stirrups",
            "stirrups.no & stirrup_db_mm > 0",
            "A stirrup diameter is given, but stirrups are set to no, so they are not counted.",
        ),
        Rule::new(
            Warning,
            "stirrup_spacing_mm",
            "links & stirrup_spacing_mm > lb_mm",
            "The stirrups are further apart than the bond is long. If none lies within it, set stirrups to no.",
        ),
        Rule::new(
            Warning,
            "surface",
            "not(tested) & surface.plain",
            "Few tests of plain bars stand behind the shipped models, and the Model Code gives them far less bond.",
        ),
        Rule::new(
            Note,
            "stirrup_db_mm",
            "links & not(stirrup_db_mm > 0)",
            "The stirrups are taken as 6 mm thick.",
        ),
        Rule::new(
            Note,
            "stirrup_spacing_mm",
            "links & not(stirrup_spacing_mm > 0)",
            "The stirrups are taken as 300 mm apart.",
        ),
        Rule::new(
            Note,
            "bars",
            "links & not(given(bars))",
            "Two bars are taken to share each stirrup.",
        ),
        Rule::new(
            Note,
            "specimen",
            "specimen.member",
            "Good bond conditions are assumed: near the top of a deep pour, bond is 30 to 50 % less.",
        ),
    ]
}

fn force() -> Vec<Rule> {
    vec![
        Rule::new(
            Note,
            "fy_MPa",
            "estimate * area / 1000 >= yield",
            "The bar yields before its bond fails.",
        ),
        Rule::new(
            Note,
            "fy_MPa",
            "estimate * area / 1000 < yield",
            "The bond fails before the bar yields.",
        ),
        Rule::new(
            Note,
            "fy_MPa",
            "given(yield) & corrosion_pct > 0",
            "The yield force takes the mass loss as uniform. A pit leaves less steel.",
        ),
        Rule::new(
            Note,
            "fy_MPa",
            "given(yield) & not(given(corrosion_pct)) & crack_mm > 0",
            "The yield force takes a uniform penetration of a quarter of the crack width. A pit leaves less steel.",
        ),
        Rule::new(
            Warning,
            "fy_MPa",
            "not(given(fy_MPa)) & 4 * estimate * ld > 500 * (1 - or(loss, 0))",
            "The anchored force stresses the bar above 500 MPa, so it may yield first. Enter its yield strength.",
        ),
    ]
}
