//! May I build it? A check is a list of modes, and one verdict.
//!
//! ```
//! use bondline::checks::{Checker, Verdict};
//! use bondline::units::System;
//!
//! let ebr = bondline::calculators::named("ebr")?;
//! let checker = Checker::new(&ebr.model(None)?)?;
//! let assessment = checker.assess(&ebr.example(), Some(5.0), System::Si)?;
//! assert_eq!(assessment.verdict, Some(Verdict::Ok));
//! # Ok::<(), bondline::Error>(())
//! ```

mod assessment;
mod beyond;
mod checker;
mod closing;
mod difference;
mod footing;
mod modes;
mod series;
mod size;
mod sweep;
mod verdict;
mod working;

pub use assessment::Assessment;
pub use beyond::Judged;
pub use checker::Checker;
pub use closing::Closing;
pub use modes::ModeResult;
pub use series::{Reading, Series};
pub use size::{Proposal, Sizing, Tried};
pub use sweep::{Sample, span};
pub use verdict::{Verdict, shown_utilisation};
pub use working::{Comparison, Part};
