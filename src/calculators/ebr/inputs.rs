//! What a person sets for a bonded joint.

use crate::calculators::concrete;
use crate::codes::choices::{self, PRECURED, WET_LAYUP};
use crate::inputs::{Input, Need};
use crate::units::{Gigapascals, Megapascals, Millimetres, Unit};

pub fn all() -> Vec<Input> {
    [joint(), choices::for_frp(&[PRECURED, WET_LAYUP])].concat()
}

fn joint() -> Vec<Input> {
    vec![
        concrete::strength(),
        Input::number("Ef_GPa", "E_f", "FRP modulus", Gigapascals(5.0), Gigapascals(800.0))
            .help("FRP", "Elastic modulus along the fibres, on the same area as the thickness.")
            .example(165.0)
            .also(&["E", "Ep", "Efrp", "modulus", "elastic modulus", "modulus of elasticity", "Young's modulus"]),
        Input::number("tf_mm", "t_f", "Ply thickness", Millimetres(0.02), Millimetres(20.0))
            .help("FRP", "Thickness of one plate or ply. For a sheet, the design thickness on its data sheet.")
            .example(1.2)
            .also(&["t", "tp", "tfrp", "thickness", "FRP thickness", "plate thickness"]),
        Input::number("bf_mm", "b_f", "FRP width", Millimetres(5.0), Millimetres(1500.0))
            .help("FRP", "Width of the plate or sheet.")
            .example(50.0)
            .also(&["bp", "bfrp", "plate width", "sheet width", "strip width"]),
        Input::number("Lf_mm", "L_f", "Bond length", Millimetres(1.0), Millimetres(10_000.0))
            .help("FRP", "Bonded length beyond the crack or the loaded edge.")
            .example(300.0)
            .also(&["L", "Lb", "length", "bonded length", "anchorage length"]),
        Input::number("bc_mm", "b_c", "Concrete width", Millimetres(10.0), Millimetres(5000.0))
            .help("Concrete", "Width of the member, or the spacing of strips that lie side by side.")
            .example(150.0)
            .also(&["member width", "substrate width", "block width", "prism width"]),
        Input::count("plies", "n", "Plies", 20)
            .help("FRP", "Number of layers, each of the thickness above.")
            .need(Need::Default(1.0))
            .also(&["layers", "number of plies", "number of layers"]),
        Input::number("ffu_MPa", "f_fu", "FRP tensile strength", Megapascals(50.0), Megapascals(8000.0))
            .help("FRP", "The characteristic or guaranteed value. The check of rupture needs it.")
.example(2800.0)
            .need(Need::Optional("Rupture of the FRP is not checked."))
            .us(Unit::Ksi)
            .also(&["fu", "ff", "tensile strength", "rupture strength"]),
    ]
}
