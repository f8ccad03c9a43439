//! The way from a typical estimate to that of one case, input by input.

use super::quantity::{Quantity, titled};
use super::{Axis, Figure, Ink, Mark, Plot, Row, Side, Tip, Values};
use crate::Result;
use crate::calculator::Case;
use crate::model::Model;
use crate::numerics::sort_by;
use crate::rounding::nearest;
use crate::units::{System, Unit};

/// The explanation of one case by `model`, the greatest effect first. `name` says which case it is.
pub fn figure(model: &Model, case: &Case, name: &str, system: System) -> Result<Figure> {
    let (calculator, mut explained) = (model.calculator(), model.explain(case, None)?);
    explained.shapley.retain(|&(_, effect)| effect != 0.0);
    sort_by(&mut explained.shapley, |a, b| b.1.abs().total_cmp(&a.1.abs()));
    let one = Quantity::of_result(calculator, std::iter::once(1.0), system);
    let mut steps = Vec::new();
    for (player, effect) in explained.shapley {
        let Some(player) = calculator.player(player) else { continue };
        let place = player.places(calculator)[0];
        let note = calculator.inputs[place].show(case.values()[place], system);
        let effect = effect * one.values[0];
        let value = format!("{}{}", if effect < 0.0 { '−' } else { '+' }, nearest(effect.abs()));
        let note = if player.inputs.len() == 1 { note } else { String::new() };
        steps.push((Row { label: player.label.into(), note, value }, effect));
    }
    let plot = plot(["Typical case", name], explained.base * one.values[0], steps, one.unit);
    Ok(Figure::plot("waterfall", plot))
}

/// A bar for each of `steps` with its effect, from `base` on, between two named ends.
pub fn plot([first, last]: [&str; 2], base: f64, steps: Vec<(Row, f64)>, unit: Unit) -> Plot {
    let end = |label: &str, value: f64| Row { value: nearest(value), ..Row::named(label) };
    let (mut rows, mut totals, mut total) = (vec![end(first, base)], vec![base], base);
    for (row, effect) in steps {
        total += effect;
        rows.push(row);
        totals.push(total);
    }
    rows.push(end(last, total));
    totals.push(total);

    let title = format!("From {first} to {last}, input by input");
    let axis = Axis::around(titled("Estimate", unit), &totals);
    let mut plot = Plot::new(title, axis, Side::Rows(rows.clone()));
    plot.table =
        Values::new(&["", "Value", &titled("Effect", unit), &titled("Running total", unit)]);
    for (at, Row { label, note, value }) in rows.into_iter().enumerate() {
        let (x, y, from) = (totals[at], at as f64, totals[at.saturating_sub(1)]);
        let (is_first, is_last) = (at == 0, at + 1 == totals.len());
        if !is_last {
            plot.marks.push(Mark::Line(vec![[x, y], [x, y + 1.0]], Ink::Muted, 1.0));
        }
        let words = format!("{label} {note}").trim_end().to_owned();
        plot.tips.push(Tip([x, y], format!("{words}: {value} {}", unit.symbol())));
        if is_first || is_last {
            plot.marks.push(Mark::Dot([x, y], Ink::Text, 6.0));
            plot.table.push([label, note, String::new(), nearest(x)]);
        } else {
            let ink = if x < from { Ink::Down } else { Ink::Up };
            plot.marks.push(Mark::Bar([from, y - 0.27], [x, y + 0.27], ink));
            plot.table.push([label, note, value, nearest(x)]);
        }
    }
    plot
}
