//! Symbols and expressions as markup. It wraps like text, which MathML does not.

use bondline::expr::Math;
use leptos::prelude::*;

use crate::elements::list;

const ROOT_SIGN: &str = concat!(
    r#"<svg viewBox="0 0 10 20" preserveAspectRatio="none">"#,
    r#"<path d="M0 13l2-1 3 8 5-20"/></svg>"#
);

/// A symbol, with what follows its first `_` as a subscript. Each side of a `/` has its own.
pub fn symbol(symbol: &str) -> AnyView {
    // Elements, unlike `inner_html`, stay as they are when the view around them is drawn again.
    let side = |side: &str| {
        let (letter, index) = side.split_once('_').unwrap_or((side, ""));
        view! { <i>{letter.to_owned()}</i><sub>{index.to_owned()}</sub> }.into_any()
    };
    let sides = match symbol.split_once('/') {
        Some((over, under)) => list([side(over), "/".into_any(), side(under)]),
        None => side(symbol),
    };
    view! { <span class="symbol">{sides}</span> }.into_any()
}

/// An expression, with stacked fractions and raised powers.
pub fn expression(math: &Math) -> AnyView {
    let (spoken, markup) = (math.to_string(), markup(math));
    view! { <span class="math" role="math" aria-label=spoken inner_html=markup></span> }.into_any()
}

/// Text that is safe between tags.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn markup(math: &Math) -> String {
    let span = |class: &str, inner: String| format!("<span class=\"{class}\">{inner}</span>");
    match math {
        Math::Number(text) | Math::Text(text) => escaped(text),
        Math::Symbol(symbol) => match (symbol.split_once('/'), symbol.split_once('_')) {
            (Some((over, under)), _) => {
                markup(&Math::Symbol(over.into())) + "/" + &markup(&Math::Symbol(under.into()))
            }
            (None, Some((letter, index))) => {
                format!("<i>{}</i><sub>{}</sub>", escaped(letter), escaped(index))
            }
            (None, None) => format!("<i>{}</i>", escaped(symbol)),
        },
        Math::Row(parts) => parts.iter().map(markup).collect(),
        Math::Brackets(inner) if inner.is_tall() => span("brackets", markup(inner)),
        Math::Brackets(inner) => format!("({})", markup(inner)),
        Math::Fraction(over, under) => {
            span("fraction", span("over", markup(over)) + &span("under", markup(under)))
        }
        Math::Root(inner) => span("root", ROOT_SIGN.to_owned() + &span("radicand", markup(inner))),
        Math::Power(base, exponent) if exponent.is_tall() => {
            format!("{}<sup>{}</sup>", markup(base), escaped(&exponent.to_string()))
        }
        Math::Power(base, exponent) => format!("{}<sup>{}</sup>", markup(base), markup(exponent)),
    }
}
