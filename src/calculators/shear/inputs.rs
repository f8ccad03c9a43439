//! What a person sets for a beam in shear.

use crate::calculators::{beam, concrete, frp, stirrups};
use crate::codes::choices::{self, FACTORS, PRECURED, WET_LAYUP};
use crate::inputs::{Choice, Input, Need};
use crate::units::{Degrees, Megapascals, Millimetres, Plain, Unit};

const LAYOUT: &str = "FRP layout";

const SCHEMES: &[Choice] = &[
    Choice { name: "u", label: "U-wrap", synonyms: &["u wrap", "u-jacket", "three sides"] },
    Choice { name: "sides", label: "Two sides", synonyms: &["side", "s", "side bonded"] },
    Choice { name: "wrap", label: "Full wrap", synonyms: &["w", "full", "wrapped", "closed"] },
];

const SECTIONS: &[Choice] = &[
    Choice { name: "rectangular", label: "Rectangular", synonyms: &["r", "rect", "rectangle"] },
    Choice { name: "flanged", label: "Flanged", synonyms: &["t", "tee", "t-beam", "l"] },
];

pub fn all() -> Vec<Input> {
    [member(), existing_stirrups(), product(), layout(), standard()].concat()
}

fn member() -> Vec<Input> {
    vec![
        concrete::strength(),
        Input { name: "bw_mm", symbol: "b_w", label: "Web width", ..beam::width() }
            .help(beam::GROUP, "Least width of the web.")
            .also(&["b", "width", "beam width"]),
        beam::height(),
        beam::depth(),
        Input::choice("section", "Section", SECTIONS)
            .help(beam::GROUP, "Flanged if a slab lies on the compressed side.")
            .also(&["shape"]),
        beam::tension_steel()
            .help(beam::GROUP, "Area of the tension bars that are anchored beyond the section.")
            .need(Need::Optional(
                "The tension steel is taken as 0.2 % in the check, and as 2 % in the estimate.",
            ))
            .example(1885.0),
        beam::shear_span().need(Need::Optional("The estimate counts no arching.")),
    ]
}

fn existing_stirrups() -> Vec<Input> {
    vec![
        stirrups::diameter().need(Need::Optional("The beam has no stirrups.")).example(8.0),
        stirrups::spacing().example(200.0),
        Input::number("fyw_MPa", "f_yw", "Stirrup strength", Megapascals(0.0), Megapascals(1500.0))
            .help(stirrups::GROUP, "Characteristic or specified yield strength.")
            .need(Need::Optional(""))
            .example(400.0)
            .us(Unit::Ksi)
            .also(&["fyt", "fyv", "fywk", "stirrup yield strength"]),
    ]
}

fn product() -> Vec<Input> {
    vec![
        frp::modulus().example(230.0),
        frp::ply_thickness().example(0.167),
        frp::tensile_strength().need(Need::Required).example(3400.0),
        frp::plies(),
    ]
}

fn layout() -> Vec<Input> {
    let length = |name, symbol, label, [least, most]: [f64; 2]| {
        Input::number(name, symbol, label, Millimetres(least), Millimetres(most))
    };
    vec![
        Input::choice("scheme", "Scheme", SCHEMES)
            .help(LAYOUT, "Round the soffit, on the two sides only, or round the whole section.")
            .need(Need::Required)
            .example(0.0)
            .also(&["configuration", "wrapping", "wrapping scheme"]),
        length("wf_mm", "w_f", "Strip width", [1.0, 2000.0])
            .help(LAYOUT, "Across the fibres. Leave it and the spacing out for a continuous sheet.")
            .need(Need::Optional("The FRP is a continuous sheet."))
            .example(100.0)
            .also(&["bf", "FRP width"]),
        length("sf_mm", "s_f", "Strip spacing", [1.0, 3000.0])
            .help(LAYOUT, "Centre to centre, along the beam.")
            .need(Need::Optional(""))
            .example(200.0)
            .also(&["pf", "FRP spacing", "pitch"]),
        length("frp_top_mm", "z_t", "Top of the FRP", [0.0, 3000.0])
            .help(
                LAYOUT,
                "Depth of its upper edge below the top face: under a slab, its thickness.",
            )
            .need(Need::Optional("The FRP reaches the top face.")),
        Input::number("angle_deg", "β", "Fibre angle", Degrees(10.0), Degrees(90.0))
            .help(LAYOUT, "Between the fibres and the beam's axis, leaning across the crack.")
            .need(Need::Default(90.0))
            .also(&["angle", "alpha", "beta", "fiber angle"]),
        length("corner_mm", "r_c", "Corner radius", [0.0, 300.0])
            .help(LAYOUT, "To which the corners are rounded under the FRP.")
            .need(Need::Default(20.0))
            .for_check(),
    ]
}

fn standard() -> Vec<Input> {
    let mut inputs = choices::for_frp(&[PRECURED, WET_LAYUP]);
    // The example is a sheet.
    for system in inputs.iter_mut().filter(|input| input.name == "system") {
        system.example = Some(1.0);
    }
    inputs.push(
        Input::number("cot_theta", "cot θ", "Cotangent of the strut angle", Plain(1.0), Plain(2.5))
            .help(FACTORS, "The Eurocode's cot θ. The default is a crack at 45°.")
            .need(Need::Default(1.0))
            .for_check(),
    );
    inputs
}
