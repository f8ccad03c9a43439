//! What a table of tests holds, before any model sees it.

use super::histogram::histogram;
use super::quantity::{Quantity, cell, short};
use super::{Axis, Figure, Ink, Plot, Row, Side, Values};
use crate::learners::diagnostics::variance_inflation;
use crate::model::Tests;
use crate::number::significant;
use crate::numerics::{Columns, stats};
use crate::units::System;

/// Summary statistics, the correlation matrix, variance inflation, and a histogram of each column.
pub fn figures(tests: &Tests, system: System) -> Vec<Figure> {
    let quantities = columns(tests, system);
    let inputs = &quantities[..quantities.len() - 1];
    let mut figures = vec![
        Figure::table("summary", "Summary statistics", summary(&quantities)),
        correlations(&quantities),
        inflation(inputs),
    ];
    figures.extend(quantities.iter().map(distribution));
    figures
}

/// The inputs that the tests give, then what they measured.
pub(super) fn columns(tests: &Tests, system: System) -> Vec<Quantity> {
    let mut quantities = Quantity::inputs(tests, system);
    quantities.push(Quantity::measured(tests, system));
    quantities
}

/// The statistics of each quantity that is a number.
pub(super) fn summary(quantities: &[Quantity]) -> Values {
    let mut table = Values::new(&[
        "Quantity",
        "Tests",
        "Least",
        "Lower quartile",
        "Median",
        "Upper quartile",
        "Greatest",
        "Mean",
        "Standard deviation",
        "Skewness",
        "Excess kurtosis",
    ]);
    for quantity in quantities.iter().filter(|quantity| quantity.choices.is_empty()) {
        let values = quantity.present();
        let quartiles = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| stats::quantile(&values, share));
        let shape = [standard_moment(&values, 3), standard_moment(&values, 4) - 3.0];
        let deviation = if quantity.varies() { stats::sd(&values) } else { 0.0 };
        let numbers = [&quartiles[..], &[stats::mean(&values), deviation], &shape];
        let mut row = vec![quantity.title(), values.len().to_string()];
        for number in numbers.concat() {
            let known = number.is_finite() && !values.is_empty();
            row.push(if known { significant(number, 4) } else { String::new() });
        }
        table.push(row);
    }
    table
}

/// A central moment over that power of the population's standard deviation.
fn standard_moment(values: &[f64], order: i32) -> f64 {
    if stats::is_constant(values) {
        return f64::NAN;
    }
    let mean = stats::mean(values);
    let moment = |order: i32| {
        values.iter().map(|value| (value - mean).powi(order)).sum::<f64>() / values.len() as f64
    };
    moment(order) / moment(2).sqrt().powi(order)
}

fn distribution(quantity: &Quantity) -> Figure {
    let (title, values) = (format!("Histogram: {}", quantity.label), quantity.present());
    let plot = if quantity.choices.is_empty() {
        histogram(title, quantity.title(), "Tests", &values)
    } else {
        let mut bars = Vec::new();
        for (place, choice) in quantity.choices.iter().enumerate() {
            let count = values.iter().filter(|&&value| value == place as f64).count();
            bars.push((Row { value: count.to_string(), ..Row::named(choice.label) }, count as f64));
        }
        Plot::bars(&title, "Tests".into(), bars)
    };
    let figure = Figure::plot(format!("histogram-{}", quantity.name), plot);
    match values.first() {
        Some(&only) if !quantity.varies() => {
            figure.noted(format!("Every test that gives it has {}.", quantity.words(only)))
        }
        _ => figure,
    }
}

fn correlations(quantities: &[Quantity]) -> Figure {
    const TITLE: &str = "Correlation matrix (Pearson)";
    // The order of more than two choices means nothing.
    let (usable, left_out): (Vec<&Quantity>, Vec<&Quantity>) =
        quantities.iter().partition(|quantity| quantity.varies() && quantity.choices.len() <= 2);
    if usable.len() < 2 {
        return Figure::missing("correlation", TITLE, "Fewer than two columns of numbers vary.");
    }
    let numbered = (1..).zip(&usable);
    let rows = numbered.map(|(number, it)| Row::named(format!("{number}. {}", it.label))).collect();
    let columns = (1..=usable.len()).map(|number| number.to_string()).collect();
    let axis = Axis::around("The same quantities, by number".into(), &[]);
    let mut plot = Plot::new(TITLE, axis, Side::Matrix { rows, columns });
    plot.legend = vec![(Ink::Signed(-1.0), "−1".into()), (Ink::Signed(1.0), "+1".into())];
    plot.table = Values::new(&["Quantity"]);
    plot.table.head.extend(usable.iter().map(|quantity| quantity.title()));
    for (row, first) in usable.iter().enumerate() {
        let mut cells = vec![first.title()];
        for (column, second) in usable.iter().enumerate() {
            let r = correlation(first, second);
            if r.is_finite() {
                let words = format!("{} and {}: {r:.2}", first.label, second.label);
                plot.add_cell([column, row], Ink::Signed(r), format!("{r:.2}"), words);
            }
            cells.push(cell(r));
        }
        plot.table.push(cells);
    }
    let reason = "constant or have more than two choices";
    Figure::plot("correlation", plot).noted(left_out_note(&left_out, reason))
}

/// Pearson's correlation over the tests that give both, or NaN if either is constant there.
fn correlation(first: &Quantity, second: &Quantity) -> f64 {
    let pairs = first.values.iter().copied().zip(second.values.iter().copied());
    let (a, b): (Vec<f64>, Vec<f64>) = pairs.filter(|(a, b)| (a + b).is_finite()).unzip();
    if stats::is_constant(&a) || stats::is_constant(&b) {
        return f64::NAN;
    }
    stats::correlation(&a, &b)
}

fn inflation(inputs: &[Quantity]) -> Figure {
    const TITLE: &str = "Variance inflation";
    let (usable, left_out): (Vec<&Quantity>, Vec<&Quantity>) =
        inputs.iter().partition(|it| it.varies() && !it.has_gaps() && it.choices.len() <= 2);
    if usable.len() < 2 {
        return Figure::missing("inflation", TITLE, "Fewer than two complete inputs vary.");
    }
    let tests = usable[0].values.len();
    let x = Columns::from_fn(tests, usable.len(), |row, column| usable[column].values[row]);
    let mut bars = Vec::new();
    for (input, factor) in usable.iter().zip(variance_inflation(&x)) {
        let value = if factor.is_finite() { short(factor) } else { "infinite".into() };
        bars.push((Row { value, ..Row::named(input.label) }, factor));
    }
    let left_out = left_out_note(&left_out, "constant, have gaps or have more than two choices");
    Figure::plot("inflation", Plot::bars(TITLE, "Variance inflation factor".into(), bars))
        .noted(format!("Above 10, the other inputs nearly determine an input. {left_out}"))
}

fn left_out_note(quantities: &[&Quantity], reason: &str) -> String {
    if quantities.is_empty() {
        return String::new();
    }
    let labels: Vec<&str> = quantities.iter().map(|quantity| quantity.label).collect();
    format!("Left out, because they are {reason}: {}.", labels.join("; "))
}
