//! Bond and fracture in concrete: capacities, calibrated intervals and exact Shapley values.

pub mod error;
pub mod learners;
pub mod numerics;
pub mod progress;
pub mod shapley;

pub use error::{Error, Result};
