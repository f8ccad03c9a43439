//! Arithmetic on slices, in SIMD vectors.
//!
//! Sums run in eight lanes on every processor and nothing is fused, so the digits never depend on
//! the hardware.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

/// The number of values that are worked on at once.
pub const LANES: usize = 8;

/// Replaces each value of a slice by an expression in it and in the values of other slices of the
/// same length. The expression sees each name as a vector of [`LANES`] values.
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

/// Replaces each value by its exponential, to a relative error of `2e-15 + 2e-16 |x|`. It is 0
/// below -708 and infinite above 709.
pub fn exp(values: &mut [f64]) {
    update!(values => {
        let overflow = f64x8::splat(values.simd, f64::INFINITY);
        values.simd_gt(709.0).select(overflow, exp_lanes(values))
    });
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
        let (b, b_rest) = b[..a.len()].as_chunks::<LANES>();
        let (a, a_rest) = a.as_chunks::<LANES>();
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

/// Constants that stay in memory in WebAssembly: V8 builds a constant vector anew at each use,
/// which is slower.
#[inline(always)]
pub(crate) fn unfolded<T>(constants: &T) -> &T {
    if cfg!(target_arch = "wasm32") { std::hint::black_box(constants) } else { constants }
}

/// The numbers that [`exp_lanes`] needs.
static EXP: [f64; 14] = [
    // 2^r for |r| ≤ 1/2: its Taylor series, shortened by Chebyshev economisation.
    1.0,
    std::f64::consts::LN_2,
    0.24022650695910075,
    0.05550410866476037,
    0.009618129107618657,
    0.0013333558179060964,
    0.00015403530424792962,
    1.5252686829596802e-05,
    1.3215451621169588e-06,
    1.0203125419387802e-07,
    7.070980583138918e-09,
    std::f64::consts::LOG2_E,
    // Adding this rounds to a whole number, and leaves that number plus the exponent's bias in the
    // lowest bits.
    1.5 * (1u64 << 52) as f64 + 1023.0,
    -708.0,
];

/// The exponential of values up to 709.
#[inline(always)]
pub(crate) fn exp_lanes<S: Simd>(x: f64x8<S>) -> f64x8<S> {
    let numbers = unfolded(&EXP);
    macro_rules! c {
        ($i:expr) => {
            f64x8::splat(x.simd, numbers[$i])
        };
    }
    let twos = x * c!(11);
    let rounded = twos + c!(12);
    let r = twos - (rounded - c!(12));
    let r2 = r * r;
    let even = ((((r2 * c!(10) + c!(8)) * r2 + c!(6)) * r2 + c!(4)) * r2 + c!(2)) * r2 + c!(0);
    let odd = (((r2 * c!(9) + c!(7)) * r2 + c!(5)) * r2 + c!(3)) * r2 + c!(1);
    let value = (odd * r + even) * f64x8::from_bits(rounded.to_bits() << 52);
    x.simd_lt(c!(13)).select(f64x8::splat(x.simd, 0.0), value)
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
            assert!((exps[index] / libm::exp(x) - 1.0).abs() < 2e-15 + 2e-16 * x.abs(), "exp {x}");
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
