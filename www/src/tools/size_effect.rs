//! The size effect in a user's tests of several sizes.

use bondline::calculators::fracture::SizeEffect;
use bondline::reports::fracture as report;
use bondline::units::{System, Unit};
use bondline_lab::fracture::Kind;
use leptos::prelude::*;

use super::findings::{Axes, findings};
use super::measured::{HeldTable, TablePicker, held_table, table_notes};
use crate::charts::{Ink, Mark, Plot, Point, chart};
use crate::components::Calculation;
use crate::elements::{card, list, live, note, paragraph};

/// The straight pieces that draw the law.
const PIECES: u32 = 80;

/// The name under which a case holds its tests.
pub const NAME: &str = "sizes";
const TITLE: &str = "Size effect";

pub fn size_effect(calculation: Calculation) -> AnyView {
    let about = "Small beams show less energy than a structure has. Give tests of one concrete in \
                 several sizes, with the columns GF_N_m and ligament_mm, or GF_N_m, depth_mm and \
                 notch_mm.";
    let picker =
        view! { <TablePicker calculation tool=NAME kind=Kind::Sizes label="Choose tests" /> };
    let results = results(calculation, held_table(calculation, NAME));
    card("tool size-effect", TITLE, vec![note(about), picker.into_any(), results])
}

pub fn on_sheet(calculation: Calculation) -> AnyView {
    let tests = held_table(calculation, NAME);
    card("tool size-effect", TITLE, vec![table_notes(tests), results(calculation, tests)])
}

fn results(calculation: Calculation, tests: HeldTable) -> AnyView {
    live(move || {
        let Some(tests) = tests.get() else { return ().into_any() };
        let fit = match SizeEffect::fit(&tests.points) {
            Ok(fit) => fit,
            Err(cause) => return paragraph("message refusal", &cause.to_string()),
        };
        let units = calculation.shown.get().units;
        let plot = plot(&tests.points, &fit, units);
        list([
            findings(report::size_effect(&fit, units), &fit.warnings, &[]),
            chart(move || Some(plot.clone())),
        ])
    })
}

fn plot(tests: &[Point], fit: &SizeEffect, units: System) -> Plot {
    let axes =
        Axes([("Ligament", Unit::Millimetres), ("Fracture energy", Unit::NewtonsPerMetre)], units);
    let end = 1.25 * tests.iter().fold(0.0, |end, [ligament, _]| ligament.max(end));
    let ligaments = (1..=PIECES).map(|piece| end * f64::from(piece) / f64::from(PIECES));
    let law =
        axes.scaled(&ligaments.map(|ligament| [ligament, fit.at(ligament)]).collect::<Vec<_>>());
    let (limit, tests) = (axes.scaled(&[[0.0, fit.limit], [end, fit.limit]]), axes.scaled(tests));
    let mut plot = axes.plot(&tests, &limit);
    plot.marks = vec![Mark::Dashed(limit, Ink::Design), Mark::Line(law, Ink::Main, 3.0)];
    plot.marks.extend(tests.into_iter().map(|test| Mark::Dot(test, Ink::Text, 4.0)));
    let legend =
        [(Ink::Text, "Tests"), (Ink::Main, "Fitted law"), (Ink::Design, "Very large specimen")];
    plot.legend = legend.map(|(ink, label)| (ink, label.into())).into();
    plot
}
