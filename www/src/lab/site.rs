//! Site calibration: the tests made on the job, and the answer before and after them.

use bondline::calculator::Case;
use bondline::checks::Checker;
use bondline::model::Prediction;
use bondline::number::{parse, significant};
use bondline::tables::counted;
use bondline_cases::{Draft, MAX_TESTS, SiteTest};
use bondline_lab::read::SiteTests;
use leptos::prelude::*;

use super::source::Source;
use super::task::Task;
use super::{block, when};
use crate::charts::{Axis, Ink, Mark, Plot, Row, Side, Tip, Values, chart};
use crate::components::{
    Answer, Calculation, FormOptions, NumberBox, Shown, Table, button, card, controls, fold, form,
    keyed, list, live, note, number_box, paragraph, text,
};

/// With fewer tests than this, the small-sample factors are large.
const FEW: usize = 5;

/// The tests made on the job.
pub fn site_tests(calculation: Calculation) -> AnyView {
    let count = move || calculation.draft.read().tests.len();
    let editing = RwSignal::new(None);
    let rows = keyed(text(move || count().to_string()), move || {
        list((0..count()).map(|at| row(calculation, at, editing)))
    });
    let add = when(
        move || count() < MAX_TESTS,
        move || {
            button("primary", "Add a test", move || {
                calculation.edit(|draft| {
                    draft
                        .tests
                        .push(SiteTest { inputs: draft.inputs.clone(), measured: String::new() })
                });
            })
        },
    );
    let clear = when(
        move || count() > 1,
        move || {
            button("quiet", "Remove all", move || calculation.edit(|draft| draft.tests.clear()))
        },
    );
    let about = "The largest error left is the difference between one site and another. A few tests made on the job move \
                 the estimate, its interval and the design value. A new test starts with the inputs of this case.";
    let body = vec![
        paragraph("", about),
        block("site-list", vec![rows]),
        controls(vec![add, clear]),
        fold("Load tests from a table".into_any(), false, loader(calculation)),
    ];
    let calibrated = move || {
        calculation.answer.read().as_ref().is_ok_and(|answer| answer.model.calibration().is_some())
    };
    list([
        card("site", "Site tests", body),
        when(calibrated, move || before_and_after(calculation)),
    ])
}

fn loader(calculation: Calculation) -> AnyView {
    let (source, task) = (Source::new(calculation), Task::new());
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
    let button = when(
        move || source.is_ready(),
        move || controls(vec![button("primary", "Add these tests", add)]),
    );
    list([source.view(), button, task.status()])
}

fn row(calculation: Calculation, at: usize, editing: RwSignal<Option<usize>>) -> AnyView {
    let test = move || calculation.draft.read().tests.get(at).cloned().unwrap_or_default();
    let kept = text(move || test().measured);
    let problem = text(move || {
        match (parse(&kept.read()), calculation.draft.read().case_of(&test().inputs)) {
            (_, Err(cause)) => cause.to_string(),
            _ if kept.read().trim().is_empty() => String::new(),
            (Err(cause), _) => cause,
            (Ok(value), _) => {
                if value > 0.0 { "" } else { "A measured result must be above zero." }.into()
            }
        }
    });
    let field = number_box(NumberBox {
        name: "measured",
        label: format!("Test {}, measured", at + 1).into_any(),
        notation: Memo::new(move |_| calculation.draft.read().result_notation()),
        kept,
        blank: String::new(),
        problem,
        locked: false,
        keep: Box::new(move |text| {
            calculation.edit(|draft| _ = draft.tests.get_mut(at).map(|test| test.measured = text))
        }),
    });
    let remove = move || {
        editing.set(None);
        calculation.edit(|draft| _ = (at < draft.tests.len()).then(|| draft.tests.remove(at)));
    };
    let toggle = move || editing.update(|editing| *editing = (*editing != Some(at)).then_some(at));
    let body = vec![
        block("field", vec![field]),
        controls(vec![button("quiet", "Inputs", toggle), button("quiet", "Remove", remove)]),
        block("test-remarks", vec![live(move || remarks(calculation, at))]),
        when(move || editing.get() == Some(at), move || inputs(calculation, at)),
    ];
    view! { <div class="site-test" role="group" aria-label=format!("Test {}", at + 1)>{body}</div> }
        .into_any()
}

/// How a test differs from the case, what was expected of it, and whether it looks like a slip.
fn remarks(calculation: Calculation, at: usize) -> AnyView {
    let (draft, shown, model) =
        (calculation.draft.read(), calculation.shown.get(), calculation.model.read());
    let Some(test) = draft.tests.get(at) else { return ().into_any() };
    let judged = model
        .as_ref()
        .ok()
        .and_then(|model| model.calibration()?.tests.iter().find(|test| test.number == at + 1));
    let differences = draft
        .case_of(&test.inputs)
        .ok()
        .zip(draft.case().ok())
        .map(|(own, open)| differences(&own, &open, shown) + ".");
    let expected = judged.map(|it| format!(" The model expected {}.", shown.amount(it.before)));
    let suspect = judged.and_then(|it| it.query());
    list([
        note(&(differences.unwrap_or_default() + &expected.unwrap_or_default())),
        paragraph("message warning", &suspect.unwrap_or_default()),
    ])
}

