use bondline::calculator::{Case, Formula, Worked};
use bondline::expr::Math;
use bondline::units::System;
use leptos::prelude::*;

use super::math::expression;
use super::{Calculation, card, fold, keyed, list, live, note, symbol, text};

/// Every formula step by step: in symbols, in numbers, and its result.
pub fn working(calculation: Calculation) -> AnyView {
    let formulas = keyed(text(move || calculation.shown.get().calculator.name.into()), move || {
        list(calculation.calculator().formulas.iter().enumerate().map(|(index, formula)| {
            let summary =
                view! { {formula.title} <small>{formula.status().label()}</small> }.into_any();
            fold(
                summary,
                index == 0,
                calculation.of_answer(move |answer, _| working_of(&answer.case, formula)),
            )
        }))
    });
    let units = live(move || {
        let us = calculation.shown.get().units == System::Us;
        note(if us {
            "The formulas are written for N, mm and MPa, so the working is in those units."
        } else {
            ""
        })
    });
    card("working", "Working", vec![units, formulas])
}

/// One formula's source and steps, with a case's numbers.
pub fn working_of(case: &Case, formula: &Formula) -> AnyView {
    let source =
        format!("Source: {} ({}). {}", formula.source, formula.status().label(), formula.remark);
    let steps = case.working(formula.name);
    let capped =
        case.formulas().iter().find(|it| it.formula.name == formula.name).and_then(|it| it.value);
    let limit = capped
        .zip(steps.last())
        .filter(|(capped, last)| last.value.is_some_and(|own| *capped < own));
    let limit = limit.map(|(capped, last)| {
        format!(
            "The result is limited to {} {} by another mode of failure.",
            Math::value(capped),
            last.step.unit.symbol()
        )
    });
    view! {
        {note(&source)}
        {worked(&steps)}
        {note(&limit.unwrap_or_default())}
    }
    .into_any()
}

/// Steps in symbols, in numbers, and with their results.
pub fn worked(steps: &[Worked]) -> AnyView {
    view! { <ol class="steps">{list(steps.iter().map(step))}</ol> }.into_any()
}

fn step(Worked { step, symbols, numbers, value }: &Worked) -> AnyView {
    let term = |body: AnyView| view! { <span class="term">"= " {body}</span> }.into_any();
    let result = value.map_or("does not apply".into(), |value| {
        format!("{}\u{a0}{}", Math::value(value), step.unit.symbol())
    });
    let numbers = (numbers != symbols && !matches!(numbers, Math::Number(_)))
        .then(|| term(expression(numbers)));
    view! {
        <li>
            <span class="name">{step.label}</span>
            <span class="equation">
                {symbol(step.symbol)}
                <span class="terms">
                    {term(expression(symbols))}
                    {list(numbers)}
                    {term(view! { <strong>{result}</strong> }.into_any())}
                </span>
            </span>
        </li>
    }
    .into_any()
}
