//! The schedule: every case of the open project, with its verdict.

use bondline::checks::Verdict;
use bondline::tables::counted;
use bondline_cases::{RowResult, ScheduleRow};
use leptos::prelude::*;

use crate::components::guarded_button;
use crate::elements::{Card, Choice, Shown, keyed, list, live, note, select, text};
use crate::page::address::go;
use crate::page::state::PageState;
use crate::page::view::View;

const EMPTY: &str = "No cases yet. A case is saved here as soon as you change or name it.";

/// The open project's cases.
#[component]
pub fn Schedule(state: PageState) -> impl IntoView {
    let has_cases = Memo::new(move |_| !state.schedule.read().is_empty());
    let add = move || {
        state.change(|editor| editor.new_case());
        go(state, View::Overview);
    };
    view! {
        <Card part="cases" heading="Schedule">
            <Show when=move || has_cases.get() fallback=|| note(EMPTY)>
                <ScheduleTable state />
            </Show>
            {guarded_button("primary", "New case", add)}
        </Card>
    }
}

#[component]
fn ScheduleTable(state: PageState) -> impl IntoView {
    let worst_first = Memo::new(move |_| state.project().worst_first);
    let sort = move |event| {
        let ticked = event_target_checked(&event);
        state.edit_project(&|project| project.worst_first = ticked);
    };
    let destinations = Memo::new(move |_| {
        let (open, all) = (state.project().id, state.read(|editor| editor.projects()));
        let others = all.into_iter().filter(|project| project.id != open);
        others.map(|project| (project.id, project.name)).collect::<Vec<Choice>>()
    });
    let ids = move || state.schedule.read().iter().map(|it| it.case.id.clone()).collect::<Vec<_>>();
    view! {
        <div class="schedule-head">
            <p class="schedule-tally">{text(move || tally(&state.schedule.read()))}</p>
            <label class="tick">
                <input type="checkbox" name="worst_first" prop:checked=worst_first on:change=sort />
                <span>"Worst first"</span>
            </label>
        </div>
        <table class="schedule">
            <thead>
                <tr>
                    <th scope="col">"Case"</th>
                    <th scope="col">"Demand"</th>
                    <th scope="col">"Resistance"</th>
                    <th scope="col">"Utilisation"</th>
                    <th scope="col">"Governs"</th>
                    <th scope="col">"Verdict"</th>
                    <td></td>
                </tr>
            </thead>
            <tbody>
                <For each=ids key=String::clone let:id>
                    <Line state id destinations />
                </For>
            </tbody>
        </table>
    }
}

#[component]
fn Line(state: PageState, id: String, destinations: Memo<Vec<Choice>>) -> impl IntoView {
    let id = StoredValue::new(id);
    let row = Memo::new(move |_| {
        let id = id.read_value();
        state.schedule.read().iter().find(|row| row.case.id == *id).cloned()
    });
    let is_open = text(move || state.read(|it| it.case().id == *id.read_value()).to_string());
    let open = move |_| {
        state.change(|editor| editor.open_case(&id.get_value()));
        go(state, View::Overview);
    };
    let duplicate = move || state.change(|editor| editor.duplicate(&id.get_value()));
    let delete = move || state.change(|editor| editor.delete(&id.get_value()));
    let move_to = move |project: String| {
        state.change(|editor| editor.move_case(&id.get_value(), &project));
    };
    let mover = keyed(destinations, move || {
        let mut choices = destinations.get();
        if choices.is_empty() {
            return ().into_any();
        }
        choices.insert(0, (String::new(), "Move to…".into()));
        select("move", "Move to another project", choices, text(String::new), move_to)
    });
    let title = text(move || row.get().map(|row| row.case.title().into()).unwrap_or_default());
    let units = Memo::new(move |_| state.calculation.shown.get().units);
    let described = move |describe: fn(&ScheduleRow, Shown) -> AnyView| {
        live(move || {
            let Some(row) = row.get() else { return ().into_any() };
            describe(&row, Shown::new(row.case.draft.calculator(), units.get()))
        })
    };
    view! {
        <tr aria-current=is_open>
            <th scope="row">
                <button type="button" class="case-title" on:click=open>{title}</button>
                {described(remarks)}
            </th>
            {described(figures)}
            <td class="row-actions">
                <div>
                    {mover}
                    {guarded_button("quiet", "Duplicate", duplicate)}
                    {guarded_button("quiet", "Delete", delete)}
                </div>
            </td>
        </tr>
    }
}

/// What kind of case it is, and what must be known of its verdict.
fn remarks(row: &ScheduleRow, shown: Shown) -> AnyView {
    let mut cautions = match &row.result {
        Ok(result) => result.cautions.iter().map(|caution| shown.words(caution)).collect(),
        Err(error) => vec![row.case.draft.in_words(error)],
    };
    if let Ok(RowResult { outcome: now, .. }) = &row.result
        && let Some(then) = row.case.outdated_outcome(now)
    {
        let verdict = then.verdict.map(|it| format!("{}, ", it.label())).unwrap_or_default();
        let figure = match then.resistance {
            Some(resistance) => format!("resistance {}", shown.safe_amount(resistance)),
            None => format!("estimate {}", shown.amount(then.estimate)),
        };
        cautions.push(format!("Changed since it was saved, from {verdict}{figure}."));
    }
    let mut kind = vec![shown.calculator.title.to_owned()];
    kind.extend(row.case.draft.choice("standard").map(|standard| standard.label.to_owned()));
    if let Ok(result) = &row.result
        && result.outcome.resistance.is_none()
    {
        kind.push(format!("estimate {}", shown.amount(result.outcome.estimate)));
    }
    let caution = |words: String| view! { <small class="caution">{words}</small> }.into_any();
    view! {
        <small>{kind.join(" · ")}</small>
        {list(cautions.into_iter().map(caution))}
    }
    .into_any()
}

/// The cells from the demand to the verdict.
fn figures(row: &ScheduleRow, shown: Shown) -> AnyView {
    let result = row.result.as_ref().ok();
    let governing = result.and_then(|it| it.governing.as_ref());
    let [demand, resistance] = governing.map(|it| shown.sides(it)).unwrap_or_default();
    let utilisation = result.and_then(|it| it.utilisation).map(|it| format!("{it:.2}"));
    let cell =
        |label: &'static str, words: String| view! { <td data-label=label>{words}</td> }.into_any();
    let (class, verdict) = match row.verdict() {
        Some(verdict) => (verdict.name(), verdict.label()),
        None => ("not_checked", "Not checked"),
    };
    let verdict = view! { <td class="case-verdict"><strong class=class>{verdict}</strong></td> };
    list([
        cell("Demand", demand),
        cell("Resistance", resistance),
        cell("Utilisation", utilisation.unwrap_or_default()),
        cell("Governs", governing.map_or("", |it| it.mode.label).into()),
        verdict.into_any(),
    ])
}

/// How many cases have each verdict: `3 cases. Fails: 1. OK: 2.`
fn tally(rows: &[ScheduleRow]) -> String {
    let mut words = format!("{}.", counted(rows.len(), "case"));
    for verdict in [Some(Verdict::Fails), Some(Verdict::NotVerified), None, Some(Verdict::Ok)] {
        let count = rows.iter().filter(|row| row.verdict() == verdict).count();
        if count > 0 {
            words += &format!(" {}: {count}.", verdict.map_or("Not checked", Verdict::label));
        }
    }
    words
}
