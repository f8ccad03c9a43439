//! What is refused, warned of and remarked on for a corroded bar.

use crate::calculator::Rule;
use crate::calculator::Severity::{Error, Incomplete, Note, Warning};
use crate::calculators::stirrups;

const SPALLED: &str = "Under 5 mm, the cover has spalled. A bar then has no bond that any law or \
     standard gives, so there is no result. Enter the length that still lies in sound cover, with \
     that cover; or check the bar as it will be after repair.";

pub fn all() -> Vec<Rule> {
    [refusals(), stirrups::RULES.into(), corrosion(), confinement(), force()].concat()
}

fn refusals() -> Vec<Rule> {
    vec![
        Rule::new(
            Incomplete,
            "corrosion_pct",
            "not(given(loss))",
            "Enter the mass loss (corrosion_pct), the crack width (crack_mm) or the remaining \
             diameter (remaining_db_mm). For a sound bar, enter 0.",
        ),
        Rule::new(Error, "cover_mm", "cover_mm < 5", SPALLED),
        Rule::new(Error, "side_cover_mm", "side_cover_mm < 5", SPALLED),
        Rule::new(
            Error,
            "remaining_db_mm",
            "remaining_db_mm > db_mm",
            "The remaining diameter is greater than the original. Measure it between the ribs.",
        ),
    ]
}

/// A model that was trained on corroded bars does not use the published factor in its estimate,
/// and says nothing of it.
fn corrosion() -> Vec<Rule> {
    vec![
        Rule::new(
            Note,
            "model",
            "not(tested) & corroded",
            "The published corrosion factor has not been checked against tests. Its range covers \
             corrosion alone: tests of sound bars scatter widely on top of it.",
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
            "not(tested) & X > 15",
            "At this mass loss the published laws differ widely, and the lowest leave little or \
             no bond.",
        ),
        Rule::new(
            Warning,
            "crack_mm",
            "not(tested) & crack_mm > 2",
            "The Model Code's table ends at 2 mm, so the factor is extrapolated. The cover may be \
             about to spall.",
        ),
        Rule::new(
            Warning,
            "law",
            "voided",
            "This law leaves no bond at this loss. Read the estimate as zero.",
        ),
        Rule::new(
            Warning,
            "law",
            "not(law.median) & not(given(X))",
            "The laws read the mass loss or the remaining diameter, so this choice has no effect.",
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
            "stirrup_spacing_mm > lb_mm",
            "The stirrups are further apart than the bond is long, so they are not counted.",
        ),
        Rule::new(
            Warning,
            "surface",
            "not(tested) & surface.plain",
            "Few tests of plain bars stand behind the shipped models, and the Model Code gives \
             them far less bond.",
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
    ]
}

fn force() -> Vec<Rule> {
    vec![
        Rule::new(
            Note,
            "fy_MPa",
            "estimate * area / 1000 >= Fy",
            "In a test, the bar yields before its bond fails.",
        ),
        Rule::new(
            Note,
            "fy_MPa",
            "estimate * area / 1000 < Fy",
            "In a test, the bond fails before the bar yields.",
        ),
        Rule::new(
            Note,
            "fy_MPa",
            "given(Fy) & not(given(X)) & crack_mm > 0",
            "The loss of steel is taken from a penetration of a quarter of the crack width. \
             Measure the bar if its strength matters.",
        ),
        Rule::new(
            Warning,
            "fy_MPa",
            "not(given(fy_MPa)) & 4 * estimate * ld > 500 * or(left, 1)",
            "The anchored force stresses the bar above 500 MPa, so it may yield first. Enter its \
             yield strength.",
        ),
    ]
}
