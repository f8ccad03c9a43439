//! Finding the header of a sheet, and matching its columns to fields.

use serde::{Deserialize, Serialize};

use super::HEAD_ROWS;
use super::cell::{self, Decimal, Marks, is_blank};
use super::field::{Field, KeyKind};
use super::heading::{Heading, Stated, key, unit_named};
use super::sheet::{Sheet, letters};
use crate::number::quoted;
use crate::units::Unit;
use crate::{Error, Result};

/// One column of a table, and how it is read.
#[derive(Debug, Clone, Default)]
pub struct Column {
    /// Its letters in a spreadsheet.
    pub letters: String,
    /// Its heading, with what a row of units says in brackets.
    pub heading: String,
    /// The place of the field that it holds. Without one, it only passes through.
    pub field: Option<usize>,
    /// The unit of its numbers.
    pub unit: Option<Unit>,
    /// Whether nothing states the unit, so that the field's own is taken.
    pub assumed: bool,
    /// Whether none of its rows is filled.
    pub empty: bool,
    /// What must be settled before the table can be used.
    pub problem: Option<String>,
    /// What the reader should know about it.
    pub note: Option<String>,
    pub(super) decimal: Option<Decimal>,
}

/// A person's own choice for one column.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mend {
    /// The column's heading, or `@` and its letters.
    pub column: String,
    /// The name of the field that it holds. If this is empty, it only passes through.
    pub field: String,
    /// Its unit. If this is empty, the heading's or else the field's.
    pub unit: String,
}

/// The header of a sheet, matched to fields.
#[derive(Debug, Clone)]
pub(super) struct Matching {
    pub columns: Vec<Column>,
    /// The row of the header.
    pub header: usize,
    /// The first row of data.
    pub body: usize,
    /// The decimal mark of the file, if it shows one.
    pub decimal: Option<Decimal>,
}

/// A column's claim to a field. Claims order by their rank, the strongest first.
struct Claim {
    column: usize,
    field: usize,
    rank: (bool, KeyKind),
    stated: Stated,
}

/// The row that names the most fields, with their number. If none names two, the first row that is nearly full.
pub(super) fn header(sheet: &Sheet, fields: &[Field], mends: &[Mend]) -> (usize, usize) {
    let top = 0..sheet.len().min(HEAD_ROWS);
    let named = |row: usize| {
        let texts = || {
            sheet.cells(row).map(|cell| cell.text).filter(|text| text.contains(char::is_alphabetic))
        };
        let headings: Vec<Heading> = texts().map(Heading::new).collect();
        fields
            .iter()
            .filter(|field| headings.iter().any(|heading| heading.read(field).is_some()))
            .count()
            + mends.iter().filter(|mend| texts().any(|text| text == mend.column)).count()
    };
    let best = top.clone().rev().map(|row| (row, named(row))).max_by_key(|&(_, named)| named);
    best.filter(|&(_, named)| named >= 2).unwrap_or_else(|| {
        let filled = |row: usize| sheet.cells(row).filter(|cell| !cell.text.is_empty()).count();
        let most = top.clone().map(filled).max().unwrap_or(0);
        (top.into_iter().find(|&row| 3 * filled(row) >= 2 * most).unwrap_or(0), 0)
    })
}

impl Matching {
    pub fn new(
        sheet: &Sheet,
        fields: &[Field],
        mends: &[Mend],
        decimal: Option<Decimal>,
    ) -> Result<Self> {
        let (header, _) = header(sheet, fields, mends);
        // In a text file, cells beyond the header are a fault of their row. In a workbook they are further columns.
        let width = if sheet.separator.is_some() {
            sheet.written(header).min(sheet.widest())
        } else {
            sheet.widest()
        };
        let titles: Vec<&str> = (0..width).map(|column| sheet.cell(header, column).text).collect();
        let units = units_row(sheet, header, &titles);
        let body = header + 1 + usize::from(units.is_some());
        let columns = titles.iter().enumerate().map(|(index, title)| {
            let heading = match units.as_ref().map_or("", |units| units[index]) {
                "" => (*title).into(),
                unit => format!("{title} ({unit})"),
            };
            let empty = (body..sheet.len()).all(|row| sheet.cell(row, index).text.is_empty());
            Column { letters: letters(index), heading, empty, ..Column::default() }
        });
        let mut matching = Self { columns: columns.collect(), header, body, decimal };
        let headings: Vec<Heading> =
            matching.columns.iter().map(|column| Heading::new(&column.heading)).collect();
        let mut open = vec![true; width];
        for mend in mends {
            open[matching.mend(mend, &titles, &headings, fields)?] = false;
        }
        matching.pass_names(sheet, &mut open, fields);
        matching.claim(&headings, &open, fields);
        matching.suspect(sheet, &headings, &open, fields);
        matching.settle_decimals(sheet);
        Ok(matching)
    }

