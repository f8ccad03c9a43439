//! The end of the FRP as a joint, checked by `ebr` or `nsm` themselves so that they cannot differ.

use crate::calculator::{Calculator, Entry};
use crate::calculators::{ebr, nsm};
use crate::checks::Checker;
use crate::expr::Solver;
use crate::units::System;

/// The inputs that a beam and either joint have under the same name.
const SHARED: [&str; 10] = [
    "fc_MPa", "Ef_GPa", "tf_mm", "bf_mm", "ffu_MPa", "standard", "exposure", "fibre", "gamma_fd",
    "FC",
];

/// A joint's other inputs, each with the beam's expression for it. The bond length comes first.
type Given = [(&'static str, &'static str); 4];

const ON_FACE: Given = [
    ("Lf_mm", "if(given(span_mm) & not(system.nsm), anchorage)"),
    ("bc_mm", "b_mm"),
    ("plies", "plies"),
    ("system", "system"),
];

const IN_GROOVE: Given = [
    ("Lb_mm", "if(given(span_mm) & system.nsm, anchorage)"),
    ("wg_mm", "wg"),
    ("hg_mm", "hg"),
    ("edge_mm", "4 * hg"),
];

pub static SOLVERS: [Solver; 2] = [
    Solver {
        name: "ebr",
        method: "from the check of a bonded joint",
        arguments: &arguments(ON_FACE),
        outputs: &["resistance"],
        solve: |values, out| out.fill(resistance(&ebr::EBR, ON_FACE, values).unwrap_or(f64::NAN)),
    },
    Solver {
        name: "nsm",
        method: "from the check of one strip in its groove",
        arguments: &arguments(IN_GROOVE),
        outputs: &["resistance"],
        solve: |values, out| out.fill(resistance(&nsm::NSM, IN_GROOVE, values).unwrap_or(f64::NAN)),
    },
];

/// The expressions of what is `given`, and then the shared inputs.
const fn arguments(given: Given) -> [&'static str; 14] {
    let mut all = [""; 14];
    let mut place = 0;
    while place < all.len() {
        all[place] = if place < given.len() { given[place].1 } else { SHARED[place - given.len()] };
        place += 1;
    }
    all
}

/// The design resistance of the joint, if it has a bond length and every mode can be verified.
fn resistance(calculator: &'static Calculator, given: Given, values: &[f64]) -> Option<f64> {
    values.first().filter(|length| length.is_finite())?;
    let inputs = given.map(|(input, _)| input).into_iter().chain(SHARED);
    let entry = |value: &f64| if value.is_nan() { Entry::Blank } else { Entry::Number(*value) };
    let case = calculator.case(inputs.zip(values.iter().map(entry))).ok()?;
    let checker = Checker::new(&calculator.model(None).ok()?).ok()?;
    let assessment = checker.assess(&case, None, System::Si).ok()?;
    assessment.resistance.filter(|_| assessment.reasons().is_empty())
}
