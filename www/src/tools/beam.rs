//! The fracture energy of a tested beam, from its load-deflection curve.

use bondline::calculators::fracture::{BEAM, BeamTest};
use bondline::reports::fracture as report;
use bondline::units::{System, Unit};
use bondline_lab::fracture::Kind;
use leptos::prelude::*;

use super::fields::Fields;
use super::measured::Measured;
use super::{Axes, findings};
use crate::charts::{Ink, Mark, Plot, Point, chart};
use crate::components::{Calculation, card, list, live, note, paragraph};

/// A longer curve is drawn from the lowest and highest load in each of this many stretches.
const STRETCHES: usize = 150;

pub fn beam(calculation: Calculation) -> AnyView {
    let (fields, measured) =
        (Fields::new(calculation, &BEAM, |_, _| None), Measured::new(Kind::Curve));
    let test = Memo::new(move |_| {
        Some(BeamTest::new(
            &measured.table.read().as_ref()?.points,
            fields.case.read().as_ref().ok()?,
        ))
    });
    let results = move || match &*test.read() {
        None => ().into_any(),
        Some(Err(cause)) => paragraph("message error", &cause.to_string()),
        Some(Ok(test)) => {
            let units = calculation.shown.get().units;
            let plot = plot(&test.curve, units);
            list([
                findings(report::beam(test, units), &test.warnings, &test.notes),
                chart(move || Some(plot.clone())),
            ])
        }
    };
    let blanks = [
        ("depth_mm", ""),
        ("width_mm", ""),
        ("notch_mm", ""),
        ("span_mm", ""),
        ("mass_kg", "auto"),
    ];
    let body = vec![
        note(
            "Give a notched beam's sizes, and its table of deflection and load with their units in the headings.",
        ),
        fields.view(&blanks, Signal::derive(move || measured.table.read().is_some())),
        note("The mass is the beam's between its supports. Enter 0 if its weight was compensated."),
        measured.view("Choose a curve"),
        live(results),
    ];
    card("tool beam", "Energy of a tested beam", body)
}

fn plot(curve: &[Point], units: System) -> Plot {
    let axes = Axes([("Deflection", Unit::Millimetres), ("Load", Unit::Newtons)], units);
    let points = axes.scaled(&thinned(curve));
    let mut plot = axes.plot(&points, &[]);
    let end = points.last().map_or(0.0, |[deflection, _]| *deflection);
    plot.marks = vec![
        Mark::Area([&[[0.0; 2]], &points[..], &[[end, 0.0]]].concat(), Ink::Band),
        Mark::Line(points, Ink::Main, 2.5),
    ];
    plot
}

fn thinned(curve: &[Point]) -> Vec<Point> {
    let extremes = |stretch: &[Point]| {
        let by_load = |a: &usize, b: &usize| stretch[*a][1].total_cmp(&stretch[*b][1]);
        let [low, high] = [(0..stretch.len()).min_by(by_load), (0..stretch.len()).max_by(by_load)];
        (0..stretch.len())
            .filter(|&at| [low, high].contains(&Some(at)))
            .map(|at| stretch[at])
            .collect::<Vec<_>>()
    };
    curve.chunks(curve.len().div_ceil(STRETCHES).max(1)).flat_map(extremes).collect()
}
