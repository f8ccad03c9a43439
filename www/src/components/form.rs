//! The inputs, under their headings.

use bondline::codes::choices;
use bondline::inputs::{Input, Need};
use bondline_cases::Draft;
use leptos::html::Details;
use leptos::prelude::*;

use super::calculation::Calculation;
use super::field::field;
use crate::elements::{keyed, list, select, text};

/// Which inputs a form withholds, by name.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FormOptions {
    /// Inputs that show but cannot be changed.
    pub locked: Vec<&'static str>,
    /// Inputs that do not show.
    pub hidden: Vec<&'static str>,
}

/// The inputs under their headings, with a button that shows the help for each.
pub fn form(calculation: Calculation, options: FormOptions) -> AnyView {
    let calculator = Memo::new(move |_| calculation.shown.get().calculator);
    let groups = keyed(calculator, move || {
        let inputs = calculator.get().inputs.iter();
        let elsewhere = [&options.hidden[..], &calculator.get().checks.demand_inputs].concat();
        let groups = by_heading(inputs.filter(|input| !elsewhere.contains(&input.name)));
        list(groups.into_iter().map(|inputs| {
            view! { <Group calculation inputs options=options.clone() /> }.into_any()
        }))
    });
    let help = RwSignal::new(false);
    let shows_help = text(move || help.get().to_string());
    view! {
        <div class="form" part="form" data-help=shows_help>
            {groups}
            <button
                type="button"
                class="quiet help-switch"
                aria-pressed=shows_help
                on:click=move |_| help.set(!help.get_untracked())
            >
                "Explain the inputs"
            </button>
        </div>
    }
    .into_any()
}

/// The inputs of each heading, in the order in which the headings first appear.
fn by_heading(inputs: impl Iterator<Item = &'static Input>) -> Vec<Vec<&'static Input>> {
    let mut groups: Vec<Vec<&Input>> = Vec::new();
    for input in inputs {
        match groups.iter_mut().find(|group| group[0].group == input.group) {
            Some(group) => group.push(input),
            None => groups.push(vec![input]),
        }
    }
    groups
}

/// The inputs under one heading. Those that few jobs need are folded away while they are blank.
#[component]
fn Group(
    calculation: Calculation,
    inputs: Vec<&'static Input>,
    options: FormOptions,
) -> impl IntoView {
    let heading = inputs[0].group;
    let is_locked = |input: &Input| options.locked.contains(&input.name);
    let fields = list(inputs.iter().map(|input| field(calculation, input, is_locked(input))));
    let is_usual = |input: &&Input| input.need == Need::Required || input.example.is_some();
    if heading == choices::GROUP || inputs.iter().any(is_usual) {
        let products = offers_products(calculation, heading, &options)
            .then(|| view! { <GenericProduct calculation /> });
        return view! {
            <fieldset part="group">
                <legend>{heading}</legend>
                {products}
                {fields}
            </fieldset>
        }
        .into_any();
    }

    let in_use = Memo::new(move |_| {
        let is_in_use = |input: &&&Input| {
            !calculation.draft.read().text(input.name).is_empty()
                || calculation.problem(input.name).is_some()
        };
        inputs.iter().filter(is_in_use).map(|input| input.name).collect::<Vec<_>>()
    });
    let fold = NodeRef::<Details>::new();
    Effect::new(move || {
        if let Some(fold) = fold.get().filter(|_| !in_use.read().is_empty()) {
            fold.set_open(true);
        }
    });
    view! {
        <details class="fold" part="group" node_ref=fold>
            <summary>{heading}</summary>
            {fields}
        </details>
    }
    .into_any()
}

/// Whether the generic products belong under `heading`, and all that they set is open to change.
fn offers_products(calculation: Calculation, heading: &str, options: &FormOptions) -> bool {
    let calculator = calculation.calculator();
    let settings = calculator.presets.iter().flat_map(|(_, settings)| settings.iter());
    let first = settings.clone().next().and_then(|(name, _)| calculator.input(name));
    let is_withheld = |name| options.locked.contains(name) || options.hidden.contains(name);
    first.is_some_and(|input| input.group == heading)
        && !settings.map(|(name, _)| name).any(is_withheld)
}

/// The list of generic products. It shows the one that the inputs match, and fills in another.
#[component]
fn GenericProduct(calculation: Calculation) -> impl IntoView {
    let calculator = calculation.calculator();
    let matching = text(move || {
        let draft = calculation.draft.read();
        let is_set = |&(name, value): &(&str, f64)| {
            calculator.input(name).is_some_and(|input| {
                let typed = input.read(draft.text(name), input.unit);
                typed == Ok(Some(value))
                    || (typed == Ok(None) && input.need == Need::Default(value))
            })
        };
        let product = calculator.presets.iter().find(|(_, settings)| settings.iter().all(is_set));
        product.map_or("", |(label, _)| label).into()
    });
    let fill_in = move |chosen: String| {
        let product = calculator.presets.iter().find(|(label, _)| *label == chosen);
        calculation.edit(|draft| {
            for &(name, value) in product.map_or(&[][..], |(_, settings)| settings) {
                let text = calculator.input(name).map(|input| Draft::text_of(input, value));
                draft.set(name, text.unwrap_or_default());
            }
        });
    };
    let labels = calculator.presets.iter().map(|&(label, _)| (label.into(), label.into()));
    let choices = [(String::new(), "Own values".into())].into_iter().chain(labels).collect();
    view! {
        <div class="field">{select("preset", "Generic product", choices, matching, fill_in)}</div>
    }
}
