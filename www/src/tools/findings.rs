//! What a tool found, as a table and as a chart.

use bondline::model::Section;
use bondline::number::significant;
use bondline::units::{System, Unit};
use leptos::prelude::*;

use crate::charts::{Axis, Plot, Point, Side, Tip, Values};
use crate::elements::{Table, list, note, paragraph};

/// What a tool found, under its warnings and above its notes.
pub fn findings(section: Section, warnings: &[String], notes: &[String]) -> AnyView {
    let mut rows = section.table.into_iter();
    let table = Table { head: rows.next().unwrap_or_default(), rows: rows.collect() };
    let warnings = warnings.iter().map(|warning| paragraph("message warning", warning));
    list(
        warnings
            .chain([table.view(section.heading)])
            .chain(notes.iter().chain(&section.paragraphs).map(|it| note(it))),
    )
}

/// The two quantities of a chart, each with its name and the unit that the engine gives it in.
#[derive(Clone, Copy)]
pub struct Axes(pub [(&'static str, Unit); 2], pub System);

impl Axes {
    /// Points in the units that are shown.
    pub fn scaled(self, points: &[Point]) -> Vec<Point> {
        let scale =
            self.0.map(|(_, unit)| unit.convert(1.0, unit.in_system(self.1)).unwrap_or(1.0));
        points.iter().map(|[x, y]| [x * scale[0], y * scale[1]]).collect()
    }

    /// An unmarked plot that reads out and tabulates `points`, and has room for `others` too. Both
    /// are scaled.
    pub fn plot(self, points: &[Point], others: &[Point]) -> Plot {
        let [(x_name, x_unit), (y_name, y_unit)] =
            self.0.map(|(name, unit)| (name, unit.in_system(self.1)));
        let titles =
            [format!("{x_name}, {}", x_unit.symbol()), format!("{y_name}, {}", y_unit.symbol())];
        let [x, y] = [0, 1].map(|axis| {
            let values: Vec<f64> = points.iter().chain(others).map(|point| point[axis]).collect();
            Axis::from_zero(titles[axis].clone(), &values)
        });
        let mut plot =
            Plot::new(format!("{y_name} against {}", x_name.to_lowercase()), x, Side::Scale(y));
        plot.tips = points
            .iter()
            .map(|&[x, y]| Tip([x, y], format!("{}: {}", x_unit.show(x), y_unit.show(y))))
            .collect();
        let rows =
            points.iter().map(|point| point.map(|value| significant(value, 4)).into()).collect();
        plot.table = Values { head: titles.into(), rows };
        plot
    }
}
