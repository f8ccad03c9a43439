//! Which method to use, and every model and formula on one axis with its errors on tests.

use std::time::Duration;

use bondline::calculator::Calculator;
use bondline::model::{Evidence, Measure, Model, Score};
use leptos::prelude::*;

use crate::charts::{Axis, Ink, Mark, Plot, Row, Side, Tip, Values, chart};
use crate::components::{Answer, Calculation};
use crate::elements::{Card, Shown, note, paragraph};

/// One row of the chart.
struct Method {
    label: String,
    model: Model,
    is_chosen: bool,
}

pub fn methods(calculation: Calculation) -> AnyView {
    view! {
        <Advice calculation />
        {calculation.while_answered(move || view! { <AllMethods calculation /> }.into_any())}
    }
    .into_any()
}

/// Which method to use, why, and how far to trust it.
#[component]
fn Advice(calculation: Calculation) -> impl IntoView {
    let words = move || {
        let shown = calculation.shown.get();
        let default = shown.calculator.model(None).ok()?;
        let advice = format!("Use “{}”. {}", default.title(), shown.calculator.advice);
        Some((paragraph("", &shown.units.reword(&advice)), paragraph("", &record(&default, shown))))
    };
    view! {
        <Card part="advice" heading="Which method to use">
            {words}
        </Card>
    }
}

/// A trained model's error on unseen programmes, beside the best formula's.
fn record(model: &Model, shown: Shown) -> String {
    let card = model.card();
    let Some(own) = card.validation.filter(|_| model.is_learned()) else { return String::new() };
    let mut words = format!(
        "On {} tests from programmes that it had not seen, its error was {}.",
        own.tests,
        error_size(&own, card.measure, shown)
    );
    if let Some((name, best)) = card.measure.best(&card.formulas) {
        let title = shown.calculator.formula(name).map_or(name.as_str(), |formula| formula.title);
        let error = error_size(best, card.measure, shown);
        words += &format!(" The best formula, “{title}”, had {error}.");
    }
    words
}

#[component]
fn AllMethods(calculation: Calculation) -> impl IntoView {
    let about = move || {
        let is_calibrated = calculation.model.get().is_ok_and(|it| it.calibration().is_some());
        note(&about(calculation.shown.get().calculator, is_calibrated))
    };
    let is_ready = load_in_turn(calculation.calculator());
    let all = move || {
        is_ready.get().then_some(())?;
        let answer = calculation.answer.get().ok()?;
        Some(plot(&answer, &calculation.own_models.read(), calculation.shown.get()))
    };
    view! {
        <Card part="methods" heading="All methods">
            {about}
            {chart(all)}
        </Card>
    }
}

fn about(calculator: &Calculator, is_calibrated: bool) -> String {
    let mut words =
        "Each method's estimate for this case. An error is a root mean square on tests \
                     that the method was not trained on."
            .to_owned();
    if calculator.factor.is_some() {
        words += " The tests behind the supplied methods did not cover the published reduction, so \
                  their errors leave it out.";
    }
    if is_calibrated {
        words += " Only the first row takes in your site tests.";
    }
    words
}

/// The model that answers if it is calibrated, then the shipped ones, then the user's `own`.
fn listed(answering: &Model, own: &[Model]) -> Vec<Method> {
    let calculator = answering.calculator();
    let mut methods = Vec::new();
    if answering.calibration().is_some() {
        let label = format!("{}, with site tests", title(answering));
        methods.push(Method { label, model: answering.clone(), is_chosen: true });
    }
    let names = calculator.model_names().into_iter();
    let shipped = names.filter_map(|name| calculator.model(Some(name)).ok());
    let own = own.iter().filter(|model| model.calculator().name == calculator.name).cloned();
    for model in shipped.chain(own) {
        let is_chosen = model.version() == answering.version();
        methods.push(Method { label: title(&model), model, is_chosen });
    }
    methods
}

/// A model's title, which tells one of the user's own from a shipped one.
pub fn title(model: &Model) -> String {
    if model.is_shipped() {
        model.title().into()
    } else {
        format!("{} (yours, {})", model.title(), model.uncalibrated().version())
    }
}

/// Loads a calculator's models, each in a task of its own, and tells when all are there.
fn load_in_turn(calculator: &'static Calculator) -> Signal<bool> {
    let waiting = RwSignal::new(calculator.model_names());
    Effect::new(move || {
        if let Some(&name) = waiting.read().last() {
            let load = move || {
                _ = calculator.model(Some(name));
                waiting.try_update(Vec::pop);
            };
            set_timeout(load, Duration::ZERO);
        }
    });
    Signal::derive(move || waiting.read().is_empty())
}

fn plot(answer: &Answer, own: &[Model], shown: Shown) -> Plot {
    let (mut rows, mut marks, mut tips, mut xs) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let estimate = shown.title("Estimate");
    let mut table = Values::new(&["Method", &estimate, "90 % of tests", "Error on unseen tests"]);
    for Method { label, model, is_chosen } in listed(&answer.model, own) {
        let Ok(prediction) = model.predict(&answer.case) else { continue };
        let y = rows.len() as f64;
        let at = |value: f64, offset: f64| [shown.scaled(value), y + offset];
        let mut interval = String::new();
        if let Some((low, high)) = prediction.lower90.zip(prediction.upper90) {
            xs.extend([low, high].map(|end| shown.scaled(end)));
            marks.push(Mark::Bar(at(low, -0.2), at(high, 0.2), Ink::Band));
            interval = format!("{} to {}", shown.safe_number(low), shown.number(high));
        }
        let (dot, error) = (at(prediction.estimate, 0.0), error(&model, shown));
        xs.push(shown.scaled(prediction.estimate));
        marks.push(Mark::Dot(dot, if is_chosen { Ink::Text } else { Ink::Main }, 6.0));
        tips.push(Tip(dot, format!("{label}: {}, {error}", shown.amount(prediction.estimate))));
        let value = shown.number(prediction.estimate);
        table.push([label.clone(), value.clone(), interval, error.clone()]);
        rows.push(Row { label, note: error, value });
    }
    let mut legend = vec![(Ink::Text, "Chosen method".into()), (Ink::Main, "Other methods".into())];
    legend.extend((xs.len() > rows.len()).then(|| (Ink::Band, "90 % of tests".into())));
    let empty =
        Plot::new("The estimate of each method", Axis::around(estimate, &xs), Side::Rows(rows));
    Plot { marks, tips, table, legend, ..empty }
}

/// A model's error in words, with what sets it apart from the others' errors.
fn error(model: &Model, shown: Shown) -> String {
    let card = model.card();
    let is_measured = model.evidence() != Evidence::Computed && model.calibration().is_none();
    let in_common = card.in_common.iter().find(|(name, _)| name == model.name());
    let score = in_common.map(|(_, score)| *score).or(card.validation);
    let Some(score) = score.filter(|_| is_measured) else { return "error not measured".into() };
    let scope = match card.programmes {
        _ if in_common.is_some() => format!(" on {} tests", score.tests),
        _ if model.is_shipped() => String::new(),
        Some(_) => " on your tests".into(),
        None => " on your tests, optimistic".into(),
    };
    format!("error {}{scope}", error_size(&score, card.measure, shown))
}

fn error_size(score: &Score, measure: Measure, shown: Shown) -> String {
    match measure {
        Measure::Rmse => shown.amount(score.errors.rmse),
        Measure::RmsLog => format!("{:.0}\u{a0}%", 100.0 * measure.of(score)),
    }
}