    /// The column that holds a field.
    pub fn column_of(&self, field: usize) -> Option<usize> {
        self.columns.iter().position(|column| column.field == Some(field))
    }

    /// Applies a person's choice, and returns the place of its column.
    fn mend(
        &mut self,
        mend: &Mend,
        titles: &[&str],
        headings: &[Heading],
        fields: &[Field],
    ) -> Result<usize> {
        let places = |is: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let named = |&at: &usize| {
                let column = &self.columns[at];
                is(&column.heading)
                    || is(titles[at])
                    || mend.column.eq_ignore_ascii_case(&format!("@{}", column.letters))
            };
            (0..titles.len()).filter(named).collect()
        };
        let exact = places(&|text| text == mend.column);
        let found =
            if exact.is_empty() { places(&|text| key(text) == key(&mend.column)) } else { exact };
        let [index] = found[..] else {
            let count = if found.is_empty() { "no column" } else { "several columns" };
            return Err(Error::refused(format!(
                "The table has {count} {}. Give a heading, or @ and the column's letter, such as @C.",
                quoted(&mend.column)
            )));
        };
        if mend.field.is_empty() {
            return Ok(index);
        }
        let field = fields
            .iter()
            .position(|field| field.name.eq_ignore_ascii_case(&mend.field))
            .ok_or_else(|| {
                let names: Vec<&str> = fields.iter().map(|field| field.name).collect();
                Error::refused(format!(
                    "A column cannot hold {}. Choose from {}.",
                    quoted(&mend.field),
                    names.join(", ")
                ))
            })?;
        if self.column_of(field).is_some() {
            return Err(Error::refused(format!(
                "Two columns were chosen for {}.",
                fields[field].name
            )));
        }
        let stated = match unit_named(&mend.unit).filter(|&unit| fields[field].takes(unit)) {
            Some(unit) => Stated::Unit(unit),
            None if mend.unit == "-" && fields[field].takes(Unit::Plain) => {
                Stated::Unit(Unit::Plain)
            }
            None if mend.unit.is_empty() => headings[index].unit(&fields[field]),
            None => Stated::Other(mend.unit.clone()),
        };
        self.columns[index].hold(field, &fields[field], stated);
        Ok(index)
    }

    /// Laboratories head the names of their specimens with the word that an input uses for their kind.
    fn pass_names(&mut self, sheet: &Sheet, open: &mut [bool], fields: &[Field]) {
        let Some(field) = fields.iter().find(|field| field.name == "specimen") else { return };
        for (index, column) in self.columns.iter_mut().enumerate() {
            let mut texts = (self.body..sheet.len()).map(|row| sheet.cell(row, index).text);
            let is_name =
                |text: &str| text.is_empty() || text.contains(|c: char| c.is_ascii_digit());
            let kind = || {
                texts
                    .clone()
                    .any(|text| field.choices.iter().any(|choice| key(text).contains(choice.name)))
            };
            if open[index]
                && !column.empty
                && key(&column.heading) == field.name
                && !kind()
                && texts.all(is_name)
            {
                open[index] = false;
                column.note = Some(format!(
                    "{column} holds names, so it is not used as the input {}.",
                    field.name
                ));
            }
        }
    }

    /// Gives each field to the column with the strongest claim. Equal claims are for a person to settle.
    fn claim(&mut self, headings: &[Heading], open: &[bool], fields: &[Field]) {
        let mut claims = Vec::new();
        for (column, heading) in headings.iter().enumerate().filter(|&(column, _)| open[column]) {
            for (field, reading) in
                fields.iter().enumerate().filter_map(|(at, field)| Some((at, heading.read(field)?)))
            {
                let rank = (matches!(reading.stated, Stated::Other(_)), reading.kind);
                claims.push(Claim { column, field, rank, stated: reading.stated });
            }
        }
        claims.sort_by_key(|claim| claim.rank);
        let holds =
            |claim: &Claim, columns: &[Column]| columns[claim.column].field == Some(claim.field);
        for claim in &claims {
            let field = &fields[claim.field];
            let tied = |same: &dyn Fn(&Claim) -> bool| {
                claims.iter().any(|other| {
                    same(other) && other.rank == claim.rank && holds(other, &self.columns)
                })
            };
            match (self.columns[claim.column].field, self.column_of(claim.field)) {
                (None, None) => {
                    self.columns[claim.column].hold(claim.field, field, claim.stated.clone())
                }
                (Some(held), None) if tied(&|other| other.column == claim.column) => {
                    let column = &mut self.columns[claim.column];
                    column.problem =
                        Some(format!("{column} could be {} or {}.", fields[held].name, field.name));
                }
                (None, Some(holder)) if !claim.rank.0 => {
                    let (tie, holder) = (
                        tied(&|other| other.field == claim.field),
                        self.columns[holder].to_string(),
                    );
                    let (holder, column) =
                        (holder.replacen('C', "c", 1), &mut self.columns[claim.column]);
                    if tie && field.name != "programme" {
                        column.problem =
                            Some(format!("{column} and {holder} could both be {}.", field.name));
                    } else if tie || field.name != "programme" {
                        column.note = Some(format!(
                            "{column} is not used: {} comes from {holder}.",
                            field.name
                        ));
                    }
                }
                _ => {}
            }
        }
        for column in
            self.columns.iter_mut().filter(|column| column.field.is_some() && column.note.is_some())
        {
            column.note = None;
        }
    }

    /// Marks the unused columns that look like a field which has no column.
    fn suspect(&mut self, sheet: &Sheet, headings: &[Heading], open: &[bool], fields: &[Field]) {
        let missing: Vec<&Field> = (0..fields.len())
            .filter(|&at| self.column_of(at).is_none())
            .map(|at| &fields[at])
            .collect();
        for (index, column) in self.columns.iter_mut().enumerate() {
            if !open[index] || column.field.is_some() || column.problem.is_some() {
                continue;
            }
            let mut top = (self.body..sheet.len()).take(HEAD_ROWS);
            let numeric =
                top.any(|row| cell::number(sheet.cell(row, index), Some(Decimal::Point)).is_ok());
            let fitting = || missing.iter().filter(|field| numeric || field.unit.is_none());
            if let Some(field) = fitting().find(|field| headings[index].misspells(field)) {
                column.problem = Some(format!(
                    "{column} is spelled nearly like {}. Say whether it is.",
                    field.name
                ));
            } else if let Some(field) = fitting().find(|field| headings[index].resembles(field)) {
                column.note = Some(format!("{column} looks like {}, but is not used.", field.name));
            }
        }
    }

    /// A column's own numbers settle its decimal mark; where they do not, those of the whole file.
    fn settle_decimals(&mut self, sheet: &Sheet) {
        let marks = |(index, column): (usize, &Column)| match column.unit {
            Some(_) if self.decimal.is_none() => {
                Marks::of((self.body..sheet.len()).map(|row| sheet.cell(row, index)))
            }
            _ => Marks::default(),
        };
        let marks: Vec<Marks> = self.columns.iter().enumerate().map(marks).collect();
        // Between commas, a stray decimal comma must not turn every 1.234 into a thousand.
        let trusted =
            |decimal: &Decimal| *decimal == Decimal::Point || sheet.separator != Some(b',');
        self.decimal = self.decimal.or(marks
            .iter()
            .fold(Marks::default(), |all, &own| all.and(own))
            .settled()
            .filter(trusted));
        for (column, marks) in self.columns.iter_mut().zip(marks) {
            column.decimal = marks.settled().filter(trusted).or(self.decimal);
        }
    }
}

