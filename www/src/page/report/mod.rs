//! What is printed, for one case or for a whole project. It fits A4 and Letter.

mod case_sheet;
mod closing;
mod evidence;
mod heading;
mod inputs;
mod schedule;
mod scope;
mod site_data;

use bondline_cases::{Draft, Project, SavedCase, own_model_key};
use leptos::prelude::*;

use super::state::PageState;
use super::title_block::TitleBlockFields;
use crate::components::Calculation;
use crate::elements::{button, keyed, note, select, text};
use case_sheet::{Background, CaseSheet, Detail, Entry};
use heading::TitleBlock;
use schedule::Schedule;
use scope::ProjectScope;
use site_data::SiteData;

/// The calculation sheet of the open case.
#[component]
pub fn Sheet(state: PageState) -> impl IntoView {
    let (calculation, detail) = (state.calculation, RwSignal::new(Detail::FullWorking));
    let title = Signal::derive(move || {
        format!("Calculation sheet: {}", calculation.shown.get().calculator.title)
    });
    let area = Memo::new(move |_| state.project().area(&state.case().inherits.area).cloned());
    let words = Memo::new(move |_| {
        let case = state.case();
        (inherited(&state.project(), &case), case.name, case.note)
    });
    let sheet = keyed(words, move || {
        let (inherited, name, note) = words.get();
        let entry = Entry { number: None, name, note, inherited, calculation };
        view! { <CaseSheet entry detail /> }.into_any()
    });
    let site_data = move || {
        view! { <SiteData areas=Vec::from_iter(area.get()) units=calculation.shown.get().units /> }
    };
    view! {
        <PrintTools state detail />
        <article class="paper" data-theme="light" data-calculator=calculation.calculator().name>
            <TitleBlock state title />
            {sheet}
            <Show when=move || detail.get() == Detail::FullWorking>
                {site_data}
                <Background calculation />
            </Show>
        </article>
    }
}

/// The report of the open project: its schedule and scope, and then each case.
#[component]
pub fn Report(state: PageState) -> impl IntoView {
    let (open, detail) = (state.calculation, RwSignal::new(Detail::OnePage));
    let contents = Memo::new(move |_| {
        let own_models: Vec<String> = open.own_models.read().iter().map(own_model_key).collect();
        (state.cases(), state.project().areas, open.shown.get().units, own_models)
    });
    let body = keyed(contents, move || {
        let entries = entries(state);
        if entries.is_empty() {
            return note("This project has no cases yet. A case is saved once you change it.");
        }
        let sheets = entries.iter().cloned().map(|entry| view! { <CaseSheet entry detail /> });
        let sheets = sheets.collect_view();
        view! {
            <Schedule entries=entries.clone() />
            <ProjectScope entries />
            <SiteData areas=state.project().areas units=open.shown.get().units />
            {sheets}
        }
        .into_any()
    });
    view! {
        <PrintTools state detail />
        <article class="paper report" data-theme="light">
            <TitleBlock state title=Signal::stored("Calculation report".to_owned()) />
            {body}
        </article>
    }
}

/// The project's cases, each calculated afresh and in the units that the page shows.
fn entries(state: PageState) -> Vec<Entry> {
    let (project, units) = (state.project(), state.calculation.shown.get().units);
    let entry = |(number, case): (usize, SavedCase)| {
        let inherited = inherited(&project, &case);
        let SavedCase { name, note, draft, .. } = case;
        let calculation = Calculation::new(Draft { units, ..draft });
        calculation.own_models.set(state.calculation.own_models.get());
        Entry { number: Some(number), name, note, inherited, calculation }
    };
    (1..).zip(state.cases()).map(entry).collect()
}

/// Which of its project's products and site data a case takes.
fn inherited(project: &Project, case: &SavedCase) -> String {
    let SavedCase { inherits, draft, .. } = case;
    let product = project.product(&inherits.product).map(|it| format!("Product: {}.", it.name));
    let surveyed = project.surveyed_inputs(case).into_iter();
    let labels: Vec<String> = surveyed
        .filter_map(|name| Some(draft.calculator().input(name)?.label.to_lowercase()))
        .collect();
    let area = project.area(&inherits.area).filter(|_| !labels.is_empty());
    let area = area.map(|it| format!("Site data: {}, for the {}.", it.name, labels.join(" and ")));
    product.into_iter().chain(area).collect::<Vec<_>>().join(" ")
}

/// What stands above the paper, and is not printed.
#[component]
fn PrintTools(state: PageState, detail: RwSignal<Detail>) -> impl IntoView {
    let choices = Detail::ALL.map(|it| (it.name().into(), it.label().into())).into();
    let chosen = text(move || detail.get().name().into());
    let choose = move |name: String| {
        detail.set(Detail::ALL.into_iter().find(|it| it.name() == name).unwrap_or(Detail::OnePage));
    };
    view! {
        <div class="sheet-tools">
            <TitleBlockFields state />
            <div class="controls">
                {select("detail", "Detail", choices, chosen, choose)}
                {button("primary", "Print or save as PDF", || _ = window().print())}
            </div>
        </div>
    }
}
