//! Neural networks: one tanh layer trained by Levenberg-Marquardt, and a deep ReLU network trained
//! by Adam.

mod adam;
mod marquardt;
mod relu;
mod tanh;

pub use adam::Dnn;
pub use marquardt::Mlp;
pub use relu::{Dense, ReluNetwork};
pub use tanh::TanhNetwork;
