//! A leaderboard with its parity plots, and the parts of a report.

use bondline_lab::report::{Board, Part};
use leptos::prelude::*;

use crate::charts::chart;
use crate::elements::{Card, Shown, Table, fold, list, note, paragraph, select};

/// The ranking, beside the parity plot of a chosen model.
#[component]
pub fn Leaderboard(
    /// The heading of the ranking.
    heading: &'static str,
    /// The models.
    board: Board,
    /// The calculator, and the units of the ranking.
    shown: Shown,
    /// The place of the chosen model.
    #[prop(optional)]
    chosen: RwSignal<usize>,
    /// What stands under the parity plot.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let Board { ranking, entries, .. } = board;
    let titles = entries.iter().map(|entry| entry.title.clone());
    let choices = titles.enumerate().map(|(at, title)| (at.to_string(), title)).collect();
    let place = Memo::new(move |_| chosen.get().to_string());
    let choose = move |place: String| chosen.set(place.parse().unwrap_or(0));
    let parity =
        move || Some(entries.get(chosen.get())?.estimates().parity(shown.calculator, shown.units));
    view! {
        <div class="ranking">
            <Card part="leaderboard" heading>
                {table(&ranking)}
                {list(ranking.paragraphs.iter().map(|words| note(words)))}
            </Card>
            <Card part="parity" heading="Estimates against tests">
                <div class="controls">{select("parity", "Model", choices, place, choose)}</div>
                {chart(parity)}
                {children.map(|children| children())}
            </Card>
        </div>
    }
}

/// Parts of a report, each folded away under its heading.
pub fn folds(parts: &[Part]) -> AnyView {
    list(parts.iter().map(|part| {
        let body = part.paragraphs.iter().map(|words| paragraph("", words)).chain([table(part)]);
        fold(part.heading.clone().into_any(), false, list(body))
    }))
}

fn table(part: &Part) -> AnyView {
    let Some((head, rows)) = part.table.split_first() else { return ().into_any() };
    Table { head: head.clone(), rows: rows.into() }.view(&part.heading)
}
