//! The figures of the table and of the models that were trained on it.

use bondline::figures::{Content, Figure};
use bondline_lab::figures::{Analyse, Topic};
use bondline_lab::report::Entry;
use bondline_lab::train::Plan;
use leptos::prelude::*;

use super::TrainState;
use super::settings::VariedSettings;
use crate::charts::{TableDownload, chart};
use crate::elements::{Card, Table, button, keyed, note, select};
use crate::own_data::task::Task;

const ANALYSING: &str = "Making the figures";
const NO_LEARNING: &str = "This model has no such figures. Networks have a loss by epoch, genetic \
    programming a Pareto front, and the exact Gaussian process relevances. “Select features” adds \
    its steps to any learner.";

/// Buttons for the sets of figures, and the set that was last asked for.
#[component]
pub(super) fn Figures(state: TrainState) -> impl IntoView {
    let (task, figures) = (Task::new(), RwSignal::new(None::<Vec<Figure>>));
    // Figures of another table, or of another training, must not stay on show.
    Effect::new(move || {
        state.source.file.track();
        state.outcome.track();
        task.cancel();
        figures.set(None);
    });
    // A refusal is about the table and the plan as they were.
    Effect::new(move || {
        state.source.file.track();
        state.plan.track();
        task.error.set(String::new());
    });
    let analyse = move |topic: Topic, plan: Plan| {
        let units = state.calculation.shown.get_untracked().units;
        let job = Analyse { file: state.source.file.get_untracked(), plan, topic, units };
        task.cancel();
        figures.set(None);
        task.start(ANALYSING, job, move |made| figures.set(Some(made)));
    };
    let of_table = move |topic: Topic| analyse(topic, state.plan.get_untracked());
    let of_model = move |topic: fn(Entry) -> Topic| {
        if let Some((entry, plan)) = untrack(|| state.entry()) {
            analyse(topic(entry), plan);
        }
    };
    let side_by_side = move || {
        task.cancel();
        figures.set(state.outcome.read_untracked().as_ref().map(|it| it.board.figures.clone()));
    };
    let chosen = Memo::new(move |_| state.entry().map(|(it, _)| (it.title, !it.file.is_empty())));
    let model_buttons = move || {
        let (title, is_trained) = chosen.get()?;
        Some(view! {
            {note(&format!("Of the model chosen above, {title}:"))}
            <div class="controls">
                {button("", "Errors", move || of_model(Topic::Errors))}
                {button("", "Shapley values", move || of_model(Topic::Effects))}
                {is_trained.then(|| button("", "Learning", move || of_model(Topic::Learning)))}
                {button("", "Beside the others", side_by_side)}
            </div>
        })
    };
    let on_plot = Callback::new(move |(recipe, varied)| of_table(Topic::Settings(recipe, varied)));
    let made = Memo::new(move |_| figures.get());
    let gallery = move || made.get().map(|figures| view! { <Gallery figures /> }).into_any();
    view! {
        <Card part="figures" heading="Figures">
            <div class="controls">
                {button("", "The data", move || of_table(Topic::Data))}
                {button("", "The split", move || of_table(Topic::Split))}
            </div>
            {keyed(chosen, move || model_buttons().into_any())}
            <details class="fold">
                <summary>"Error against settings"</summary>
                <Show when=move || !state.recipes.read().is_empty()>
                    <VariedSettings recipes=state.recipes.get_untracked() on_plot />
                </Show>
            </details>
            {task.status()}
            {keyed(made, gallery)}
        </Card>
    }
}

/// One of some figures at a time.
#[component]
fn Gallery(figures: Vec<Figure>) -> impl IntoView {
    if figures.is_empty() {
        return note(NO_LEARNING);
    }
    let titles = figures.iter().map(|figure| figure.title().to_owned());
    let choices = titles.enumerate().map(|(at, title)| (at.to_string(), title)).collect();
    let chosen = RwSignal::new(0);
    let place = Memo::new(move |_| chosen.get().to_string());
    let choose = move |place: String| chosen.set(place.parse().unwrap_or(0));
    let shown = move || view! { <FigureView figure=figures[chosen.get()].clone() /> }.into_any();
    view! {
        <div class="gallery">
            <div class="controls">{select("figure", "Figure", choices, place, choose)}</div>
            {keyed(place, shown)}
        </div>
    }
    .into_any()
}

#[component]
fn FigureView(figure: Figure) -> impl IntoView {
    let title = figure.title().to_owned();
    let content = match figure.content {
        Content::Plot(plot) => chart(move || Some(plot.clone())),
        Content::Table(title, values) => {
            let table = Table::from(&values).view(&title);
            view! { {table} <TableDownload title values /> }.into_any()
        }
        Content::Missing(_) => ().into_any(),
    };
    view! {
        <h3>{title}</h3>
        {note(&figure.note)}
        {content}
    }
}
