//! The head of a table: its header, and the rows of names or units above and below it.

use super::cell::{is_blank, is_number};
use super::heading::{Heading, words};
use super::sheet::{Cell, Sheet};
use super::{ColumnChoice, Field, HEAD_ROWS};
use crate::typed::units_named;
use crate::units::Unit;

/// The most rows above the header that belong to it.
const UPPER_ROWS: usize = 2;

/// The rows above a table's data.
#[derive(Debug, Clone)]
pub(super) struct Head {
    /// The row that names the most fields.
    pub header: usize,
    /// The first row of data.
    pub body: usize,
    /// What the head says of each column.
    pub titles: Vec<Title>,
}

/// What the head says of one column.
#[derive(Debug, Clone, Default)]
pub(super) struct Title {
    pub name: String,
    /// Its cell in a row of units, without brackets.
    pub unit: String,
    /// The heading of the group of columns that it belongs to.
    pub group: String,
}

/// The row that names the most fields, with their number. If none names two, the first row that is
/// nearly full.
pub(super) fn header(sheet: &Sheet, fields: &[Field], choices: &[ColumnChoice]) -> (usize, usize) {
    let top = 0..sheet.len().min(HEAD_ROWS);
    let scored = top.clone().rev().map(|row| (row, count_named(sheet, row, fields, choices)));
    if let Some(best) = scored.max_by_key(|&(_, named)| named).filter(|&(_, named)| named >= 2) {
        return best;
    }
    let most = top.clone().map(|row| own_texts(sheet, row).count()).max().unwrap_or(0);
    let is_nearly_full = |&row: &usize| 3 * own_texts(sheet, row).count() >= 2 * most;
    (top.into_iter().find(is_nearly_full).unwrap_or(0), 0)
}

fn count_named(sheet: &Sheet, row: usize, fields: &[Field], choices: &[ColumnChoice]) -> usize {
    let texts: Vec<&str> =
        own_texts(sheet, row).filter(|text| text.contains(char::is_alphabetic)).collect();
    let headings: Vec<Heading> = texts.iter().map(|text| Heading::new(text)).collect();
    let is_named = |field: &&Field| headings.iter().any(|heading| heading.read(field).is_some());
    let is_chosen = |choice: &&ColumnChoice| texts.contains(&choice.column.as_str());
    fields.iter().filter(is_named).count() + choices.iter().filter(is_chosen).count()
}

/// The texts of a row. One that is merged across columns comes once.
fn own_texts(sheet: &Sheet, row: usize) -> impl Iterator<Item = &str> {
    sheet.cells(row).map(Cell::own_text).filter(|text| !text.is_empty())
}

impl Head {
    pub fn find(sheet: &Sheet, fields: &[Field], choices: &[ColumnChoice]) -> Self {
        let (header, _) = header(sheet, fields, choices);
        // In a text file, cells beyond the header are a fault of their row. In a workbook they are
        // further columns.
        let width = match sheet.separator {
            Some(_) => sheet.written(header).min(sheet.widest()),
            None => sheet.widest(),
        };
        let title = |column| Title {
            name: sheet.cell(header, column).own_text().into(),
            ..Title::default()
        };
        let mut head = Self { header, body: header + 1, titles: (0..width).map(title).collect() };
        // A row of names and a row of units may both follow.
        while head.body < sheet.len().min(header + 3) && continues_head(sheet, head.body, fields) {
            head.add_lower_row(sheet, head.body, fields);
            head.body += 1;
        }
        for row in (header.saturating_sub(UPPER_ROWS)..header).rev() {
            let adjoins = sheet.number(header) - sheet.number(row) == header - row;
            if adjoins && !sheet.cells(row).any(is_number) {
                head.add_upper_row(sheet, row, fields);
            }
        }
        head
    }

    fn add_lower_row(&mut self, sheet: &Sheet, row: usize, fields: &[Field]) {
        let holds_units = own_texts(sheet, row).any(is_unit);
        for (column, title) in self.titles.iter_mut().enumerate() {
            let text = sheet.cell(row, column).text;
            if text.is_empty() || text == title.name {
                continue;
            }
            let is_named = Heading::new(&title.name).names_any(fields);
            let names_field = !is_unit(text) && Heading::new(text).names_any(fields);
            if names_field && !is_named {
                title.group = std::mem::replace(&mut title.name, text.into());
            } else if holds_units && !names_field {
                title.take_unit(text, fields);
            } else if !is_blank(text) {
                title.name = format!("{} {text}", title.name).trim_start().into();
            }
        }
    }

