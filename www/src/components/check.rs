use bondline::design::{Check, Verdict};
use bondline::model::Prediction;
use leptos::prelude::*;

use super::{Calculation, NumberBox, keyed, number_box, text};

/// The field for the demand, with its utilisation and verdict, for a calculator that gives a capacity.
pub fn demand_check(calculation: Calculation) -> AnyView {
    keyed(text(move || calculation.shown.get().calculator.takes_demand().to_string()), move || {
        if !calculation.calculator().takes_demand() {
            return ().into_any();
        }
        let field = number_box(NumberBox {
            name: "demand",
            label: "Design demand".into_any(),
            notation: Memo::new(move |_| calculation.draft.read().result_notation()),
            kept: text(move || calculation.draft.read().demand.clone()),
            blank: "to check".into(),
            problem: text(move || calculation.draft.read().demand().err().unwrap_or_default()),
            locked: false,
            keep: Box::new(move |text| calculation.edit(|draft| draft.demand = text)),
        });
        let verdict = calculation.of_answer(move |answer, _| {
            verdict_of(&answer.prediction, calculation.draft.read().demand().ok().flatten())
        });
        view! {
            <div class="check" part="check">
                <div class="field">{field}</div>
                <div class="outcome" aria-live="polite">{verdict}</div>
            </div>
        }
        .into_any()
    })
}

/// The verdict on a demand, with the utilisation. Nothing without a demand.
pub fn verdict_of(prediction: &Prediction, demand: Option<f64>) -> AnyView {
    let Some(check) = demand.and_then(|demand| Check::of(prediction, demand).ok()) else {
        return ().into_any();
    };
    let utilisation =
        check.shown_utilisation().map(|utilisation| format!("Utilisation {utilisation:.2}"));
    let (class, word, reason) = match (check.verdict, utilisation) {
        (Verdict::Passes, Some(utilisation)) => ("passes", "OK", utilisation),
        (Verdict::Fails, Some(utilisation)) => ("fails", "Fails", utilisation),
        (Verdict::Fails, None) => ("fails", "Fails", "The demand exceeds even the estimate".into()),
        (_, Some(utilisation)) => {
            ("open", "Not verified", format!("{utilisation}, but outside the tested range"))
        }
        (_, None) => ("open", "Not verified", "There is no design value".into()),
    };
    let filled = format!("{:.0}%", 100.0 * check.utilisation.unwrap_or(0.0).min(1.0));
    view! {
        <p class=format!("verdict {class}") part="verdict">
            <strong>{word}</strong>
            " "
            <span>{reason}</span>
            <span class="gauge" style:width=filled></span>
        </p>
    }
    .into_any()
}
