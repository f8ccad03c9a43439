//! The beam from the side, with its corroded tension bars.

use crate::calculator::Case;
use crate::calculator::sketch::Material::{Concrete, Rust, Steel};
use crate::calculator::sketch::{Shape, Sketch};

pub fn draw(case: &Case) -> Sketch {
    let (left, right, top, bottom) = (20.0, 340.0, 64.0, 134.0);
    let (support, load, bar) = (left + 16.0, left + 116.0, bottom - 14.0);
    let loss = case.get("corrosion_pct").unwrap_or(0.0) / 100.0;
    let radius = 5.0;
    let core = radius * (1.0 - loss);

    let mut shapes = vec![
        Shape::Block([left, top], [right, bottom], Concrete),
        Shape::Block([left + 6.0, bar - radius], [right - 6.0, bar + radius], Rust),
        Shape::Block([left + 6.0, bar - core], [right - 6.0, bar + core], Steel),
        Shape::Caption([180.0, 186.0], "Side view, with the corroded tension bars"),
    ];
    let mirrored = |x: f64| left + right - x;
    for x in [load, mirrored(load)] {
        shapes.push(Shape::Force([x, top - 36.0], [x, top - 2.0], "P"));
    }
    for x in [support, mirrored(support)] {
        let (foot, half) = (bottom + 14.0, 8.0);
        shapes.push(Shape::Line(vec![
            [x, bottom],
            [x + half, foot],
            [x - half, foot],
            [x, bottom],
        ]));
    }
    if case.get("shear_span_mm").is_some() {
        shapes.push(Shape::Dimension([support, top - 12.0], [load, top - 12.0], "shear_span_mm"));
    }
    Sketch { description: "A beam on two supports, whose tension bars have corroded.", shapes }
}
