//! Reading and writing Excel workbooks.

mod markup;
mod merges;
mod shown;
mod write;

pub use write::write_xlsx;

use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::sheet::{Sheet, too_many};
use super::{HEAD_ROWS, MAX_BYTES, MAX_COLUMNS, check_size};
use crate::number::quoted;
use crate::{Error, Result};
use markup::Markup;
use merges::Merges;
use shown::{NumberFormat, Shown};

/// The most sheets of a workbook in which a table is looked for.
const MAX_SHEETS: usize = 100;

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;
type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Reads the sheet called `tab`, or else the first whose top rows `score` best.
pub(super) fn read(
    bytes: &[u8],
    max_rows: usize,
    tab: Option<&str>,
    score: &dyn Fn(&Sheet) -> usize,
) -> Result<Sheet> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    check_unpacked_size(&mut archive)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let names = visible_sheets(&book)?;
    let (chosen, notes) = match tab {
        Some(tab) => (sheet_called(tab, &names)?, Vec::new()),
        None => best_sheet(&mut book, &names, score)?,
    };
    let name = &names[chosen];
    let markup = Markup::read(&mut archive, name)?;
    let merges = Merges::new(book.merge_cells_by_sheet_name(name).map_err(damaged)?);
    let mut sheet = Sheet::new(max_rows, None);
    fill(&mut sheet, &mut book, name, &markup, merges, usize::MAX)?;
    (sheet.hidden_rows, sheet.hidden_columns) = (markup.hidden_rows, markup.hidden_columns);
    (sheet.tabs, sheet.tab, sheet.notes) = (names, chosen, notes);
    Ok(sheet)
}

/// Unpacks every part once without keeping it, because the sizes that an archive declares may be
/// wrong.
fn check_unpacked_size(archive: &mut Archive) -> Result<()> {
    let mut total = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        check_size(part.size().saturating_add(total))?;
        total += std::io::copy(&mut part.take(MAX_BYTES as u64 + 1), &mut std::io::sink())
            .map_err(damaged)?;
        check_size(total)?;
    }
    Ok(())
}

fn visible_sheets(book: &Book) -> Result<Vec<String>> {
    let names: Vec<String> = (book.sheets_metadata().iter())
        .filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible)
        .map(|it| it.name.clone())
        .collect();
    if names.len() > MAX_SHEETS { Err(too_many(MAX_SHEETS, "sheets")) } else { Ok(names) }
}

fn sheet_called(tab: &str, names: &[String]) -> Result<usize> {
    names.iter().position(|name| name.to_lowercase() == tab.to_lowercase()).ok_or_else(|| {
        let (tab, names) = (quoted(tab), names.join(", "));
        Error::refused(format!("The workbook has no sheet {tab}. It has {names}."))
    })
}

/// The place of the sheet that scores best, and a note on each other one that has a table.
fn best_sheet(
    book: &mut Book,
    names: &[String],
    score: &dyn Fn(&Sheet) -> usize,
) -> Result<(usize, Vec<String>)> {
    let mut scores = Vec::new();
    for name in names {
        let mut top = Sheet::new(HEAD_ROWS, None);
        let read = fill(&mut top, book, name, &Markup::default(), Merges::default(), HEAD_ROWS);
        scores.push((read.is_ok() && top.len() > 0).then(|| score(&top)));
    }
    let best = (0..names.len()).rev().max_by_key(|&at| scores[at]);
    let best = best.ok_or_else(|| damaged("it has no sheet"))?;
    let mut notes = Vec::new();
    for other in (0..names.len()).filter(|&at| at != best && scores[at] > Some(0)) {
        let (read, other) = (quoted(&names[best]), quoted(&names[other]));
        notes.push(format!("Sheet {read} was read. Sheet {other} has a table too."));
    }
    Ok((best, notes))
}

/// Adds the rows of the worksheet called `name` to `sheet`, until that has `enough`.
fn fill(
    sheet: &mut Sheet,
    book: &mut Book,
    name: &str,
    markup: &Markup,
    mut merges: Merges,
    enough: usize,
) -> Result<()> {
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
    let formats: Vec<NumberFormat> = (reader.styles().iter())
        .map(|style| style.number_format.as_ref().map_or("", |format| &format.format_code))
        .map(NumberFormat::new)
        .collect();
    let (mut current_row, mut cells, mut count) = (0, Vec::new(), 0);
    while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
        let (row, column) = cell.get_position();
        count += 1;
        let shown = match cell.get_value() {
            _ if markup.is_uncalculated(count) => Shown::uncalculated(),
            DataRef::Empty => continue,
            value => Shown::new(value, formats.get(style)),
        };
        if row < current_row {
            return Err(damaged("its rows are out of order"));
        }
        if row > current_row {
            merges.push_row(sheet, current_row, std::mem::take(&mut cells))?;
            current_row = row;
        }
        if sheet.len() >= enough {
            return Ok(());
        }
        let column = column as usize;
        if column >= MAX_COLUMNS {
            return Err(too_many(MAX_COLUMNS, "columns"));
        }
        cells.resize(cells.len().max(column + 1), Shown::default());
        cells[column] = shown;
    }
    merges.push_row(sheet, current_row, cells)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::refused(format!(
        "The file is not an xlsx workbook, or it is damaged ({cause}). Save it again as xlsx or \
         CSV."
    ))
}
