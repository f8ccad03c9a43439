//! Reading the number in a cell, with the decimal mark that its file uses.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::heading::unit_named;
use super::sheet::Cell;
use crate::number;
use crate::units::Unit;

/// What parts a number's whole from its fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// Which decimal marks some numbers show beyond doubt.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Marks {
    point: bool,
    comma: bool,
}

impl Marks {
    pub fn of<'a>(cells: impl Iterator<Item = Cell<'a>>) -> Self {
        let mut marks = Self::default();
        for cell in cells.filter(|cell| !cell.numeric) {
            let (digits, _) = split_unit(cell.text);
            let Some(at) = digits.rfind(['.', ',']) else { continue };
            let mark = char::from(digits.as_bytes()[at]);
            // A mark that comes twice parts thousands, so the other is the decimal mark.
            let seen = if (mark == '.') == (digits.find(mark) == Some(at)) {
                &mut marks.point
            } else {
                &mut marks.comma
            };
            *seen = *seen || (doubtful_mark(digits).is_none() && number::parse(digits).is_ok());
        }
        marks
    }

    pub fn and(self, other: Self) -> Self {
        Self { point: self.point || other.point, comma: self.comma || other.comma }
    }

    /// The mark, if the numbers show one and not the other.
    pub fn settled(self) -> Option<Decimal> {
        (self.point != self.comma).then_some(if self.comma {
            Decimal::Comma
        } else {
            Decimal::Point
        })
    }
}

/// Whether a cell says that there is no value.
pub(super) fn is_blank(text: &str) -> bool {
    ["", "-", "–", "—", "n/a", "na", "n.a."].iter().any(|blank| blank.eq_ignore_ascii_case(text))
}

/// The number in a cell, with the unit that is written beside it.
pub(super) fn number(cell: Cell, decimal: Option<Decimal>) -> Result<(f64, Option<Unit>), String> {
    if !cell.text.is_ascii() {
        let plain: String = cell.text.nfkc().collect();
        // Raised digits fold into plain ones too, which would turn 10³ into 103.
        if plain != cell.text
            && !split_unit(cell.text)
                .0
                .contains(|c: char| c.is_numeric() && !('０'..='９').contains(&c) && !c.is_ascii())
        {
            return number(Cell { text: &plain, ..cell }, decimal);
        }
    }
    let (digits, unit) = split_unit(cell.text);
    let value = match (doubtful_mark(digits).filter(|_| !cell.numeric), decimal) {
        (Some(','), Some(Decimal::Comma)) => number::parse(&digits.replace(',', ".")),
        (Some(mark @ ','), Some(Decimal::Point)) | (Some(mark @ '.'), Some(Decimal::Comma)) => {
            number::parse(&digits.replace(mark, ""))
        }
        _ => number::parse(digits),
    };
    Ok((value?, unit))
}

/// The mark in a number such as `1,234`, which may part either thousands or decimals.
fn doubtful_mark(digits: &str) -> Option<char> {
    let digits = digits.trim_start_matches(['+', '-', '−']).as_bytes();
    let (whole, [mark, fraction @ ..]) = digits.split_last_chunk::<4>()?;
    let plain = (1..=3).contains(&whole.len())
        && whole[0] != b'0'
        && whole.iter().chain(fraction).all(u8::is_ascii_digit);
    (plain && b".,".contains(mark)).then_some(char::from(*mark))
}

/// `50 mm` as `50` and millimetres. Text that does not end in a unit stays whole.
fn split_unit(text: &str) -> (&str, Option<Unit>) {
    let start = text.find(|c: char| c == '%' || (c.is_alphabetic() && !"eE".contains(c)));
    match start.filter(|&at| at > 0).and_then(|at| Some((at, unit_named(&text[at..])?))) {
        Some((at, unit)) => (text[..at].trim_end(), Some(unit)),
        None => (text, None),
    }
}
