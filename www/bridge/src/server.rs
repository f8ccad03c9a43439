//! The worker's end of the bridge.

use crate::Job;
use crate::wire::{Failure, garbled};
use bondline::progress::Progress;
use js_sys::Function;
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;

/// The page hears of progress in steps no smaller than this.
const STEP: f64 = 0.005;

thread_local! {
    // `Progress` wants a `Sync` listener, which a closure that holds a JavaScript function is not.
    static LISTENER: RefCell<Option<Function>> = const { RefCell::new(None) };
    static REPORTED: Cell<f64> = const { Cell::new(0.0) };
}

fn report(fraction: f64) -> bool {
    if (fraction - REPORTED.get()).abs() >= STEP {
        REPORTED.set(fraction);
        LISTENER.with_borrow(|listener| {
            listener.as_ref().map(|f| f.call1(&JsValue::NULL, &fraction.into()))
        });
    }
    true
}

/// Unpacks a job, runs it and packs its outcome. [`jobs!`](crate::jobs) calls this.
pub fn answer<J: Job>(request: &[u8], listener: JsValue) -> Vec<u8> {
    LISTENER.set(listener.dyn_into().ok());
    REPORTED.set(0.0);
    let outcome = postcard::from_bytes::<J>(request)
        .map_err(garbled)
        .and_then(|job| job.run(Progress::new(&report)));
    postcard::to_allocvec(&outcome.map_err(Failure::from))
        .or_else(|cause| postcard::to_allocvec(&Err::<(), _>(Failure::from(garbled(cause)))))
        .unwrap_or_default()
}
