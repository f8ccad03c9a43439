//! What a column can hold, and the headings by which it is known.

use super::heading::key;
use crate::calculator::Calculator;
use crate::inputs::{Choice, Input, Kind, Need};
use crate::typed::units_named;
use crate::units::{Dimension, Unit};

const MEASURED: &[&str] = &["measured", "measured value", "test result", "exp", "experimental"];
const PROGRAMME: &[&str] =
    &["study", "laboratory", "lab", "series", "reference", "source", "author", "authors"];
const BASIS: &[&str] = &["given as", "strength type", "strength basis"];
const DEMAND: &[&str] = &["design action", "action"];
const DEMANDED_FORCE: &[&str] = &[
    "FEd",
    "NEd",
    "PEd",
    "VEd",
    "design load",
    "design force",
    "design shear",
    "factored load",
    "factored force",
    "factored shear",
];
const DEMANDED_MOMENT: &[&str] = &["MEd", "design moment", "factored moment"];
/// Headings that may well be those of a demand, but not surely enough to be read as one.
const LIKE_A_DEMAND: &[&str] = &[
    "Ed",
    "MSd",
    "VSd",
    "NSd",
    "FSd",
    "TEd",
    "Md",
    "Vd",
    "Fd",
    "Nd",
    "Pd",
    "Mf",
    "Nu",
    "Tu",
    "applied load",
    "applied force",
    "applied moment",
    "applied shear",
    "required strength",
];
/// Headings of a test's result that a designer gives to the factored demand.
const RESULT_OR_DEMAND: &[&str] =
    &["M", "Mu", "Mmax", "moment", "ultimate moment", "V", "Vu", "Vmax", "ultimate shear"];

/// Something that a column can hold.
#[derive(Debug, Clone)]
pub struct Field {
    /// The public name.
    pub name: &'static str,
    /// Its name in words.
    pub label: &'static str,
    /// What it is to a row.
    pub role: Role,
    /// Its unit, unless it holds words.
    pub unit: Option<Unit>,
    /// Whether no case can be read without it.
    pub required: bool,
    /// Whether it is a strength of concrete, which may be given on any basis.
    pub is_strength: bool,
    /// The calculator's input that it is, if it is one.
    pub(super) input: Option<Input>,
    pub(super) keys: Vec<Key>,
    /// For the demand, the headings of further results, which an earlier batch may have written.
    pub(super) outputs: Vec<&'static str>,
}

/// What a field is to a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// An input of the case.
    Input,
    /// What a test gave.
    Measured,
    /// The group that a test belongs to.
    Programme,
    /// The design action.
    Demand,
    /// Which strength of the concrete the row gives.
    Basis,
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
    /// Another strength, from which the mean cylinder strength follows.
    Converted,
}

impl Field {
    /// A required number in `unit`, known by its name, its label and further headings.
    pub fn new(name: &'static str, label: &'static str, unit: Unit, synonyms: &[&str]) -> Self {
        let field = Self::optional(name, label, Role::Input, Some(unit));
        Self { required: true, ..field.known_as(KeyKind::Synonym, synonyms) }
    }

    /// The fields of a calculator. Its inputs come first, in their order.
    pub fn all(calculator: &Calculator) -> Vec<Self> {
        let result = &calculator.result;
        let measured = Self::optional(result.name, result.label, Role::Measured, Some(result.unit))
            .known_as(KeyKind::Own, &[result.symbol])
            .known_as(KeyKind::Synonym, result.synonyms)
            .known_as(KeyKind::Synonym, MEASURED);
        let programme = Self::optional("programme", "Test programme", Role::Programme, None)
            .known_as(KeyKind::Own, &["program"])
            .known_as(KeyKind::Synonym, PROGRAMME);
        let mut fields: Vec<Self> = calculator.inputs.iter().map(Self::of_input).collect();
        for (field, input) in fields.iter_mut().zip(&calculator.inputs) {
            // A bar's force is its demand, although its result is a stress.
            let is_demand = calculator.checks.demand_inputs.contains(&input.name);
            if is_demand && !field.takes(result.unit) {
                field.keys.push(Key { text: key("demand"), kind: KeyKind::Synonym });
            }
        }
        let basis = Self::optional("fc_type", "Kind of strength", Role::Basis, None)
            .known_as(KeyKind::Synonym, BASIS);
        let basis = fields.iter().any(|field| field.is_strength).then_some(basis);
        fields.extend([measured, programme].into_iter().chain(basis));
        fields.extend(calculator.takes_demand().then(|| Self::demand(calculator)));
        fields
    }

