//! Writing rows as CSV, and the template of a calculator.

use std::borrow::Cow;
use std::fmt::Write;

use super::Decimal;
use super::field::stem;
use crate::calculator::Calculator;
use crate::inputs::{Input, Need};
use crate::number::rounded;
use crate::units::{System, Unit};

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

/// Rows as CSV: with commas between cells, or with semicolons where the decimal mark is a comma. Text that a
/// spreadsheet would take for a formula gets an apostrophe before it.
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

/// Text is quoted for any separator, since a spreadsheet may part the file at another one than ours.
fn write_text(out: &mut String, text: &str) {
    let plain_number = || {
        text[1..].bytes().all(|byte| b"0123456789.,".contains(&byte))
            || text.parse::<f64>().is_ok_and(f64::is_finite)
    };
    let formula = text.starts_with(['=', '@', '\t', '\r'])
        || (text.starts_with(['+', '-']) && !plain_number());
    let guard = if formula { "'" } else { "" };
    if text.bytes().any(|byte| b",;\t\"\r\n".contains(&byte)) {
        out.extend(["\"", guard, &text.replace('"', "\"\""), "\""]);
    } else {
        out.extend([guard, text]);
    }
}

/// A table to fill in: a header and the worked example, then a guide to the columns.
pub fn template(calculator: &'static Calculator, system: System) -> [Vec<Vec<Value<'static>>>; 2] {
    let heading = |name: &str, own: Unit, unit: Unit| match stem(name, own).filter(|_| unit != own)
    {
        Some(stem) => format!("{stem} ({})", unit.symbol()),
        None => name.into(),
    };
    let example = |input: &Input| match (input.example, input.choices()) {
        (Some(value), []) => {
            input.unit.convert(value, input.unit_in(system)).map(|value| rounded(value, 4)).into()
        }
        (value, choices) => value
            .and_then(|value| choices.get(value as usize))
            .map_or("", |choice| choice.name)
            .into(),
    };
    let range = |input: &Input| match input.choices() {
        [] => format!(
            "{} to {}",
            input.show(input.limits[0], system),
            input.show(input.limits[1], system)
        ),
        choices => choices.iter().map(|choice| choice.name).collect::<Vec<_>>().join(", "),
    };
    let if_empty = |input: &Input| match input.need {
        Need::Required => "Required".into(),
        Need::Default(value) => format!("Taken as {}", input.show(value, system)),
        Need::Optional(assumed) => format!("Optional. {assumed}"),
    };
    let result = &calculator.result;
    let measured = heading(result.name, result.unit, result.unit.in_system(system));
    let line = |cells: [&str; 5]| cells.map(|text| Value::from(text.to_owned())).to_vec();
    let mut guide = vec![line(["Column", "Meaning", "Accepted", "If empty", "What to enter"])];
    let (mut header, mut row) = (vec![Value::from("id")], vec![Value::from("Example")]);
    for input in &calculator.inputs {
        let heading = heading(input.name, input.unit, input.unit_in(system));
        guide.push(line([&heading, input.label, &range(input), &if_empty(input), input.help]));
        header.push(heading.into());
        row.push(example(input));
    }
    guide.push(line([
        &measured,
        result.label,
        "",
        "Optional",
        "The measured result, to compare, calibrate or train.",
    ]));
    guide.push(line([
        "programme",
        "Test programme",
        "",
        "Optional",
        "The laboratory or series that a test belongs to.",
    ]));
    header.extend([measured.into(), "programme".into()]);
    row.extend([Value::Empty, Value::Empty]);
    [vec![header, row], guide]
}
