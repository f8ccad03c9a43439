//! The choice of the model or formula that gives the estimate.

use bondline::calculator::Calculator;
use bondline::model::{Evidence, Listed, Model};
use bondline_cases::own_model_key;
use leptos::prelude::*;

use super::calculation::Calculation;
use crate::elements::{Choice, keyed, select, text};

/// The choice of model: the shipped ones, the formulas and the user's own.
pub fn method_picker(calculation: Calculation) -> AnyView {
    let model = text(move || calculation.draft.read().model.clone());
    method_list(calculation, model, move |model| calculation.edit(|draft| draft.model = model))
}

/// The list of methods. It shows `model`, and tells `choose` of another, as a draft names them.
pub fn method_list(
    calculation: Calculation,
    model: Memo<String>,
    choose: impl Fn(String) + Copy + Send + Sync + 'static,
) -> AnyView {
    let default = move || calculation.shown.get().calculator.default_model;
    let choices = Memo::new(move |_| {
        methods(calculation.shown.get().calculator, &calculation.own_models.read())
    });
    let value = text(move || match model.get() {
        name if name.is_empty() => default().into(),
        name if name.contains('@') => name,
        name => name.to_ascii_lowercase().replace('-', "_"),
    });
    let choose = move |name| choose(if name == untrack(default) { String::new() } else { name });
    keyed(choices, move || select("model", "Method", choices.get(), value, choose))
}

fn methods(calculator: &'static Calculator, own: &[Model]) -> Vec<Choice> {
    let shipped =
        calculator.listed_models().into_iter().map(|Listed { name, title, trained_on }| {
            let words = match trained_on {
                _ if name == calculator.default_model => format!("Recommended: {title}"),
                Some(Evidence::Computed) => format!("{title} (computed cases)"),
                Some(_) => title,
                None => format!("{title} (formula)"),
            };
            (name.into(), words)
        });
    let own = own.iter().filter(|model| model.calculator().name == calculator.name);
    shipped
        .chain(own.map(|model| {
            (own_model_key(model), format!("{} (yours, {})", model.title(), model.version()))
        }))
        .collect()
}
