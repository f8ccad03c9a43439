//! Arithmetic that knows nothing of concrete. Every platform gives the same digits.

mod columns;
mod rng;

pub use columns::Columns;
pub use rng::Rng;
