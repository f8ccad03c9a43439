//! The training view: tests in; a leaderboard, models and figures out.

mod figures;
mod plan;
mod settings;

use bondline::model::Model;
use bondline_lab::figures::Predictions;
use bondline_lab::report::{Board, Entry, Part};
use bondline_lab::train::{ListRecipes, Offered, Plan, Train};
use leptos::prelude::*;

use super::board::{Leaderboard, folds};
use super::models::Shelf;
use super::source::Source;
use super::task::Task;
use crate::browser::download;
use crate::components::Calculation;
use crate::elements::{Card, Shown, button, keyed, note, paragraph};
use figures::Figures;
use plan::PlanForm;

const TRAINING: &str = "Training";
/// The learners that are ticked at first.
const USUAL: [&str; 3] = ["gpr", "forest", "linear"];
const ABOUT: &str = "Train models on your own tests, on this device. Give a column of measured \
    results, and one that names each test's programme or laboratory: errors are then measured on \
    programmes that a model never saw.";

/// What the parts of the view share.
#[derive(Clone, Copy)]
struct TrainState {
    calculation: Calculation,
    source: Source,
    /// What can be trained, once the on-demand module has said.
    recipes: RwSignal<Vec<Offered>>,
    plan: RwSignal<Plan>,
    /// What training on the present table gave.
    outcome: RwSignal<Option<Outcome>>,
    /// The place of the chosen model on its leaderboard.
    chosen: RwSignal<usize>,
}

#[derive(Clone)]
struct Outcome {
    /// The plan as it was then.
    plan: Plan,
    board: Board,
    checks: Vec<Part>,
    shown: Shown,
}

impl TrainState {
    /// The chosen model, with the plan that made it.
    fn entry(self) -> Option<(Entry, Plan)> {
        let outcome = self.outcome.read();
        let Outcome { board, plan, .. } = outcome.as_ref()?;
        Some((board.entries.get(self.chosen.get())?.clone(), plan.clone()))
    }

    fn start(self, task: Task) {
        if task.is_doing(TRAINING) {
            return;
        }
        let (plan, shown) = (self.plan.get_untracked(), self.calculation.shown.get_untracked());
        let job = Train {
            file: self.source.file.get_untracked(),
            plan: plan.clone(),
            units: shown.units,
        };
        task.start(TRAINING, job, move |(board, checks)| {
            self.chosen.set(board.best_trained());
            self.outcome.set(Some(Outcome { plan, board, checks, shown }));
        });
    }
}

/// Training on the user's own tests.
pub fn train(calculation: Calculation) -> AnyView {
    let (source, task) = (Source::of_tests(calculation), Task::new());
    let state = TrainState {
        calculation,
        source,
        recipes: RwSignal::default(),
        plan: RwSignal::new(Plan { recipes: USUAL.map(String::from).into(), ..Plan::default() }),
        outcome: RwSignal::new(None),
        chosen: RwSignal::new(0),
    };
    // What was trained, or is being trained, belongs to the table as it was read.
    Effect::new(move || {
        source.file.track();
        task.cancel();
        task.error.set(String::new());
        state.outcome.set(None);
    });
    let has_tests = Memo::new(move |_| source.has_tests());
    let lacks_results = move || source.is_ready() && !has_tests.get();
    let outcome = move || state.outcome.get().map(|outcome| view! { <Ranking state outcome /> });
    let outcomes = Memo::new(move |before: Option<&u32>| {
        state.outcome.track();
        before.map_or(0, |count| count + 1)
    });
    view! {
        <Card part="table-in" heading="A table of tests">
            {paragraph("", ABOUT)}
            {source.view()}
            <Show when=lacks_results>
                <p class="message refusal">
                    "Training needs measured results. Choose their column above."
                </p>
            </Show>
        </Card>
        <Show when=move || has_tests.get()>
            <Learners state task />
            {keyed(outcomes, move || outcome().into_any())}
            <Figures state />
        </Show>
        {Shelf::new(calculation).view()}
    }
    .into_any()
}

#[component]
fn Learners(state: TrainState, task: Task) -> impl IntoView {
    let listing = Task::new();
    if state.recipes.read_untracked().is_empty() {
        let job = ListRecipes(state.calculation.calculator().name.into());
        listing.start("", job, move |recipes| state.recipes.set(recipes));
    }
    view! {
        <Card part="learners" heading="Learners">
            {note("Each learner is validated on held-out tests, then trained on all of them.")}
            {listing.status()}
            <Show when=move || !state.recipes.read().is_empty()>
                <PlanForm state />
                <div class="controls">{button("primary", "Train", move || state.start(task))}</div>
            </Show>
            {task.status()}
        </Card>
    }
}

#[component]
fn Ranking(state: TrainState, outcome: Outcome) -> impl IntoView {
    let Outcome { board, checks, shown, .. } = outcome;
    let task = Task::new();
    let save_predictions = move || {
        let Some((entry, plan)) = untrack(|| state.entry()) else { return };
        let units = state.calculation.shown.get_untracked().units;
        let job = Predictions(state.source.file.get_untracked(), plan, entry.scored, units);
        let name = format!("{}-predictions.csv", entry.name);
        task.start("Writing the estimates", job, move |bytes| download(&name, &bytes));
    };
    let chosen = Memo::new(move |_| state.chosen.get());
    let keeping = move || state.entry().map(|(entry, _)| view! { <Keeping state entry /> });
    view! {
        <Leaderboard heading="Leaderboard" board shown chosen=state.chosen>
            {button("quiet", "Download estimates by row", save_predictions)}
            {task.status()}
        </Leaderboard>
        {keyed(chosen, move || keeping().into_any())}
        <Card part="checks" heading="Checks on the tests">
            {folds(&checks)}
        </Card>
    }
}

/// A trained model's card, and the ways to keep it. A formula has neither.
#[component]
fn Keeping(state: TrainState, entry: Entry) -> impl IntoView {
    let model = Model::from_bytes(&entry.file).ok()?;
    let warning = "It is lost when you train again, load another table or leave this calculator, \
                   unless you save or download it.";
    let heading = format!("Keep this model: {}", entry.title);
    Some(view! {
        <Card part="trained" heading>
            {note(warning)}
            {Shelf::new(state.calculation).offer(model)}
            {folds(&entry.card)}
        </Card>
    })
}