/// The inputs in which a test differs from the `open` case, in words.
pub fn differences(test: &Case, open: &Case, shown: Shown) -> String {
    let differing =
        shown.calculator.inputs.iter().filter(|input| test.get(input.name) != open.get(input.name));
    let words = differing.map(|it| {
        format!("{} {}", it.label, shown.input(it, test.get(it.name).unwrap_or(f64::NAN)))
    });
    words.reduce(|all, one| format!("{all}, {one}")).unwrap_or("As this case".into())
}

/// The calculator's own form, on one test's inputs.
fn inputs(calculation: Calculation, at: usize) -> AnyView {
    let of_test = move || {
        let draft = calculation.draft.get();
        Draft {
            inputs: draft.tests.get(at).map(|test| test.inputs.clone()).unwrap_or_default(),
            tests: Vec::new(),
            model: String::new(),
            ..draft
        }
    };
    let own = Calculation::new(of_test());
    Effect::new(move || own.replace(of_test()));
    Effect::new(move || {
        let Draft { inputs, basis, .. } = own.draft.get();
        calculation.edit(|draft| {
            draft.basis = basis;
            _ = draft.tests.get_mut(at).map(|test| test.inputs = inputs);
        });
    });
    block("test-inputs", vec![form(own, FormOptions::default())])
}

fn before_and_after(calculation: Calculation) -> AnyView {
    let summary = calculation.of_answer(|answer, shown| {
        let Some((site, plot)) = answer.model.calibration().zip(plot(answer, shown)) else { return ().into_any() };
        let words = format!(
            "From {}, this estimate is multiplied by {}.",
            counted(site.tests.len(), "test"),
            significant(answer.model.factors(&answer.case).ok().and_then(|it| it.site).unwrap_or(1.0), 3)
        );
        let few = "So few tests leave the site’s scatter uncertain, which holds the design value down. More tests usually raise it.";
list([paragraph("", &words), Table::from(&plot.table).view("Before and after calibration"), note(if site.tests.len() < FEW { few } else { "" })])
    });
    let chart =
        chart(move || plot(calculation.answer.read().as_ref().ok()?, calculation.shown.get()));
    card("before-after", "Before and after", vec![summary, chart])
}

fn plot(Answer { model, case, assessment, .. }: &Answer, shown: Shown) -> Option<Plot> {
    let before = Checker::new(&model.uncalibrated()).ok()?.assess(case, None, shown.units).ok()?;
    let (mut rows, mut marks, mut tips, mut xs) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut table = Values::new(&[
        "",
        &shown.title("Estimate"),
        "90 % of tests",
        &shown.title("Design resistance"),
    ]);
    for (label, given) in [("Before", &before), ("After", assessment)] {
        let Prediction { estimate, lower90, upper90, .. } = given.prediction;
        let design = given.resistance;
        let (y, interval) = (rows.len() as f64, lower90.zip(upper90));
        let at = |value: f64, lift: f64| [shown.scaled(value), y + lift];
        marks
            .extend(interval.map(|(low, high)| Mark::Bar(at(low, -0.2), at(high, 0.2), Ink::Band)));
        marks.extend(
            design.map(|value| Mark::Line(vec![at(value, -0.3), at(value, 0.3)], Ink::Design, 3.0)),
        );
        marks.push(Mark::Dot(at(estimate, 0.0), Ink::Main, 6.0));
        tips.push(Tip(at(estimate, 0.0), format!("{label}: {}", shown.amount(estimate))));
        xs.extend(
            [Some(estimate), lower90, upper90, design]
                .into_iter()
                .flatten()
                .map(|value| shown.scaled(value)),
        );
        let interval = interval
            .map(|(low, high)| format!("{} to {}", shown.safe_number(low), shown.number(high)));
        let [interval, design] = [interval, design.map(|value| shown.safe_number(value))]
            .map(|it| it.unwrap_or("none".into()));
        table.push([label.into(), shown.number(estimate), interval, design]);
        rows.push(Row { label: label.into(), note: String::new(), value: shown.number(estimate) });
    }
    let legend =
        [(Ink::Main, "Estimate"), (Ink::Band, "90 % of tests"), (Ink::Design, "Design resistance")];
    let legend = legend.map(|(ink, words)| (ink, words.into())).into();
    let axis = Axis::around(shown.title(shown.calculator.result.label), &xs);
    Some(Plot {
        marks,
        tips,
        table,
        legend,
        ..Plot::new("The answer before and after calibration", axis, Side::Rows(rows))
    })
}
