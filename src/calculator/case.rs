use std::fmt;

use super::{Calculator, Context, Severity};
use crate::error::Problem;
use crate::inputs::Need;
use crate::number::quoted;
use crate::units::{Quantity, Unit};
use crate::{Error, Result};

/// What was given for one input.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Entry<'a> {
    /// Nothing.
    #[default]
    Blank,
    /// A number in the input's own unit.
    Number(f64),
    /// A number in some unit.
    Measure(f64, Unit),
    /// Text as it was typed, in some unit or else the input's own.
    Text(&'a str, Option<Unit>),
}

impl From<f64> for Entry<'_> {
    fn from(value: f64) -> Self {
        Self::Number(value)
    }
}

impl<'a> From<&'a str> for Entry<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text, None)
    }
}

impl<Q: Quantity> From<Q> for Entry<'_> {
    fn from(quantity: Q) -> Self {
        Self::Measure(quantity.value(), Q::UNIT)
    }
}

/// A checked set of inputs. Only a [`Calculator`] makes one.
#[derive(Clone)]
pub struct Case {
    calculator: &'static Calculator,
    values: Box<[f64]>,
    /// The inputs that were left out, as a bit set.
    blank: u64,
}

impl Calculator {
    /// A case from inputs by name. The error names every input that is wrong.
    pub fn case<'a, E: Into<Entry<'a>>>(
        &'static self,
        given: impl IntoIterator<Item = (&'a str, E)>,
    ) -> Result<Case> {
        let mut entries = vec![Entry::Blank; self.inputs.len()];
        for (name, entry) in given {
            entries[self.position_of(name)?] = entry.into();
        }
        self.case_from(|index| entries[index])
    }

    /// A case from the entry for each input, by its place in `inputs`.
    pub fn case_from<'a>(&'static self, entry: impl Fn(usize) -> Entry<'a>) -> Result<Case> {
        self.checked(&entry, &[Severity::Error, Severity::Incomplete])
    }

    /// Like [`case_from`](Self::case_from), for a row in a table of tests.
    pub fn test_from<'a>(&'static self, entry: impl Fn(usize) -> Entry<'a>) -> Result<Case> {
        self.checked(&entry, &[Severity::Error])
    }

    /// The worked example. A model's extra inputs have none, so they are zero or their first
    /// choice.
    pub fn example(&'static self) -> Case {
        let declared = &self.base().inputs;
        let value = |index: usize| declared.get(index).map_or(Some(0.0), |input| input.example);
        self.case_from(|index| value(index).map_or(Entry::Blank, Entry::Number))
            .expect("a calculator's example is valid")
    }

    fn position_of(&self, name: &str) -> Result<usize> {
        self.position(name).ok_or_else(|| {
            let names: Vec<&str> = self.inputs.iter().map(|input| input.name).collect();
            Error::input(
                name,
                format!(
                    "{} has no input {}. It has {}.",
                    self.name,
                    quoted(name),
                    names.join(", ")
                ),
            )
        })
    }

    fn checked<'a>(
        &'static self,
        entry: &dyn Fn(usize) -> Entry<'a>,
        refused: &[Severity],
    ) -> Result<Case> {
        let (mut values, mut blank, mut problems) =
            (Vec::with_capacity(self.inputs.len()), 0, Vec::new());
        let is_given = |name: &str| match self.position(name).map(entry) {
            None | Some(Entry::Blank) => false,
            Some(Entry::Text(text, _)) => !text.trim().is_empty(),
            Some(_) => true,
        };
        for (index, input) in self.inputs.iter().enumerate() {
            let given = match entry(index) {
                Entry::Blank => Ok(None),
                Entry::Number(value) => input.accept(value, input.unit).map(Some),
                Entry::Measure(value, unit) => input.accept(value, unit).map(Some),
                Entry::Text(text, unit) => input.read(text, unit.unwrap_or(input.unit)),
            };
            blank |= u64::from(given == Ok(None)) << index;
            let value = given.and_then(|given| match (given, input.need) {
                (Some(value), _) | (None, Need::Default(value)) => Ok(value),
                (None, Need::Optional(_)) => Ok(f64::NAN),
                (None, Need::Required) if input.replaced_by.is_some_and(is_given) => Ok(f64::NAN),
                (None, Need::Required) => Err(format!("{} is empty: enter a value.", input.label)),
            });
            values.push(value.unwrap_or_else(|message| {
                problems.push(Problem { field: input.name.into(), message });
                f64::NAN
            }));
        }
        if problems.is_empty() {
            let rules = || {
                self.rules
                    .iter()
                    .filter(|rule| matches!(rule.severity, Severity::Error | Severity::Incomplete))
            };
            let program =
                self.compiled.errors.get_or_init(|| self.declared(rules().map(|rule| rule.when)));
            for (rule, _) in rules()
                .zip(program.row(&values))
                .filter(|(rule, holds)| *holds > 0.0 && refused.contains(&rule.severity))
            {
                problems.push(Problem { field: rule.field.into(), message: rule.message.into() });
            }
        }
        if problems.is_empty() {
            Ok(Case { calculator: self, values: values.into(), blank })
        } else {
            Err(Error::Inputs(problems))
        }
    }
}

