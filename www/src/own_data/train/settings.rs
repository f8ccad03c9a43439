//! A learner's settings: changing them, and choosing those to plot its error against.

use bondline::figures::settings::Varied;
use bondline::reports::Setting;
use bondline_lab::train::{Offered, OfferedSetting, Plan};
use leptos::prelude::*;

use super::TrainState;
use crate::components::TextField;
use crate::elements::{button, keyed, note, select};

/// The settings of each ticked learner.
#[component]
pub(super) fn Settings(state: TrainState) -> impl IntoView {
    let ticked = move || {
        let mut recipes = state.recipes.get();
        recipes.retain(|recipe| state.plan.read().recipes.contains(&recipe.name));
        recipes
    };
    let learner = move |Offered { name, title, settings }: Offered| {
        let field =
            |setting| view! { <SettingField plan=state.plan recipe=name.clone() setting /> };
        let fields = settings.into_iter().map(field).collect_view();
        view! {
            <fieldset class="settings">
                <legend>{title}</legend>
                <div>{fields}</div>
            </fieldset>
        }
    };
    view! {
        {note("A blank setting keeps the value that is shown in it.")}
        <For each=ticked key=|recipe| recipe.name.clone() children=learner />
    }
}

#[component]
fn SettingField(plan: RwSignal<Plan>, recipe: String, setting: OfferedSetting) -> impl IntoView {
    let OfferedSetting { name, value: usual, .. } = setting;
    let blank = Setting { recipe, name: name.clone(), value: String::new() };
    let is_same = |a: &Setting, b: &Setting| (&a.recipe, &a.name) == (&b.recipe, &b.name);
    let changed = plan.get_untracked().settings.into_iter().find(|known| is_same(known, &blank));
    let change = move |event| {
        let settings = &mut plan.write().settings;
        settings.retain(|known| !is_same(known, &blank));
        settings.push(Setting { value: event_target_value(&event), ..blank.clone() });
    };
    view! {
        <label class="words">
            <span>{name}</span>
            <input
                type="text"
                autocomplete="off"
                autocapitalize="off"
                placeholder=usual
                value=changed.map(|setting| setting.value)
                on:input=change
            />
        </label>
    }
}

/// Asks for a learner and one or two of its settings, and tells `on_plot` of them.
#[component]
pub(super) fn VariedSettings(
    recipes: Vec<Offered>,
    on_plot: Callback<(String, Vec<Varied>)>,
) -> impl IntoView {
    let choices = recipes.iter().map(|it| (it.name.clone(), it.title.clone())).collect();
    let chosen = RwSignal::new("forest".to_owned());
    let recipe = Memo::new(move |_| chosen.get());
    let varied = [(); 2].map(|()| RwSignal::new(Varied::default()));
    let fields = move || {
        let offered = recipes.iter().find(|offered| offered.name == recipe.get());
        let settings = offered.map(|offered| offered.settings.clone()).unwrap_or_default();
        let first = settings.iter().find(|setting| !setting.usual.is_empty());
        varied[0].set(first.map(usual).unwrap_or_default());
        varied[1].set(Varied::default());
        view! {
            <VariedSetting label="Setting" settings=settings.clone() varied=varied[0] />
            <VariedSetting label="Second setting" settings varied=varied[1] />
        }
    };
    let plot = move || {
        let mut varied = varied.map(|varied| varied.get_untracked()).to_vec();
        varied.retain(|setting| !setting.name.is_empty());
        on_plot.run((recipe.get_untracked(), varied));
    };
    view! {
        <div class="controls">
            {select("varied-learner", "Learner", choices, recipe, move |name| chosen.set(name))}
        </div>
        {keyed(recipe, move || fields().into_any())}
        <div class="controls">{button("", "Plot the error", plot)}</div>
    }
}

#[component]
fn VariedSetting(
    label: &'static str,
    settings: Vec<OfferedSetting>,
    varied: RwSignal<Varied>,
) -> impl IntoView {
    let mut choices = vec![(String::new(), "None".to_owned())];
    choices.extend(settings.iter().map(|setting| (setting.name.clone(), setting.name.clone())));
    let name = Memo::new(move |_| varied.read().name.clone());
    let choose = move |name: String| {
        varied.set(settings.iter().find(|it| it.name == name).map(usual).unwrap_or_default());
    };
    view! {
        <div class="controls">
            {select("varied-setting", label, choices, name, choose)}
            <Show when=move || !name.read().is_empty()>
                <TextField
                    name="varied-values"
                    label="Values, between commas"
                    value=Memo::new(move |_| varied.read().values.clone())
                    on_input=move |text| varied.write().values = text
                />
            </Show>
        </div>
    }
}

/// A setting with the values worth trying, or else its present one.
fn usual(setting: &OfferedSetting) -> Varied {
    let values = if setting.usual.is_empty() { &setting.value } else { &setting.usual };
    Varied { name: setting.name.clone(), values: values.clone() }
}
