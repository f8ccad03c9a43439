//! The exponential kernel at short distances.
//!
//! Its likeliest length scales are usually far longer than the data's range. There a polynomial gives the kernel to
//! 3e-15, and splits into two in the squared distance that need not wait for the square root.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use crate::numerics::vector::{LANES, padded, total, unfolded};

/// The greatest distance that the polynomial covers.
const REACH: f64 = 1.25;
/// `exp(-r)` from 0 to [`REACH`]: its Taylor series, shortened by Chebyshev economisation.
static POWERS: [f64; 12] = [
    0.999999999999998,
    -0.999999999999537,
    0.49999999998225436,
    -0.16666666640005068,
    0.04166666459453052,
    -0.008333323814186454,
    0.001388861093779357,
    -0.0001983590566387481,
    2.473207475328544e-05,
    -2.6955459328752667e-06,
    2.417614366562436e-07,
    -1.3518964354342407e-08,
];

/// `Σ weight exp(-√(a + b))`, unless some distance is out of reach.
pub(super) fn weighted_sum(a: &[f64], b: &[f64], weights: &[f64]) -> Option<f64> {
    let [a, b, weights] =
        [a, b, weights].map(|values| values[..weights.len()].as_chunks::<LANES>());
    dispatch!(Level::new(), simd => {
        let (mut sum, mut beyond) = (f64x8::splat(simd, 0.0), f64x8::splat(simd, 0.0).to_bits());
        let rest = [a.1, b.1, weights.1].map(padded);
        for (a, b, weights) in [(a.0, b.0, weights.0), (&rest[..1], &rest[1..2], &rest[2..])] {
            for ((a, b), weights) in a.iter().zip(b).zip(weights) {
                let (q, c) = (f64x8::load_array_ref(simd, a) + f64x8::load_array_ref(simd, b), unfolded(&POWERS));
                let even = ((((q * c[10] + c[8]) * q + c[6]) * q + c[4]) * q + c[2]) * q + c[0];
                let odd = ((((q * c[11] + c[9]) * q + c[7]) * q + c[5]) * q + c[3]) * q + c[1];
                sum += (odd * q.sqrt() + even) * f64x8::load_array_ref(simd, weights);
                beyond |= (f64x8::splat(simd, REACH * REACH) - q).to_bits();
            }
        }
        // A distance beyond reach has set a sign bit.
        (beyond.iter().fold(0, |all, bits| all | bits) >> 63 == 0).then(|| total(sum))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_libm_within_reach_and_declines_beyond() {
        for r in (0..=1250).map(|step| f64::from(step) / 1000.0) {
            assert!(
                (weighted_sum(&[r * r], &[0.0], &[1.0]).unwrap() - libm::exp(-r)).abs() < 3e-15,
                "{r}"
            );
        }
        for far in 0..11 {
            let b: Vec<f64> = (0..11).map(|index| f64::from(index == far)).collect();
            assert_eq!(weighted_sum(&[0.6; 11], &b, &[1.0; 11]), None);
        }
    }
}