impl Case {
    /// The calculator that it belongs to.
    pub fn calculator(&self) -> &'static Calculator {
        self.calculator
    }

    /// The value of each input, in the calculator's order, with defaults filled in. An absent one
    /// is NaN.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The value of the input called `name`, unless it is absent.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.calculator
            .position(name)
            .map(|index| self.values[index])
            .filter(|value| !value.is_nan())
    }

    /// Whether the input at `index` was given, and not left to its default.
    pub fn is_given(&self, index: usize) -> bool {
        self.blank >> index & 1 == 0
    }

    /// This case with one input changed, checked again.
    pub fn with<'a>(&self, name: &str, entry: impl Into<Entry<'a>>) -> Result<Self> {
        self.changed(&[(self.calculator.position_of(name)?, entry.into())])
    }

    /// This case with several inputs changed at once, each in its own unit.
    pub fn with_all(&self, changes: &[(&str, f64)]) -> Result<Self> {
        let placed = |&(name, value): &(&str, f64)| {
            Ok((self.calculator.position_of(name)?, Entry::Number(value)))
        };
        self.changed(&changes.iter().map(placed).collect::<Result<Vec<_>>>()?)
    }

    fn changed(&self, changes: &[(usize, Entry)]) -> Result<Self> {
        self.calculator.case_from(|index| match changes.iter().find(|(at, _)| *at == index) {
            Some(&(_, entry)) => entry,
            None if self.is_given(index) => Entry::Number(self.values[index]),
            None => Entry::Blank,
        })
    }

    /// This case with the inputs at `taken` from another. It is not checked, as an explanation
    /// needs every mixture of two cases, whether it can be built or not.
    pub(crate) fn mixed_with(&self, other: &Self, taken: impl Iterator<Item = usize>) -> Self {
        let mut mixed = self.clone();
        for index in taken {
            mixed.values[index] = other.values[index];
            mixed.blank = mixed.blank & !(1 << index) | other.blank & 1 << index;
        }
        mixed
    }

    /// The name of the choice that the input called `name` has, unless it is absent.
    pub fn choice(&self, name: &str) -> Option<&'static str> {
        let choices = self.calculator.input(name)?.choices();
        Some(choices.get(self.get(name)? as usize)?.name)
    }

    /// The value of an expression for this case, unless it is absent.
    pub fn evaluate(&self, expr: &str) -> Result<Option<f64>> {
        let program = self.calculator.compile([expr])?;
        let value = program.row(&self.values_in(&Context::default()))[0];
        Ok(Some(value).filter(|value| !value.is_nan()))
    }
}

impl AsRef<[f64]> for Case {
    fn as_ref(&self) -> &[f64] {
        &self.values
    }
}

impl PartialEq for Case {
    fn eq(&self, other: &Self) -> bool {
        (self.calculator, self.blank) == (other.calculator, other.blank)
            && self.values.iter().zip(&other.values).all(|(&a, &b)| crate::shapley::same(a, b))
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.calculator.inputs.iter().map(|input| input.name).zip(&self.values))
            .finish()
    }
}
