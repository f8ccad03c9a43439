//! The last steps of a case that has one page.

use bondline::calculator::Term;
use bondline::checks::{Closing, Part};
use bondline::units::System;
use leptos::prelude::*;

use crate::components::{Answer, Conclusion, Steps, in_both_units, symbol};
use crate::elements::{Card, Shown};

/// The lines that give the two sides of the governing mode, and its verdict.
#[component]
pub fn ClosingSteps(answer: Answer, shown: Shown) -> impl IntoView {
    let Answer { checker, case, assessment, .. } = answer;
    let Closing { part, values } = checker.closing_working(&case, &assessment);
    let Part { title, lines, comparison, .. } = part;
    let is_converted = shown.units == System::Us && !lines.is_empty();
    view! {
        <Card part="working closing" heading=format!("Last steps · {}", shown.words(&title))>
            {is_converted.then(|| view! { <ValuesInSi values /> })}
            <Steps lines units=shown.units />
            {comparison.map(|comparison| view! { <Conclusion comparison shown /> })}
        </Card>
    }
}

/// Each value that the steps use, in US units and then in SI.
#[component]
fn ValuesInSi(values: Vec<(Term, f64)>) -> impl IntoView {
    let conversion = |(term, value): (Term, f64)| {
        let [si, us] = <[String; 2]>::try_from(in_both_units(value, term.unit, System::Us)).ok()?;
        let values = format!(" = {us} = {si}.");
        Some(view! { " " <span class="term">{symbol(&term.symbol)} {values}</span> })
    };
    view! {
        <p class="note in-si">
            "The steps are in SI units, and each result is converted back."
            {values.into_iter().filter_map(conversion).collect_view()}
        </p>
    }
}
