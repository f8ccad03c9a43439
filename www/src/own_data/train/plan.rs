//! The form for what to train, on which columns, and how it is scored.

use bondline::reports::Holdout;
use bondline_lab::train::{Offered, Plan};
use leptos::prelude::*;

use super::TrainState;
use super::settings::Settings;
use crate::components::TextField;
use crate::elements::{keyed, note, select};
use crate::own_data::Tick;

/// The number of random splits.
const REPEATS: usize = 10;

#[component]
pub(super) fn PlanForm(state: TrainState) -> impl IntoView {
    let plan = state.plan;
    let learner = move |Offered { name, title, .. }: Offered| {
        let note = if name == "paper" { "The paper’s recipe".into() } else { name.clone() };
        view! { <Listed plan list=|plan| &mut plan.recipes item=name label=title note /> }
    };
    let columns = Memo::new(move |_| columns(state));
    // A choice of a column that the table no longer has could be neither seen nor undone.
    Effect::new(move || {
        let columns = columns.read();
        let find = |heading: &str| columns.iter().find(|column| column.heading == heading);
        plan.update(|plan| {
            plan.features.retain(|heading| find(heading).is_some_and(|it| it.is_unused));
            if matches!(&plan.holdout, Holdout::Column(heading) if find(heading).is_none()) {
                plan.holdout = Holdout::Programmes;
            }
        });
    });
    let learners = state.recipes.get_untracked().into_iter().map(learner).collect_view();
    view! {
        <div class="ticks">{learners}</div>
        <details class="fold">
            <summary>"Further columns as features"</summary>
            {keyed(columns, move || view! { <Features plan columns=columns.get() /> }.into_any())}
        </details>
        <details class="fold">
            <summary>"Split and seed"</summary>
            {keyed(columns, move || view! { <Split plan columns=columns.get() /> }.into_any())}
        </details>
        <details class="fold">
            <summary>"Your own formula"</summary>
            <Formula state />
        </details>
        <details class="fold">
            <summary>"Settings of the learners"</summary>
            <Settings state />
        </details>
        <details class="fold">
            <summary>"Options"</summary>
            <Options plan />
        </details>
    }
}

/// A column of the table, other than the measured results.
#[derive(Clone, PartialEq)]
struct Column {
    /// Its heading, or `@` and its letters where that does not tell it from the others.
    heading: String,
    sample: String,
    is_unused: bool,
}

fn columns(state: TrainState) -> Vec<Column> {
    let all = state.source.matched.get().unwrap_or_default().columns;
    let result = state.calculation.calculator().result.name;
    let mut columns = Vec::new();
    for column in all.iter().filter(|column| column.field != result) {
        let namesakes = all.iter().filter(|other| other.heading == column.heading).count();
        let is_plain =
            namesakes == 1 && !column.heading.is_empty() && !column.heading.ends_with('…');
        let heading =
            if is_plain { column.heading.clone() } else { format!("@{}", column.letters) };
        columns.push(Column {
            heading,
            sample: column.sample.clone(),
            is_unused: column.field.is_empty(),
        });
    }
    columns
}

#[component]
fn Features(plan: RwSignal<Plan>, mut columns: Vec<Column>) -> impl IntoView {
    columns.retain(|column| column.is_unused);
    let about = if columns.is_empty() {
        "Every column is in use. Add one to the table, such as a temperature or a kind of surface."
    } else {
        "A ticked column, of numbers or of a few words, becomes an input of the model. A case must \
         then give it, within what the tests covered."
    };
    let feature = move |Column { heading, sample, .. }: Column| {
        let label = heading.clone();
        view! { <Listed plan list=|plan| &mut plan.features item=heading label note=sample /> }
    };
    view! {
        {note(about)}
        <div class="ticks">{columns.into_iter().map(feature).collect_view()}</div>
    }
}

