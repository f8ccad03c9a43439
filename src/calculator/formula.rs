//! Published formulas, and their results for a case.

use serde::Serialize;

use super::{Case, Context, Status, Step};

/// A published formula.
#[derive(Debug, Clone)]
pub struct Formula {
    /// The public name, which also selects it as a model.
    pub name: &'static str,
    /// What people call it.
    pub title: &'static str,
    /// Where it was published.
    pub source: &'static str,
    /// What its result is.
    pub role: Role,
    /// Its assumptions and range, and what is unchecked.
    pub remark: &'static str,
    /// The calculation. The last step is the result, which is absent where the formula does not
    /// apply. A step called `Le` is the effective bond length in mm.
    pub steps: Vec<Step>,
}

/// What the result of a formula is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// An estimate of the calculator's result. It can serve as a model.
    Mean,
    /// A lower bound of the calculator's result.
    LowerBound,
    /// A code's design value of the calculator's result.
    Design,
    /// Some other quantity, in the unit of its last step.
    Other,
}

/// A formula's result for a case.
#[derive(Debug, Clone, Copy)]
pub struct FormulaValue {
    /// The formula.
    pub formula: &'static Formula,
    /// Its result, limited by the calculator's cap; `None` where it does not apply.
    pub value: Option<f64>,
    /// Its effective bond length in mm, if it has one.
    pub effective_length: Option<f64>,
}

impl Formula {
    /// How far its own steps were checked.
    pub fn status(&self) -> Status {
        Status::of(&self.steps)
    }

    /// This formula, with no step checked further than `status`.
    pub fn with_status(mut self, status: Status) -> Self {
        for step in &mut self.steps {
            step.status = step.status.max(status);
        }
        self
    }
}

impl Case {
    /// The result of each of the calculator's formulas.
    pub fn formulas(&self) -> Vec<FormulaValue> {
        let calculator = self.calculator();
        let result_and_length = |formula: &Formula| {
            let result = match formula.role {
                Role::Other => formula.name.into(),
                _ => calculator.capped(formula.name),
            };
            let has_length = formula.steps.iter().any(|step| step.name == "Le");
            [result, if has_length { format!("{}.Le", formula.name) } else { "0/0".into() }]
        };
        let program = calculator.compiled.formulas.get_or_init(|| {
            calculator.declared(calculator.formulas.iter().flat_map(result_and_length))
        });
        let values = program.row(&self.values_in(&Context::default()));
        let present = |value: f64| value.is_finite().then_some(value);
        (calculator.formulas.iter().zip(values.as_chunks().0))
            .map(|(formula, &[result, length])| FormulaValue {
                formula,
                value: present(result),
                effective_length: present(length),
            })
            .collect()
    }
}
