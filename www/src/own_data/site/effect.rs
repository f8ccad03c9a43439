//! The answer before and after the site's tests, and why it moved.

use bondline::checks::{Assessment, Checker};
use bondline::model::Prediction;
use bondline::number::significant;
use bondline::tables::counted;
use leptos::prelude::*;

use crate::charts::{Axis, Ink, Mark, Plot, Row, Side, Tip, Values, chart};
use crate::components::{Answer, Calculation};
use crate::elements::{Card, Shown, Table, list, note, paragraph};

/// With fewer tests than this, the small-sample factors are large.
const FEW: usize = 5;

#[component]
pub fn BeforeAndAfter(calculation: Calculation) -> impl IntoView {
    let before = Memo::new(move |_| {
        let Answer { model, case, .. } = calculation.answer.get().ok()?;
        let checker = Checker::new(&model.uncalibrated()).ok()?;
        checker.assess(&case, None, calculation.shown.get().units).ok()
    });
    let both = move || {
        let after = calculation.answer.get().ok()?.assessment;
        Some(plot(&before.get()?, &after, calculation.shown.get()))
    };
    let summary = calculation.of_answer(move |answer, shown| {
        before.get().map_or(().into_any(), |before| summary(&before, answer, shown))
    });
    view! {
        <Card part="before-after" heading="Before and after">
            {summary}
            {chart(both)}
        </Card>
    }
}

fn summary(before: &Assessment, answer: &Answer, shown: Shown) -> AnyView {
    let after = &answer.assessment;
    let count = answer.model.calibration().map_or(0, |site| site.tests.len());
    let factor = significant(after.prediction.estimate / before.prediction.estimate, 3);
    let moved =
        format!("From {}, this estimate is multiplied by {factor}.", counted(count, "test"));
    let table = Table::from(&plot(before, after, shown).table);
    let few = "So few tests leave the site’s scatter uncertain, which holds their design value \
               down. More tests usually raise it.";
    let is_held_down =
        count < FEW && after.resistance.is_some() && after.resistance == after.context.design;
    list([
        paragraph("", &format!("{moved} {}", why_the_resistance_moved(before, after, shown))),
        table.view("Before and after calibration"),
        note(if is_held_down { few } else { "" }),
    ])
}

/// How the resistance changed, and which mode gives it before and after.
fn why_the_resistance_moved(before: &Assessment, after: &Assessment, shown: Shown) -> String {
    let (Some(old), Some(new)) = (before.resistance, after.resistance) else {
        return String::new();
    };
    let [old_mode, new_mode] = [before, after].map(resisting_mode);
    let [from, to] = [old, new].map(|value| shown.safe_amount(value));
    if from == to {
        format!("The resistance stays {to}, from “{new_mode}”.")
    } else {
        let verb = if new > old { "rises" } else { "falls" };
        format!("The resistance {verb} from {from} (“{old_mode}”) to {to} (“{new_mode}”).")
    }
}

/// The label of the mode whose resistance is the result's.
fn resisting_mode(assessment: &Assessment) -> &'static str {
    let lowest = assessment.modes.iter().find(|it| it.resistance == assessment.resistance);
    lowest.map_or("", |it| it.mode.label)
}

fn plot(before: &Assessment, after: &Assessment, shown: Shown) -> Plot {
    let (mut rows, mut marks, mut tips, mut xs) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let (estimate, resistance) = (shown.title("Estimate"), shown.title("Design resistance"));
    let mut table = Values::new(&["", &estimate, "90 % of tests", &resistance]);
    for (label, given) in [("Before", before), ("After", after)] {
        let Prediction { estimate, lower90, upper90, .. } = given.prediction;
        let y = rows.len() as f64;
        let at = |value: f64, offset: f64| [shown.scaled(value), y + offset];
        let (mut interval, mut resistance) = ("none".to_owned(), "none".to_owned());
        if let Some((low, high)) = lower90.zip(upper90) {
            marks.push(Mark::Bar(at(low, -0.2), at(high, 0.2), Ink::Band));
            interval = format!("{} to {}", shown.safe_number(low), shown.number(high));
        }
        if let Some(value) = given.resistance {
            marks.push(Mark::Line(vec![at(value, -0.3), at(value, 0.3)], Ink::Design, 3.0));
            resistance = shown.safe_number(value);
        }
        marks.push(Mark::Dot(at(estimate, 0.0), Ink::Main, 6.0));
        tips.push(Tip(at(estimate, 0.0), format!("{label}: {}", shown.amount(estimate))));
        let drawn = [Some(estimate), lower90, upper90, given.resistance];
        xs.extend(drawn.into_iter().flatten().map(|value| shown.scaled(value)));
        table.push([label.into(), shown.number(estimate), interval, resistance]);
        rows.push(Row { label: label.into(), note: String::new(), value: shown.number(estimate) });
    }
    let legend = vec![
        (Ink::Main, "Estimate".into()),
        (Ink::Band, "90 % of tests".into()),
        (Ink::Design, "Design resistance".into()),
    ];
    let axis = Axis::around(shown.title(shown.calculator.result.label), &xs);
    let empty = Plot::new("The answer before and after calibration", axis, Side::Rows(rows));
    Plot { marks, tips, table, legend, ..empty }
}
