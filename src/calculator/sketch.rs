//! A dimensioned drawing of a case, as shapes that any front end can paint.

use super::{Case, Context, Worksheet};
use crate::units::Unit;

/// The width of every sketch. The origin is at the top left.
pub const WIDTH: f64 = 360.0;
/// The height of every sketch.
pub const HEIGHT: f64 = 200.0;

/// A position as `[x, y]`.
pub type Point = [f64; 2];

/// Gives the value of an expression for a case that was checked. An absent one is NaN.
pub type Values<'a> = &'a dyn Fn(&str) -> f64;

/// Draws something that a check found, if the case has it.
pub type Drawing = fn(&Case, Values) -> Option<Sketch>;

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
    /// A dashed line between two points.
    Guide(Point, Point),
    /// A thick line through points, in the colour of a material.
    Curve(Vec<Point>, Material),
    /// A force from its tail to its tip, with its symbol at the tip.
    Force(Point, Point, &'static str),
    /// A level or upright dimension line, labelled with the symbol and value of the input that it
    /// names. The label stands above a level line and to the right of an upright one.
    Dimension(Point, Point, &'static str),
    /// Words, centred on a point.
    Caption(Point, &'static str),
    /// A symbol with its value, which is shown in the reader's units.
    Amount {
        /// Where it stands.
        at: Point,
        /// Which part of it stands there.
        anchor: Anchor,
        /// The symbol. What follows the first `_` is a subscript.
        symbol: &'static str,
        /// The value.
        value: f64,
        /// Its unit.
        unit: Unit,
        /// Whether it is the most that is allowed, and so is rounded down.
        is_limit: bool,
    },
}

/// A place along a line of text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Case {
    /// The drawings of its check, which was given `context`.
    pub fn drawings(&self, context: &Context) -> Vec<Sketch> {
        let drawings = &self.calculator().checks.drawings;
        if drawings.is_empty() {
            return Vec::new();
        }
        let sheet = Worksheet::new(self, context);
        drawings.iter().filter_map(|draw| draw(self, &|text| sheet.value(text))).collect()
    }
}
