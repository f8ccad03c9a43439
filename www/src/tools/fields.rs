//! The few numbers that a tool asks for.

use bondline::calculator::{Calculator, Case, Entry};
use bondline::inputs::Input;
use bondline::{Error, Result};
use bondline_cases::{Basis, Notation};
use leptos::prelude::*;

use crate::components::{Calculation, NumberBox, number_box};
use crate::elements::{controls, live, note, paragraph, text};

/// What the case holds for the inputs of a tool. A blank takes the value that the calculator
/// suggests, if any.
#[derive(Clone, Copy)]
pub struct Fields {
    calculation: Calculation,
    tool: &'static Calculator,
    /// The checked inputs.
    pub case: Memo<Result<Case>>,
}

impl Fields {
    pub fn new(
        calculation: Calculation,
        tool: &'static Calculator,
        suggest: fn(Calculation, &str) -> Option<f64>,
    ) -> Self {
        let case = Memo::new(move |_| {
            let draft = calculation.draft.read();
            tool.case_from(|index| match draft.tools.text(&key(tool, index)).trim() {
                "" => suggest(calculation, tool.inputs[index].name)
                    .map_or(Entry::Blank, Entry::Number),
                typed => typed.into(),
            })
        });
        Self { calculation, tool, case }
    }

    /// A field for each input in `shown`, by its name and what a blank stands for. One that is
    /// still blank is only called wrong once `needed` holds.
    pub fn view(self, shown: &[(&str, &str)], needed: Signal<bool>) -> AnyView {
        let field = |&(name, blank): &(&str, &str)| {
            Some(self.field(self.tool.position(name)?, blank, needed))
        };
        let fields = controls(shown.iter().filter_map(field).collect());
        view! { <div class="tool-fields">{fields}</div> }.into_any()
    }

    /// The values that the tool takes, in words for a sheet.
    pub fn summary(self) -> AnyView {
        live(move || {
            let case = match self.case.get() {
                Ok(case) => case,
                Err(error) => return paragraph("message warning", &error.to_string()),
            };
            let shown = self.calculation.shown.get();
            let given = self.tool.inputs.iter().filter_map(|input| {
                Some(format!("{}: {}.", input.label, shown.input(input, case.get(input.name)?)))
            });
            note(&given.collect::<Vec<_>>().join(" "))
        })
    }

    fn field(self, index: usize, blank: &str, needed: Signal<bool>) -> AnyView {
        let input: &'static Input = &self.tool.inputs[index];
        let kept =
            text(move || self.calculation.draft.read().tools.text(&key(self.tool, index)).into());
        let keep =
            move |text| self.calculation.edit(|it| it.tools.set(&key(self.tool, index), text));
        let problem = move || match &*self.case.read() {
            Err(Error::Inputs(problems)) if needed.get() || !kept.read().is_empty() => problems
                .iter()
                .find(|problem| problem.field == input.name)
                .map(|problem| problem.message.clone()),
            _ => None,
        };
        let field = number_box(NumberBox {
            name: input.name,
            label: input.label.into_any(),
            notation: Memo::new(move |_| {
                Notation::of(input, self.calculation.shown.get().units, Basis::Cylinder)
            }),
            kept,
            blank: blank.into(),
            problem: text(move || problem().unwrap_or_default()),
            locked: false,
            keep: Box::new(keep),
        });
        view! { <div class="field">{field}</div> }.into_any()
    }
}

/// The name under which a case holds the input at `index`, such as `beam.depth_mm`.
fn key(tool: &Calculator, index: usize) -> String {
    format!("{}.{}", tool.name, tool.inputs[index].name)
}
