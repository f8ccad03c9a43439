//! A batch's rows, a page at a time, and their download.

use bondline::checks::Verdict;
use bondline::tables::grouped;
use bondline_lab::batch::{Computed, Export, Filter, Line, PAGE, Page, Rows};
use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use web_sys::Blob;

use super::task::Task;
use crate::browser::download_parts;
use crate::elements::{Card, button, fold, grid, list, note, paragraph, select, text};

const WRITING: &str = "Writing the file";

/// The results of a batch. `name` is that of its table.
#[component]
pub fn Results(task: Task, computed: Computed, name: String) -> impl IntoView {
    let (wanted, page) = (RwSignal::new(Rows::default()), RwSignal::new(Page::default()));
    Effect::new(move || {
        let wanted = wanted.get();
        untrack(|| task.start("", wanted, move |rows| _ = page.try_set(rows)));
    });
    let download = |class, label, extension: &str, job: fn() -> Export| {
        let name = format!("{name}-results.{extension}");
        button(class, label, move || {
            if !task.is_doing(WRITING) {
                save(task, name.clone(), job(), Array::new());
            }
        })
    };
    let excel = download("primary", "Download Excel", "xlsx", || Export::Xlsx(0));
    let csv = download("", "Download CSV", "csv", || Export::Csv(0));
    let counts = computed.counts.clone();
    let filters = (counts.len() > 1).then(|| view! { <Filters counts=counts.clone() wanted /> });
    let pager = (computed.count(Filter::All) > PAGE).then(|| view! { <Pager counts wanted /> });
    view! {
        <Card part="batch-results" heading="Results">
            <Summary computed />
            <div class="controls">{excel} {csv} {filters}</div>
            {move || rows_table(&page.read())}
            {pager}
            {note("A download has all your columns, and each row's defaults and further results.")}
        </Card>
    }
}

/// What was computed, how many rows have each verdict, and why rows were refused.
#[component]
fn Summary(computed: Computed) -> impl IntoView {
    let mut tally = Vec::new();
    for &(filter, count) in &computed.counts {
        if let Filter::Verdict(verdict) = filter {
            tally.push(badge(verdict, format!("{}: {}", verdict.label(), grouped(count))));
        }
    }
    let mut refusals = computed.causes.clone();
    let more = computed.count(Filter::Refused) - refusals.len();
    refusals.extend((more > 0).then(|| {
        format!("{} more could not be computed. Choose “Refused” to see why.", grouped(more))
    }));
    let defaults = (!computed.defaults.is_empty()).then(|| {
        let sentences = list(computed.defaults.iter().map(|sentence| note(sentence)));
        fold("Assumed where the table has no column".into_any(), false, sentences)
    });
    view! {
        <p>{computed.summary.join(" ")}</p>
        {(!tally.is_empty()).then(|| view! { <p class="tally">{tally}</p> })}
        {list(refusals.iter().map(|cause| paragraph("message refusal", cause)))}
        {defaults}
    }
}

#[component]
fn Filters(counts: Vec<(Filter, usize)>, wanted: RwSignal<Rows>) -> impl IntoView {
    let choice = |&(filter, count): &(Filter, usize)| {
        (filter.label().into(), format!("{} ({})", filter.label(), grouped(count)))
    };
    let choose = move |label: String| {
        let filter = Filter::ALL.into_iter().find(|filter| filter.label() == label);
        wanted.set(Rows { filter: filter.unwrap_or_default(), page: 0 });
    };
    let value = text(move || wanted.get().filter.label().into());
    select("filter", "Show", counts.iter().map(choice).collect(), value, choose)
}

#[component]
fn Pager(counts: Vec<(Filter, usize)>, wanted: RwSignal<Rows>) -> impl IntoView {
    let total = Memo::new(move |_| {
        counts.iter().find(|(filter, _)| *filter == wanted.get().filter).map_or(0, |it| it.1)
    });
    let turn = move |label, step: isize| {
        button("", label, move || {
            let last = total.get_untracked().saturating_sub(1) / PAGE;
            wanted.update(|rows| rows.page = rows.page.saturating_add_signed(step).min(last));
        })
    };
    let place = text(move || {
        let (start, total) = (wanted.get().page * PAGE, total.get());
        let [first, last, all] = [start + 1, total.min(start + PAGE), total].map(grouped);
        format!("{first} to {last} of {all}")
    });
    view! {
        <div class="controls pager">
            {turn("Previous", -1)} <span aria-live="polite">{place}</span> {turn("Next", 1)}
        </div>
    }
}

/// Adds the rest of the results to `parts`, and offers the file. Each part becomes a blob, which
/// the browser holds outside the page's memory.
fn save(task: Task, name: String, job: Export, parts: Array) {
    task.start(WRITING, job, move |(piece, next)| {
        let bytes = Array::of1(&Uint8Array::from(piece.as_slice()));
        match Blob::new_with_u8_array_sequence(&bytes) {
            Ok(blob) => parts.push(&blob),
            Err(_) => return task.error.set("The browser has no room for the file.".into()),
        };
        match next {
            Some(next) => save(task, name, next, parts),
            None => download_parts(&name, &parts),
        }
    });
}

fn rows_table(page: &Page) -> Option<AnyView> {
    let has_verdicts = page.lines.iter().any(|line| line.verdict.is_some());
    let has_remarks = page.lines.iter().any(|line| !line.remarks.is_empty());
    let mut head = page.own.clone();
    if has_verdicts {
        head.extend(["Verdict".into(), "Governs".into()]);
    }
    head.extend(page.figures.iter().cloned());
    head.extend(has_remarks.then(|| "Remarks".into()));

    let row = |line: &Line| {
        let mut cells: Vec<AnyView> = line.own.iter().map(|it| it.clone().into_any()).collect();
        if has_verdicts {
            let (verdict, governs) = line.verdict.clone().unzip();
            cells.push(list(verdict.map(|verdict| badge(verdict, verdict.label().into()))));
            cells.push(governs.unwrap_or_default().into_any());
        }
        cells.extend(line.figures.iter().map(|figure| figure.clone().into_any()));
        let class = if line.refused { "remark refused" } else { "remark" };
        cells.extend(has_remarks.then(|| paragraph(class, &line.remarks)));
        cells
    };
    (!page.lines.is_empty()).then(|| grid("Results", &head, page.lines.iter().map(row).collect()))
}

fn badge(verdict: Verdict, words: String) -> AnyView {
    view! { <span class="row-verdict" data-verdict=verdict.name()>{words}</span> }.into_any()
}
