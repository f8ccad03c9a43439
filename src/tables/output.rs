//! Writing rows as CSV.

use std::borrow::Cow;
use std::fmt::Write;

use super::Decimal;

/// One cell to write.
#[derive(Debug, Clone, PartialEq)]
pub enum Value<'a> {
    /// Nothing.
    Empty,
    /// A finite number.
    Number(f64),
    /// Text, which stays text.
    Text(Cow<'a, str>),
}

impl From<Option<f64>> for Value<'_> {
    fn from(number: Option<f64>) -> Self {
        number.filter(|number| number.is_finite()).map_or(Self::Empty, Self::Number)
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Text(text.into()) }
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Text(text.into()) }
    }
}

/// Rows as CSV: with commas between cells, or with semicolons where the decimal mark is a comma.
/// Text that a spreadsheet would take for a formula gets an apostrophe before it.
pub fn write_csv<'a>(rows: impl IntoIterator<Item = Vec<Value<'a>>>, decimal: Decimal) -> Vec<u8> {
    let separator = if decimal == Decimal::Comma { ';' } else { ',' };
    let mut out = String::new();
    for row in rows {
        for (column, value) in row.iter().enumerate() {
            out.extend((column > 0).then_some(separator));
            match value {
                Value::Empty => {}
                Value::Number(number) if decimal == Decimal::Comma => {
                    out.push_str(&number.to_string().replace('.', ","))
                }
                Value::Number(number) => write!(out, "{number}").expect("a string takes any text"),
                Value::Text(text) => write_text(&mut out, text),
            }
        }
        out.push('\n');
    }
    out.into_bytes()
}

/// Text is quoted for any separator, since a spreadsheet may part the file at another than ours.
fn write_text(out: &mut String, text: &str) {
    let plain_number = || {
        text[1..].bytes().all(|byte| b"0123456789.,".contains(&byte))
            || text.parse::<f64>().is_ok_and(f64::is_finite)
    };
    let formula = text.starts_with(['=', '@', '\t', '\r'])
        || (text.starts_with(['+', '-']) && !plain_number());
    let guard = if formula { "'" } else { "" };
    if text.bytes().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\r' | b'\n')) {
        out.extend(["\"", guard, &text.replace('"', "\"\""), "\""]);
    } else {
        out.extend([guard, text]);
    }
}
