//! Bond and fracture in concrete: capacities, calibrated intervals and exact Shapley values.
//!
//! A [`Calculator`](calculator::Calculator) checks inputs and makes a [`Case`](calculator::Case). A
//! [`Model`](model::Model) predicts it and explains the estimate. The shipped models are compiled
//! in.
//!
//! ```
//! use bondline::units::Inches;
//!
//! let ebr = bondline::calculators::named("ebr")?;
//! let inputs = [
//!     ("fc_MPa", 38.0), ("Ef_GPa", 165.0), ("tf_mm", 1.2),
//!     ("bf_mm", 50.0), ("Lf_mm", 300.0), ("bc_mm", 150.0),
//! ];
//! let case = ebr.case(inputs)?.with("Lf_mm", Inches(10.0))?;
//!
//! let model = ebr.model(None)?;
//! let prediction = model.predict(&case)?;
//! assert!(prediction.design < prediction.characteristic);
//! assert!(prediction.characteristic < Some(prediction.estimate));
//!
//! let explained = model.explain(&case, None)?;
//! let sum: f64 = explained.shapley.iter().map(|(_input, value)| value).sum();
//! assert!((explained.base + sum - prediction.estimate).abs() < 1e-9);
//! # Ok::<(), bondline::Error>(())
//! ```
//!
//! An error names the input and the likely slip:
//!
//! ```
//! let case = bondline::calculators::named("ebr")?.example();
//! let error = case.with("Ef_GPa", 165_000.0).unwrap_err().to_string();
//! assert!(error.starts_with("Ef_GPa:"));
//! assert!(error.ends_with("Did you mean 165000 MPa? That is 165 GPa."));
//! # Ok::<(), bondline::Error>(())
//! ```
//!
//! A few tests made on the job move a model to that site:
//!
//! ```
//! let ebr = bondline::calculators::named("ebr")?;
//! let mut site = bondline::model::Tests::new(ebr);
//! for illustrative_kn in [24.0, 25.5, 23.1] {
//!     site.push(ebr.example(), illustrative_kn, "")?;
//! }
//! let prediction = ebr.model(None)?.calibrated(&site)?.predict(&ebr.example())?;
//! assert!((23.0..26.0).contains(&prediction.estimate));
//! # Ok::<(), bondline::Error>(())
//! ```
//!
//! To train, read tests with [`tables::read_tests`] and pass them to
//! [`Recipe::train`](model::Recipe::train).
//!
//! | Feature | Gives |
//! |---|---|
//! | `cli` (default) | The `bondline` command, and both features below |
//! | `xlsx` | Excel workbooks |
//! | `parallel` | Folds on all cores |

#![warn(missing_docs)]

pub mod calculator;
pub mod calculators;
pub mod checks;
pub mod codes;
pub mod error;
pub mod expr;
pub mod figures;
pub mod inputs;
pub mod learners;
pub mod model;
pub mod number;
pub mod numerics;
pub mod progress;
pub mod reports;
pub mod rounding;
pub mod sections;
pub mod shapley;
pub mod site_data;
pub mod tables;
pub mod typed;
pub mod units;
mod wording;

pub use error::{Error, Result};
