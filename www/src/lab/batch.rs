//! The batch view: a table of cases in, results and plots out.

use bondline::model::Survey;
use bondline_lab::batch::{Compute, Computed};
use leptos::prelude::*;

use super::source::Source;
use super::task::Task;
use super::{block, board, results, tick, when};
use crate::charts::{chart, survey};
use crate::components::{
    Calculation, Shown, button, card, controls, list, live, method_picker, note, paragraph, select,
    text,
};

const COMPUTING: &str = "Computing";
/// Up to this many rows, each gets its Shapley values unless the user says otherwise.
const EXPLAINED_ROWS: usize = 5_000;

/// A table of cases.
pub fn batch(calculation: Calculation) -> AnyView {
    let (source, task) = (Source::new(calculation), Task::new());
    let computed = RwSignal::new(None::<(Computed, Shown, String)>);
    Effect::new(move || {
        source.file.track();
        untrack(|| task.cancel());
    });
    Effect::new(move || {
        source.file.track();
        task.ended.track();
        computed.set(None);
    });
    let method = text(move || {
        let draft = calculation.draft.read();
        format!("{} {:?} {:?}", draft.model, draft.units, draft.tests)
    });
    let compute = move |explain: bool| {
        let draft = calculation.draft.get_untracked();
        let own = draft
            .base_model(&calculation.own_models.read_untracked())
            .ok()
            .filter(|_| draft.model.contains('@'));
        let job = Compute {
            file: source.file.get_untracked(),
            own: own.and_then(|own| own.to_bytes().ok()),
            draft,
            explain,
        };
        let (shown, method) = (calculation.shown.get_untracked(), method.get_untracked());
        if !task.is_doing(COMPUTING) {
            computed.set(None);
            task.start(COMPUTING, job, move |done| computed.set(Some((done, shown, method))));
        }
    };
    let settings = move || {
        let explain = RwSignal::new(
            source.matched.read().as_ref().is_some_and(|matched| matched.rows <= EXPLAINED_ROWS),
        );
        let site = live(move || {
            match calculation.model.read().as_ref().map(|model| model.calibration().is_some()) {
                Ok(true) => note("The open case's site tests calibrate every row."),
                _ => ().into_any(),
            }
        });
        let stale = when(
            move || computed.read().as_ref().is_some_and(|(.., used)| *used != *method.read()),
            || {
                paragraph(
                    "message warning",
                    "The method, its site tests or the units have changed. Compute again to follow them.",
                )
            },
        );
        let shapley = tick(
            "Shapley values for every row",
            "In the download. Slower for long tables.",
            explain,
        );
        let go = button("primary", "Compute", move || compute(explain.get_untracked()));
        card(
            "compute",
            "Compute",
            vec![
                controls(vec![method_picker(calculation), shapley, go]),
                site,
                stale,
                task.status(),
            ],
        )
    };
    let outcome = move || {
        let Some((computed, shown, _)) = computed.get() else { return ().into_any() };
        let name = source
            .file
            .read()
            .name
            .rsplit_once('.')
            .map_or(shown.calculator.name, |(stem, _)| stem)
            .to_owned();
        let rows = results::results(task, &computed, shown, name);
        let errors = computed.board.map(|it| {
            board::board("Errors on the measured results", it, shown, Box::new(|_| ().into_any()))
        });
        list([
            rows,
            list(errors),
            effects(computed.survey, computed.rows - computed.refused, shown),
        ])
    };
    let about = "Compute many cases at once, one in each row. Add a column of measured results to see how every method does.";
    list([
        card("table-in", "A table of cases", vec![paragraph("", about), source.view()]),
        when(move || source.is_ready(), settings),
        when(move || computed.read().is_some(), outcome),
    ])
}

/// The beeswarm and dependence plots.
fn effects(survey: Survey, rows: usize, shown: Shown) -> AnyView {
    let (ranked, count) = (survey.importance(), survey.weights.len());
    let varies = |(input, _): &&(usize, f64)| {
        survey.values.iter().any(|row| row[*input] != survey.values[0][*input])
    };
    let Some(&(first, _)) = ranked.iter().find(varies).or(ranked.first()) else {
        return ().into_any();
    };
    let (survey, chosen) = (StoredValue::new(survey), RwSignal::new(first));
    let choices = ranked
        .iter()
        .map(|&(input, _)| (input.to_string(), shown.calculator.inputs[input].label.into()))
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
    let beeswarm = chart(move || Some(survey::beeswarm(&survey.read_value(), shown)));
    let dependence =
        chart(move || Some(survey::dependence(&survey.read_value(), shown, chosen.get())));
    block(
        "pair",
        vec![
            card("importance", "What matters most", vec![about, beeswarm]),
            card("dependence", "How one input acts", vec![controls(vec![picker]), dependence]),
        ],
    )
}
