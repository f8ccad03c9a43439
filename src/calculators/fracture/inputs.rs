//! What a person sets for a concrete and its test beam.

use crate::calculators::concrete;
use crate::inputs::{Choice, Input, Need};
use crate::units::{Days, Millimetres, Plain};

const AGGREGATES: &[Choice] = &[
    Choice { name: "crushed", label: "Crushed", synonyms: &["angular", "crushed stone"] },
    Choice {
        name: "rounded",
        label: "Rounded",
        synonyms: &["round", "river", "gravel", "river gravel"],
    },
];

pub fn all() -> Vec<Input> {
    [mix(), for_trained_models()].concat()
}

fn mix() -> Vec<Input> {
    vec![
        concrete::strength(),
        Input::number(
            "dmax_mm",
            "d_max",
            "Largest aggregate",
            Millimetres(0.5),
            Millimetres(150.0),
        )
        .help("Concrete", "Maximum size of the aggregate.")
        .example(16.0)
        .also(&[
            "da",
            "dg",
            "aggregate size",
            "maximum aggregate size",
            "maximum aggregate diameter",
        ]),
        Input::number("w_b", "w/b", "Water-binder ratio", Plain(0.15), Plain(1.2))
            .help("Concrete", "Water over cement and other binders, by mass.")
            .example(0.5)
            .also(&["w/c", "water–binder ratio", "water-cement ratio", "water-to-cement ratio"]),
        Input::choice("aggregate", "Aggregate shape", AGGREGATES)
            .help("Concrete", "Only the formula of Bažant and Becq-Giraudon uses it.")
            .also(&["aggregate type"]),
    ]
}

fn for_trained_models() -> Vec<Input> {
    const GROUP: &str = "For models trained on your tests";
    [
        Input::number("coarse_fraction", "λ", "Coarse fraction", Plain(0.0), Plain(1.0))
            .help(GROUP, "Coarse over all aggregate, from 0 to 1.")
            .also(&["lambda", "percentage of coarse aggregates", "coarse aggregate proportion"]),
        Input::number("age_d", "t_age", "Age", Days(0.5), Days(40_000.0))
            .help(GROUP, "Age of the concrete when tested.")
            .also(&["age at test"]),
    ]
    .into_iter()
    .chain(beam(GROUP))
    .map(|input| input.need(Need::Optional("")))
    .collect()
}

/// The depth, width, span and notch of a test beam.
pub fn beam(group: &'static str) -> [Input; 4] {
    [
        Input::number("depth_mm", "W", "Beam depth", Millimetres(10.0), Millimetres(5000.0))
            .help(group, "Full depth of the notched beam.")
            .also(&["h", "height", "beam height", "specimen depth"]),
        Input::number("width_mm", "T", "Beam width", Millimetres(10.0), Millimetres(2000.0))
            .help(group, "Width of the beam, along the notch's tip.")
            .also(&["b", "thickness", "specimen width"]),
        Input::number("span_mm", "S", "Span", Millimetres(20.0), Millimetres(20_000.0))
            .help(group, "Distance between the supports.")
            .also(&["beam span", "beam spacing"]),
        Input::number("notch_mm", "a_0", "Notch depth", Millimetres(0.0), Millimetres(4000.0))
            .help(group, "Depth of the notch at midspan.")
            .also(&["a₀", "notch length", "initial notch length"]),
    ]
}
