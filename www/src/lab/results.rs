//! A batch's rows, a page at a time, and their download.

use bondline::tables::grouped;
use bondline_lab::batch::{Computed, Export, Filter, Line, PAGE, Rows};
use leptos::prelude::*;

use super::block;
use super::task::Task;
use crate::browser::download;
use crate::components::{
    Shown, button, card, controls, grid, list, live, note, paragraph, select, text,
};

pub fn results(task: Task, computed: &Computed, shown: Shown, name: String) -> AnyView {
    let filters = [
        (Filter::All, computed.rows, "All rows"),
        (Filter::Refused, computed.refused, "Refused"),
        (Filter::Warned, computed.warned, "With warnings"),
    ];
    let (wanted, page) = (RwSignal::new(Rows::default()), RwSignal::new((Vec::new(), Vec::new())));
    Effect::new(move || {
        let wanted = wanted.get();
        untrack(|| task.start("", wanted, move |rows| _ = page.try_set(rows)));
    });
    let total = move || filters[wanted.get().0 as usize].1;
    let turn = move |label, step: isize| {
        button("", label, move || {
            let Rows(filter, at) = wanted.get_untracked();
            wanted.set(Rows(
                filter,
                at.saturating_add_signed(step).min(untrack(total).saturating_sub(1) / PAGE),
            ));
        })
    };
    let place = text(move || {
        let start = wanted.get().1 * PAGE;
        format!(
            "{} to {} of {}",
            grouped(start + 1),
            grouped((start + PAGE).min(total())),
            grouped(total())
        )
    });
    let pager = (computed.rows > PAGE).then(|| {
        let place = view! { <span aria-live="polite">{place}</span> }.into_any();
        block("controls pager", vec![turn("Previous", -1), place, turn("Next", 1)])
    });
    let export = |class, label, extension: &'static str| {
        let name = format!("{name}-results.{extension}");
        button(class, label, move || {
            save(task, name.clone(), Export { xlsx: extension == "xlsx", start: 0 }, Vec::new())
        })
    };
    let mut actions =
        vec![export("primary", "Download Excel", "xlsx"), export("", "Download CSV", "csv")];
    if computed.refused + computed.warned > 0 {
        let choices = filters.iter().filter(|(_, count, _)| *count > 0);
        let choices = choices.map(|&(filter, count, words)| {
            ((filter as usize).to_string(), format!("{words} ({})", grouped(count)))
        });
        let choose = move |at: String| wanted.set(Rows(filters[at.parse().unwrap_or(0)].0, 0));
        actions.push(select(
            "filter",
            "Show",
            choices.collect(),
            text(move || (wanted.get().0 as usize).to_string()),
            choose,
        ));
    }
    let more = computed.refused - computed.causes.len();
    let more = (more > 0).then(|| {
        format!("{} more could not be computed. Choose “Refused” to see why.", grouped(more))
    });
    let refused =
        computed.causes.iter().chain(&more).map(|cause| paragraph("message refusal", cause));
    let body = vec![
        paragraph("", &computed.summary.join(" ")),
        list(refused),
        controls(actions),
        live(move || page.with(|(headings, lines)| table(headings, lines, shown))),
        list(pager),
        note("A download has all of your columns, and each row's defaults and further results."),
    ];
    card("batch-results", "Results", body)
}

/// Adds the rest of the results to `file`, piece by piece, and offers it.
fn save(task: Task, name: String, job: Export, mut file: Vec<u8>) {
    let xlsx = job.xlsx;
    task.start("Writing the file", job, move |(piece, next)| {
        file.extend(piece);
        match next {
            Some(start) => save(task, name, Export { xlsx, start }, file),
            None => download(&name, &file),
        }
    });
}

fn table(headings: &[String], lines: &[Line], shown: Shown) -> AnyView {
    let any = |at: usize| lines.iter().any(|line| line.numbers[at].is_some());
    let present = [any(0), true, any(2), any(4), lines.iter().any(|line| !line.remarks.is_empty())];
    let results = [
        shown.title("Measured"),
        shown.title("Estimate"),
        "90 % of tests".into(),
        shown.title("Design resistance"),
        "Remarks".into(),
    ];
    let head: Vec<String> =
        headings.iter().cloned().chain(results.into_iter().zip(present).filter_map(kept)).collect();
    let row = |Line { own, numbers: [measured, estimate, low, high, design], remarks }: &Line| {
        let interval = low
            .zip(*high)
            .map(|(low, high)| format!("{} to {}", shown.safe_number(low), shown.number(high)));
        let [measured, shown_estimate] =
            [measured, estimate].map(|value| value.map(|value| shown.number(value)));
        let [a, b, c, d] =
            [measured, shown_estimate, interval, design.map(|value| shown.safe_number(value))]
                .map(|it| it.unwrap_or_default().into_any());
        let remarks =
            paragraph(if estimate.is_some() { "remark" } else { "remark refused" }, remarks);
        own.iter()
            .map(|cell| cell.clone().into_any())
            .chain([a, b, c, d, remarks].into_iter().zip(present).filter_map(kept))
            .collect()
    };
    list((!lines.is_empty()).then(|| grid("Results", &head, lines.iter().map(row).collect())))
}

fn kept<T>((cell, present): (T, bool)) -> Option<T> {
    present.then_some(cell)
}
