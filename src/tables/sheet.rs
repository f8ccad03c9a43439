//! A grid of cells as a file holds it, stored in one string.

use std::ops::RangeInclusive;

use super::{HEAD_ROWS, MAX_CELLS, MAX_COLUMNS, check_size, delimited, grouped};
use crate::number::quoted;
use crate::{Error, Result};

/// The flags of a [`Cell`], in the bits of its offset that the limit on size keeps free.
const NUMERIC: u32 = 1 << 31;
const SPREAD: u32 = 1 << 30;
const OFFSET: u32 = SPREAD - 1;

/// The rows of a file that are not empty.
#[derive(Debug, Clone, Default)]
pub(super) struct Sheet {
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<u32>,
    rows: Vec<Row>,
    widest: usize,
    max_rows: usize,
    /// What parts the cells, unless the file is a workbook.
    pub separator: Option<u8>,
    /// The names of a workbook's visible sheets.
    pub tabs: Vec<String>,
    /// The place of this sheet among them.
    pub tab: usize,
    /// The numbers of the rows that a workbook hides, in order.
    pub hidden_rows: Vec<usize>,
    /// The numbers of the columns that it hides, from 1.
    pub hidden_columns: Vec<RangeInclusive<usize>>,
    /// What the reader should know about the file.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Copy)]
struct Row {
    number: u32,
    first: u32,
    filled: u16,
    written: u16,
}

/// One cell.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cell<'a> {
    pub text: &'a str,
    /// Whether a workbook stores it as a number, so that its point is a decimal point.
    pub numeric: bool,
    /// Whether it is merged with the cell to its left, whose text it shares.
    pub spread: bool,
}

impl<'a> Cell<'a> {
    /// A cell of a text file.
    pub fn of(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// Its text, unless that has spread from the left.
    pub fn own_text(self) -> &'a str {
        if self.spread { "" } else { self.text }
    }
}

impl Sheet {
    /// Reads a file. Of a workbook's sheets it takes `tab`, or else the first whose top rows
    /// `score` best.
    #[cfg_attr(not(feature = "xlsx"), allow(unused_variables))]
    pub fn read(
        bytes: &[u8],
        max_rows: usize,
        tab: Option<&str>,
        score: &dyn Fn(&Self) -> usize,
    ) -> Result<Self> {
        check_size(bytes.len() as u64)?;
        let mut sheet = match bytes {
            #[cfg(feature = "xlsx")]
            [b'P', b'K', 3, 4, ..] => super::workbook::read(bytes, max_rows, tab, score)?,
            [0xd0, 0xcf, 0x11, 0xe0, ..] => {
                return Err(Error::refused(
                    "This is an old .xls workbook, or one with a password. Save it as plain .xlsx \
                     or as CSV.",
                ));
            }
            _ => delimited::read(bytes, max_rows)?,
        };
        sheet.drop_foot();
        if sheet.len() == 0 { Err(Error::refused("The file is empty.")) } else { Ok(sheet) }
    }

    /// An empty sheet with room for a header and `max_rows` rows.
    pub fn new(max_rows: usize, separator: Option<u8>) -> Self {
        Self { max_rows, separator, ..Self::default() }
    }

    /// Adds the row that a spreadsheet shows as `number`, unless it is empty.
    pub fn push<'a>(&mut self, number: u32, cells: impl Iterator<Item = Cell<'a>>) -> Result<()> {
        let first = self.ends.len();
        let (mut filled, mut written) = (0, 0);
        for cell in cells {
            written += 1;
            let text = cell.text.trim_matches(|c: char| c.is_whitespace() || c == '\0');
            if text.is_empty() {
                continue;
            }
            if written > MAX_COLUMNS {
                return Err(too_many(MAX_COLUMNS, "columns"));
            }
            check_size((self.text.len() + text.len()) as u64)?;
            self.ends.resize(first + written - 1, self.text.len() as u32);
            self.text.push_str(text);
            let flags = NUMERIC * u32::from(cell.numeric) + SPREAD * u32::from(cell.spread);
            self.ends.push(self.text.len() as u32 | flags);
            filled = written;
        }
        if filled == 0 {
            return Ok(());
        }
        self.widest = self.widest.max(filled);
        let written = u16::try_from(written).unwrap_or(u16::MAX);
        self.rows.push(Row { number, first: first as u32, filled: filled as u16, written });
        if self.len() * self.widest > MAX_CELLS {
            return Err(too_many(MAX_CELLS, "cells"));
        }
        self.check_rows(self.len().saturating_sub(HEAD_ROWS + 1))
    }

    /// Leaves out a last row that adds up the others, or that closes a block of Markdown.
    fn drop_foot(&mut self) {
        let Some(last) = self.len().checked_sub(1).filter(|&last| last > 1) else { return };
        let label = self
            .cells(last)
            .map(|cell| cell.text)
            .find(|text| !text.is_empty())
            .unwrap_or_default();
        if label == "```"
            || ["total", "totals", "grandtotal", "sum"]
                .contains(&super::heading::key(label).as_str())
        {
            self.notes.push(format!(
                "Row {} ({}) is no case, and is left out.",
                self.number(last),
                quoted(label)
            ));
            self.rows.pop();
        }
    }

    /// Refuses more rows than the limit.
    pub fn check_rows(&self, rows: usize) -> Result<()> {
        if rows > self.max_rows { Err(too_many(self.max_rows, "rows")) } else { Ok(()) }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The number of cells up to the last filled one, in the widest row.
    pub fn widest(&self) -> usize {
        self.widest
    }

    /// The row's number in a spreadsheet, from 1.
    pub fn number(&self, row: usize) -> usize {
        self.rows[row].number as usize
    }

    pub fn is_hidden(&self, row: usize) -> bool {
        self.hidden_rows.binary_search(&self.number(row)).is_ok()
    }

    /// The number of cells that the file gives for a row, empty ones included.
    pub fn written(&self, row: usize) -> usize {
        self.rows[row].written.into()
    }

    /// A row's cells, up to its last filled one.
    pub fn cells(&self, row: usize) -> impl ExactSizeIterator<Item = Cell<'_>> {
        (0..self.rows[row].filled.into()).map(move |column| self.cell(row, column))
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        let Row { first, filled, .. } = self.rows[row];
        if column >= filled.into() {
            return Cell::default();
        }
        let at = first as usize + column;
        let (start, end) = (at.checked_sub(1).map_or(0, |before| self.ends[before]), self.ends[at]);
        Cell {
            text: &self.text[(start & OFFSET) as usize..(end & OFFSET) as usize],
            numeric: end & NUMERIC != 0,
            spread: end & SPREAD != 0,
        }
    }
}

pub(super) fn too_many(limit: usize, what: &str) -> Error {
    Error::refused(format!(
        "This table is limited to {} {what}. Split it into several.",
        grouped(limit)
    ))
}

/// The letters of the column at `index`, as a spreadsheet shows them.
pub(super) fn letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", letters(index / 26 - 1)) }
}

/// The commonest value and how often it occurs. Of equally common ones, the first.
pub(super) fn commonest(values: impl Iterator<Item = usize>) -> Option<(usize, usize)> {
    let mut counts = std::collections::BTreeMap::new();
    values.enumerate().for_each(|(place, value)| {
        counts.entry(value).or_insert((0, std::cmp::Reverse(place))).0 += 1
    });
    counts.into_iter().max_by_key(|&(_, rank)| rank).map(|(value, (count, _))| (value, count))
}
