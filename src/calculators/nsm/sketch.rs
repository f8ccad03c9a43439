//! The groove in section, and the strip from the side.

use crate::calculator::Case;
use crate::calculator::sketch::Material::{Adhesive, Concrete, Frp};
use crate::calculator::sketch::{Shape, Sketch};

pub fn draw(case: &Case) -> Sketch {
    let value = |name: &str| case.get(name).unwrap_or(1.0);
    let (left, right, top, bottom, middle) = (94.0, 260.0, 34.0, 114.0, 204.0);
    let scale = (50.0 / value("hg_mm")).min(40.0 / value("wg_mm"));
    let (groove, depth) =
        ((scale * value("wg_mm") / 2.0).max(4.0), (scale * value("hg_mm")).max(16.0));
    let strip = (groove * value("tf_mm") / value("wg_mm")).max(1.5);
    let gap = depth * (1.0 - (value("bf_mm") / value("hg_mm")).max(0.2)) / 2.0;
    let (side, start) =
        (160.0, right - 158.0 * (value("Lb_mm") / (value("Lb_mm") + 100.0)).max(0.3));
    let mut shapes = vec![
        Shape::Block([left, top], [right, bottom], Concrete),
        Shape::Block([middle - groove, top], [middle + groove, top + depth], Adhesive),
        Shape::Dimension([middle - groove, top - 10.0], [middle + groove, top - 10.0], "wg_mm"),
        Shape::Dimension([6.0, top], [6.0, top + depth], "hg_mm"),
        Shape::Block([left, side], [right, side + 34.0], Concrete),
        Shape::Block([start, side], [right, side + 18.0], Adhesive),
        Shape::Block([start, side + 3.0], [right + 16.0, side + 15.0], Frp),
        Shape::Dimension([start, side - 9.0], [right, side - 9.0], "Lb_mm"),
        Shape::Force([right + 16.0, side + 9.0], [right + 60.0, side + 9.0], "P"),
        Shape::Caption([44.0, bottom - 4.0], "Section"),
        Shape::Caption([44.0, side + 20.0], "Side view"),
    ];
    if let Some(diameter) = case.get("db_mm") {
        let (centre, radius) = (top + depth / 2.0, (scale * diameter / 2.0).max(3.0));
        shapes.extend([
            Shape::Disc([middle, centre], radius, Frp),
            Shape::Dimension(
                [right + 8.0, centre - radius],
                [right + 8.0, centre + radius],
                "db_mm",
            ),
        ]);
    } else {
        shapes.extend([
            Shape::Block([middle - strip, top + gap], [middle + strip, top + depth - gap], Frp),
            Shape::Dimension(
                [middle - strip, bottom - 6.0],
                [middle + strip, bottom - 6.0],
                "tf_mm",
            ),
            Shape::Dimension([right + 8.0, top + gap], [right + 8.0, top + depth - gap], "bf_mm"),
        ]);
    }
    if case.get("edge_mm").is_some() {
        shapes.push(Shape::Dimension([left, top + 24.0], [middle - strip, top + 24.0], "edge_mm"));
    }
    Sketch {
        description: "An FRP strip bonded on edge into a groove and pulled along its length, in \
                      section and from the side.",
        shapes,
    }
}
