//! What a case has beside its inputs: what it takes from its project, and its note.

use bondline_cases::{Inheritance, Product, SETTINGS};
use leptos::prelude::*;

use super::state::PageState;
use crate::components::TextArea;
use crate::elements::{Choice, button, fold, keyed, list, select, text};

/// The choice among the project's products and areas, and where the case departs from it.
#[component]
pub fn FromProject(state: PageState) -> impl IntoView {
    let products = Memo::new(move |_| {
        let suits = Product::suits(&state.calculation.draft.read());
        let products = state.project().products.into_iter().filter(|_| suits);
        products.map(|product| (product.id, product.name)).collect::<Vec<Choice>>()
    });
    let areas = Memo::new(move |_| {
        state.project().areas.into_iter().map(|area| (area.id, area.name)).collect::<Vec<Choice>>()
    });
    view! {
        <div class="from-project">
            <Source state name="area" label="Site data" choices=areas part=|it| &mut it.area />
            <Source
                state
                name="product"
                label="Your product"
                choices=products
                part=|it| &mut it.product
            />
            {list(SETTINGS.map(|name| view! { <Departure state name /> }.into_any()))}
        </div>
    }
}

/// The choice of where some inputs come from, if the project offers any.
#[component]
fn Source(
    state: PageState,
    name: &'static str,
    label: &'static str,
    choices: Memo<Vec<Choice>>,
    part: fn(&mut Inheritance) -> &mut String,
) -> impl IntoView {
    let chosen = text(move || {
        let id = part(&mut state.case().inherits).clone();
        if choices.read().iter().any(|(known, _)| *known == id) { id } else { String::new() }
    });
    let choose = move |id: String| {
        state.change(|editor| editor.edit(&|case| part(&mut case.inherits).clone_from(&id)));
    };
    keyed(choices, move || {
        let mut choices = choices.get();
        if choices.is_empty() {
            return ().into_any();
        }
        choices.insert(0, (String::new(), "None: as typed below".into()));
        select(name, label, choices, chosen, choose)
    })
}

/// Says that the case has another standard or exposure than its project, with the way back.
#[component]
fn Departure(state: PageState, name: &'static str) -> impl IntoView {
    let departs = Memo::new(move |_| {
        let project = state.project();
        let is_set = project.settings.contains_key(name);
        is_set && state.read(|editor| project.differs_in(name, &editor.case().draft))
    });
    let follow = move || {
        let follow = |case: &mut bondline_cases::SavedCase| {
            _ = case.inherits.own_settings.shift_remove(name)
        };
        state.change(|editor| editor.edit(&follow));
    };
    view! {
        <Show when=move || departs.get()>
            <div class="message notice">
                <p>{format!("This case has its own {name}.")}</p>
                {button("quiet", &format!("Use the project's {name}"), follow)}
            </div>
        </Show>
    }
}

/// The field for the case's note, folded away while the case has none.
#[component]
pub fn CaseNote(state: PageState) -> impl IntoView {
    let id = text(move || state.case().id);
    let note = text(move || state.case().note);
    let keep = move |note: String| {
        state.change(|editor| editor.edit(&|case| case.note.clone_from(&note)));
    };
    keyed(id, move || {
        let field =
            view! { <TextArea name="note" label="For the report" value=note on_input=keep /> };
        fold("Note".into_any(), !note.read().is_empty(), field.into_any())
    })
}
