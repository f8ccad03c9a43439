//! Writes a working line by line, with only the branches that its case takes.

use super::scope::Meaning;
use super::values::{Placed, Values, full_name};
use super::{Case, Context, Formula, Step, Term, Worked};
use crate::expr::{Branch, Expr, Ground, Math, Names, Solver};

/// A working as it is being written. No line repeats, and no symbol has two values.
pub(crate) struct Worksheet {
    values: Values,
    written: Vec<Written>,
    lines: Vec<Worked>,
}

/// A name that has its line.
struct Written {
    name: String,
    symbol: String,
    value: f64,
    step: Option<&'static Step>,
}

/// A worksheet's names, as an expression in a formula or outside all of them reads them.
#[derive(Clone, Copy)]
struct Scope<'a> {
    sheet: &'a Worksheet,
    within: Option<&'static Formula>,
}

impl Worksheet {
    pub fn new(case: &Case, context: &Context) -> Self {
        Self { values: Values::new(case, context), written: Vec::new(), lines: Vec::new() }
    }

    /// Goes on with another case. Only the steps whose values change are written again.
    pub fn turn_to(&mut self, case: &Case, context: &Context) {
        self.values = Values::new(case, context);
    }

    /// The lines that were written since it was last asked.
    pub fn take_lines(&mut self) -> Vec<Worked> {
        std::mem::take(&mut self.lines)
    }

    /// The value of an expression, which may name what was stated or derived here.
    pub fn value(&self, text: &str) -> f64 {
        parsed(text).value(&self.scope(None))
    }

    /// Writes a value that comes from elsewhere, and calls it `name`.
    pub fn state(&mut self, name: &str, term: Term, value: f64) {
        self.push(name, None, Worked::stated(term, value));
    }

    /// Writes an expression after the steps that it rests on, and calls it `name`.
    pub fn derive(&mut self, name: &str, term: Term, text: &str) {
        let line = self.work(term, text, None, self.value(text));
        self.push(name, None, line);
    }

    /// Writes all that an expression rests on, and gives a name for it. It has a line of its own,
    /// as `term`, unless it comes down to one name.
    pub fn name_for(&mut self, term: Term, text: &str) -> String {
        if let Expr::Name(name) = parsed(text).branch(&self.scope(None)).expr {
            self.write_name(&name, None);
            return name;
        }
        let value = self.value(text);
        let is_it = |it: &&Written| it.symbol == term.symbol && same(it.value, value);
        if let Some(written) = self.written.iter().find(is_it) {
            return written.name.clone();
        }
        let name = format!("line.{}", self.written.len());
        self.derive(&name, term, text);
        name
    }

    /// Like [`name_for`](Self::name_for), but gives the symbol.
    pub fn write(&mut self, term: Term, text: &str) -> Math {
        let name = self.name_for(term, text);
        self.scope(None).symbol(&name)
    }

    /// Whether `name` has a line with its present value.
    pub fn has_line(&self, name: &str) -> bool {
        self.scope(None).written(name).is_some()
    }

