use crate::components::Table;

/// A position as `[x, y]`, in the units of the axes. Row `i` of a [`Side::Rows`] is at `y = i`, from the top.
pub type Point = [f64; 2];

/// Everything that a chart shows.
#[derive(Debug, Clone, PartialEq)]
pub struct Plot {
    /// What it shows, for those who cannot see it.
    pub title: String,
    /// The level axis.
    pub x: Axis,
    /// What runs up its side.
    pub y: Side,
    /// What is drawn, from back to front.
    pub marks: Vec<Mark>,
    /// What each colour means.
    pub legend: Vec<(Ink, String)>,
    /// The values that a tap or the arrow keys read out.
    pub tips: Vec<Tip>,
    /// The same values as a table.
    pub table: Table,
}

/// A linear scale.
#[derive(Debug, Clone, PartialEq)]
pub struct Axis {
    /// Its quantity and unit.
    pub title: String,
    /// Its two ends.
    pub span: [f64; 2],
}

/// The side of a chart.
#[derive(Debug, Clone, PartialEq)]
pub enum Side {
    /// A scale.
    Scale(Axis),
    /// Labelled rows.
    Rows(Vec<Row>),
}

/// The words of one row.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Row {
    /// Its name, on the left.
    pub label: String,
    /// A second line under the name.
    pub note: String,
    /// Its value, on the right.
    pub value: String,
}

/// A colour, by what it is for. The style sheet gives each as `--chart-NAME`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub enum Ink {
    Text,
    Muted,
    Grid,
    Shade,
    Main,
    Band,
    Design,
    Up,
    Down,
    /// One of five colours for series that only need telling apart.
    Series(usize),
    /// From the colour of a low value at 0 to that of a high one at 1.
    Level(f64),
}

/// Something drawn.
#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    /// A line through points, with its width in pixels.
    Line(Vec<Point>, Ink, f64),
    /// A dashed line through points.
    Dashed(Vec<Point>, Ink),
    /// A filled polygon.
    Area(Vec<Point>, Ink),
    /// A filled rectangle between opposite corners.
    Bar(Point, Point, Ink),
    /// A disc, with its radius in pixels.
    Dot(Point, Ink, f64),
}

/// A place, and what is read out for it.
#[derive(Debug, Clone, PartialEq)]
pub struct Tip(pub Point, pub String);

impl Plot {
    /// An empty plot.
    pub fn new(title: impl Into<String>, x: Axis, y: Side) -> Self {
        let (marks, legend, tips, table) = Default::default();
        Self { title: title.into(), x, y, marks, legend, tips, table }
    }

    /// Bars from zero, one for each row with its value.
    pub fn bars(title: &str, axis: String, bars: Vec<(Row, f64)>) -> Self {
        let (rows, values): (Vec<Row>, Vec<f64>) = bars.into_iter().unzip();
        let mut plot =
            Self::new(title, Axis::from_zero(axis.clone(), &values), Side::Rows(rows.clone()));
        plot.table = Table::new(&["", &axis]);
        for (at, (row, value)) in rows.into_iter().zip(values).enumerate() {
            let (y, name) =
                (at as f64, format!("{} {}", row.label, row.note).trim_end().to_owned());
            plot.marks.push(Mark::Bar([0.0, y - 0.26], [value, y + 0.26], Ink::Main));
            plot.tips.push(Tip([value, y], format!("{name}: {}", row.value)));
            plot.table.push([name, row.value]);
        }
        plot
    }
}

impl Axis {
    /// An axis that holds all finite `values`, with a little room at both ends.
    pub fn around(title: String, values: &[f64]) -> Self {
        let finite = || values.iter().copied().filter(|value| value.is_finite());
        let (low, high) =
            (finite().reduce(f64::min).unwrap_or(0.0), finite().reduce(f64::max).unwrap_or(1.0));
        let room = if high - low > 1e-9 * high.abs() {
            0.06 * (high - low)
        } else {
            0.1 * high.abs().max(1e-3)
        };
        Self { title, span: [low - room, high + room] }
    }

    /// An axis from zero to just past the greatest of `values`.
    pub fn from_zero(title: String, values: &[f64]) -> Self {
        let Self { title, span: [_, high] } = Self::around(title, &[values, &[0.0]].concat());
        Self { title, span: [0.0, high] }
    }
}

impl Ink {
    /// The NAME of its `--chart-NAME` property, and of its `ink-NAME` class.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Muted => "muted",
            Self::Grid => "grid",
            Self::Shade => "shade",
            Self::Main => "main",
            Self::Band => "band",
            Self::Design => "design",
            Self::Up | Self::Level(..0.5) => "up",
            Self::Down | Self::Level(_) => "down",
            Self::Series(index) => ["a", "b", "c", "d", "e"][index % 5],
        }
    }
}
