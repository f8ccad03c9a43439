//! The demand, the verdict, and the modes behind it.

use bondline::calculator::ModeKind;
use bondline::checks::{Assessment, ModeResult, Verdict, shown_utilisation};
use bondline::model::Remark;
use leptos::prelude::*;

use super::calculation::{Answer, Calculation};
use super::field::{NumberBox, field, number_box};
use crate::elements::{Shown, card, grid, keyed, list, paragraph, text};

/// The field for the demand with its verdict, for a calculator that has a check.
#[component]
pub fn DemandCheck(calculation: Calculation, #[prop(optional)] locked: bool) -> impl IntoView {
    let calculator = Memo::new(move |_| calculation.shown.get().calculator);
    let fields = move || {
        keyed(calculator, move || {
            let calculator = calculator.get_untracked();
            let inputs =
                calculator.checks.demand_inputs.iter().filter_map(|it| calculator.input(it));
            let mut fields: Vec<_> =
                inputs.map(|input| field(calculation, input, locked)).collect();
            fields.push(view! { <DemandField calculation locked /> }.into_any());
            list(fields)
        })
    };
    let verdict = move || calculation.of_answer(|answer, _| verdict_of(&answer.assessment));
    view! {
        <Show when=move || calculator.get().takes_demand()>
            <div class="check" part="check">
                {fields()}
                <div class="outcome" aria-live="polite">{verdict()}</div>
                {calculation.of_answer(|answer, shown| beside_verdict(&answer.assessment, shown))}
            </div>
        </Show>
    }
}

/// The demand in the result's unit. Where other inputs take the demand, it shows only once it has
/// held one, as from a link.
#[component]
fn DemandField(calculation: Calculation, locked: bool) -> impl IntoView {
    let checks = &untrack(|| calculation.calculator()).checks;
    let (is_usual, label) = (checks.demand_inputs.is_empty(), checks.demand_label);
    let is_shown = Memo::new(move |was_shown: Option<&bool>| {
        is_usual || was_shown == Some(&true) || !calculation.draft.read().demand.is_empty()
    });
    let number = move || {
        number_box(NumberBox {
            name: "demand",
            label: label.into_any(),
            notation: Memo::new(move |_| calculation.draft.read().result_notation()),
            kept: text(move || calculation.draft.read().demand.clone()),
            blank: "to check".into(),
            problem: text(move || calculation.draft.read().demand().err().unwrap_or_default()),
            locked,
            keep: Box::new(move |text| calculation.edit(|draft| draft.demand = text)),
        })
    };
    view! { <Show when=move || is_shown.get()><div class="field">{untrack(number)}</div></Show> }
}

/// The demand as it was entered, with its name. Empty without one.
pub fn demand_in_words(Answer { assessment, case, .. }: &Answer, shown: Shown) -> String {
    let mut parts = Vec::new();
    for name in &shown.calculator.checks.demand_inputs {
        if let Some((input, value)) = shown.calculator.input(name).zip(case.get(name)) {
            parts.push(format!("{} {}", input.label, shown.input(input, value)));
        }
    }
    let in_result_unit =
        if parts.is_empty() { assessment.demand } else { assessment.context.demand };
    let label = shown.calculator.checks.demand_label;
    parts.extend(in_result_unit.map(|demand| format!("{label} {}", shown.demand(demand))));
    parts.join(". ")
}

/// The class that colours a verdict.
pub const fn verdict_class(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Ok => "passes",
        Verdict::NotVerified => "open",
        Verdict::Fails => "fails",
    }
}

/// The verdict, with the utilisation and the governing mode. Nothing without a demand.
pub fn verdict_of(assessment: &Assessment) -> AnyView {
    let Some(verdict) = assessment.verdict else { return ().into_any() };
    let mode = assessment.governing().map(|governing| governing.mode.label);
    let words = match (assessment.utilisation, mode) {
        (Some(used), Some(mode)) => format!("Utilisation {:.2} · {mode}", shown_utilisation(used)),
        (None, Some(mode)) => mode.into(),
        (_, None) => "There is no design value".into(),
    };
    let filled = format!("{:.0}%", 100.0 * assessment.utilisation.unwrap_or(0.0).min(1.0));
    view! {
        <p class=format!("verdict {}", verdict_class(verdict)) part="verdict">
            <strong>{verdict.label()}</strong>
            " "
            <span>{words}</span>
            <span class="gauge" style:width=filled></span>
        </p>
    }
    .into_any()
}

/// What must be read with a verdict: what would mend it, what is not verified, and its caveats.
pub fn beside_verdict(assessment: &Assessment, shown: Shown) -> AnyView {
    if assessment.verdict.is_none() {
        return ().into_any();
    }
    let failed = assessment.modes.iter().filter(|it| it.fails() && !it.mode.remedy.is_empty());
    let remedies = failed.map(|it| format!("{}: {}", it.mode.label, it.mode.remedy));
    let remarks = assessment.reasons().into_iter().chain(assessment.caveats());
    let sentences = remedies.chain(remarks.map(|remark: &Remark| remark.message.to_string()));
    let sentence = |words: String| paragraph("message warning reason", &shown.units.reword(&words));
    list(sentences.map(sentence))
}

/// Every mode of the check, with its source and status.
#[component]
pub fn ModeTable(calculation: Calculation) -> impl IntoView {
    calculation.of_answer(|Answer { assessment, .. }, shown| {
        if assessment.modes.is_empty() {
            return ().into_any();
        }
        let head = ["Mode", "Demand", "Resistance", "Verdict"].map(String::from);
        let row = |result: &ModeResult| {
            let is_shown = assessment.resistance.is_some() || !is_mere_bound(result);
            let resistance = result.resistance.filter(|_| is_shown);
            mode_row(&ModeResult { resistance, ..result.clone() }, shown)
        };
        let rows = assessment.modes.iter().map(row).collect();
        card("modes", "Checks", vec![grid("Checks", &head, rows)])
    })
}

/// Whether a mode has only a bound that cannot verify it, such as a mean estimate. Staying below
/// that shows no reserve.
pub(super) fn is_mere_bound(result: &ModeResult) -> bool {
    result.mode.kind == ModeKind::Cap && !result.reasons.is_empty() && !result.fails()
}

fn mode_row(result: &ModeResult, shown: Shown) -> Vec<AnyView> {
    let source = format!("{} · {}", result.mode.source, result.status.label());
    let name = view! { {result.mode.label} " " <small>{source}</small> }.into_any();
    let [demand, resistance] = shown.sides(result).map(String::into_any);
    let verdict = result.verdict.map_or("–".into_any(), |verdict| {
        let used = result.utilisation().map(|used| format!("{:.2} ", shown_utilisation(used)));
        view! { {used} <strong class=verdict_class(verdict)>{verdict.label()}</strong> }.into_any()
    });
    vec![name, demand, resistance, verdict]
}
