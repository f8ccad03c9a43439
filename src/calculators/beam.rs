//! The inputs that the calculators for beams share.

use crate::calculator::{Rule, Severity};
use crate::inputs::Input;
use crate::units::{Millimetres, SquareMillimetres};

/// The heading of these inputs in a form.
pub const GROUP: &str = "Beam";

/// Refuses steel that lies outside the section.
pub const DEPTH_RULE: Rule = Rule::new(
    Severity::Error,
    "d_mm",
    "d_mm >= h_mm",
    "The effective depth must be less than the height.",
);

/// `b_mm`.
pub fn width() -> Input {
    Input::number("b_mm", "b", "Width", Millimetres(40.0), Millimetres(5000.0))
        .help(GROUP, "Width of the beam, of its web, or of the strip of slab.")
        .example(300.0)
        .also(&["beam width", "section width"])
}

/// `h_mm`.
pub fn height() -> Input {
    Input::number("h_mm", "h", "Height", Millimetres(50.0), Millimetres(4000.0))
        .help(GROUP, "Overall height, with any slab.")
        .example(500.0)
        .also(&["beam height", "overall depth", "total depth"])
}

/// `d_mm`.
pub fn depth() -> Input {
    Input::number("d_mm", "d", "Effective depth", Millimetres(40.0), Millimetres(4000.0))
        .help(GROUP, "From the compressed face to the centre of the tension steel.")
        .example(450.0)
        .also(&["deff"])
}

/// `As_mm2`.
pub fn tension_steel() -> Input {
    let (least, most) = (SquareMillimetres(10.0), SquareMillimetres(200_000.0));
    Input::number("As_mm2", "A_s", "Tension steel", least, most)
        .help(GROUP, "Area of all the bars in tension.")
        .also(&["steel area", "Ast", "Asl"])
}

/// `shear_span_mm`.
pub fn shear_span() -> Input {
    Input::number("shear_span_mm", "a", "Shear span", Millimetres(50.0), Millimetres(30_000.0))
        .help(GROUP, "From the support to the nearest point load.")
        .also(&["av"])
}
