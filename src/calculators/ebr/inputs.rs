//! What a person sets for a bonded joint.

use crate::calculators::{concrete, frp};
use crate::codes::choices::{self, PRECURED, WET_LAYUP};
use crate::inputs::Input;
use crate::units::Millimetres;

pub fn all() -> Vec<Input> {
    [joint(), choices::for_frp(&[PRECURED, WET_LAYUP])].concat()
}

fn joint() -> Vec<Input> {
    vec![
        concrete::strength(),
        frp::modulus().example(165.0),
        frp::ply_thickness().example(1.2),
        Input::number("bf_mm", "b_f", "FRP width", Millimetres(5.0), Millimetres(1500.0))
            .help("FRP", "Width of the plate or sheet.")
            .example(50.0)
            .also(&["bp", "bfrp", "plate width", "sheet width", "strip width"]),
        Input::number("Lf_mm", "L_f", "Bond length", Millimetres(1.0), Millimetres(10_000.0))
            .help("FRP", "Bonded length beyond the crack or the loaded edge.")
            .example(300.0)
            .also(&["L", "Lb", "length", "bonded length", "anchorage length"]),
        Input::number("bc_mm", "b_c", "Concrete width", Millimetres(10.0), Millimetres(5000.0))
            .help(
                "Concrete",
                "Width of the member, or the spacing of strips that lie side by side.",
            )
            .example(150.0)
            .also(&["member width", "substrate width", "block width", "prism width"]),
        frp::plies(),
        frp::tensile_strength().example(2800.0),
    ]
}
