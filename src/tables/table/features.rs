//! Further columns of tests, as features of a learner and inputs of its model.

use unicode_normalization::UnicodeNormalization;

use super::Table;
use super::leak::{Sample, repeats_result};
use crate::calculator::{Extra, MAX_CHOICES, features_of};
use crate::number::quoted;
use crate::numerics::stats;
use crate::tables::cell::{self, is_blank};
use crate::tables::heading::{Heading, key};
use crate::tables::sheet::Cell;
use crate::tables::{ColumnChoice, Decimal, Role, unit_name};
use crate::typed::{units_named, without_unit_of};
use crate::units::Unit;
use crate::{Error, Result};

/// Reads the columns called `headings` too. Each that is no input yet becomes an extra one of the
/// tables' calculator. Gives the expressions that hand them all to a learner.
pub fn add_features(tables: &mut [Table], headings: &[String]) -> Result<Vec<String>> {
    let mut features = Vec::new();
    for heading in headings {
        let Some(first) = tables.first() else { break };
        let name = match first.input_in(first.column_called(heading)?)? {
            Some(name) => name.to_owned(),
            None => add_extra(tables, heading)?,
        };
        features.extend(tables[0].calculator.input(&name).map(features_of).unwrap_or_default());
    }
    Ok(features)
}

/// Makes the column called `heading` an extra input, and gives its name.
fn add_extra(tables: &mut [Table], heading: &str) -> Result<String> {
    let places = tables.iter().map(|table| table.column_called(heading));
    let places = places.collect::<Result<Vec<usize>>>()?;
    let (calculator, column) = (tables[0].calculator, &tables[0].columns()[places[0]]);
    let (label, unit) = label_and_unit(&column.heading);
    let mut contents = Contents::default();
    for (table, &place) in tables.iter().zip(&places) {
        contents.add(table, place, unit)?;
    }
    let choices =
        contents.choices().map_err(|cause| Error::refused(format!("{column} {cause}")))?;

    let mut name =
        name_for(&column.heading).unwrap_or_else(|| format!("column_{}", column.letters));
    while calculator.uses_name(&name) {
        name += "_extra";
    }
    let (label, unit) = match (label, choices.is_empty()) {
        ("", _) => (name.as_str(), Unit::Plain),
        (label, true) => (label, unit),
        (_, false) => (column.heading.as_str(), Unit::Plain),
    };
    let chosen_unit = if choices.is_empty() { unit_name(unit) } else { "" };
    let extra =
        Extra { name: name.clone(), label: label.into(), unit: unit.symbol().into(), choices };
    let calculator = calculator.with_extras(&[&calculator.extras[..], &[extra]].concat())?;

    for (table, &place) in tables.iter_mut().zip(&places) {
        let mut options = table.options.clone();
        options.choices.retain(|choice| table.column_called(&choice.column) != Ok(place));
        options.choices.push(ColumnChoice {
            column: format!("@{}", table.columns()[place].letters),
            field: name.clone(),
            // A further table may give the column in another unit.
            unit: match label_and_unit(&table.columns()[place].heading).1 {
                own if unit != Unit::Plain && own != Unit::Plain => unit_name(own).into(),
                _ => chosen_unit.into(),
            },
            ..ColumnChoice::default()
        });
        *table = Table::matched(calculator, table.sheet.clone(), options)?;
    }
    Ok(name)
}

impl Table {
    /// The name of the input that a column holds, if any. What can be no feature is refused.
    fn input_in(&self, place: usize) -> Result<Option<&'static str>> {
        let column = &self.columns()[place];
        let names_result = || {
            let mut results = self.fields.iter().filter(|field| field.role == Role::Measured);
            !column.settled && results.any(|it| Heading::new(&column.heading).read(it).is_some())
        };
        let is_check_only = |name| self.calculator.input(name).is_some_and(|it| it.check_only);
        let cause = match self.field_of(column).map(|field| (field.role, field.name)) {
            Some((Role::Input, name)) if !is_check_only(name) => return Ok(Some(name)),
            None if !names_result() => return Ok(None),
            None | Some((Role::Measured, _)) => "is the result itself",
            Some((Role::Programme, _)) => "names the programmes, and a new site is none of them",
            Some((Role::Basis, _)) => "only says which kind of strength a row gives",
            Some((Role::Input | Role::Demand, _)) => "belongs to a design check, not to a test",
        };
        Err(Error::refused(format!("{column} cannot be a feature: it {cause}.")))
    }
}

