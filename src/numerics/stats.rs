//! Summaries of samples, and the normal and Student distributions. A summary of no values is NaN.

use std::f64::consts::{PI, SQRT_2, TAU};

/// The arithmetic mean.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sample standard deviation, over `n - 1`. It is 0 for one value.
pub fn sd(values: &[f64]) -> f64 {
    (comoment(values, values)
        / if values.len() == 1 { 1.0 } else { values.len().saturating_sub(1) as f64 })
    .sqrt()
}

/// Whether the values differ by no more than rounding.
pub fn is_constant(values: &[f64]) -> bool {
    values.iter().all(|value| (value - values[0]).abs() <= 1e-12 * value.abs())
}

/// The least and the greatest value.
pub fn range(values: &[f64]) -> (f64, f64) {
    values
        .iter()
        .fold((f64::NAN, f64::NAN), |(low, high), &value| (low.min(value), high.max(value)))
}

/// The values in ascending order.
pub fn sorted(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    super::sort_numbers(&mut sorted);
    sorted
}

/// The value below which `share` of the sample lies, interpolated as NumPy does by default.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let Some(last) = values.len().checked_sub(1) else { return f64::NAN };
    let (sorted, position) = (sorted(values), share.clamp(0.0, 1.0) * last as f64);
    let (low, high) = (sorted[position as usize], sorted[position.ceil() as usize]);
    low + (high - low) * position.fract()
}

/// Pearson's correlation. It is 0 if either sample is constant.
pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    if is_constant(a) || is_constant(b) {
        return 0.0;
    }
    (comoment(a, b) / (comoment(a, a).sqrt() * comoment(b, b).sqrt())).clamp(-1.0, 1.0)
}

/// The sum of the products of two samples' deviations from their means.
pub(super) fn comoment(a: &[f64], b: &[f64]) -> f64 {
    let (mean_a, mean_b) = (mean(a), mean(b));
    a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum()
}

/// The density of the standard normal distribution.
pub fn normal_density(x: f64) -> f64 {
    libm::exp(-0.5 * x * x) / TAU.sqrt()
}

/// The probability that a standard normal variable is below `x`.
pub fn normal_cdf(x: f64) -> f64 {
    0.5 * libm::erfc(-x / SQRT_2)
}

/// The inverse of [`normal_cdf`].
pub fn normal_quantile(probability: f64) -> f64 {
    symmetric_quantile(probability, |tail| {
        // The tail's logarithm is concave, so Newton's method closes in from this bound without
        // overshooting.
        newton((-2.0 * libm::log(2.0 * tail)).sqrt(), |x| {
            let beyond = normal_cdf(-x);
            libm::log(beyond / tail) * beyond / normal_density(x)
        })
    })
}

/// The probability that a Student variable with `freedom` degrees of freedom is below `x`.
pub fn student_cdf(x: f64, freedom: f64) -> f64 {
    if freedom > NEARLY_NORMAL {
        return normal_cdf(x);
    }
    let odds = x * x / freedom;
    let tail =
        0.5 * incomplete_beta(0.5 * freedom, 0.5, 1.0 / (1.0 + odds), 1.0 / (1.0 + 1.0 / odds));
    if x < 0.0 { tail } else { 1.0 - tail }
}

/// The inverse of [`student_cdf`].
pub fn student_quantile(probability: f64, freedom: f64) -> f64 {
    if freedom > NEARLY_NORMAL {
        return normal_quantile(probability);
    }
    let power = 0.5 * (freedom + 1.0);
    let peak = libm::exp(libm::lgamma(power) - libm::lgamma(0.5 * freedom)) / (PI * freedom).sqrt();
    symmetric_quantile(probability, |tail| {
        // The tail is convex and the normal quantile lies below the root, so again no step
        // overshoots.
        newton(-normal_quantile(tail), |x| {
            (student_cdf(-x, freedom) - tail) / (peak * libm::pow(1.0 + x * x / freedom, -power))
        })
    })
}

/// Degrees of freedom beyond which Student's distribution is taken as normal.
const NEARLY_NORMAL: f64 = 1e7;

/// A quantile of a symmetric distribution, from the point beyond which a given tail lies.
fn symmetric_quantile(probability: f64, beyond: impl Fn(f64) -> f64) -> f64 {
    let tail = probability.min(1.0 - probability);
    if tail == 0.0 { f64::INFINITY } else { beyond(tail) }.copysign(probability - 0.5)
}

fn newton(mut x: f64, step: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..200 {
        let change = step(x);
        x += change;
        if change.is_nan() || change.abs() <= 1e-10 * x.abs() {
            break;
        }
    }
    x
}

/// The regularised incomplete beta function, by its continued fraction (DLMF 8.17.22). `rest` is
/// `1 - x`.
fn incomplete_beta(a: f64, b: f64, x: f64, rest: f64) -> f64 {
    let mirrored = x > (a + 1.0) / (a + b + 2.0);
    let (a, b, x, rest) = if mirrored { (b, a, rest, x) } else { (a, b, x, rest) };
    let (mut fraction, mut c, mut d) = (1.0, 1.0, 0.0);
    for index in 1..2000 {
        let m = f64::from(index / 2);
        let above = if index % 2 == 0 { m * (b - m) } else { -(a + m) * (a + b + m) };
        let term = above * x / ((a + f64::from(index) - 1.0) * (a + f64::from(index)));
        (c, d) = (1.0 + term / c, 1.0 / (1.0 + term * d));
        fraction *= c * d;
        if (c * d - 1.0).abs() < 1e-15 {
            break;
        }
    }
    let ln_beta = libm::lgamma(a) + libm::lgamma(b) - libm::lgamma(a + b);
    let value = libm::exp(a * libm::log(x) + b * libm::log(rest) - ln_beta) / (a * fraction);
    if mirrored { 1.0 - value } else { value }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn summaries_match_hand_arithmetic() {
        let x = [4.0, 1.0, 3.0, 2.0, 5.0];
        assert_eq!(
            [mean(&x), sd(&x), quantile(&x, 0.375), sd(&[7.0])],
            [3.0, 2.5f64.sqrt(), 2.5, 0.0]
        );
        assert!((correlation(&x, &[1.0, 2.0, 3.0, 4.0, 5.0]) - 0.3).abs() < 1e-15);
        assert_eq!(correlation(&x, &[0.1; 5]), 0.0);
        assert!(quantile(&[], 0.5).is_nan());
    }

    #[test]
    fn distributions_match_scipy() {
        for (ours, scipy) in [
            (normal_cdf(1.3), 0.9031995154143897),
            (normal_quantile(0.95), 1.6448536269514722),
            (normal_quantile(1e-10), -6.361340902404056),
            (student_cdf(1.3, 4.0), 0.868274201764388),
            (student_cdf(-2.5, 17.5), 0.011309034662256783),
            (student_quantile(0.95, 4.0), 2.1318467863266495),
            (student_quantile(0.0012, 2.0), -20.375653790431652),
            (student_quantile(0.95, 1000.0), 1.6463788172854643),
            (student_quantile(0.999, 1.0), 318.30883898555015),
        ] {
            assert!((ours / scipy - 1.0).abs() < 1e-10, "{ours} is not {scipy}");
        }
        assert_eq!([normal_quantile(0.5), student_quantile(0.5, 3.0)], [0.0; 2]);
        assert_eq!([student_cdf(0.0, 3.0), student_cdf(f64::INFINITY, 3.0)], [0.5, 1.0]);
    }
}
