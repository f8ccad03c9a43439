//! The joint in plan and from the side.

use crate::calculator::Case;
use crate::calculator::sketch::Material::{Concrete, Frp};
use crate::calculator::sketch::{Shape, Sketch};

pub fn draw(case: &Case) -> Sketch {
    let value = |name: &str| case.get(name).unwrap_or(1.0);
    let (left, right, top, bottom, side) = (92.0, 252.0, 24.0, 120.0, 164.0);
    let (middle, end) = (f64::midpoint(top, bottom), right + 16.0);
    let half = (bottom - top) / 2.0 * (value("bf_mm") / value("bc_mm")).max(0.08);
    let start = right - (right - left - 8.0) * (value("Lf_mm") / (value("Lf_mm") + 100.0)).max(0.2);
    let thick = (3.0 + 3.0 * value("tf_mm") * value("plies")).min(12.0);
    Sketch {
        description: "An FRP strip bonded to a concrete block and pulled along its length, in \
                      plan and from the side.",
        shapes: vec![
            Shape::Block([left, top], [right, bottom], Concrete),
            Shape::Block([start, middle - half], [end, middle + half], Frp),
            Shape::Dimension([6.0, top], [6.0, bottom], "bc_mm"),
            Shape::Dimension([end + 8.0, middle - half], [end + 8.0, middle + half], "bf_mm"),
            Shape::Block([left, side], [right, side + 28.0], Concrete),
            Shape::Block([start, side - thick], [end, side], Frp),
            Shape::Dimension([start, side - 20.0], [right, side - 20.0], "Lf_mm"),
            Shape::Dimension([6.0, side - thick], [6.0, side], "tf_mm"),
            Shape::Force([end, side - thick / 2.0], [end + 52.0, side - thick / 2.0], "P"),
            Shape::Caption([f64::midpoint(left, right), 12.0], "Plan and side view"),
        ],
    }
}
