//! The value of every name of a calculator, for one case.

use super::scope::Meaning;
use super::{Calculator, Case, Context, Formula, Step};

/// A step, and the formula that it belongs to unless it is shared.
pub(crate) type Placed<'a> = (&'a Step, Option<&'a Formula>);

/// What the compiled programs give for one case, so that a working prints what was computed.
pub(super) struct Values {
    pub calculator: &'static Calculator,
    /// The case's own values, then those of its context.
    known: Vec<f64>,
    /// In the order of [`Calculator::all_steps`].
    steps: Vec<f64>,
}

impl Values {
    pub fn new(case: &Case, context: &Context) -> Self {
        let (calculator, known) = (case.calculator(), case.values_in(context));
        let compile = || calculator.declared(calculator.all_steps().map(full_name));
        let steps = calculator.compiled.steps.get_or_init(compile).row(&known);
        Self { calculator, known, steps }
    }

    /// The value of what a name means. An absent one is NaN.
    pub fn of(&self, meaning: &Meaning) -> f64 {
        match *meaning {
            Meaning::Pi => std::f64::consts::PI,
            Meaning::Input(index, _) | Meaning::Context(index) => self.known[index],
            Meaning::Choice(index, place) => f64::from(self.known[index] == place as f64),
            Meaning::Step(step, _) => {
                let mut all = self.calculator.all_steps();
                let place = all.position(|(other, _)| std::ptr::eq(other, step));
                place.map_or(f64::NAN, |place| self.steps[place])
            }
        }
    }

    /// The choice that was made for the input at `index`, in words.
    pub fn choice(&self, index: usize) -> String {
        let (input, value) = (&self.calculator.inputs[index], self.known[index]);
        let choice = input.choices().get(value as usize).filter(|_| !value.is_nan());
        format!("{}: {}", input.label, choice.map_or("not given", |choice| choice.label))
    }
}

impl Calculator {
    /// The shared steps, then those of each formula.
    fn all_steps(&self) -> impl Iterator<Item = Placed<'_>> {
        let own = self
            .formulas
            .iter()
            .flat_map(|formula| formula.steps.iter().map(move |step| (step, Some(formula))));
        self.steps.iter().map(|step| (step, None)).chain(own)
    }
}

/// What a step is called from outside its formula.
pub(super) fn full_name((step, formula): Placed) -> String {
    match formula {
        Some(formula) => format!("{}.{}", formula.name, step.name),
        None => step.name.into(),
    }
}
