//! The inputs that the calculators for corrosion share.

use crate::inputs::{Choice, Input};
use crate::units::Percent;

/// The heading in a form of the inputs that measure corrosion.
pub const CORROSION: &str = "Corrosion";

const SURFACES: &[Choice] = &[
    Choice { name: "ribbed", label: "Ribbed", synonyms: &["deformed", "rib"] },
    Choice { name: "plain", label: "Plain", synonyms: &["smooth", "round"] },
];

const STIRRUPS: &[Choice] = &[
    Choice { name: "no", label: "No", synonyms: &["n", "none", "false", "0", "without"] },
    Choice { name: "yes", label: "Yes", synonyms: &["y", "true", "1", "with"] },
];

/// `corrosion_pct`.
pub fn mass_loss() -> Input {
    Input::number("corrosion_pct", "X", "Mass loss", Percent(0.0), Percent(80.0)).also(&[
        "CL",
        "eta",
        "η",
        "corrosion",
        "corrosion level",
        "corrosion degree",
        "weight loss",
    ])
}

/// `surface`.
pub fn surface() -> Input {
    Input::choice("surface", "Bar surface", SURFACES)
        .help("Bar", "Plain bars, common in old structures, have far less bond.")
        .also(&["BT", "bar type", "rebar type"])
}

/// `stirrups`: whether there are any.
pub fn stirrups() -> Input {
    Input::choice("stirrups", "Stirrups", STIRRUPS).also(&["links"])
}

/// The condition that the steel is stronger than the chosen standard covers. It is unchecked.
pub const ABOVE_THE_CODES: &str = "fy_MPa > if(standard.aci, 700, 600)";

/// What to say when [`ABOVE_THE_CODES`] holds.
pub const TOO_STRONG: &str =
    "The Eurocode covers bars of up to 600 MPa, and ACI of up to 700 MPa. Count on no more.";
