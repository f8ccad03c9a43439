//! The least length, width or number of plies that carries the demand.

use bondline::design::{self, Fit, Sizing};
use bondline_cases::Draft;
use leptos::prelude::*;

use crate::components::{
    Answer, Calculation, Shown, button, card, controls, list, note, paragraph,
};

pub fn size(calculation: Calculation) -> AnyView {
    let body = calculation.of_answer(move |answer, shown| match calculation.draft.read().demand() {
        Ok(Some(demand)) => {
            let about = format!(
                "The least value of each input that carries {}, with the others as they are and inside the tested range.",
                shown.amount(demand)
            );
            let options = shown.calculator.sized.iter().map(|name| option(calculation, answer, shown, name, demand));
            view! { {note(&about)} <ul class="options">{list(options)}</ul> }.into_any()
        }
        _ => paragraph("message", "Enter the design demand above, and this finds what carries it."),
    });
    card("size", "Size for the demand", vec![body])
}

fn option(
    calculation: Calculation,
    answer: &Answer,
    shown: Shown,
    name: &str,
    demand: f64,
) -> AnyView {
    let label = shown.calculator.input(name).map_or("", |input| input.label);
    let value = |fit: &Fit| shown.input(fit.input, fit.value);
    let apply = |words: String, fits: Vec<Fit>| {
        let set = move |draft: &mut Draft| {
            fits.iter().for_each(|it| draft.set(it.input.name, Draft::text_of(it.input, it.value)))
        };
        button("", &words, move || calculation.edit(&set))
    };
    let (headline, detail, buttons) = match design::size(
        &answer.model,
        &answer.case,
        name,
        demand,
        shown.units,
    ) {
        Ok(Sizing::Found(fit)) => {
            let detail = format!("Design resistance {}.", shown.safe_amount(fit.resistance));
            (value(&fit), detail, vec![apply(format!("Use {}", value(&fit)), vec![fit])])
        }
        Ok(Sizing::Short { most, best, remedies }) => {
            let way = match remedies.is_empty() {
                true => format!(
                    "It would take {} such joints to share the demand.",
                    (demand / most).ceil()
                ),
                false => "Another change would carry it.".into(),
            };
            let (most, best) = (shown.safe_amount(most), value(&best));
            let remedy = |fits: Vec<Fit>| {
                let changes: Vec<String> =
                    fits.iter().map(|it| format!("{}: {}", it.input.label, value(it))).collect();
                apply(changes.join(" and "), fits)
            };
            let detail = format!(
                "The most it can give is {most}, and {best} gives all or nearly all of that. {way}"
            );
            ("None is enough".into(), detail, remedies.into_iter().map(remedy).collect())
        }
        Ok(Sizing::Unknown) => {
            let detail = "This case has no design value inside the tested range. The notes with the result say why.";
            ("Cannot be sized".into(), detail.into(), Vec::new())
        }
        Err(error) => ("Cannot be sized".into(), error.to_string(), Vec::new()),
    };
    view! {
        <li data-input=name.to_owned()>
            <div><span class="name">{label}</span> <strong>{headline}</strong> <small>{detail}</small></div>
            {controls(buttons)}
        </li>
    }
    .into_any()
}
