use bondline::Error;
use bondline::calculator::Calculator;
use bondline::design::{Governs, Resistance};
use bondline::model::{Evidence, Prediction, Remark};
use leptos::prelude::*;

use super::{Answer, Calculation, Shown, list, live, paragraph, symbol, text};

/// The estimate with its interval, the characteristic and design values, the evidence and the warnings. `extra`
/// stands between the values and the remarks.
pub fn result(calculation: Calculation, extra: AnyView) -> AnyView {
    let of = move |words: fn(&Prediction, Shown) -> String| {
        text(move || {
            let answer = calculation.answer.read();
            answer
                .as_ref()
                .map(|answer| words(&answer.prediction, calculation.shown.get()))
                .unwrap_or_default()
        })
    };
    let (amount, evidence) =
        (of(|it, shown| shown.amount(it.estimate)), of(|it, _| it.evidence.name().into()));
    let refusal = live(move || match &*calculation.answer.read() {
        Ok(_) => ().into_any(),
        Err(error) => paragraph("message refusal", &refusal(calculation.calculator(), error)),
    });
    view! {
        <section class="card result" part="card result" data-evidence=evidence>
            <header>
                <h2>{text(move || calculation.shown.get().calculator.result.label.into())}</h2>
                <span class="badge" part="evidence">{of(|it, _| badge(it.evidence).into())}</span>
            </header>
            <div class="values">
                <div class="value estimate">
                    <span class="name">"Estimate"</span>
                    <output name="estimate" part="estimate" aria-label="Estimate" data-value=of(|it, _| it.estimate.to_string())>
                        {text(move || if amount.read().is_empty() { "–".into() } else { amount.get() })}
                    </output>
                    <span class="meaning" part="interval">{of(interval)}</span>
                </div>
                {calculation.of_answer(lower_values)}
            </div>
            {refusal}
            {extra}
            {calculation.of_answer(remarks)}
        </section>
    }
    .into_any()
}

const fn badge(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::Tests => "Based on tests",
        Evidence::Formula => "Based on a formula",
        Evidence::Computed => "Computed cases, no tests",
    }
}

fn refusal(calculator: &Calculator, error: &Error) -> String {
    let Error::Inputs(problems) = error else { return error.to_string() };
    let labels: Vec<&str> =
        problems.iter().map(|it| calculator.input(&it.field).map_or("", |it| it.label)).collect();
    format!("No result yet. Please check: {}.", labels.join(", "))
}

fn interval(prediction: &Prediction, shown: Shown) -> String {
    match (prediction.lower90.zip(prediction.upper90), prediction.spread) {
        (Some((low, high)), _) => {
            format!("90 % of tests: {} to {}", shown.safe_number(low), shown.amount(high))
        }
        (None, Some([low, high])) if high > 1.001 * low => {
            format!("Published formulas: {} to {}", shown.number(low), shown.amount(high))
        }
        _ => "A mean value, with no safety margin".into(),
    }
}

/// Where a prediction's resistance comes from, in a sentence.
pub fn governing(prediction: &Prediction, shown: Shown) -> String {
    let code = prediction
        .code
        .and_then(|name| shown.calculator.formula(name))
        .map_or("", |formula| formula.title);
    let other = |who: &str, value: Option<f64>| {
        value.map(|it| format!(" {who} {}.", shown.safe_amount(it)))
    };
    match Resistance::of(prediction).map(|resistance| resistance.governs) {
        Some(Governs::Tests) => {
            format!(
                "Tests govern.{}",
                other(&format!("{code} gives"), prediction.code_design).unwrap_or_default()
            )
        }
        Some(Governs::Code(_)) => {
            let tests = prediction.design.filter(|_| prediction.characteristic.is_some());
            format!("{code} governs.{}", other("Tests give", tests).unwrap_or_default())
        }
        None if prediction.evidence == Evidence::Computed => {
            "No tests stand behind this method.".into()
        }
        None => "Neither tests nor a checked code give one here.".into(),
    }
}

fn lower_values(Answer { prediction, .. }: &Answer, shown: Shown) -> AnyView {
    let value = |name: &'static str, label: &'static str, amount: String, meaning: String| {
        view! {
            <div class=format!("value {name}") part=name>
                <span class="name">{label}</span>
                <output name=name aria-label=label aria-live="off">{amount}</output>
                <span class="meaning">{meaning}</span>
            </div>
        }
        .into_any()
    };
    let characteristic = prediction.characteristic.map(|characteristic| {
        value(
            "characteristic",
            "Characteristic",
            shown.safe_amount(characteristic),
            "5 % of tests fall below.".into(),
        )
    });
    let design = (shown.calculator.takes_demand() || prediction.design.is_some()).then(|| {
        let (name, amount) = Resistance::of(prediction)
            .map_or(("no-design", "None".into()), |resistance| {
                ("design", shown.safe_amount(resistance.value))
            });
        value(name, "Design resistance", amount, governing(prediction, shown))
    });
    list(characteristic.into_iter().chain(design))
}

fn remarks(Answer { prediction, case, .. }: &Answer, shown: Shown) -> AnyView {
    let item =
        |class: &'static str, words: String| view! { <li class=class>{words}</li> }.into_any();
    let mut notes: Vec<AnyView> =
        prediction.notes.iter().map(|it| item("finding", it.message.to_string())).collect();
    let mut defaults = Vec::new();
    for Remark { field, message } in &prediction.defaults {
        match shown.calculator.input(field).zip(case.get(field)) {
            Some((input, value)) => {
                defaults.push(format!("{}: {}.", input.label, shown.input(input, value)))
            }
            None => notes.push(item("default", message.to_string())),
        }
    }
    notes.extend(
        (!defaults.is_empty())
            .then(|| item("default", format!("Defaults used. {}", defaults.join(" ")))),
    );
    let details = prediction.details.iter().map(|detail| {
        view! {
            <div>
                <dt>{detail.output.label} " " {symbol(detail.output.symbol)}</dt>
                <dd>{shown.quantity(detail.value, detail.output.unit)}</dd>
            </div>
        }
        .into_any()
    });
    view! {
        <div class="warnings" part="warnings">
            {list(prediction.warnings.iter().map(|warning| paragraph("message warning", &warning.message)))}
        </div>
        <dl class="details" part="details">{list(details)}</dl>
        <ul class="note notes" part="notes">{notes}</ul>
    }
    .into_any()
}
