use bondline::calculator::{Calculator, Case};
use bondline::checks::{Assessment, Checker};
use bondline::model::Model;
use bondline::units::System;
use bondline::{Error, Result};
use bondline_cases::Draft;
use leptos::prelude::*;

use super::{Explaining, Question};
use crate::browser::later;
use crate::elements::{Shown, live};

/// Long enough for the frame with the new verdict to be painted.
const LAG_MS: u64 = 25;

/// One calculator's state: a draft, and all that follows from it.
#[derive(Clone, Copy)]
pub struct Calculation {
    /// What was typed and chosen. Everything else follows it.
    pub draft: RwSignal<Draft>,
    /// The user's own models, which a draft names by
    /// [`own_model_key`](bondline_cases::own_model_key).
    pub own_models: RwSignal<Vec<Model>>,
    /// The checked inputs.
    pub case: Memo<Result<Case>>,
    /// The model that answers, calibrated on any site tests.
    pub model: Memo<Result<Model>>,
    /// What checks cases with that model.
    pub checker: Memo<Result<Checker>>,
    /// The answer, or why there is none.
    pub answer: Memo<Result<Answer>>,
    /// The calculator and the units that are shown.
    pub shown: Memo<Shown>,
    /// The name of the input that has the cursor.
    pub focus: RwSignal<&'static str>,
    answered: Memo<bool>,
    explanation: Explaining,
}

/// An assessment with the case and the model behind it.
#[derive(Debug, Clone)]
pub struct Answer {
    /// The model.
    pub model: Model,
    /// What checked the case with it.
    pub checker: Checker,
    /// The case.
    pub case: Case,
    /// The estimate, the modes and the verdict.
    pub assessment: Assessment,
}

impl Answer {
    /// Checks `case` against the `demand` as it was read.
    pub(super) fn new(
        checker: Checker,
        case: Case,
        demand: Result<Option<f64>, String>,
        units: System,
    ) -> Result<Self> {
        let mut assessment = checker.assess(&case, demand.clone().ok().flatten(), units)?;
        if demand.is_err() {
            // A demand that follows from the inputs must not stand in for one that cannot be read.
            assessment = assessment.without_verdict();
        }
        Ok(Self { model: checker.model().clone(), checker, case, assessment })
    }
}

impl PartialEq for Answer {
    fn eq(&self, other: &Self) -> bool {
        (&self.case, &self.assessment) == (&other.case, &other.assessment)
    }
}

impl Calculation {
    /// The state for a draft. It lives as long as the reactive owner under which it is made.
    pub fn new(draft: Draft) -> Self {
        let (draft, own_models) = (RwSignal::new(draft), RwSignal::new(Vec::new()));
        let method = Memo::new(move |_| {
            let Draft { calculator, model, tests, .. } = draft.get();
            Draft { calculator, model, tests, ..Draft::default() }
        });
        let chosen = move || match method.read().model(&own_models.read()) {
            Err(Error::NotLoaded) => Err(crate::extras::send_for_model()),
            found => found,
        };
        let model = Memo::new_with_compare(move |_| chosen(), |_, _| true);
        // A model that arrives later may bring extra inputs.
        let shown = Memo::new(move |_| {
            own_models.track();
            Shown::new(draft.read().calculator(), draft.read().units)
        });
        let case = Memo::new(move |_| {
            shown.track();
            draft.read().case()
        });
        let checker = Memo::new_with_compare(move |_| Checker::new(&model.get()?), |_, _| true);
        let demand = Memo::new(move |_| draft.read().demand());
        let answer = Memo::new(move |_| {
            let (case, checker) = (case.get()?, checker.get()?);
            Answer::new(checker, case, demand.get(), shown.get().units)
        });
        let answered = Memo::new(move |_| answer.read().is_ok());
        let explanation = Explaining::new(Question::Why, draft, own_models, answer);
        Self {
            explanation,
            draft,
            own_models,
            case,
            model,
            checker,
            answer,
            shown,
            focus: RwSignal::new(""),
            answered,
        }
    }

    /// The present calculator, without following it. A view that keeps it belongs under
    /// [`keyed`](super::keyed).
    pub fn calculator(self) -> &'static Calculator {
        self.draft.read_untracked().calculator()
    }

    /// This calculation with its answer a moment late, for views that the verdict should not wait
    /// for.
    pub fn lagging(self) -> Self {
        let present = move || Some((self.answer.try_get()?, self.shown.try_get()?));
        let Some(first) = untrack(present) else { return self };
        let late = RwSignal::new(first);
        Effect::new(move || {
            self.answer.track();
            self.shown.track();
            later(LAG_MS, move || _ = untrack(present).map(|now| late.try_set(now)));
        });
        // Only a change of numbers waits. An error, other units or another calculator do not.
        let answer = Memo::new(move |_| match (&*self.answer.read(), &*late.read()) {
            (Ok(_), (Ok(earlier), shown)) if *shown == self.shown.get() => Ok(earlier.clone()),
            (present, _) => present.clone(),
        });
        Self { answer, ..self }
    }

    /// Changes the draft.
    pub fn edit(self, change: impl FnOnce(&mut Draft)) {
        let mut draft = self.draft.get_untracked();
        change(&mut draft);
        self.replace(draft);
    }

    /// Puts `draft` in the place of the present one, and wakes nothing if they are the same.
    pub fn replace(self, draft: Draft) {
        if *self.draft.read_untracked() != draft {
            self.draft.set(draft);
        }
    }

    /// Adds one of the user's own models to the choice of methods, without choosing it.
    pub fn offer_model(self, model: Model) {
        self.own_models.update(|own| {
            own.retain(|known| (known.name(), known.version()) != (model.name(), model.version()));
            own.push(model);
        });
    }

    /// The link to the case in the full page, from its `#` on.
    pub fn link(self) -> String {
        self.draft.read().link("")
    }

    /// The exact Shapley values of the answer. Nothing is computed until they are read.
    pub fn explanation(self) -> Explaining {
        self.explanation
    }

    /// What is wrong with the input called `name`.
    pub fn problem(self, name: &str) -> Option<String> {
        let Err(Error::Inputs(problems)) = &*self.answer.read() else { return None };
        problems.iter().find(|problem| problem.field == name).map(|problem| problem.message.clone())
    }

    /// A view of the present answer, and nothing while there is none.
    pub fn of_answer(
        self,
        view: impl Fn(&Answer, Shown) -> AnyView + Send + Sync + 'static,
    ) -> AnyView {
        live(move || {
            self.answer
                .get()
                .map_or_else(|_| ().into_any(), |answer| view(&answer, self.shown.get()))
        })
    }

    /// A view that is built once and stays for as long as there is an answer.
    pub fn while_answered(self, view: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
        live(move || if self.answered.get() { untrack(&view) } else { ().into_any() })
    }
}
