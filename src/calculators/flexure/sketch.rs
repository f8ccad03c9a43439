//! The cross-section, with its steel and its FRP.

use crate::calculator::Case;
use crate::calculator::sketch::Material::{Adhesive, Concrete, Frp, Steel};
use crate::calculator::sketch::{Shape, Sketch};

/// Where a cross-section lies in a drawing. Its two scales differ where it would be too slender.
pub struct Frame {
    pub middle: f64,
    pub top: f64,
    pub bottom: f64,
    across: f64,
    down: f64,
}

impl Frame {
    /// A frame about `middle`, at most `room` wide.
    pub fn new(case: &Case, middle: f64, room: f64, [top, bottom]: [f64; 2]) -> Self {
        let value = |name: &str| case.get(name).unwrap_or_default();
        let widest = value("flange_b_mm").max(value("b_mm"));
        let down = (bottom - top) / value("h_mm");
        Self { middle, top, bottom, across: down.clamp(50.0 / widest, room / widest), down }
    }

    /// The level of a depth in the beam.
    pub fn level(&self, depth: f64) -> f64 {
        self.top + depth * self.down
    }

    /// The two sides of a centred `width`.
    fn sides(&self, width: f64) -> [f64; 2] {
        let half = width * self.across / 2.0;
        [self.middle - half, self.middle + half]
    }

    /// The concrete, the steel and the FRP.
    pub fn cross_section(&self, case: &Case) -> Vec<Shape> {
        let value = |name: &str| case.get(name).unwrap_or_default();
        let web = self.sides(value("b_mm"));
        let [left, right] = web;
        let [far_left, far_right] = self.sides(value("flange_b_mm").max(value("b_mm")));
        let soffit = self.level(value("flange_t_mm"));
        let outline = vec![
            [far_left, self.top],
            [far_right, self.top],
            [far_right, soffit],
            [right, soffit],
            [right, self.bottom],
            [left, self.bottom],
            [left, soffit],
            [far_left, soffit],
        ];
        let mut shapes = vec![Shape::Polygon(outline, Concrete)];

        for x in evenly(web, case.get("bars").unwrap_or(3.0)) {
            shapes.push(Shape::Disc([x, self.level(value("d_mm"))], 3.5, Steel));
        }
        if value("As_top_mm2") > 0.0 {
            let depth = case.get("d_top_mm").unwrap_or(value("h_mm") - value("d_mm"));
            shapes
                .extend(evenly(web, 2.0).map(|x| Shape::Disc([x, self.level(depth)], 2.5, Steel)));
        }

        if case.choice("system") == Some("nsm") {
            let root = self.bottom - (1.5 * value("bf_mm") * self.down).max(6.0);
            for x in evenly(web, value("plies")) {
                shapes.push(Shape::Block([x - 2.5, root], [x + 2.5, self.bottom], Adhesive));
                shapes.push(Shape::Block([x - 1.0, root + 1.0], [x + 1.0, self.bottom - 1.0], Frp));
            }
        } else {
            let [from, to] = self.sides(value("bf_mm"));
            shapes.push(Shape::Block([from, self.bottom], [to, self.bottom + 4.0], Frp));
        }
        shapes
    }
}

/// The centres of `count` things between two sides, or of as many as can be told apart.
fn evenly([left, right]: [f64; 2], count: f64) -> impl Iterator<Item = f64> {
    let count = count.min((right - left) / 8.0).max(1.0) as u32;
    let pitch = (right - left) / f64::from(count);
    (0..count).map(move |place| left + pitch * (f64::from(place) + 0.5))
}

pub fn draw(case: &Case) -> Sketch {
    let value = |name: &str| case.get(name).unwrap_or_default();
    let frame = Frame::new(case, 180.0, 170.0, [28.0, 164.0]);
    let Frame { top, bottom, .. } = frame;
    let upper = if case.get("flange_b_mm").is_some() { "flange_b_mm" } else { "b_mm" };
    let [left, right] = frame.sides(value(upper));
    let mut shapes = frame.cross_section(case);
    shapes.extend([
        Shape::Dimension([left, top - 8.0], [right, top - 8.0], upper),
        Shape::Dimension([6.0, top], [6.0, bottom], "h_mm"),
        Shape::Dimension([right + 12.0, top], [right + 12.0, frame.level(value("d_mm"))], "d_mm"),
    ]);
    let lower = if case.choice("system") == Some("nsm") { "b_mm" } else { "bf_mm" };
    let [left, right] = frame.sides(value(lower));
    shapes.push(Shape::Dimension([left, bottom + 30.0], [right, bottom + 30.0], lower));
    Sketch { description: "The cross-section of the beam, with its steel and its FRP.", shapes }
}
