//! What stands behind a case: its site tests, its method and the versions that made the answer.

use leptos::prelude::*;

use super::case_sheet::Detail;
use crate::components::{Answer, Calculation};
use crate::elements::{Card, Shown, Table, note};
use crate::page::share;

/// The site tests, each with the inputs in which it differs from the case.
#[component]
pub fn SiteTests(answer: Answer, shown: Shown) -> impl IntoView {
    let calibration = answer.model.calibration()?;
    let mut table = Table::new(&["Test", "Inputs", "Estimate before", "Measured", "Counted"]);
    for test in &calibration.tests {
        table.push([
            test.number.to_string(),
            crate::own_data::differences(&test.case, &answer.case, shown),
            shown.amount(test.before),
            shown.demand(test.measured),
            test.query().unwrap_or("Yes.".into()),
        ]);
    }
    let about = "The results are calibrated on these tests. Inputs that are not named are as in \
                 this case.";
    let table = table.view("Site tests");
    Some(view! { <Card part="site-tests" heading="Site tests">{note(about)} {table}</Card> })
}

/// The method with its tests and its error, the versions, and the link that reproduces the case.
#[component]
pub fn Provenance(calculation: Calculation, detail: RwSignal<Detail>) -> impl IntoView {
    calculation.of_answer(move |answer, shown| {
        let versions = format!(
            " Bondline {}, model {}, model version {}, check version {}. ",
            env!("CARGO_PKG_VERSION"),
            answer.model.name(),
            answer.model.version(),
            answer.checker.version()
        );
        let link = share::lasting_link(calculation);
        // The link of a page that runs from a file has no address, and can only be printed.
        let address = (!link.starts_with('#')).then(|| link.clone());
        let lead_in = match address {
            Some(_) => "This link reproduces it: ",
            None => "To reproduce it, put this after the address of any Bondline: ",
        };
        let link = match (detail.get(), address) {
            (Detail::OnePage, None) => ().into_any(),
            (Detail::OnePage, href) => view! { <a href=href>"Open this case."</a> }.into_any(),
            (Detail::FullWorking, href) => view! {
                <span class="address">{lead_in} <a href=href>{link}</a></span>
            }
            .into_any(),
        };
        view! { <p class="provenance">{method(answer, shown)} {versions} {link}</p> }.into_any()
    })
}

fn method(Answer { model, assessment, .. }: &Answer, shown: Shown) -> String {
    let card = model.card();
    let mut words = format!("Method: {}. {}", model.title(), model.citation());
    let is_validated = assessment.prediction.lower90.is_some() && card.programmes.is_some();
    if let Some(score) = card.validation.as_ref().filter(|_| is_validated) {
        words += &format!(
            " On {} tests from programmes that it never saw, its root mean square error is {}.",
            score.tests,
            shown.amount(score.errors.rmse)
        );
    }
    words
}
