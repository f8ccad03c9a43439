//! The page's end of the bridge. The worker itself is handled by `www/js/channel.js`.

use crate::Job;
use crate::wire::{Failure, garbled};
use bondline::{Error, Result};
use js_sys::{Function, Promise, Uint8Array};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    type Channel;
    #[wasm_bindgen(method)]
    fn call(
        this: &Channel,
        name: &str,
        request: Uint8Array,
        listener: &Closure<dyn Fn(f64)>,
    ) -> Promise;
    #[wasm_bindgen(method)]
    fn cancel(this: &Channel);
}

thread_local! {
    static OPEN: RefCell<Option<Function>> = const { RefCell::new(None) };
    static SHARED: Worker = Worker::main();
}

/// Takes the function that opens a channel to a worker, given its module's name.
pub fn connect(open: Function) {
    OPEN.set(Some(open));
}

/// A worker that starts with its first job, answers jobs in order, and ends when its last clone is
/// dropped.
#[derive(Clone)]
pub struct Worker(Rc<Handle>);

struct Handle(Option<Channel>);

impl Drop for Handle {
    fn drop(&mut self) {
        self.0.iter().for_each(Channel::cancel);
    }
}

impl Worker {
    /// A new worker on the module that the page itself runs.
    pub fn main() -> Self {
        Self::open("main")
    }

    /// A new worker on the spreadsheet and training module, which is fetched for the first job.
    /// Widgets have none.
    pub fn lab() -> Self {
        Self::open("lab")
    }

    /// The one worker on the main module that all calculators in a document share. Do not cancel
    /// it.
    pub fn shared() -> Self {
        SHARED.with(Self::clone)
    }

    fn open(module: &str) -> Self {
        let channel =
            OPEN.with_borrow(|open| open.as_ref()?.call1(&JsValue::NULL, &module.into()).ok());
        Self(Rc::new(Handle(channel.map(JsCast::unchecked_into))))
    }

    /// Runs `job` in the worker. `listener` hears the fraction done.
    pub async fn run<J: Job>(
        &self,
        job: &J,
        listener: impl Fn(f64) + 'static,
    ) -> Result<J::Output> {
        let request = postcard::to_allocvec(job).map_err(garbled)?;
        let reply = self.exchange(J::NAME, request, Box::new(listener)).await?;
        Ok(postcard::from_bytes::<Result<J::Output, Failure>>(&reply).map_err(garbled)??)
    }

    async fn exchange(
        &self,
        name: &str,
        request: Vec<u8>,
        listener: Box<dyn Fn(f64)>,
    ) -> Result<Vec<u8>> {
        let channel =
            self.0.0.as_ref().ok_or_else(|| Error::refused("No worker is available here."))?;
        let listener = Closure::wrap(listener);
        let reply = channel.call(name, Uint8Array::from(request.as_slice()), &listener);
        drop(request);
        match JsFuture::from(reply).await {
            Ok(bytes) if bytes.is_null() => Err(Error::Cancelled),
            Ok(bytes) => Ok(bytes.unchecked_into::<Uint8Array>().to_vec()),
            Err(error) => Err(Error::refused(error.unchecked_into::<js_sys::Error>().message())),
        }
    }

    /// Ends the worker at once: waiting jobs give [`Error::Cancelled`], and whatever it remembered
    /// is gone. The next job starts a fresh one.
    pub fn cancel(&self) {
        self.0.0.iter().for_each(Channel::cancel);
    }
}
