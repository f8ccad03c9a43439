//! Quantities as people type them: with a unit, as a fraction, or in feet and inches.
//!
//! ```
//! use bondline::{typed, units::Unit};
//!
//! assert_eq!(typed::value("1'-6\"", Unit::Inches), Ok(18.0));
//! assert_eq!(typed::value("4 1/2", Unit::Inches), Ok(4.5));
//! assert_eq!(typed::value("1,2 m", Unit::Millimetres), Ok(1200.0));
//! ```

mod fraction;
mod spelling;
mod strength;

pub(crate) use spelling::is_us;
pub use spelling::{unit_like, units_named};
pub use strength::{Basis, MARGIN};

use crate::number::{self, Decimal, quoted};
use crate::units::{Dimension, Unit};

/// The marks for feet and inches, as keyboards and word processors give them.
const FEET_MARKS: [char; 4] = ['\'', '’', '′', '‘'];
const INCH_MARKS: [char; 4] = ['"', '”', '″', '“'];
const INCHES_IN_A_FOOT: f64 = 12.0;

/// The value of `text` in `unit`. A number with no unit of its own is in `unit` already.
pub fn value(text: &str, unit: Unit) -> Result<f64, String> {
    let (amount, typed_unit) = measure(text, unit, None)?;
    Ok(typed_unit.convert(amount, unit).unwrap_or(amount))
}

/// The number in `text` and its unit: that which follows it, or else `usual`. The unit always
/// measures what `usual` does.
///
/// `decimal` settles numbers such as `4,000`. Without it, the comma parts thousands in a US unit,
/// and is queried in any other.
pub fn measure(text: &str, usual: Unit, decimal: Option<Decimal>) -> Result<(f64, Unit), String> {
    let text = text.trim();
    if usual.dimension() == Dimension::Length
        && let Some(inches) = feet_and_inches(text)
    {
        return Ok((inches, Unit::Inches));
    }
    let (digits, unit_text) = split_unit(text);
    let unit = match unit_like(unit_text, usual) {
        Some(unit) => unit,
        None if unit_text.is_empty() => usual,
        None => return Err(foreign_unit(text, usual)),
    };
    let decimal = decimal.or(is_us(unit).then_some(Decimal::Point));
    Ok((amount(digits, decimal)?, unit))
}

/// Whether `text` is a number, with or without a known unit.
pub fn is_quantity(text: &str) -> bool {
    let (digits, unit_text) = split_unit(text);
    let has_known_unit = unit_text.is_empty() || !units_named(unit_text).is_empty();
    (has_known_unit && amount(digits, Some(Decimal::Point)).is_ok())
        || feet_and_inches(text).is_some()
}

/// `50 mm` as `50` and `mm`. Text that does not begin with a number stays whole.
pub fn split_unit(text: &str) -> (&str, &str) {
    for (at, letter) in text.char_indices() {
        let following = &text[at + letter.len_utf8()..];
        let starts_unit = match letter {
            // An exponent.
            'e' | 'E' => false,
            // In 1'200 the mark parts thousands.
            _ if FEET_MARKS.contains(&letter) => !following.starts_with(char::is_numeric),
            _ => letter.is_alphabetic() || INCH_MARKS.contains(&letter) || "%°".contains(letter),
        };
        if starts_unit {
            let (digits, unit) = text.split_at(at);
            return if digits.contains(char::is_numeric) {
                (digits.trim_end(), unit)
            } else {
                (text, "")
            };
        }
    }
    (text, "")
}

/// `21 °C` as `21`, under a heading such as `Temp (°C)`. Any other text stays whole.
pub(crate) fn without_unit_of<'a>(heading: &str, text: &'a str) -> &'a str {
    let (digits, unit) = split_unit(text);
    let before_unit = heading.trim_end_matches([')', ']']).strip_suffix(unit);
    if before_unit.is_some_and(|rest| rest.ends_with(['(', '[', '_'])) { digits } else { text }
}

fn amount(digits: &str, decimal: Option<Decimal>) -> Result<f64, String> {
    number::parse_with(digits, decimal).or_else(|cause| fraction::value(digits).ok_or(cause))
}

/// A length such as `1'-6"`, `1' 6 1/2` or `1 ft 6 in`, in inches.
fn feet_and_inches(text: &str) -> Option<f64> {
    let (feet, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
    let rest = rest.trim_start();
    let after_word = || ["ft.", "ft", "feet", "foot"].iter().find_map(|it| rest.strip_prefix(it));
    let rest = rest.strip_prefix(FEET_MARKS).or_else(after_word)?;
    let (digits, unit_text) = split_unit(rest.trim_start_matches([' ', '-', '–']));
    let in_inches = unit_text.is_empty() || units_named(unit_text).contains(&Unit::Inches);
    let parts_thousands = digits.bytes().take_while(u8::is_ascii_digit).count() > 2;
    if !in_inches || parts_thousands {
        return None;
    }
    let inches = amount(digits, None).ok().filter(|it| (0.0..INCHES_IN_A_FOOT).contains(it))?;
    Some(INCHES_IN_A_FOOT * f64::from(feet.parse::<u16>().ok()?) + inches)
}

fn foreign_unit(text: &str, usual: Unit) -> String {
    let symbols: Vec<&str> = (Unit::ALL.iter())
        .filter(|unit| unit.dimension() == usual.dimension() && **unit != Unit::Plain)
        .map(|unit| unit.symbol())
        .collect();
    match usual {
        Unit::Plain => format!("{} is not a number.", quoted(text)),
        _ => format!("{} is not a number in {}.", quoted(text), symbols.join(", ")),
    }
}
