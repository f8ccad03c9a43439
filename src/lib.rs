//! Bond and fracture in concrete: capacities, calibrated intervals and exact Shapley values.

pub mod calculator;
pub mod calculators;
pub mod error;
pub mod expr;
pub mod learners;
pub mod model;
pub mod number;
pub mod numerics;
pub mod progress;
pub mod reports;
pub mod shapley;
pub mod tables;
pub mod units;

pub use error::{Error, Result};
