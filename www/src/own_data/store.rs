//! Model files in the browser's database, which has more room than local storage. It may be missing
//! or refused.

use js_sys::{Array, Function, Promise, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbRequest, IdbTransactionMode};

const DATABASE: &str = "bondline";
const VERSION: u32 = 1;
const MODELS: &str = "models";

/// Every stored model file.
pub async fn all() -> Option<Vec<Vec<u8>>> {
    let database = open().await?;
    let request =
        database.transaction_with_str(MODELS).and_then(|all| all.object_store(MODELS)?.get_all());
    database.close();
    let files: Array = outcome(&request.ok()?).await?.unchecked_into();
    Some(
        files
            .iter()
            .filter_map(|file| Some(file.dyn_into::<Uint8Array>().ok()?.to_vec()))
            .collect(),
    )
}

/// Stores a model file, or with `None` deletes it. It only succeeds once that is committed.
pub async fn put(key: &str, bytes: Option<&[u8]>) -> Option<()> {
    let database = open().await?;
    let transaction =
        database.transaction_with_str_and_mode(MODELS, IdbTransactionMode::Readwrite).ok()?;
    let (store, key) = (transaction.object_store(MODELS).ok()?, key.into());
    bytes
        .map_or_else(
            || store.delete(&key),
            |bytes| store.put_with_key(&Uint8Array::from(bytes), &key),
        )
        .ok()?;
    database.close();
    settled(&mut |done, failed| {
        transaction.set_oncomplete(Some(&done));
        transaction.set_onabort(Some(&failed));
    })
    .await
}

async fn open() -> Option<IdbDatabase> {
    let request = window().indexed_db().ok()??.open_with_u32(DATABASE, VERSION).ok()?;
    let opening = request.clone();
    let create = Closure::<dyn Fn()>::new(move || {
        _ = opening.result().and_then(|database| {
            database.unchecked_into::<IdbDatabase>().create_object_store(MODELS)
        });
    });
    request.set_onupgradeneeded(Some(create.as_ref().unchecked_ref()));
    Some(outcome(&request).await?.unchecked_into())
}

async fn outcome(request: &IdbRequest) -> Option<JsValue> {
    settled(&mut |done, failed| {
        request.set_onsuccess(Some(&done));
        request.set_onerror(Some(&failed));
    })
    .await?;
    request.result().ok()
}

/// Waits for one of the two functions that `listen` is given, and succeeds on the first.
async fn settled(listen: &mut dyn FnMut(Function, Function)) -> Option<()> {
    JsFuture::from(Promise::new(&mut |done, failed| listen(done, failed))).await.ok().map(drop)
}
