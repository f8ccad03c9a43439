//! Two options side by side, and the exact Shapley values of their difference.

use bondline::calculator::Case;
use bondline::checks::{Assessment, Checker, shown_utilisation};
use leptos::prelude::*;

use super::state::PageState;
use crate::components::{Answer, Calculation, difference};
use crate::elements::{
    Card, Choice, Shown, Table, button, keyed, list, note, paragraph, select, text,
};

/// The choice of option A, and its comparison with the form.
#[component]
pub fn Compare(state: PageState) -> impl IntoView {
    let calculation = state.calculation;
    let has_option = Memo::new(move |_| !calculation.draft.read().other.is_empty());
    let keep = move || calculation.edit(|draft| draft.other.clone_from(&draft.inputs));
    let swap = move || calculation.edit(|it| std::mem::swap(&mut it.other, &mut it.inputs));
    let stop = move || calculation.edit(|draft| draft.other.clear());
    let how = "Keep the present inputs as option A, then change them to make option B.";
    view! {
        <Card part="compare" heading="Compare two options">
            <div class="controls">
                {button("primary", "Keep this as option A", keep)}
                <SavedOption state />
            </div>
            <Show when=move || has_option.get() fallback=move || note(how)>
                {comparison(calculation)}
                <div class="controls">
                    {button("quiet", "Swap A and B", swap)}
                    {button("quiet", "Stop comparing", stop)}
                </div>
            </Show>
        </Card>
    }
}

/// The choice of another case of the project as option A, if there is one.
#[component]
fn SavedOption(state: PageState) -> impl IntoView {
    let choices = Memo::new(move |_| others(state));
    let choose = move |id: String| {
        if let Some(case) = state.read(|editor| editor.library().case(&id).cloned()) {
            state.calculation.edit(|draft| draft.other = case.draft.inputs);
        }
    };
    keyed(choices, move || {
        let choices = choices.get();
        if choices.len() == 1 {
            return ().into_any();
        }
        select("other", "Or take A from a saved case", choices, text(String::new), choose)
    })
}

/// Option A beside the present inputs, both by the present method.
pub fn comparison(calculation: Calculation) -> AnyView {
    let table = calculation.of_answer(move |answer, shown| {
        let draft = calculation.draft.read();
        let assess = || {
            let (case, checker) = (draft.case_of(&draft.other)?, calculation.checker.get()?);
            let assessment = checker.assess(&case, draft.demand().ok().flatten(), shown.units)?;
            Ok::<_, bondline::Error>((checker, case, assessment))
        };
        match assess() {
            Ok((checker, case, assessment)) => list([
                table(&case, &assessment, answer, shown).view("Options"),
                resistance_shares(&checker, &case, &assessment, answer, shown),
            ]),
            Err(error) => {
                paragraph("message warning", &format!("Option A cannot be calculated. {error}"))
            }
        }
    });
    let has_case = Memo::new(move |_| {
        let draft = calculation.draft.read();
        draft.case_of(&draft.other).is_ok()
    });
    let why = keyed(has_case, move || match has_case.get() {
        true => calculation.while_answered(move || difference(calculation)),
        false => ().into_any(),
    });
    list([table, why])
}

fn others(state: PageState) -> Vec<Choice> {
    let mut choices = vec![(String::new(), "Choose…".into())];
    state.read(|editor| {
        let open = editor.case();
        let alike = editor.cases().filter(|case| case.draft.calculator == open.draft.calculator);
        let others = alike.filter(|case| case.id != open.id);
        choices.extend(others.map(|case| (case.id.clone(), case.title().into())));
    });
    choices
}

/// How each change moves the design resistance from option A's to option B's.
fn resistance_shares(
    checker: &Checker,
    case: &Case,
    assessment: &Assessment,
    present: &Answer,
    shown: Shown,
) -> AnyView {
    let both = assessment.resistance.zip(present.assessment.resistance);
    if both.is_none_or(|(a, b)| a == b) {
        return ().into_any();
    }
    match checker.explain_resistance(case, &present.case) {
        Err(error) => note(&error.to_string()),
        Ok(mut shares) => {
            shares.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
            let mut table = Table::new(&["Change from A to B", "Effect on the design resistance"]);
            for (name, share) in shares {
                let label = shown.calculator.input(name).map_or(name, |input| input.label);
                table.push([label.into(), shown.change(share)]);
            }
            table.view("Why the design resistance differs")
        }
    }
}

fn table(case: &Case, assessment: &Assessment, present: &Answer, shown: Shown) -> Table {
    let mut table = Table::new(&["", "Option A", "Option B, in the form"]);
    for input in
        shown.calculator.inputs.iter().filter(|it| case.get(it.name) != present.case.get(it.name))
    {
        let [a, b] = [case, &present.case]
            .map(|case| shown.input(input, case.get(input.name).unwrap_or(f64::NAN)));
        table.push([input.label.into(), a, b]);
    }
    let mut row = |label: &str, words: &dyn Fn(&Assessment) -> Option<String>| {
        let both = [assessment, &present.assessment].map(words);
        if both.iter().any(Option::is_some) {
            let [a, b] = both.map(|words| words.unwrap_or("–".into()));
            table.push([label.into(), a, b]);
        }
    };
    row("Verdict", &|it| Some(it.verdict?.label().into()));
    row("Utilisation", &|it| Some(format!("{:.2}", shown_utilisation(it.utilisation?))));
    let leading = &shown.calculator.checks.leading;
    for output in shown.calculator.all_details().filter(|it| leading.contains(&it.name)) {
        row(output.label, &|it| {
            let detail = it.prediction.details.iter().find(|it| it.output.name == output.name)?;
            Some(shown.safe_quantity(detail.value, output.unit))
        });
    }
    row("Design resistance", &|it| Some(shown.safe_amount(it.resistance?)));
    row("Governing mode", &|it| Some(it.governing()?.mode.label.into()));
    row("Estimate", &|it| Some(shown.amount(it.prediction.estimate)));
    row("Tested range", &|it| it.prediction.outside.then(|| "outside".into()));
    table
}
