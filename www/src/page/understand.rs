//! A model's habits over its typical cases, and its card.

use bondline::model::ExplainedCases;
use bondline::model::Model;
use bondline::progress::Progress;
use bondline_bridge::Worker;
use bondline_cases::Draft;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use wasm_bindgen_futures::spawn_local;

use crate::browser::later;
use crate::charts::{chart, effects};
use crate::components::{Ask, Calculation, Task};
use crate::elements::{
    Table, card, controls, fold, keyed, list, live, note, paragraph, select, text,
};

/// The charts of a model's habits, and the time between them.
const CHARTS: usize = 5;
const TURN_MS: u64 = 30;

/// The Shapley values of a model's whole background.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Habits;

impl Task for Habits {
    const NAME: &'static str = "habits";
    type Output = ExplainedCases;

    fn run(
        &self,
        model: &Model,
        draft: &Draft,
        progress: Progress,
    ) -> bondline::Result<ExplainedCases> {
        ExplainedCases::of_background(model, &draft.case()?, progress)
    }
}

pub fn habits(calculation: Calculation) -> AnyView {
    calculation.while_answered(move || {
        // These cases depend on the model and on which inputs are left out, but not on their
        // values.
        let subject = text(move || {
            let Ok(answer) = calculation.answer.get() else { return String::new() };
            let absent: String = answer
                .case
                .values()
                .iter()
                .map(|value| if value.is_nan() { '-' } else { '+' })
                .collect();
            format!("{absent}{} {:?}", answer.model.version(), calculation.draft.read().tests)
        });
        keyed(subject, move || explained(calculation))
    })
}

/// Has a worker of its own explain the cases. The worker ends with this view, so no late answer can
/// arrive.
fn explained(calculation: Calculation) -> AnyView {
    let (outcome, done) = (RwSignal::new(None), RwSignal::new(0.0));
    let (ask, own) = (Ask::new(Habits, calculation.draft.get()), calculation.own_models.get());
    let (worker, listener) = (Worker::main(), move |fraction| _ = done.try_set(fraction));
    let handle = send_wrapper::SendWrapper::new(worker.clone());
    on_cleanup(move || handle.cancel());
    spawn_local(async move { _ = outcome.try_set(Some(ask.send(&worker, &own, listener).await)) });
    keyed(text(move || outcome.read().is_some().to_string()), move || {
        let body = match outcome.get() {
            Some(Ok(cases)) => return plots(calculation, cases),
            Some(Err(error)) => paragraph("message", &error.to_string()),
            _ => {
                let value = text(move || done.get().to_string());
                let label = "Explaining the typical cases";
                view! { <progress aria-label=label value=value></progress> }.into_any()
            }
        };
        card("importance", "What matters most", vec![body])
    })
}

/// Counts up to `last`, a frame or two apart, so that charts are painted one at a time.
fn turns(last: usize) -> RwSignal<usize> {
    let turn = RwSignal::new(0);
    Effect::new(move || {
        let next = turn.get() + 1;
        if next <= last {
            later(TURN_MS, move || _ = turn.try_set(next));
        }
    });
    turn
}

fn plots(calculation: Calculation, cases: ExplainedCases) -> AnyView {
    let (calculator, shown) = (calculation.calculator(), calculation.shown);
    let (ranked, interacts, count) =
        (cases.importance(), !cases.pairs().is_empty(), cases.weights.len());
    let Some(&(first, _)) = ranked.first() else { return ().into_any() };
    let (cases, chosen) = (StoredValue::new(cases), RwSignal::new(first));
    let choices = ranked
        .iter()
        .map(|&(input, _)| (input.to_string(), calculator.players()[input].label.into()))
        .collect();
    let choose = move |input: String| chosen.set(input.parse().unwrap_or(first));
    let picker =
        select("dependence", "Input", choices, text(move || chosen.get().to_string()), choose);
    // The cases' places belong to their own calculator, which the page may be about to leave.
    let shown = move || Some(shown.get()).filter(|shown| shown.calculator == calculator);
    let turn = turns(CHARTS);
    let shown_from = move |own: usize| if turn.get() < own { None } else { shown() };
    let importance = vec![
        note(&format!(
            "How far each input moves the estimate, on average over the model's {count} typical \
             cases. An input that does not vary among them is not listed: the sweep shows its \
             effect."
        )),
        chart(move || Some(effects(&cases.read_value(), shown_from(1)?).importance())),
        note("The same, with a dot for each case. Dots to the right raise the estimate."),
        chart(move || Some(effects(&cases.read_value(), shown_from(2)?).beeswarm())),
    ];
    let dependence = vec![
        controls(vec![picker]),
        chart(move || Some(effects(&cases.read_value(), shown_from(3)?).dependence(chosen.get()))),
    ];
    let together = interacts.then(|| {
        let body = vec![
            note("What two inputs do together, beyond what each does alone."),
            chart(move || Some(effects(&cases.read_value(), shown_from(4)?).pairs())),
            note("The input chosen above, with its strongest partner."),
            chart(move || effects(&cases.read_value(), shown_from(5)?).interaction(chosen.get())),
        ];
        card("interactions", "Inputs that act together", body)
    });
    let cards = [
        card("importance", "What matters most", importance),
        card("dependence", "How one input acts", dependence),
    ];
    list(cards.into_iter().chain(together))
}

pub fn model_card(calculation: Calculation) -> AnyView {
    live(move || {
        let Ok(model) = calculation.model.get() else { return ().into_any() };
        let units = calculation.shown.get().units;
        let sections = model.card_sections().into_iter().enumerate().map(|(index, section)| {
            let table = section
                .table
                .split_first()
                .map(|(head, rows)| Table { head: head.clone(), rows: rows.into() });
            let paragraphs =
                section.paragraphs.iter().map(|words| paragraph("", &units.reword(words)));
            fold(
                section.heading.into_any(),
                index < 2,
                list(paragraphs.chain(table.map(|it| it.view(section.heading)))),
            )
        });
        let mut name =
            format!("{}, model version {}.", super::methods::title(&model), model.version());
        if model.calibration().is_some() {
            name += " The version covers your site tests. The figures below do not.";
        }
        let name = note(&name);
        card("model-card", "Model card", vec![name, list(sections)])
    })
}
