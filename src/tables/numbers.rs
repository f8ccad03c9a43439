//! Reading a plain table of a few numeric columns, such as a load-deflection curve.

use super::cell::{self, Marks, is_number};
use super::heading::{Heading, Stated};
use super::matching::Matching;
use super::sheet::{Cell, Sheet, letters};
use super::{Column, Field, Options, head};
use crate::units::Unit;
use crate::{Error, Result};

/// The columns of a plain numeric table.
#[derive(Debug, Clone)]
pub struct Numbers {
    /// One column for each field, in the field's unit.
    pub columns: Vec<Vec<f64>>,
    /// Where in the file each of them comes from.
    pub sources: Vec<Column>,
    /// What was assumed about order and units, each in a sentence.
    pub notes: Vec<String>,
}

/// Reads one column for each field: by its heading, else by its unit, else by its place in a table
/// with no other columns. Any bad cell is an error that names its row and column.
pub fn read_numbers(bytes: &[u8], fields: &[Field], options: &Options) -> Result<Numbers> {
    let score = |top: &Sheet| head::header(top, fields, &options.choices).1;
    let mut sheet = Sheet::read(bytes, options.max_rows, options.sheet.as_deref(), &score)?;
    if sheet.widest() == 1 {
        sheet = parted_at_spaces(&sheet, options.max_rows)?;
    }
    let (mut columns, body) = columns_and_body(&sheet, fields, options)?;
    let (mut notes, mut places) = (sheet.notes.clone(), Vec::new());
    for field in 0..fields.len() {
        places.push(place(&mut columns, fields, field, &mut notes)?);
    }
    if let Some(problem) = columns.iter().find_map(|column| column.problem.clone()) {
        return Err(Error::refused(problem));
    }
    let rows = body..sheet.len();
    if let Some(row) = rows.clone().find(|&row| sheet.cells(row).len() > columns.len()) {
        let number = sheet.number(row);
        return Err(Error::refused(format!("Row {number} has more cells than the header.")));
    }
    notes.extend(
        rows.clone()
            .any(|row| sheet.is_hidden(row))
            .then(|| "The workbook hides some rows. They are read with the others.".to_owned()),
    );

    let marks_of = |&at: &usize| Marks::of(rows.clone().map(|row| sheet.cell(row, at)));
    let marks = places.iter().map(marks_of).fold(Marks::default(), Marks::and);
    let decimal = options.decimal.or(marks.settled());
    let mut numbers = Numbers { columns: Vec::new(), sources: Vec::new(), notes };
    for (at, field) in places.into_iter().zip(fields) {
        let (mut source, mut values) = (columns[at].clone(), Vec::new());
        let (usual, own) = source.unit.zip(field.unit).unwrap_or((Unit::Plain, Unit::Plain));
        for row in rows.clone() {
            let located = |cause| {
                let (number, letters) = (sheet.number(row), letters(at));
                Error::refused(format!("Row {number}, column {letters} ({}): {cause}", field.name))
            };
            let (value, unit) =
                cell::measure(sheet.cell(row, at), usual, decimal).map_err(located)?;
            source.assumed &= unit == usual;
            values.push(unit.convert(value, own).unwrap_or(value));
        }
        numbers.columns.push(values);
        numbers.sources.push(source);
    }
    Ok(numbers)
}

/// The columns of a sheet that may have no header, and its first row of data.
fn columns_and_body(
    sheet: &Sheet,
    fields: &[Field],
    options: &Options,
) -> Result<(Vec<Column>, usize)> {
    let (first, _) = head::header(sheet, fields, &options.choices);
    if sheet.cells(first).filter(|&cell| is_number(cell)).count() < fields.len() {
        let matching = Matching::new(sheet, fields, options)?;
        return Ok((matching.columns, matching.body));
    }
    let bare = |at| Column { letters: letters(at), ..Column::default() };
    Ok(((0..sheet.widest()).map(bare).collect(), first))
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
        sheet.push(lines.number(row) as u32, line.split_whitespace().map(Cell::of))?;
    }
    Ok(sheet)
}
