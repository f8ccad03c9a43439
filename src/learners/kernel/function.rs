use serde::{Deserialize, Serialize};

use crate::numerics::vector::{self, exp_lanes, update};

/// How similarity falls with the scaled distance `r`. Each kernel is 1 at `r = 0`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kernel {
    /// `exp(-r)`.
    Exponential,
    /// `exp(-r² / 2)`.
    SquaredExponential,
    /// `(1 + √3 r) exp(-√3 r)`.
    Matern32,
    /// `(1 + √5 r + 5 r² / 3) exp(-√5 r)`.
    Matern52,
    /// `(1 + r² / 2α)^-α`.
    RationalQuadratic {
        /// The positive shape `α`.
        alpha: f64,
    },
}

impl Kernel {
    /// Replaces each squared distance by the kernel's value.
    pub fn apply(self, squares: &mut [f64]) {
        match self {
            Self::Exponential => update!(squares => exp_lanes(-squares.sqrt())),
            Self::SquaredExponential => update!(squares => exp_lanes(squares * -0.5)),
            Self::Matern32 => update!(squares => {
                let s = (squares * 3.0).sqrt();
                (s + 1.0) * exp_lanes(-s)
            }),
            Self::Matern52 => update!(squares => {
                let s = (squares * 5.0).sqrt();
                (s + 1.0 + squares * (5.0 / 3.0)) * exp_lanes(-s)
            }),
            Self::RationalQuadratic { alpha } => {
                squares.iter_mut().for_each(|square| *square = -alpha * libm::log(1.0 + *square / (2.0 * alpha)));
                vector::exp(squares);
            }
        }
    }
}
