//! The working of a value: the steps that it rests on, in symbols and in numbers.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::scope::Meaning;
use super::values::Placed;
use super::{Calculator, Case, Context, Formula, Role, Status, Worksheet};
use crate::expr::{Expr, Math};
use crate::units::Unit;

/// One line of a working, in the SI units that its formula is written for.
#[derive(Debug, Clone)]
pub struct Worked {
    /// What it gives.
    pub term: Term,
    /// Its expression in symbols, unless its value is only stated.
    pub symbols: Option<Math>,
    /// Its expression in numbers, unless that would add nothing.
    pub numbers: Option<Math>,
    /// Its value, unless it is absent.
    pub value: Option<f64>,
    /// The facts that chose this branch of its expression.
    pub grounds: Vec<Math>,
    /// How far it was checked, if it is a step of a rule.
    pub status: Option<Status>,
    /// The published formula that it belongs to.
    pub formula: Option<&'static Formula>,
}

/// A quantity as it is printed.
#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    /// Its symbol. What follows the first `_` is a subscript.
    pub symbol: String,
    /// Its name in words.
    pub label: String,
    /// Its unit.
    pub unit: Unit,
}

impl Worked {
    /// A line that only gives a value.
    pub(super) fn stated(term: Term, value: f64) -> Self {
        Self {
            term,
            symbols: None,
            numbers: None,
            value: Some(value).filter(|value| value.is_finite()),
            grounds: Vec::new(),
            status: None,
            formula: None,
        }
    }
}

impl Term {
    pub(crate) fn new(symbol: &str, label: &str, unit: Unit) -> Self {
        Self { symbol: symbol.into(), label: label.into(), unit }
    }

    /// `symbol` with one more part to its subscript.
    pub(crate) fn subscripted(symbol: &str, part: &str) -> String {
        format!("{symbol}{}{part}", if symbol.contains('_') { ',' } else { '_' })
    }
}

impl Case {
    /// The working of a formula or step called `name`. That of a formula for the calculator's
    /// result ends at the calculator's cap, where that is lower.
    pub fn working(&self, name: &str) -> Vec<Worked> {
        let calculator = self.calculator();
        let mut sheet = Worksheet::new(self, &Context::default());
        sheet.name_for(calculator.result_term("", "Result"), name);
        let is_capped = calculator.formula(name).is_some_and(|it| it.role != Role::Other);
        let capped = calculator.capped(name);
        if is_capped && sheet.value(&capped) < sheet.value(name) {
            sheet.derive("capped", calculator.result_term("lim", "Limited result"), &capped);
        }
        sheet.take_lines()
    }
}

impl Calculator {
    /// A value in the result's unit, whose symbol is the result's letter with a `subscript`.
    pub(crate) fn result_term(&self, subscript: &str, label: &str) -> Term {
        let is_ratio = self.result.symbol.contains('/');
        let letter = self.result.symbol.split('_').next().filter(|_| !is_ratio).unwrap_or("ratio");
        Term::new(&format!("{letter}_{subscript}"), label, self.result.unit)
    }

    /// How one of the names of a [`Context`] is printed.
    pub(crate) fn context_term(&self, name: &str) -> Term {
        match name {
            "estimate" => self.result_term("est", "Estimate"),
            "demand" => self.result_term("Ed", "Design demand"),
            "design" => self.result_term("d,tests", "Design value from tests"),
            "characteristic" => self.result_term("k", "Characteristic value"),
            "ceiling" => self.result_term("own", "Most that your own tests allow"),
            other => Term::new(other, "", Unit::Plain),
        }
    }

    /// The steps that `expressions` rest on, each once and after those that it needs.
    pub(crate) fn steps_behind(&self, expressions: &[&str]) -> Vec<Placed<'_>> {
        let mut steps = Vec::new();
        for text in expressions {
            self.gather(text, None, &mut steps);
        }
        steps
    }

    fn gather<'a>(&'a self, text: &str, within: Option<&'a Formula>, steps: &mut Vec<Placed<'a>>) {
        if let Some((solver, _)) = self.solver_of(text) {
            return solver.arguments.iter().for_each(|text| self.gather(text, within, steps));
        }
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

impl Serialize for Worked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let grounds: Vec<String> = self.grounds.iter().map(Math::to_string).collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("label", &self.term.label)?;
        map.serialize_entry("symbol", &Math::Symbol(self.term.symbol.clone()).to_string())?;
        map.serialize_entry("symbols", &self.symbols.as_ref().map(Math::to_string))?;
        map.serialize_entry("numbers", &self.numbers.as_ref().map(Math::to_string))?;
        map.serialize_entry("value", &self.value)?;
        map.serialize_entry("unit", &self.term.unit)?;
        map.serialize_entry("grounds", &grounds)?;
        map.serialize_entry("status", &self.status)?;
        map.end()
    }
}
