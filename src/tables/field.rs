//! What a column can hold, and the headings by which it is known.

use super::heading::{key, unit_named};
use crate::calculator::Calculator;
use crate::inputs::{Choice, Need};
use crate::units::Unit;

/// Something that a column can hold: an input, the measured result or the programme.
#[derive(Debug, Clone)]
pub struct Field {
    /// The public name.
    pub name: &'static str,
    /// Its name in words.
    pub label: &'static str,
    /// Its unit, unless it holds words.
    pub unit: Option<Unit>,
    /// Whether no case can be read without it.
    pub required: bool,
    pub(super) choices: &'static [Choice],
    pub(super) keys: Vec<Key>,
}

/// One heading of a field, in the form that [`key`] gives.
#[derive(Debug, Clone)]
pub(super) struct Key {
    pub text: String,
    pub kind: KeyKind,
}

/// How surely a heading names a field. The surest comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum KeyKind {
    /// The public name, which holds the unit.
    Name,
    /// The name without its unit, the symbol or the label.
    Own,
    Synonym,
}

impl Field {
    /// A required number in `unit`, known by its name, its label and further headings.
    pub fn new(name: &'static str, label: &'static str, unit: Unit, synonyms: &[&str]) -> Self {
        Self::declared(name, "", label, Some(unit), synonyms)
    }

    fn declared(
        name: &'static str,
        symbol: &str,
        label: &'static str,
        unit: Option<Unit>,
        synonyms: &[&str],
    ) -> Self {
        let stem = unit.and_then(|unit| stem(name, unit)).unwrap_or_default();
        let own = [stem, symbol, label].map(|text| (text, KeyKind::Own));
        let keys = [(name, KeyKind::Name)]
            .into_iter()
            .chain(own)
            .chain(synonyms.iter().map(|&text| (text, KeyKind::Synonym)));
        let keys = keys
            .map(|(text, kind)| Key { text: key(text), kind })
            .filter(|key| !key.text.is_empty())
            .collect();
        Self { name, label, unit, required: true, choices: &[], keys }
    }

    /// The fields of a calculator: its inputs in their order, then the measured result, then the programme.
    pub fn all(calculator: &Calculator) -> Vec<Self> {
        let inputs = calculator.inputs.iter().map(|input| {
            let unit = input.choices().is_empty().then_some(input.unit);
            let field = Self::declared(input.name, input.symbol, input.label, unit, input.synonyms);
            Self { required: input.need == Need::Required, choices: input.choices(), ..field }
        });
        let result = &calculator.result;
        let synonyms = [
            result.synonyms,
            &["measured", "measured value", "test result", "exp", "experimental"],
        ]
        .concat();
        let measured =
            Self::declared(result.name, result.symbol, result.label, Some(result.unit), &synonyms);
        let sources =
            ["study", "laboratory", "lab", "series", "reference", "source", "author", "authors"];
        let programme = Self::declared("programme", "program", "Test programme", None, &sources);
        inputs.chain([measured, programme].map(|field| Self { required: false, ..field })).collect()
    }

    /// The units in which its column may be given.
    pub fn units(&self) -> Vec<Unit> {
        Unit::ALL.iter().copied().filter(|&unit| self.takes(unit)).collect()
    }

    pub(super) fn takes(&self, unit: Unit) -> bool {
        self.unit.is_some_and(|own| own.dimension() == unit.dimension())
    }

    /// Whether its public name states a unit.
    pub(super) fn names_unit(&self) -> bool {
        self.unit.and_then(|unit| stem(self.name, unit)).is_some()
    }
}

/// A public name without the unit at its end, if it has one there.
pub(super) fn stem(name: &str, unit: Unit) -> Option<&str> {
    name.match_indices('_')
        .find(|&(at, _)| unit_named(&name[at + 1..]) == Some(unit))
        .map(|(at, _)| &name[..at])
}