    fn add_upper_row(&mut self, sheet: &Sheet, row: usize, fields: &[Field]) {
        let count = own_texts(sheet, row).count();
        let holds_units = 2 * own_texts(sheet, row).filter(|text| is_unit(text)).count() > count;
        for (column, title) in self.titles.iter_mut().enumerate() {
            let cell = sheet.cell(row, column);
            if cell.text.is_empty() || cell.text == title.name {
                continue;
            }
            if holds_units {
                if title.unit.is_empty() && !title.name.is_empty() {
                    title.take_unit(cell.text, fields);
                }
            } else if !Heading::new(&title.name).names_any(fields) {
                title.complete(cell.own_text(), cell.text, fields);
            } else if title.group.is_empty() {
                title.group = cell.text.into();
            }
        }
    }

    /// The units that the head states outside the headings, each with its column: in a row of
    /// units, over a group of columns, or in a line such as "All sizes in inches".
    pub fn units_around(&self, sheet: &Sheet) -> Vec<(usize, Unit)> {
        let mut found = Vec::new();
        for row in (0..self.body).filter(|&row| row != self.header) {
            for (column, cell) in sheet.cells(row).enumerate() {
                found.extend(units_told(cell.own_text()).into_iter().map(|unit| (column, unit)));
            }
        }
        found
    }
}

impl Title {
    /// Its name, with its unit in brackets unless the name ends with that already.
    pub fn heading(&self) -> String {
        let repeats_unit =
            self.name.ends_with([')', ']']) && words(&self.name).ends_with(&words(&self.unit));
        if self.unit.is_empty() || repeats_unit {
            return self.name.clone();
        }
        format!("{} ({})", self.name, self.unit)
    }

    /// Takes its cell in a row of units. A dash there only matters where percentages are usual.
    fn take_unit(&mut self, cell: &str, fields: &[Field]) {
        let (unit, heading) = (unbracketed(cell), Heading::new(&self.name));
        let is_share = |it: &Field| it.unit == Some(Unit::Percent) && heading.read(it).is_some();
        if !is_blank(unit) || fields.iter().any(is_share) {
            self.unit = unit.into();
        }
    }

    /// Completes a name that is no field's with the cell above it. Of a cell that is merged across
    /// columns, all `show` the text, and only the first has it as its `own`.
    fn complete(&mut self, own: &str, shown: &str, fields: &[Field]) {
        let joined = format!("{shown} {}", self.name);
        if self.name.is_empty() {
            self.name = own.into();
        } else if Heading::new(&joined).names_any(fields) {
            self.name = joined;
        } else if self.group.is_empty() {
            self.group = shown.into();
        }
    }
}

/// Whether a row below the header holds no number, but a unit or the name of a numeric field.
fn continues_head(sheet: &Sheet, row: usize, fields: &[Field]) -> bool {
    let names_number = |text: &str| {
        let heading = Heading::new(text);
        // A single letter is as likely the name of a case.
        text.len() > 1 && fields.iter().any(|it| it.unit.is_some() && heading.read(it).is_some())
    };
    !sheet.cells(row).any(is_number)
        && own_texts(sheet, row).any(|text| is_unit(text) || names_number(text))
}

fn is_unit(text: &str) -> bool {
    !units_named(text).is_empty()
}

fn unbracketed(text: &str) -> &str {
    let inside = text.strip_prefix(['(', '[']).and_then(|text| text.strip_suffix([')', ']']));
    inside.unwrap_or(text).trim()
}

/// The units that a text announces: alone, in brackets, or after "in" or "units".
fn units_told(text: &str) -> Vec<Unit> {
    let mut units = units_named(text);
    for bracket in text.split(['(', '[']).skip(1) {
        units.extend(units_named(bracket.split([')', ']']).next().unwrap_or_default()));
    }
    for pair in words(text).windows(2) {
        if ["in", "unit", "units"].contains(&pair[0].as_str()) {
            units.extend(units_named(&pair[1]));
        }
    }
    units
}
