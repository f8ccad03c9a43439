//! A stored value as the spreadsheet shows it, but with all of its digits.

use calamine::{DataRef, ExcelDateTime};

use crate::number::rounded;
use crate::tables::cell::UNCALCULATED;
use crate::tables::sheet::Cell;
use crate::typed::units_named;

/// The text of a cell.
#[derive(Debug, Clone, Default)]
pub(super) struct Shown {
    text: String,
    numeric: bool,
}

/// What a number format does to the meaning of a number.
pub(super) struct NumberFormat(Vec<Section>);

/// One of the parts that semicolons divide a format into.
struct Section {
    /// A condition such as `<1`, or nothing.
    condition: String,
    /// What is shown for a stored 1.
    scale: f64,
    /// The unit that is shown beside the number, known or not.
    beside: String,
}

impl Shown {
    pub fn new(value: &DataRef, format: Option<&NumberFormat>) -> Self {
        let text = match value {
            DataRef::Int(value) => return Self::number(*value as f64, format),
            DataRef::Float(value) => return Self::number(*value, format),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                text.clone()
            }
            DataRef::SharedString(text) => (*text).into(),
            DataRef::Bool(value) => value.to_string().to_uppercase(),
            DataRef::DateTime(date) => date_text(date),
            DataRef::Error(error) => error.to_string(),
            DataRef::Empty => String::new(),
        };
        Self { text, numeric: false }
    }

    pub fn uncalculated() -> Self {
        Self { text: UNCALCULATED.into(), numeric: false }
    }

    pub fn cell(&self) -> Cell<'_> {
        Cell { text: &self.text, numeric: self.numeric, spread: false }
    }

    fn number(stored: f64, format: Option<&NumberFormat>) -> Self {
        let section = format.and_then(|format| format.0.iter().find(|it| it.applies_to(stored)));
        let (scale, unit) = section.map_or((1.0, ""), |it| (it.scale, it.beside.as_str()));
        let value = if scale == 1.0 { stored } else { rounded(scale * stored, 15) };
        let gap = if unit.starts_with(char::is_alphabetic) { " " } else { "" };
        let text = if value == 0.0 || (1e-9..1e18).contains(&value.abs()) {
            format!("{value}{gap}{unit}")
        } else {
            format!("{value:e}{gap}{unit}")
        };
        Self { text, numeric: true }
    }
}

impl NumberFormat {
    pub fn new(code: &str) -> Self {
        let (mut sections, mut letters) = (Vec::new(), code.chars().peekable());
        while letters.peek().is_some() {
            sections.push(Section::read(&mut letters));
        }
        Self(sections)
    }
}

impl Section {
    /// Reads a format's `letters` up to the next semicolon.
    fn read(letters: &mut std::iter::Peekable<std::str::Chars>) -> Self {
        let mut section = Self { condition: String::new(), scale: 1.0, beside: String::new() };
        let (mut commas, mut has_digits, mut before) = (0, false, String::new());
        while let Some(letter) = letters.next() {
            match letter {
                ';' => break,
                '"' => section.beside.extend(letters.by_ref().take_while(|&it| it != '"')),
                '\\' => section.beside.extend(letters.next()),
                // The next letter only gives a width or fills the cell.
                '_' | '*' => drop(letters.next()),
                '[' => {
                    let inside: String = letters.by_ref().take_while(|&it| it != ']').collect();
                    if inside.starts_with(['<', '>', '=']) {
                        section.condition = inside;
                    } else if let Some(currency) = inside.strip_prefix('$') {
                        section.beside.extend(currency.split('-').next());
                    }
                }
                '%' => {
                    section.scale *= 100.0;
                    section.beside.push('%');
                }
                // G begins the word General.
                '0' | '#' | '?' | 'G' => {
                    (commas, has_digits) = (0, true);
                    before += &std::mem::take(&mut section.beside);
                }
                ',' if has_digits => commas += 1,
                _ => {}
            }
        }
        // Each comma after the last digit shows the number in thousands.
        section.scale /= libm::pow(1000.0, f64::from(commas));
        section.beside = unit_among(before.trim(), section.beside.trim(), has_digits).into();
        section
    }

    fn applies_to(&self, value: f64) -> bool {
        let limit = self.condition.trim_start_matches(['<', '>', '=']);
        let signs = &self.condition[..self.condition.len() - limit.len()];
        let Ok(limit) = limit.trim().parse::<f64>() else { return true };
        (signs.contains('<') && value < limit)
            || (signs.contains('>') && value > limit)
            || (signs.contains('=') && value == limit)
    }
}

/// The unit in the texts `before` and `after` a number. Any word after it counts, so that one which
/// is unknown is refused. One before it, such as Ø, is mostly a label.
fn unit_among<'a>(before: &'a str, after: &'a str, has_digits: bool) -> &'a str {
    let is_known = |text: &str| !units_named(text).is_empty();
    match after {
        _ if is_known(after) => after,
        _ if before.contains('%') || after.contains('%') => "%",
        _ if has_digits && after.contains(char::is_alphabetic) => after,
        _ if is_known(before) => before,
        _ => "",
    }
}

fn date_text(date: &ExcelDateTime) -> String {
    if !(0.0..3e6).contains(&date.as_f64()) {
        return "#####".into();
    }
    let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
    let day = format!("{year}-{month:02}-{day:02}");
    let time = format!("{hour:02}:{minute:02}:{second:02}");
    match (hour, minute, second) {
        _ if date.as_f64() < 1.0 => time,
        (0, 0, 0) => day,
        _ => format!("{day} {time}"),
    }
}
