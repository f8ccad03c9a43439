use serde::Serialize;

use super::scope::Meaning;
use super::{Calculator, Case};
use crate::expr::{Expr, Math};

/// One line of a calculation. The same text is computed and printed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Step {
    /// What other expressions call it.
    pub name: &'static str,
    /// Its symbol. What follows the first `_` is a subscript.
    pub symbol: &'static str,
    /// Its name in words.
    pub label: &'static str,
    /// The unit of its value, as printed.
    pub unit: &'static str,
    /// How it is computed.
    pub expr: &'static str,
}

/// A published formula.
#[derive(Debug, Clone)]
pub struct Formula {
    /// The public name, which also selects it as a model.
    pub name: &'static str,
    /// What people call it.
    pub title: &'static str,
    /// Where it was published.
    pub source: &'static str,
    /// How far our copy of it was checked.
    pub status: Status,
    /// What its result is.
    pub role: Role,
    /// Its assumptions and range, and what is unchecked.
    pub remark: &'static str,
    /// The calculation. The last step is the result, which is absent where the formula does not apply.
    /// A step called `Le` is the effective bond length in mm.
    pub steps: Vec<Step>,
}

/// How far our copy of a formula was checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It agrees with a paper, a textbook or an independent implementation.
    Checked,
    /// Its constants do.
    ConstantsChecked,
    /// It was written from knowledge of the literature, and gives no design value.
    Unchecked,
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

/// A step with a case's numbers in it.
#[derive(Debug, Clone, PartialEq)]
pub struct Worked {
    /// The step.
    pub step: &'static Step,
    /// Its expression in symbols.
    pub symbols: Math,
    /// Its expression in numbers.
    pub numbers: Math,
    /// Its value, unless it is absent.
    pub value: Option<f64>,
}

impl Step {
    /// A step that gives `symbol`, in `unit`.
    pub const fn new(
        name: &'static str,
        symbol: &'static str,
        label: &'static str,
        unit: &'static str,
        expr: &'static str,
    ) -> Self {
        Self { name, symbol, label, unit, expr }
    }
}

impl Status {
    /// The status in words.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Checked => "checked",
            Self::ConstantsChecked => "constants checked",
            Self::Unchecked => "unchecked",
        }
    }
}

impl Formula {
    /// Whether its result may be used as a design value.
    pub fn gives_design_value(&self) -> bool {
        self.role == Role::Design && self.status == Status::Checked
    }
}

impl Case {
    /// The result of each of the calculator's formulas.
    pub fn formulas(&self) -> Vec<FormulaValue> {
        let calculator = self.calculator();
        let program = calculator.compiled.formulas.get_or_init(|| {
            calculator.declared(calculator.formulas.iter().flat_map(|formula| {
                let length = format!("{}.Le", formula.name);
                [
                    if formula.role == Role::Other {
                        formula.name.into()
                    } else {
                        calculator.capped(formula.name)
                    },
                    if calculator.meaning(&length, None).is_some() { length } else { "0/0".into() },
                ]
            }))
        });
        let present = |value: f64| value.is_finite().then_some(value);
        (calculator.formulas.iter().zip(program.row(self.values()).chunks(2)))
            .map(|(formula, pair)| FormulaValue {
                formula,
                value: present(pair[0]),
                effective_length: present(pair[1]),
            })
            .collect()
    }

    /// The working of a formula or step called `name`: every step that it rests on, in order.
    pub fn working(&self, name: &str) -> Vec<Worked> {
        let calculator = self.calculator();
        let mut steps = Vec::new();
        calculator.gather(name, None, &mut steps);
        let names = steps.iter().map(|(step, formula)| match formula {
            Some(formula) => format!("{}.{}", formula.name, step.name),
            None => step.name.into(),
        });
        let values = calculator.declared(names).row(self.values());
        let print = |name: &str, within, numbers: bool| match calculator.meaning(name, within) {
            Some(Meaning::Pi) => Math::Symbol("π".into()),
            Some(Meaning::Input(index, _)) if numbers => Math::value(self.values()[index]),
            Some(Meaning::Input(_, input)) => Math::Symbol(input.symbol.into()),
            Some(Meaning::Choice(index, place, _)) if numbers => {
                Math::value(f64::from(self.values()[index] == place as f64))
            }
            Some(Meaning::Choice(index, _, choice)) => {
                Math::Text(format!("[{}: {}]", calculator.inputs[index].name, choice.name))
            }
            Some(Meaning::Step(step, _)) if numbers => Math::value(
                steps
                    .iter()
                    .position(|(known, _)| std::ptr::eq(*known, step))
                    .map_or(f64::NAN, |at| values[at]),
            ),
            Some(Meaning::Step(step, _)) => Math::Symbol(step.symbol.into()),
            Some(Meaning::Estimate | Meaning::Tested) | None => Math::Text(name.into()),
        };
        (steps.iter().zip(&values))
            .filter_map(|(&(step, within), &value)| {
                let expr = Expr::parse(step.expr).ok()?;
                let [symbols, numbers] =
                    [false, true].map(|numbers| expr.typeset(&|name| print(name, within, numbers)));
                Some(Worked { step, symbols, numbers, value: value.is_finite().then_some(value) })
            })
            .collect()
    }
}

impl Calculator {
    /// Appends the steps that `name` rests on and then its own, each once.
    fn gather<'a>(
        &'a self,
        name: &str,
        within: Option<&'a Formula>,
        steps: &mut Vec<(&'a Step, Option<&'a Formula>)>,
    ) {
        if let Some(Meaning::Step(step, formula)) = self.meaning(name, within)
            && !steps.iter().any(|(known, _)| std::ptr::eq(*known, step))
            && let Ok(expr) = Expr::parse(step.expr)
        {
            expr.each_name(&mut |name| self.gather(name, formula, steps));
            steps.push((step, formula));
        }
    }
}
