//! The fields of a project's title block, which heads its sheets and reports.

use bondline_cases::Project;
use leptos::prelude::*;

use super::state::PageState;
use crate::components::TextField;

/// The open project's name, job number, client, revision, author and checker.
#[component]
pub fn TitleBlockFields(state: PageState) -> impl IntoView {
    view! {
        <div class="title-fields">
            <ProjectField state name="project" label="Project name" part=|it| &mut it.name />
            <ProjectField state name="job" label="Job number" part=|it| &mut it.job_number />
            <ProjectField state name="client" label="Client" part=|it| &mut it.client />
            <ProjectField state name="revision" label="Revision" part=|it| &mut it.revision />
            <ProjectField state name="author" label="Author" part=|it| &mut it.author />
            <ProjectField state name="checker" label="Checker" part=|it| &mut it.checker />
        </div>
    }
}

#[component]
fn ProjectField(
    state: PageState,
    name: &'static str,
    label: &'static str,
    part: fn(&mut Project) -> &mut String,
) -> impl IntoView {
    let value = Memo::new(move |_| part(&mut state.project()).clone());
    let keep = move |words: String| state.edit_project(&|project| part(project).clone_from(&words));
    view! { <TextField name label value on_input=keep /> }
}
