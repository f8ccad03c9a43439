//! Reading and writing Excel workbooks.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use rust_xlsxwriter::{Format, FormatBorder, Workbook};

use super::sheet::{Cell, Sheet, too_many};
use super::{HEAD_ROWS, MAX_BYTES, MAX_COLUMNS, Value, check_size};
use crate::number::{quoted, rounded};
use crate::{Error, Result};

/// The most sheets of a workbook in which a table is looked for.
const MAX_SHEETS: usize = 100;
/// The most characters that Excel keeps in a cell.
const CELL_CHARACTERS: usize = 32_767;

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read(
    bytes: &[u8],
    max_rows: usize,
    tab: Option<&str>,
    score: &dyn Fn(&Sheet) -> usize,
) -> Result<Sheet> {
    check_unpacked_size(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let shown = |sheet: &&calamine::Sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    };
    let names: Vec<String> =
        book.sheets_metadata().iter().filter(shown).map(|sheet| sheet.name.clone()).collect();
    if names.len() > MAX_SHEETS {
        return Err(too_many(MAX_SHEETS, "sheets"));
    }
    let mut notes = Vec::new();
    let chosen = match tab {
        Some(tab) => names
            .iter()
            .position(|name| name.to_lowercase() == tab.to_lowercase())
            .ok_or_else(|| {
                Error::refused(format!(
                    "The workbook has no sheet {}. It has {}.",
                    quoted(tab),
                    names.join(", ")
                ))
            })?,
        None => {
            let mut scores = Vec::new();
            for name in &names {
                let top = sheet(&mut book, name, HEAD_ROWS, true).ok().filter(|top| top.len() > 0);
                scores.push(top.map(|top| score(&top)));
            }
            let best = (0..names.len())
                .rev()
                .max_by_key(|&at| scores[at])
                .ok_or_else(|| damaged("it has no sheet"))?;
            let others = (0..names.len()).filter(|&at| at != best && scores[at] > Some(0));
            notes.extend(others.map(|at| {
                format!(
                    "Sheet {} was read. Sheet {} has a table too.",
                    quoted(&names[best]),
                    quoted(&names[at])
                )
            }));
            best
        }
    };
    let mut sheet = sheet(&mut book, &names[chosen], max_rows, false)?;
    (sheet.tabs, sheet.notes) = ((names, chosen), notes);
    Ok(sheet)
}

/// Unpacks every part once without keeping it, because the sizes that an archive declares may be wrong.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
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

/// One sheet, or only its `top` rows. A cell that is merged downwards gives its value to each of its rows.
fn sheet(book: &mut Book, name: &str, max_rows: usize, top: bool) -> Result<Sheet> {
    let merges =
        if top { Vec::new() } else { book.merge_cells_by_sheet_name(name).map_err(damaged)? };
    let merges: BTreeMap<(u32, u32), u32> =
        merges.iter().map(|merge| (merge.start, merge.end.0)).collect();
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
    let percent: Vec<bool> = (reader.styles().iter())
        .map(|style| {
            style.number_format.as_ref().is_some_and(|format| format.format_code.ends_with("0%"))
        })
        .collect();
    let mut sheet = Sheet::new(max_rows, None);
    // For each column: the text, whether it is a number, and the last row that it holds for.
    let mut cells: Vec<(String, bool, u32)> = Vec::new();
    let mut current = None;
    loop {
        let next = reader.next_cell_with_style_id().map_err(damaged)?;
        if next.as_ref().is_some_and(|(cell, _)| *cell.get_value() == DataRef::Empty) {
            continue;
        }
        let position = next.as_ref().map(|(cell, _)| cell.get_position());
        if let Some(row) = current.filter(|&row| position.is_none_or(|(next, _)| next != row)) {
            cells.truncate(
                cells.iter().rposition(|&(.., until)| until >= row).map_or(0, |last| last + 1),
            );
            let live = cells.iter().map(|(text, numeric, until)| Cell {
                text: if *until >= row { text } else { "" },
                numeric: *numeric,
            });
            sheet.push(row.saturating_add(1), live)?;
        }
        let Some(((cell, style), (row, column))) =
            next.zip(position).filter(|_| !top || sheet.len() < max_rows)
        else {
            return Ok(sheet);
        };
        if current > Some(row) {
            return Err(damaged("its rows are out of order"));
        }
        if column as usize >= MAX_COLUMNS {
            return Err(too_many(MAX_COLUMNS, "columns"));
        }
        current = Some(row);
        cells.resize(cells.len().max(column as usize + 1), Default::default());
        let (text, numeric) = text(cell.get_value(), percent.get(style) == Some(&true));
        cells[column as usize] =
            (text, numeric, merges.get(&(row, column)).map_or(row, |&until| until.max(row)));
    }
}

