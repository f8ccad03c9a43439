//! The beam in section, and from the side near its support.

use crate::calculator::Case;
use crate::calculator::sketch::Material::{Concrete, Frp, Steel};
use crate::calculator::sketch::{Shape, Sketch};

const TOP: f64 = 44.0;
const BOTTOM: f64 = 144.0;
/// The middle of the section.
const AXIS: f64 = 40.0;
/// The ends of the side view.
const LEFT: f64 = 166.0;
const RIGHT: f64 = 352.0;
/// The drawn thickness of the FRP.
const SKIN: f64 = 3.0;

pub fn draw(case: &Case) -> Sketch {
    Sketch {
        description: "A beam with FRP on its web, in section and from the side.",
        shapes: [section(case), side_view(case)].concat(),
    }
}

/// The drawn size of an input, to the scale of the beam's height. One that is left out has none.
fn drawn(case: &Case, name: &str) -> f64 {
    let length = |name| case.get(name).unwrap_or(0.0);
    (BOTTOM - TOP) * length(name) / length("h_mm")
}

fn holds(case: &Case, condition: &str) -> bool {
    case.evaluate(condition) == Ok(Some(1.0))
}

fn section(case: &Case) -> Vec<Shape> {
    let half = (drawn(case, "bw_mm") / 2.0).clamp(10.0, 26.0);
    let (left, right) = (AXIS - half, AXIS + half);
    let frp_top = TOP + drawn(case, "frp_top_mm");
    let steel = (TOP + drawn(case, "d_mm")).min(BOTTOM - 5.0);

    let mut shapes = vec![Shape::Block([left, TOP], [right, BOTTOM], Concrete)];
    if holds(case, "section.flanged") {
        let soffit = frp_top.clamp(TOP + 10.0, TOP + 35.0);
        shapes.push(Shape::Block([2.0, TOP], [2.0 * AXIS - 2.0, soffit], Concrete));
    }
    shapes.push(Shape::Block([left - SKIN, frp_top], [left, BOTTOM], Frp));
    shapes.push(Shape::Block([right, frp_top], [right + SKIN, BOTTOM], Frp));
    if !holds(case, "scheme.sides") {
        shapes.push(Shape::Block([left - SKIN, BOTTOM], [right + SKIN, BOTTOM + SKIN], Frp));
    }
    if holds(case, "scheme.wrap") {
        shapes.push(Shape::Block([left - SKIN, frp_top - SKIN], [right + SKIN, frp_top], Frp));
    }
    shapes.extend([
        Shape::Disc([AXIS - half / 2.0, steel], 3.0, Steel),
        Shape::Disc([AXIS + half / 2.0, steel], 3.0, Steel),
        Shape::Dimension([left, TOP - 12.0], [right, TOP - 12.0], "bw_mm"),
        Shape::Dimension([84.0, TOP], [84.0, steel], "d_mm"),
        Shape::Caption([AXIS, 190.0], "Section"),
    ]);
    shapes
}

fn side_view(case: &Case) -> Vec<Shape> {
    let frp_top = TOP + drawn(case, "frp_top_mm");
    let mut shapes = vec![Shape::Block([LEFT, TOP], [RIGHT, BOTTOM], Concrete)];
    let start = LEFT + 24.0;
    match case.get("wf_mm").zip(case.get("sf_mm")) {
        Some((width, spacing)) => shapes.extend(strips(case, start, frp_top, width / spacing)),
        None => shapes.push(Shape::Block([start, frp_top], [RIGHT - 6.0, BOTTOM], Frp)),
    }
    let crack = [[24.0, 100.0], [52.0, 70.0], [68.0, 62.0], [98.0, 30.0], [138.0, 8.0]];
    shapes.extend([
        Shape::Line(crack.map(|[x, y]| [LEFT + x, TOP + y]).into()),
        Shape::Force([LEFT + 10.0, BOTTOM + 34.0], [LEFT + 10.0, BOTTOM + 2.0], "V"),
        Shape::Caption([f64::midpoint(LEFT, RIGHT), 190.0], "Side view"),
    ]);
    shapes
}

/// Strips from `start` on, each as wide as `share` of their spacing. They lean across the crack.
fn strips(case: &Case, start: f64, frp_top: f64, share: f64) -> Vec<Shape> {
    let angle = case.get("angle_deg").unwrap_or(90.0).max(45.0).to_radians();
    let lean = (BOTTOM - frp_top) / libm::tan(angle);
    let pitch = drawn(case, "sf_mm").clamp(14.0, 44.0);
    let width = pitch * (share / libm::sin(angle)).clamp(0.1, 1.0);

    let mut shapes =
        vec![Shape::Dimension([start, TOP - 12.0], [start + pitch, TOP - 12.0], "sf_mm")];
    let mut head = start;
    while head + lean + width <= RIGHT {
        let foot = head + lean;
        let corners =
            [[head, frp_top], [head + width, frp_top], [foot + width, BOTTOM], [foot, BOTTOM]];
        shapes.push(Shape::Polygon(corners.into(), Frp));
        head += pitch;
    }
    let (last, below) = (head - pitch + lean, BOTTOM + 28.0);
    let foot = (start + lean + pitch).min(last).max(start + pitch);
    shapes.push(Shape::Dimension([foot, below], [foot + width, below], "wf_mm"));
    shapes
}
