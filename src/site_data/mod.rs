//! What a survey found: the statistics of cores and pull-off tests, and the values that a check
//! may take from them.
//!
//! ```
//! use bondline::site_data::{CoreShape, Cores, Volume};
//! use bondline::units::Unit;
//!
//! let illustrative = "31.5 28.0 35.2 30.1 26.4 33.0 29.7 32.1";
//! let cores = Cores::read(illustrative, Unit::Megapascals, CoreShape::Long, Volume::Large)?;
//! assert!(cores.for_eurocode.value <= cores.series.mean);
//! # Ok::<(), bondline::Error>(())
//! ```

mod cores;
mod pull_offs;
mod series;

pub use cores::{CoreShape, Cores, Finding, Volume};
pub use pull_offs::{Minimum, PullOffs};
pub use series::{Series, results_in};
