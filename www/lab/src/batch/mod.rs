//! Computing a table. The worker keeps the table and a few bytes for each row, and computes rows
//! again for a page of results or a file, so that a long table needs little memory.

mod explain;
mod export;
mod rows;
mod summary;

pub use explain::{Explain, Share};
pub use export::Export;
pub use rows::{Filter, Line, PAGE, Page, Rows};
pub use summary::{Compute, Computed};

use std::cell::RefCell;

use bondline::model::Model;
use bondline::tables::{Batch, Table};
use bondline::units::System;
use bondline::{Error, Result};
use bondline_cases::Draft;
use serde::{Deserialize, Serialize};

use crate::read::File;
use rows::Standing;

thread_local! {
    static KEPT: RefCell<Option<Kept>> = const { RefCell::new(None) };
}

/// A table, and what computes it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    /// The cases.
    pub file: File,
    /// The method, its site tests and the units, as a case would hold them.
    pub draft: Draft,
    /// The model file, if the method is one of the user's own.
    pub own: Option<Vec<u8>>,
}

/// The batch that was computed last.
struct Kept {
    table: Table,
    model: Model,
    units: System,
    standings: Vec<Standing>,
    /// The Shapley values of all rows, if they were asked for.
    shares: Vec<Share>,
}

impl Request {
    fn open(self) -> Result<Kept> {
        let own = self.own.map(|bytes| Model::from_bytes(&bytes)).transpose()?;
        let model = self.draft.model(own.as_slice())?;
        let table = Table::open(model.calculator(), &self.file.bytes, &self.file.options)?;
        Ok(Kept {
            table,
            model,
            units: self.draft.units,
            standings: Vec::new(),
            shares: Vec::new(),
        })
    }
}

impl Kept {
    fn batch(&self) -> Result<Batch<'_>> {
        Ok(Batch { units: self.units, ..Batch::new(&self.table, &self.model)? })
    }
}

fn with_kept<T>(job: impl FnOnce(&Kept) -> Result<T>) -> Result<T> {
    let gone = || Error::refused("The results are gone. Compute them again.");
    KEPT.with_borrow(|kept| job(kept.as_ref().ok_or_else(gone)?))
}
