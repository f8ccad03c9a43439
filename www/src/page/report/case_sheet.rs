//! One case on paper.

use leptos::prelude::*;

use super::closing::ClosingSteps;
use super::evidence::{Provenance, SiteTests};
use super::inputs::Inputs;
use super::scope::CaseScope;
use crate::components::{
    Calculation, Drawings, Formulas, ModeTable, ResultCard, Sketch, SweepChart, WholeWorking,
    beside_verdict, demand_in_words, verdict_of, waterfall,
};
use crate::elements::{Card, live, paragraph};
use crate::page::compare;
use crate::tools;

/// How much of a case is printed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    OnePage,
    FullWorking,
}

/// A case of a report.
#[derive(Clone)]
pub struct Entry {
    /// Its place in the schedule, if there is one.
    pub number: Option<usize>,
    pub name: String,
    pub note: String,
    /// What it takes from its project, in sentences.
    pub inherited: String,
    pub calculation: Calculation,
}

impl Detail {
    pub const ALL: [Self; 2] = [Self::OnePage, Self::FullWorking];

    pub const fn name(self) -> &'static str {
        match self {
            Self::OnePage => "page",
            Self::FullWorking => "full",
        }
    }

    pub const fn label(self) -> &'static str {
        match self {
            Self::OnePage => "One page per case",
            Self::FullWorking => "Full working",
        }
    }
}

#[component]
pub fn CaseSheet(entry: Entry, detail: RwSignal<Detail>) -> impl IntoView {
    let Entry { number, name, note, inherited, calculation } = entry;
    let heading = number.map_or(name.clone(), |number| format!("{number}. {name}"));
    let title = move || number.map(|_| calculation.shown.get().calculator.title);
    let working = calculation.of_answer(move |answer, shown| match detail.get() {
        Detail::OnePage => view! { <ClosingSteps answer=answer.clone() shown /> }.into_any(),
        Detail::FullWorking => {
            let answer = answer.clone();
            view! {
                <SiteTests answer=answer.clone() shown />
                <Card part="working" heading="Working"><WholeWorking answer shown /></Card>
            }
            .into_any()
        }
    });
    view! {
        <section class="case-sheet" data-detail=move || detail.get().name()>
            <header class="case-heading">
                <h2>{heading}</h2>
                <span>{title}</span>
            </header>
            {paragraph("case-note", &note)}
            <Standing calculation />
            <div class="given">
                <Sketch calculation />
                <Inputs calculation />
            </div>
            {paragraph("note", &inherited)}
            <ModeTable calculation />
            <Drawings calculation />
            {calculation.while_answered(move || view! { <ResultCard calculation /> }.into_any())}
            {number.is_none().then(|| view! { <CaseScope calculation /> })}
            {working}
            {tools::on_sheet(calculation)}
            <Provenance calculation detail />
        </section>
    }
}

/// The verdict with all that must be read beside it, or why there is none.
#[component]
fn Standing(calculation: Calculation) -> impl IntoView {
    let verdict = live(move || match why_not_checked(calculation) {
        Some(cause) => view! {
            <p class="verdict unchecked"><strong>"Not checked"</strong> " " <span>{cause}</span></p>
        }
        .into_any(),
        None => calculation.of_answer(|answer, shown| {
            let assessment = &answer.assessment;
            view! {
                {paragraph("demand", &demand_in_words(answer, shown))}
                {verdict_of(assessment)}
                {beside_verdict(assessment, shown)}
            }
            .into_any()
        }),
    });
    view! { <div class="check">{verdict}</div> }
}

/// Why a case has no verdict, if it has none.
pub fn why_not_checked(calculation: Calculation) -> Option<String> {
    let draft = calculation.draft.read();
    match (&*calculation.answer.read(), draft.demand()) {
        (Err(error), _) => Some(draft.in_words(error)),
        _ if !draft.calculator().takes_demand() => {
            Some("This is an estimate, which no demand is set against.".into())
        }
        (_, Err(cause)) => Some(format!("The demand cannot be used. {cause}")),
        (Ok(answer), _) if answer.assessment.verdict.is_none() => {
            let failed = answer.assessment.modes.iter().filter(|result| result.fails());
            let labels: Vec<&str> = failed.map(|result| result.mode.label).collect();
            Some(match labels[..] {
                [] => "No demand was given.".into(),
                _ => format!("No demand was given. Failing without one: {}.", labels.join("; ")),
            })
        }
        _ => None,
    }
}

/// What helps to judge an estimate, and decides nothing.
#[component]
pub fn Background(calculation: Calculation) -> impl IntoView {
    let is_compared = move || !calculation.draft.read().other.is_empty();
    calculation.while_answered(move || {
        view! {
            <div class="background">
                {waterfall(calculation)}
                <Card part="sweep" heading="As one input varies"><SweepChart calculation /></Card>
                <Show when=is_compared>
                    <Card part="compare" heading="Two options">
                        {compare::comparison(calculation)}
                    </Card>
                </Show>
                <Formulas calculation />
            </div>
        }
        .into_any()
    })
}
