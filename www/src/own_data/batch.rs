//! The batch view: a table of cases in, results and plots out.

use bondline::model::ExplainedCases;
use bondline_cases::Draft;
use bondline_lab::batch::{Compute, Computed, Explain, Filter, Request};
use leptos::prelude::*;

use super::board::Leaderboard;
use super::results::Results;
use super::source::Source;
use super::task::Task;
use super::{Tick, block, extra_columns};
use crate::charts::{chart, effects};
use crate::components::{Calculation, method_list};
use crate::elements::{Card, Shown, button, card, controls, note, select, text};

const COMPUTING: &str = "Computing";
/// Up to this many rows, each gets its Shapley values unless the user says otherwise.
const EXPLAINED_ROWS: usize = 5_000;
/// The most workers that explain a table, each of which holds a copy of it.
const MOST_WORKERS: usize = 4;
/// The fewest rows that are worth a worker.
const WORKER_ROWS: usize = 400;

/// A batch's results, and what they were computed with.
#[derive(Clone)]
struct Done {
    computed: Computed,
    shown: Shown,
    settings: Draft,
}

/// A table of cases.
pub fn batch(calculation: Calculation) -> AnyView {
    let (source, task) = (Source::new(calculation), Task::new());
    let done = RwSignal::new(None::<Done>);
    Effect::new(move || {
        source.file.track();
        untrack(|| task.cancel());
    });
    Effect::new(move || {
        source.file.track();
        task.ended.track();
        done.set(None);
    });
    view! {
        <Card part="table-in" heading="A table of cases">
            <p>
                "Compute many cases at once, one in each row. Add a column of demands to check "
                "them, or one of measured results to see how every method does."
            </p>
            {source.view()}
        </Card>
        <Show when=move || source.is_ready()>
            <Settings calculation source task done />
        </Show>
        {move || done.get().map(|done| view! { <Findings source task done /> })}
    }
    .into_any()
}

/// The method and the button to compute. The method is the open case's until another is chosen.
#[component]
fn Settings(
    calculation: Calculation,
    source: Source,
    task: Task,
    done: RwSignal<Option<Done>>,
) -> impl IntoView {
    let rows = move || source.matched.read_untracked().as_ref().map_or(0, |matched| matched.rows);
    let (explain, chosen) = (RwSignal::new(rows() <= EXPLAINED_ROWS), RwSignal::new(None));
    let settings = Memo::new(move |_| {
        let Draft { calculator, model, tests, units, .. } = calculation.draft.get();
        Draft { calculator, model: chosen.get().unwrap_or(model), tests, units, ..Draft::default() }
    });
    let compute = move || {
        if task.is_doing(COMPUTING) {
            return;
        }
        let (settings, shown) = (settings.get_untracked(), calculation.shown.get_untracked());
        let request = request(calculation, source, settings.clone());
        let shares = if explain.get_untracked() { shares(&request, rows()) } else { Vec::new() };
        done.set(None);
        task.start_all(COMPUTING, shares, move |shares| {
            task.start(COMPUTING, Compute(request, shares), move |computed| {
                done.set(Some(Done { computed, shown, settings }));
            });
        });
    };
    let is_calibrated =
        move || calculation.model.read().as_ref().is_ok_and(|model| model.calibration().is_some());
    let is_stale = move || done.read().as_ref().is_some_and(|it| it.settings != *settings.read());
    let method = text(move || settings.read().model.clone());
    view! {
        <Card part="compute" heading="Compute">
            <div class="controls">
                {method_list(calculation, method, move |model| chosen.set(Some(model)))}
                <Tick
                    label="Shapley values for every row".into()
                    note="In the download. Slower for long tables.".into()
                    ticked=explain.get_untracked()
                    on_change=Callback::new(move |ticked| explain.set(ticked))
                />
                {button("primary", "Compute", compute)}
            </div>
            {move || extra_columns(settings.read().calculator())}
            <Show when=is_calibrated>
                {note("The open case's site tests calibrate every row.")}
            </Show>
            <Show when=is_stale>
                <p class="message warning">
                    "The method, its site tests or the units have changed. "
                    "Compute again to follow them."
                </p>
            </Show>
            {task.status()}
        </Card>
    }
}

fn request(calculation: Calculation, source: Source, draft: Draft) -> Request {
    let model = draft.base_model(&calculation.own_models.read_untracked()).ok();
    let own = model.filter(|_| draft.model.contains('@')).and_then(|own| own.to_bytes().ok());
    Request { file: source.file.get_untracked(), draft, own }
}

/// The explanations of all `rows`, in one job for each worker.
fn shares(request: &Request, rows: usize) -> Vec<Explain> {
    let cores = window().navigator().hardware_concurrency() as usize;
    let workers = cores.min(rows / WORKER_ROWS).clamp(1, MOST_WORKERS);
    let share = |at: usize| at * rows / workers..(at + 1) * rows / workers;
    (0..workers).map(|at| Explain(request.clone(), share(at))).collect()
}

/// The rows, the errors on measured results, and the plots.
#[component]
fn Findings(source: Source, task: Task, done: Done) -> impl IntoView {
    let Done { computed, shown, .. } = done;
    let file = source.file.read_untracked();
    let name =
        file.name.rsplit_once('.').map_or(shown.calculator.name, |(stem, _)| stem).to_owned();
    let errors = computed.board.clone().map(|board| {
        view! { <Leaderboard heading="Errors on the measured results" board shown /> }
    });
    let good = computed.count(Filter::All) - computed.count(Filter::Refused);
    let plots = shapley_plots(computed.explained.clone(), good, shown);
    view! {
        <Results task computed name />
        {errors}
        {plots}
    }
}

/// The beeswarm and dependence plots.
fn shapley_plots(cases: ExplainedCases, rows: usize, shown: Shown) -> AnyView {
    let (ranked, count) = (cases.importance(), cases.weights.len());
    let varies = |(input, _): &&(usize, f64)| {
        let place = shown.calculator.players()[*input].places(shown.calculator)[0];
        cases.values.iter().any(|row| row[place] != cases.values[0][place])
    };
    let Some(&(first, _)) = ranked.iter().find(varies).or(ranked.first()) else {
        return ().into_any();
    };
    let (cases, chosen) = (StoredValue::new(cases), RwSignal::new(first));
    let choices = ranked
        .iter()
        .map(|&(input, _)| (input.to_string(), shown.calculator.players()[input].label.into()))
        .collect();
    let picker = select(
        "dependence",
        "Input",
        choices,
        text(move || chosen.get().to_string()),
        move |input| {
            chosen.set(input.parse().unwrap_or(first));
        },
    );
    let which = if count < rows {
        format!("{count} rows, spread evenly through the table")
    } else {
        "each row".into()
    };
    let about = note(&format!(
        "Exact Shapley values, with a dot for {which}. Dots to the right raise the estimate."
    ));
    let beeswarm = chart(move || Some(effects(&cases.read_value(), shown).beeswarm()));
    let dependence =
        chart(move || Some(effects(&cases.read_value(), shown).dependence(chosen.get())));
    block(
        "pair",
        vec![
            card("importance", "What matters most", vec![about, beeswarm]),
            card("dependence", "How one input acts", vec![controls(vec![picker]), dependence]),
        ],
    )
}
