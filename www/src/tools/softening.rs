//! The softening curve of the calculated concrete, to take into a finite-element program.

use bondline::calculators::fracture::{Law, SOFTENING, Softening};
use bondline::reports::fracture as report;
use bondline::units::{System, Unit};
use leptos::prelude::*;

use super::fields::Fields;
use super::{Axes, findings};
use crate::browser::download;
use crate::charts::{Ink, Mark, Plot, chart};
use crate::components::{
    Calculation, button, card, controls, fold, list, live, note, paragraph, select, text,
};

pub fn softening(calculation: Calculation) -> AnyView {
    let (fields, law) =
        (Fields::new(calculation, &SOFTENING, suggest), RwSignal::new(Law::default()));
    let concrete = Memo::new(move |_| Softening::new(fields.case.read().as_ref().ok()?).ok());
    let units = move || calculation.shown.get().units;
    let laws = Law::ALL.map(|law| (law.name().into(), law.title().into())).into();
    let choose = move |name: String| law.set(Law::named(&name).unwrap_or_default());
    let results = move || match concrete.get() {
        Some(concrete) => list([
            findings(report::softening(&concrete, law.get(), units()), &[], &[]),
            exports(concrete, law.get(), units()),
        ]),
        None => paragraph("message", "Mend the inputs to see the curve."),
    };
    let keywords =
        text(move || concrete.get().map(|it| it.abaqus(law.get(), units())).unwrap_or_default());
    let keywords = view! { <textarea name="abaqus" aria-label="Abaqus lines" readonly rows="8" wrap="off" prop:value=keywords></textarea> };
    let blanks = [("GF_N_m", "estimate"), ("fctm_MPa", "auto"), ("Ec_GPa", "auto")];
    let body = vec![
        note(
            "For nonlinear analysis. Left blank, the energy is the estimate, and the rest is Model Code 2010's.",
        ),
        controls(vec![select("law", "Shape", laws, text(move || law.get().name().into()), choose)]),
        fields.view(&blanks, Signal::derive(|| true)),
        chart(move || Some(plot(&concrete.get()?, law.get(), units()))),
        live(results),
        fold("Abaqus lines".into_any(), false, keywords.into_any()),
    ];
    card("tool softening", "Softening curve", body)
}

fn suggest(calculation: Calculation, name: &str) -> Option<f64> {
    let answer = calculation.answer.read();
    let answer = answer.as_ref().ok()?;
    if name == "GF_N_m" {
        Some(answer.assessment.prediction.estimate)
    } else {
        answer.case.get(name)
    }
}

fn exports(concrete: Softening, law: Law, units: System) -> AnyView {
    let export = |label, extension: &'static str, write: fn(&Softening, Law, System) -> String| {
        let name = format!("softening-{}.{extension}", law.name());
        button("", label, move || download(&name, write(&concrete, law, units).as_bytes()))
    };
    controls(vec![
        export("Save as CSV", "csv", Softening::csv),
        export("Save for Abaqus", "inp", Softening::abaqus),
    ])
}

/// The chosen law in front of the other two.
fn plot(concrete: &Softening, chosen: Law, units: System) -> Plot {
    let axes = Axes([("Crack opening", Unit::Millimetres), ("Stress", Unit::Megapascals)], units);
    let curve = |law| axes.scaled(&concrete.curve(law));
    let mut plot = axes.plot(&curve(chosen), &Law::ALL.map(curve).concat());
    plot.marks.push(Mark::Area([vec![[0.0; 2]], curve(chosen)].concat(), Ink::Band));
    plot.legend.push((Ink::Main, chosen.title().into()));
    for law in Law::ALL.into_iter().filter(|&law| law != chosen) {
        plot.marks.push(Mark::Line(curve(law), Ink::Series(law as usize), 1.3));
        plot.legend.push((Ink::Series(law as usize), law.title().into()));
    }
    plot.marks.push(Mark::Line(curve(chosen), Ink::Main, 3.0));
    plot
}
