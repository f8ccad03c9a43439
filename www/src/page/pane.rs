//! The place of each view in the page, and what fills it.

use leptos::prelude::*;

use super::project::Projects;
use super::report::{Report, Sheet};
use super::share::Share;
use super::state::PageState;
use super::view::View;
use super::{compare, methods, understand};
use crate::components::{Drawings, Formulas, ModeTable, SizePanel, Sweep, Working, waterfall};
use crate::elements::{keyed, list, text};
use crate::on_demand::{from_part, on_demand};
use crate::{own_data, tools};

/// A view's place. It is empty until the view is opened.
#[component]
pub fn Pane(state: PageState, view: View) -> impl IntoView {
    let shows = Memo::new(move |_| state.view.get() == view);
    let exists = Memo::new(move |existed: Option<&bool>| {
        shows.get() || (view.stays() && existed == Some(&true))
    });
    let body = keyed(exists, move || list(exists.get().then(|| body(state, view))));
    view! { <div class="pane" data-shows=move || shows.get().to_string()>{body}</div> }
}

fn body(state: PageState, view: View) -> AnyView {
    if view == View::Overview {
        return overview(state);
    }
    on_demand((state, view), || from_part!(views, further_view => fn((PageState, View)) -> AnyView))
}

fn overview(state: PageState) -> AnyView {
    let calculation = state.calculation;
    let lagging = calculation.lagging();
    list([
        view! { <ModeTable calculation /> }.into_any(),
        view! { <Drawings calculation=lagging /> }.into_any(),
        waterfall(calculation),
        view! { <Formulas calculation=lagging /> }.into_any(),
    ])
}

/// Code that is only reached from here loads on demand.
fn further_view((state, view): (PageState, View)) -> AnyView {
    let calculation = state.calculation;
    match view {
        View::Overview => overview(state),
        View::Size => view! { <SizePanel calculation /> }.into_any(),
        View::Tools => keyed(text(move || state.case().id), move || tools::fracture(calculation)),
        View::Sweep => view! { <Sweep calculation /> }.into_any(),
        View::Compare => view! { <compare::Compare state /> }.into_any(),
        View::Working => view! { <Working calculation /> }.into_any(),
        View::Model => list([
            methods::methods(calculation),
            understand::habits(calculation),
            understand::model_card(calculation),
        ]),
        View::Tests => own_data::site_tests(calculation),
        View::Batch => own_data::batch(calculation),
        View::Train => own_data::train(calculation),
        View::Projects => view! { <Projects state /> }.into_any(),
        View::Share => view! { <Share state /> }.into_any(),
        View::Sheet => view! { <Sheet state /> }.into_any(),
        View::Report => view! { <Report state /> }.into_any(),
    }
}
