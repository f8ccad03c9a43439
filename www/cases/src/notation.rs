//! Between what a person types, in their own units, and the text that is kept, in the unit of the input's name.

use bondline::inputs::{Input, Kind};
use bondline::number::{parse, rounded, significant};
use bondline::units::{CUBE_FACTOR, System, Unit};
use serde::{Deserialize, Serialize};

/// How far the mean strength lies above the characteristic one, in MPa.
const MARGIN: f64 = 8.0;

/// Which strength of the concrete is typed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// The mean cylinder strength, which is what the models take.
    #[default]
    Cylinder,
    /// The mean cube strength.
    Cube,
    /// The characteristic or specified cylinder strength.
    Characteristic,
}

impl Basis {
    /// Every basis.
    pub const ALL: [Self; 3] = [Self::Cylinder, Self::Cube, Self::Characteristic];

    /// Its name in a link.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cylinder => "cylinder",
            Self::Cube => "cube",
            Self::Characteristic => "characteristic",
        }
    }

    /// The basis called `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|basis| basis.name().eq_ignore_ascii_case(name))
    }
}

/// How one field is typed: `kept = typed × scale + offset`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Notation {
    /// The unit in which it is typed.
    pub unit: Unit,
    scale: f64,
    offset: f64,
}

impl Notation {
    /// For a quantity that is kept in `own` and typed in `unit`.
    pub fn new(own: Unit, unit: Unit) -> Self {
        Self { unit, scale: unit.convert(1.0, own).unwrap_or(1.0), offset: 0.0 }
    }

    /// For an input.
    pub fn of(input: &Input, system: System, basis: Basis) -> Self {
        let plain = Self::new(input.unit, input.unit_in(system));
        match (input.kind, basis) {
            (Kind::Strength, Basis::Cube) => Self { scale: plain.scale * CUBE_FACTOR, ..plain },
            (Kind::Strength, Basis::Characteristic) => Self { offset: MARGIN, ..plain },
            _ => plain,
        }
    }

    /// The text to keep for what was typed. What is no number is kept as it is, and so is its error.
    pub fn keep(self, typed: &str) -> String {
        match parse(typed) {
            // The margin must not turn an impossible strength into a possible one.
            Ok(value) if self.converts() && value <= 0.0 => significant(value * self.scale, 12),
            Ok(value) if self.converts() => significant(value * self.scale + self.offset, 12),
            _ => typed.into(),
        }
    }

    /// The text to show for what was kept: as it was typed if that can be told, or else to four digits.
    pub fn show(self, kept: &str) -> String {
        let Ok(value) = parse(kept) else { return kept.into() };
        let value = (value - self.offset) / self.scale;
        match rounded(value, 7) == rounded(value, 10) {
            true if !self.converts() => kept.into(),
            true => significant(value, 7),
            false => significant(value, 4),
        }
    }

    fn converts(self) -> bool {
        (self.scale, self.offset) != (1.0, 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bondline::calculators::ebr::EBR;

    fn notation(name: &str, system: System, basis: Basis) -> Notation {
        Notation::of(EBR.input(name).unwrap(), system, basis)
    }

    #[test]
    fn what_was_typed_comes_back() {
        let psi = notation("fc_MPa", System::Us, Basis::Cylinder);
        assert_eq!(psi.keep("5000"), "34.4737864658");
        assert_eq!([psi.show("34.4737864658"), psi.show("38")], ["5000", "5511"]);
        assert_eq!(notation("fc_MPa", System::Si, Basis::Cylinder).show("34.4737864658"), "34.47");
        assert_eq!(notation("bf_mm", System::Us, Basis::Cube).keep("2,5"), "63.5");
        assert_eq!(notation("tf_mm", System::Si, Basis::Cube).keep("1,"), "1,");
    }

    #[test]
    fn each_basis_gives_the_mean_cylinder_strength() {
        let kept = |basis, typed| notation("fc_MPa", System::Si, basis).keep(typed);
        assert_eq!([kept(Basis::Cube, "47.5"), kept(Basis::Characteristic, "30")], ["38", "38"]);
        assert_eq!(
            [kept(Basis::Cube, "C30/37"), kept(Basis::Characteristic, "-1")],
            ["C30/37", "-1"]
        );
    }
}
