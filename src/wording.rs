//! Sentences that name quantities, in the reader's units.

use crate::number::significant;
use crate::units::{System, Unit};

/// Words between two numbers that share the unit of the second.
const JOINTS: [&str; 4] = ["to", "and", "or", "×"];
/// US practice gives stresses from this many psi, such as those of steel and FRP, in ksi.
const LEAST_KSI: f64 = 30_000.0;

impl System {
    /// A text that was declared in SI, with each quantity such as `115 mm` or `12 to 65 MPa` in
    /// these units. It is not for texts that quote what a user typed.
    pub fn reword(self, text: &str) -> String {
        if self == Self::Si {
            return text.into();
        }
        let mut words: Vec<String> = text.split(' ').map(String::from).collect();
        for end in 1..words.len() {
            self.convert_quantity(&mut words[..=end]);
        }
        words.join(" ")
    }

    /// Converts the quantity whose unit is the last of `words`, if there is one.
    fn convert_quantity(self, words: &mut [String]) -> Option<()> {
        let (last, mut before) = words.split_last_mut()?;
        let symbol = last.trim_end_matches(['.', ',', ';', ':', ')', '?']);
        let own = *Unit::ALL.iter().find(|unit| unit.symbol() == symbol)?;
        let unit = self.unit_of(number(before.last()?)?, own);
        if unit == own {
            return None;
        }
        *last = last.replacen(symbol, unit.symbol(), 1);
        loop {
            let (word, rest) = before.split_last_mut()?;
            let converted = significant(own.convert(number(word)?, unit)?, 3);
            *word = word.replacen(word.trim_start_matches('('), &converted, 1);
            let (joint, rest) = rest.split_last_mut()?;
            if !JOINTS.contains(&joint.as_str()) {
                return Some(());
            }
            before = rest;
        }
    }

    /// The unit in which these units give a `value` that is held in `own`.
    pub fn unit_of(self, value: f64, own: Unit) -> Unit {
        match own.in_system(self) {
            Unit::Psi
                if own != Unit::Psi && own.convert(value.abs(), Unit::Psi) >= Some(LEAST_KSI) =>
            {
                Unit::Ksi
            }
            unit => unit,
        }
    }
}

/// A word as a number, which may follow a bracket and have commas between its thousands.
fn number(word: &str) -> Option<f64> {
    let digits = word.trim_start_matches('(');
    let is_number = digits.starts_with(|first: char| first.is_ascii_digit())
        && digits.ends_with(|last: char| last.is_ascii_digit());
    crate::number::plain(&digits.replace(',', "")).filter(|_| is_number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_are_converted_and_nothing_else() {
        for (si, us) in [
            ("Bonds up to 127 mm are unchecked.", "Bonds up to 5 in are unchecked."),
            ("Tests cover 12 to 65 MPa.", "Tests cover 1740 to 9430 psi."),
            ("Steel of 500 MPa (1,016 mm apart)", "Steel of 72.5 ksi (40 in apart)"),
            ("Code 1990, to 25.4 mm", "Code 1990, to 1 in"),
            ("More than 1.5 %, in N, mm and MPa", "More than 1.5 %, in N, mm and MPa"),
            ("As 4.536 kg, at 2400 kg/m³.", "As 10 lbm, at 150 lbm/ft³."),
            ("Already 4 in or 5 ksi", "Already 4 in or 5 ksi"),
        ] {
            assert_eq!(System::Us.reword(si), us);
            assert_eq!(System::Si.reword(si), si);
        }
    }
}