#[component]
fn Split(plan: RwSignal<Plan>, columns: Vec<Column>) -> impl IntoView {
    let mut holdouts = vec![
        (Holdout::Programmes, "Whole programmes".to_owned()),
        (Holdout::Random(REPEATS), "Random rows, 70 to 30 (optimistic)".to_owned()),
    ];
    for Column { heading, .. } in columns {
        holdouts.push((Holdout::Column(heading.clone()), format!("By the column {heading}")));
    }
    let (holdouts, labels): (Vec<Holdout>, Vec<String>) = holdouts.into_iter().unzip();
    let choices =
        labels.into_iter().enumerate().map(|(at, label)| (at.to_string(), label)).collect();
    let holdouts = StoredValue::new(holdouts);
    let place = Memo::new(move |_| {
        let place = holdouts.read_value().iter().position(|it| *it == plan.read().holdout);
        place.unwrap_or(0).to_string()
    });
    let choose = move |place: String| {
        plan.write().holdout = holdouts.read_value()[place.parse().unwrap_or(0)].clone();
    };
    let about = move || match plan.read().holdout {
        Holdout::Programmes => "The default measures the error at a site that a model never saw.",
        Holdout::Random(_) => "Tests of one programme land on both sides, which flatters a model.",
        Holdout::Column(_) => {
            "A column of “train” and “test” gives that one split. Any other keeps the rows that \
             agree in it together, in up to ten folds."
        }
    };
    view! {
        <p class="note">{about}</p>
        <div class="controls">
            {select("split", "Hold out", choices, place, choose)}
            <TextField
                name="seed"
                label="Seed"
                placeholder="The recipe’s own"
                value=Memo::new(move |_| plan.read().seed.clone())
                on_input=move |text| plan.write().seed = text
            />
        </div>
    }
}

#[component]
fn Formula(state: TrainState) -> impl IntoView {
    let (plan, calculator) = (state.plan, state.calculation.calculator().base());
    let inputs = calculator.inputs.iter().filter(|input| !input.check_only);
    let names: Vec<&str> = inputs.map(|input| input.name).collect();
    let about = format!(
        "It is ranked with the others. Use + - * / ^, sqrt, ln, exp, min and max, a published \
         formula such as {}, a ticked column, and the inputs {}.",
        calculator.result.expr,
        names.join(", ")
    );
    view! {
        <label class="words">
            <span>{format!("Formula for {}", calculator.result.name)}</span>
            <input
                type="text"
                name="formula"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                value=plan.read_untracked().formula.clone()
                on:input=move |event| plan.write().formula = event_target_value(&event)
            />
        </label>
        {note(&about)}
        <Switch
            plan
            option=|plan| &mut plan.formula_is_mechanics
            label="Let the learners correct it"
            note="In place of the calculator’s mechanics."
        />
    }
}

#[component]
fn Options(plan: RwSignal<Plan>) -> impl IntoView {
    view! {
        <div class="ticks">
            <Switch
                plan
                option=|plan| &mut plan.select
                label="Select features"
                note="Drops those that repeat others or do not help."
            />
            <Switch
                plan
                option=|plan| &mut plan.tune
                label="Tune each learner"
                note="Inside the training folds. Much slower."
            />
            <Switch
                plan
                option=|plan| &mut plan.raw
                label="Fit the raw result"
                note="As the papers do, without the mechanics."
            />
            <Switch
                plan
                option=|plan| &mut plan.skip_bad_rows
                label="Leave out bad rows"
                note="They are listed with the results."
            />
        </div>
    }
}

/// A box that turns one option of the plan on.
#[component]
fn Switch(
    plan: RwSignal<Plan>,
    option: fn(&mut Plan) -> &mut bool,
    label: &'static str,
    note: &'static str,
) -> impl IntoView {
    let ticked = *option(&mut plan.get_untracked());
    let on_change = Callback::new(move |ticked| *option(&mut plan.write()) = ticked);
    view! { <Tick label=label.into() note=note.into() ticked on_change /> }
}

/// A box that puts `item` in one list of the plan.
#[component]
fn Listed(
    plan: RwSignal<Plan>,
    list: fn(&mut Plan) -> &mut Vec<String>,
    item: String,
    label: String,
    note: String,
) -> impl IntoView {
    let ticked = list(&mut plan.get_untracked()).contains(&item);
    let on_change = Callback::new(move |ticked: bool| {
        plan.update(|plan| {
            list(plan).retain(|listed| *listed != item);
            list(plan).extend(ticked.then(|| item.clone()));
        });
    });
    view! { <Tick label note ticked on_change /> }
}
