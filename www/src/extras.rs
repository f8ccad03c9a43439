//! What no first result needs of the engine: the other models, and the worker's jobs.

use bondline::Error;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::on_demand::{NotLoaded, at_once, from_part};

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Awaited,
    Loaded,
    Failed,
}

thread_local! {
    static STAGE: ArcRwSignal<Stage> = ArcRwSignal::new(Stage::Awaited);
}

/// Fetches the extras, unless they are there.
pub async fn load() -> Result<(), NotLoaded> {
    let loaded =
        from_part!(extras, bondline::model::supply_all => fn()).await.map(|supply| supply());
    let reached = if loaded.is_ok() { Stage::Loaded } else { Stage::Failed };
    STAGE.with(|stage| {
        if stage.get_untracked() != reached {
            stage.set(reached);
        }
    });
    loaded
}

/// Sends for a model that the engine lacks, and says why there is no result meanwhile. The caller
/// is woken when it has come, or has failed to.
pub fn send_for_model() -> Error {
    wasm_bindgen_futures::spawn_local(async { _ = load().await });
    match STAGE.with(Get::get) {
        Stage::Failed => NotLoaded.into(),
        Stage::Awaited | Stage::Loaded => Error::NotLoaded,
    }
}

/// Makes every shipped model and job available.
#[wasm_bindgen(js_name = loadExtras)]
pub async fn load_extras() -> Result<(), JsError> {
    Ok(load().await?)
}

/// Code from the extras, for a caller that has [`load`]ed them and cannot wait.
pub fn loaded<T>(part: impl Future<Output = Result<T, NotLoaded>>) -> T {
    at_once(std::pin::pin!(part)).and_then(Result::ok).expect("the extras are loaded")
}

/// Answers one request from the page, once the extras are loaded.
#[wasm_bindgen]
pub fn work(name: &str, request: &[u8], listener: JsValue) -> Option<Vec<u8>> {
    type Answer = fn(&str, &[u8], JsValue) -> Option<Vec<u8>>;
    loaded(from_part!(extras, crate::jobs::answer => Answer))(name, request, listener)
}
