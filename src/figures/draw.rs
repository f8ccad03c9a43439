//! Lays a [`Plot`] out and draws it on any surface. All lengths are in CSS pixels.

use super::{Axis, Ink, Mark, Plot, Point, Row, Side};
use crate::number::significant;

/// The size of all lettering.
pub const FONT: f64 = 13.0;
/// The height of a labelled row.
const ROW: f64 = 38.0;
/// The height of a line in a row's label.
const LINE: f64 = 15.0;
/// The largest share of the width that the labels of rows take.
const LABEL_SHARE: f64 = 0.48;
/// The room over a scale, for its title.
const HEAD: f64 = 30.0;
/// The room under the marks, for the ticks and the title.
const FOOT: f64 = 44.0;
/// The room that a square plot leaves beside its marks, for the ticks.
const BESIDE_SQUARE: f64 = 56.0;
const LARGEST_SQUARE: f64 = 420.0;
/// The most characters of a label.
const LONGEST: usize = 120;

/// Which end of a text is at its point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// Something to draw on, such as a canvas or an SVG file. Its `y` runs down.
pub trait Surface {
    /// The width of a text.
    fn measure(&self, text: &str) -> f64;
    /// Writes a text, with the middle of its height at `at`.
    fn text(&mut self, text: &str, at: Point, align: Align, ink: Ink);
    /// Draws a line through points.
    fn line(&mut self, points: &[Point], ink: Ink, width: f64);
    /// Draws a dashed line through points.
    fn dashes(&mut self, points: &[Point], ink: Ink);
    /// Fills a polygon.
    fn area(&mut self, points: &[Point], ink: Ink);
    /// Fills a disc.
    fn disc(&mut self, at: Point, radius: f64, ink: Ink);
}

/// The part of a surface that the marks fill, and the values at its edges.
#[derive(Debug, Clone, Copy, Default)]
pub struct Frame {
    /// Left and right, then bottom and top.
    edges: [[f64; 2]; 2],
    spans: [[f64; 2]; 2],
}

impl Frame {
    /// Where a point of the plot lies on the surface.
    pub fn place(&self, point: Point) -> Point {
        [0, 1].map(|axis| {
            let ([from, to], [low, high]) = (self.edges[axis], self.spans[axis]);
            from + (to - from) * ((point[axis] - low) / (high - low)).clamp(0.0, 1.0)
        })
    }

    fn place_all(&self, points: &[Point]) -> Vec<Point> {
        let finite = points.iter().filter(|[x, y]| (x + y).is_finite());
        finite.map(|&point| self.place(point)).collect()
    }

    fn width(&self) -> f64 {
        self.edges[0][1] - self.edges[0][0]
    }
}

impl Plot {
    /// Its height when it is drawn at `width`.
    pub fn height(&self, width: f64) -> f64 {
        match &self.y {
            Side::Rows(rows) | Side::Matrix { rows, .. } => {
                row_height(rows, width) * rows.len() as f64 + FOOT
            }
            Side::Scale(_) => (0.55 * width).clamp(250.0, 340.0).round(),
            Side::Square(_) => (width - BESIDE_SQUARE).min(LARGEST_SQUARE).round() + HEAD + FOOT,
        }
    }

    /// Draws its axes and marks, but not its title or its legend.
    pub fn draw(&self, width: f64, surface: &mut dyn Surface) -> Frame {
        let mut drawing = Drawing { plot: self, surface, width };
        let frame = match &self.y {
            Side::Scale(axis) | Side::Square(axis) => drawing.upright_axis(axis),
            Side::Rows(rows) => drawing.rows(rows, self.x.span),
            Side::Matrix { rows, columns } => {
                drawing.rows(rows, [-0.5, columns.len() as f64 - 0.5])
            }
        };
        let mut label_room = width;
        if let Side::Matrix { columns, .. } = &self.y {
            label_room = frame.width() / columns.len() as f64;
            drawing.columns(columns, &frame, label_room);
        } else {
            drawing.level_ticks(&frame);
        }
        drawing.level_title(&frame);
        for mark in &self.marks {
            drawing.mark(mark, &frame, label_room);
        }
        frame
    }
}

