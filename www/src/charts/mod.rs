//! Charts. A [`Plot`] is plain data; [`chart`] paints it, reads out its values, and offers its
//! table and its files.

mod download;
mod paint;
mod png;
mod view;

pub use bondline::figures::{Axis, Ink, Mark, Plot, Point, Row, Side, Tip, Values};
pub use download::{ChartDownloads, TableDownload};
pub use view::{chart, repaint};

use bondline::figures::effects::Effects;
use bondline::model::ExplainedCases;

use crate::elements::Shown;

/// The plots of the Shapley values of `cases`, in the units that are shown.
pub fn effects(cases: &ExplainedCases, shown: Shown) -> Effects<'_> {
    Effects { cases, calculator: shown.calculator, system: shown.units }
}
