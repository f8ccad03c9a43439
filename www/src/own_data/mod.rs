//! The batch, calibration and training views. Tables are read and models trained in the on-demand
//! module's worker.

mod batch;
mod board;
mod columns;
mod models;
mod results;
mod site;
mod source;
mod store;
pub mod task;
mod train;

pub use batch::batch;
pub use models::{keep_model, start};
pub use site::{differences, site_tests};
pub use source::{Source, contents};
pub use train::train;

use bondline::calculator::Calculator;
use leptos::prelude::*;

use crate::elements::{keyed, note, text};

/// A view that exists for as long as `holds` does.
fn when(
    holds: impl Fn() -> bool + Send + Sync + 'static,
    view: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn erased(
        holds: Box<dyn Fn() -> bool + Send + Sync>,
        view: Box<dyn Fn() -> AnyView + Send + Sync>,
    ) -> AnyView {
        let key = text(move || if holds() { "yes" } else { "" }.into());
        keyed(key, move || if key.read().is_empty() { ().into_any() } else { view() })
    }
    erased(Box::new(holds), Box::new(view))
}

/// Views in a block of a class.
fn block(class: &'static str, views: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{views}</div> }.into_any()
}

/// A box to tick, with its words and a quieter second line.
#[component]
fn Tick(label: String, note: String, ticked: bool, on_change: Callback<bool>) -> impl IntoView {
    let change = move |event| on_change.run(event_target_checked(&event));
    view! {
        <label class="tick">
            <input type="checkbox" checked=ticked on:change=change />
            <span>{label} " " <small>{note}</small></span>
        </label>
    }
}

/// Says which further columns a table needs for a user's own model, if any.
fn extra_columns(calculator: &Calculator) -> AnyView {
    let names: Vec<&str> = calculator.extra_inputs().iter().map(|input| input.name).collect();
    if names.is_empty() {
        return ().into_any();
    }
    note(&format!("This method also reads the columns headed {}.", names.join(", ")))
}
