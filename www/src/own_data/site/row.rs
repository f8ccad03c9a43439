//! One site test in the list: its result, what is said of it, and its inputs.

use bondline::calculator::Case;
use bondline::typed;
use bondline_cases::{Draft, SiteTest};
use leptos::prelude::*;

use crate::components::{Calculation, FormOptions, NumberBox, form, guarded_button, number_box};
use crate::elements::{Shown, button, note, paragraph, text};

/// The test at `place` in the draft. `editing` holds the place of the one whose inputs are open.
#[component]
pub fn TestRow(
    calculation: Calculation,
    place: usize,
    editing: RwSignal<Option<usize>>,
) -> impl IntoView {
    let test =
        Memo::new(move |_| calculation.draft.read().tests.get(place).cloned().unwrap_or_default());
    let keep = move |measured: String| {
        calculation.edit(|draft| {
            if let Some(test) = draft.tests.get_mut(place) {
                test.measured = measured;
            }
        });
    };
    let field = number_box(NumberBox {
        name: "measured",
        label: format!("Test {}, measured", place + 1).into_any(),
        notation: Memo::new(move |_| calculation.draft.read().result_notation()),
        kept: text(move || test.get().measured),
        blank: String::new(),
        problem: text(move || problem(&test.read(), &calculation.draft.read()).unwrap_or_default()),
        locked: false,
        keep: Box::new(keep),
    });
    let is_open = move || editing.get() == Some(place);
    let toggle = move || editing.set((editing.get_untracked() != Some(place)).then_some(place));
    let remove = move || {
        editing.set(None);
        calculation.edit(|draft| {
            if place < draft.tests.len() {
                draft.tests.remove(place);
            }
        });
    };
    view! {
        <div class="site-test" role="group" aria-label=format!("Test {}", place + 1)>
            <div class="field">{field}</div>
            <div class="controls">
                {button("quiet", "Inputs", toggle)} {guarded_button("quiet", "Remove", remove)}
            </div>
            <div class="test-remarks">{move || remarks(calculation, &test.read(), place + 1)}</div>
            <Show when=is_open>
                <TestInputs calculation place />
            </Show>
        </div>
    }
}

/// What is wrong with a test as it was typed.
fn problem(test: &SiteTest, draft: &Draft) -> Option<String> {
    if let Err(cause) = draft.case_of(&test.inputs) {
        return Some(cause.to_string());
    }
    match typed::value(&test.measured, draft.calculator().result.unit) {
        _ if test.measured.trim().is_empty() => None,
        Ok(value) if value > 0.0 => None,
        Ok(_) => Some("A measured result must be above zero.".into()),
        Err(cause) => Some(cause),
    }
}

/// How a test differs from the case, what was expected of it, and what its user should check.
fn remarks(calculation: Calculation, test: &SiteTest, number: usize) -> AnyView {
    let (draft, shown) = (calculation.draft.read(), calculation.shown.get());
    let mut words = String::new();
    if let (Ok(own), Ok(open)) = (draft.case_of(&test.inputs), draft.case()) {
        words = differences(&own, &open, shown) + ".";
    }
    let model = calculation.model.get().ok();
    let calibration = model.as_ref().and_then(|model| model.calibration());
    let counted = calibration.and_then(|site| site.tests.iter().find(|it| it.number == number));
    if let Some(counted) = counted {
        words += &format!(" The model expected {}.", shown.amount(counted.before));
    }
    let query = counted.and_then(|counted| counted.query()).unwrap_or_default();
    (note(&words), paragraph("message warning", &query)).into_any()
}

/// The inputs of the specimen in which a test differs from the `open` case, in words.
pub fn differences(test: &Case, open: &Case, shown: Shown) -> String {
    let mut words = Vec::new();
    for input in shown.calculator.inputs.iter().filter(|input| !input.check_only) {
        let own = test.get(input.name);
        if own != open.get(input.name) {
            words.push(format!("{} {}", input.label, shown.input(input, own.unwrap_or(f64::NAN))));
        }
    }
    if words.is_empty() { "As this case".into() } else { words.join(", ") }
}

/// The calculator's own form, on one test's inputs.
#[component]
fn TestInputs(calculation: Calculation, place: usize) -> impl IntoView {
    let of_test = move || {
        let draft = calculation.draft.get();
        Draft {
            inputs: draft.tests.get(place).map(|test| test.inputs.clone()).unwrap_or_default(),
            tests: Vec::new(),
            ..draft
        }
    };
    let own = Calculation::new(untrack(of_test));
    own.own_models.set(calculation.own_models.get_untracked());
    Effect::new(move || own.replace(of_test()));
    Effect::new(move || {
        let Draft { inputs, basis, .. } = own.draft.get();
        calculation.edit(|draft| {
            draft.basis = basis;
            if let Some(test) = draft.tests.get_mut(place) {
                test.inputs = inputs;
            }
        });
    });
    view! { <div class="test-inputs">{form(own, FormOptions::default())}</div> }
}
