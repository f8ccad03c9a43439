//! A chart as plain data.

use serde::{Deserialize, Serialize};

use super::Values;

/// A position as `[x, y]`, in the units of the axes. Row `i` is at `y = i`, from the top.
pub type Point = [f64; 2];

/// Everything that a chart shows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
    pub table: Values,
}

/// A linear scale.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// Its quantity and unit.
    pub title: String,
    /// Its two ends.
    pub span: [f64; 2],
}

/// The side of a chart.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Side {
    /// A scale.
    Scale(Axis),
    /// A scale that is drawn as long as the level axis.
    Square(Axis),
    /// Labelled rows.
    Rows(Vec<Row>),
    /// Labelled rows and columns. Column `j` is at `x = j`, and the level axis only gives its
    /// title.
    Matrix {
        /// The rows, from the top.
        rows: Vec<Row>,
        /// A short label for each column, from the left.
        columns: Vec<String>,
    },
}

/// The words of one row.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// Its name, on the left.
    pub label: String,
    /// A second line under the name.
    pub note: String,
    /// Its value, on the right.
    pub value: String,
}

/// A colour, by what it is for. The style sheet gives each as `--chart-NAME`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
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
    /// From the colour of a low value at -1, through none at 0, to that of a high one at 1.
    Signed(f64),
}

/// Something drawn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
    /// A few characters, centred on a point. A matrix leaves out those that do not fit a cell.
    Label(Point, String),
}

/// A place, and what is read out for it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tip(pub Point, pub String);

impl Plot {
    /// An empty plot.
    pub fn new(title: impl Into<String>, x: Axis, y: Side) -> Self {
        let (marks, legend, tips, table) = Default::default();
        Self { title: title.into(), x, y, marks, legend, tips, table }
    }

    /// Adds a dot, which reads out `words`.
    pub fn add_dot(&mut self, at: Point, ink: Ink, radius: f64, words: String) {
        self.marks.push(Mark::Dot(at, ink, radius));
        self.tips.push(Tip(at, words));
    }

    /// Adds a line, with its `name` in the legend.
    pub fn add_line(&mut self, points: Vec<Point>, ink: Ink, name: &str) {
        self.marks.push(Mark::Line(points, ink, 2.0));
        self.legend.push((ink, name.into()));
    }

    /// Fills one cell of a matrix, labels it, and has it read out `words`.
    pub fn add_cell(&mut self, cell: [usize; 2], ink: Ink, label: String, words: String) {
        let [x, y] = cell.map(|place| place as f64);
        self.marks.push(Mark::Bar([x - 0.48, y - 0.48], [x + 0.48, y + 0.48], ink));
        self.marks.push(Mark::Label([x, y], label.replace('-', "−")));
        self.tips.push(Tip([x, y], words));
    }

    /// Bars from zero, one for each row with its value.
    pub fn bars(title: &str, axis: String, bars: Vec<(Row, f64)>) -> Self {
        let (rows, values): (Vec<Row>, Vec<f64>) = bars.into_iter().unzip();
        let mut plot = Self::of_rows(title, Axis::from_zero(axis, &values), rows, &values);
        for &Tip([value, y], _) in &plot.tips {
            plot.marks.push(Mark::Bar([0.0, y - 0.26], [value, y + 0.26], Ink::Main));
        }
        plot
    }

    /// A dot for each row at its value, joined by a line. It shows differences that bars would
    /// hide.
    pub fn path(title: &str, axis: String, points: Vec<(Row, f64)>) -> Self {
        let (rows, values): (Vec<Row>, Vec<f64>) = points.into_iter().unzip();
        let mut plot = Self::of_rows(title, Axis::around(axis, &values), rows, &values);
        let points: Vec<Point> = plot.tips.iter().map(|tip| tip.0).collect();
        plot.marks.push(Mark::Line(points.clone(), Ink::Muted, 1.0));
        plot.marks.extend(points.into_iter().map(|at| Mark::Dot(at, Ink::Main, 5.0)));
        plot
    }

    /// Rows with their tips and their table, but no marks yet.
    fn of_rows(title: &str, x: Axis, rows: Vec<Row>, values: &[f64]) -> Self {
        let (mut table, mut tips) = (Values::new(&["", &x.title]), Vec::new());
        for (at, (row, &value)) in rows.iter().zip(values).enumerate() {
            let name = format!("{} {}", row.label, row.note).trim_end().to_owned();
            tips.push(Tip([value, at as f64], format!("{name}: {}", row.value)));
            table.push([name, row.value.clone()]);
        }
        Self { table, tips, ..Self::new(title, x, Side::Rows(rows)) }
    }
}

impl Row {
    /// A row with a name alone.
    pub fn named(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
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

    /// An axis that holds zero and all `values`. It starts at zero unless some are negative.
    pub fn from_zero(title: String, values: &[f64]) -> Self {
        let Self { title, span: [low, high] } = Self::around(title, &[values, &[0.0]].concat());
        let any_negative = values.iter().any(|&value| value < 0.0);
        Self { title, span: [if any_negative { low } else { 0.0 }, high] }
    }
}

impl Ink {
    /// The NAME of its `--chart-NAME` property, and of its `ink-NAME` class.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Muted => "muted",
            Self::Grid => "grid",
            Self::Shade => "shade",
            Self::Main => "main",
            Self::Band => "band",
            Self::Design => "design",
            Self::Up | Self::Level(..0.5) | Self::Signed(..0.0) => "up",
            Self::Down | Self::Level(_) | Self::Signed(_) => "down",
            Self::Series(index) => ["a", "b", "c", "d", "e"][index % 5],
        }
    }

    /// Its red, green and blue, given those that `palette` has for each [`name`](Self::name).
    pub fn colour(self, mut palette: impl FnMut(&'static str) -> [u8; 3]) -> [u8; 3] {
        let Self::Level(level) = self else { return palette(self.name()) };
        let low = palette(Self::Up.name()).map(f64::from);
        let high = palette(Self::Down.name()).map(f64::from);
        [0, 1, 2].map(|channel| (low[channel] + level * (high[channel] - low[channel])) as u8)
    }

    /// How much it covers what is behind it, from 0 to 1.
    pub fn opacity(self) -> f64 {
        match self {
            Self::Band | Self::Shade => 0.2,
            Self::Level(_) => 0.85,
            Self::Signed(value) => 0.6 * value.abs(),
            _ => 1.0,
        }
    }
}
