use bondline::calculator::Calculator;
use bondline::checks;
use bondline::inputs::Input;
use bondline::number::parse;
use bondline_cases::{Basis, Draft, Notation};
use leptos::prelude::*;

use super::{
    Calculation, NumberBox, card, controls, keyed, list, live, number_box, paragraph, select, text,
};
use crate::charts::{chart, curves};

/// The result as one input varies, with the choice of that input and of its span.
pub fn sweep(calculation: Calculation) -> AnyView {
    let name = text(move || swept(&calculation.draft.read()).name.into());
    let picker = keyed(text(move || calculation.shown.get().calculator.name.into()), move || {
        let inputs = calculation
            .calculator()
            .inputs
            .iter()
            .map(|input| (input.name.into(), input.label.into()));
        let choose = move |name| {
            calculation.edit(|draft| (draft.swept, draft.span) = (name, Default::default()))
        };
        select("sweep", "Vary", inputs.collect(), name, choose)
    });
    let span = keyed(name, move || {
        let input = swept(&calculation.draft.read());
        list(
            (0..2)
                .filter(|_| input.choices().is_empty())
                .map(|end| end_field(calculation, input, end)),
        )
    });
    card("sweep", "Vary one input", vec![controls(vec![picker, span]), sweep_chart(calculation)])
}

/// The chart of [`sweep`] alone.
pub fn sweep_chart(calculation: Calculation) -> AnyView {
    calculation.while_answered(move || {
        let plot = Memo::new(move |_| {
            let (answer, draft) = (calculation.answer.get().ok()?, calculation.draft.read());
            let input = swept(&draft);
            let ([least, most], usual) = (input.limits, checks::span(&answer.case, input));
            let span = [0, 1].map(|end| parse(&draft.span[end]).unwrap_or(usual[end]).clamp(least, most));
            let samples = calculation.checker.get().ok()?.sweep(&answer.case, None, input.name, span).ok()?;
            curves(samples, input, &answer, draft.demand().ok().flatten(), calculation.shown.get())
        });
        let empty = "No case in this span can be calculated. It must end above its start, and fit the other inputs.";
        let excuse = live(move || paragraph("message", if plot.read().is_none() { empty } else { "" }));
        vec![excuse, chart(move || plot.get())].into_any()
    })
}

fn end_field(calculation: Calculation, input: &'static Input, end: usize) -> AnyView {
    let kept = text(move || calculation.draft.read().span[end].clone());
    let field = number_box(NumberBox {
        name: ["from", "to"][end],
        label: ["From", "To"][end].into_any(),
        notation: Memo::new(move |_| {
            Notation::of(input, calculation.shown.get().units, Basis::Cylinder)
        }),
        kept,
        blank: "auto".into(),
        problem: text(move || {
            parse(&kept.read()).err().filter(|_| !kept.read().is_empty()).unwrap_or_default()
        }),
        locked: false,
        keep: Box::new(move |text| calculation.edit(|draft| draft.span[end] = text)),
    });
    view! { <div class="field">{field}</div> }.into_any()
}

/// The input that the draft sweeps. The usual one is that which the published reduction reads, or that which is sized.
fn swept(draft: &Draft) -> &'static Input {
    let calculator: &'static Calculator = draft.calculator();
    let starts_at_zero = |input: &&Input| input.limits[0] == 0.0 && input.choices().is_empty();
    let reduces = calculator
        .inputs
        .iter()
        .filter(starts_at_zero)
        .find(|input| !draft.text(input.name).is_empty());
    let sized = calculator.checks.searches.first().and_then(|search| calculator.input(search.name));
    let usual = reduces.filter(|_| calculator.factor.is_some()).or(sized);
    calculator.input(&draft.swept).or(usual).unwrap_or(&calculator.inputs[0])
}
