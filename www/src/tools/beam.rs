//! The fracture energy of a tested beam, from its load-deflection curve.

use bondline::calculators::fracture::{BEAM, BeamTest};
use bondline::reports::fracture as report;
use bondline::units::{System, Unit};
use bondline_lab::fracture::Kind;
use leptos::prelude::*;

use super::fields::Fields;
use super::findings::{Axes, findings};
use super::measured::{HeldTable, TablePicker, held_table, table_notes};
use crate::charts::{Ink, Mark, Plot, Point, chart};
use crate::components::Calculation;
use crate::elements::{card, list, live, note, paragraph};

/// A longer curve is drawn from the lowest and highest load in each of this many stretches.
const STRETCHES: usize = 150;

/// The name under which a case holds its curve.
pub const NAME: &str = "beam";
const TITLE: &str = "Energy of a tested beam";

pub fn beam(calculation: Calculation) -> AnyView {
    let fields = Fields::new(calculation, &BEAM, |_, _| None);
    let curve = held_table(calculation, NAME);
    let blanks = [
        ("depth_mm", ""),
        ("width_mm", ""),
        ("notch_mm", ""),
        ("span_mm", ""),
        ("mass_kg", "auto"),
    ];
    let about = "Give a notched beam's sizes, and its table of deflection and load with their \
                 units in the headings.";
    let picker =
        view! { <TablePicker calculation tool=NAME kind=Kind::Curve label="Choose a curve" /> };
    let body = vec![
        note(about),
        fields.view(&blanks, Signal::derive(move || curve.read().is_some())),
        note("The mass is the beam's between its supports. Enter 0 if its weight was compensated."),
        picker.into_any(),
        results(calculation, fields, curve),
    ];
    card("tool beam", TITLE, body)
}

pub fn on_sheet(calculation: Calculation) -> AnyView {
    let fields = Fields::new(calculation, &BEAM, |_, _| None);
    let curve = held_table(calculation, NAME);
    let body = vec![fields.summary(), table_notes(curve), results(calculation, fields, curve)];
    card("tool beam", TITLE, body)
}

fn results(calculation: Calculation, fields: Fields, curve: HeldTable) -> AnyView {
    live(move || {
        let (Some(curve), Ok(beam)) = (curve.get(), fields.case.get()) else {
            return ().into_any();
        };
        let test = match BeamTest::new(&curve.points, &beam) {
            Ok(test) => test,
            Err(cause) => return paragraph("message refusal", &cause.to_string()),
        };
        let units = calculation.shown.get().units;
        let plot = plot(&test.curve, units);
        let notes: Vec<String> = test.notes.iter().map(|note| units.reword(note)).collect();
        list([
            findings(report::beam(&test, units), &test.warnings, &notes),
            chart(move || Some(plot.clone())),
        ])
    })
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
