//! Writes the open case into the address, and opens what a new address holds.

use bondline_cases::{Bookmark, Holds, Link};
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, Event, MouseEvent, Storage};

use super::state::PageState;
use super::view::View;
use crate::browser::{later, listen};
use crate::declarations;
use crate::on_demand::{NotLoaded, when_loaded};

/// Changing the address is slow and browsers ration it, so it waits for a pause in the typing.
const PAUSE_MS: u64 = 200;
/// The tab's own copy of its present bookmark. If the address changes while a reload is starting,
/// Chromium loads the old address without the entry's state.
const BOOKMARK_KEY: &str = "bondline.bookmark";
/// The attribute in which a copy of the single file holds the link that it opens at.
pub const FIRST_LINK: &str = "data-link";

/// The link that the page opens at.
pub fn first() -> String {
    let first_link = document().document_element().and_then(|root| root.get_attribute(FIRST_LINK));
    location().hash().ok().filter(|hash| !hash.is_empty()).or(first_link).unwrap_or_default()
}

/// Fetches the calculator that a link names.
pub async fn load_calculator(link: String) -> Result<(), NotLoaded> {
    match link.trim_start_matches(['#', '/']).split(['/', '?']).next() {
        None | Some("") => Ok(()),
        Some(name) => declarations::load(name.into()).await,
    }
}

/// Keeps the address and the page in step from now on.
pub fn follow(state: PageState) {
    open(state, &first(), entry().or_else(bookmark_before_reload).map(Bookmark::reloaded));
    let visits = StoredValue::new(0u32);
    listen("popstate", move |_| {
        let (hash, bookmark) = (location().hash().unwrap_or_default(), entry());
        remember(bookmark.as_ref());
        let visit = visits.get_value().wrapping_add(1);
        visits.set_value(visit);
        when_loaded(load_calculator(hash.clone()), move |loaded| {
            if visits.get_value() != visit {
                return;
            }
            match loaded {
                Ok(()) => open(state, &hash, bookmark),
                Err(NotLoaded) => state.tell(NotLoaded::MESSAGE),
            }
            write(state);
        });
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

fn tab_storage() -> Option<Storage> {
    window().session_storage().ok()?
}

fn remember(bookmark: Option<&Bookmark>) {
    let text = bookmark.map(Bookmark::to_string).unwrap_or_default();
    _ = tab_storage().map(|storage| storage.set_item(BOOKMARK_KEY, &text));
}

/// The bookmark that this tab had, if the page has just been reloaded.
fn bookmark_before_reload() -> Option<Bookmark> {
    const RELOAD: u8 = 1;
    let property = |of: JsValue, name: &str| js_sys::Reflect::get(&of, &name.into()).ok();
    let way =
        ["performance", "navigation", "type"].into_iter().try_fold(window().into(), property)?;
    let text = tab_storage()?.get_item(BOOKMARK_KEY).ok()??;
    (way == RELOAD && !text.is_empty()).then(|| Bookmark::parse(&text))
}

fn write(state: PageState) {
    let (link, bookmark) = present(state, state.view.get_untracked());
    remember(Some(&bookmark));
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
