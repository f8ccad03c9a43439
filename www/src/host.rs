//! The entry points that the scripts in `www/js` call.

use crate::on_demand::{NotLoaded, from_part};
use crate::page::Page;
use js_sys::Function;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

/// Takes the function that opens a channel to a worker.
#[wasm_bindgen(js_name = connectWorkers)]
pub fn connect_workers(open: Function) {
    bondline_bridge::connect(open);
}

/// Shows the full page.
#[wasm_bindgen(js_name = mountPage)]
pub async fn mount_page() -> Result<(), JsError> {
    let mount = from_part!(page, || leptos::mount::mount_to_body(Page) => fn()).await;
    mount.map(|mount| mount()).map_err(|_| JsError::new(NotLoaded::MESSAGE))
}
