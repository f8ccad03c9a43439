//! A dimensioned drawing of a case, as shapes that any front end can paint.

/// The width of every sketch. The origin is at the top left.
pub const WIDTH: f64 = 360.0;
/// The height of every sketch.
pub const HEIGHT: f64 = 200.0;

/// A position as `[x, y]`.
pub type Point = [f64; 2];

/// A drawing. It follows the case's proportions as far as they stay legible.
#[derive(Debug, Clone, PartialEq)]
pub struct Sketch {
    /// What it shows, for those who cannot see it.
    pub description: &'static str,
    /// Its shapes, from back to front.
    pub shapes: Vec<Shape>,
}

/// What a shape is made of, which decides its colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Material {
    Concrete,
    Frp,
    Adhesive,
    Steel,
    Rust,
    Void,
}

/// One part of a sketch.
#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    /// A filled rectangle between two opposite corners.
    Block(Point, Point, Material),
    /// A filled shape through its corners.
    Polygon(Vec<Point>, Material),
    /// A filled circle with its centre and radius.
    Disc(Point, f64, Material),
    /// A thin line through points, such as a crack.
    Line(Vec<Point>),
    /// A force from its tail to its tip, with its symbol at the tip.
    Force(Point, Point, &'static str),
    /// A level or upright dimension line, labelled with the symbol and value of the input that it names. The label
    /// stands above a level line and to the right of an upright one.
    Dimension(Point, Point, &'static str),
    /// Words, centred on a point.
    Caption(Point, &'static str),
}
