//! The entry points that the scripts in `www/js` call.

use crate::on_demand::{NotLoaded, from_part};
use js_sys::Function;
use std::pin::Pin;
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
    type Start = fn() -> Pin<Box<dyn Future<Output = Result<(), NotLoaded>>>>;
    let start = from_part!(page, || Box::pin(crate::page::start()) => Start).await?;
    Ok(start().await?)
}
