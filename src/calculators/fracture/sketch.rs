//! The notched beam in three-point bending that defines the fracture energy.

use crate::calculator::Case;
use crate::calculator::sketch::Material::{Concrete, Steel, Void};
use crate::calculator::sketch::{Shape, Sketch};

pub fn draw(case: &Case) -> Sketch {
    let ratio = |over: &str, under: &str, usual: f64| {
        case.get(over).zip(case.get(under)).map_or(usual, |(a, b)| a / b)
    };
    let given = |name: &str| case.get(name).is_some();
    // An upright dimension needs room on the right for its label.
    let (middle, half, bottom) = (if given("depth_mm") { 132.0 } else { 180.0 }, 112.0, 140.0);
    let depth = (2.0 * half * ratio("depth_mm", "span_mm", 0.3)).clamp(64.0, 84.0);
    let (top, tip) =
        (bottom - depth, bottom - depth * ratio("notch_mm", "depth_mm", 0.4).clamp(0.25, 0.85));
    let crack = |share: f64, aside: f64| [middle + aside, tip - share * (tip - top)];
    let mut shapes = vec![
        Shape::Block([middle - half - 14.0, top], [middle + half + 14.0, bottom], Concrete),
        Shape::Block([middle - 3.0, tip], [middle + 3.0, bottom], Void),
        Shape::Line(vec![
            crack(0.0, 0.0),
            crack(0.2, -3.0),
            crack(0.4, 3.0),
            crack(0.6, -2.0),
            crack(0.8, 1.0),
        ]),
        Shape::Disc([middle - half, bottom + 7.0], 7.0, Steel),
        Shape::Disc([middle + half, bottom + 7.0], 7.0, Steel),
        Shape::Force([middle, top - 40.0], [middle, top - 2.0], "P"),
    ];
    let dimensions = [
        ([middle + half + 22.0, top], [middle + half + 22.0, bottom], "depth_mm"),
        ([middle + 12.0, tip], [middle + 12.0, bottom], "notch_mm"),
        ([middle - half, bottom + 36.0], [middle + half, bottom + 36.0], "span_mm"),
    ];
    let dimensions = dimensions.into_iter().filter(|(.., name)| given(name));
    shapes.extend(dimensions.map(|(from, to, name)| Shape::Dimension(from, to, name)));
    if !given("span_mm") {
        shapes.push(Shape::Caption(
            [middle, bottom + 36.0],
            "The work that breaks the beam, over its ligament",
        ));
    }
    Sketch {
        description: "A notched concrete beam on two supports, cracking under a load at midspan.",
        shapes,
    }
}
