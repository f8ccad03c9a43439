//! The ways in which units are written.

use std::sync::LazyLock;

use super::{FEET_MARKS, INCH_MARKS};
use crate::units::{System, Unit};

/// Ways to write a unit besides its symbol, parted by spaces.
const SPELLINGS: &[(Unit, &str)] = &[
    (Unit::Millimetres, "millimetres millimeters"),
    (Unit::Metres, "metres meters"),
    (Unit::Micrometres, "micron microns"),
    (Unit::Inches, "inch inches \""),
    (Unit::Feet, "foot feet '"),
    (Unit::Mils, "mils thou"),
    (Unit::Megapascals, "N/mm2 MN/m2"),
    (Unit::Gigapascals, "kN/mm2"),
    (Unit::Kilopascals, "kN/m2"),
    (Unit::Psi, "lbf/in2 lb/in2"),
    (Unit::Ksi, "kip/in2 kips/in2"),
    (Unit::Msi, "Mpsi"),
    (Unit::KilogramsPerSquareCentimetre, "kg/cm2 kp/cm2 ksc"),
    (Unit::Kips, "kips"),
    (Unit::Pounds, "lb lbs"),
    (Unit::NewtonsPerMetre, "J/m2"),
    (Unit::NewtonsPerMillimetre, "kJ/m2"),
    (Unit::PoundsPerInch, "lb/in"),
    (Unit::SquareMillimetres, "sq.mm"),
    (Unit::SquareInches, "sq.in"),
    (Unit::KipFeet, "kips-ft k-ft ft-kip ft-kips ft-k"),
    (Unit::KipInches, "kips-in k-in in-kip in-kips in-k"),
    (Unit::PoundFeet, "lb-ft ft-lb ft-lbs ft-lbf"),
    (Unit::PoundInches, "lb-in in-lb in-lbs in-lbf"),
    (Unit::Degrees, "deg degree degrees"),
    (Unit::Plain, "fraction"),
    (Unit::Percent, "pct percent wt% wt_pct"),
    (Unit::Days, "day days"),
];

/// One way to write a unit.
struct Spelling {
    letters: String,
    has_slash: bool,
    unit: Unit,
}

static ALL: LazyLock<Vec<Spelling>> = LazyLock::new(|| {
    let mut all = Vec::new();
    let symbols = Unit::ALL.iter().map(|&unit| (unit, unit.symbol()));
    for (unit, texts) in symbols.chain(SPELLINGS.iter().copied()) {
        for text in texts.split_whitespace() {
            all.push(Spelling { letters: letters(text), has_slash: text.contains('/'), unit });
        }
    }
    all
});

/// The units that `text` may name, whatever its letter case and punctuation. There can be several:
/// `N_m` is both a moment and an energy for each area.
pub fn units_named(text: &str) -> Vec<Unit> {
    if text.is_empty() {
        return Vec::new();
    }
    let (wanted, has_slash) = (letters(text), text.contains('/'));
    let fits = |it: &&Spelling| it.letters == wanted && (it.has_slash || !has_slash);
    ALL.iter().filter(fits).map(|it| it.unit).collect()
}

/// The unit that `text` names, if it measures what `other` does.
pub fn unit_like(text: &str, other: Unit) -> Option<Unit> {
    units_named(text).into_iter().find(|unit| unit.dimension() == other.dimension())
}

/// Whether only US practice uses `unit`.
pub(crate) fn is_us(unit: Unit) -> bool {
    let is_si = |unit: Unit| unit.in_system(System::Us) != unit;
    let has_si_unit = Unit::ALL.iter().any(|it| it.dimension() == unit.dimension() && is_si(*it));
    has_si_unit && !is_si(unit)
}

/// `text` in lower case, without punctuation, and with one form of each sign.
fn letters(text: &str) -> String {
    let mut letters = String::new();
    for letter in text.chars() {
        match letter {
            '²' => letters.push('2'),
            '³' => letters.push('3'),
            '⁴' => letters.push('4'),
            'µ' | 'μ' => letters.push('u'),
            '%' | '°' => letters.push(letter),
            _ if FEET_MARKS.contains(&letter) => letters.push('\''),
            _ if INCH_MARKS.contains(&letter) => letters.push('"'),
            _ if letter.is_alphanumeric() => letters.push(letter.to_ascii_lowercase()),
            _ => {}
        }
    }
    letters.replace("''", "\"")
}
