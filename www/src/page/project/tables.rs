//! A table becomes cases, and cases a table.

use bondline::calculator::Calculator;
use bondline::calculators;
use bondline::tables::{Decimal, counted, write_csv};
use bondline_cases::{TableRow, schedule_table};
use bondline_lab::cases::Cases;
use leptos::prelude::*;

use crate::browser::{download, file_name};
use crate::components::guarded_button;
use crate::elements::{Card, button, list, live, note, paragraph};
use crate::own_data::Source;
use crate::own_data::task::Task;
use crate::page::state::PageState;

const ADDING: &str = "Adding the cases";

/// The ways between the open project and a spreadsheet.
#[component]
pub fn Tables(state: PageState) -> impl IntoView {
    let about = format!(
        "Each row becomes a case of the open calculator, {}. Columns for a name, a demand and a \
         note are read too. A product or an area column names one of this project's, which gives \
         the inputs that the row leaves out.",
        state.calculation.calculator().title
    );
    view! {
        <Card part="cases-in" heading="Cases from a table">
            {note(&about)}
            <TableImport state />
        </Card>
        <TableExport state />
    }
}

#[component]
fn TableImport(state: PageState) -> impl IntoView {
    let (source, task) = (Source::for_project(state.calculation), Task::new());
    let added = RwSignal::new(String::new());
    let take = move |cases: Vec<TableRow>| {
        let count = counted(cases.len(), "case");
        match state.change(|editor| editor.add_cases(cases)) {
            Ok(()) => {
                source.clear();
                added.set(format!("The schedule has gained {count}."));
            }
            Err(error) => task.error.set(error.to_string()),
        }
    };
    let add = move || {
        if !task.is_doing(ADDING) {
            added.set(String::new());
            task.start(ADDING, Cases(source.file.get_untracked()), take);
        }
    };
    view! {
        {source.view()}
        <Show when=move || source.is_ready()>
            {guarded_button("primary", "Add these cases", add)}
        </Show>
        {task.status()}
        <div role="status">{live(move || paragraph("message", &added.read()))}</div>
    }
}

#[component]
fn TableExport(state: PageState) -> impl IntoView {
    let in_use = Memo::new(move |_| {
        let cases = state.cases();
        let is_used = |calculator: &&Calculator| {
            cases.iter().any(|case| case.draft.calculator == calculator.name)
        };
        calculators::all().into_iter().filter(is_used).collect::<Vec<_>>()
    });
    let save = move |calculator: &'static Calculator| {
        button("", &format!("Save as CSV: {}", calculator.title), move || {
            let project = untrack(|| state.project());
            let table = schedule_table(&state.schedule.read_untracked(), &project, calculator);
            let name = format!("{} {}", project.name, calculator.name);
            download(&file_name(&name, "csv"), &write_csv(table, Decimal::Point));
        })
    };
    let about = "One table for each calculator, in SI units, with the verdicts. It holds no site \
                 tests and no choice of method: Export keeps those.";
    view! {
        <Show when=move || !in_use.read().is_empty()>
            <Card part="cases-out" heading="Cases as a table">
                {note(about)}
                <div class="controls">{live(move || list(in_use.get().into_iter().map(save)))}</div>
            </Card>
        </Show>
    }
}
