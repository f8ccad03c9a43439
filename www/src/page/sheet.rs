//! The calculation sheet, which prints on A4 and on Letter.

use bondline::calculator::{Formula, Role};
use bondline::inputs::Kind;
use bondline::number::parse;
use bondline_cases::Basis;
use leptos::prelude::*;

use super::state::PageState;
use super::title_block::TitleBlockFields;
use super::{compare, share};
use crate::browser;
use crate::components::{
    Answer, Calculation, ResultCard, Shown, Table, button, card, controls, formulas, grid, keyed,
    list, live, note, paragraph, sketch, sweep_chart, symbol, text, verdict_of, waterfall, worked,
    working_of,
};

pub fn sheet(state: PageState) -> AnyView {
    let calculation = state.calculation;
    let print = button("primary", "Print or save as PDF", || _ = window().print());
    let check = calculation.of_answer(move |answer, shown| {
        let Ok(Some(demand)) = calculation.draft.read().demand() else { return ().into_any() };
        let words = paragraph("", &format!("Design demand {}", shown.amount(demand)));
        view! { <div class="check">{words}{verdict_of(&answer.assessment)}</div> }.into_any()
    });
    let options =
        keyed(text(move || calculation.draft.read().other.is_empty().to_string()), move || {
            let compared = !calculation.draft.read().other.is_empty();
            list(
                compared.then(|| {
                    card("compare", "Two options", vec![compare::comparison(calculation)])
                }),
            )
        });
    view! {
        <div class="sheet-tools">{controls(vec![view! { <TitleBlockFields state /> }.into_any(), print])}</div>
        <article class="paper" data-theme="light">
            {live(move || heading(state))}
            <div class="given">
                {card("sheet-inputs", "Inputs", vec![calculation.of_answer(move |answer, shown| inputs(calculation, answer, shown))])}
                {sketch(calculation)}
            </div>
            <ResultCard calculation>{check}</ResultCard>
            {calculation.of_answer(site_tests)}
            {waterfall(calculation)}
            {calculation.while_answered(move || card("sweep", "As one input varies", vec![sweep_chart(calculation)]))}
            {options}
            {crate::tools::on_sheet(calculation)}
            {formulas(calculation)}
            {calculation.of_answer(workings)}
            {calculation.of_answer(move |answer, shown| provenance(calculation, answer, shown))}
        </article>
    }
    .into_any()
}

fn heading(state: PageState) -> AnyView {
    let (project, calculator) = (state.project(), state.calculation.shown.get().calculator);
    let facts = [
        ("Project", project.name),
        ("Case", state.case().name),
        ("Author", project.author),
        ("Date", browser::date(js_sys::Date::now())),
        ("Checked by", String::new()),
    ];
    let fact = |(name, words): (&'static str, String)| {
        view! { <div><dt>{name}</dt><dd>{words}</dd></div> }.into_any()
    };
    view! {
        <header class="title-block">
            <h2>"Calculation sheet: " {calculator.title}</h2>
            {note(calculator.summary)}
            <dl>{list(facts.map(fact))}</dl>
        </header>
    }
    .into_any()
}

fn inputs(calculation: Calculation, Answer { case, .. }: &Answer, shown: Shown) -> AnyView {
    let draft = calculation.draft.read();
    let rows = shown.calculator.inputs.iter().enumerate().filter_map(|(index, input)| {
        let (value, kept) = (shown.input(input, case.get(input.name)?), draft.text(input.name));
        let typed =
            format!("{} {}", draft.notation(input).show(kept), draft.notation(input).unit.symbol());
        let origin = match (input.kind, draft.basis) {
            _ if !case.is_given(index) => "default".into(),
            (Kind::Strength, _) if parse(kept).is_err() => {
                format!("mean cylinder, from class {kept}")
            }
            (Kind::Strength, Basis::Cylinder) => "mean cylinder".into(),
            (Kind::Strength, basis) => {
                format!("mean cylinder, from {} strength {typed}", basis.name())
            }
            _ => String::new(),
        };
        let name = view! { {input.label} " " <small>{origin}</small> }.into_any();
        Some(vec![
            name,
            symbol(if input.choices().is_empty() { input.symbol } else { "" }),
            value.into_any(),
        ])
    });
    grid("Inputs", &["Input", "Symbol", "Value"].map(String::from), rows.collect())
}

/// The site tests, each with the inputs in which it differs from the case.
fn site_tests(Answer { model, case, .. }: &Answer, shown: Shown) -> AnyView {
    let Some(calibration) = model.calibration() else { return ().into_any() };
    let mut table = Table::new(&["Test", "Inputs", "Estimate before", "Measured", "Counted"]);
    for test in &calibration.tests {
        let words = crate::lab::differences(&test.case, case, shown);
        let counted = test.query().unwrap_or("Yes.".into());
        table.push([
            test.number.to_string(),
            words,
            shown.amount(test.before),
            shown.amount(test.measured),
            counted,
        ]);
    }
    let about = "The results above are calibrated on these tests. Inputs that are not named are as in this case.";
    card("site-tests", "Site tests", vec![note(about), table.view("Site tests")])
}

/// The working of the formulas that the answer rests on: its own or its mechanics, and the code's.
fn workings(Answer { model, case, assessment }: &Answer, shown: Shown) -> AnyView {
    let calculator = shown.calculator;
    let own = calculator
        .formula(model.name())
        .filter(|formula| !model.is_learned() && formula.role == Role::Mean);
    let code = assessment.code;
    let mechanics = own.or(calculator.formula(calculator.result.expr));
    let section = |formula: &Formula| {
        card("working", &format!("Working: {}", formula.title), vec![working_of(case, formula)])
    };
    let factor = calculator.factor.filter(|_| own.is_none()).map(|name| {
        let formulas = case.formulas();
        let idle = formulas.iter().filter(|it| it.value.is_none()).flat_map(|it| &it.formula.steps);
        let mut steps = case.working(name);
        steps.retain(|line| {
            line.value.is_some() && !idle.clone().any(|step| std::ptr::eq(step, line.step))
        });
        card("working", "Working: the published reduction", vec![worked(&steps)])
    });
    let code = code.and_then(|name| calculator.formula(name));
    list([mechanics.map(section), factor, code.map(section)].into_iter().flatten())
}

fn provenance(
    calculation: Calculation,
    Answer { model, assessment, .. }: &Answer,
    shown: Shown,
) -> AnyView {
    let prediction = &assessment.prediction;
    let (facts, link) = (model.card(), share::lasting_link(calculation));
    let errors = facts.validation.filter(|_| prediction.lower90.is_some() && facts.programmes.is_some()).map(|score| {
        let error = shown.amount(score.errors.rmse);
        format!(" On {} tests from programmes that it never saw, its root mean square error is {error}.", score.tests)
    });
    let method =
        format!("Method: {}. {} {}", model.title(), facts.about, prediction.evidence.meaning());
    let versions = format!(
        "Bondline {}. Model {}, version {}.",
        env!("CARGO_PKG_VERSION"),
        model.name(),
        assessment.version
    );
    let body = vec![
        paragraph("", &(method + &errors.unwrap_or_default())),
        note(&facts.source),
        paragraph("", &versions),
        view! { <p class="address">"This link reproduces the calculation: " <a href=link.clone()>{link.clone()}</a></p> }.into_any(),
    ];
    card("provenance", "Evidence and versions", body)
}
