//! Explanations: at once for a shipped model, and in a worker for a user's own or a slow one.

use bondline::Result;
use bondline::model::{Explained, Model};
use bondline::progress::Progress;
use bondline_cases::Draft;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::Answer;
use super::background::{Ask, Background, Task};

/// A model that takes longer than this twice in a row goes to the worker.
const PATIENCE_MS: f64 = 30.0;

/// What a draft is explained against.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// The model's background.
    Why,
    /// The same, for the calculator's total in place of its result.
    WhyTotal,
    /// The draft's other option, for the total if there is one.
    Difference,
}

impl Task for Question {
    const NAME: &'static str = "explain";
    /// The base, and each Shapley value with the place of its player.
    type Output = (f64, Vec<(usize, f64)>);

    fn run(&self, model: &Model, draft: &Draft, _: Progress) -> Result<Self::Output> {
        let calculator = model.calculator();
        let background = match self {
            Self::Why | Self::WhyTotal => None,
            Self::Difference => Some(calculator.background(&[draft.case_of(&draft.other)?])?),
        };
        let explain = if *self == Self::Why { Model::explain } else { Model::explain_total };
        let Explained { base, shapley } = explain(model, &draft.case()?, background.as_ref())?;
        let place = |name| calculator.players().iter().position(|player| player.name == name);
        let placed = shapley.into_iter().filter_map(|(name, value)| Some((place(name)?, value)));
        Ok((base, placed.collect()))
    }
}

impl Question {
    /// This question with no more of `draft` than can change its answer.
    fn about(self, draft: &Draft) -> Ask<Self> {
        let mut draft = Draft { demand: String::new(), ..draft.substance() };
        if self != Self::Difference {
            draft.other.clear();
        }
        Ask::new(self, draft)
    }
}

/// An explanation that follows a calculation. It is only ever that of the present draft.
#[derive(Clone, Copy)]
pub struct Explaining(Memo<Option<Result<Explained>>>);

impl Explaining {
    pub(super) fn new(
        question: Question,
        draft: RwSignal<Draft>,
        own_models: RwSignal<Vec<Model>>,
        answer: Memo<Result<Answer>>,
    ) -> Self {
        let ask = Memo::new(move |_| question.about(&draft.read()));
        let background = Background::new(own_models);
        let slow_runs = StoredValue::new(0u32);
        Self(Memo::new(move |_| {
            let ask = ask.get();
            let model = match &*answer.read() {
                Ok(answer) => answer.model.clone(),
                Err(error) => return Some(Err(error.clone())),
            };
            let reply = if !model.is_learned() || (model.is_shipped() && slow_runs.get_value() < 2)
            {
                let start = js_sys::Date::now();
                let reply = question.run(&model, &ask.draft, Progress::silent());
                let slow = js_sys::Date::now() - start > PATIENCE_MS;
                slow_runs.update_value(|runs| *runs = if slow { *runs + 1 } else { 0 });
                reply
            } else {
                background.reply(ask)?
            };
            Some(reply.map(|(base, values)| {
                let players = model.calculator().players();
                let named = values.into_iter().map(|(place, value)| (players[place].name, value));
                Explained { base, shapley: named.collect() }
            }))
        }))
    }

    /// The explanation, or `None` while a worker is at it.
    pub fn get(self) -> Option<Result<Explained>> {
        self.0.get()
    }
}
