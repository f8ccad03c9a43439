//! The Working view: how the answer came about, and then each published formula.

use bondline::calculator::Formula;
use leptos::prelude::*;
use web_sys::{Event, HtmlDetailsElement};

use super::calculation::{Answer, Calculation};
use super::steps::{Conversions, Steps, WorkedPart, cited};
use crate::elements::{Card, Shown, note};

/// The working of the answer down to its verdict, and that of every formula on request.
#[component]
pub fn Working(
    /// The calculation.
    calculation: Calculation,
) -> impl IntoView {
    let whole = calculation.of_answer(|answer, shown| {
        view! { <WholeWorking answer=answer.clone() shown /> }.into_any()
    });
    let calculator = Memo::new(move |_| calculation.shown.get().calculator);
    view! {
        <Card part="working" heading="Working">{whole}</Card>
        <Card part="all-formulas" heading="Each published formula">
            <For
                each=move || &calculator.get().formulas
                key=|formula| std::ptr::from_ref(*formula) as usize
                children=move |formula| view! { <FormulaFold calculation formula /> }
            />
        </Card>
    }
}

/// Every number that decides an answer, from its inputs to the verdict of each mode.
#[component]
pub fn WholeWorking(
    /// The answer.
    answer: Answer,
    /// The units.
    shown: Shown,
) -> impl IntoView {
    let Answer { checker, case, assessment, .. } = answer;
    let parts = checker.working(&case, &assessment);
    let parts = parts.into_iter().map(|part| view! { <WorkedPart part shown /> });
    view! {
        <Conversions case demand=assessment.context.demand shown />
        {parts.collect_view()}
    }
}

/// One formula, which is only worked while it is open.
#[component]
fn FormulaFold(calculation: Calculation, formula: &'static Formula) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let toggle = move |event: Event| is_open.set(event_target::<HtmlDetailsElement>(&event).open());
    let worked = move |answer: &Answer, shown| {
        let lines = answer.case.working(formula.name);
        view! { {note(&cited(formula, shown))} <Steps lines units=shown.units /> }.into_any()
    };
    view! {
        <details class="fold" on:toggle=toggle>
            <summary>{formula.title} <small>{formula.status().label()}</small></summary>
            <Show when=move || is_open.get()>{calculation.of_answer(worked)}</Show>
        </details>
    }
}
