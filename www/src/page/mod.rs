//! The full page: the components, with the address, the projects and the views that only it has.

mod compare;
mod header;
mod methods;
mod navigation;
mod notices;
mod projects;
mod share;
mod sheet;
mod state;
mod title_block;
pub mod understand;
mod views;

use leptos::html::Div;
use leptos::prelude::*;

use crate::browser;
use crate::components::{
    Answer, Calculation, DemandCheck, FormOptions, ResultCard, form, keyed, list, live,
    method_picker, note, sketch, text, verdict_of,
};
use state::PageState;
use views::{Layout, View};

/// The whole page, mounted in `<body>`.
#[component]
pub fn Page() -> impl IntoView {
    let state = PageState::start();
    navigation::follow(state);
    crate::lab::start(state.calculation);
    provide_context(crate::charts::ChartDownloads);
    view! {
        {header::top_bar(state)}
        <main data-view=text(move || state.view.get().name().into())>
            {header::case_bar(state)}
            {header::tabs(state)}
            {notices::notices(state)}
            {keyed(text(move || state.calculation.shown.get().calculator.name.into()), move || workspace(state))}
        </main>
        <footer>
            {note(concat!(
                "Bondline ",
                env!("CARGO_PKG_VERSION"),
                " calculates on this device, and nothing that you enter leaves it. It supports an engineer's ",
                "judgement and does not replace it."
            ))}
        </footer>
    }
}

/// One calculator's form, result and views.
fn workspace(state: PageState) -> AnyView {
    let (calculation, answer) = (state.calculation, NodeRef::<Div>::new());
    let method = view! { <div class="method">{method_picker(calculation)}</div> }.into_any();
    let layout = text(move || {
        if state.view.get().layout() == Layout::Beside { "beside" } else { "alone" }.into()
    });
    let shown = keyed(layout, move || {
        list((state.view.get().layout() == Layout::Beside).then(|| {
            view! { <ResultCard calculation><DemandCheck calculation /></ResultCard> }.into_any()
        }))
    });
    let hold = move |_| {
        if let Some(answer) = answer.get_untracked() {
            _ = web_sys::HtmlElement::style(&answer)
                .set_property("--held", &format!("{}px", answer.offset_height()));
        }
    };
    view! {
        <div class="workspace" data-layout=layout>
            <section class="card inputs" aria-label="Inputs" on:focusin=hold>
                {sketch(calculation)}
                {form(calculation, FormOptions::default())}
                {method}
            </section>
            <div class="outputs">
                <div class="answer" node_ref=answer>{shown}</div>
                <div class="views">{list(View::ALL.map(|view| view.pane(state)))}</div>
            </div>
            {reminder(calculation, answer)}
        </div>
    }
    .into_any()
}

/// Repeats the answer at the top of the screen while the result itself is scrolled away.
fn reminder(calculation: Calculation, answer: NodeRef<Div>) -> AnyView {
    let away = RwSignal::new(false);
    browser::listen("scroll", move |_| {
        let now = answer
            .get_untracked()
            .is_some_and(|answer| answer.get_bounding_client_rect().top() < -80.0);
        if now != away.get_untracked() {
            away.set(now);
        }
    });
    live(move || match &*calculation.answer.read() {
        Ok(Answer { assessment, .. }) if away.get() => {
            let shown = calculation.shown.get();
            let design =
                assessment.resistance.map(|it| format!("Design {}", shown.safe_amount(it)));
            view! {
                <div class="reminder" aria-hidden="true">
                    <span>"Estimate " {shown.amount(assessment.prediction.estimate)}</span>
                    <strong>{design.unwrap_or_default()}</strong>
                    {verdict_of(assessment)}
                </div>
            }
            .into_any()
        }
        _ => ().into_any(),
    })
}
