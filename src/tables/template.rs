//! The table that a person fills in, and the guide to its columns.

use super::field::stem;
use super::{Decimal, Options, Table, Value, write_csv};
use crate::calculator::Calculator;
use crate::inputs::{Input, Need};
use crate::number::rounded;
use crate::units::{System, Unit};

/// One column of a template.
struct Entry {
    heading: String,
    example: Value<'static>,
    meaning: &'static str,
    accepted: String,
    if_empty: String,
    help: String,
}

/// A table to fill in: a header and the worked example, then a guide to the columns.
pub fn template(calculator: &'static Calculator, system: System) -> [Vec<Vec<Value<'static>>>; 2] {
    let (result, mut entries) = (&calculator.result, Vec::new());
    entries.extend(calculator.inputs.iter().map(|input| Entry::of_input(input, system)));
    let unit = result.unit.in_system(system);
    if calculator.takes_demand() {
        let heading = match unit {
            Unit::Plain => "demand".into(),
            unit => format!("demand ({})", unit.symbol()),
        };
        entries.push(Entry::optional(
            heading,
            "Design demand",
            "The design action, for a verdict.",
        ));
    }
    entries.push(Entry::optional(
        heading(result.name, result.unit, unit),
        result.label,
        "The measured result, to compare, calibrate or train.",
    ));
    entries.push(Entry::optional(
        "programme".into(),
        "Test programme",
        "The laboratory or series that a test belongs to.",
    ));

    let (mut header, mut row) = (vec![Value::from("id")], vec![Value::from("Example")]);
    let titles = ["Column", "Meaning", "Accepted", "If empty", "What to enter"];
    let mut guide = vec![titles.map(Value::from).to_vec()];
    for Entry { heading, example, meaning, accepted, if_empty, help } in entries {
        let line = [heading.clone(), meaning.into(), accepted, if_empty, help];
        guide.push(line.map(Value::from).to_vec());
        header.push(heading.into());
        row.push(example);
    }
    [vec![header, row], guide]
}

/// Whether a file is a template that nobody has filled in.
pub fn is_unfilled_template(bytes: &[u8]) -> bool {
    let is_template_of = |calculator: &'static Calculator, system: System| {
        let [cases, _] = template(calculator, system);
        let own = only_row(calculator, &write_csv(cases, Decimal::Point));
        only_row(calculator, bytes).is_some_and(|row| own == Some(row))
    };
    let mut calculators = crate::calculators::all().into_iter();
    calculators.any(|it| is_template_of(it, System::Si) || is_template_of(it, System::Us))
}

/// The filled cells of a table that has a single row.
fn only_row(calculator: &'static Calculator, bytes: &[u8]) -> Option<Vec<String>> {
    let table =
        Table::open(calculator, bytes, &Options { max_rows: 1, ..Options::default() }).ok()?;
    let cells = (0..table.columns().len()).map(|column| table.text(0, column).to_owned());
    (table.len() == 1).then(|| cells.filter(|text| !text.is_empty()).collect())
}

impl Entry {
    fn of_input(input: &Input, system: System) -> Self {
        let (unit, choices) = (input.unit_in(system), input.choices());
        let example = match input.example {
            None => Value::Empty,
            Some(place) if !choices.is_empty() => choices[place as usize].name.into(),
            Some(value) => input.unit.convert(value, unit).map(|value| rounded(value, 4)).into(),
        };
        let accepted = match choices {
            [] => input.limits.map(|limit| input.show(limit, system)).join(" to "),
            _ => choices.iter().map(|choice| choice.name).collect::<Vec<_>>().join(", "),
        };
        let if_empty = match input.need {
            Need::Required => match input.replaced_by {
                Some(other) => format!("Required, unless {other} is given"),
                None => "Required".into(),
            },
            Need::Default(value) => format!("Taken as {}", input.show(value, system)),
            Need::Optional(assumed) => format!("Optional. {}", system.reword(assumed)),
        };
        let (heading, help) = (heading(input.name, input.unit, unit), system.reword(input.help));
        Self { heading, example, meaning: input.label, accepted, if_empty, help }
    }

    fn optional(heading: String, meaning: &'static str, help: &str) -> Self {
        let (accepted, if_empty) = (String::new(), "Optional".into());
        Self { heading, example: Value::Empty, meaning, accepted, if_empty, help: help.into() }
    }
}

/// The heading for a `name` in its `own` unit, when the column is in `unit`.
fn heading(name: &str, own: Unit, unit: Unit) -> String {
    if unit == own {
        return name.into();
    }
    format!("{} ({})", stem(name, own).unwrap_or(name), unit.symbol())
}
