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
            Self::Exponential => {
                // Two passes with short chains of dependent steps are faster than one.
                update!(squares => -squares.sqrt());
                update!(squares => exp_lanes(squares));
            }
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
                squares
                    .iter_mut()
                    .for_each(|square| *square = -alpha * libm::log(1.0 + *square / (2.0 * alpha)));
                vector::exp(squares);
            }
        }
    }

    /// Replaces each squared distance `q` by `-2 dk/dq`, given the kernel's `values` there.
    pub(super) fn slopes(self, squares: &mut [f64], values: &[f64]) {
        match self {
            // At a distance of zero the slope is infinite, but it is only ever multiplied by zero.
            Self::Exponential => update!(squares, values => values / (squares + 1e-200).sqrt()),
            Self::SquaredExponential => squares.copy_from_slice(values),
            Self::Matern32 => {
                update!(squares, values => values * 3.0 / ((squares * 3.0).sqrt() + 1.0))
            }
            Self::Matern52 => update!(squares, values => {
                let linear = (squares * 5.0).sqrt() + 1.0;
                values * linear / (linear * 0.6 + squares)
            }),
            Self::RationalQuadratic { alpha } => {
                update!(squares, values => values / (squares * (0.5 / alpha) + 1.0))
            }
        }
    }
}
