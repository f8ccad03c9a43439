//! Analyses of tests and models, and charts as plain data.
//!
//! Each analysis gives [`Figure`]s. One layout draws their [`Plot`]s on the page's canvas and into
//! SVG files, and their [`Values`] become CSV.

pub mod data;
mod draw;
pub mod effects;
pub mod errors;
mod figure;
mod histogram;
pub mod importance;
pub mod learning;
mod plot;
mod quantity;
pub mod ranking;
pub mod settings;
pub mod split;
mod svg;
mod values;
pub mod waterfall;

pub use draw::{Align, FONT, Frame, Surface};
pub use figure::{Content, Figure};
pub use plot::{Axis, Ink, Mark, Plot, Point, Row, Side, Tip};
pub use quantity::spread_evenly;
pub use values::Values;
