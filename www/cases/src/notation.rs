//! Between what a person types, in their own units, and the text that is kept, in the unit of the
//! input's name.

use bondline::inputs::{Input, Kind};
use bondline::number::{parse, rounded, significant};
use bondline::typed::{self, Basis};
use bondline::units::{System, Unit};

/// How one field is typed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Notation {
    /// The unit in which it is typed, unless another follows the number.
    pub unit: Unit,
    /// The unit in which it is kept.
    own: Unit,
    basis: Basis,
    /// The least and the greatest value that may be typed, in the unit `own`.
    limits: [f64; 2],
}

impl Notation {
    /// For a quantity that is kept in `own` and typed in `unit`.
    pub fn new(own: Unit, unit: Unit) -> Self {
        Self { unit, own, basis: Basis::Cylinder, limits: [f64::MIN, f64::MAX] }
    }

    /// For an input.
    pub fn of(input: &Input, system: System, basis: Basis) -> Self {
        let basis = if input.kind == Kind::Strength { basis } else { Basis::Cylinder };
        Self { unit: input.unit_in(system), own: input.unit, basis, limits: input.limits }
    }

    /// The text to keep for what was typed. What is no number is kept as it is, with its error.
    pub fn keep(self, text: &str) -> String {
        let Ok((amount, unit)) = typed::measure(text, self.unit, None) else { return text.into() };
        let value = unit.convert(amount, self.own).unwrap_or(amount);
        match self.admits(value) {
            _ if self.is_plain(text) => text.into(),
            true => significant(self.basis.to_mean(value), 12),
            // The limits apply to what was typed: no margin makes an impossible strength possible.
            false if unit == self.unit => significant(value, 12),
            false => text.into(),
        }
    }

    /// The text to show for what was kept: as typed if that can be told, else to four digits.
    pub fn show(self, kept: &str) -> String {
        let value = match typed::value(kept, self.own) {
            Ok(value) if self.admits(value) => self.basis.of_mean(value),
            Ok(value) if parse(kept).is_ok() => value,
            _ => return kept.into(),
        };
        let value = self.own.convert(value, self.unit).unwrap_or(value);
        match rounded(value, 7) == rounded(value, 10) {
            true if self.is_plain(kept) => kept.into(),
            true => significant(value, 7),
            false => significant(value, 4),
        }
    }

    /// Whether `text` is a bare number that is kept as it is typed.
    fn is_plain(self, text: &str) -> bool {
        self.unit == self.own && self.basis == Basis::Cylinder && parse(text).is_ok()
    }

    fn admits(self, value: f64) -> bool {
        (self.limits[0]..=self.limits[1]).contains(&value)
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
    fn us_spellings_and_units_are_read_in_any_field() {
        let width = notation("bf_mm", System::Us, Basis::Cylinder);
        assert_eq!(["4 1/2", "1'-6\"", "50 mm"].map(|it| width.keep(it)), ["114.3", "457.2", "50"]);
        assert_eq!(notation("bf_mm", System::Si, Basis::Cylinder).keep("2\""), "50.8");
        let strength = notation("fc_MPa", System::Us, Basis::Characteristic);
        assert_eq!(["4,000", "4 ksi"].map(|it| strength.keep(it)), ["35.5790291727"; 2]);
        assert_eq!(Notation::new(Unit::Kilonewtons, Unit::Kips).keep("20 kN"), "20");
    }

    #[test]
    fn limits_apply_to_what_was_typed() {
        let basis = Basis::Characteristic;
        for (units, typed) in [(System::Us, "4"), (System::Si, "4 psi")] {
            let mut draft = crate::Draft { units, basis, ..crate::Draft::example(&EBR) };
            let strength = notation("fc_MPa", units, basis);
            draft.set("fc_MPa", strength.keep(typed));
            assert!(draft.case().unwrap_err().to_string().contains("Did you mean 4 ksi?"));
            assert_eq!(strength.show(draft.text("fc_MPa")), typed);
        }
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
