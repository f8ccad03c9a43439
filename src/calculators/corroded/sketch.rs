//! The bar in the corner of a section, and along its anchorage.

use crate::calculator::Case;
use crate::calculator::sketch::Material::{Concrete, Rust, Steel};
use crate::calculator::sketch::{Shape, Sketch};

pub fn draw(case: &Case) -> Sketch {
    let value = |name: &str| case.get(name).unwrap_or(0.0);
    let (left, right, top, bottom, radius) = (94.0, 260.0, 32.0, 120.0, 12.0);
    let gap = |cover: f64| (12.0 * cover / value("db_mm")).clamp(14.0, 40.0);
    let (below, beside) =
        (gap(value("cover_mm")), gap(case.get("side_cover_mm").unwrap_or(value("cover_mm"))));
    let [x, y] = [right - beside - radius, bottom - below - radius];
    let corroded = case.evaluate("corroded") == Ok(Some(1.0));
    let rust = if corroded { 2.0 + value("corrosion_pct").min(30.0) / 10.0 } else { 0.0 };
    let (side, start) =
        (160.0, right - 158.0 * (value("lb_mm") / (value("lb_mm") + 100.0)).max(0.3));
    let axis = side + 17.0;

    let mut shapes = vec![
        Shape::Block([left, top], [right, bottom], Concrete),
        Shape::Block([left, side], [right, 194.0], Concrete),
    ];
    if case.evaluate("links") == Ok(Some(1.0)) {
        let (leg, base) = (x + radius, y + radius);
        shapes.push(Shape::Block([leg, top], [leg + 4.0, base + 4.0], Steel));
        shapes.push(Shape::Block([left, base], [leg + 4.0, base + 4.0], Steel));
    }
    if corroded {
        shapes.push(Shape::Disc([x, y], radius, Rust));
        shapes.push(Shape::Block([start, axis - 6.0], [right, axis + 6.0], Rust));
    }
    if value("crack_mm") > 0.0 {
        let at = |share: f64, aside: f64| [x + aside, y + radius + share * below];
        shapes.push(Shape::Line(vec![
            at(0.0, 0.0),
            at(0.3, -3.0),
            at(0.55, 2.0),
            at(0.8, -2.0),
            at(1.0, 1.0),
        ]));
    }
    shapes.extend([
        Shape::Disc([x, y], radius - rust, Steel),
        Shape::Dimension([6.0, y - radius], [6.0, y + radius], "db_mm"),
        Shape::Dimension([right + 8.0, y + radius], [right + 8.0, bottom], "cover_mm"),
        Shape::Block([start, axis - 4.0], [right + 16.0, axis + 4.0], Steel),
        Shape::Dimension([start, side - 9.0], [right, side - 9.0], "lb_mm"),
        Shape::Force([right + 16.0, axis], [right + 60.0, axis], "F"),
        Shape::Caption([44.0, top + 4.0], "Section"),
        Shape::Caption([44.0, axis + 3.0], "Side view"),
    ]);
    if case.choice("joint") == Some("lap") {
        shapes.push(Shape::Block([left - 16.0, axis + 7.0], [right, axis + 15.0], Steel));
    }
    if case.choice("end") == Some("hook") {
        shapes.push(Shape::Block([start, side + 2.0], [start + 8.0, axis], Steel));
    }
    if case.get("side_cover_mm").is_some() {
        shapes.push(Shape::Dimension([x + radius, top - 9.0], [right, top - 9.0], "side_cover_mm"));
    }
    Sketch {
        description: "A reinforcing bar in the corner of a section, and along its bond length.",
        shapes,
    }
}
