//! Models that are a weighted sum of kernels around centres.

mod function;
mod sum;

pub use function::Kernel;
pub use sum::KernelSum;