    fn of_input(input: &Input) -> Self {
        let unit = input.choices().is_empty().then_some(input.unit);
        Self {
            required: input.need == Need::Required,
            is_strength: input.kind == Kind::Strength,
            input: Some(input.clone()),
            ..Self::optional(input.name, input.label, Role::Input, unit)
                .known_as(KeyKind::Own, &[input.symbol])
                .known_as(KeyKind::Synonym, input.synonyms)
        }
    }

    fn demand(calculator: &Calculator) -> Self {
        let unit = calculator.result.unit;
        let of_its_kind = match unit.dimension() {
            Dimension::Force => DEMANDED_FORCE,
            Dimension::Moment => DEMANDED_MOMENT,
            _ => &[],
        };
        // In grooves, Ed is the edge distance.
        let is_taken = calculator.inputs.iter().any(|input| input.synonyms.contains(&"Ed"));
        let effect: &[&str] = if is_taken || of_its_kind.is_empty() { &[] } else { &["Ed"] };
        let field = Self::optional("demand", "Design demand", Role::Demand, Some(unit));
        Self { outputs: calculator.all_details().map(|output| output.name).collect(), ..field }
            .known_as(KeyKind::Synonym, &[DEMAND, of_its_kind, effect].concat())
    }

    /// A field that is known by the headings of any calculator's demand.
    pub(super) fn any_demand(unit: Unit) -> Self {
        Self::new("demand", "", unit, &[DEMANDED_FORCE, DEMANDED_MOMENT, LIKE_A_DEMAND].concat())
    }

    /// A field that is known by the headings which a result shares with a demand.
    pub(super) fn result_or_demand(unit: Unit) -> Self {
        Self::new("", "", unit, RESULT_OR_DEMAND)
    }

    fn optional(name: &'static str, label: &'static str, role: Role, unit: Option<Unit>) -> Self {
        let (required, is_strength, keys, outputs) = Default::default();
        let stem = unit.and_then(|unit| stem(name, unit)).unwrap_or_default();
        Self { name, label, role, unit, required, is_strength, input: None, keys, outputs }
            .known_as(KeyKind::Name, &[name])
            .known_as(KeyKind::Own, &[stem, label])
    }

    fn known_as(mut self, kind: KeyKind, headings: &[&str]) -> Self {
        let keys = headings.iter().map(|heading| Key { text: key(heading), kind });
        self.keys.extend(keys.filter(|key| !key.text.is_empty()));
        self
    }

    /// Whether its cells only label a row, and so are written out as they are.
    pub fn is_label(&self) -> bool {
        matches!(self.role, Role::Programme | Role::Basis)
    }

    /// The units in which its column may be given.
    pub fn units(&self) -> Vec<Unit> {
        Unit::ALL.iter().copied().filter(|&unit| self.takes(unit)).collect()
    }

    pub(super) fn takes(&self, unit: Unit) -> bool {
        self.unit.is_some_and(|own| own.dimension() == unit.dimension())
    }

    /// Its choices, or none unless it is an input that has some.
    pub(super) fn choices(&self) -> &'static [Choice] {
        self.input.as_ref().map_or(&[], Input::choices)
    }

    /// The unit that its public name states.
    pub(super) fn named_unit(&self) -> Option<Unit> {
        self.unit.filter(|&unit| stem(self.name, unit).is_some())
    }
}

/// The place of the choice that `text` stands for, whatever its punctuation.
pub(super) fn choice(input: &Input, text: &str) -> Option<usize> {
    if let Ok(place) = input.read(text, input.unit) {
        return Some(place? as usize);
    }
    let wanted = Some(text).filter(|text| text.starts_with(char::is_alphabetic)).map(key)?;
    let means = |choice: &Choice| {
        [choice.name, choice.label].iter().chain(choice.synonyms).any(|word| key(word) == wanted)
    };
    input.choices().iter().position(means)
}

/// A public name without the unit at its end, if it has one there.
pub(super) fn stem(name: &str, unit: Unit) -> Option<&str> {
    let states_unit =
        |at: usize| unit != Unit::Plain && units_named(&name[at + 1..]).contains(&unit);
    name.match_indices('_').find(|&(at, _)| states_unit(at)).map(|(at, _)| &name[..at])
}
