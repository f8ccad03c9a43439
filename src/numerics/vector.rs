//! Arithmetic on slices, in SIMD vectors.
//!
//! Sums run in eight lanes on every processor and nothing is fused, so the digits never depend on the hardware.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

/// The number of values that are worked on at once.
pub const LANES: usize = 8;

/// Replaces each value of a slice by an expression in it and in the values of other slices of the same length.
/// The expression sees each name as a vector of [`LANES`] values.
macro_rules! update {
    ($out:ident $(, $other:ident)* => $value:expr) => {{
        use fearless_simd::{f64x8, prelude::*};
        use $crate::numerics::vector::{LANES, padded};
        fearless_simd::dispatch!(fearless_simd::Level::new(), simd => {
            $(let $other = $other[..$out.len()].as_chunks::<LANES>();)*
            let (whole, rest) = $out.as_chunks_mut::<LANES>();
            for (_index, chunk) in whole.iter_mut().enumerate() {
                #[allow(unused_variables)]
                let $out = f64x8::load_array_ref(simd, chunk);
                $(let $other = f64x8::load_array_ref(simd, &$other.0[_index]);)*
                $value.store_array(chunk);
            }
            if !rest.is_empty() {
                #[allow(unused_variables)]
                let $out = f64x8::load_array(simd, padded(rest));
                $(let $other = f64x8::load_array(simd, padded($other.1));)*
                rest.copy_from_slice(&$value.to_array()[..rest.len()]);
            }
        })
    }};
}
pub(crate) use update;

/// Fewer than [`LANES`] values, followed by zeros.
#[inline(always)]
pub(crate) fn padded(values: &[f64]) -> [f64; LANES] {
    std::array::from_fn(|lane| values.get(lane).copied().unwrap_or(0.0))
}

/// Replaces each value by its exponential, to 2e-15 relative. It is 0 below -708 and infinite above 709.
pub fn exp(values: &mut [f64]) {
    update!(values => values.simd_gt(709.0).select(f64x8::splat(values.simd, f64::INFINITY), exp_lanes(values)));
}

/// Replaces each value by its hyperbolic tangent, to 2e-15 absolute.
pub fn tanh(values: &mut [f64]) {
    update!(values => {
        let decay = exp_lanes(values.abs() * -2.0);
        ((-decay + 1.0) / (decay + 1.0)).copysign(values)
    });
}

/// Adds `factor` times `other` to `sum`.
pub fn add_scaled(sum: &mut [f64], factor: f64, other: &[f64]) {
    update!(sum, other => sum + other * factor);
}

/// Multiplies each value by its factor.
pub fn multiply(values: &mut [f64], factors: &[f64]) {
    update!(values, factors => values * factors);
}

/// The sum of the products of two slices of the same length.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    dispatch!(Level::new(), simd => {
        let ((b, b_rest), (a, a_rest)) = (b[..a.len()].as_chunks::<LANES>(), a.as_chunks::<LANES>());
        let mut sum = f64x8::splat(simd, 0.0);
        for (a, b) in a.iter().zip(b) {
            sum += f64x8::load_array_ref(simd, a) * f64x8::load_array_ref(simd, b);
        }
        a_rest.iter().zip(b_rest).fold(total(sum), |sum, (a, b)| sum + a * b)
    })
}

/// The sum of the lanes, in a fixed order.
#[inline(always)]
pub(crate) fn total<S: Simd>(lanes: f64x8<S>) -> f64 {
    let (low, high) = lanes.split();
    let (low, high) = (low + high).split();
    let pair = low + high;
    pair[0] + pair[1]
}

/// The exponential of values up to 709.
#[inline(always)]
pub(crate) fn exp_lanes<S: Simd>(x: f64x8<S>) -> f64x8<S> {
    // Adding this rounds to a whole number, and leaves that number plus the exponent's bias in the lowest bits.
    const ROUND: f64 = 1.5 * (1u64 << 52) as f64 + 1023.0;
    // ln 2 in two parts, the first so short that its multiples are exact.
    const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
    // (e^r - 1 - r) / r² for |r| ≤ ln 2 / 2: its Taylor series, shortened by Chebyshev economisation.
    const C: [f64; 9] = [
        0.500_000_000_000_000_1,
        0.166_666_666_666_482_9,
        0.041_666_666_666_624_13,
        0.008_333_333_353_728_316,
        0.001_388_888_891_721_154,
        1.984_120_873_530_623_3e-4,
        2.480_152_129_975_092_3e-5,
        2.762_511_379_931_226e-6,
        2.762_008_649_146_451_4e-7,
    ];
    let rounded = x * std::f64::consts::LOG2_E + ROUND;
    let twos = rounded - ROUND;
    let r = x - twos * LN_2[0] - twos * LN_2[1];
    let r2 = r * r;
    let even = (((r2 * C[8] + C[6]) * r2 + C[4]) * r2 + C[2]) * r2 + C[0];
    let odd = ((r2 * C[7] + C[5]) * r2 + C[3]) * r2 + C[1];
    let value = ((odd * r + even) * r2 + r + 1.0) * f64x8::from_bits(rounded.to_bits() << 52);
    x.simd_lt(-708.0).select(f64x8::splat(x.simd, 0.0), value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_and_tanh_agree_with_libm() {
        let x: Vec<f64> = (-7001..7002).map(|step| f64::from(step) * 0.1003).collect();
        let (mut exps, mut tanhs) = (x.clone(), x.clone());
        exp(&mut exps);
        tanh(&mut tanhs);
        for (index, &x) in x.iter().enumerate() {
            assert!((exps[index] / libm::exp(x) - 1.0).abs() < 2e-15, "exp {x}");
            assert!((tanhs[index] - libm::tanh(x)).abs() < 2e-15, "tanh {x}");
        }
    }

    #[test]
    fn exp_keeps_its_limits() {
        let mut x = [0.0, -1e300, f64::NEG_INFINITY, 1e300, f64::INFINITY, f64::NAN];
        exp(&mut x);
        assert_eq!(x[..5], [1.0, 0.0, 0.0, f64::INFINITY, f64::INFINITY]);
        assert!(x[5].is_nan());
    }

    #[test]
    fn dot_covers_the_values_past_the_last_whole_vector() {
        let x: Vec<f64> = (1..=19).map(f64::from).collect();
        assert_eq!(dot(&x, &x), 19.0 * 20.0 * 39.0 / 6.0);
    }
}
