//! Runs slow jobs in a web worker.
//!
//! A [`Job`] is a serialisable request with a `run` method. The page sends it with [`Worker::run`],
//! and the module in the worker answers those jobs that it lists in [`jobs!`].

mod client;
mod server;
mod wire;

pub use client::{Worker, connect};
pub use server::answer;

use bondline::progress::Progress;
use serde::{Serialize, de::DeserializeOwned};

/// A request that a worker can answer.
///
/// Requests and answers travel as postcard, which cannot carry serde's `flatten`, `untagged`, `tag`
/// or `skip_serializing_if`.
pub trait Job: Serialize + DeserializeOwned {
    /// Tells this job from the others of its module.
    const NAME: &'static str;
    /// What the job returns.
    type Output: Serialize + DeserializeOwned;

    /// Does the work, inside the worker.
    fn run(self, progress: Progress) -> bondline::Result<Self::Output>;
}

/// Defines the function `$name`, which answers a request with the listed [`Job`] type of its name,
/// or returns nothing if there is none.
#[macro_export]
macro_rules! answer_jobs {
    ($(#[$attribute:meta])* pub fn $name:ident = [$($job:ty),* $(,)?]) => {
        $(#[$attribute])*
        pub fn $name(
            job: &str,
            request: &[u8],
            listener: wasm_bindgen::JsValue,
        ) -> Option<Vec<u8>> {
            $(if job == <$job as $crate::Job>::NAME {
                return Some($crate::answer::<$job>(request, listener));
            })*
            None
        }
    };
}

/// Exports the `work` function through which a worker answers the listed [`Job`] types.
#[macro_export]
macro_rules! jobs {
    ($($job:ty),* $(,)?) => {
        $crate::answer_jobs!(#[wasm_bindgen::prelude::wasm_bindgen] pub fn work = [$($job),*]);
    };
}
