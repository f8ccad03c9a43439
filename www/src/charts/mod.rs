//! Charts. A [`Plot`] is plain data; [`chart`] paints it, reads out its values, and offers its table
//! and its files.

mod curves;
mod download;
mod paint;
mod png;
pub mod survey;
mod view;

pub use bondline::figures::{Axis, Ink, Mark, Plot, Point, Row, Side, Tip, Values};
pub use curves::curves;
pub use download::{ChartDownloads, TableDownload};
pub use view::{chart, repaint};
