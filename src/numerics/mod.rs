//! Arithmetic that knows nothing of concrete. Every platform gives the same digits.

mod cholesky;
mod columns;
mod kmeans;
mod least_squares;
pub mod matrix;
mod metrics;
mod minimise;
mod rng;
pub mod stats;
pub mod vector;

pub use cholesky::Cholesky;
pub use columns::Columns;
pub use kmeans::{Clusters, kmeans};
pub use least_squares::LeastSquares;
pub use metrics::Metrics;
pub use minimise::{Minimum, minimise};
pub use rng::Rng;