struct Drawing<'a> {
    plot: &'a Plot,
    surface: &'a mut dyn Surface,
    width: f64,
}

impl Drawing<'_> {
    fn rows(&mut self, rows: &[Row], span: [f64; 2]) -> Frame {
        let width = self.width - 2.0;
        let names = rows.iter().flat_map(|row| [&row.label, &row.note]);
        let left = self.widest(names).min(LABEL_SHARE * width) + 10.0;
        let right = width - self.widest(rows.iter().map(|row| &row.value)) - 12.0;
        let (height, room) = (row_height(rows, self.width), left - 9.0);
        for (at, row) in rows.iter().enumerate() {
            let y = height * (at as f64 + 0.5);
            let (start, rest) = two_lines(self.surface, &row.label, room);
            let mut lines = vec![(start, Ink::Text), (rest, Ink::Text), (&*row.note, Ink::Muted)];
            lines.retain(|(text, _)| !text.is_empty());
            let mut line_y = y - LINE * (lines.len() as f64 - 1.0) / 2.0;
            for (text, ink) in lines {
                self.fitted_text(text, room, [0.0, line_y], Align::Left, ink);
                line_y += LINE;
            }
            self.fitted_text(&row.value, width, [width, y], Align::Right, Ink::Text);
        }
        let count = rows.len() as f64;
        Frame { edges: [[left, right], [height * count, 0.0]], spans: [span, [count - 0.5, -0.5]] }
    }

    fn upright_axis(&mut self, axis: &Axis) -> Frame {
        let ticks = ticks(axis.span, 7);
        let left = self.widest(ticks.iter().map(|(_, label)| label)) + 8.0;
        let (mut right, mut bottom) = (self.width - 14.0, self.plot.height(self.width) - FOOT);
        if matches!(self.plot.y, Side::Square(_)) {
            let side = (right - left).min(bottom - HEAD);
            (right, bottom) = (left + side, HEAD + side);
        }
        let span = self.plot.x.span;
        let frame = Frame { edges: [[left, right], [bottom, HEAD]], spans: [span, axis.span] };
        self.fitted_text(&axis.title, self.width, [0.0, 10.0], Align::Left, Ink::Muted);
        for (value, label) in ticks {
            let [from, to] = span.map(|x| frame.place([x, value]));
            self.surface.line(&[from, to], grid_ink(value), 1.0);
            self.surface.text(&label, [left - 8.0, from[1]], Align::Right, Ink::Muted);
        }
        frame
    }

    fn level_ticks(&mut self, frame: &Frame) {
        let [bottom, top] = frame.edges[1];
        let fitting = (frame.width() / 48.0).clamp(3.0, 9.0) as usize;
        let most = if matches!(self.plot.y, Side::Square(_)) { 7 } else { fitting };
        for (value, label) in ticks(self.plot.x.span, most) {
            let [x, _] = frame.place([value, 0.0]);
            self.surface.line(&[[x, top], [x, bottom + 4.0]], grid_ink(value), 1.0);
            self.surface.text(&label, [x, bottom + 14.0], Align::Centre, Ink::Muted);
        }
    }

    fn columns(&mut self, labels: &[String], frame: &Frame, room: f64) {
        let [bottom, _] = frame.edges[1];
        for (column, label) in labels.iter().enumerate() {
            let [x, _] = frame.place([column as f64, 0.0]);
            self.fitted_text(label, room.max(20.0), [x, bottom + 14.0], Align::Centre, Ink::Muted);
        }
    }

    fn level_title(&mut self, frame: &Frame) {
        let [[left, right], [bottom, _]] = frame.edges;
        let title = fitted(self.surface, &self.plot.x.title, self.width);
        let half = self.surface.measure(&title) / 2.0;
        let middle = f64::midpoint(left, right).min(self.width - half).max(half);
        self.surface.text(&title, [middle, bottom + 34.0], Align::Centre, Ink::Muted);
    }

    fn mark(&mut self, mark: &Mark, frame: &Frame, label_room: f64) {
        match mark {
            Mark::Line(points, ink, width) => {
                self.surface.line(&frame.place_all(points), *ink, *width)
            }
            Mark::Dashed(points, ink) => self.surface.dashes(&frame.place_all(points), *ink),
            Mark::Area(points, ink) => self.surface.area(&frame.place_all(points), *ink),
            Mark::Bar(from, to, ink) => {
                let [[x1, y1], [x2, y2]] = frame.place_all(&[*from, *to])[..] else { return };
                // The smallest bar still shows.
                let (left, right) = (x1.min(x2), x1.max(x2).max(x1.min(x2) + 1.5));
                self.surface.area(&[[left, y1], [right, y1], [right, y2], [left, y2]], *ink);
            }
            Mark::Dot(at, ink, radius) if (at[0] + at[1]).is_finite() => {
                self.surface.disc(frame.place(*at), *radius, *ink)
            }
            Mark::Label(at, text) if self.surface.measure(text) <= label_room => {
                self.surface.text(text, frame.place(*at), Align::Centre, Ink::Text)
            }
            Mark::Dot(..) | Mark::Label(..) => {}
        }
    }

    fn widest<'t>(&self, texts: impl Iterator<Item = &'t String>) -> f64 {
        texts.map(|text| self.surface.measure(text)).fold(0.0, f64::max)
    }

    fn fitted_text(&mut self, text: &str, room: f64, at: Point, align: Align, ink: Ink) {
        if !text.is_empty() {
            let text = fitted(self.surface, text, room);
            self.surface.text(&text, at, align, ink);
        }
    }
}

