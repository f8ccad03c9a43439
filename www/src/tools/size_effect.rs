//! The size effect in a user's tests of several sizes.

use bondline::calculators::fracture::SizeEffect;
use bondline::reports::fracture as report;
use bondline::units::{System, Unit};
use bondline_lab::fracture::Kind;
use leptos::prelude::*;

use super::measured::Measured;
use super::{Axes, findings};
use crate::charts::{Ink, Mark, Plot, Point, chart};
use crate::components::{Calculation, card, list, live, note, paragraph};

/// The straight pieces that draw the law.
const PIECES: u32 = 80;

pub fn size_effect(calculation: Calculation) -> AnyView {
    let measured = Measured::new(Kind::Sizes);
    let results = move || {
        let Some(tests) = measured.table.get().map(|table| table.points) else {
            return ().into_any();
        };
        let units = calculation.shown.get().units;
        match SizeEffect::fit(&tests) {
            Err(cause) => paragraph("message error", &cause.to_string()),
            Ok(fit) => {
                let plot = plot(&tests, &fit, units);
                list([
                    findings(report::size_effect(&fit, units), &fit.warnings, &[]),
                    chart(move || Some(plot.clone())),
                ])
            }
        }
    };
    let about = "Small beams show less energy than a structure has. Give tests of one concrete in several sizes, with \
                 the columns GF_N_m and ligament_mm, or GF_N_m, depth_mm and notch_mm.";
    card(
        "tool size-effect",
        "Size effect",
        vec![note(about), measured.view("Choose tests"), live(results)],
    )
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
