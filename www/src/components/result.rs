//! The result: the verdict and the design resistance first, and then the estimate.

use bondline::Error;
use bondline::calculator::Calculator;
use bondline::checks::Assessment;
use bondline::model::{Detail, Evidence, Prediction, Remark};
use bondline::number::percent;
use leptos::prelude::*;

use super::calculation::{Answer, Calculation};
use super::math::symbol;
use crate::elements::{Shown, list, live, paragraph, text};

/// The result. Its `children`, such as the demand and its verdict, come first.
#[component]
pub fn ResultCard(
    calculation: Calculation,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let words_of = move |words: fn(&Prediction, Shown) -> String| {
        text(move || match &*calculation.answer.read() {
            Ok(answer) => words(&answer.assessment.prediction, calculation.shown.get()),
            Err(_) => String::new(),
        })
    };
    let evidence = words_of(|prediction, _| prediction.evidence.name().into());
    let badge = words_of(|prediction, _| badge(prediction.evidence).into());
    let exact = words_of(|prediction, _| prediction.estimate.to_string());
    let amount = words_of(|prediction, shown| shown.amount(prediction.estimate));
    let amount = text(move || if amount.read().is_empty() { "–".into() } else { amount.get() });
    let refusal = live(move || match &*calculation.answer.read() {
        Ok(_) => ().into_any(),
        Err(error) => paragraph("message refusal", &refusal(calculation.calculator(), error)),
    });
    view! {
        <section class="card result" part="card result" data-evidence=evidence>
            <header>
                <h2>{text(move || calculation.shown.get().calculator.result.label.into())}</h2>
                <span class="badge" part="evidence">{badge}</span>
            </header>
            {children.map(|children| children())}
            <div class="values">
                {calculation.of_answer(leading_values)}
                <div class="value estimate">
                    <span class="name">"Estimate"</span>
                    <output name="estimate" part="estimate" aria-label="Estimate" data-value=exact>
                        {amount}
                    </output>
                    <span class="meaning" part="interval">{words_of(interval)}</span>
                </div>
                {calculation.of_answer(characteristic)}
            </div>
            {refusal}
            {calculation.of_answer(remarks)}
        </section>
    }
}

/// One value with its name, and what it means.
#[component]
fn Value(
    name: &'static str,
    label: &'static str,
    amount: String,
    meaning: String,
) -> impl IntoView {
    view! {
        <div class=format!("value {name}") part=name>
            <span class="name">{label}</span>
            <output name=name aria-label=label aria-live="off">{amount}</output>
            <span class="meaning">{meaning}</span>
        </div>
    }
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
    let label = |field: &str| calculator.input(field).map_or("", |input| input.label);
    let labels: Vec<&str> = problems.iter().map(|problem| label(&problem.field)).collect();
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

/// Where the design resistance comes from, in a sentence.
pub fn governing(assessment: &Assessment) -> String {
    let Some(weakest) = assessment.weakest() else {
        return "Neither tests nor a checked code give one here.".into();
    };
    let below = match assessment.below_resistance {
        Some(share) if share < 0.001 => " Under 0.1 % of tests would fall below.".into(),
        Some(share) => format!(" {} of tests would fall below.", percent(share)),
        None => String::new(),
    };
    let role = if assessment.governs == Some(weakest.mode.name) { "governs" } else { "gives it" };
    format!("{} {role}. {}.{below}", weakest.mode.label, weakest.mode.source)
}

/// The details that the calculator leads with or, if it names none, the design resistance.
fn leading_values(Answer { assessment, .. }: &Answer, shown: Shown) -> AnyView {
    let leading = &shown.calculator.checks.leading;
    if !leading.is_empty() {
        let details = &assessment.prediction.details;
        let named = |name: &&str| details.iter().find(|detail| detail.output.name == *name);
        return list(leading.iter().filter_map(named).map(|Detail { output, value }| {
            let (label, amount) = (output.label, shown.safe_quantity(*value, output.unit));
            let caption = assessment.prediction.notes.iter().find(|note| note.field == output.name);
            let meaning = caption.map(|note| note.message.to_string()).unwrap_or_default();
            view! { <Value name="leading" label amount meaning /> }.into_any()
        }));
    }
    if !shown.calculator.takes_demand() && assessment.prediction.design.is_none() {
        return ().into_any();
    }
    let (resistance, meaning) = match shown.calculator.takes_demand() {
        true => (assessment.resistance, governing(assessment)),
        false => (assessment.prediction.design, "0.1 % of tests fall below.".into()),
    };
    let name = if resistance.is_some() { "design" } else { "no-design" };
    let amount = resistance.map_or("None".into(), |resistance| shown.safe_amount(resistance));
    view! { <Value name label="Design resistance" amount meaning /> }.into_any()
}

fn characteristic(Answer { assessment, .. }: &Answer, shown: Shown) -> AnyView {
    let Some(value) = assessment.prediction.characteristic else { return ().into_any() };
    let (amount, meaning) = (shown.safe_amount(value), "5 % of tests fall below.".to_owned());
    view! { <Value name="characteristic" label="Characteristic" amount meaning /> }.into_any()
}

fn remarks(answer: &Answer, shown: Shown) -> AnyView {
    let Answer { assessment, .. } = answer;
    let warnings = assessment.other_warnings();
    let warning = |it: &Remark| paragraph("message warning", &shown.units.reword(&it.message));
    let leading = &shown.calculator.checks.leading;
    let details = assessment.prediction.details.iter();
    let details = details.filter(|it| !leading.contains(&it.output.name)).map(|detail| {
        view! {
            <div>
                <dt>{detail.output.label} " " {symbol(detail.output.symbol)}</dt>
                <dd>{shown.quantity(detail.value, detail.output.unit)}</dd>
            </div>
        }
        .into_any()
    });
    view! {
        <div class="warnings" part="warnings">{list(warnings.map(warning))}</div>
        <dl class="details" part="details">{list(details)}</dl>
        <ul class="note notes" part="notes">{notes(answer, shown)}</ul>
    }
    .into_any()
}

/// The findings, then what was assumed for the inputs that were left out.
fn notes(Answer { assessment, case, .. }: &Answer, shown: Shown) -> AnyView {
    let item = |class: &'static str, words: &str| {
        view! { <li class=class>{shown.units.reword(words).to_string()}</li> }.into_any()
    };
    let prediction = &assessment.prediction;
    let is_caption = |note: &Remark| shown.calculator.checks.leading.contains(&note.field);
    let findings = prediction.notes.iter().filter(|note| !is_caption(note));
    let mut items: Vec<AnyView> = findings.map(|note| item("finding", &note.message)).collect();
    let mut defaults = String::new();
    for Remark { field, message } in &prediction.defaults {
        match shown.calculator.input(field).zip(case.get(field)) {
            Some((input, value)) => {
                defaults += &format!(" {}: {}.", input.label, shown.input(input, value));
            }
            None => items.push(item("default", message)),
        }
    }
    if !defaults.is_empty() {
        items.push(item("default used", &format!("Defaults used.{defaults}")));
    }
    list(items)
}
