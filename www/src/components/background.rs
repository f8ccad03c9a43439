//! Work on a draft that is done in a worker, so that it never holds up typing.

use std::cell::RefCell;

use bondline::Result;
use bondline::model::Model;
use bondline::progress::Progress;
use bondline_bridge::{Job, Worker};
use bondline_cases::Draft;
use leptos::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::on_demand::from_part;

/// What can be sent to or from a worker as postcard, and held in a signal.
pub trait Message:
    Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<T: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static> Message for T {}

/// Something to work out for a draft. Each is listed in `jobs.rs`, as `Ask<TheTask>`.
pub trait Task: Message {
    /// Tells this task from the others.
    const NAME: &'static str;
    /// What it gives.
    type Output: Message;

    /// Does the work. `model` is the draft's, calibrated on its site tests.
    fn run(&self, model: &Model, draft: &Draft, progress: Progress) -> Result<Self::Output>;
}

/// A task with its draft, as a job for a worker.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ask<T> {
    pub task: T,
    pub draft: Draft,
    /// The file of a user's own model, which is only sent when the worker lacks it.
    file: Option<Vec<u8>>,
}

thread_local! {
    /// In a worker, the user's own model that was last sent.
    static OWN: RefCell<Vec<Model>> = const { RefCell::new(Vec::new()) };
}

impl<T: Task> Job for Ask<T> {
    const NAME: &'static str = T::NAME;
    /// Nothing if the worker lacks the model.
    type Output = Option<T::Output>;

    fn run(self, progress: Progress) -> Result<Self::Output> {
        if let Some(file) = &self.file {
            OWN.set(vec![Model::from_bytes(file)?]);
        }
        let own = OWN.with_borrow(Clone::clone);
        if self.file.is_none() && self.draft.base_model(&own).is_err() {
            return Ok(None);
        }
        self.task.run(&self.draft.model(&own)?, &self.draft, progress).map(Some)
    }
}

impl<T: Task> Ask<T> {
    pub fn new(task: T, draft: Draft) -> Self {
        Self { task, draft, file: None }
    }

    /// Has `worker` answer, with the user's `own` models at hand. `listener` hears the fraction
    /// done.
    pub async fn send(
        mut self,
        worker: &Worker,
        own: &[Model],
        listener: impl Fn(f64) + Copy + 'static,
    ) -> Result<T::Output> {
        loop {
            match worker.run(&self, listener).await? {
                Some(output) => return Ok(output),
                None => self.file = Some(file_of(&self.draft.base_model(own)?).await?),
            }
        }
    }
}

/// Writing a model's file takes code that no first result needs.
async fn file_of(model: &Model) -> Result<Vec<u8>> {
    let write = from_part!(extras, Model::to_bytes => fn(&Model) -> Result<Vec<u8>>).await?;
    write(model)
}

/// A question with the worker's reply to it.
type Answered<T> = (Ask<T>, Result<<T as Task>::Output>);

/// The traffic of one task with the shared worker: one question at a time, and then the newest.
#[derive(Clone)]
pub struct Background<T: Task> {
    wanted: StoredValue<Option<Ask<T>>>,
    is_away: StoredValue<bool>,
    arrived: RwSignal<Option<Answered<T>>>,
    own_models: RwSignal<Vec<Model>>,
}

impl<T: Task> Copy for Background<T> {}

impl<T: Task> Background<T> {
    pub fn new(own_models: RwSignal<Vec<Model>>) -> Self {
        Self {
            wanted: StoredValue::new(None),
            is_away: StoredValue::new(false),
            arrived: RwSignal::new(None),
            own_models,
        }
    }

    /// The reply to `ask` if it has arrived. Otherwise it is sent for, and its arrival wakes the
    /// reader. A reply to another question is never given.
    pub fn reply(self, ask: Ask<T>) -> Option<Result<T::Output>> {
        if let Some((asked, reply)) = &*self.arrived.read()
            && *asked == ask
        {
            return Some(reply.clone());
        }
        self.wanted.set_value(Some(ask));
        if !self.is_away.get_value() {
            self.is_away.set_value(true);
            wasm_bindgen_futures::spawn_local(async move { _ = self.fetch().await });
        }
        None
    }

    /// The last reply, even to an earlier question. It can stay on show, faded, while one is
    /// awaited.
    pub fn last_reply(self) -> Option<Result<T::Output>> {
        self.arrived.read().as_ref().map(|(_, reply)| reply.clone())
    }

    async fn fetch(self) -> Option<()> {
        let ask = self.wanted.try_get_value()??;
        let own = self.own_models.try_get_untracked()?;
        let reply = ask.clone().send(&Worker::shared(), &own, drop).await;
        self.is_away.try_set_value(false);
        // A late reply wakes the reader too, who then sends for the newest question.
        self.arrived.try_set(Some((ask, reply)));
        Some(())
    }
}
