//! What Size tries: the case's own product, in stock widths.

use crate::calculator::{Case, Layout};
use crate::calculators::stock;
use crate::number::rounded;
use crate::numerics::sort_by;
use crate::units::System;

/// The most plates, sheets or grooves that Size sets side by side.
const MOST_ABREAST: u32 = 12;
/// A section wider than this many heights is a strip of slab, which has no sides to wrap.
const WIDEST_BEAM: f64 = 2.0;

/// Each stock layout, the lightest first. A beam on a span tries each again with U-wraps.
pub fn all(case: &Case, system: System) -> Vec<Layout> {
    let mut sizes = match case.choice("system") {
        Some("nsm") => in_grooves(system),
        _ => on_the_face(case, system),
    };
    let area = |(width, plies): &(f64, f64)| rounded(width * plies, 9);
    sort_by(&mut sizes, |a, b| area(a).total_cmp(&area(b)).then(a.1.total_cmp(&b.1)));
    sizes.dedup();

    let is_slab = case.get("b_mm") > case.get("h_mm").map(|height| WIDEST_BEAM * height);
    let may_wrap =
        !is_slab && case.get("span_mm").is_some() && case.choice("end_wraps") == Some("no");
    let mut layouts = Vec::new();
    for (width, plies) in sizes {
        layouts.push(vec![("bf_mm", width), ("plies", plies)]);
        if may_wrap {
            layouts.push(vec![("bf_mm", width), ("plies", plies), ("end_wraps", 1.0)]);
        }
    }
    layouts
}

/// Those of them that have the case's own number of plies.
pub fn widths(case: &Case, system: System) -> Vec<Layout> {
    let plies = ("plies", case.get("plies").unwrap_or(1.0));
    let mut layouts = all(case, system);
    layouts.retain(|layout| layout.contains(&plies));
    for layout in &mut layouts {
        layout.retain(|change| *change != plies);
    }
    layouts
}

/// The width of a strip, and the number of strips.
fn in_grooves(system: System) -> Vec<(f64, f64)> {
    let mut sizes = Vec::new();
    for width in stock::strip_widths(system) {
        sizes.extend((1..=MOST_ABREAST).map(|strips| (width, f64::from(strips))));
    }
    sizes
}

/// The width of equal pieces side by side, and the number of plies.
fn on_the_face(case: &Case, system: System) -> Vec<(f64, f64)> {
    let face = case.get("b_mm").unwrap_or_default();
    let mut sizes = Vec::new();
    for piece in stock::widths(case, system) {
        let totals = (1..=MOST_ABREAST).map(|count| rounded(f64::from(count) * piece, 9));
        for width in totals.take_while(|width| *width <= face) {
            sizes.extend(stock::plies(case).into_iter().map(|plies| (width, plies)));
        }
    }
    sizes
}
