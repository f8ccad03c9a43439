//! Whether the page will open without a network, and whether a newer version waits.
//! `www/js/offline.js` finds out.

use js_sys::Function;
use leptos::prelude::*;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Stored {
    Saving,
    Ready,
    Missing,
}

thread_local! {
    static STORED: ArcRwSignal<Stored> = ArcRwSignal::new(Stored::Saving);
    static UPDATE_WAITS: ArcRwSignal<bool> = ArcRwSignal::new(false);
    static ACCEPT: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// Records whether a whole copy is on the device. `accept` is given while a newer version waits,
/// and switches to it.
#[wasm_bindgen(js_name = reportOffline)]
pub fn report_offline(ready: bool, accept: Option<Function>) {
    STORED.with(|stored| stored.set(if ready { Stored::Ready } else { Stored::Missing }));
    UPDATE_WAITS.with(|waits| waits.set(accept.is_some()));
    ACCEPT.set(accept);
}

/// The "Ready offline" sign, and the button that accepts an update when there is one.
#[component]
pub fn OfflineStatus() -> impl IntoView {
    let (stored, waits) = (STORED.with(Clone::clone), UPDATE_WAITS.with(Clone::clone));
    let words = Memo::new(move |_| match stored.get() {
        Stored::Saving => ("saving", "Saving for offline use…"),
        Stored::Ready => ("ready", "Ready offline"),
        Stored::Missing => ("missing", "Needs a connection"),
    });
    let accept =
        |_| drop(ACCEPT.with_borrow(Clone::clone).map(|accept| accept.call0(&JsValue::NULL)));
    view! {
        <span class="offline" role="status" data-state=move || words.get().0>
            <span class="offline-sign">{move || words.get().1}</span>
            <Show when=move || waits.get()>
                <button type="button" class="offline-update" on:click=accept>
                    "Update and reload"
                </button>
            </Show>
        </span>
    }
}
