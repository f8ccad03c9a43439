//! Reading the number in a cell, with the decimal mark that its file uses.

use std::borrow::Cow;

use super::sheet::Cell;
use crate::number::{self, Decimal};
use crate::typed;
use crate::units::Unit;

/// What a cell holds in place of a formula whose result the workbook does not store.
pub(super) const UNCALCULATED: &str = "#UNCALCULATED";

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
            let (digits, _) = typed::split_unit(cell.text);
            let Some(last) = digits.rfind(['.', ',']) else { continue };
            let mark = char::from(digits.as_bytes()[last]);
            // A mark that comes twice parts thousands, so the other is the decimal mark.
            let comes_once = digits.find(mark) == Some(last);
            let seen =
                if (mark == '.') == comes_once { &mut marks.point } else { &mut marks.comma };
            *seen =
                *seen || (number::doubtful_mark(digits).is_none() && number::parse(digits).is_ok());
        }
        marks
    }

    pub fn and(self, other: Self) -> Self {
        Self { point: self.point || other.point, comma: self.comma || other.comma }
    }

    /// The mark, if the numbers show one and not the other.
    pub fn settled(self) -> Option<Decimal> {
        match (self.point, self.comma) {
            (true, false) => Some(Decimal::Point),
            (false, true) => Some(Decimal::Comma),
            _ => None,
        }
    }
}

/// Whether a cell says that there is no value.
pub(super) fn is_blank(text: &str) -> bool {
    ["", "-", "–", "—", "n/a", "na", "n.a."].iter().any(|blank| blank.eq_ignore_ascii_case(text))
}

/// Whether a cell holds a number, with or without a unit.
pub(super) fn is_number(cell: Cell) -> bool {
    typed::is_quantity(&narrow(cell.text))
}

/// The number in a cell, with the unit that is written beside it or else `usual`.
pub(super) fn measure(
    cell: Cell,
    usual: Unit,
    decimal: Option<Decimal>,
) -> Result<(f64, Unit), String> {
    if cell.text == UNCALCULATED {
        return Err(uncalculated());
    }
    let decimal = if cell.numeric { Some(Decimal::Point) } else { decimal };
    typed::measure(&narrow(cell.text), usual, decimal)
}

/// What is wrong with an [`UNCALCULATED`] cell.
pub(super) fn uncalculated() -> String {
    "It holds a formula whose result the file does not store. Recalculate the workbook in a \
     spreadsheet and save it, or type the value."
        .into()
}

/// `text` with plain letters for the wide ones that East Asian keyboards give.
fn narrow(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let narrowed = |letter: char| match letter {
        '！'..='～' => char::from_u32(letter as u32 - '！' as u32 + '!' as u32).unwrap_or(letter),
        _ => letter,
    };
    text.chars().map(narrowed).collect::<String>().into()
}
