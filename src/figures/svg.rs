//! A [`Plot`] as an SVG file for paper: on white, with its title and its legend.

use super::draw::fitted;
use super::{Align, FONT, Ink, Plot, Point, Side, Surface};

/// The width of a chart, without its margins.
const WIDTH: f64 = 680.0;
const SQUARE_WIDTH: f64 = 480.0;
/// The room for a matrix's names, and for each of its columns.
const MATRIX_NAMES: f64 = 200.0;
const MATRIX_COLUMN: f64 = 46.0;
const MARGIN: f64 = 16.0;
/// The height of a line of the title or of the legend.
const LINE: f64 = 20.0;
/// The room for a legend's swatch.
const SWATCH: f64 = 18.0;

impl Plot {
    /// The text of its SVG file. All of its words are written as text, whatever they hold.
    pub fn svg(&self) -> String {
        let width = match &self.y {
            Side::Square(_) => SQUARE_WIDTH,
            Side::Matrix { columns, .. } => {
                WIDTH.max(MATRIX_NAMES + MATRIX_COLUMN * columns.len() as f64)
            }
            _ => WIDTH,
        };
        let mut svg = Svg { elements: String::new(), top: 0.0 };
        svg.title(&self.title, width);
        self.draw(width, &mut svg);
        svg.top += self.height(width);
        svg.legend(&self.legend, width);

        let (width, height) = (width + 2.0 * MARGIN, (svg.top + 2.0 * MARGIN).ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" font-size=\"{FONT}\" \
             font-family=\"Arial, Helvetica, 'Liberation Sans', sans-serif\">\n\
             <title>{title}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n\
             <g transform=\"translate({MARGIN} {MARGIN})\" stroke-linejoin=\"round\">\n\
             {elements}</g>\n</svg>\n",
            title = escaped(&self.title),
            elements = svg.elements,
        )
    }
}

struct Svg {
    elements: String,
    /// How far down the part that is being drawn starts.
    top: f64,
}

impl Svg {
    fn title(&mut self, title: &str, width: f64) {
        let mut lines = vec![String::new()];
        for word in title.split_whitespace() {
            let line = lines.pop().unwrap_or_default();
            let longer = format!("{line} {word}");
            if line.is_empty() || self.measure(&longer) <= width {
                lines.push(longer.trim_start().into());
            } else {
                lines.extend([line, word.into()]);
            }
        }
        for line in lines {
            let line = fitted(self, &line, width);
            self.text(&line, [0.0, LINE / 2.0], Align::Left, Ink::Text);
            self.top += LINE;
        }
        self.top += LINE / 2.0;
    }

    fn legend(&mut self, entries: &[(Ink, String)], width: f64) {
        let mut x = 0.0;
        for (ink, label) in entries {
            let label = fitted(self, label, width - SWATCH);
            let length = SWATCH + self.measure(&label);
            if x > 0.0 && x + length > width {
                (x, self.top) = (0.0, self.top + LINE);
            }
            self.area(&[[x, 8.0], [x + 12.0, 8.0], [x + 12.0, 20.0], [x, 20.0]], *ink);
            self.text(&label, [x + SWATCH, 14.0], Align::Left, Ink::Text);
            x += length + SWATCH;
        }
        if !entries.is_empty() {
            self.top += LINE;
        }
    }

    fn points(&self, points: &[Point]) -> String {
        let pairs = points.iter().map(|[x, y]| format!("{x:.1},{:.1}", y + self.top));
        format!("points=\"{}\"", pairs.collect::<Vec<_>>().join(" "))
    }

    fn polyline(&mut self, points: &[Point], ink: Ink, style: &str) {
        let (points, stroke) = (self.points(points), paint("stroke", ink));
        self.elements += &format!("<polyline {points} fill=\"none\" {stroke} {style}/>\n");
    }
}

impl Surface for Svg {
    /// A file cannot ask its reader's font, so this is Arial's width, a little generously.
    fn measure(&self, text: &str) -> f64 {
        let ems = |character: char| match character {
            ' ' | '\u{a0}' | ',' | '.' | ':' | 'i' | 'j' | 'l' | 'f' | 't' | '/' => 0.3,
            'r' | '(' | ')' | '-' => 0.36,
            'm' | 'w' | 'M' | 'W' | '%' => 0.9,
            'A'..='Z' => 0.72,
            '\u{2e80}'.. => 1.0,
            _ => 0.57,
        };
        FONT * text.chars().map(ems).sum::<f64>()
    }

    fn text(&mut self, text: &str, [x, y]: Point, align: Align, ink: Ink) {
        let anchor = match align {
            Align::Left => "start",
            Align::Centre => "middle",
            Align::Right => "end",
        };
        let baseline = y + self.top + 0.35 * FONT;
        self.elements += &format!(
            "<text x=\"{x:.1}\" y=\"{baseline:.1}\" text-anchor=\"{anchor}\" {}>{}</text>\n",
            paint("fill", ink),
            escaped(text)
        );
    }

    fn line(&mut self, points: &[Point], ink: Ink, width: f64) {
        self.polyline(points, ink, &format!("stroke-width=\"{width}\""));
    }

    fn dashes(&mut self, points: &[Point], ink: Ink) {
        self.polyline(points, ink, "stroke-width=\"2\" stroke-dasharray=\"6 4\"");
    }

    fn area(&mut self, points: &[Point], ink: Ink) {
        self.elements += &format!("<polygon {} {}/>\n", self.points(points), paint("fill", ink));
    }

    fn disc(&mut self, [x, y]: Point, radius: f64, ink: Ink) {
        let (y, fill) = (y + self.top, paint("fill", ink));
        self.elements += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" {fill}/>\n");
    }
}

/// The attributes that give a `fill` or a `stroke` its ink.
fn paint(attribute: &str, ink: Ink) -> String {
    let [red, green, blue] = ink.colour(paper_colour);
    let colour = format!("{attribute}=\"#{red:02x}{green:02x}{blue:02x}\"");
    match ink.opacity() {
        1.0 => colour,
        opacity => format!("{colour} {attribute}-opacity=\"{opacity:.2}\""),
    }
}

/// The colours of the page's light theme.
fn paper_colour(name: &str) -> [u8; 3] {
    let hex: u32 = match name {
        "muted" => 0x4a5b68,
        "grid" => 0xd8dfe4,
        "shade" => 0x7d8d99,
        "main" | "band" => 0x0d5a8c,
        "design" => 0x0f6537,
        "up" => 0x1a73b0,
        "down" => 0xcf5410,
        "a" => 0x8a56b8,
        "b" => 0xa87900,
        "c" => 0xc2457d,
        "d" => 0x12908f,
        "e" => 0x7a6652,
        _ => 0x13212c,
    };
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

/// `text` as the content of an element, without the characters that XML forbids.
fn escaped(text: &str) -> String {
    let forbidden =
        |character: char| character.is_control() || "\u{fffe}\u{ffff}".contains(character);
    text.replace(forbidden, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
