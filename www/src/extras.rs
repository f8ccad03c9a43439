//! What no first result needs of the engine: the other models, and the worker's jobs.

use bondline::Error;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::on_demand::{NotLoaded, from_part};

/// A function that lives in the extras. It may only be asked for once they are [`load`]ed.
macro_rules! from_extras {
    ($function:expr => $type:ty) => {
        $crate::on_demand::at_once(std::pin::pin!(
            $crate::on_demand::from_part!(extras, $function => $type)
        ))
        .and_then(Result::ok)
        .expect("the extras are loaded")
    };
}
pub(crate) use from_extras;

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

/// Sends for a model that the engine lacks, and says why there is no result meanwhile. The caller is
/// woken when it has come, or has failed to.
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
    load().await.map_err(|_| JsError::new(NotLoaded::MESSAGE))
}

/// Answers one request from the page, once the extras are loaded.
#[wasm_bindgen]
pub fn work(name: &str, request: &[u8], listener: JsValue) -> Option<Vec<u8>> {
    let answer = from_extras!(crate::jobs::answer => fn(&str, &[u8], JsValue) -> Option<Vec<u8>>);
    answer(name, request, listener)
}
