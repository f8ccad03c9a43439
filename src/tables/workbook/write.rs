//! Writing a workbook.

use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rust_xlsxwriter::{Format, FormatBorder, Workbook};

use crate::tables::Value;
use crate::{Error, Result};

/// The most characters that Excel keeps in a cell.
const CELL_CHARACTERS: usize = 32_767;

/// A workbook of named sheets, each with a header in its first row. Text is stored as text, never
/// as a formula.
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
