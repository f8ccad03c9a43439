//! Explanations: at once for a quick model, and in a worker for any other.

use std::cell::RefCell;

use bondline::design::Survey;
use bondline::model::{Explained, Model};
use bondline::progress::Progress;
use bondline::{Error, Result};
use bondline_bridge::{Job, Worker};
use bondline_cases::Draft;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::Answer;

/// A model that takes longer than this twice in a row goes to the worker.
const PATIENCE_MS: f64 = 30.0;

/// What is asked about a draft.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// Its Shapley values against the model's background.
    Why,
    /// Its Shapley values against the draft's other option.
    Difference,
    /// The Shapley values of the whole background.
    Survey,
}

/// A question about a draft, as a job for a worker.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    question: Question,
    draft: Draft,
    /// The file of a user's own model, which is only sent when the worker lacks it.
    file: Option<Vec<u8>>,
}

/// The answer to an [`Ask`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// The base, and each Shapley value with the place of its input.
    Explained(f64, Vec<(usize, f64)>),
    /// A survey.
    Survey(Survey),
    /// The worker lacks the model.
    NeedsFile,
}

thread_local! {
    /// In a worker, the user's own model that was last sent.
    static OWN: RefCell<Vec<Model>> = const { RefCell::new(Vec::new()) };
}

impl Job for Ask {
    const NAME: &'static str = "ask";
    type Output = Reply;

    fn run(self, progress: Progress) -> Result<Reply> {
        if let Some(file) = &self.file {
            OWN.set(vec![Model::from_bytes(file)?]);
        }
        let own = OWN.with_borrow(Clone::clone);
        if self.file.is_none() && self.draft.base_model(&own).is_err() {
            return Ok(Reply::NeedsFile);
        }
        self.answer(&self.draft.model(&own)?, progress)
    }
}

impl Ask {
    /// A question that holds no more of `draft` than can change its answer.
    pub fn new(question: Question, draft: &Draft) -> Self {
        let mut draft = Draft { demand: String::new(), ..draft.substance() };
        if question != Question::Difference {
            draft.other.clear();
        }
        Self { question, draft, file: None }
    }

    /// Has `worker` answer, with the user's `own` models at hand. `listener` hears the fraction done.
    pub async fn send(
        mut self,
        worker: &Worker,
        own: &[Model],
        listener: Callback<f64>,
    ) -> Result<Reply> {
        loop {
            match worker.run(&self, move |done| _ = listener.try_run(done)).await? {
                Reply::NeedsFile => self.file = Some(self.draft.base_model(own)?.to_bytes()?),
                reply => return Ok(reply),
            }
        }
    }

    fn answer(&self, model: &Model, progress: Progress) -> Result<Reply> {
        let (case, calculator) = (self.draft.case()?, model.calculator());
        let background = match self.question {
            Question::Survey => {
                return Survey::of_background(model, &case, progress).map(Reply::Survey);
            }
            Question::Difference => {
                Some(calculator.background(&[self.draft.case_of(&self.draft.other)?])?)
            }
            Question::Why => None,
        };
        let Explained { base, shapley } = model.explain(&case, background.as_ref())?;
        let placed = shapley
            .into_iter()
            .filter_map(|(name, value)| Some((calculator.position(name)?, value)));
        Ok(Reply::Explained(base, placed.collect()))
    }
}

/// An explanation that follows a calculation. It is only ever that of the present draft.
#[derive(Clone, Copy)]
pub struct Explaining(Memo<Option<Result<Explained>>>);

/// The traffic with the shared worker: one question at a time, and then the newest.
#[derive(Clone, Copy)]
struct Errand {
    wanted: StoredValue<Option<Ask>>,
    away: StoredValue<bool>,
    arrived: RwSignal<Option<(Ask, Result<Reply>)>>,
    own_models: RwSignal<Vec<Model>>,
    listener: Callback<f64>,
}

impl Explaining {
    pub(super) fn new(
        question: Question,
        draft: RwSignal<Draft>,
        own_models: RwSignal<Vec<Model>>,
        answer: Memo<Result<Answer>>,
    ) -> Self {
        let ask = Memo::new(move |_| Ask::new(question, &draft.read()));
        let errand = Errand {
            wanted: StoredValue::new(None),
            away: StoredValue::new(false),
            arrived: RwSignal::new(None),
            own_models,
            listener: Callback::new(drop),
        };
        let slow_runs = StoredValue::new(0u32);
        Self(Memo::new(move |_| {
            let ask = ask.get();
            let model = match &*answer.read() {
                Ok(answer) => answer.model.clone(),
                Err(error) => return Some(Err(error.clone())),
            };
            let is_default =
                ["", model.calculator().default_model].contains(&ask.draft.model.as_str());
            let reply = if !model.is_learned() || (is_default && slow_runs.get_value() < 2) {
                let start = js_sys::Date::now();
                let reply = ask.answer(&model, Progress::silent());
                let slow = js_sys::Date::now() - start > PATIENCE_MS;
                slow_runs.update_value(|runs| *runs = if slow { *runs + 1 } else { 0 });
                reply
            } else {
                errand.reply(ask)?
            };
            Some(reply.and_then(|reply| {
                let Reply::Explained(base, values) = reply else { return Err(Error::Cancelled) };
                let named = values
                    .into_iter()
                    .map(|(input, value)| (model.calculator().inputs[input].name, value));
                Ok(Explained { base, shapley: named.collect() })
            }))
        }))
    }

    /// The explanation, or `None` while a worker is at it.
    pub fn get(self) -> Option<Result<Explained>> {
        self.0.get()
    }
}

impl Errand {
    /// The reply to `ask` if it has arrived. Otherwise it is sent for.
    fn reply(self, ask: Ask) -> Option<Result<Reply>> {
        if let Some((_, reply)) = self.arrived.read().as_ref().filter(|(asked, _)| *asked == ask) {
            return Some(reply.clone());
        }
        self.wanted.set_value(Some(ask));
        if !self.away.get_value() {
            self.away.set_value(true);
            wasm_bindgen_futures::spawn_local(async move { _ = self.fetch().await });
        }
        None
    }

    async fn fetch(self) -> Option<()> {
        let (ask, own) = (self.wanted.try_get_value()??, self.own_models.try_get_untracked()?);
        let reply = ask.clone().send(&Worker::shared(), &own, self.listener).await;
        self.away.try_set_value(false);
        // A late reply wakes the explanation too, which then sends for the newest question.
        self.arrived.try_set(Some((ask, reply)));
        Some(())
    }
}