/// What a column holds in the rows that are tests.
#[derive(Default)]
struct Contents {
    /// Each number, with its test.
    numbers: Vec<Sample>,
    /// The number of cells that hold something else.
    words: usize,
    /// The first few different texts, as they were first spelled.
    texts: Vec<String>,
}

impl Contents {
    fn add(&mut self, table: &Table, column: usize, unit: Unit) -> Result<()> {
        let (rows, heading) = (table.test_rows(), &table.columns()[column].heading);
        if rows.is_empty() {
            table.tests()?;
        }
        for row in rows {
            let (cell, (case, measured)) = (table.cell(row, column), table.test(row)?);
            if is_blank(cell.text) {
                continue;
            }
            let bare = Cell { text: without_unit_of(heading, cell.text), ..cell };
            let mut marks = [Decimal::Point, Decimal::Comma].into_iter();
            match marks.find_map(|mark| cell::measure(bare, unit, Some(mark)).ok()) {
                Some((number, _)) => self.numbers.push(Sample { number, measured, case }),
                None => self.words += 1,
            }
            let is_new = || self.texts.iter().all(|known| !is_same_choice(known, cell.text));
            if self.texts.len() <= MAX_CHOICES && is_new() {
                self.texts.push(cell.text.into());
            }
        }
        Ok(())
    }

    /// Its choices, or none if it holds numbers. An error finishes a sentence about the column.
    fn choices(mut self) -> Result<Vec<String>, String> {
        let numbers: Vec<f64> = self.numbers.iter().map(|sample| sample.number).collect();
        let is_numeric = numbers.len() > self.words;
        match &self.texts[..] {
            [] => Err("is empty, so nothing can be learned from it.".into()),
            [only, rest @ ..]
                if rest.is_empty() || (is_numeric && stats::is_constant(&numbers)) =>
            {
                Err(format!(
                    "is {} in every test, so nothing can be learned from it.",
                    quoted(only)
                ))
            }
            _ if !is_numeric && self.texts.len() > MAX_CHOICES => {
                Err(format!("holds neither numbers nor at most {MAX_CHOICES} different words."))
            }
            _ if !is_numeric => {
                self.texts.sort_by_key(|text| text.to_lowercase());
                Ok(self.texts)
            }
            _ if repeats_result(&self.numbers) => {
                Err("cannot be a feature: it is the result itself, rescaled or divided by inputs."
                    .into())
            }
            _ => Ok(Vec::new()),
        }
    }
}

/// Words are the same whatever their letter case and hyphens. A sign at either end counts.
fn is_same_choice(a: &str, b: &str) -> bool {
    let is_words =
        |text: &str| text.starts_with(char::is_alphabetic) && text.ends_with(char::is_alphanumeric);
    a.to_lowercase() == b.to_lowercase() || (is_words(a) && is_words(b) && key(a) == key(b))
}

/// A heading without the unit in brackets or after `_` at its end, and that unit. One that cannot
/// be converted stays in the label.
fn label_and_unit(heading: &str) -> (&str, Unit) {
    let bracket = heading.strip_suffix([')', ']']).and_then(|text| text.rsplit_once(['(', '[']));
    let parts = bracket.or(heading.rsplit_once('_'));
    let known = parts.and_then(|(label, unit)| Some((label.trim(), *units_named(unit).first()?)));
    known.filter(|(label, _)| !label.is_empty()).unwrap_or((heading, Unit::Plain))
}

/// A heading's ASCII letters and digits, with `_` between its words, if it starts with a letter.
fn name_for(heading: &str) -> Option<String> {
    let plain = heading.replace('%', " pct").replace(['µ', 'μ'], "u");
    let plain: String = plain.nfkd().filter(char::is_ascii).collect();
    let words = plain.split(|character: char| !character.is_ascii_alphanumeric());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    name.starts_with(|first: char| first.is_ascii_alphabetic()).then_some(name)
}
