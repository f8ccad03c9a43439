//! The Projects view: the open project's schedule, and all that the project holds.

mod logo;
mod products;
mod schedule;
mod site_data;
mod tables;

use bondline_cases::SETTINGS;
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::project_file;
use super::state::PageState;
use super::title_block::TitleBlockFields;
use crate::browser::{self, file_button};
use crate::components::guarded_button;
use crate::elements::{Card, Choice, button, keyed, list, note, paragraph, select, text};
use logo::LogoField;
use products::Products;
use schedule::Schedule;
use site_data::SiteData;
use tables::Tables;

const STORAGE: &str = "Projects live in this browser, which may clear them when space runs short. \
                       Export what you must keep.";
const HOME_SCREEN: &str = "On an iPad or iPhone, Safari and the app on the Home Screen each keep \
                           their own projects. Export from one, and import into the other.";

/// The open project.
#[component]
pub fn Projects(state: PageState) -> impl IntoView {
    view! {
        <ProjectPicker state />
        <Schedule state />
        <Card part="project-details" heading="Title block">
            <TitleBlockFields state />
            <LogoField state />
        </Card>
        <Card part="project-settings" heading="For every case">
            {note("Each case follows these, unless you choose otherwise in its form.")}
            <div class="controls">{list(SETTINGS.map(|name| setting(state, name)))}</div>
        </Card>
        <Products state />
        <SiteData state />
        <Tables state />
    }
}

/// The choice of project, and what can be done with a whole one.
#[component]
fn ProjectPicker(state: PageState) -> impl IntoView {
    let open = text(move || state.project().id);
    let choices = Memo::new(move |_| {
        let projects = state.read(|editor| editor.projects());
        projects.into_iter().map(|project| (project.id, project.name)).collect::<Vec<Choice>>()
    });
    let choose = move |id: String| state.change(|editor| editor.open_project(&id));
    let picker =
        keyed(choices, move || select("projects", "Open project", choices.get(), open, choose));
    let import = move |file| spawn_local(project_file::import(state, file));
    let delete = move || state.change(|editor| editor.delete(&editor.project().id));
    view! {
        <Card part="project" heading="Project">
            <div class="controls">
                {picker}
                {guarded_button("", "New project", move || state.change(|it| it.new_project()))}
                {button("", "Export", move || project_file::export(state))}
                {file_button("Import", ".json,application/json", import)}
                {guarded_button("quiet", "Delete project", delete)}
            </div>
            {note(STORAGE)}
            {paragraph("message", if browser::is_ios() { HOME_SCREEN } else { "" })}
        </Card>
    }
}

/// The project's choice for one of the inputs that every check has.
fn setting(state: PageState, name: &'static str) -> AnyView {
    let Some(input) = products::shared_input(name) else { return ().into_any() };
    let choices = input.choices().iter().map(|it| (it.name.into(), it.label.into())).collect();
    let chosen = text(move || match state.project().setting(name) {
        "" => input.choices()[0].name.into(),
        chosen => chosen.into(),
    });
    let field = if name == "standard" { "project_standard" } else { "project_exposure" };
    select(field, input.label, choices, chosen, move |choice| {
        state.edit_project(&|project| _ = project.settings.insert(name.into(), choice.clone()));
    })
}
