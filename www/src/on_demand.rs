//! The parts of this module that are only fetched when they are needed.
//!
//! | Part | Holds |
//! |---|---|
//! | `ebr`, `nsm`… | One calculator with its default model. `calculators` is all of them |
//! | `page` | The page around the components, as far as its first result needs it |
//! | `extras` | Models that are no defaults, the worker's jobs, and the API |
//! | `panels` | The widget's panels that it does not usually show |
//! | `views` | Every view of the page but the first |
//!
//! The release build moves into a part all code and data that can only be reached through that
//! part's [`from_part!`] values. A development build is not split, and has every part at once.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::elements::{button, keyed, list, paragraph};

/// A part could not be fetched. A later attempt starts afresh.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NotLoaded;

impl NotLoaded {
    pub const MESSAGE: &str = "A part of Bondline could not be loaded. Check the connection. \
                               If the site has been updated, reload the page.";
}

impl std::fmt::Display for NotLoaded {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(Self::MESSAGE)
    }
}

impl std::error::Error for NotLoaded {}

impl From<NotLoaded> for bondline::Error {
    fn from(_: NotLoaded) -> Self {
        Self::refused(NotLoaded::MESSAGE)
    }
}

#[cfg(feature = "split")]
impl From<wasm_split_helpers::SplitLoaderError> for NotLoaded {
    fn from(_: wasm_split_helpers::SplitLoaderError) -> Self {
        Self
    }
}

/// A future of a value, usually a function, whose code is fetched with the named part.
macro_rules! from_part {
    ($part:ident, $value:expr => $type:ty) => {{
        #[cfg(feature = "split")]
        #[wasm_split_helpers::wasm_split($part, fallible)]
        fn $part() -> Result<$type, $crate::on_demand::NotLoaded> {
            Ok($value)
        }
        #[cfg(not(feature = "split"))]
        async fn $part() -> Result<$type, $crate::on_demand::NotLoaded> {
            Ok($value)
        }
        $part()
    }};
}
pub(crate) use from_part;

/// The outcome of `loading`, if it waits for nothing.
pub fn at_once<T>(mut loading: Pin<&mut dyn Future<Output = T>>) -> Option<T> {
    /// A part that is already there is only seen to be so by the next poll, and two may be awaited.
    const POLLS: usize = 3;
    let mut context = Context::from_waker(Waker::noop());
    (0..POLLS).find_map(|_| match loading.as_mut().poll(&mut context) {
        Poll::Ready(outcome) => Some(outcome),
        Poll::Pending => None,
    })
}

/// Calls `then` with the outcome of `loading`: at once, if that waits for nothing.
pub fn when_loaded<T: 'static>(
    loading: impl Future<Output = T> + 'static,
    then: impl FnOnce(T) + 'static,
) {
    let mut loading = Box::pin(loading);
    match at_once(loading.as_mut()) {
        Some(outcome) => then(outcome),
        None => spawn_local(async move { then(loading.await) }),
    }
}

/// Draws a view whose code has arrived.
type Draw = Box<dyn Fn() -> AnyView + Send + Sync>;
type Loading = Pin<Box<dyn Future<Output = Result<Draw, NotLoaded>>>>;

/// The view that a function [`from_part!`] draws of `subject`. Until its code and the extras are
/// there, it says so.
pub fn on_demand<T, F>(subject: T, load: fn() -> F) -> AnyView
where
    T: Copy + Send + Sync + 'static,
    F: Future<Output = Result<fn(T) -> AnyView, NotLoaded>> + 'static,
{
    awaited(Box::new(move || {
        Box::pin(async move {
            let draw = load().await?;
            crate::extras::load().await?;
            Ok(Box::new(move || draw(subject)) as Draw)
        })
    }))
}

fn awaited(load: Box<dyn Fn() -> Loading + Send + Sync>) -> AnyView {
    let load = StoredValue::new(load);
    let outcome = RwSignal::new(None);
    let attempt = move || {
        outcome.set(None);
        when_loaded(load.read_value()(), move |loaded| _ = outcome.try_set(Some(loaded)));
    };
    attempt();
    let stage = Memo::new(move |_| outcome.read().as_ref().map(Result::is_ok));
    keyed(stage, move || match &*outcome.read() {
        Some(Ok(draw)) => draw(),
        Some(Err(NotLoaded)) => {
            list([paragraph("message", NotLoaded::MESSAGE), button("", "Try again", attempt)])
        }
        None => view! { <p class="note loading" role="status">"Loading…"</p> }.into_any(),
    })
}
