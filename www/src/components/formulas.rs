//! The published formulas side by side.

use bondline::calculator::{FormulaValue, Role};
use bondline::units::Unit;
use leptos::prelude::*;

use super::calculation::Calculation;
use crate::elements::{Card, Shown, grid};

/// Each published formula's result, with its source, status and effective bond length.
#[component]
pub fn Formulas(
    /// The calculation.
    calculation: Calculation,
) -> impl IntoView {
    calculation.of_answer(|answer, shown| {
        let mut values = answer.case.formulas();
        values.retain(|it| it.value.is_some() || it.formula.role != Role::Other);
        let has_lengths = values.iter().any(|value| value.effective_length.is_some());
        let mut head = vec!["Formula".into(), "Result".into()];
        head.extend(has_lengths.then(|| "Effective length".into()));
        let rows = values.iter().map(|value| row(value, shown, has_lengths)).collect();
        let table = grid("Formulas", &head, rows);
        view! { <Card part="formulas" heading="Published formulas">{table}</Card> }.into_any()
    })
}

fn row(result: &FormulaValue, shown: Shown, has_lengths: bool) -> Vec<AnyView> {
    let FormulaValue { formula, value, effective_length } = *result;
    let last = formula.steps.last().filter(|step| step.name != "Le");
    let is_resistance =
        shown.calculator.checks.modes.iter().any(|it| it.resistance == formula.name);
    let (role, amount) = match (formula.role, value) {
        (_, None) => ("does not apply", "–".into()),
        (Role::Mean, Some(value)) => ("mean", shown.amount(value)),
        (Role::LowerBound, Some(value)) => ("lower bound", shown.safe_amount(value)),
        (Role::Design, Some(value)) => ("design value", shown.safe_amount(value)),
        (Role::Other, Some(value)) if is_resistance => {
            ("limit", last.map_or("–".into(), |step| shown.safe_quantity(value, step.unit)))
        }
        (Role::Other, Some(value)) => {
            ("", last.map_or("–".into(), |step| shown.quantity(value, step.unit)))
        }
    };
    let mut facts = vec![role, formula.source, formula.status().label()];
    facts.retain(|fact| !fact.is_empty() && *fact != formula.title);
    let name = view! { {formula.title} " " <small>{facts.join(" · ")}</small> };
    let mut cells = vec![name.into_any(), amount.into_any()];
    if has_lengths {
        let length = effective_length.map(|length| shown.quantity(length, Unit::Millimetres));
        cells.push(length.unwrap_or("–".into()).into_any());
    }
    cells
}
