//! The softening curve of the calculated concrete, to take into a finite-element program.

use bondline::calculators::fracture::{Law, SOFTENING, Softening};
use bondline::reports::fracture as report;
use bondline::units::{System, Unit};
use leptos::prelude::*;

use super::fields::Fields;
use super::findings::{Axes, findings};
use crate::browser::download;
use crate::charts::{Ink, Mark, Plot, chart};
use crate::components::Calculation;
use crate::elements::{button, card, controls, fold, list, live, note, paragraph, select, text};

/// Begins the names under which a case holds what was typed here.
pub const NAME: &str = "softening";
const LAW: &str = "softening.law";
const TITLE: &str = "Softening curve";

/// The curve that a case asks for.
#[derive(Clone, Copy)]
struct Curve {
    calculation: Calculation,
    fields: Fields,
    law: Memo<Law>,
    concrete: Memo<Option<Softening>>,
}

impl Curve {
    fn new(calculation: Calculation) -> Self {
        let fields = Fields::new(calculation, &SOFTENING, suggest);
        let named = move || Law::named(calculation.draft.read().tools.text(LAW));
        Self {
            calculation,
            fields,
            law: Memo::new(move |_| named().unwrap_or_default()),
            concrete: Memo::new(move |_| Softening::new(fields.case.read().as_ref().ok()?).ok()),
        }
    }

    fn units(self) -> System {
        self.calculation.shown.get().units
    }

    fn results(self) -> AnyView {
        let table = live(move || match self.concrete.get() {
            Some(it) => findings(report::softening(&it, self.law.get(), self.units()), &[], &[]),
            None => paragraph("message", "Mend the inputs to see the curve."),
        });
        list([
            chart(move || Some(plot(&self.concrete.get()?, self.law.get(), self.units()))),
            table,
        ])
    }
}

pub fn softening(calculation: Calculation) -> AnyView {
    let curve @ Curve { fields, law, concrete, .. } = Curve::new(calculation);
    let laws = Law::ALL.map(|law| (law.name().into(), law.title().into())).into();
    let choose = move |name: String| calculation.edit(|draft| draft.tools.set(LAW, name));
    let lines = text(move || {
        concrete.get().map(|it| it.abaqus(law.get(), curve.units())).unwrap_or_default()
    });
    let lines = view! {
        <textarea
            name="abaqus"
            aria-label="Abaqus lines"
            readonly
            rows="8"
            wrap="off"
            prop:value=lines
        ></textarea>
    };
    let about = "For nonlinear analysis. Left blank, the energy is the estimate, and the rest is \
                 Model Code 2010's.";
    let blanks = [("GF_N_m", "estimate"), ("fctm_MPa", "auto"), ("Ec_GPa", "auto")];
    let body = vec![
        note(about),
        controls(vec![select("law", "Shape", laws, text(move || law.get().name().into()), choose)]),
        fields.view(&blanks, Signal::stored(true)),
        curve.results(),
        live(move || list(concrete.get().map(|it| exports(it, law.get(), curve.units())))),
        fold("Abaqus lines".into_any(), false, lines.into_any()),
    ];
    card("tool softening", TITLE, body)
}

pub fn on_sheet(calculation: Calculation) -> AnyView {
    let curve = Curve::new(calculation);
    card("tool softening", TITLE, vec![curve.fields.summary(), curve.results()])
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
