use bondline::calculator::{FormulaValue, Role};
use bondline::units::Unit;
use leptos::prelude::*;

use super::{Calculation, Shown, card, grid};

/// Each published formula's result, with its source, status and effective bond length.
pub fn formulas(calculation: Calculation) -> AnyView {
    calculation.of_answer(|answer, shown| {
        let values = answer.case.formulas();
        let lengths = values.iter().any(|value| value.effective_length.is_some());
        let head = ["Formula".into(), "Result".into(), "Effective length".into()];
        let listed =
            values.iter().filter(|it| it.value.is_some() || it.formula.role != Role::Other);
        let rows = listed.map(|value| row(value, shown, lengths)).collect();
        card(
            "formulas",
            "Published formulas",
            vec![grid("Formulas", &head[..2 + usize::from(lengths)], rows)],
        )
    })
}

fn row(
    FormulaValue { formula, value, effective_length }: &FormulaValue,
    shown: Shown,
    lengths: bool,
) -> Vec<AnyView> {
    let last = formula.steps.last().filter(|step| step.name != "Le");
    let (role, amount) = match (formula.role, *value) {
        (_, None) => ("does not apply", "–".into()),
        (Role::Mean, Some(value)) => ("mean", shown.amount(value)),
        (Role::LowerBound, Some(value)) => ("lower bound", shown.safe_amount(value)),
        (Role::Design, Some(value)) => ("design value", shown.safe_amount(value)),
        (Role::Other, Some(value)) => {
            ("", last.map_or("–".into(), |step| shown.quantity(value, step.unit)))
        }
    };
    let facts = [role, formula.source, formula.status().label()]
        .into_iter()
        .filter(|fact| !fact.is_empty());
    let facts = facts.filter(|fact| *fact != formula.title).collect::<Vec<_>>().join(" · ");
    let length =
        effective_length.map_or("–".into(), |length| shown.quantity(length, Unit::Millimetres));
    let name = view! { {formula.title} " " <small>{facts}</small> }.into_any();
    [name, amount.into_any()].into_iter().chain(lengths.then(|| length.into_any())).collect()
}
