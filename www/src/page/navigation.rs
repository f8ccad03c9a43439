//! Keeps the address and the state in step. The address holds the whole case; its history entry also holds the id of
//! the saved case, so that a link which is passed on never points into anyone's projects.

use bondline_cases::Link;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::state::PageState;
use super::views::View;
use crate::browser::{later, listen};

/// Changing the address is slow and browsers ration it, so it waits for a pause in the typing.
const PAUSE_MS: u64 = 200;
/// Begins the id in a history entry whose case the device has not stored.
const UNSAVED: &str = "!";

pub fn follow(state: PageState) {
    read_address(state, true);
    listen("hashchange", move |_| {
        read_address(state, false);
        untrack(|| write_address(state));
    });
    let edits = StoredValue::new(0u32);
    Effect::new(move |before: Option<(String, View)>| {
        state.calculation.draft.track();
        let now = (entry(state), state.view.get());
        // Only a stored case can be found again from an address that lags behind.
        if before.as_ref() != Some(&now) || now.0.is_empty() || now.0.starts_with(UNSAVED) {
            untrack(|| write_address(state));
        }
        let edit = edits.get_value().wrapping_add(1);
        edits.set_value(edit);
        later(PAUSE_MS, move || {
            // A new address that has not been read yet must not be written over.
            if edits.get_value() == edit && entry_id().is_some() {
                untrack(|| write_address(state));
            }
        });
        now
    });
    Effect::new(move || {
        let name = state.saved().map_or_else(
            || state.calculation.shown.get().calculator.title.into(),
            |case| case.name,
        );
        document().set_title(&format!("{name} · Bondline"));
    });
    listen("keydown", move |event| {
        let Some(event) =
            event.dyn_ref::<KeyboardEvent>().filter(|key| key.ctrl_key() || key.meta_key())
        else {
            return;
        };
        let in_text = event_target::<Element>(event).matches("input, textarea").unwrap_or(false);
        if !in_text && event.key().eq_ignore_ascii_case("z") {
            event.prevent_default();
            state.step(!event.shift_key());
        }
    });
}

/// Goes to a view of the open case, as a step that the browser's Back returns from.
pub fn go(state: PageState, view: View) {
    let link = state.calculation.draft.read_untracked().link(view.name());
    _ = window()
        .history()
        .and_then(|history| history.push_state_with_url(&"".into(), "", Some(&link)));
    state.view.set(view);
}

fn entry_id() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

/// What the history entry holds for the open case.
fn entry(state: PageState) -> String {
    let id = state.open.get();
    if state.library.read().unsaved().any(|unsaved| *unsaved == id) {
        format!("{UNSAVED}{id}")
    } else {
        id
    }
}

fn write_address(state: PageState) {
    let (link, id) = (state.calculation.draft.read().link(state.view.get().name()), entry(state));
    if location().hash().ok().as_ref() != Some(&link) || entry_id().as_ref() != Some(&id) {
        _ = window()
            .history()
            .and_then(|history| history.replace_state_with_url(&id.into(), "", Some(&link)));
    }
}

fn read_address(state: PageState, starting: bool) {
    let hash = location().hash().unwrap_or_default();
    if hash.trim_matches(['#', '/']).is_empty() {
        return;
    }
    let link = match Link::parse(&hash) {
        Ok(link) => link,
        Err(error) => return state.tell(&format!("The link could not be opened. {error}")),
    };
    let (draft, project) = (link.draft, state.project.get_untracked());
    // After a reload, the address is ahead of a store that refused the last change.
    let id = entry_id()
        .filter(|id| !(starting && id.starts_with(UNSAVED)))
        .map(|id| id.replace(UNSAVED, ""));
    if let Some(id) = id.filter(|id| state.library.read_untracked().case(id).is_some()) {
        state.open_case(&id);
    } else if link.holds == bondline_cases::Holds::Nothing {
        match state
            .latest(&|case| case.project == project && case.draft.calculator == draft.calculator)
        {
            Some(id) => state.open_case(&id),
            None => state.open_example(draft.calculator()),
        }
    } else if starting || draft.link("") != state.calculation.draft.read_untracked().link("") {
        state.open_draft(draft);
    }
    state.view.set(View::named(&link.view, state.calculation.calculator()));
    if let Some(version) = link.model_version {
        state.made_with.set(version);
    }
    if !link.ignored.is_empty() {
        let named = link.ignored[..link.ignored.len().min(5)].join(", ");
        state.tell(&format!(
            "Part of the link means nothing to this calculator and was left out: {named}."
        ));
    }
}
