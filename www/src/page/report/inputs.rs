//! The inputs of a case on paper: as they were read or, if they are refused, as they were typed.

use bondline::calculator::Case;
use bondline::inputs::{Input, Kind};
use bondline::number::parse;
use bondline_cases::{Basis, Draft};
use leptos::prelude::*;

use crate::components::{Calculation, symbol};
use crate::elements::Shown;

#[component]
pub fn Inputs(calculation: Calculation) -> impl IntoView {
    let rows = move || {
        let (draft, shown) = (calculation.draft.read(), calculation.shown.get());
        let case = calculation.case.get().ok();
        let mut rows = Vec::new();
        for input in shown.calculator.inputs.iter().filter(|it| !is_idle(it, calculation)) {
            let value = match &case {
                Some(case) => as_read(input, case, shown),
                None => as_typed(input, &draft),
            };
            let origin = case.as_ref().and_then(|_| origin(input, &draft));
            rows.extend(value.map(|value| view! { <InputRow input value origin /> }));
        }
        rows
    };
    view! { <dl class="sheet-inputs" aria-label="Inputs">{rows}</dl> }
}

#[component]
fn InputRow(input: &'static Input, value: String, origin: Option<String>) -> impl IntoView {
    let letter = input.choices().is_empty().then(|| symbol(input.symbol));
    view! {
        <div>
            <dt>{input.label} " " {letter} " " <small>{origin}</small></dt>
            <dd>{value}</dd>
        </div>
    }
}

/// Whether an input is blank and its default unused, as another standard's factors are.
fn is_idle(input: &Input, calculation: Calculation) -> bool {
    let is_blank = calculation.draft.read().text(input.name).trim().is_empty();
    let Ok(answer) = &*calculation.answer.read() else { return false };
    is_blank && answer.assessment.prediction.defaults.iter().all(|it| it.field != input.name)
}

fn as_read(input: &Input, case: &Case, shown: Shown) -> Option<String> {
    case.get(input.name).map(|value| shown.typed_input(input, value))
}

fn as_typed(input: &Input, draft: &Draft) -> Option<String> {
    let (kept, notation) = (draft.text(input.name), draft.notation(input));
    let unit = if parse(kept).is_ok() { notation.unit.symbol() } else { "" };
    (!kept.is_empty()).then(|| format!("{} {unit}", notation.show(kept)).trim_end().into())
}

/// Where a value comes from, unless it was typed as it is printed.
fn origin(input: &Input, draft: &Draft) -> Option<String> {
    let typed = as_typed(input, draft);
    match (typed, input.kind, draft.basis) {
        (None, ..) => Some("default".into()),
        (Some(class), Kind::Strength, _) if class.starts_with(['C', 'c']) => {
            Some(format!("mean cylinder, from class {class}"))
        }
        (_, Kind::Strength, Basis::Cylinder) => Some("mean cylinder".into()),
        (Some(typed), Kind::Strength, basis) => {
            Some(format!("mean cylinder, from {} strength {typed}", basis.name()))
        }
        _ => None,
    }
}
