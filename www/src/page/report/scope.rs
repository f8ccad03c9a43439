//! What a report checked, to which edition, and what it did not.

use bondline::calculator::Source;
use bondline::checks::ModeResult;
use leptos::prelude::*;

use super::case_sheet::{Entry, why_not_checked};
use crate::components::{Answer, Calculation};
use crate::elements::{Card, Shown, note, paragraph};

const STATUSES: &str = "Each rule is marked by how far Bondline's copy of it was checked. Checked: \
    two independent sources agree, or a published example reproduces. One source: one shows it. \
    Unchecked: a further limit. A case is OK only if a checked or one-source rule also passes it. \
    The rules were not compared with the standards' own texts, and the engineer who signs confirms \
    them.";

/// The scope of a whole report, for each calculator in it.
#[component]
pub fn ProjectScope(entries: Vec<Entry>) -> impl IntoView {
    let mut calculators: Vec<(Shown, Vec<ModeResult>)> = Vec::new();
    for Entry { calculation, .. } in entries {
        let (shown, modes) = (calculation.shown.get(), checked_modes(calculation));
        match calculators.iter_mut().find(|(known, _)| *known == shown) {
            Some((_, known)) => known.extend(modes),
            None => calculators.push((shown, modes)),
        }
    }
    let scope = |(shown, modes): (Shown, Vec<ModeResult>)| {
        view! { <h3>{shown.calculator.title}</h3> <Scope shown modes /> }
    };
    view! {
        <Card part="scope" heading="Scope">
            {calculators.into_iter().map(scope).collect_view()}
            {note(STATUSES)}
        </Card>
    }
}

/// The scope of a single sheet, whose table of checks names its modes.
#[component]
pub fn CaseScope(calculation: Calculation) -> impl IntoView {
    calculation.of_answer(move |_, shown| {
        let modes = checked_modes(calculation);
        let checked = if modes.is_empty() {
            "No verdict is given.".into()
        } else {
            format!("Checked: the modes above. Sources: {}.", sources(&modes).join("; "))
        };
        view! {
            <Card part="scope" heading="Scope">
                {paragraph("", &format!("{checked} {}", left_out(shown)))}
                {note(STATUSES)}
            </Card>
        }
        .into_any()
    })
}

#[component]
fn Scope(shown: Shown, modes: Vec<ModeResult>) -> impl IntoView {
    let checked = |source: String| {
        let of_source = modes.iter().filter(|it| edition(it) == source);
        let labels = distinct(of_source.map(|it| it.mode.label.to_owned()));
        view! { <li>{source} ": " {labels.join("; ")} "."</li> }
    };
    view! {
        <ul>
            {modes.is_empty().then(|| view! { <li>"No case has a verdict."</li> })}
            {sources(&modes).into_iter().map(checked).collect_view()}
        </ul>
        {paragraph("", &left_out(shown))}
    }
}

/// The modes of a case that has a verdict.
fn checked_modes(calculation: Calculation) -> Vec<ModeResult> {
    match calculation.answer.get() {
        Ok(Answer { assessment, .. }) if why_not_checked(calculation).is_none() => assessment.modes,
        _ => Vec::new(),
    }
}

/// A mode's source without its clause.
fn edition(result: &ModeResult) -> String {
    match result.mode.source {
        Source::Code(code, _) => code.title.into(),
        other => other.to_string(),
    }
}

fn sources(modes: &[ModeResult]) -> Vec<String> {
    distinct(modes.iter().map(edition))
}

fn left_out(shown: Shown) -> String {
    match shown.calculator.checks.not_checked {
        [] => String::new(),
        sentences => shown.words(&format!("Left to the engineer: {}", sentences.join(" "))),
    }
}

fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut distinct = Vec::new();
    for text in texts {
        if !distinct.contains(&text) {
            distinct.push(text);
        }
    }
    distinct
}
