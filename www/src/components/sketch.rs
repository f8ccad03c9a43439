use bondline::calculator::Case;
use bondline::calculator::sketch::{self, Anchor, HEIGHT, Material, Point, Shape, WIDTH};
use leptos::prelude::*;

use super::math::escaped;
use super::{Answer, Calculation};
use crate::elements::{Card, Shown, keyed, list, text};

/// The dimensioned drawing of the case. While the inputs are wrong it shows the example's shape,
/// without numbers.
#[component]
pub fn Sketch(
    /// The calculation.
    calculation: Calculation,
) -> impl IntoView {
    let markup = text(move || {
        let (shown, case) = (calculation.shown.get(), calculation.case.get().ok());
        let Some(draw) = shown.calculator.sketch else { return String::new() };
        let sketch = draw(&case.clone().unwrap_or_else(|| shown.calculator.example()));
        Pen { shown, case, focus: calculation.focus.get() }.svg(&sketch)
    });
    view! { <div class="sketch" part="sketch" inner_html=markup></div> }
}

/// The drawings of the answer's check, if its calculator has any.
#[component]
pub fn Drawings(
    /// The calculation.
    calculation: Calculation,
) -> impl IntoView {
    let markup = Memo::new(move |_| {
        let pen = Pen { shown: calculation.shown.get(), case: None, focus: "" };
        let mut markup = String::new();
        if let Ok(Answer { case, assessment, .. }) = &*calculation.answer.read() {
            markup.extend(case.drawings(&assessment.context).iter().map(|it| pen.svg(it)));
        }
        markup
    });
    let has_any = Memo::new(move |_| !markup.read().is_empty());
    let card = move || {
        view! {
            <Card part="drawings" heading="At the design resistance">
                <div class="sketch" inner_html=text(move || markup.get())></div>
            </Card>
        }
        .into_any()
    };
    keyed(has_any, move || list(has_any.get().then(card)))
}

struct Pen {
    shown: Shown,
    case: Option<Case>,
    focus: &'static str,
}

impl Pen {
    fn svg(&self, sketch: &sketch::Sketch) -> String {
        format!(
            r#"<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{}">{}</svg>"#,
            escaped(sketch.description).replace('"', "&quot;"),
            sketch.shapes.iter().map(|shape| self.shape(shape)).collect::<String>()
        )
    }

    fn shape(&self, shape: &Shape) -> String {
        match shape {
            Shape::Block([a, b], [c, d], material) => {
                path(class(*material), &[[*a, *b], [*c, *b], [*c, *d], [*a, *d]], "z")
            }
            Shape::Polygon(corners, material) => path(class(*material), corners, "z"),
            Shape::Disc([x, y], radius, material) => {
                format!(
                    r#"<circle class="{}" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#,
                    class(*material)
                )
            }
            Shape::Line(points) => path("line", points, ""),
            Shape::Guide(from, to) => path("guide", &[*from, *to], ""),
            Shape::Curve(points, material) => {
                path(&format!("curve of-{}", class(*material)), points, "")
            }
            &Shape::Amount { at, anchor, symbol, value, unit, is_limit } => {
                let amount = if is_limit { Shown::safe_quantity } else { Shown::quantity };
                let amount = escaped(&amount(self.shown, value, unit));
                let anchor = match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                label("amount", at, anchor, &format!("{} {amount}", subscripted(symbol)))
            }
            Shape::Force(tail, tip, name) => force(*tail, *tip, name),
            Shape::Dimension(from, to, name) => self.dimension(*from, *to, name),
            Shape::Caption(at, words) => label("caption", *at, "middle", &escaped(words)),
        }
    }

    fn dimension(&self, from: Point, to: Point, name: &str) -> String {
        let Some(input) = self.shown.calculator.input(name) else { return String::new() };
        let value = self
            .case
            .as_ref()
            .and_then(|case| case.get(name))
            .map(|value| self.shown.input(input, value));
        let words =
            format!("{} {}", subscripted(input.symbol), escaped(&value.unwrap_or_default()));
        let [x, y] = [0, 1].map(|axis| f64::midpoint(from[axis], to[axis]));
        let level = (to[0] - from[0]).abs() > (to[1] - from[1]).abs();
        let (words, [dx, dy]) = match level {
            true => (label("", [x, y - 10.0], "middle", &words), [0.0, 4.0]),
            false => (label("", [x + 7.0, y], "start", &words), [4.0, 0.0]),
        };
        let ticks =
            [from, to].map(|[x, y]| path("", &[[x - dx, y - dy], [x + dx, y + dy]], "")).concat();
        let class = if name == self.focus { "dimension active" } else { "dimension" };
        format!(r#"<g class="{class}">{}{ticks}{words}</g>"#, path("", &[from, to], ""))
    }
}

fn force(tail: Point, tip: Point, name: &str) -> String {
    let length = libm::hypot(tip[0] - tail[0], tip[1] - tail[1]).max(1.0);
    let [dx, dy] = [0, 1].map(|axis| (tip[axis] - tail[axis]) / length);
    let beside = |along: f64, across: f64| {
        [tip[0] + along * dx - across * dy, tip[1] + along * dy + across * dx]
    };
    let (shaft, head) =
        (path("", &[tail, beside(-8.0, 0.0)], ""), [tip, beside(-9.0, 3.5), beside(-9.0, -3.5)]);
    let at = if dx.abs() > dy.abs() {
        beside(12.0, 0.0)
    } else {
        [tip[0] + 14.0, f64::midpoint(tail[1], tip[1])]
    };
    format!(
        r#"<g class="force">{shaft}{}{}</g>"#,
        path("", &head, "z"),
        label("", at, "middle", &subscripted(name))
    )
}

fn path(class: &str, points: &[Point], end: &str) -> String {
    let points: Vec<String> = points.iter().map(|[x, y]| format!("{x:.1} {y:.1}")).collect();
    format!(r#"<path class="{class}" d="M{}{end}"/>"#, points.join("L"))
}

fn label(class: &str, [x, y]: Point, anchor: &str, markup: &str) -> String {
    format!(
        r#"<text class="{class}" x="{x:.1}" y="{:.1}" text-anchor="{anchor}">{markup}</text>"#,
        y + 4.5
    )
}

fn subscripted(symbol: &str) -> String {
    let (letter, index) = symbol.split_once('_').unwrap_or((symbol, ""));
    format!(
        "<tspan class='letter'>{}</tspan><tspan class='index' dy='3'>{}&#8203;</tspan>\
         <tspan dy='-3'>&#8203;</tspan>",
        escaped(letter),
        escaped(index)
    )
}

const fn class(material: Material) -> &'static str {
    match material {
        Material::Concrete => "concrete",
        Material::Frp => "frp",
        Material::Adhesive => "adhesive",
        Material::Steel => "steel",
        Material::Rust => "rust",
        Material::Void => "void",
    }
}
