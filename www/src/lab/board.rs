//! A leaderboard with its parity plots, and the parts of a report.

use bondline::tables::{counted, grouped};
use bondline_lab::report::{Board, Entry, Part};
use leptos::prelude::*;

use crate::charts::{Axis, Ink, Mark, Plot, Side, Tip, Values, chart};
use crate::components::{
    Shown, Table, card, controls, fold, keyed, list, note, paragraph, select, text,
};

/// The ranking, then the parity plot of a chosen model with what `beside` adds for it.
pub fn board(
    heading: &str,
    board: Board,
    shown: Shown,
    beside: Box<dyn Fn(&Entry) -> AnyView + Send + Sync>,
) -> AnyView {
    let ranking = [table(&board.ranking)]
        .into_iter()
        .chain(board.ranking.paragraphs.iter().map(|words| note(words)));
    let ranking = card("leaderboard", heading, ranking.collect());
    let choices = board
        .entries
        .iter()
        .enumerate()
        .map(|(at, entry)| (at.to_string(), entry.title.clone()))
        .collect();
    let first = board.entries.iter().position(|entry| !entry.file.is_empty()).unwrap_or(0);
    let (entries, chosen) = (StoredValue::new(board.entries), RwSignal::new(first));
    let key = text(move || chosen.get().to_string());
    let picker =
        select("parity", "Model", choices, key, move |at| chosen.set(at.parse().unwrap_or(0)));
    let plot =
        chart(move || entries.read_value().get(chosen.get()).map(|entry| parity(entry, shown)));
    let more = keyed(key, move || list(entries.read_value().get(chosen.get()).map(&beside)));
    list([
        super::block(
            "ranking",
            vec![
                ranking,
                card("parity", "Estimates against tests", vec![controls(vec![picker]), plot]),
            ],
        ),
        more,
    ])
}

fn parity(Entry { title, tests, points, .. }: &Entry, shown: Shown) -> Plot {
    let scaled: Vec<[f64; 2]> =
        points.iter().map(|point| point.map(|value| shown.scaled(value))).collect();
    let x = Axis::from_zero(shown.title("Measured"), scaled.as_flattened());
    let (end, y) = (x.span[1], Axis { title: shown.title("Estimate"), ..x.clone() });
    let mut plot =
        Plot::new(format!("{title}: estimates against measured results"), x, Side::Scale(y));
    plot.marks = vec![
        Mark::Area(vec![[0.0; 2], [end, end / 1.2], [end; 2], [0.8 * end, end]], Ink::Shade),
        Mark::Line(vec![[0.0; 2], [end; 2]], Ink::Muted, 1.0),
    ];
    let sampled = if points.len() < *tests {
        format!("{} of ", grouped(points.len()))
    } else {
        String::new()
    };
    plot.legend = vec![
        (Ink::Main, sampled + &counted(*tests, "test")),
        (Ink::Muted, "Above the line, the estimate is too high".into()),
        (Ink::Shade, "Within 20 %".into()),
    ];
    plot.table = Values::new(&[&shown.title("Measured"), &shown.title("Estimate")]);
    for (&[measured, estimate], at) in points.iter().zip(scaled) {
        plot.marks.push(Mark::Dot(at, Ink::Main, if points.len() > 100 { 2.0 } else { 4.0 }));
        plot.tips.push(Tip(
            at,
            format!("Measured {}, estimate {}", shown.amount(measured), shown.amount(estimate)),
        ));
        plot.table.push([shown.number(measured), shown.number(estimate)]);
    }
    plot
}

/// Parts of a report, each folded away under its heading.
pub fn folds(parts: &[Part]) -> AnyView {
    list(parts.iter().map(|part| {
        let body = part.paragraphs.iter().map(|words| paragraph("", words)).chain([table(part)]);
        fold(part.heading.clone().into_any(), false, list(body))
    }))
}

fn table(part: &Part) -> AnyView {
    list(
        part.table.split_first().map(|(head, rows)| {
            Table { head: head.clone(), rows: rows.into() }.view(&part.heading)
        }),
    )
}
