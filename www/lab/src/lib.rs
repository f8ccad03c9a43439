//! The spreadsheet and training jobs.
//!
//! The page links this library for the jobs' types alone. Their code ends up only in the `lab` binary, which the page
//! loads on demand in a worker.
