//! Paints a [`Plot`] with plotters. Layout is in CSS pixels, and every position is scaled to the screen's own.

use std::collections::BTreeMap;

use bondline::number::significant;
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBAColor, ShapeStyle, TextStyle};
use plotters_backend::DrawingBackend;
use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, CssStyleDeclaration, HtmlCanvasElement};

use super::{Axis, Ink, Mark, Plot, Point, Row, Side};

const FONT: f64 = 13.0;
const ROW: f64 = 38.0;
/// The room under the marks, for the ticks and the title.
const FOOT: f64 = 44.0;
/// On a sheet a chart is laid out for the printed page, whatever screen it is printed from.
const PAPER_WIDTH: f64 = 680.0;

/// The part of the canvas that the marks fill, and the values at its edges.
#[derive(Debug, Clone, Copy, Default)]
struct Frame {
    /// Left and right, then bottom and top, in CSS pixels.
    edges: [[f64; 2]; 2],
    spans: [[f64; 2]; 2],
}

impl Frame {
    /// Where a point lies, in CSS pixels.
    fn place(&self, point: Point) -> Point {
        [0, 1].map(|axis| {
            let ([from, to], [low, high]) = (self.edges[axis], self.spans[axis]);
            from + (to - from) * ((point[axis] - low) / (high - low)).clamp(0.0, 1.0)
        })
    }
}

/// Paints on one canvas at one width. It reads the font and each colour once, so a new theme needs a new painter.
pub struct Painter {
    canvas: HtmlCanvasElement,
    backend: CanvasBackend,
    context: CanvasRenderingContext2d,
    style: CssStyleDeclaration,
    family: String,
    colours: BTreeMap<&'static str, RGBAColor>,
    ratio: f64,
    width: f64,
    /// The size of the layout over that on the screen.
    zoom: f64,
    frame: Frame,
}

impl Painter {
    /// For a canvas that shows at `shown_width`, in CSS pixels.
    pub fn new(canvas: HtmlCanvasElement, shown_width: f64) -> Option<Self> {
        let window = web_sys::window()?;
        let on_paper = canvas.closest(".paper").ok().flatten().is_some();
        let (width, ratio) =
            if on_paper { (PAPER_WIDTH, 3.0) } else { (shown_width, window.device_pixel_ratio()) };
        let style = window.get_computed_style(&canvas).ok()??;
        Some(Self {
            backend: CanvasBackend::with_canvas_object(canvas.clone())?,
            context: canvas.get_context("2d").ok()??.unchecked_into(),
            family: style.get_property_value("font-family").ok()?,
            colours: BTreeMap::new(),
            zoom: width / shown_width,
            frame: Frame::default(),
            canvas,
            style,
            ratio,
            width,
        })
    }

    /// Paints `plot`, with a ring round the tip that is `chosen`.
    pub fn paint(&mut self, plot: &Plot, chosen: Option<usize>) {
        let width = self.width;
        let height = match &plot.y {
            Side::Rows(rows) => ROW * rows.len() as f64 + FOOT,
            Side::Scale(_) => (0.55 * width).clamp(250.0, 340.0).round(),
        };
        self.clear([width, height]);
        let frame = match &plot.y {
            Side::Rows(rows) => self.rows(rows, plot.x.span, width - 2.0),
            Side::Scale(axis) => self.scale(axis, plot.x.span, [width, height]),
        };
        self.level_axis(&plot.x, &frame, width);
        plot.marks.iter().for_each(|mark| self.mark(mark, &frame));
        if let Some(tip) = chosen.and_then(|chosen| plot.tips.get(chosen)) {
            let (at, style) = (self.pixel(frame.place(tip.0)), self.shape(Ink::Text, 2.0));
            _ = self.backend.draw_circle(at, (7.0 * self.ratio) as u32, &style, false);
        }
        self.frame = frame;
    }

    /// Where a point of the last plot shows, in CSS pixels.
    pub fn place(&self, point: Point) -> Point {
        self.frame.place(point).map(|length| length / self.zoom)
    }

