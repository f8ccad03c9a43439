//! The answer, in view while the result is scrolled away.

use leptos::html::Div;
use leptos::prelude::*;

use crate::browser;
use crate::components::{Answer, Calculation, verdict_of};
use crate::elements::live;

/// Repeats the answer at the top of the screen while the result itself is scrolled away.
pub fn reminder(calculation: Calculation, answer: NodeRef<Div>) -> AnyView {
    let away = RwSignal::new(false);
    browser::listen("scroll", move |_| {
        let now = answer
            .get_untracked()
            .is_some_and(|answer| answer.get_bounding_client_rect().top() < -80.0);
        if now != away.get_untracked() {
            away.set(now);
        }
    });
    live(move || match &*calculation.answer.read() {
        Ok(Answer { assessment, .. }) if away.get() => {
            let shown = calculation.shown.get();
            let design =
                assessment.resistance.map(|it| format!("Design {}", shown.safe_amount(it)));
            view! {
                <div class="reminder" aria-hidden="true">
                    <span>"Estimate " {shown.amount(assessment.prediction.estimate)}</span>
                    <strong>{design.unwrap_or_default()}</strong>
                    {verdict_of(assessment)}
                </div>
            }
            .into_any()
        }
        _ => ().into_any(),
    })
}
