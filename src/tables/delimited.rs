//! Reading CSV, TSV and pasted cells.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::sheet::{Cell, Sheet, commonest};
use super::{HEAD_ROWS, MAX_COLUMNS};
use crate::{Error, Result};

/// The commonest comes last, and loses a tie: a comma may be part of a number.
const SEPARATORS: [u8; 4] = *b"\t;|,";
/// Leans the choice of encoding to western Europe, without which a lone µm passes for Chinese.
const WESTERN: &[u8] = b"uk";
/// How much of a file is looked at to find its separator.
const SAMPLE_BYTES: usize = 1 << 18;

pub(super) fn read(bytes: &[u8], max_rows: usize) -> Result<Sheet> {
    let text = decoded(bytes);
    let bytes = text.as_bytes();
    let (separator, width) = separator(&bytes[..bytes.len().min(SAMPLE_BYTES)]);
    let bytes = &*tight_quotes(bytes, separator);
    let mut sheet = Sheet::new(max_rows, Some(separator));
    let separators = |text: &[u8]| text.iter().filter(|&&byte| byte == separator).count();
    if bytes
        .split(|byte| b"\r\n".contains(byte))
        .any(|line| line.len() > 1 << 15 && separators(line) > 1 << 15)
    {
        return Err(super::sheet::too_many(MAX_COLUMNS, "columns"));
    }
    let (mut reader, mut record, mut number) =
        (reader(bytes, separator), csv::StringRecord::new(), 0);
    while reader
        .read_record(&mut record)
        .map_err(|cause| Error::refused(format!("The file cannot be read: {cause}.")))?
    {
        number += 1 + blank_lines(
            bytes,
            record.position().map_or(0, |position| position.byte() as usize),
        );
        let swallows_rows = |cell: &str| {
            cell.split(['\r', '\n'])
                .skip(1)
                .any(|line| separators(line.as_bytes()) + 1 >= width.max(4))
        };
        if record.as_slice().contains(['\r', '\n']) && record.iter().any(swallows_rows) {
            return Err(Error::refused(format!(
                "Row {number} opens a quotation mark that it does not close, which would hide \
                 the rows below it."
            )));
        }
        sheet.push(number, record.iter().map(Cell::of))?;
    }
    Ok(sheet)
}

/// The text of a file, in the encoding that chardetng chooses.
fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes).0
}

/// Drops the spaces between a separator and a quotation mark, after which the mark would not open
/// a quotation.
fn tight_quotes(bytes: &[u8], separator: u8) -> Cow<'_, [u8]> {
    if !bytes.windows(2).any(|pair| pair == b" \"") {
        return bytes.into();
    }
    let (mut tight, mut quoted) = (Vec::with_capacity(bytes.len()), false);
    for &byte in bytes {
        if byte == b'"' {
            let end = tight.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1);
            let opens = !quoted
                && tight[..end].last().is_none_or(|last| [separator, b'\r', b'\n'].contains(last));
            if opens {
                tight.truncate(end);
            }
            // A doubled mark closes the quotation and opens it again.
            quoted = opens || (!quoted && tight.last() == Some(&b'"'));
        }
        tight.push(byte);
    }
    tight.into()
}

fn reader(bytes: &[u8], separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(bytes)
}

/// The separator that parts the most rows, and the most rows alike, with their number of cells.
fn separator(sample: &[u8]) -> (u8, usize) {
    let tried = SEPARATORS.map(|separator| {
        let records = reader(sample, separator).into_byte_records().flatten().take(2 * HEAD_ROWS);
        let widths: Vec<usize> =
            records.map(|record| record.len()).filter(|&width| width > 1).collect();
        let (width, alike) = commonest(widths.iter().copied()).unwrap_or((1, 0));
        (widths.len() + alike, separator, width)
    });
    let (_, separator, width) =
        tried.into_iter().rev().max_by_key(|&(score, ..)| score).unwrap_or((0, b',', 1));
    (separator, width)
}

/// The number of empty lines from `start`, which the CSV reader passes over without counting.
fn blank_lines(bytes: &[u8], start: usize) -> u32 {
    let ends = (start..bytes.len()).take_while(|&at| b"\r\n".contains(&bytes[at]));
    ends.filter(|&at| !(bytes[at] == b'\n' && at > 0 && bytes[at - 1] == b'\r')).count() as u32
}