/// The height of each row, with a third line where a label is likely to wrap above its note.
fn row_height(rows: &[Row], width: f64) -> f64 {
    let characters = LABEL_SHARE * width / (0.55 * FONT);
    let wraps = |row: &Row| !row.note.is_empty() && row.label.chars().count() as f64 > characters;
    if rows.iter().any(wraps) { ROW + LINE } else { ROW }
}

/// As many words of `text` as fit `room`, and the rest.
fn two_lines<'t>(surface: &dyn Surface, text: &'t str, room: f64) -> (&'t str, &'t str) {
    if surface.measure(text) <= room {
        return (text, "");
    }
    let spaces = text.match_indices(' ').map(|(at, _)| at);
    let fitting = spaces.take_while(|&at| surface.measure(&text[..at]) <= room);
    fitting.last().map_or((text, ""), |at| (&text[..at], &text[at + 1..]))
}

/// `text`, cut short if it is wider than `room`.
pub(super) fn fitted(surface: &dyn Surface, text: &str, room: f64) -> String {
    let mut kept: String = text.chars().take(LONGEST).collect();
    if surface.measure(&kept) <= room {
        return kept;
    }
    while kept.pop().is_some() && surface.measure(&kept) + FONT > room {}
    format!("{}…", kept.trim_end())
}

fn grid_ink(value: f64) -> Ink {
    if value == 0.0 { Ink::Muted } else { Ink::Grid }
}

/// The least of 1, 2 and 5 times a power of ten that is at least `rough`.
pub(super) fn round_step(rough: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(rough).floor());
    let enough = |step: &f64| *step >= rough * (1.0 - 1e-9);
    [power, 2.0 * power, 5.0 * power].into_iter().find(enough).unwrap_or(10.0 * power)
}

/// Round values within a span, in at most `most` steps, each with its label.
fn ticks([low, high]: [f64; 2], most: usize) -> Vec<(f64, String)> {
    if !(high - low).is_normal() || high < low {
        return Vec::new();
    }
    let step = round_step((high - low) / most as f64);
    let first = (low / step - 1e-9).ceil();
    let values = (0..=most).map(|index| (first + index as f64) * step);
    let inside = values.filter(|&value| value <= high + 1e-9 * step);
    inside.map(|value| (value, significant(value, 9).replace('-', "−"))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_inside_the_span() {
        let labels = |span| ticks(span, 5).into_iter().map(|(_, label)| label).collect::<Vec<_>>();
        assert_eq!(labels([0.0, 1.0]), ["0", "0.2", "0.4", "0.6", "0.8", "1"]);
        assert_eq!(labels([-7.0, 13.0]), ["−5", "0", "5", "10"]);
        assert!(labels([3.0, 3.0]).is_empty() && labels([0.0, f64::NAN]).is_empty());
    }
}
