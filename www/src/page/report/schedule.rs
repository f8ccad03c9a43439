//! Every case of a report in one table.

use bondline::checks::{Assessment, Verdict, shown_utilisation};
use bondline_cases::cautions;
use leptos::prelude::*;

use super::case_sheet::{Entry, why_not_checked};
use crate::components::{Calculation, verdict_class};
use crate::elements::{Card, grid, list, paragraph};

const HEAD: [&str; 6] = ["Case", "Governs", "Demand", "Resistance", "Utilisation", "Verdict"];

#[component]
pub fn Schedule(entries: Vec<Entry>) -> impl IntoView {
    let verdicts: Vec<_> = entries.iter().map(|entry| verdict(entry.calculation)).collect();
    let rows = entries.iter().map(row).collect();
    view! {
        <Card part="report-schedule" heading="Schedule">
            {paragraph("tally", &tally(&verdicts))}
            {grid("Schedule", &HEAD.map(String::from), rows)}
        </Card>
    }
}

fn verdict(calculation: Calculation) -> Option<Verdict> {
    let assessment = calculation.answer.get().ok()?.assessment;
    assessment.verdict.filter(|_| why_not_checked(calculation).is_none())
}

fn label(verdict: Option<Verdict>) -> &'static str {
    verdict.map_or("Not checked", Verdict::label)
}

/// How many cases have each verdict, the worst first.
fn tally(verdicts: &[Option<Verdict>]) -> String {
    let mut words = format!("Cases: {}.", verdicts.len());
    for verdict in [Some(Verdict::Fails), Some(Verdict::NotVerified), None, Some(Verdict::Ok)] {
        let count = verdicts.iter().filter(|&&other| other == verdict).count();
        if count > 0 {
            words += &format!(" {}: {count}.", label(verdict));
        }
    }
    words
}

fn row(Entry { number, name, calculation, .. }: &Entry) -> Vec<AnyView> {
    let (shown, verdict) = (calculation.shown.get(), verdict(*calculation));
    let assessment = calculation.answer.get().ok().map(|answer| answer.assessment);
    let governing = assessment.as_ref().and_then(Assessment::governing);
    let [demand, resistance] = governing.map_or(["–".into(), "–".into()], |it| shown.sides(it));
    let used = assessment.as_ref().and_then(|it| it.utilisation).filter(|_| verdict.is_some());
    let name = format!("{}. {name} ", number.unwrap_or_default());
    let caution = |words: String| view! { <small class="caution">{shown.words(&words)}</small> };
    let cautions = list(assessment.iter().flat_map(cautions).map(|it| caution(it).into_any()));
    vec![
        view! { {name} <small>{shown.calculator.title}</small> {cautions} }.into_any(),
        governing.map_or("–", |it| it.mode.label).into_any(),
        if verdict.is_some() { demand } else { "–".into() }.into_any(),
        resistance.into_any(),
        used.map_or("–".into(), |used| format!("{:.2}", shown_utilisation(used))).into_any(),
        view! { <strong class=verdict.map(verdict_class)>{label(verdict)}</strong> }.into_any(),
    ]
}
