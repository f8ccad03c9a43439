//! Several models side by side.

use super::quantity::{Quantity, cell, short};
use super::{Figure, Ink, Plot, Row, Values};
use crate::calculator::Calculator;
use crate::numerics::Metrics;
use crate::units::System;

/// One model's errors.
pub struct Entry<'a> {
    /// Its name in words.
    pub model: &'a str,
    /// What the scored tests are to it.
    pub basis: &'a str,
    /// Its errors on them.
    pub errors: Metrics,
    /// Its errors on its own training tests, if it was trained here.
    pub training: Option<Metrics>,
}

/// A bar chart of each measure of error, with a dot for each learner's figure in training.
pub fn figures(calculator: &Calculator, entries: &[Entry], system: System) -> Vec<Figure> {
    let one = Quantity::of_result(calculator, std::iter::once(1.0), system);
    let scale = one.values[0];
    vec![
        chart("rmse", &one.titled("RMSE"), entries, &|errors| scale * errors.rmse),
        chart("mae", &one.titled("MAE"), entries, &|errors| scale * errors.mae),
        chart("mape", "MAPE, %", entries, &|errors| errors.mape),
        chart("r2", "R²", entries, &|errors| errors.r2),
        chart("a20", "Tests within 20 %, %", entries, &|errors| 100.0 * errors.a20),
    ]
}

fn chart(name: &str, axis: &str, entries: &[Entry], measure: &dyn Fn(Metrics) -> f64) -> Figure {
    let mut table = Values::new(&["Model", "Scored on", axis, &format!("In training: {axis}")]);
    let (mut bars, mut dots) = (Vec::new(), Vec::new());
    for (at, entry) in entries.iter().enumerate() {
        let (value, training) = (measure(entry.errors), entry.training.map(measure));
        let (label, note) = (entry.model.to_owned(), entry.basis.to_owned());
        table.push([
            label.clone(),
            note.clone(),
            cell(value),
            training.map(cell).unwrap_or_default(),
        ]);
        bars.push((Row { label, note, value: short(value) }, value));
        dots.extend(training.map(|training| (entry.model, [training, at as f64])));
    }
    let title = format!("The models side by side: {axis}");
    let name = format!("ranking-{name}");
    if bars.iter().all(|(_, value)| value.is_nan()) {
        return Figure::missing(&name, title, "The measured results do not vary.");
    }
    let mut plot = Plot { table, ..Plot::bars(&title, axis.into(), bars) };
    if !dots.is_empty() {
        plot.legend.push((Ink::Down, "On its own training tests".into()));
    }
    for (model, at) in dots {
        plot.x.span[1] = plot.x.span[1].max(1.03 * at[0]);
        plot.add_dot(at, Ink::Down, 5.0, format!("{model} in training: {}", short(at[0])));
    }
    Figure::plot(name, plot)
}
