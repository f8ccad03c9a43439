//! Charts. A [`Plot`] is plain data; [`chart`] paints it, reads out its values, and offers its table.

mod curves;
mod paint;
mod plot;
pub mod survey;
mod view;

pub use curves::curves;
pub use plot::{Axis, Ink, Mark, Plot, Point, Row, Side, Tip};
pub use view::{chart, repaint};
