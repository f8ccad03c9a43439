//! Drawings of the check: the section as it fails, and the moments along the span.

use super::checks::by_standard;
use super::sketch::Frame;
use crate::calculator::Case;
use crate::calculator::sketch::Anchor::{End, Middle, Start};
use crate::calculator::sketch::Material::{Concrete, Frp, Steel};
use crate::calculator::sketch::{Anchor, Point, Shape, Sketch, Values};
use crate::units::Unit::{self, KilonewtonMetres, Kilonewtons, Millimetres, Percent};

/// The straight pieces in the curve of the moment.
const PIECES: u32 = 60;

fn amount(at: Point, anchor: Anchor, symbol: &'static str, value: f64, unit: Unit) -> Shape {
    Shape::Amount { at, anchor, symbol, value, unit, is_limit: false }
}

fn limit(at: Point, anchor: Anchor, symbol: &'static str, value: f64, unit: Unit) -> Shape {
    Shape::Amount { at, anchor, symbol, value, unit, is_limit: true }
}

/// The section at its design resistance, with its strains and its forces.
pub fn section(case: &Case, value: Values) -> Option<Sketch> {
    let frame = Frame::new(case, 36.0, 68.0, [44.0, 168.0]);
    let axis = Some(value(by_standard!("c"))).filter(|axis| axis.is_finite())?;
    let level = frame.level(axis);
    let mut shapes = frame.cross_section(case);
    shapes.extend([
        Shape::Caption([frame.middle, 8.0], "Section"),
        Shape::Guide([0.0, level], [360.0, level]),
        amount([frame.middle, frame.top - 14.0], Middle, "x", axis, Millimetres),
    ]);
    shapes.extend(strains(&frame, value));
    shapes.extend(forces(&frame, value));
    let description = "The section at its design resistance, with its strains and its forces.";
    Some(Sketch { description, shapes })
}

fn strains(frame: &Frame, value: Values) -> Vec<Shape> {
    let zero = 150.0;
    let (axis, curvature) = (value(by_standard!("c")), value(by_standard!("kappa")));
    let (steel, frp) = (value("d_mm"), value("df"));
    let scale = 62.0 / axis.max(frp - axis);
    let point = |depth: f64| [zero + scale * (axis - depth), frame.level(depth)];
    let strain =
        |at, anchor, symbol, value: f64| amount(at, anchor, symbol, 100.0 * value, Percent);
    // The FRP has only the strain that came after it was bonded.
    let own = value(by_standard!("efe"));
    let [tip, level] = point(frp);
    let beside_steel = [zero + 5.0, frame.level(steel) - 4.0];
    vec![
        Shape::Caption([zero, 8.0], "Strains"),
        Shape::Polygon(vec![[zero, frame.top], point(0.0), point(axis)], Concrete),
        Shape::Line(vec![
            [zero, frame.top],
            point(0.0),
            point(frp),
            [zero, level],
            [zero, frame.top],
        ]),
        Shape::Curve(vec![point(steel), [zero, frame.level(steel)]], Steel),
        Shape::Curve(vec![[tip, level], [tip + scale * own / curvature, level]], Frp),
        strain([zero, frame.top - 14.0], Middle, "ε_c", value(by_standard!("ec"))),
        strain(beside_steel, Start, "ε_s", value(by_standard!("es"))),
        strain([zero, frame.bottom + 16.0], End, "ε_f", own),
    ]
}

fn forces(frame: &Frame, value: Values) -> Vec<Shape> {
    let (face, edge) = (262.0, 358.0);
    let concrete = value(by_standard!("Fc"));
    let top_steel = value(by_standard!("Ft"));
    let steel = value(by_standard!("Fs"));
    let frp = value(by_standard!("Ff"));
    let greatest = concrete.max(steel).max(frp);
    // Tension pulls away from the face, and compression pushes on it.
    let arrow = |depth: f64, tension: f64| {
        let level = frame.level(depth);
        let (near, far) = ([face, level], [face + 14.0 + 60.0 * tension.abs() / greatest, level]);
        if tension > 0.0 { Shape::Force(near, far, "") } else { Shape::Force(far, near, "") }
    };
    let force = |level, symbol, value: f64| amount([edge, level], End, symbol, value, Kilonewtons);
    let steel_depth = value("d_mm");
    let mut shapes = vec![
        Shape::Caption([f64::midpoint(face, edge), 8.0], "Forces"),
        Shape::Line(vec![[face, frame.top], [face, frame.bottom]]),
        arrow(value(by_standard!("yc")), -concrete),
        arrow(steel_depth, steel),
        arrow(value("df"), frp),
        force(frame.top - 14.0, "F_c", concrete),
        force(frame.level(steel_depth) - 14.0, "F_s", steel),
        force(frame.bottom + 16.0, "F_f", frp),
    ];
    if top_steel != 0.0 {
        let depth = value("d_top");
        let below_both = frame.level(depth.max(value(by_standard!("yc")))) + 14.0;
        shapes.extend([arrow(depth, top_steel), force(below_both, "F_s2", top_steel.abs())]);
    }
    shapes
}

