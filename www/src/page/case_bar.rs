//! What stands above every view of a case: its name, Undo, where it is saved, and the tabs.

use leptos::html::Nav;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::icon::IconButton;
use super::state::PageState;
use super::view::View;
use crate::browser::listen;
use crate::components::TextField;
use crate::elements::text;
use crate::offline::OfflineStatus;

/// The case's name and state, and the links to its project, its link and its sheet.
#[component]
pub fn CaseBar(state: PageState) -> impl IntoView {
    let calculator = text(move || state.calculation.shown.get().calculator.title.into());
    let name = text(move || state.case().name);
    let rename = move |name: String| {
        state.change(|editor| editor.edit(&|case| case.name.clone_from(&name)));
    };
    Effect::new(move || {
        let title = if name.read().is_empty() { calculator.get() } else { name.get() };
        document().set_title(&format!("{title} · Bondline"));
    });
    let status = text(move || {
        match state.read(|editor| (editor.library().failure, editor.saved().is_some())) {
            (Some(_), _) => "Not saved".into(),
            (None, true) => format!("Saved in {}", state.project().name),
            (None, false) => "Saves as you type".into(),
        }
    });
    view! {
        <div class="case-bar">
            <h1>{calculator}</h1>
            <div class="case-name">
                <TextField
                    name="case"
                    label="Case name"
                    placeholder="Name this case"
                    value=name
                    on_input=rename
                />
                <UndoButtons state />
            </div>
            <div class="status">
                <span class="saved">{status}</span>
                <OfflineStatus />
            </div>
            <nav class="actions" aria-label="This case">
                <ViewLinks state views=Signal::stored(View::ACTIONS.to_vec()) />
            </nav>
        </div>
    }
}

/// Undo and Redo, which Ctrl+Z and Ctrl+Shift+Z also work outside a text field.
#[component]
fn UndoButtons(state: PageState) -> impl IntoView {
    let undo = move || state.change(|editor| editor.undo());
    let redo = move || state.change(|editor| editor.redo());
    listen("keydown", move |event| {
        let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
        let is_shortcut = (key.ctrl_key() || key.meta_key()) && key.key().eq_ignore_ascii_case("z");
        if is_shortcut && event_target::<Element>(key).matches("input, textarea") != Ok(true) {
            key.prevent_default();
            if key.shift_key() { redo() } else { undo() }
        }
    });
    let can_undo = Signal::derive(move || state.read(|editor| editor.history().can_undo()));
    let can_redo = Signal::derive(move || state.read(|editor| editor.history().can_redo()));
    let back = "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3";
    let forward = "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3";
    view! {
        <IconButton label="Undo" path=back enabled=can_undo on_click=undo />
        <IconButton label="Redo" path=forward enabled=can_redo on_click=redo />
    }
}

/// The row of the open calculator's views.
#[component]
pub fn Tabs(state: PageState) -> impl IntoView {
    let tabs = Memo::new(move |_| View::tabs(state.calculation.shown.get().calculator));
    let element = NodeRef::<Nav>::new();
    Effect::new(move || {
        // On a narrow screen the row scrolls, so bring the open tab towards its middle.
        let (view, tabs) = (state.view.get(), tabs.get());
        if let Some((row, place)) = element.get().zip(tabs.iter().position(|tab| *tab == view)) {
            let middle = row.scroll_width() * (2 * place as i32 + 1) / (2 * tabs.len() as i32);
            row.set_scroll_left(middle - row.client_width() / 2);
        }
    });
    view! {
        <nav class="tabs" aria-label="Views" node_ref=element>
            <ViewLinks state views=tabs.into() />
        </nav>
    }
}

#[component]
fn ViewLinks(state: PageState, views: Signal<Vec<View>>) -> impl IntoView {
    let link = move |view: View| {
        let href = text(move || state.calculation.draft.read().link(view.name()));
        let is_current = move || if state.view.get() == view { "page" } else { "false" };
        view! { <a href=href aria-current=is_current>{view.title()}</a> }
    };
    view! { <For each=move || views.get() key=|view| view.name() children=link /> }
}
