//! What a form is made of: inputs, with their units, limits and defaults.

use crate::number::quoted;
use crate::typed::{self, Basis, MARGIN};
use crate::units::{Plain, Quantity, System, Unit};

/// Something that a person sets. Its value is a number in `unit`, or the place of a choice.
#[derive(Debug, Clone)]
pub struct Input {
    /// The public name: a column, a JSON key, a link parameter, an attribute and a form field.
    pub name: &'static str,
    /// Its symbol. What follows the first `_` is a subscript.
    pub symbol: &'static str,
    /// Its name in words.
    pub label: &'static str,
    /// What to enter, in a sentence.
    pub help: &'static str,
    /// The heading that it stands under in a form.
    pub group: &'static str,
    /// The unit of its value and limits.
    pub unit: Unit,
    /// The unit in which US practice gives it.
    pub us_unit: Unit,
    /// What kind of value it takes.
    pub kind: Kind,
    /// The least and the greatest value that is accepted.
    pub limits: [f64; 2],
    /// What happens when it is left out.
    pub need: Need,
    /// Its value in the worked example.
    pub example: Option<f64>,
    /// Other column headings for it.
    pub synonyms: &'static [&'static str],
    /// Whether only a check reads it. It is then no part of a specimen, nor of an estimate.
    pub check_only: bool,
    /// Another input that may be given in place of this required one.
    pub replaced_by: Option<&'static str>,
}

/// What kind of value an input takes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    /// Any number within the limits.
    Number,
    /// A mean cylinder strength, which may also be given as a class such as `C30/37`.
    Strength,
    /// A whole number.
    Count,
    /// One of a few words.
    Choice(&'static [Choice]),
}

/// One value of a [`Kind::Choice`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Choice {
    /// The public name.
    pub name: &'static str,
    /// Its name in words.
    pub label: &'static str,
    /// Other words for it.
    pub synonyms: &'static [&'static str],
}

/// What happens when an input is left out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Need {
    /// The case is refused.
    Required,
    /// This value is used, and named in the result.
    Default(f64),
    /// It stays absent. The text, unless it is empty, says what is then assumed and is named in the
    /// result.
    Optional(&'static str),
}

impl Input {
    /// A required number from `least` to `most`, whose type gives the unit.
    pub fn number<Q: Quantity>(
        name: &'static str,
        symbol: &'static str,
        label: &'static str,
        least: Q,
        most: Q,
    ) -> Self {
        Self {
            name,
            symbol,
            label,
            help: "",
            group: "",
            unit: Q::UNIT,
            us_unit: Q::UNIT.in_system(System::Us),
            kind: Kind::Number,
            limits: [least.value(), most.value()],
            need: Need::Required,
            example: None,
            synonyms: &[],
            check_only: false,
            replaced_by: None,
        }
    }

    /// A required whole number from 1 to `most`.
    pub fn count(name: &'static str, symbol: &'static str, label: &'static str, most: u32) -> Self {
        Self {
            kind: Kind::Count,
            ..Self::number(name, symbol, label, Plain(1.0), Plain(most.into()))
        }
    }

    /// One of `choices`, of which the first is the default.
    pub fn choice(name: &'static str, label: &'static str, choices: &'static [Choice]) -> Self {
        let number = Self::number(name, name, label, Plain(0.0), Plain(choices.len() as f64 - 1.0));
        Self { kind: Kind::Choice(choices), need: Need::Default(0.0), ..number }
    }

    /// Sets the form's heading and the help.
    pub fn help(self, group: &'static str, help: &'static str) -> Self {
        Self { group, help, ..self }
    }

    /// Sets the value in the worked example.
    pub fn example(self, value: f64) -> Self {
        Self { example: Some(value), ..self }
    }

    /// Sets what happens when it is left out.
    pub fn need(self, need: Need) -> Self {
        Self { need, ..self }
    }

    /// Marks it as read by a check alone, as a standard or a partial factor is.
    pub fn for_check(self) -> Self {
        Self { check_only: true, ..self }
    }

    /// Lets it be left out where the input called `other` is given.
    pub fn unless(self, other: &'static str) -> Self {
        Self { replaced_by: Some(other), ..self }
    }

    /// Sets the unit of US practice.
    pub fn us(self, us_unit: Unit) -> Self {
        Self { us_unit, ..self }
    }

