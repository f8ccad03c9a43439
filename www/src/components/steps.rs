//! The lines of a working, as the Working view and the report print them.

use bondline::calculator::{Case, Formula, Status, Worked};
use bondline::checks::{Comparison, Part, shown_utilisation};
use bondline::expr::Math;
use bondline::units::{System, Unit};
use leptos::prelude::*;

use super::check::is_mere_bound;
use super::math::{expression, symbol};
use crate::elements::{Shown, joined, note};

/// One part of an answer's working: its source, its lines and, for a mode, its verdict.
#[component]
pub fn WorkedPart(
    /// The part.
    part: Part,
    /// The units.
    shown: Shown,
) -> impl IntoView {
    let Part { title, source, lines, comparison } = part;
    let remarks: Vec<_> = formulas_of(&lines).into_iter().map(|it| cited(it, shown)).collect();
    view! {
        <section class="worked-part">
            <h3>{shown.words(&title)}</h3>
            {note(&source)}
            <Steps lines units=shown.units />
            {comparison.map(|comparison| view! { <Conclusion comparison shown /> })}
            {note(&remarks.join(" "))}
        </section>
    }
}

/// Lines in symbols, in numbers, and with their results.
#[component]
pub fn Steps(
    /// The lines.
    lines: Vec<Worked>,
    /// The units in which each result is given too.
    units: System,
) -> impl IntoView {
    let lines = lines.into_iter().map(|line| view! { <Line line units /> });
    view! { <ol class="steps">{lines.collect_view()}</ol> }
}

/// The inputs of a case in US units, each with the SI value that the formulas take.
#[component]
pub fn Conversions(
    /// The case.
    case: Case,
    /// The demand that was entered.
    demand: Option<f64>,
    /// The units. In SI there is nothing to show.
    shown: Shown,
) -> impl IntoView {
    let mut items = Vec::new();
    let mut add = |name: AnyView, given: String, value: f64, unit: Unit| {
        items.push(view! { <li>{name} " = " {given} " = " {four_digits(value, unit)}</li> });
    };
    for input in &case.calculator().inputs {
        if let Some(value) = case.get(input.name).filter(|_| input.unit != input.us_unit) {
            add(symbol(input.symbol), shown.typed_input(input, value), value, input.unit);
        }
    }
    if let Some(demand) = demand {
        add("Demand".into_any(), shown.demand(demand), demand, shown.calculator.result.unit);
    }
    let about = "The formulas have SI constants. So the inputs are converted first, and each \
                 result is converted back.";
    (shown.units == System::Us).then(|| {
        view! {
            <section class="worked-part">
                <h3>"Conversion of the inputs"</h3>
                {note(about)}
                <ul class="conversions">{items}</ul>
            </section>
        }
    })
}

/// A formula's source, status and remark, in sentences.
pub fn cited(formula: &Formula, shown: Shown) -> String {
    let (status, remark) = (formula.status().label(), shown.words(formula.remark));
    format!("{} ({status}). {remark}", formula.source).trim_end().into()
}

/// The published formulas that `lines` belong to, each once.
fn formulas_of(lines: &[Worked]) -> Vec<&'static Formula> {
    let mut formulas: Vec<&Formula> = Vec::new();
    for formula in lines.iter().filter_map(|line| line.formula) {
        if formulas.iter().all(|known| known.source != formula.source) {
            formulas.push(formula);
        }
    }
    formulas
}

#[component]
fn Line(line: Worked, units: System) -> impl IntoView {
    let Worked { term, symbols, numbers, value, grounds, status, .. } = line;
    let mut results = match value {
        Some(value) => in_both_units(value, term.unit, units),
        None => vec!["does not apply".into()],
    };
    let result = view! { <strong>{results.pop()}</strong> }.into_any();
    let expressions = symbols.iter().chain(&numbers).map(expression);
    let terms = expressions.chain(results.into_iter().map(String::into_any)).chain([result]);
    let terms = terms.map(|body| view! { <span class="term">"= " {body}</span> }).collect_view();
    let status = status.filter(|&status| status != Status::Checked);
    view! {
        <li>
            <span class="name">
                {units.reword(&term.label)}
                {status.map(|status| view! { <em>" (" {status.label()} ")"</em> })}
            </span>
            <span class="equation">
                {symbol(&term.symbol)}
                <span class="terms">{terms} {because(grounds)}</span>
            </span>
        </li>
    }
}

/// The facts that chose a line's branch.
fn because(grounds: Vec<Math>) -> impl IntoView {
    let parts = grounds.into_iter().flat_map(|ground| [Math::Text("; ".into()), ground]).skip(1);
    let parts: Vec<Math> = parts.collect();
    (!parts.is_empty())
        .then(|| view! { <span class="grounds">{expression(&Math::Row(parts))}</span> })
}

/// A mode's demand against its resistance, with the verdict.
#[component]
pub fn Conclusion(
    /// The two sides.
    comparison: Comparison,
    /// The units.
    shown: Shown,
) -> impl IntoView {
    let Comparison { demand, resistance, result } = comparison;
    let [asked, provided] = shown.sides(&result);
    let sign = if result.fails() { " > " } else { " ≤ " };
    let demand = result.demand.zip(result.resistance).map(|_| {
        view! { {expression(&demand)} " = " {asked} {sign} }
    });
    let resistance = result.resistance.map(|_| {
        view! { {expression(&resistance)} " = " {provided} ". " }
    });
    let utilisation =
        result.utilisation().filter(|_| !is_mere_bound(&result)).map(shown_utilisation);
    let reasons = result.reasons.iter().map(|reason| format!(" {}", shown.words(&reason.message)));
    view! {
        <p class="conclusion" data-verdict=result.verdict.map(|verdict| verdict.name())>
            {demand}
            {resistance}
            {utilisation.map(|utilisation| format!("Utilisation {utilisation:.2}. "))}
            <strong>{result.verdict.map_or("Not checked", |verdict| verdict.label())} "."</strong>
            {reasons.collect::<String>()}
        </p>
    }
}

/// A value in the unit of its formula and then, if that is another, in the reader's.
pub fn in_both_units(value: f64, own: Unit, units: System) -> Vec<String> {
    let unit = units.unit_of(value, own);
    let converted = own.convert(value, unit).filter(|_| unit != own);
    let converted = converted.map(|value| four_digits(value, unit));
    [four_digits(value, own)].into_iter().chain(converted).collect()
}

fn four_digits(value: f64, unit: Unit) -> String {
    joined(&bondline::number::significant(value, 4).replace('-', "−"), unit)
}
