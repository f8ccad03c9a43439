//! The few numbers that a tool asks for.

use bondline::calculator::{Calculator, Case, Entry};
use bondline::inputs::Input;
use bondline::{Error, Result};
use bondline_cases::{Basis, Notation};
use leptos::prelude::*;

use crate::components::{Calculation, NumberBox, controls, number_box, text};

/// What was typed for the inputs of a tool. A blank takes the value that the calculator suggests, if any.
#[derive(Clone, Copy)]
pub struct Fields {
    calculation: Calculation,
    tool: &'static Calculator,
    texts: RwSignal<Vec<String>>,
    /// The checked inputs.
    pub case: Memo<Result<Case>>,
}

impl Fields {
    pub fn new(
        calculation: Calculation,
        tool: &'static Calculator,
        suggest: fn(Calculation, &str) -> Option<f64>,
    ) -> Self {
        let texts = RwSignal::new(vec![String::new(); tool.inputs.len()]);
        let case = Memo::new(move |_| {
            let texts = texts.read();
            tool.case_from(|index| match texts[index].trim() {
                "" => suggest(calculation, tool.inputs[index].name)
                    .map_or(Entry::Blank, Entry::Number),
                typed => typed.into(),
            })
        });
        Self { calculation, tool, texts, case }
    }

    /// A field for each input in `shown`, by its name and what a blank stands for. One that is still blank is only
    /// called wrong once `needed` holds.
    pub fn view(self, shown: &[(&str, &str)], needed: Signal<bool>) -> AnyView {
        let field = |&(name, blank): &(&str, &str)| {
            Some(self.field(self.tool.position(name)?, blank, needed))
        };
        view! { <div class="tool-fields">{controls(shown.iter().filter_map(field).collect())}</div> }.into_any()
    }

    fn field(self, index: usize, blank: &str, needed: Signal<bool>) -> AnyView {
        let input: &'static Input = &self.tool.inputs[index];
        let problem = move || match &*self.case.read() {
            Err(Error::Inputs(problems))
                if needed.get() || !self.texts.read()[index].is_empty() =>
            {
                problems
                    .iter()
                    .find(|problem| problem.field == input.name)
                    .map(|problem| problem.message.clone())
            }
            _ => None,
        };
        let field = number_box(NumberBox {
            name: input.name,
            label: input.label.into_any(),
            notation: Memo::new(move |_| {
                Notation::of(input, self.calculation.shown.get().units, Basis::Cylinder)
            }),
            kept: text(move || self.texts.read()[index].clone()),
            blank: blank.into(),
            problem: text(move || problem().unwrap_or_default()),
            locked: false,
            keep: Box::new(move |text| self.texts.write()[index] = text),
        });
        view! { <div class="field">{field}</div> }.into_any()
    }
}
