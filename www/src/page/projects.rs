//! The projects on this device, and their cases.

use bondline::Error;
use bondline::number::quoted;
use bondline_cases::{Outcome, ProjectFile, SavedCase};
use leptos::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::navigation::go;
use super::notices::Notice;
use super::state::PageState;
use super::title_block::TitleBlockFields;
use super::views::View;
use crate::browser::{self, Device};
use crate::components::{
    Choice, Shown, button, card, controls, keyed, list, live, note, select, text,
};

pub fn projects(state: PageState) -> AnyView {
    let current = text(move || state.project.get());
    let picker = keyed(text(move || format!("{:?}", choices(state))), move || {
        select("projects", "Open project", choices(state), current, move |id| switch(state, id))
    });
    let create = move || {
        let id = state.library.write().new_id();
        let (author, number) = untrack(|| (state.project().author, choices(state).len() + 1));
        switch(state, id);
        state.edit_project(&|project| {
            (project.name, project.author) = (format!("Project {number}"), author.clone())
        });
    };
    let actions = vec![
        button("", "New project", create),
        button("", "Export", move || export(state)),
        browser::file_button("Import", ".json,application/json", move |file| {
            spawn_local(import(state, file))
        }),
        button("quiet", "Delete project", move || {
            delete(state, &state.project.get_untracked(), &untrack(|| state.project()).name);
        }),
    ];
    let add = button("primary", "New case", move || {
        state.open_example(state.calculation.calculator());
        state.save(&|_| ());
        go(state, View::Overview);
    });
    let kept = "Projects live in this browser, which may clear them when space runs short. Export what you must keep.";
    let project = vec![
        controls(vec![picker, view! { <TitleBlockFields state /> }.into_any()]),
        controls(actions),
        note(kept),
    ];
    list([
        card("project", "Project", project),
        card("cases", "Cases", vec![live(move || cases(state)), add]),
    ])
}

/// Offers the current project as a file.
pub fn export(state: PageState) {
    let file = state.library.read_untracked().export(&state.project.read_untracked());
    let name = file.project.name.trim().replace(['/', '\\', ':', '.'], "-");
    let text = file.write();
    browser::download(
        &format!("{}.bondline.json", if name.is_empty() { "project" } else { &name }),
        text.as_bytes(),
    );
    if let Err(error) = ProjectFile::read(&text) {
        state.tell(&format!("The file is exported, but it cannot be imported again. {error}"));
    }
}

async fn import(state: PageState, file: web_sys::File) {
    let read = async {
        ProjectFile::admit(file.size() as usize)?;
        let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
        ProjectFile::read(&text.ok_or_else(|| Error::refused("The file could not be read."))?)
    };
    match read.await {
        Ok(project) => {
            let id = state.library.write().import(&Device, project);
            switch(state, id);
        }
        Err(error) => state.tell(&format!("{} was not imported. {error}", quoted(&file.name()))),
    }
}

fn choices(state: PageState) -> Vec<Choice> {
    let (mut projects, current) = (state.library.read().projects(), state.project());
    projects.extend(projects.iter().all(|project| project.id != current.id).then_some(current));
    projects.into_iter().map(|project| (project.id, project.name)).collect()
}

/// Makes a project the current one, and opens its latest case.
fn switch(state: PageState, id: String) {
    match state.latest(&|case| case.project == id) {
        Some(case) => state.open_case(&case),
        None => state.open_example(state.calculation.calculator()),
    }
    state.project.set(id);
}

fn delete(state: PageState, id: &str, name: &str) {
    let deleted = state.library.write().delete(&Device, id);
    state.post(Notice { words: format!("{} is deleted.", quoted(name)), deleted: Some(deleted) });
    let (project, left) =
        (state.project.get_untracked(), state.library.read_untracked().projects().pop());
    if project == id {
        switch(state, left.map_or(project, |left| left.id));
    } else if *state.open.read_untracked() == id {
        switch(state, project);
    }
}

fn cases(state: PageState) -> AnyView {
    let cases = state.cases();
    if cases.is_empty() {
        return note("No cases yet. A case is saved here as soon as you change or name it.");
    }
    view! { <ul class="case-list">{list(cases.into_iter().rev().map(|case| row(state, case)))}</ul> }
        .into_any()
}

fn row(state: PageState, case: SavedCase) -> AnyView {
    let shown = Shown { calculator: case.draft.calculator(), units: case.draft.units };
    let now = Outcome::of(&case.draft, &state.calculation.own_models.read());
    let result = match (&case.outcome, &now) {
        (Some(then), Some(now)) if !then.agrees_with(now) => {
            format!(
                "Model changed: was {}, now {}",
                shown.amount(then.estimate),
                shown.amount(now.estimate)
            )
        }
        (_, Some(now)) => format!("Estimate {}", shown.amount(now.estimate)),
        (_, None) => "No result".into(),
    };
    let facts =
        format!("{} · {} · {result}", browser::date(case.changed_ms), shown.calculator.title);
    let name = if case.name.trim().is_empty() { "Unnamed case".into() } else { case.name };
    let (is_open, case) =
        (*state.open.read() == case.id, std::rc::Rc::new((case.id, name.clone())));
    let act = |class, label, action: fn(PageState, &str, &str)| {
        let case = case.clone();
        button(class, label, move || action(state, &case.0, &case.1))
    };
    let open = act("", "Open", |state, id, _| {
        state.open_case(id);
        go(state, View::Overview);
    });
    let copy = act("quiet", "Duplicate", |state, id, name| {
        state.open_case(id);
        state.open.set(String::new());
        state.save(&|case| case.name = format!("{name} (copy)"));
    });
    view! {
        <li aria-current=is_open.to_string()>
            <div><strong>{name}</strong> <small>{facts}</small></div>
            {controls(vec![open, copy, act("quiet", "Delete", delete)])}
        </li>
    }
    .into_any()
}
