//! Tables in and batches out: CSV, TSV, xlsx and pasted cells, read as people save them.
//!
//! ```
//! use bondline::tables::{Options, Table};
//!
//! let text = "Strip;f'c (psi);Ef [GPa];tf;bf;Lf;bc\nA;5500;165;1,2;50;300;150\n";
//! let ebr = bondline::calculators::named("ebr")?;
//! let table = Table::open(ebr, text.as_bytes(), &Options::default())?;
//! assert_eq!(table.cases()?[0].get("tf_mm"), Some(1.2));
//! # Ok::<(), bondline::Error>(())
//! ```

mod batch;
mod cell;
mod column;
mod delimited;
mod field;
pub mod fracture;
mod head;
mod heading;
mod matching;
mod numbers;
mod output;
mod sheet;
mod strength;
mod table;
mod template;
#[cfg(feature = "xlsx")]
mod workbook;

pub use crate::number::Decimal;
pub use batch::{Answer, Batch, Outcome, Records};
pub use column::{Column, ColumnChoice, unit_name};
pub use field::{Field, Role};
pub use numbers::{Numbers, read_numbers};
pub use output::{Value, write_csv};
pub use table::{Options, Table, add_features, read_tests};
pub use template::{is_unfilled_template, template};
#[cfg(feature = "xlsx")]
pub use workbook::write_xlsx;

/// The largest file that is read, also when it is unpacked.
pub const MAX_BYTES: usize = 50_000_000;
/// The most rows of a batch.
pub const MAX_ROWS: usize = 1_000_000;
/// The most columns of a table.
pub const MAX_COLUMNS: usize = 1_000;
/// The most cells of a table, empty ones included.
const MAX_CELLS: usize = 50_000_000;
/// The number of filled rows, from the top, among which the header is looked for.
const HEAD_ROWS: usize = 50;

/// Refuses a file of more than [`MAX_BYTES`].
pub fn check_size(bytes: u64) -> crate::Result<()> {
    if bytes > MAX_BYTES as u64 {
        return Err(crate::Error::refused(format!(
            "A file is limited to {} MB, also when unpacked. Split it into several.",
            MAX_BYTES / 1_000_000
        )));
    }
    Ok(())
}

/// A count with commas between its thousands.
pub fn grouped(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A count with its noun, such as `1 row` or `1,200 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
