//! The cores and pull-off tests of each area of the site.

use bondline::number::quoted;
use bondline::site_data::{CoreShape, Volume};
use bondline::tables::counted;
use bondline_cases::SiteArea;
use leptos::prelude::*;

use crate::components::{TextArea, TextField, guarded_button};
use crate::elements::{Card, button, live, note, paragraph, select, text};
use crate::page::site_findings::{CoreFindings, PullOffFindings};
use crate::page::state::PageState;

const ABOUT: &str = "Type or paste the results for each area of like concrete. A case that has the \
                     area under Site data takes its concrete strength and pull-off strength from \
                     them.";

/// The open project's site data.
#[component]
pub fn SiteData(state: PageState) -> impl IntoView {
    let ids = move || state.project().areas.into_iter().map(|area| area.id);
    let add = move || state.change(|editor| editor.add_area());
    view! {
        <Card part="site-data" heading="Site data">
            {note(ABOUT)}
            <For each=ids key=String::clone let:id>
                <AreaFields state id />
            </For>
            {button("", "Add an area", add)}
        </Card>
    }
}

#[component]
fn AreaFields(state: PageState, id: String) -> impl IntoView {
    let id = StoredValue::new(id);
    let area =
        Memo::new(move |_| state.project().area(&id.read_value()).cloned().unwrap_or_default());
    let edit = move |change: &dyn Fn(&mut SiteArea)| {
        state.edit_project(&|project| {
            project.areas.iter_mut().filter(|it| it.id == *id.read_value()).for_each(change);
        });
    };
    let name = text(move || area.get().name);
    let rename = move |name: String| edit(&|area| area.name.clone_from(&name));
    let delete = move || state.change(|editor| editor.delete_from_project(&id.get_value()));

    let unit = area.get_untracked().unit().symbol();
    let cores = text(move || area.get().core_list);
    let keep_cores = move |list: String| edit(&|area| area.core_list.clone_from(&list));
    let pull_offs = text(move || area.get().pull_off_list);
    let keep_pull_offs = move |list: String| edit(&|area| area.pull_off_list.clone_from(&list));

    let shapes = [(CoreShape::Short, "1:1, times 0.82"), (CoreShape::Long, "2:1")];
    let shape = either(
        "shape",
        "Length to diameter",
        shapes,
        move || area.read().shape,
        move |it| {
            edit(&|area| area.shape = it);
        },
    );
    let volumes = [(Volume::Large, "Any"), (Volume::Small, "Up to 10 m³")];
    let volume = either(
        "volume",
        "Volume",
        volumes,
        move || area.read().volume,
        move |it| {
            edit(&|area| area.volume = it);
        },
    );

    let units = move || state.calculation.shown.get().units;
    let core_findings =
        live(move || view! { <CoreFindings area=area.get() units=units() /> }.into_any());
    let pull_off_findings =
        live(move || view! { <PullOffFindings area=area.get() units=units() /> }.into_any());
    let users = text(move || {
        let uses = |case: &&bondline_cases::SavedCase| case.inherits.area == area.read().id;
        let count = state.read(|editor| editor.cases().filter(uses).count());
        format!("It feeds {}.", counted(count, "case"))
    });
    let weaker = RwSignal::new(Vec::new());
    let apply = move || weaker.set(state.change(|editor| editor.apply_area(&id.get_value())));
    view! {
        <div class="entry area" role="group" aria-label=name>
            <div class="controls">
                <TextField name="area_name" label="Area name" value=name on_input=rename />
                {guarded_button("quiet", "Delete area", delete)}
            </div>
            <div class="area-tests">
                <div class="cores">
                    <TextArea
                        name="cores"
                        label=format!("Core strengths, {unit}")
                        value=cores
                        on_input=keep_cores
                    />
                    <div class="controls">{shape} {volume}</div>
                    {core_findings}
                </div>
                <div class="pull-offs">
                    <TextArea
                        name="pull_offs"
                        label=format!("Pull-off strengths, {unit}")
                        value=pull_offs
                        on_input=keep_pull_offs
                    />
                    {pull_off_findings}
                </div>
            </div>
            <div class="controls">
                {button("", "Use in every case without an area", apply)}
                <span class="note">{users}</span>
            </div>
            <div role="status">{live(move || left_alone(&weaker.read()))}</div>
        </div>
    }
}

/// Names the cases that an area was not given to.
fn left_alone(names: &[String]) -> AnyView {
    if names.is_empty() {
        return ().into_any();
    }
    let names: Vec<String> = names.iter().map(|name| quoted(name)).collect();
    let words = format!(
        "Left unchanged, because the area would raise their own strength or pull-off: {}. You can \
         still choose the area in a case's form.",
        names.join(", ")
    );
    paragraph("message warning", &words)
}

/// A drop-down list of two typed values, each with its words.
fn either<T: Copy + PartialEq + Send + Sync + 'static>(
    name: &'static str,
    label: &str,
    options: [(T, &'static str); 2],
    value: impl Fn() -> T + Send + Sync + 'static,
    choose: impl Fn(T) + 'static,
) -> AnyView {
    let [(first, first_words), (second, second_words)] = options;
    let choices = options.map(|(_, words)| (words.into(), words.into())).into();
    let chosen = text(move || if value() == first { first_words } else { second_words }.into());
    select(name, label, choices, chosen, move |words| {
        choose(if words == first_words { first } else { second });
    })
}
