//! What a person sets for a strip in a groove.

use crate::calculators::concrete;
use crate::codes::choices::{self, PRECURED, WET_LAYUP};
use crate::codes::dafstb;
use crate::inputs::{Input, Need};
use crate::units::{Gigapascals, Megapascals, Millimetres, Unit};

pub fn all() -> Vec<Input> {
    [joint(), choices::for_frp(&[PRECURED, WET_LAYUP]), dafstb::inputs(), vec![bar()]].concat()
}

fn joint() -> Vec<Input> {
    vec![
        concrete::strength(),
        Input::number("Ef_GPa", "E_f", "FRP modulus", Gigapascals(20.0), Gigapascals(700.0))
            .help("FRP", "Elastic modulus along the fibres.")
            .example(165.0)
            .also(&[
                "E",
                "Ep",
                "Efrp",
                "modulus",
                "elastic modulus",
                "elastic modulus of the FRP strip",
            ]),
        Input::number("tf_mm", "t_f", "Strip thickness", Millimetres(0.5), Millimetres(30.0))
            .help("FRP", "The strip's short side, which lies across the groove.")
            .example(2.5)
            .unless("db_mm")
            .also(&["t", "tp", "tfrp", "thickness", "FRP thickness"]),
        Input::number("bf_mm", "b_f", "Strip width", Millimetres(3.0), Millimetres(100.0))
            .help("FRP", "The strip's long side, which reaches down into the groove.")
            .example(15.0)
            .unless("db_mm")
            .also(&["bp", "bfrp", "hf", "FRP width", "strip height", "strip depth"]),
        Input::number("Lb_mm", "L_b", "Bond length", Millimetres(10.0), Millimetres(10_000.0))
            .help("FRP", "Bonded length beyond the crack or the loaded edge.")
            .example(250.0)
            .also(&["L", "Lf", "length", "bonded length", "anchorage length"]),
        Input::number("wg_mm", "w_g", "Groove width", Millimetres(1.0), Millimetres(80.0))
            .help("Groove", "Width of the cut. It is at least the strip's thickness.")
            .example(8.0)
            .also(&["bg", "width of groove", "width of grooves", "slot width"]),
        Input::number("hg_mm", "h_g", "Groove depth", Millimetres(3.0), Millimetres(120.0))
            .help("Groove", "Depth of the cut. It is at least the strip's width.")
            .example(22.0)
            .also(&["dg", "depth of groove", "depth of grooves", "groove height", "slot depth"]),
        Input::number("bc_mm", "b_c", "Concrete width", Millimetres(20.0), Millimetres(5000.0))
            .help(
                "Concrete",
                "Width of the member. The formulas only use it to check that the edges are far \
                 enough.",
            )
            .need(Need::Optional(""))
            .also(&[
                "member width",
                "section width",
                "section width of the member",
                "block width",
                "prism width",
            ]),
        Input::number("edge_mm", "a_r", "Edge distance", Millimetres(5.0), Millimetres(5000.0))
            .help(
                "Groove",
                "From the strip to the nearest free edge of the member. The design value needs it.",
            )
            .need(Need::Optional("The edges are taken as far away, and there is no design value."))
            .example(100.0)
            .also(&["Ed", "ae", "distance of the groove edges", "groove edge distance"]),
        Input::number(
            "ffu_MPa",
            "f_fu",
            "FRP tensile strength",
            Megapascals(200.0),
            Megapascals(8000.0),
        )
        .help("FRP", "The characteristic or guaranteed value. The check of rupture needs it.")
        .need(Need::Optional("Rupture of the FRP is not checked."))
        .example(2800.0)
        .us(Unit::Ksi)
        .also(&["fu", "ff", "tensile strength", "rupture strength"]),
    ]
}

fn bar() -> Input {
    Input::number("db_mm", "d_b", "Bar diameter", Millimetres(3.0), Millimetres(32.0))
        .help("Round bar", "For a round bar, in place of a strip's thickness and width.")
        .need(Need::Optional(""))
        .also(&["diameter"])
}
