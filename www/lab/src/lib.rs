//! The spreadsheet and training jobs.
//!
//! The page links this library for the jobs' types alone. Their code ends up only in the `lab`
//! binary, which the page loads on demand in a worker. Answers come ready to show, so that the page
//! needs little code for them.

pub mod batch;
pub mod cases;
pub mod chart_file;
pub mod figures;
pub mod fracture;
pub mod read;
pub mod report;
pub mod train;

/// The most rows of a table in the page.
pub const MAX_ROWS: usize = 100_000;
