//! The projects on this device, and their cases.

use bondline::Error;
use bondline::number::quoted;
use bondline_cases::{Outcome, Project, ProjectFile, SavedCase};
use leptos::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::browser::{self, Device};
use super::desk::Desk;
use super::header::text_box;
use super::navigation::go;
use super::notices::Notice;
use super::views::View;
use crate::components::{
    Choice, Shown, button, card, controls, keyed, list, live, note, select, text,
};

pub fn projects(desk: Desk) -> AnyView {
    let current = text(move || desk.project.get());
    let picker = keyed(text(move || format!("{:?}", choices(desk))), move || {
        select("projects", "Open project", choices(desk), current, move |id| switch(desk, id))
    });
    let create = move || {
        let id = desk.library.write().new_id();
        let (author, number) = untrack(|| (desk.current_project().author, choices(desk).len() + 1));
        switch(desk, id);
        desk.edit_project(&|project| {
            (project.name, project.author) = (format!("Project {number}"), author.clone())
        });
    };
    let actions = vec![
        button("", "New project", create),
        button("", "Export", move || export(desk)),
        browser::file_button("Import", ".json,application/json", move |file| {
            spawn_local(import(desk, file))
        }),
        button("quiet", "Delete project", move || {
            delete(desk, &desk.project.get_untracked(), &untrack(|| desk.current_project()).name);
        }),
    ];
    let add = button("primary", "New case", move || {
        desk.open_example(desk.calculation.calculator());
        desk.save(&|_| ());
        go(desk, View::Overview);
    });
    let kept = "Projects live in this browser, which may clear them when space runs short. Export what you must keep.";
    let project = vec![controls(vec![picker, title_block(desk)]), controls(actions), note(kept)];
    list([
        card("project", "Project", project),
        card("cases", "Cases", vec![live(move || cases(desk)), add]),
    ])
}

/// The fields for the current project's name and author.
pub fn title_block(desk: Desk) -> AnyView {
    let field = |name, label, part: fn(&mut Project) -> &mut String| {
        let keep =
            move |words: String| desk.edit_project(&|project| part(project).clone_from(&words));
        text_box(
            name,
            label,
            "",
            text(move || part(&mut desk.current_project()).clone()),
            Box::new(keep),
        )
    };
    list([
        field("project", "Project name", |it| &mut it.name),
        field("author", "Author", |it| &mut it.author),
    ])
}

/// Offers the current project as a file.
pub fn export(desk: Desk) {
    let file = desk.library.read_untracked().export(&desk.project.read_untracked());
    let name = file.project.name.trim().replace(['/', '\\', ':', '.'], "-");
    let text = file.write();
    browser::download(
        &format!("{}.bondline.json", if name.is_empty() { "project" } else { &name }),
        text.as_bytes(),
    );
    if let Err(error) = ProjectFile::read(&text) {
        desk.tell(&format!("The file is exported, but it cannot be imported again. {error}"));
    }
}

async fn import(desk: Desk, file: web_sys::File) {
    let read = async {
        ProjectFile::admit(file.size() as usize)?;
        let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
        ProjectFile::read(&text.ok_or_else(|| Error::refused("The file could not be read."))?)
    };
    match read.await {
        Ok(project) => {
            let id = desk.library.write().import(&Device, project);
            switch(desk, id);
        }
        Err(error) => desk.tell(&format!("{} was not imported. {error}", quoted(&file.name()))),
    }
}

fn choices(desk: Desk) -> Vec<Choice> {
    let (mut projects, current) = (desk.library.read().projects(), desk.current_project());
    projects.extend(projects.iter().all(|project| project.id != current.id).then_some(current));
    projects.into_iter().map(|project| (project.id, project.name)).collect()
}

/// Makes a project the current one, and opens its latest case.
fn switch(desk: Desk, id: String) {
    match desk.latest(&|case| case.project == id) {
        Some(case) => desk.open_case(&case),
        None => desk.open_example(desk.calculation.calculator()),
    }
    desk.project.set(id);
}

fn delete(desk: Desk, id: &str, name: &str) {
    let deleted = desk.library.write().delete(&Device, id);
    desk.post(Notice { words: format!("{} is deleted.", quoted(name)), deleted: Some(deleted) });
    let (project, left) =
        (desk.project.get_untracked(), desk.library.read_untracked().projects().pop());
    if project == id {
        switch(desk, left.map_or(project, |left| left.id));
    } else if *desk.open.read_untracked() == id {
        switch(desk, project);
    }
}

fn cases(desk: Desk) -> AnyView {
    let cases = desk.library.read().export(&desk.project.read()).cases;
    if cases.is_empty() {
        return note("No cases yet. A case is saved here as soon as you change or name it.");
    }
    view! { <ul class="case-list">{list(cases.into_iter().rev().map(|case| row(desk, case)))}</ul> }
        .into_any()
}

fn row(desk: Desk, case: SavedCase) -> AnyView {
    let shown = Shown { calculator: case.draft.calculator(), units: case.draft.units };
    let now = Outcome::of(&case.draft, &desk.calculation.own_models.read());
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
    let (is_open, case) = (*desk.open.read() == case.id, std::rc::Rc::new((case.id, name.clone())));
    let act = |class, label, action: fn(Desk, &str, &str)| {
        let case = case.clone();
        button(class, label, move || action(desk, &case.0, &case.1))
    };
    let open = act("", "Open", |desk, id, _| {
        desk.open_case(id);
        go(desk, View::Overview);
    });
    let copy = act("quiet", "Duplicate", |desk, id, name| {
        desk.open_case(id);
        desk.open.set(String::new());
        desk.save(&|case| case.name = format!("{name} (copy)"));
    });
    view! {
        <li aria-current=is_open.to_string()>
            <div><strong>{name}</strong> <small>{facts}</small></div>
            {controls(vec![open, copy, act("quiet", "Delete", delete)])}
        </li>
    }
    .into_any()
}