    /// Giving a canvas its size lays the page out again, so that is only done for a new size.
    fn clear(&self, size: Point) {
        let (width, height) = self.pixel(size);
        if (self.canvas.width(), self.canvas.height()) != (width as u32, height as u32) {
            self.canvas.set_width(width as u32);
            self.canvas.set_height(height as u32);
        }
        self.context.clear_rect(0.0, 0.0, width.into(), height.into());
        self.context.set_line_join("round");
        self.context.set_font(&format!("normal {}px {}", FONT * self.ratio, self.family));
    }

    fn rows(&mut self, rows: &[Row], span: [f64; 2], width: f64) -> Frame {
        let widest = |text: fn(&Row) -> &String| {
            rows.iter().map(|row| self.measure(text(row))).fold(0.0, f64::max)
        };
        let left = widest(|row| &row.label).max(widest(|row| &row.note)).min(0.48 * width) + 10.0;
        let (right, count) = (width - widest(|row| &row.value) - 12.0, rows.len() as f64);
        for (at, row) in rows.iter().enumerate() {
            let (y, shift) = (ROW * (at as f64 + 0.5), if row.note.is_empty() { 0.0 } else { 8.0 });
            self.text(
                &self.fitted(&row.label, left - 9.0),
                [0.0, y - shift],
                HPos::Left,
                Ink::Text,
            );
            self.text(
                &self.fitted(&row.note, left - 9.0),
                [0.0, y + shift],
                HPos::Left,
                Ink::Muted,
            );
            self.text(&row.value, [width, y], HPos::Right, Ink::Text);
        }
        Frame { edges: [[left, right], [ROW * count, 0.0]], spans: [span, [count - 0.5, -0.5]] }
    }

    fn scale(&mut self, axis: &Axis, span: [f64; 2], [width, height]: Point) -> Frame {
        let ticks = ticks(axis.span, 7);
        let left = ticks.iter().map(|(_, label)| self.measure(label)).fold(0.0, f64::max) + 8.0;
        let frame = Frame {
            edges: [[left, width - 14.0], [height - FOOT, 30.0]],
            spans: [span, axis.span],
        };
        self.text(&self.fitted(&axis.title, width), [0.0, 10.0], HPos::Left, Ink::Muted);
        for (value, label) in ticks {
            let [from, to] = span.map(|x| frame.place([x, value]));
            self.line(&[from, to], if value == 0.0 { Ink::Muted } else { Ink::Grid }, 1.0);
            self.text(&label, [left - 8.0, from[1]], HPos::Right, Ink::Muted);
        }
        frame
    }

    fn level_axis(&mut self, axis: &Axis, frame: &Frame, width: f64) {
        let [[left, right], [bottom, top]] = frame.edges;
        for (value, label) in ticks(axis.span, ((right - left) / 48.0).clamp(3.0, 9.0) as usize) {
            let [x, _] = frame.place([value, 0.0]);
            self.line(
                &[[x, top], [x, bottom + 4.0]],
                if value == 0.0 { Ink::Muted } else { Ink::Grid },
                1.0,
            );
            self.text(&label, [x, bottom + 14.0], HPos::Center, Ink::Muted);
        }
        let title = self.fitted(&axis.title, width);
        let middle = f64::midpoint(left, right).min(width - self.measure(&title) / 2.0);
        self.text(&title, [middle, bottom + 34.0], HPos::Center, Ink::Muted);
    }

    fn mark(&mut self, mark: &Mark, frame: &Frame) {
        let placed = |points: &[Point]| -> Vec<Point> {
            points
                .iter()
                .filter(|[x, y]| (x + y).is_finite())
                .map(|&point| frame.place(point))
                .collect()
        };
        match mark {
            Mark::Line(points, ink, width) => self.line(&placed(points), *ink, *width),
            Mark::Dashed(points, ink) => {
                let dashes =
                    js_sys::Array::of2(&(6.0 * self.ratio).into(), &(4.0 * self.ratio).into());
                _ = self.context.set_line_dash(&dashes);
                self.line(&placed(points), *ink, 2.0);
                _ = self.context.set_line_dash(&js_sys::Array::new());
            }
            Mark::Area(points, ink) => {
                let (pixels, style) = (self.pixels(&placed(points)), self.shape(*ink, 1.0));
                _ = self.backend.fill_polygon(pixels, &style);
            }
            Mark::Bar(from, to, ink) => {
                let ([a, b], style) = (
                    [from, to].map(|corner| self.pixel(frame.place(*corner))),
                    self.shape(*ink, 1.0),
                );
                let right = a.0.max(b.0).max(a.0.min(b.0) + (1.5 * self.ratio).ceil() as i32);
                _ = self.backend.draw_rect(
                    (a.0.min(b.0), a.1.min(b.1)),
                    (right, a.1.max(b.1)),
                    &style,
                    true,
                );
            }
            Mark::Dot(at, ink, radius) => {
                let style = self.shape(*ink, 1.0);
                for at in self.pixels(&placed(&[*at])) {
                    _ = self.backend.draw_circle(
                        at,
                        (radius * self.ratio).round() as u32,
                        &style,
                        true,
                    );
                }
            }
        }
    }

