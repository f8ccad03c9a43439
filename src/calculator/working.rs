//! The working of a value: every step that it rests on, in symbols and in numbers.

use super::scope::Meaning;
use super::{Calculator, Case, Context, Formula, Step};
use crate::expr::{Expr, Math};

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

/// A step, and the formula that it belongs to unless it is shared.
pub(crate) type Placed<'a> = (&'a Step, Option<&'a Formula>);

impl Case {
    /// The working of a formula or step called `name`: every step that it rests on, in order.
    pub fn working(&self, name: &str) -> Vec<Worked> {
        self.working_in(&[name], &Context::default())
    }

    /// The working of some expressions, which may name what `context` holds. No step repeats.
    pub fn working_in(&self, expressions: &[&str], context: &Context) -> Vec<Worked> {
        let calculator = self.calculator();
        let steps = calculator.steps_behind(expressions);
        let names = steps.iter().map(|(step, formula)| match formula {
            Some(formula) => format!("{}.{}", formula.name, step.name),
            None => step.name.into(),
        });
        let known = self.values_in(context);
        let values = calculator.declared(names).row(&known);
        let value_of = |step: &Step| {
            let place = steps.iter().position(|(other, _)| std::ptr::eq(*other, step));
            place.map_or(f64::NAN, |place| values[place])
        };
        let in_symbols = |name: &str, within| match calculator.meaning(name, within) {
            Some(Meaning::Pi) => Math::Symbol("π".into()),
            Some(Meaning::Input(_, input)) => Math::Symbol(input.symbol.into()),
            Some(Meaning::Step(step, _)) => Math::Symbol(step.symbol.into()),
            Some(Meaning::Choice(index, _, choice)) => {
                Math::Text(format!("[{}: {}]", calculator.inputs[index].name, choice.name))
            }
            Some(Meaning::Context(_)) | None => Math::Text(name.into()),
        };
        let in_numbers = |name: &str, within| match calculator.meaning(name, within) {
            Some(Meaning::Input(index, _) | Meaning::Context(index)) => Math::value(known[index]),
            Some(Meaning::Step(step, _)) => Math::value(value_of(step)),
            Some(Meaning::Choice(index, place, _)) => {
                Math::value(f64::from(known[index] == place as f64))
            }
            Some(Meaning::Pi) | None => in_symbols(name, within),
        };
        let work = |&(step, within): &Placed<'static>| {
            let expr = Expr::parse(step.expr).ok()?;
            Some(Worked {
                step,
                symbols: expr.typeset(&|name| in_symbols(name, within)),
                numbers: expr.typeset(&|name| in_numbers(name, within)),
                value: Some(value_of(step)).filter(|value| value.is_finite()),
            })
        };
        steps.iter().filter_map(work).collect()
    }
}

impl Calculator {
    /// The steps that `expressions` rest on, each once and after those that it needs.
    pub(crate) fn steps_behind(&self, expressions: &[&str]) -> Vec<Placed<'_>> {
        let mut steps = Vec::new();
        for text in expressions {
            self.gather(text, None, &mut steps);
        }
        steps
    }

    fn gather<'a>(&'a self, text: &str, within: Option<&'a Formula>, steps: &mut Vec<Placed<'a>>) {
        let Ok(expr) = Expr::parse(text) else { return };
        expr.each_name(&mut |name| {
            if let Some(Meaning::Step(step, formula)) = self.meaning(name, within)
                && !steps.iter().any(|(known, _)| std::ptr::eq(*known, step))
            {
                self.gather(step.expr, formula, steps);
                steps.push((step, formula));
            }
        });
    }
}