/// A value as the spreadsheet shows it, and whether it is a number.
fn text(value: &DataRef, percent: bool) -> (String, bool) {
    let number = |value: f64| match value {
        _ if percent => format!("{}%", rounded(100.0 * value, 15)),
        _ if value == 0.0 || (1e-9..1e18).contains(&value.abs()) => value.to_string(),
        _ => format!("{value:e}"),
    };
    let text = match value {
        DataRef::Int(value) => return (number(*value as f64), true),
        DataRef::Float(value) => return (number(*value), true),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Bool(value) => value.to_string().to_uppercase(),
        DataRef::DateTime(date) if (0.0..3e6).contains(&date.as_f64()) => {
            match date.to_ymd_hms_milli() {
                (.., hour, minute, second, _) if date.as_f64() < 1.0 => {
                    format!("{hour:02}:{minute:02}:{second:02}")
                }
                (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
                (year, month, day, hour, minute, second, _) => {
                    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
                }
            }
        }
        DataRef::DateTime(_) => "#####".into(),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    };
    (text, false)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::refused(format!(
        "The file is not an xlsx workbook, or it is damaged ({cause}). Save it again as xlsx or CSV."
    ))
}

/// A workbook of named sheets, each with a header in its first row. Text is stored as text, never as a formula.
pub fn write_xlsx<'a, R>(sheets: impl IntoIterator<Item = (&'a str, R)>) -> Result<Vec<u8>>
where
    R: IntoIterator<Item = Vec<Value<'a>>>,
{
    let file = Shared::default();
    let write = || {
        let (mut book, bold) =
            (Workbook::new(), Format::new().set_bold().set_border_bottom(FormatBorder::Thin));
        book.save_to_writer_start(file.clone())?;
        for (name, rows) in sheets {
            let sheet = book.add_worksheet_with_low_memory_streaming()?;
            sheet.set_name(name)?.set_freeze_panes(1, 0)?.set_row_format(0, &bold)?;
            let mut rows = rows.into_iter().peekable();
            for (column, heading) in (0..).zip(rows.peek().into_iter().flatten()) {
                let length = if let Value::Text(text) = heading { text.chars().count() } else { 0 };
                sheet.set_column_width(column, length.clamp(9, 40) as f64 + 3.0)?;
            }
            for (row, values) in (0..).zip(rows) {
                for (column, value) in (0..).zip(values) {
                    match value {
                        Value::Empty => continue,
                        Value::Number(number) => sheet.write_number(row, column, number)?,
                        Value::Text(text) => {
                            let end = text
                                .char_indices()
                                .nth(CELL_CHARACTERS)
                                .map_or(text.len(), |(end, _)| end);
                            sheet.write_string(row, column, &text[..end])?
                        }
                    };
                }
            }
        }
        book.save_to_writer_finish()
    };
    write().map_err(|cause| Error::refused(format!("The workbook cannot be written: {cause}")))?;
    Ok(std::mem::take(&mut file.bytes()))
}

/// The packed file. The writer packs each row as it comes, and keeps what it writes to.
#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Vec<u8>>>);

impl Shared {
    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.bytes().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