    /// Adds other column headings for it.
    pub fn also(self, synonyms: &'static [&'static str]) -> Self {
        Self { synonyms, ..self }
    }

    /// The unit in which `system` gives it.
    pub fn unit_in(&self, system: System) -> Unit {
        if system == System::Us { self.us_unit } else { self.unit }
    }

    /// The choices, or none for a number.
    pub fn choices(&self) -> &'static [Choice] {
        if let Kind::Choice(choices) = self.kind { choices } else { &[] }
    }

    /// A value as a person reads it: a number with its unit in `system`, or the name of a choice.
    pub fn show(&self, value: f64, system: System) -> String {
        match self.choices().get(value as usize) {
            _ if value.is_nan() => "not given".into(),
            Some(choice) => choice.name.into(),
            None => self.show_in(value, self.unit_in(system)),
        }
    }

    /// Reads text that was typed in `unit`, or with a unit of its own. Blank text is `None`; bad
    /// text gives the cause.
    pub fn read(&self, text: &str, unit: Unit) -> Result<Option<f64>, String> {
        let text = text.trim();
        match self.kind {
            _ if text.is_empty() => Ok(None),
            Kind::Choice(choices) => choose(choices, text).map(Some),
            Kind::Strength if text.starts_with(['C', 'c']) => {
                self.accept(class_mean(text)?, Unit::Megapascals).map(Some)
            }
            _ => {
                let (value, unit) = typed::measure(self.without_own_unit(text), unit, None)?;
                self.accept(value, unit).map(Some)
            }
        }
    }

    /// Converts a number given in `unit` and checks it against the limits; a refusal names the
    /// likely slip.
    pub fn accept(&self, given: f64, unit: Unit) -> Result<f64, String> {
        let Some(value) = unit.convert(given, self.unit) else {
            return Err(format!("{} cannot be given in {}.", self.label, quoted(unit.symbol())));
        };
        if !value.is_finite() {
            return Err("Enter a finite number.".into());
        }
        let [least, most] = self.limits;
        if self.admits(value) {
            let whole = matches!(self.kind, Kind::Count | Kind::Choice(_));
            return if whole && value.fract() != 0.0 {
                Err("Enter a whole number.".into())
            } else {
                Ok(value.clamp(least, most))
            };
        }
        let cause = match value {
            _ if value < 0.0 => "cannot be negative",
            0.0 => "cannot be zero",
            _ if value < least => "is too small",
            _ => "is too large",
        };
        let (least, most) = (self.show_in(least, unit), self.show_in(most, unit));
        Err(format!(
            "{} {cause}: enter {least} to {most}.{}",
            self.label,
            self.slip(given, unit).unwrap_or_default()
        ))
    }

    /// The mean cylinder strength for one that is given on any `basis`. The limits apply to both.
    pub fn accept_as(&self, given: f64, unit: Unit, basis: Basis) -> Result<f64, String> {
        self.accept(basis.to_mean(self.accept(given, unit)?), self.unit)
    }

    /// `text` without a unit that is only part of the label, as in `Temp (°C)`.
    pub(crate) fn without_own_unit<'a>(&self, text: &'a str) -> &'a str {
        if self.unit == Unit::Plain { typed::without_unit_of(self.label, text) } else { text }
    }

    /// Whether a value is within the limits, as they are shown in any unit.
    pub(crate) fn admits(&self, value: f64) -> bool {
        (self.limits[0] * (1.0 - 1e-9)..=self.limits[1] * (1.0 + 1e-9)).contains(&value)
    }

    /// The unit that would bring a refused number nearest to a usual value.
    fn slip(&self, given: f64, unit: Unit) -> Option<String> {
        let usual = self.example.filter(|&example| example > 0.0).unwrap_or(self.limits[1] / 4.0);
        let is_likely = |other: Unit| match other {
            Unit::Mils | Unit::Msi => typed::is_us(unit),
            other => other != Unit::KilogramsPerSquareCentimetre,
        };
        let (meant, value, _) = (Unit::ALL.iter().enumerate())
            .filter(|&(_, &other)| is_likely(other))
            .filter_map(|(rank, &other)| {
                let value = other.convert(given, self.unit).filter(|&value| self.admits(value))?;
                Some((other, value, libm::log(value / usual).abs() + 0.3 * rank as f64))
            })
            .min_by(|a, b| a.2.total_cmp(&b.2))
            .filter(|_| self.kind != Kind::Count && self.choices().is_empty())?;
        Some(format!(" Did you mean {}? That is {}.", meant.show(given), self.show_in(value, unit)))
    }

    fn show_in(&self, value: f64, unit: Unit) -> String {
        unit.show(self.unit.convert(value, unit).unwrap_or(value))
    }
}

fn choose(choices: &[Choice], text: &str) -> Result<f64, String> {
    let matches = |choice: &Choice| {
        [choice.name, choice.label]
            .iter()
            .chain(choice.synonyms)
            .any(|word| word.eq_ignore_ascii_case(text))
    };
    choices.iter().position(matches).map(|place| place as f64).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|choice| choice.name).collect();
        format!("{} is not one of: {}.", quoted(text), names.join(", "))
    })
}

/// The mean cylinder strength of a class such as `C30/37`: its characteristic cylinder strength
/// plus 8 MPa.
fn class_mean(text: &str) -> Result<f64, String> {
    let strengths = text[1..]
        .split_once('/')
        .map(|(cylinder, cube)| (cylinder.trim().parse::<u8>(), cube.trim().parse::<u8>()));
    match strengths {
        Some((Ok(cylinder), Ok(cube))) if cylinder < cube => Ok(f64::from(cylinder) + MARGIN),
        _ => Err(format!(
            "{} is not a number, or a class with both strengths such as C30/37.",
            quoted(text)
        )),
    }
}
