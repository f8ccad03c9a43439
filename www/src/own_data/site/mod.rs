//! Site calibration: the tests made on the job, and the answer before and after them.

mod effect;
mod row;

use bondline::inputs::Need;
use bondline_cases::{Draft, MAX_TESTS, SiteTest};
use bondline_lab::read::SiteTests;
use leptos::prelude::*;

pub use row::differences;

use super::source::Source;
use super::task::Task;
use crate::components::{Calculation, guarded_button};
use crate::elements::{Card, button, controls, fold, note, paragraph};
use effect::BeforeAndAfter;
use row::TestRow;

const ABOUT: &str = "The largest error left is the difference between one site and another. A few \
                     tests made on the job move the estimate, its interval and the design value. \
                     Any test can lower them, and only tests like this case can raise them.";

/// The tests made on the job.
pub fn site_tests(calculation: Calculation) -> AnyView {
    let is_calibrated = move || {
        calculation.answer.read().as_ref().is_ok_and(|answer| answer.model.calibration().is_some())
    };
    view! {
        <TestList calculation />
        <Show when=is_calibrated>
            <BeforeAndAfter calculation />
        </Show>
    }
    .into_any()
}

#[component]
fn TestList(calculation: Calculation) -> impl IntoView {
    let count = Memo::new(move |_| calculation.draft.read().tests.len());
    let editing = RwSignal::new(None);
    let add = move || calculation.edit(|draft| draft.tests.push(test_of_the_case(draft)));
    let clear = move || calculation.edit(|draft| draft.tests.clear());
    let refusal = move || {
        let cause = calculation.model.get().err().filter(|_| count.get() > 0);
        let words = cause.map(|cause| cause.to_string()).unwrap_or_default();
        paragraph("message warning", &calculation.shown.get().units.reword(&words))
    };
    view! {
        <Card part="site" heading="Site tests">
            <p>{ABOUT}</p>
            {move || which_test(calculation)}
            <div class="site-list">
                <For each=move || 0..count.get() key=|place| *place let:place>
                    <TestRow calculation place editing />
                </For>
            </div>
            <div role="status">{refusal}</div>
            <div class="controls">
                <Show when=move || { count.get() < MAX_TESTS }>
                    {button("primary", "Add a test", add)}
                </Show>
                <Show when=move || { count.get() > 1 }>
                    {guarded_button("quiet", "Remove all", clear)}
                </Show>
            </div>
            {fold(
                "Load tests from a table".into_any(),
                false,
                view! { <TableOfTests calculation /> }.into_any(),
            )}
        </Card>
    }
}

/// Which kind of test is wanted, and where the results of the commoner pull-off test go.
fn which_test(calculation: Calculation) -> AnyView {
    let calculator = calculation.shown.get().calculator;
    let wanted = match calculator.site_test {
        "" => format!("Enter what each test measured: {}.", calculator.result.label.to_lowercase()),
        described => described.into(),
    };
    let pull_off = calculator.input("pulloff_MPa").map(|input| {
        format!(
            " Pull-off tests of the surface do not belong here: enter their result as the input \
             “{}”.",
            input.label
        )
    });
    note(&(wanted + &pull_off.unwrap_or_default()))
}

/// A test with the inputs of the open case. Defaults are written out, so that it states what was
/// tested even after the case has changed.
fn test_of_the_case(draft: &Draft) -> SiteTest {
    let mut inputs = draft.inputs.clone();
    for input in draft.calculator().inputs.iter().filter(|input| !input.check_only) {
        if let Need::Default(value) = input.need {
            inputs.entry(input.name.into()).or_insert_with(|| Draft::text_of(input, value));
        }
    }
    SiteTest { inputs, measured: String::new() }
}

#[component]
fn TableOfTests(calculation: Calculation) -> impl IntoView {
    let (source, task) = (Source::of_tests(calculation), Task::new());
    let add = move || {
        let mut file = source.file.get_untracked();
        file.extras.clone_from(&calculation.calculator().extras);
        let job = SiteTests(file, calculation.draft.get_untracked());
        if !task.is_doing("Adding") {
            task.start("Adding", job, move |tests| {
                calculation.edit(|draft| draft.tests.extend(tests));
                source.clear();
            });
        }
    };
    view! {
        {source.view()}
        <Show when=move || source.is_ready()>
            {controls(vec![button("primary", "Add these tests", add)])}
        </Show>
        {task.status()}
    }
}
