//! A canvas as a surface for a [`Plot`]. Every position is scaled to the screen's own pixels.

use std::cell::RefCell;

use bondline::figures::{Align, FONT, Frame, Ink, Plot, Point, Surface};
use indexmap::IndexMap;
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBAColor, ShapeStyle, TextStyle};
use plotters_backend::DrawingBackend;
use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, CssStyleDeclaration, HtmlCanvasElement};

/// On a sheet a chart is laid out for the printed page, whatever screen it is printed from.
const PAPER_WIDTH: f64 = 680.0;
/// The most texts whose widths a painter remembers.
const KEPT_WIDTHS: usize = 500;

/// Paints on one canvas at one width. It reads the font and each colour once, so a new theme needs
/// a new painter.
pub struct Painter {
    canvas: HtmlCanvasElement,
    backend: CanvasBackend,
    context: CanvasRenderingContext2d,
    style: CssStyleDeclaration,
    family: String,
    colours: IndexMap<&'static str, [u8; 3]>,
    /// The width of texts that were measured. Most of them come again at the next keystroke.
    widths: RefCell<IndexMap<String, f64>>,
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
            colours: IndexMap::new(),
            widths: RefCell::default(),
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
        self.clear([self.width, plot.height(self.width)]);
        let frame = plot.draw(self.width, self);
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
        let [red, green, blue] = ink.colour(|name| self.themed(name));
        RGBAColor(red, green, blue, ink.opacity())
    }

    /// The colour that the style sheet gives an ink.
    fn themed(&mut self, name: &'static str) -> [u8; 3] {
        *self.colours.entry(name).or_insert_with(|| {
            // The canvas turns any opaque sRGB colour into #rrggbb.
            let given = self.style.get_property_value(&format!("--chart-{name}"));
            self.context.set_fill_style_str(&given.unwrap_or_default());
            let hex = self.context.fill_style().as_string().unwrap_or_default();
            let number = u32::from_str_radix(hex.trim_start_matches('#'), 16);
            let [_, red, green, blue] = number.unwrap_or(0x0077_7777).to_be_bytes();
            [red, green, blue]
        })
    }
}

impl Surface for Painter {
    /// The canvas measures, since plotters would do so in the host's document, under its styles.
    fn measure(&self, text: &str) -> f64 {
        let mut widths = self.widths.borrow_mut();
        if let Some(&width) = widths.get(text) {
            return width;
        }
        if widths.len() >= KEPT_WIDTHS {
            widths.clear();
        }
        let width = self.context.measure_text(text).map_or(0.0, |it| it.width() / self.ratio);
        widths.insert(text.into(), width);
        width
    }

    fn text(&mut self, text: &str, at: Point, align: Align, ink: Ink) {
        let (color, at) = (self.colour(ink).to_backend_color(), self.pixel(at));
        let font =
            FontDesc::new(FontFamily::Name(&self.family), FONT * self.ratio, FontStyle::Normal);
        let align = match align {
            Align::Left => HPos::Left,
            Align::Centre => HPos::Center,
            Align::Right => HPos::Right,
        };
        let style = TextStyle { font, color, pos: Pos::new(align, VPos::Center) };
        _ = self.backend.draw_text(text, &style, at);
    }

    fn line(&mut self, points: &[Point], ink: Ink, width: f64) {
        let (pixels, style) = (self.pixels(points), self.shape(ink, width));
        // A line of odd width is only sharp through the middle of a pixel.
        let half = f64::from(style.stroke_width % 2) / 2.0;
        _ = self.context.translate(half, half);
        _ = self.backend.draw_path(pixels, &style);
        _ = self.context.translate(-half, -half);
    }

    fn dashes(&mut self, points: &[Point], ink: Ink) {
        let dashes = js_sys::Array::of2(&(6.0 * self.ratio).into(), &(4.0 * self.ratio).into());
        _ = self.context.set_line_dash(&dashes);
        self.line(points, ink, 2.0);
        _ = self.context.set_line_dash(&js_sys::Array::new());
    }

    fn area(&mut self, points: &[Point], ink: Ink) {
        let (pixels, style) = (self.pixels(points), self.shape(ink, 1.0));
        _ = self.backend.fill_polygon(pixels, &style);
    }

    fn disc(&mut self, at: Point, radius: f64, ink: Ink) {
        let (at, style) = (self.pixel(at), self.shape(ink, 1.0));
        _ = self.backend.draw_circle(at, (radius * self.ratio).round() as u32, &style, true);
    }
}
