//! Inputs that a user's own model adds to a calculator, from further columns of its tests.

use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::{Calculator, Compiled};
use crate::inputs::{Choice, Input, Need};
use crate::number::quoted;
use crate::units::{Plain, System, Unit};
use crate::{Error, Result};

/// The most extra inputs of a model. Each doubles the work of an explanation.
pub const MAX_EXTRAS: usize = 4;
const SYMBOLS: [&str; MAX_EXTRAS] = ["ξ_1", "ξ_2", "ξ_3", "ξ_4"];
/// The most choices of an extra input.
pub const MAX_CHOICES: usize = 12;
/// The most characters of a name, a label or a choice.
const LONGEST: usize = 80;
const LARGEST: f64 = 1e12;

/// Names that mean something else in a link, a widget, a table or a result.
const RESERVED: &str = "base calculator characteristic checks class code complete defaults demand \
    design details dir error estimate evidence from governs hidden hide id interactions lang \
    loading lock lower90 made model notes outside page panels part programme resistance shapley \
    slot spread strength style sweep tests theme title to unit units upper90 utilisation v \
    verdict version warnings";

/// An input that a calculator does not declare. A case cannot leave it out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extra {
    /// Its public name, of ASCII letters, digits and `_`.
    pub name: String,
    /// Its name in words. A unit that Bondline cannot convert, such as °C, is part of it.
    pub label: String,
    /// The symbol of its unit, or nothing.
    pub unit: String,
    /// Its choices, or none for a number.
    pub choices: Vec<String>,
}

impl Extra {
    /// An input that lasts as long as the program, as the declared ones do.
    fn input(&self, symbol: &'static str) -> Result<Input> {
        let unit = self.check()?;
        let lasting = |text: &str| -> &'static str { text.to_owned().leak() };
        let (name, label) = (lasting(&self.name), lasting(&self.label));
        let input = if self.choices.is_empty() {
            let number = Input::number(name, symbol, label, Plain(-LARGEST), Plain(LARGEST));
            Input { unit, us_unit: unit.in_system(System::Us), ..number }
        } else {
            let names = self.choices.iter().map(|choice| lasting(choice));
            let choices = names.map(|name| Choice { name, label: name, synonyms: &[] });
            Input::choice(name, label, choices.collect::<Vec<_>>().leak())
        };
        let help = "A further column of the tests that this model was trained on.";
        Ok(input.need(Need::Required).help("This model's own", help))
    }

    /// Its unit, if all of it can be used.
    fn check(&self) -> Result<Unit> {
        let mut texts = [&self.name, &self.label].into_iter().chain(&self.choices);
        let is_new = |(place, choice): (usize, &String)| {
            !self.choices[..place].iter().any(|earlier| earlier.eq_ignore_ascii_case(choice))
        };
        let is_sound = is_word(&self.name)
            && texts.all(|text| (1..=LONGEST).contains(&text.trim().chars().count()))
            && self.choices.len() <= MAX_CHOICES
            && self.choices.iter().enumerate().all(is_new);
        let unit = Unit::ALL.iter().copied().find(|unit| unit.symbol() == self.unit);
        unit.filter(|_| is_sound).ok_or_else(|| {
            Error::refused(format!(
                "{} cannot be an input. Its heading and each of at most {MAX_CHOICES} different \
                 choices need 1 to {LONGEST} characters.",
                quoted(&self.label)
            ))
        })
    }
}

impl Calculator {
    /// The declared calculator with `extras` after its own inputs. Each is made once.
    pub fn with_extras(&'static self, extras: &[Extra]) -> Result<&'static Self> {
        static MADE: Mutex<Vec<&'static Calculator>> = Mutex::new(Vec::new());
        let base = self.base();
        if extras.is_empty() {
            return Ok(base);
        }
        if extras.len() > MAX_EXTRAS {
            return Err(Error::refused(format!(
                "A model takes at most {MAX_EXTRAS} extra columns."
            )));
        }
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = made.iter().find(|it| it.name == self.name && it.extras == extras) {
            return Ok(known);
        }
        let mut calculator =
            Self { base: Some(base), compiled: Compiled::default(), ..base.clone() };
        for (extra, symbol) in extras.iter().zip(SYMBOLS) {
            if calculator.uses_name(&extra.name) {
                return Err(Error::refused(format!("The name {} is taken.", quoted(&extra.name))));
            }
            calculator.inputs.push(extra.input(symbol)?);
            calculator.extras.push(extra.clone());
        }
        let calculator: &'static Self = Box::leak(Box::new(calculator));
        made.push(calculator);
        Ok(calculator)
    }

    /// The calculator as it is declared, without any model's extra inputs.
    pub fn base(&'static self) -> &'static Self {
        self.base.unwrap_or(self)
    }

    /// The inputs that its [`extras`](Self::extras) add.
    pub fn extra_inputs(&self) -> &[Input] {
        &self.inputs[self.inputs.len() - self.extras.len()..]
    }

    /// Whether `name` already means something, so that no extra input can have it.
    pub fn uses_name(&self, name: &str) -> bool {
        let outputs = self.details.iter().chain([&self.result]).map(|output| output.name);
        let mut names = outputs.chain(RESERVED.split_whitespace());
        names.any(|known| known.eq_ignore_ascii_case(name))
            || self.input(name).is_some()
            || self.meaning(name, None).is_some()
    }
}

/// The expressions that give a learner an input: its number, or 0 or 1 for each choice.
pub fn features_of(input: &Input) -> Vec<String> {
    let (name, choices) = (input.name, input.choices());
    if choices.is_empty() {
        return vec![name.into()];
    }
    let feature = |(place, choice): (usize, &Choice)| match is_word(choice.name) {
        true => format!("{name}.{}", choice.name),
        false => format!("{name} == {place}"),
    };
    // Of two choices, either says it all.
    choices.iter().enumerate().skip(usize::from(choices.len() == 2)).map(feature).collect()
}

/// Whether `text` can be a name in an expression.
fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
}
