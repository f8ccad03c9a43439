//! What the names in a calculator's expressions stand for.

use indexmap::IndexMap;

use super::{Calculator, Context, Formula, Step};
use crate::expr::{Builder, Expr, Op, Program, Slot, Solver};
use crate::inputs::Input;
use crate::number::quoted;
use crate::{Error, Result};

pub(super) enum Meaning<'a> {
    Pi,
    /// A value of the [`Context`], by its place among a program's inputs.
    Context(usize),
    Input(usize, &'a Input),
    Choice(usize, usize),
    /// A step, and the formula that it belongs to unless it is shared.
    Step(&'a Step, Option<&'a Formula>),
}

impl Calculator {
    /// Compiles expressions into one program, which reads a case's values and then a [`Context`].
    pub fn compile<S: AsRef<str>>(
        &self,
        expressions: impl IntoIterator<Item = S>,
    ) -> Result<Program> {
        let (mut builder, mut done) = (Builder::default(), IndexMap::new());
        let outputs = expressions
            .into_iter()
            .map(|text| self.add(&mut builder, &mut done, text.as_ref(), None));
        let outputs = outputs.collect::<Result<_>>()?;
        Ok(builder.finish(outputs))
    }

    /// Compiles expressions that run on a case's values alone.
    pub fn compile_for_cases<S: AsRef<str>>(
        &self,
        expressions: impl IntoIterator<Item = S>,
    ) -> Result<Program> {
        let program = self.compile(expressions)?;
        if program.all_inputs_read() >> self.inputs.len() != 0 {
            return Err(Error::refused(
                "Only a result's details and its check can use what follows the estimate.",
            ));
        }
        Ok(program)
    }

    /// Compiles expressions of the declaration itself, which the tests have checked.
    pub(crate) fn declared<S: AsRef<str>>(
        &self,
        expressions: impl IntoIterator<Item = S>,
    ) -> Program {
        self.compile(expressions)
            .unwrap_or_else(|error| panic!("{} is declared wrongly: {error}", self.name))
    }

    /// `expr`, limited by the cap.
    pub(crate) fn capped(&self, expr: &str) -> String {
        self.cap.map_or_else(|| expr.into(), |cap| format!("min({expr}, {cap})"))
    }

    pub(super) fn meaning<'a>(
        &'a self,
        name: &str,
        within: Option<&'a Formula>,
    ) -> Option<Meaning<'a>> {
        let step = |steps: &'a [Step], name: &str| steps.iter().find(|step| step.name == name);
        let own = |formula: &'a Formula, name: &str| {
            Some(Meaning::Step(step(&formula.steps, name)?, Some(formula)))
        };
        let input =
            |name: &str| self.inputs.iter().enumerate().find(|(_, input)| input.name == name);
        match name.split_once('.') {
            Some((outer, inner)) => {
                self.formula(outer).and_then(|formula| own(formula, inner)).or_else(|| {
                    let (index, input) = input(outer)?;
                    let place = input.choices().iter().position(|it| it.name == inner)?;
                    Some(Meaning::Choice(index, place))
                })
            }
            None if name == "pi" => Some(Meaning::Pi),
            None if Context::NAMES.contains(&name) => {
                let place = Context::NAMES.iter().position(|known| *known == name)?;
                Some(Meaning::Context(self.inputs.len() + place))
            }
            None => (within.and_then(|formula| own(formula, name)))
                .or_else(|| step(&self.steps, name).map(|step| Meaning::Step(step, None)))
                .or_else(|| input(name).map(|(index, input)| Meaning::Input(index, input)))
                .or_else(|| {
                    self.formula(name).and_then(|formula| own(formula, formula.steps.last()?.name))
                }),
        }
    }

    /// The solver that `text` asks for a value, and the place of that value among its outputs.
    pub(super) fn solver_of(&self, text: &str) -> Option<(&'static Solver, usize)> {
        let (name, output) = text.split_once('.')?;
        let solver = self.solvers.iter().find(|solver| solver.name == name)?;
        Some((solver, solver.outputs.iter().position(|known| *known == output)?))
    }

    fn add(
        &self,
        builder: &mut Builder,
        done: &mut IndexMap<(&'static str, &'static str), Slot>,
        text: &str,
        within: Option<&Formula>,
    ) -> Result<Slot> {
        builder.expression(&Expr::parse(text)?, &mut |builder, name| match self
            .meaning(name, within)
        {
            None => Err(Error::refused(format!(
                "{} has no input, step or formula {}. If it is a column of your table, tick it \
                 as a feature or pass --feature.",
                self.name,
                quoted(name)
            ))),
            Some(Meaning::Pi) => Ok(builder.constant(std::f64::consts::PI)),
            Some(Meaning::Input(index, _) | Meaning::Context(index)) => Ok(builder.input(index)),
            Some(Meaning::Choice(index, place)) => {
                let sides = vec![builder.input(index), builder.constant(place as f64)];
                Ok(builder.apply(Op::Equal, sides))
            }
            Some(Meaning::Step(step, formula)) => {
                let key = (formula.map_or("", |formula| formula.name), step.name);
                if let Some(&slot) = done.get(&key) {
                    return Ok(slot);
                }
                let slot = match self.solver_of(step.expr) {
                    None => self.add(builder, done, step.expr, formula)?,
                    Some((solver, output)) => {
                        let mut arguments = Vec::new();
                        for argument in solver.arguments {
                            arguments.push(self.add(builder, done, argument, formula)?);
                        }
                        builder.solve(solver, arguments, output)
                    }
                };
                done.insert(key, slot);
                Ok(slot)
            }
        })
    }
}
