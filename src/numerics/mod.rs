//! Arithmetic that knows nothing of concrete. Every platform gives the same digits.

mod cholesky;
mod columns;
mod kmeans;
mod least_squares;
pub mod matrix;
mod metrics;
mod minimise;
mod rng;
mod sort;
pub mod stats;
pub mod vector;

pub use cholesky::Cholesky;
pub use columns::Columns;
pub use kmeans::{Clusters, kmeans};
pub use least_squares::LeastSquares;
pub use metrics::Metrics;
pub use minimise::{Minimum, minimise, minimise_from_rough};
pub use rng::Rng;
pub use sort::{order, sort_by, sort_numbers};

/// The checksum of files and versions. Its table is small, since the page downloads it.
pub static CRC32: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
