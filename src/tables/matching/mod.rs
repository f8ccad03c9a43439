//! Matching the columns of a sheet to fields.

mod claims;
mod doubts;
mod units;

use super::cell::Marks;
use super::head::Head;
use super::heading::{Heading, Stated, key};
use super::sheet::{Cell, Sheet, letters};
use super::{Column, ColumnChoice, Field, Options, Role, unit_name};
use crate::number::{Decimal, quoted};
use crate::typed::{Basis, MARGIN, units_named};
use crate::units::CUBE_FACTOR;
use crate::{Error, Result};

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

/// A matching while it is being made.
struct Matcher<'a> {
    sheet: &'a Sheet,
    fields: &'a [Field],
    head: Head,
    headings: Vec<Heading>,
    columns: Vec<Column>,
}

impl Matching {
    pub fn new(sheet: &Sheet, fields: &[Field], options: &Options) -> Result<Self> {
        let mut matcher = Matcher::new(sheet, fields, &options.choices);
        for choice in &options.choices {
            matcher.follow(choice)?;
        }
        matcher.pass_specimen_names();
        matcher.award_fields();
        matcher.take_units_of_groups();
        matcher.settle_strength();
        let decimal = matcher.settle_decimals(options.decimal);
        if !options.only_tests {
            matcher.query_possible_demands();
        }
        matcher.query_stray_choices(options.only_tests);
        matcher.query_lookalikes();
        matcher.query_assumed_units(options.units);
        let Matcher { columns, head: Head { header, body, .. }, .. } = matcher;
        Ok(Self { columns, header, body, decimal })
    }

    /// The column that a person would call `wanted`.
    pub fn column_called(
        sheet: &Sheet,
        fields: &[Field],
        options: &Options,
        wanted: &str,
    ) -> Result<usize> {
        Matcher::new(sheet, fields, &options.choices).column_called(wanted)
    }

    /// The column that holds a field.
    pub fn column_of(&self, field: usize) -> Option<usize> {
        column_of(&self.columns, field)
    }
}

fn column_of(columns: &[Column], field: usize) -> Option<usize> {
    columns.iter().position(|column| column.field == Some(field))
}

impl<'a> Matcher<'a> {
    fn new(sheet: &'a Sheet, fields: &'a [Field], choices: &[ColumnChoice]) -> Self {
        let head = Head::find(sheet, fields, choices);
        let mut matcher = Self { sheet, fields, head, headings: Vec::new(), columns: Vec::new() };
        for (at, title) in matcher.head.titles.iter().enumerate() {
            let heading = title.heading();
            // What spreads into a column with no heading belongs to the column before it.
            let is_filled = |cell: Cell| match heading.as_str() {
                "" => !cell.own_text().is_empty(),
                _ => !cell.text.is_empty(),
            };
            let empty = !matcher.cells(at).any(is_filled);
            matcher.headings.push(Heading::new(&heading));
            let column = Column { letters: letters(at), heading, empty, ..Column::default() };
            matcher.columns.push(column);
        }
        matcher
    }

    /// The cells of a column, below the head.
    fn cells(&self, column: usize) -> impl Iterator<Item = Cell<'a>> + use<'a> {
        let sheet = self.sheet;
        (self.head.body..sheet.len()).map(move |row| sheet.cell(row, column))
    }

    /// The column that holds the first field of some kind.
    fn column_where(&self, is_wanted: impl Fn(&Field) -> bool) -> Option<usize> {
        column_of(&self.columns, self.fields.iter().position(is_wanted)?)
    }

    /// Applies a person's choice.
    fn follow(&mut self, choice: &ColumnChoice) -> Result<()> {
        let at = self.column_called(&choice.column)?;
        self.columns[at].settled = true;
        if choice.field.is_empty() {
            return Ok(());
        }
        let place = self.field_called(&choice.field)?;
        let field = &self.fields[place];
        if column_of(&self.columns, place).is_some() {
            return Err(Error::refused(format!("Two columns were chosen for {}.", field.name)));
        }
        if choice.basis.is_some() && !field.is_strength {
            return Err(Error::refused(format!("{} is no strength of concrete.", field.name)));
        }
        let named = units_named(&choice.unit);
        let is_chosen = |unit: &_| named.contains(unit) || unit_name(*unit) == choice.unit;
        let stated = match field.units().into_iter().find(is_chosen) {
            Some(unit) => Stated::Unit(unit),
            None if choice.unit.is_empty() => self.headings[at].unit(field),
            None => Stated::Other(choice.unit.clone()),
        };
        self.columns[at].hold(place, field, stated);
        self.columns[at].basis = choice.basis;
        Ok(())
    }

