//! Sets of a calculator's inputs.

use crate::calculator::Calculator;
use crate::expr::Program;
use crate::inputs::Input;

/// Some of a calculator's inputs, by their places.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct InputSet(u64);

impl InputSet {
    /// The inputs that any output of `program` reads.
    pub fn read_by(program: &Program) -> Self {
        Self(program.all_inputs_read())
    }

    /// For each output of `program`, the inputs that it reads.
    pub fn read_by_each(program: &Program) -> Vec<Self> {
        program.inputs_read().into_iter().map(Self).collect()
    }

    /// The inputs of `calculator` that pass `keep`, which is given each one's place too.
    pub fn those(calculator: &Calculator, keep: impl Fn(usize, &Input) -> bool) -> Self {
        let inputs = calculator.inputs.iter().enumerate();
        Self::at(inputs.filter(|&(place, input)| keep(place, input)).map(|(place, _)| place))
    }

    /// The inputs at the given places.
    pub fn at(places: impl IntoIterator<Item = usize>) -> Self {
        Self(places.into_iter().fold(0, |bits, place| bits | 1 << place))
    }

    /// The inputs that are in any of `sets`.
    pub fn union_of(sets: impl IntoIterator<Item = Self>) -> Self {
        sets.into_iter().fold(Self::default(), Self::with)
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn contains(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The places, in ascending order.
    pub fn places(self) -> impl Iterator<Item = usize> {
        let end = (u64::BITS - self.0.leading_zeros()) as usize;
        (0..end).filter(move |&place| self.contains(place))
    }
}
