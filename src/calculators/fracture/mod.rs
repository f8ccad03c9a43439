//! The fracture energy of concrete, and the tools that an analyst needs with it.

mod beam;
mod formulas;
mod inputs;
mod size_effect;
mod sketch;
mod softening;

use std::sync::LazyLock;

pub use beam::{BEAM, BeamTest};
pub use size_effect::SizeEffect;
pub use softening::{Law, SOFTENING, Softening};

use super::concrete;
use crate::calculator::Severity::{Error, Note, Warning};
use crate::calculator::{Calculator, Job, Output, Rule, Step, shipped};
use crate::units::Unit::{Gigapascals, Megapascals, Millimetres, NewtonsPerMetre};
use crate::units::{System, Unit};

/// The tangent modulus of Model Code 2010, for quartzite aggregate.
const MODULUS: Step = Step::new("Ec", "21500 * (fc_MPa / 10)^(1/3)").shown(
    "E_c",
    "Elastic modulus",
    Unit::Megapascals,
);

const NOTCH_FITS: Rule = Rule::new(
    Error,
    "notch_mm",
    "notch_mm >= depth_mm",
    "The notch cuts through the beam. Check it and the depth.",
);

/// The `fracture` calculator.
pub static FRACTURE: LazyLock<Calculator> = LazyLock::new(|| Calculator {
    name: "fracture",
    title: "Fracture energy",
    summary: "The energy that opens a unit area of crack in concrete, for nonlinear analysis.",
    job: Job::Material,
    inputs: inputs::all(),
    result: Output::new("GF_N_m", "G_F", "Fracture energy", NewtonsPerMetre, "mc2010")
        .also(&["total fracture energy", "specific fracture energy"]),
    steps: vec![
        concrete::FCK,
        concrete::FCTM,
        MODULUS,
        // The limit only acts on the mixtures of two cases that an explanation makes.
        Step::new("notch", "min(notch_mm / depth_mm, 0.99)").shown(
            "a_0/W",
            "Notch over depth",
            Unit::Plain,
        ),
        Step::new("ligament", "depth_mm * (1 - notch)").shown("L", "Ligament", Unit::Millimetres),
    ],
    formulas: formulas::all(),
    rules: rules(),
    details: vec![
        Output::new("fctm_MPa", "f_ctm", "Tensile strength", Megapascals, "fctm"),
        Output::new("Ec_GPa", "E_c", "Elastic modulus", Gigapascals, "Ec / 1000"),
        Output::new(
            "lch_mm",
            "l_ch",
            "Characteristic length",
            Millimetres,
            "Ec * estimate / 1000 / fctm^2",
        ),
    ],
    features: vec![
        "ln(fc_MPa)",
        "ln(dmax_mm)",
        "ln(w_b)",
        "aggregate.crushed",
        "coarse_fraction",
        "ln(age_d)",
        "ln(depth_mm)",
        "ln(width_mm)",
        "span_mm / depth_mm",
        "notch",
    ],
    default_model: "mc2010",
    advice: "It is a code's value and needs only the strength. The few measurements at hand are a \
             spot check, too few to rank the formulas, and these can differ by a factor of two. \
             So vary the energy in any analysis that depends on it, or measure it: Tools reads a \
             beam test. The network only imitates the formulas until it is trained on tests.",
    site_test: "Enter the total fracture energy from a test of a notched beam. Tools finds it \
                from the load-deflection curve.",
    shipped: vec![shipped!("fracture", "dnn")],
    recipes: vec![("paper", include_str!("../../../models/fracture/paper.toml"))],
    sketch: Some(sketch::draw),
    ..Calculator::default()
});

/// The ranges are those of the 775 tests in the network paper's Table 1.
fn rules() -> Vec<Rule> {
    vec![
        NOTCH_FITS,
        Rule::new(
            Warning,
            "fc_MPa",
            "fc_MPa < 17.2 | fc_MPa > 115.8",
            "Published tests cover strengths of 17 to 116 MPa only.",
        ),
        Rule::new(
            Warning,
            "w_b",
            "w_b < 0.2 | w_b > 0.74",
            "Published tests cover ratios of 0.2 to 0.74 only.",
        ),
        Rule::new(
            Warning,
            "dmax_mm",
            "dmax_mm < 1.25 | dmax_mm > 80",
            "Published tests cover aggregates of 1.25 to 80 mm only.",
        ),
        Rule::new(
            Note,
            "dmax_mm",
            "dmax_mm < 8 | dmax_mm > 32",
            "Model Code 1990 covers aggregates of 8 to 32 mm, so its value is that for the nearer \
             of the two.",
        ),
        Rule::new(
            Note,
            "model",
            "not(tested) & (given(depth_mm) | given(width_mm) | given(span_mm) | given(notch_mm) \
             | given(age_d) | given(coarse_fraction))",
            "The specimen's size, its age and the share of coarse aggregate are in no formula. \
             Only a model trained on tests can show their effect.",
        ),
    ]
}

/// The area under the straight lines between points.
fn area(points: &[[f64; 2]]) -> f64 {
    points
        .windows(2)
        .map(|pair| (pair[1][0] - pair[0][0]) * f64::midpoint(pair[0][1], pair[1][1]))
        .sum()
}

/// A `value` in `unit`, written in the unit that `system` uses in its place.
pub(crate) fn shown(unit: Unit, value: f64, system: System) -> String {
    let used = unit.in_system(system);
    used.show(unit.convert(value, used).unwrap_or(value))
}
