//! Merged cells, which show the value of their first cell and hide all others.

use std::rc::Rc;

use calamine::Dimensions;

use super::shown::Shown;
use crate::Result;
use crate::tables::MAX_COLUMNS;
use crate::tables::sheet::{Cell, Sheet};

/// The merged cells of a sheet whose rows are read from the top.
#[derive(Default)]
pub(super) struct Merges {
    /// Those that start further down, the next one last.
    waiting: Vec<Dimensions>,
    /// For each column, the last one that reached it.
    covers: Vec<Option<Rc<Merge>>>,
}

struct Merge {
    area: Dimensions,
    shown: Shown,
}

impl Merges {
    pub fn new(mut areas: Vec<Dimensions>) -> Self {
        areas.sort_by_key(|area| std::cmp::Reverse(area.start));
        Self { waiting: areas, covers: Vec::new() }
    }

    /// Adds a row's stored `cells` to `sheet` as the spreadsheet shows them. Rows count from 0.
    pub fn push_row(&mut self, sheet: &mut Sheet, row: u32, cells: Vec<Shown>) -> Result<()> {
        self.open(row, &cells);
        let mut shown = vec![Cell::default(); cells.len().max(self.covers.len())];
        let mut has_own_cell = false;
        for (column, cell) in shown.iter_mut().enumerate() {
            let cover = self.covers.get(column).and_then(Option::as_ref);
            match (cover.filter(|merge| merge.area.end.0 >= row), cells.get(column)) {
                (Some(merge), _) => {
                    let (first_row, first_column) = merge.area.start;
                    *cell = Cell { spread: column > first_column as usize, ..merge.shown.cell() };
                    has_own_cell |= row == first_row;
                }
                (None, Some(stored)) => {
                    *cell = stored.cell();
                    has_own_cell |= !cell.text.is_empty();
                }
                (None, None) => {}
            }
        }
        if has_own_cell { sheet.push(row.saturating_add(1), shown.into_iter()) } else { Ok(()) }
    }

    /// Lays the merged cells that have begun by `row` over their columns.
    fn open(&mut self, row: u32, cells: &[Shown]) {
        while let Some(area) = self.waiting.pop_if(|area| area.start.0 <= row) {
            let (first, last) = (area.start.1 as usize, (area.end.1 as usize).min(MAX_COLUMNS - 1));
            let shown = cells.get(first).filter(|_| area.start.0 == row);
            let merge = Rc::new(Merge { area, shown: shown.cloned().unwrap_or_default() });
            self.covers.resize(self.covers.len().max(last + 1), None);
            for column in first..=last {
                self.covers[column] = Some(merge.clone());
            }
        }
    }
}
