//! The columns that name a table's cases and remark on them.

use super::Table;
use crate::tables::cell::is_number;
use crate::tables::heading::{NOTES, key};

/// Their headings, the likeliest first.
const NAMES: [&str; 10] =
    ["name", "case", "id", "label", "location", "member", "mark", "position", "specimen", "no"];

impl Table {
    /// The column that names the cases: by its heading, or else a first column of unused text.
    pub fn column_of_names(&self) -> Option<usize> {
        let first = self.columns().iter().position(|column| !column.empty)?;
        let holds_names = self.columns()[first].field.is_none() && !is_number(self.cell(0, first));
        let is_free = self.column_of_notes() != Some(first);
        self.unused_column(&NAMES).or((holds_names && is_free).then_some(first))
    }

    /// The column of notes on the cases.
    pub fn column_of_notes(&self) -> Option<usize> {
        self.unused_column(&NOTES)
    }

    fn unused_column(&self, headings: &[&str]) -> Option<usize> {
        headings.iter().find_map(|heading| {
            let mut columns = self.columns().iter();
            columns.position(|it| it.field.is_none() && !it.empty && key(&it.heading) == *heading)
        })
    }
}