impl Column {
    pub(super) fn hold(&mut self, place: usize, field: &Field, stated: Stated) {
        (self.field, self.unit, self.problem) = (Some(place), field.unit, None);
        match stated {
            Stated::Nothing => self.assumed = field.names_unit(),
            Stated::Unit(unit) => self.unit = Some(unit),
            Stated::Other(text) => {
                let units: Vec<&str> = field
                    .units()
                    .iter()
                    .map(|unit| unit.symbol())
                    .filter(|s| !s.is_empty())
                    .collect();
                let (text, units) = (quoted(&text), units.join(", "));
                self.problem = Some(format!(
                    "{self} gives {} in {text}. Its unit must be one of {units}.",
                    field.name
                ));
            }
        }
    }
}

impl std::fmt::Display for Column {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Column {}", self.letters)?;
        if self.heading.is_empty() { Ok(()) } else { write!(f, " {}", quoted(&self.heading)) }
    }
}

/// What the row below the header says about each column, if it names a unit and holds no number.
fn units_row<'a>(sheet: &'a Sheet, header: usize, titles: &[&str]) -> Option<Vec<&'a str>> {
    let row = Some(header + 1).filter(|&row| row < sheet.len())?;
    let unit = |(column, title): (usize, &&str)| {
        let text = sheet.cell(row, column).text;
        let bare = text
            .strip_prefix(['(', '['])
            .and_then(|text| text.strip_suffix([')', ']']))
            .unwrap_or(text)
            .trim();
        if is_blank(bare) || text == *title { "" } else { bare }
    };
    let units: Vec<&str> = titles.iter().enumerate().map(unit).collect();
    let numbers = sheet.cells(row).any(|cell| cell::number(cell, Some(Decimal::Point)).is_ok());
    (!numbers && units.iter().any(|text| unit_named(text).is_some())).then_some(units)
}
