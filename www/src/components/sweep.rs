//! The result as one input varies.

use bondline::Result;
use bondline::checks::{Checker, Series};
use bondline::inputs::Input;
use bondline::model::Model;
use bondline::number::parse;
use bondline::progress::Progress;
use bondline_cases::{Basis, Draft, Notation};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::background::{Ask, Background, Task};
use super::calculation::Calculation;
use super::curves::curves;
use super::field::{NumberBox, number_box};
use crate::charts::{Plot, chart};
use crate::elements::{Card, Shown, keyed, list, live, paragraph, select, text};

const NO_CASES: &str = "No case in this span can be calculated. It must end above its start, and \
                        fit the other inputs.";

/// The chart, with the choice of the input and of its span.
#[component]
pub fn Sweep(
    /// The calculation.
    calculation: Calculation,
) -> impl IntoView {
    let calculator = Memo::new(move |_| calculation.shown.get().calculator);
    let name = text(move || swept(&calculation.draft.read()).name.into());
    let choose = move |name| {
        calculation.edit(|draft| (draft.swept, draft.span) = (name, Default::default()));
    };
    let picker = keyed(calculator, move || {
        let inputs = calculator.get().inputs.iter();
        let choices = inputs.map(|input| (input.name.into(), input.label.into())).collect();
        select("sweep", "Vary", choices, name, choose)
    });
    let ends = keyed(name, move || {
        let input = swept(&calculation.draft.read());
        let field = |end| view! { <EndField calculation input end /> }.into_any();
        list(input.choices().is_empty().then(|| list([0, 1].map(field))))
    });
    view! {
        <Card part="sweep" heading="Vary one input">
            <div class="controls">{picker} {ends}</div>
            <SweepChart calculation />
        </Card>
    }
}

/// The chart alone.
#[component]
pub fn SweepChart(
    /// The calculation.
    calculation: Calculation,
) -> impl IntoView {
    calculation.while_answered(move || {
        let worker = Background::new(calculation.own_models);
        let reply = Memo::new(move |_| worker.reply(Ask::new(DrawSweep, calculation.draft.get())));
        let excuse = move || match &*reply.read() {
            Some(Ok(None)) => paragraph("message", NO_CASES),
            Some(Err(error)) => paragraph("message", &error.to_string()),
            _ => ().into_any(),
        };
        list([live(excuse), chart(move || reply.get()?.ok()?)])
    })
}

/// The task of plotting a draft's sweep. It gives nothing if no case in the span can be calculated.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct DrawSweep;

impl Task for DrawSweep {
    const NAME: &'static str = "sweep";
    type Output = Option<Plot>;

    fn run(&self, model: &Model, draft: &Draft, _: Progress) -> Result<Option<Plot>> {
        let (checker, case, input) = (Checker::new(model)?, draft.case()?, swept(draft));
        let ([least, most], usual) = (input.limits, checker.span(&case, input));
        let span =
            [0, 1].map(|end| parse(&draft.span[end]).unwrap_or(usual[end]).clamp(least, most));
        let demand = draft.demand().ok().flatten();
        let samples = checker.sweep(&case, demand, input.name, span).unwrap_or_default();
        let series = Series::of(&samples, model)?;
        let shown = Shown::new(draft.calculator(), draft.units);
        Ok(curves(series, input, case.get(input.name), shown))
    }
}

/// The field for the start of the span if `end` is 0, and else for its end.
#[component]
fn EndField(calculation: Calculation, input: &'static Input, end: usize) -> impl IntoView {
    let kept = text(move || calculation.draft.read().span[end].clone());
    let problem = move || match kept.read().as_str() {
        "" => String::new(),
        typed => parse(typed).err().unwrap_or_default(),
    };
    let field = number_box(NumberBox {
        name: ["from", "to"][end],
        label: ["From", "To"][end].into_any(),
        notation: Memo::new(move |_| {
            Notation::of(input, calculation.shown.get().units, Basis::Cylinder)
        }),
        kept,
        blank: "auto".into(),
        problem: text(problem),
        locked: false,
        keep: Box::new(move |text| calculation.edit(|draft| draft.span[end] = text)),
    });
    view! { <div class="field">{field}</div> }
}

/// The input that the draft sweeps. The usual one is that which a published reduction reads, or
/// else the first that Size varies.
fn swept(draft: &Draft) -> &'static Input {
    let calculator = draft.calculator();
    let is_damage = |input: &&Input| {
        let is_entered = input.choices().is_empty() && !draft.text(input.name).is_empty();
        is_entered && input.group == bondline::calculators::CORROSION
    };
    let damage = calculator.inputs.iter().find(is_damage);
    let sized = calculator.checks.searches.iter().find_map(|search| calculator.input(search.name));
    calculator.input(&draft.swept).or(damage).or(sized).unwrap_or(&calculator.inputs[0])
}
