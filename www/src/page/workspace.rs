//! One calculator's form, result and views.

use leptos::html::Div;
use leptos::prelude::*;

use super::case_details::{CaseNote, FromProject};
use super::pane::Pane;
use super::reminder::reminder;
use super::state::PageState;
use super::view::{Layout, View};
use crate::components::{DemandCheck, FormOptions, ResultCard, Sketch, form, method_picker};
use crate::elements::{keyed, list};

/// The open calculator's form, result and views.
#[component]
pub fn Workspace(state: PageState) -> impl IntoView {
    let calculation = state.calculation;
    let is_beside = Memo::new(move |_| state.view.get().layout() == Layout::Beside);
    let outcome = keyed(is_beside, move || {
        list(is_beside.get().then(|| {
            view! { <ResultCard calculation><DemandCheck calculation /></ResultCard> }.into_any()
        }))
    });
    let answer = NodeRef::<Div>::new();
    let hold_height = move |_| {
        if let Some(answer) = answer.get_untracked() {
            let height = format!("{}px", answer.offset_height());
            _ = web_sys::HtmlElement::style(&answer).set_property("--held", &height);
        }
    };
    let panes = list(View::ALL.map(|view| view! { <Pane state view /> }.into_any()));
    view! {
        <div class="workspace" data-layout=move || if is_beside.get() { "beside" } else { "alone" }>
            <section class="card inputs" aria-label="Inputs" on:focusin=hold_height>
                <Sketch calculation />
                <FromProject state />
                {form(calculation, FormOptions::default())}
                <div class="method">{method_picker(calculation)}</div>
                <CaseNote state />
            </section>
            <div class="outputs">
                <div class="answer" node_ref=answer>{outcome}</div>
                <div class="views">{panes}</div>
            </div>
            {reminder(calculation, answer)}
        </div>
    }
}