    fn scope(&self, within: Option<&'static Formula>) -> Scope<'_> {
        Scope { sheet: self, within }
    }

    /// Writes the line of a step, or of a value of the context, unless it has one.
    fn write_name(&mut self, name: &str, within: Option<&'static Formula>) {
        let scope = self.scope(within);
        if scope.written(name).is_some() {
            return;
        }
        let value = scope.value(name);
        match scope.meaning(name) {
            Some(Meaning::Step(step, formula)) => {
                let term = Term::new(step.symbol, step.label, step.unit);
                let line = match self.values.calculator.solver_of(step.expr) {
                    Some((solver, _)) => self.solve(term, solver, formula, value),
                    None => self.work(term, step.expr, formula, value),
                };
                let line = Worked { status: Some(step.status), formula, ..line };
                self.push(&full_name((step, formula)), Some(step), line);
            }
            // The demand is given, like an input.
            Some(Meaning::Context(_)) if name != "demand" && !value.is_nan() => {
                self.state(name, self.values.calculator.context_term(name), value);
            }
            _ => {}
        }
    }

    /// The line for an expression, once the lines that it needs are written.
    fn work(
        &mut self,
        term: Term,
        text: &str,
        within: Option<&'static Formula>,
        value: f64,
    ) -> Worked {
        let Branch { expr, mut grounds } = parsed(text).branch(&self.scope(within));
        if !value.is_finite() {
            expr.each_name(&mut |name| {
                if self.scope(within).value(name).is_nan() {
                    grounds.push(Ground::Absent(name.into()));
                }
            });
            return Worked {
                grounds: self.explain(&grounds, within),
                ..Worked::stated(term, value)
            };
        }
        let grounds = self.explain(&grounds, within);
        let [symbols, numbers] = self.typeset(&expr, within);
        let is_constant = matches!(expr, Expr::Number(_));
        let numbers_add = numbers != symbols && matches!(expr, Expr::Apply(..));
        Worked {
            symbols: (!is_constant).then_some(symbols),
            numbers: numbers_add.then_some(numbers),
            grounds,
            ..Worked::stated(term, value)
        }
    }

    /// The line for a value that has no closed form, once all that its solver reads is written.
    fn solve(
        &mut self,
        term: Term,
        solver: &Solver,
        within: Option<&'static Formula>,
        value: f64,
    ) -> Worked {
        for argument in solver.arguments {
            let scope = self.scope(within);
            let expr = parsed(argument).branch(&scope).expr;
            if !expr.value(&scope).is_nan() {
                expr.each_name(&mut |name| self.write_name(name, within));
            }
        }
        Worked { grounds: vec![Math::Text(solver.method.into())], ..Worked::stated(term, value) }
    }

    /// An expression in symbols and in numbers, once the lines that it needs are written.
    fn typeset(&mut self, expr: &Expr, within: Option<&'static Formula>) -> [Math; 2] {
        expr.each_name(&mut |name| self.write_name(name, within));
        let scope = self.scope(within);
        [expr.typeset(&|name| scope.symbol(name)), expr.typeset(&|name| scope.number(name))]
    }

    /// Grounds as they are printed. None repeats.
    fn explain(&mut self, grounds: &[Ground], within: Option<&'static Formula>) -> Vec<Math> {
        let mut printed = Vec::new();
        for ground in grounds {
            for words in self.explain_one(ground, within) {
                if !printed.contains(&words) {
                    printed.push(words);
                }
            }
        }
        printed
    }

    fn explain_one(&mut self, ground: &Ground, within: Option<&'static Formula>) -> Vec<Math> {
        let scope = self.scope(within);
        let (name, fact) = match ground {
            Ground::Holds(comparison) => {
                let [symbols, numbers] = self.typeset(comparison, within);
                let numbers = Math::Brackets(Box::new(numbers));
                return vec![Math::Row(vec![symbols, Math::Text(" ".into()), numbers])];
            }
            Ground::Present(name) => (name, " is given"),
            Ground::Absent(name) => (name, " is not given"),
            Ground::Switch(name) => (name, ""),
        };
        let words = match (scope.meaning(name), ground) {
            (Some(Meaning::Choice(index, _)), _) => Math::Text(self.values.choice(index)),
            (Some(Meaning::Input(index, input)), _) if !input.choices().is_empty() => {
                Math::Text(self.values.choice(index))
            }
            (Some(Meaning::Step(step, formula)), Ground::Switch(_)) => {
                return self.explain_switch((step, formula));
            }
            (Some(Meaning::Step(step, _)), Ground::Absent(_)) => {
                Math::Text(format!("{}: does not apply", step.label))
            }
            (_, Ground::Switch(_)) => scope.equation(name),
            _ => Math::Row(vec![scope.symbol(name), Math::Text(fact.into())]),
        };
        vec![words]
    }

    /// Why a step that serves as a condition is 1 or 0.
    fn explain_switch(&mut self, (step, formula): Placed<'static>) -> Vec<Math> {
        let Branch { expr, mut grounds } = parsed(step.expr).branch(&self.scope(formula));
        match expr {
            Expr::Number(_) => {}
            Expr::Name(name) => grounds.push(Ground::Switch(name)),
            Expr::Apply(..) => {
                self.write_name(step.name, formula);
                return vec![self.scope(formula).equation(step.name)];
            }
        }
        self.explain(&grounds, formula)
    }

    fn push(&mut self, name: &str, step: Option<&'static Step>, mut line: Worked) {
        let value = line.value.unwrap_or(f64::NAN);
        let is_taken = |symbol: &str| {
            self.written.iter().any(|other| other.symbol == symbol && !same(other.value, value))
        };
        let plain = line.term.symbol.clone();
        for number in 2.. {
            if !is_taken(&line.term.symbol) {
                break;
            }
            line.term.symbol = Term::subscripted(&plain, &number.to_string());
        }
        let symbol = line.term.symbol.clone();
        line.symbols.take_if(|symbols| *symbols == Math::Symbol(symbol.clone()));
        self.written.push(Written { name: name.into(), symbol, value, step });
        self.lines.push(line);
    }
}

impl<'a> Scope<'a> {
    fn meaning(self, name: &str) -> Option<Meaning<'static>> {
        self.sheet.values.calculator.meaning(name, self.within)
    }

    /// The line that `name` has with its present value.
    fn written(self, name: &str) -> Option<&'a Written> {
        let value = self.value(name);
        let mut with_value = self.sheet.written.iter().rev().filter(|it| same(it.value, value));
        match self.meaning(name) {
            // Formulas that hold the same step share its line, where it gives the same value.
            Some(Meaning::Step(step, _)) => with_value.find(|it| it.step == Some(step)),
            _ => with_value.find(|it| it.name == name),
        }
    }

    fn symbol(self, name: &str) -> Math {
        Math::Symbol(match (self.written(name), self.meaning(name)) {
            (Some(written), _) => written.symbol.clone(),
            (_, Some(Meaning::Pi)) => "π".into(),
            (_, Some(Meaning::Input(_, input))) => input.symbol.into(),
            (_, Some(Meaning::Step(step, _))) => step.symbol.into(),
            _ => self.sheet.values.calculator.context_term(name).symbol,
        })
    }

    fn number(self, name: &str) -> Math {
        if name == "pi" { self.symbol(name) } else { Math::value(self.value(name)) }
    }

    /// `name` in symbols, with its value.
    fn equation(self, name: &str) -> Math {
        Math::Row(vec![self.symbol(name), Math::Text(" = ".into()), self.number(name)])
    }
}

impl Names for Scope<'_> {
    fn value(&self, name: &str) -> f64 {
        match self.meaning(name) {
            Some(meaning) => self.sheet.values.of(&meaning),
            None => {
                let written = self.sheet.written.iter().rfind(|it| it.name == name);
                written.map_or(f64::NAN, |it| it.value)
            }
        }
    }

    fn is_choice(&self, name: &str) -> bool {
        matches!(self.meaning(name), Some(Meaning::Choice(..)))
    }
}

/// An expression that was compiled before, and so can be read.
fn parsed(text: &str) -> Expr {
    Expr::parse(text).unwrap_or(Expr::Number(f64::NAN))
}

/// Whether two values are the same but for the order of their arithmetic, or both absent.
fn same(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-9 * a.abs() || (a.is_nan() && b.is_nan())
}