/// Where distances along the span and moments lie in the drawing.
struct Axes {
    span: f64,
    greatest: f64,
}

impl Axes {
    fn x(&self, distance: f64) -> f64 {
        12.0 + 336.0 * distance / self.span
    }

    fn point(&self, distance: f64, moment: f64) -> Point {
        [self.x(distance), 132.0 - 106.0 * moment / self.greatest]
    }
}

/// The demand against the resistance along a simple span, and where the FRP ends.
pub fn span(case: &Case, value: Values) -> Option<Sketch> {
    let span = case.get("span_mm")?;
    let demand = Some(value("Md")).filter(|demand| demand.is_finite())?;
    let (existing, strengthened) = (value("existing"), value("strengthened"));
    let axes = Axes { span, greatest: demand.max(existing).max(strengthened) };
    let end = value("or(plate_end_mm, or(cutoff, end))");
    let anchored = (end + value("anchorage")).min(span / 2.0);

    let mut moments = Vec::new();
    for piece in 0..=PIECES {
        let x = span * f64::from(piece) / f64::from(PIECES);
        let by_points = case.get("shear_span_mm").map_or(0.0, |a| (x.min(span - x) / a).min(1.0));
        moments.push(axes.point(x, demand * by_points.max(4.0 * x * (span - x) / (span * span))));
    }
    let left_half = [(0.0, existing), (anchored, existing), (anchored, strengthened)];
    let right_half = left_half.iter().rev().map(|&(x, moment)| (span - x, moment));
    let resistances = left_half.into_iter().chain(right_half).map(|(x, it)| axes.point(x, it));

    let [middle, peak] = axes.point(span / 2.0, demand);
    let ([left, plain], [_, top]) = (axes.point(0.0, existing), axes.point(0.0, axes.greatest));
    let mut shapes = vec![
        Shape::Guide([left, plain], [axes.x(span), plain]),
        Shape::Curve(resistances.collect(), Frp),
        Shape::Line(moments),
        limit([left, top - 14.0], Start, "M_Rd,0", existing, KilonewtonMetres),
        limit([axes.x(span), top - 14.0], End, "M_Rd", strengthened, KilonewtonMetres),
        amount([middle, (peak + 34.0).min(118.0)], Middle, "M_Ed", demand, KilonewtonMetres),
    ];
    shapes.extend(beam(case, &axes, end));
    let description = "The design moment along the span, against the resistance without and with \
                       the FRP, above the beam with the FRP's cut-off points and length.";
    Some(Sketch { description, shapes })
}

/// The beam from the side, with FRP that stops at `end` from each support.
fn beam(case: &Case, axes: &Axes, end: f64) -> Vec<Shape> {
    let (top, soffit) = (138.0, 156.0);
    let [left, right] = [0.0, axes.span].map(|distance| axes.x(distance));
    let [from, to] = [end, axes.span - end].map(|distance| axes.x(distance));
    let support = |x: f64| vec![[x, soffit], [x + 6.0, soffit + 10.0], [x - 6.0, soffit + 10.0]];
    let mut shapes = vec![
        Shape::Block([left - 6.0, top], [right + 6.0, soffit], Concrete),
        Shape::Polygon(support(left), Steel),
        Shape::Polygon(support(right), Steel),
        Shape::Block([from, soffit], [to, soffit + 4.0], Frp),
        Shape::Guide([from, soffit], [from, soffit + 20.0]),
        Shape::Guide([to, soffit], [to, soffit + 20.0]),
        limit([left - 6.0, soffit + 30.0], Start, "a_f", end, Millimetres),
        amount([180.0, soffit + 18.0], Middle, "L_f", axes.span - 2.0 * end, Millimetres),
    ];
    if case.choice("end_wraps") == Some("yes") {
        shapes.extend([from, to - 7.0].map(|x| Shape::Block([x, top], [x + 7.0, soffit], Frp)));
    }
    shapes
}
