//! Every model and formula on one axis, with its errors on tests that it never saw.

use bondline::model::{Evidence, Model};
use leptos::prelude::*;

use crate::charts::{Axis, Ink, Mark, Plot, Row, Side, Tip, Values, chart};
use crate::components::{Answer, Calculation, Shown, card, note};

pub fn methods(calculation: Calculation) -> AnyView {
    calculation.while_answered(move || {
        let about = "Each method's estimate for this case. Its error is the root mean square on tests from laboratory \
                     programmes that it was not trained on.";
        let reduced = " The tests behind the supplied methods did not cover the published reduction, so their errors leave it out.";
        let scope = if calculation.calculator().factor.is_some() { reduced } else { "" };
        let plot = move || {
            Some(plot(&calculation.answer.get().ok()?, &calculation.own_models.read(), calculation.shown.get()))
        };
        card("methods", "All methods", vec![note(&format!("{about}{scope}")), chart(plot)])
    })
}

fn plot(answer: &Answer, own: &[Model], shown: Shown) -> Plot {
    let calculator = shown.calculator;
    let shipped =
        calculator.model_names().into_iter().filter_map(|name| calculator.model(Some(name)).ok());
    let models =
        shipped.chain(own.iter().filter(|model| model.calculator() == calculator).cloned());
    let (mut rows, mut marks, mut tips, mut xs) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut table = Values::new(&[
        "Method",
        &shown.title("Estimate"),
        "90 % of tests",
        "Error on unseen tests",
    ]);
    let chosen = answer.model.uncalibrated().version();
    for (model, prediction) in
        models.filter_map(|model| model.predict(&answer.case).ok().map(|it| (model, it)))
    {
        let (at, error) =
            ([shown.scaled(prediction.estimate), rows.len() as f64], error(&model, shown));
        let interval = prediction.lower90.zip(prediction.upper90).map(|(low, high)| {
            xs.extend([low, high].map(|end| shown.scaled(end)));
            marks.push(Mark::Bar(
                [shown.scaled(low), at[1] - 0.2],
                [shown.scaled(high), at[1] + 0.2],
                Ink::Band,
            ));
            format!("{} to {}", shown.safe_number(low), shown.number(high))
        });
        xs.push(at[0]);
        marks.push(Mark::Dot(
            at,
            if model.version() == chosen { Ink::Text } else { Ink::Main },
            6.0,
        ));
        tips.push(Tip(
            at,
            format!("{}: {}, {error}", model.title(), shown.amount(prediction.estimate)),
        ));
        let (label, value) = (model.title().to_owned(), shown.number(prediction.estimate));
        table.push([label.clone(), value.clone(), interval.unwrap_or_default(), error.clone()]);
        rows.push(Row { label, note: error, value });
    }
    let mut legend = vec![(Ink::Text, "Chosen method".into()), (Ink::Main, "Other methods".into())];
    legend.extend((xs.len() > rows.len()).then(|| (Ink::Band, "90 % of tests".into())));
    let axis = Axis::around(shown.title("Estimate"), &xs);
    Plot {
        marks,
        tips,
        table,
        legend,
        ..Plot::new("The estimate of each method", axis, Side::Rows(rows))
    }
}

fn error(model: &Model, shown: Shown) -> String {
    let card = model.card();
    let scope = if model.is_learned() && card.programmes.is_none() { ", optimistic" } else { "" };
    match card.validation.filter(|_| model.evidence() != Evidence::Computed) {
        Some(score) => format!("error {}{scope}", shown.amount(score.errors.rmse)),
        None => "error not measured".into(),
    }
}
