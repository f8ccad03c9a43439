//! Reading a plain table of a few numeric columns, such as a load-deflection curve.

use super::cell::{self, Decimal, Marks};
use super::heading::{Heading, Stated};
use super::matching::{self, Column, Matching};
use super::sheet::{Cell, Sheet, letters};
use super::{Field, Options};
use crate::{Error, Result};

/// The columns of a plain numeric table.
#[derive(Debug, Clone, PartialEq)]
pub struct Numbers {
    /// One column for each field, in the field's unit.
    pub columns: Vec<Vec<f64>>,
    /// What was assumed about order and units, each in a sentence.
    pub notes: Vec<String>,
}

/// Reads one column for each field: by its heading, else by its unit, else by its place in a table with no other
/// columns. Any bad cell is an error that names its row and column.
pub fn read_numbers(bytes: &[u8], fields: &[Field], options: &Options) -> Result<Numbers> {
    let score = |top: &Sheet| matching::header(top, fields, &options.mends).1;
    let mut sheet = Sheet::read(bytes, options.max_rows, options.sheet.as_deref(), &score)?;
    if sheet.widest() == 1 {
        sheet = parted_at_spaces(&sheet, options.max_rows)?;
    }
    let numbers = |row| {
        sheet.cells(row).filter(|&cell| cell::number(cell, Some(Decimal::Point)).is_ok()).count()
    };
    let bare = numbers(0) >= fields.len();
    let (mut columns, body) = if bare {
        (
            (0..sheet.widest())
                .map(|at| Column { letters: letters(at), ..Column::default() })
                .collect(),
            0,
        )
    } else {
        let matching = Matching::new(&sheet, fields, &options.mends, options.decimal)?;
        (matching.columns, matching.body)
    };
    let mut notes = sheet.notes.clone();
    let places = (0..fields.len()).map(|field| place(&mut columns, fields, field, &mut notes));
    let places: Vec<usize> = places.collect::<Result<_>>()?;
    if let Some(problem) = columns.iter().find_map(|column| column.problem.clone()) {
        return Err(Error::refused(problem));
    }
    let rows = body..sheet.len();
    if let Some(row) = rows.clone().find(|&row| sheet.cells(row).len() > columns.len()) {
        return Err(Error::refused(format!(
            "Row {} has more cells than the header.",
            sheet.number(row)
        )));
    }
    let marks = Marks::of(
        rows.clone()
            .flat_map(|row| places.iter().map(move |&at| (row, at)))
            .map(|(row, at)| sheet.cell(row, at)),
    );
    let decimal = options.decimal.or(marks.settled());
    let read = |row: usize, at: usize, field: &Field| {
        let value = cell::number(sheet.cell(row, at), decimal).and_then(|(value, own)| {
            let converted = own
                .or(columns[at].unit)
                .zip(field.unit)
                .and_then(|(from, to)| from.convert(value, to));
            converted.ok_or_else(|| format!("{} cannot be given in this unit.", field.label))
        });
        value.map_err(|cause| {
            Error::refused(format!(
                "Row {}, column {} ({}): {cause}",
                sheet.number(row),
                letters(at),
                field.name
            ))
        })
    };
    let values = places
        .iter()
        .zip(fields)
        .map(|(&at, field)| rows.clone().map(|row| read(row, at, field)).collect());
    Ok(Numbers { columns: values.collect::<Result<_>>()?, notes })
}

/// The column of one field, which is found by its unit or its place if no heading names it.
fn place(
    columns: &mut [Column],
    fields: &[Field],
    index: usize,
    notes: &mut Vec<String>,
) -> Result<usize> {
    let field = &fields[index];
    let named = columns.iter().position(|column| column.field == Some(index));
    let free: Vec<usize> = (0..columns.len()).filter(|&at| columns[at].field.is_none()).collect();
    let stated = |at: usize| Heading::new(&columns[at].heading).unit(field);
    let fitting: Vec<usize> =
        free.iter().copied().filter(|&at| matches!(stated(at), Stated::Unit(_))).collect();
    let at = match (named, &fitting[..], &free[..]) {
        (Some(at), ..) | (None, &[at], _) => at,
        (None, _, &[at, ..]) if columns.len() == fields.len() => at,
        _ => {
            return Err(Error::refused(format!(
                "The table needs one column headed {} ({}).",
                field.name, field.label
            )));
        }
    };
    if named.is_none() {
        let stated = stated(at);
        columns[at].hold(index, field, stated);
    }
    let column = &columns[at];
    if named.is_none() || column.assumed {
        let unit = column.unit.map_or("", |unit| unit.symbol());
        notes.push(format!("{column} is read as {}, in {unit}.", field.label.to_lowercase()));
    }
    Ok(at)
}

/// Testing machines often part their columns with spaces.
fn parted_at_spaces(lines: &Sheet, max_rows: usize) -> Result<Sheet> {
    let mut sheet = Sheet::new(max_rows, Some(b' '));
    for row in 0..lines.len() {
        let line = lines.cell(row, 0).text.replace(" (", "(").replace(" [", "[");
        sheet.push(
            lines.number(row) as u32,
            line.split_whitespace().map(|text| Cell { text, numeric: false }),
        )?;
    }
    Ok(sheet)
}
