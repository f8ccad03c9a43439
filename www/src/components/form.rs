use bondline::calculator::Calculator;
use bondline::inputs::{Input, Need};
use bondline::model::{Evidence, Listed, Model};
use bondline_cases::own_model_key;
use leptos::html::Details;
use leptos::prelude::*;

use super::field::field;
use super::{Calculation, Choice, keyed, list, select, text};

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
    let help = RwSignal::new(false);
    let groups = keyed(text(move || calculation.shown.get().calculator.name.into()), move || {
        let calculator = calculation.calculator();
        let inputs: Vec<&Input> =
            calculator.inputs.iter().filter(|it| !options.hidden.contains(&it.name)).collect();
        let firsts = inputs
            .iter()
            .enumerate()
            .filter(|(at, it)| inputs[..*at].iter().all(|one| one.group != it.group));
        list(firsts.map(|(_, first)| {
            let members: Vec<&Input> =
                inputs.iter().copied().filter(|input| input.group == first.group).collect();
            group(calculation, &members, &options)
        }))
    });
    view! {
        <div class="form" part="form" data-help=text(move || help.get().to_string())>
            {groups}
            <button
                type="button"
                class="quiet help-switch"
                aria-pressed=text(move || help.get().to_string())
                on:click=move |_| help.set(!help.get_untracked())
            >
                "Explain the inputs"
            </button>
        </div>
    }
    .into_any()
}

/// The inputs under one heading. They are folded away if the example needs none of them and all are blank.
fn group(calculation: Calculation, members: &[&'static Input], options: &FormOptions) -> AnyView {
    let heading = members[0].group;
    let fields = list(
        members.iter().map(|input| field(calculation, input, options.locked.contains(&input.name))),
    );
    if members.iter().any(|input| input.need == Need::Required || input.example.is_some()) {
        let presets = presets(calculation, heading, options);
        return view! { <fieldset part="group"><legend>{heading}</legend>{presets}{fields}</fieldset> }.into_any();
    }
    let (names, element): (Vec<&str>, _) =
        (members.iter().map(|input| input.name).collect(), NodeRef::<Details>::new());
    let in_use = move |name: &&str| {
        !calculation.draft.read().text(name).is_empty() || calculation.problem(name).is_some()
    };
    let used = text(move || names.iter().copied().filter(in_use).collect());
    Effect::new(move || {
        _ = element.get().filter(|_| !used.read().is_empty()).map(|element| element.set_open(true))
    });
    view! { <details class="fold" part="group" node_ref=element><summary>{heading}</summary>{fields}</details> }
        .into_any()
}

/// The generic products that fill in this group, if all that they set is open to change.
fn presets(calculation: Calculation, group: &str, options: &FormOptions) -> AnyView {
    let calculator = calculation.calculator();
    let values = || calculator.presets.iter().flat_map(|(_, values)| values.iter());
    let here = values()
        .next()
        .and_then(|(name, _)| calculator.input(name))
        .is_some_and(|input| input.group == group);
    if !here
        || values().any(|(name, _)| options.locked.contains(name) || options.hidden.contains(name))
    {
        return ().into_any();
    }
    let labels = calculator.presets.iter().map(|&(label, _)| (label.into(), label.into()));
    let choices = [(String::new(), "Own values".into())].into_iter().chain(labels).collect();
    let value = text(move || {
        let draft = calculation.draft.read();
        let holds =
            |&(name, value): &(&str, f64)| bondline::number::parse(draft.text(name)) == Ok(value);
        calculator
            .presets
            .iter()
            .find(|(_, values)| values.iter().all(holds))
            .map_or("", |(label, _)| label)
            .into()
    });
    let choose = move |chosen: String| {
        let values = calculator
            .presets
            .iter()
            .filter(|(label, _)| *label == chosen)
            .flat_map(|(_, values)| *values);
        calculation
            .edit(|draft| values.for_each(|(name, value)| draft.set(name, value.to_string())));
    };
    view! { <div class="field">{select("preset", "Generic product", choices, value, choose)}</div> }
        .into_any()
}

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
    let own = own.iter().filter(|model| model.calculator() == calculator);
    shipped
        .chain(own.map(|model| {
            (own_model_key(model), format!("{} (yours, {})", model.title(), model.version()))
        }))
        .collect()
}
