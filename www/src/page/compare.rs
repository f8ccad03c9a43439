//! Two options side by side, and the exact Shapley values of their difference.

use bondline::calculator::Case;
use bondline::checks::{Assessment, Checker, shown_utilisation};
use bondline_cases::Draft;
use leptos::prelude::*;

use super::state::PageState;
use crate::components::{
    Answer, Calculation, Choice, Shown, Table, button, card, controls, difference, keyed, list,
    note, paragraph, select, text,
};

pub fn compare(state: PageState) -> AnyView {
    let calculation = state.calculation;
    let edit = |class, label, change: fn(&mut Draft)| {
        button(class, label, move || calculation.edit(change))
    };
    let pin =
        edit("primary", "Keep this as option A", |draft| draft.other.clone_from(&draft.inputs));
    let saved = keyed(text(move || format!("{:?}", others(state))), move || {
        let choose = move |id: String| {
            let inputs =
                state.read(|editor| editor.library().case(&id).map(|it| it.draft.inputs.clone()));
            inputs.into_iter().for_each(|inputs| calculation.edit(|draft| draft.other = inputs));
        };
        match others(state) {
            choices if choices.len() == 1 => ().into_any(),
            choices => {
                select("other", "Or take A from a saved case", choices, text(String::new), choose)
            }
        }
    });
    let body =
        keyed(text(move || calculation.draft.read().other.is_empty().to_string()), move || {
            if calculation.draft.read().other.is_empty() {
                return note(
                    "Keep the present inputs as option A, then change them to make option B.",
                );
            }
            let edit = |label, change: fn(&mut Draft)| {
                button("quiet", label, move || calculation.edit(change))
            };
            let swap =
                edit("Swap A and B", |draft| std::mem::swap(&mut draft.other, &mut draft.inputs));
            list([
                comparison(calculation),
                controls(vec![swap, edit("Stop comparing", |draft| draft.other.clear())]),
            ])
        });
    card("compare", "Compare two options", vec![controls(vec![pin, saved]), body])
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
    list([table, calculation.while_answered(move || difference(calculation))])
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
    row("Design resistance", &|it| Some(shown.safe_amount(it.resistance?)));
    row("Governing mode", &|it| Some(it.governing()?.mode.label.into()));
    row("Estimate", &|it| Some(shown.amount(it.prediction.estimate)));
    row("Tested range", &|it| it.prediction.outside.then(|| "outside".into()));
    table
}
