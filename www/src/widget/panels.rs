//! The widget's frame and the panels in it.

use leptos::prelude::*;

use super::settings::{Layout, PANELS};
use crate::components::{self as parts, Calculation, list, note, paragraph, text};
use crate::on_demand::{from_part, on_demand};

pub fn view(calculation: Calculation, layout: Layout) -> AnyView {
    let panel = |name: &&'static str| match *name {
        "inputs" => in_card(parts::form(calculation, layout.form.clone())),
        "sketch" => in_card(parts::sketch(calculation)),
        "result" => view! { <parts::ResultCard calculation /> }.into_any(),
        "explanation" => parts::waterfall(calculation),
        name => on_demand(
            (name, calculation),
            || from_part!(panels, further_panel => fn((&'static str, Calculation)) -> AnyView),
        ),
    };
    let column = |names: &[&'static str]| {
        let panels = list(names.iter().filter(|name| layout.panels.contains(name)).map(panel));
        view! { <div class="column">{panels}</div> }.into_any()
    };
    let cautions =
        if layout.panels.contains(&"result") { ().into_any() } else { cautions(calculation) };
    let page = layout.page.clone();
    let link = text(move || format!("{page}{}", calculation.draft.read().link("")));
    view! {
        <div class="frame" part="frame" role="group" aria-label=layout.calculator.title>
            <div class="frame-head">
                <p class="frame-title" part="title">{layout.calculator.title}</p>
                <a part="link" href=link target="_blank" rel="noopener">"Open in Bondline"</a>
            </div>
            <div class="columns">{column(&PANELS[..2])} {column(&PANELS[2..4])}</div>
            {column(&PANELS[4..])}
            {cautions}
        </div>
    }
    .into_any()
}

/// A panel that is not usually shown. Code that is only reached from here loads on demand.
fn further_panel((name, calculation): (&'static str, Calculation)) -> AnyView {
    match name {
        "sweep" => parts::sweep(calculation),
        "formulas" => parts::formulas(calculation),
        _ => parts::working(calculation),
    }
}

fn in_card(content: AnyView) -> AnyView {
    view! { <div class="card" part="card">{content}</div> }.into_any()
}

/// The evidence and the warnings, which no choice of panels may take from the reader.
fn cautions(calculation: Calculation) -> AnyView {
    calculation.of_answer(|answer, _| {
        let warnings = answer
            .assessment
            .prediction
            .warnings
            .iter()
            .map(|warning| paragraph("message warning", &warning.message));
        list(warnings.chain([note(answer.assessment.prediction.evidence.meaning())]))
    })
}
