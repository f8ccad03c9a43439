//! Models that are a weighted sum of kernels around centres: the exact Gaussian process and support
//! vectors.

mod function;
mod near;
mod process;
mod sum;
mod svr;

pub use function::Kernel;
pub use process::{Covariance, ExactGp};
pub use sum::KernelSum;
pub use svr::{Svr, SvrKernel};

/// The most rows that a kernel learner takes. Its memory grows with their square.
pub const MAX_ROWS: usize = 4000;