    fn line(&mut self, points: &[Point], ink: Ink, width: f64) {
        let (pixels, style) = (self.pixels(points), self.shape(ink, width));
        // A line of odd width is only sharp through the middle of a pixel.
        let half = f64::from(style.stroke_width % 2) / 2.0;
        _ = self.context.translate(half, half);
        _ = self.backend.draw_path(pixels, &style);
        _ = self.context.translate(-half, -half);
    }

    fn text(&mut self, text: &str, at: Point, align: HPos, ink: Ink) {
        let (color, at) = (self.colour(ink).to_backend_color(), self.pixel(at));
        let font =
            FontDesc::new(FontFamily::Name(&self.family), FONT * self.ratio, FontStyle::Normal);
        _ = self.backend.draw_text(
            text,
            &TextStyle { font, color, pos: Pos::new(align, VPos::Center) },
            at,
        );
    }

    /// The canvas measures, because plotters would do so in the host's document and under its styles.
    fn measure(&self, text: &str) -> f64 {
        self.context.measure_text(text).map_or(0.0, |metrics| metrics.width() / self.ratio)
    }

    fn fitted(&self, text: &str, room: f64) -> String {
        let mut kept: String = text.chars().take(120).collect();
        if self.measure(&kept) <= room {
            return kept;
        }
        while kept.pop().is_some() && self.measure(&kept) + FONT > room {}
        format!("{}…", kept.trim_end())
    }

    fn pixel(&self, [x, y]: Point) -> (i32, i32) {
        ((x * self.ratio).round() as i32, (y * self.ratio).round() as i32)
    }

    fn pixels(&self, points: &[Point]) -> Vec<(i32, i32)> {
        points.iter().map(|&point| self.pixel(point)).collect()
    }

    fn shape(&mut self, ink: Ink, width: f64) -> ShapeStyle {
        self.colour(ink).stroke_width((width * self.ratio).round() as u32)
    }

    fn colour(&mut self, ink: Ink) -> RGBAColor {
        if let Ink::Level(level) = ink {
            let (low, high) = (self.colour(Ink::Up), self.colour(Ink::Down));
            let mix = |low: u8, high: u8| {
                (f64::from(low) + level * (f64::from(high) - f64::from(low))) as u8
            };
            return RGBAColor(mix(low.0, high.0), mix(low.1, high.1), mix(low.2, high.2), 0.85);
        }
        *self.colours.entry(ink.name()).or_insert_with(|| {
            // The canvas turns any opaque sRGB colour into #rrggbb.
            let given = self
                .style
                .get_property_value(&format!("--chart-{}", ink.name()))
                .unwrap_or_default();
            self.context.set_fill_style_str(&given);
            let hex = self.context.fill_style().as_string().unwrap_or_default();
            let [_, red, green, blue] = u32::from_str_radix(hex.trim_start_matches('#'), 16)
                .unwrap_or(0x0077_7777)
                .to_be_bytes();
            RGBAColor(
                red,
                green,
                blue,
                if matches!(ink, Ink::Band | Ink::Shade) { 0.2 } else { 1.0 },
            )
        })
    }
}

fn ticks([low, high]: [f64; 2], most: usize) -> Vec<(f64, String)> {
    if !(high - low).is_normal() || high < low {
        return Vec::new();
    }
    let values = RangedCoordf64::from(low..high).key_points(most).into_iter();
    let snapped = values.map(|value| if value.abs() < 1e-9 * (high - low) { 0.0 } else { value });
    snapped.map(|value| (value, significant(value, 6).replace('-', "−"))).collect()
}