    /// The column with this heading or these letters: exactly so, or else in any spelling.
    fn column_called(&self, wanted: &str) -> Result<usize> {
        let places = |is_wanted: &dyn Fn(&str) -> bool| -> Vec<usize> {
            let is_called = |&at: &usize| {
                let Column { heading, letters, .. } = &self.columns[at];
                let by_letters = wanted.eq_ignore_ascii_case(&format!("@{letters}"));
                let by_heading = is_wanted(heading) || is_wanted(&self.head.titles[at].name);
                by_letters || by_heading
            };
            (0..self.columns.len()).filter(is_called).collect()
        };
        let mut found = places(&|text| text == wanted);
        if found.is_empty() {
            found = places(&|text| key(text) == key(wanted));
        }
        let count = match found[..] {
            [at] => return Ok(at),
            [] => "no column",
            _ => "several columns",
        };
        Err(Error::refused(format!(
            "The table has {count} {}. Give a heading, or @ and the column's letter, such as @C.",
            quoted(wanted)
        )))
    }

    fn field_called(&self, name: &str) -> Result<usize> {
        let names: Vec<&str> = self.fields.iter().map(|field| field.name).collect();
        names.iter().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let (name, names) = (quoted(name), names.join(", "));
            Error::refused(format!("A column cannot hold {name}. Choose from {names}."))
        })
    }

    /// Laboratories head the names of specimens with the word that an input uses for their kind.
    fn pass_specimen_names(&mut self) {
        let Some(field) = self.fields.iter().find(|it| it.name == "specimen") else { return };
        let is_name = |cell: Cell| {
            let is_kind = field.choices().iter().any(|choice| key(cell.text).contains(choice.name));
            cell.text.is_empty() || (cell.text.contains(char::is_numeric) && !is_kind)
        };
        for at in 0..self.columns.len() {
            let column = &self.columns[at];
            let is_open = !column.settled && !column.empty && key(&column.heading) == field.name;
            if is_open && self.cells(at).all(is_name) {
                let note =
                    format!("{column} holds names, so it is not used as the input specimen.");
                (self.columns[at].settled, self.columns[at].note) = (true, Some(note));
            }
        }
    }

    /// A heading over several columns, such as "Sizes (in)", gives its unit to those without one.
    fn take_units_of_groups(&mut self) {
        for (column, title) in self.columns.iter_mut().zip(&self.head.titles) {
            if let Some(field) = column.field.filter(|_| column.assumed)
                && title.group.ends_with([')', ']'])
                && let Stated::Unit(unit) = Heading::new(&title.group).unit(&self.fields[field])
            {
                (column.unit, column.assumed) = (Some(unit), false);
            }
        }
    }

    /// Decides which strength of the concrete its column gives, unless a person has.
    fn settle_strength(&mut self) {
        let Some(at) = self.column_where(|field| field.is_strength) else { return };
        let measured = self.column_where(|field| field.role == Role::Measured);
        let beside_tests = measured.is_some_and(|measured| !self.columns[measured].empty);
        let column = &mut self.columns[at];
        if column.basis.is_some() {
            return;
        }
        let strength = self.headings[at].strength();
        column.basis = strength.basis(beside_tests);
        let group = &self.head.titles[at].group;
        let group_differs = strength == Default::default()
            && Heading::new(group).strength().basis(true) != Some(Basis::Cylinder);
        let meaning = match column.basis.filter(|_| !group_differs) {
            None => {
                column.basis = None;
                column.problem.get_or_insert(format!(
                    "Column {} does not say clearly which strength it gives. Say whether it is the \
                     mean of cylinders, the mean of cubes, or fck or f′c of cylinders.",
                    column.letters
                ));
                return;
            }
            Some(Basis::Cube) => {
                format!("the mean cube strength. The cylinder strength is {CUBE_FACTOR} of it")
            }
            Some(Basis::Characteristic) => {
                format!("the characteristic or specified strength. The mean is {MARGIN} MPa more")
            }
            Some(Basis::Cylinder) if strength.depends_on_table() => {
                "the measured strength, because it stands beside test results".into()
            }
            Some(Basis::Cylinder) => return,
        };
        column.note = Some(format!("{column} is read as {meaning}."));
    }

    /// A column's own numbers settle its decimal mark; where they do not, those of the whole file.
    /// Gives the mark of the file.
    fn settle_decimals(&mut self, chosen: Option<Decimal>) -> Option<Decimal> {
        // Between commas, a stray decimal comma must not turn every 1.234 into a thousand.
        let between_commas = self.sheet.separator == Some(b',');
        let trusted = |marks: Marks| {
            marks.settled().filter(|&decimal| decimal == Decimal::Point || !between_commas)
        };
        let mut of_file = Marks::default();
        for at in 0..self.columns.len() {
            if chosen.is_none() && self.columns[at].unit.is_some() {
                let marks = Marks::of(self.cells(at));
                self.columns[at].decimal = trusted(marks);
                of_file = of_file.and(marks);
            }
        }
        let decimal = chosen.or(trusted(of_file));
        for column in &mut self.columns {
            column.decimal = column.decimal.or(decimal);
        }
        decimal
    }
}
