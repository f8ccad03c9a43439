//! What is refused and remarked on for a beam in shear.

use crate::calculator::Rule;
use crate::calculator::Severity::{Error, Note};
use crate::calculators::{beam, stirrups};

pub fn all() -> Vec<Rule> {
    [member(), stirrups::RULES.into(), layout()].concat()
}

fn member() -> Vec<Rule> {
    vec![
        beam::DEPTH_RULE,
        Rule::new(
            Error,
            "As_mm2",
            "rho > 0.1",
            "The tension steel is over a tenth of the web. Check its area and unit.",
        ),
        Rule::new(
            Error,
            "stirrup_spacing_mm",
            "stirrup_db_mm > 0 & not(stirrup_spacing_mm > 0)",
            "Enter the stirrups' spacing too, or leave their diameter out.",
        ),
        Rule::new(
            Error,
            "stirrup_db_mm",
            "stirrup_spacing_mm > 0 & not(stirrup_db_mm > 0)",
            "Enter the stirrups' diameter too, or leave their spacing out.",
        ),
        Rule::new(
            Error,
            "fyw_MPa",
            "stirrup_db_mm > 0 & fyw_MPa < 150",
            "Stirrup strength is too small: enter at least 150 MPa. Check its unit.",
        ),
        Rule::new(
            Note,
            "fyw_MPa",
            "stirrup_db_mm > 0 & not(given(fyw_MPa))",
            "The stirrups are taken as mild steel of 220 MPa.",
        ),
        Rule::new(
            Note,
            "model",
            "estimate >= crushing",
            "The estimate stops where the web would crush.",
        ),
    ]
}

fn layout() -> Vec<Rule> {
    vec![
        Rule::new(
            Error,
            "sf_mm",
            "given(wf_mm) & not(given(sf_mm))",
            "Enter the strips' spacing too. For a continuous sheet, leave their width out.",
        ),
        Rule::new(
            Error,
            "wf_mm",
            "given(sf_mm) & not(given(wf_mm))",
            "Enter the strips' width too. For a continuous sheet, leave their spacing out.",
        ),
        Rule::new(
            Error,
            "sf_mm",
            "wf_mm > sf_mm",
            "The strips are wider than their spacing, which is measured centre to centre.",
        ),
        Rule::new(
            Error,
            "frp_top_mm",
            "frp_top_mm >= z",
            "The FRP starts too low to cross a shear crack. Measure its top from the top face.",
        ),
        Rule::new(
            Error,
            "corner_mm",
            "2 * corner_mm > bw_mm",
            "The corner radius is over half the width of the web.",
        ),
        Rule::new(
            Note,
            "sf_mm",
            "given(sf_mm) & not(gaps)",
            "The strips leave no gaps, so they count as a continuous sheet.",
        ),
        Rule::new(
            Note,
            "scheme",
            "scheme.wrap & section.flanged",
            "A full wrap must pass through slots in the slab, and close above it.",
        ),
    ]
}
