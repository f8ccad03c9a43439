//! The training view: tests in, a leaderboard and models out.

use bondline::model::Model;
use bondline::reports::Training;
use bondline_lab::report::{Board, Entry, Part};
use bondline_lab::train::Train;
use leptos::prelude::*;

use super::models::Shelf;
use super::source::Source;
use super::task::Task;
use super::{block, board, tick, when};
use crate::components::{Calculation, Shown, button, card, controls, fold, list, note, paragraph};

const TRAINING: &str = "Training";
/// The trials of tuning, where it is chosen.
const TRIALS: usize = 20;

type Trained = RwSignal<Option<(Board, Vec<Part>, Shown)>>;

/// Training on the user's own tests.
pub fn train(calculation: Calculation) -> AnyView {
    let (source, task, trained): (_, _, Trained) =
        (Source::new(calculation), Task::new(), RwSignal::new(None));
    let outcome = move || {
        let Some((ranked, checks, shown)) = trained.get() else { return ().into_any() };
        let ranking = board::board(
            "Leaderboard",
            ranked,
            shown,
            Box::new(move |entry| keeping(calculation, entry)),
        );
        list([ranking, card("checks", "Checks on the tests", vec![board::folds(&checks)])])
    };
    let about = "Train models on your own tests, on this device. Give a column of measured results, and one that names \
                 each test's programme or laboratory: errors are then measured on programmes that a model never saw.";
    let unmeasured = when(
        move || source.is_ready() && !source.has_tests(),
        || {
            paragraph(
                "message refusal",
                "Training needs measured results. Choose their column above.",
            )
        },
    );
    list([
        card("table-in", "A table of tests", vec![paragraph("", about), source.view(), unmeasured]),
        when(move || source.has_tests(), move || settings(calculation, source, task, trained)),
        when(move || trained.read().is_some(), outcome),
        Shelf::new(calculation).view(),
    ])
}

fn settings(calculation: Calculation, source: Source, task: Task, trained: Trained) -> AnyView {
    let recipes = source.matched.get().unwrap_or_default().recipes;
    let usual = |name: &str| ["gpr", "forest", "linear"].contains(&name);
    let chosen: Vec<(String, RwSignal<bool>)> =
        recipes.iter().map(|(name, _)| (name.clone(), RwSignal::new(usual(name)))).collect();
    let learners = recipes
        .iter()
        .zip(&chosen)
        .map(|((name, title), (_, ticked))| {
            tick(title, if name == "paper" { "The paper’s recipe" } else { name }, *ticked)
        })
        .collect();
    let [select, tune, raw, skip] = [(); 4].map(|()| RwSignal::new(false));
    let options = vec![
        tick("Select features", "Drops those that repeat others or do not help.", select),
        tick("Tune each learner", "Inside the training folds. Much slower.", tune),
        tick("Fit the raw result", "As the papers do, without the mechanics.", raw),
        tick("Leave out bad rows", "They are listed with the results.", skip),
    ];
    let start = move || {
        let recipes: Vec<String> = chosen
            .iter()
            .filter(|(_, ticked)| ticked.get())
            .map(|(name, _)| name.clone())
            .collect();
        if recipes.is_empty() {
            return task.error.set("Choose at least one learner.".into());
        }
        let training = Training {
            raw: raw.get(),
            select: select.get(),
            tune: tune.get().then_some(TRIALS),
            seed: None,
        };
        let shown = calculation.shown.get();
        let job = Train {
            file: source.file.get(),
            recipes,
            training,
            skip_bad_rows: skip.get(),
            units: shown.units,
        };
        if !task.is_doing(TRAINING) {
            trained.set(None);
            task.start(TRAINING, job, move |(board, checks)| {
                trained.set(Some((board, checks, shown)))
            });
        }
    };
    let body = vec![
        note("Each learner is validated in up to ten folds, then trained on all tests."),
        block("ticks", learners),
        fold("Options".into_any(), false, block("ticks", options)),
        controls(vec![button("primary", "Train", move || untrack(&start))]),
        task.status(),
    ];
    card("learners", "Learners", body)
}

/// A trained model's card, and the ways to keep it.
fn keeping(calculation: Calculation, entry: &Entry) -> AnyView {
    let Ok(model) = Model::from_bytes(&entry.file) else { return ().into_any() };
    let about = note(
        "It is lost when you train again or leave this calculator, unless you save or download it.",
    );
    card(
        "trained",
        &format!("Keep this model: {}", entry.title),
        vec![about, Shelf::new(calculation).offer(model), board::folds(&entry.card)],
    )
}
