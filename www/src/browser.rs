//! The browser's services. Any of them may be missing or refused.

use bondline_cases::{Store, StoreFailure};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DomException, Event, File, HtmlAnchorElement, HtmlInputElement, Storage, Url};

/// The device's local storage.
pub struct Device;

fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

impl Store for Device {
    fn keys(&self) -> Vec<String> {
        let Some(storage) = storage() else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        storage()?.get_item(key).ok()?
    }

    fn put(&self, key: &str, text: Option<&str>) -> Result<(), StoreFailure> {
        let storage = storage().ok_or(StoreFailure::Denied)?;
        text.map_or_else(|| storage.remove_item(key), |text| storage.set_item(key, text)).map_err(
            |cause| {
                let full = cause
                    .dyn_ref::<DomException>()
                    .is_some_and(|cause| cause.name() == "QuotaExceededError");
                if full { StoreFailure::Full } else { StoreFailure::Denied }
            },
        )
    }
}

/// Hears an event of the window for as long as the present view lives.
pub fn listen(event: &str, listener: impl Fn(Event) + 'static) {
    fn erased(event: &str, listener: Box<dyn Fn(Event)>) {
        let handle = window_event_listener_untyped(event, listener);
        on_cleanup(move || handle.remove());
    }
    erased(event, Box::new(listener));
}

/// Offers `bytes` as a file called `name`.
pub fn download(name: &str, bytes: &[u8]) {
    download_parts(name, &js_sys::Array::of1(&js_sys::Uint8Array::from(bytes)));
}

/// Offers a file that is made of `parts`, each bytes or a blob.
pub fn download_parts(name: &str, parts: &js_sys::Array) {
    let offer = || {
        let blob = Blob::new_with_blob_sequence(parts).ok()?;
        let url = Url::create_object_url_with_blob(&blob).ok()?;
        let anchor: HtmlAnchorElement = document().create_element("a").ok()?.unchecked_into();
        anchor.set_href(&url);
        anchor.set_download(name);
        anchor.click();
        later(60_000, move || drop(Url::revoke_object_url(&url)));
        Some(())
    };
    offer();
}

/// A name for a file that every system accepts, from a user's `words`.
pub fn file_name(words: &str, extension: &str) -> String {
    let stem = words.trim().replace(['/', '\\', ':', '.'], "-");
    format!("{}.{extension}", if stem.is_empty() { "bondline" } else { &stem })
}

/// Whether this is Safari on an iPad or iPhone, or an app that was added to its Home Screen.
pub fn is_ios() -> bool {
    let navigator = window().navigator();
    let has_home_screen = js_sys::Reflect::has(&navigator, &"standalone".into()) == Ok(true);
    has_home_screen && navigator.max_touch_points() > 0
}

/// A button that asks for a file of the `accept`ed kinds.
pub fn file_button(
    label: &'static str,
    accept: &'static str,
    take: impl Fn(File) + 'static,
) -> AnyView {
    fn erased(label: &'static str, accept: &'static str, take: Box<dyn Fn(File)>) -> AnyView {
        let change = move |event: Event| {
            let input: HtmlInputElement = event_target(&event);
            input.files().and_then(|files| files.get(0)).into_iter().for_each(&take);
            input.set_value("");
        };
        let input = view! { <input type="file" accept=accept on:change=change /> };
        view! { <label class="button">{label} {input}</label> }.into_any()
    }
    erased(label, accept, Box::new(take))
}

/// Does something after a while.
pub fn later(milliseconds: u64, action: impl FnOnce() + 'static) {
    let action: Box<dyn FnOnce()> = Box::new(action);
    set_timeout(action, std::time::Duration::from_millis(milliseconds));
}

/// The page's full address with `hash` at its end.
pub fn address(hash: &str) -> String {
    let href = location().href().unwrap_or_default();
    format!("{}{hash}", href.split('#').next().unwrap_or_default())
}

/// Whether the page runs from a file on this device, and not from a site.
pub fn is_local_file() -> bool {
    location().protocol().is_ok_and(|protocol| protocol == "file:")
}

/// A moment, in milliseconds since 1970, as the local date `2027-01-31`.
pub fn date(milliseconds: f64) -> String {
    let date = js_sys::Date::new(&milliseconds.into());
    format!("{}-{:02}-{:02}", date.get_full_year(), date.get_month() + 1, date.get_date())
}
