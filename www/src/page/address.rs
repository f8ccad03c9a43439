//! Writes the open case into the address, and opens what a new address holds.

use bondline_cases::{Bookmark, Holds, Link};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, MouseEvent};

use super::state::PageState;
use super::view::View;
use crate::browser::{later, listen};

/// Changing the address is slow and browsers ration it, so it waits for a pause in the typing.
const PAUSE_MS: u64 = 200;
/// The attribute in which a copy of the single file holds the link that it opens at.
pub const FIRST_LINK: &str = "data-link";

/// Keeps the address and the page in step from now on.
pub fn follow(state: PageState) {
    let first_link = document().document_element().and_then(|root| root.get_attribute(FIRST_LINK));
    let hash = location().hash().ok().filter(|hash| !hash.is_empty()).or(first_link);
    open(state, &hash.unwrap_or_default(), entry().map(Bookmark::reloaded));
    listen("popstate", move |_| {
        open(state, &location().hash().unwrap_or_default(), entry());
        write(state);
    });
    listen("click", move |event| _ = follow_link_to_view(state, &event));

    let changes = StoredValue::new(0u32);
    Effect::new(move |before: Option<(Bookmark, View)>| {
        let place = (state.read(|editor| editor.bookmark()), state.view.get());
        if before.as_ref() != Some(&place) || !state.read(|editor| editor.is_stored()) {
            write(state);
        }
        let change = changes.get_value().wrapping_add(1);
        changes.set_value(change);
        later(PAUSE_MS, move || {
            // A new address that has not been read yet must not be written over.
            if changes.get_value() == change && entry().is_some() {
                write(state);
            }
        });
        place
    });
}

/// Goes to the top of a view of the open case, as a step that the browser's Back returns from.
pub fn go(state: PageState, view: View) {
    let (link, bookmark) = present(state, view);
    if let Ok(history) = window().history() {
        _ = history.push_state_with_url(&bookmark.to_string().into(), "", Some(&link));
    }
    state.view.set(view);
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

/// The link to a view of the open case, and the bookmark that goes with it.
fn present(state: PageState, view: View) -> (String, Bookmark) {
    untrack(|| state.read(|editor| (editor.case().draft.link(view.name()), editor.bookmark())))
}

fn entry() -> Option<Bookmark> {
    let text = window().history().ok()?.state().ok()?.as_string()?;
    Some(Bookmark::parse(&text))
}

fn write(state: PageState) {
    let (link, bookmark) = present(state, state.view.get_untracked());
    let is_written =
        location().hash().is_ok_and(|hash| hash == link) && entry().as_ref() == Some(&bookmark);
    if !is_written && let Ok(history) = window().history() {
        _ = history.replace_state_with_url(&bookmark.to_string().into(), "", Some(&link));
    }
}

fn open(state: PageState, hash: &str, bookmark: Option<Bookmark>) {
    if hash.trim_matches(['#', '/']).is_empty() {
        return;
    }
    match Link::parse(hash) {
        Ok(link) => {
            let view = View::named(&link.view, link.draft.calculator());
            state.change(|editor| editor.follow(link, bookmark));
            state.view.set(view);
        }
        Err(error) => state.tell(&format!("The link could not be opened. {error}")),
    }
}

/// Makes a click on a link to another view of the open case stay in that case, and not copy it.
fn follow_link_to_view(state: PageState, event: &Event) -> Option<()> {
    let click = event.dyn_ref::<MouseEvent>()?;
    let wants_other_tab = click.ctrl_key() || click.meta_key() || click.shift_key();
    let anchor = event.target()?.dyn_into::<Element>().ok()?.closest("a[href^='#/']").ok()??;
    let href = anchor.get_attribute("href")?;
    let link = Link::parse(&href).ok().filter(|link| link.holds == Holds::Case)?;
    let view = View::named(&link.view, link.draft.calculator());
    if !wants_other_tab && href == present(state, view).0 {
        event.prevent_default();
        if view != state.view.get_untracked() {
            go(state, view);
        }
    }
    Some(())
}
