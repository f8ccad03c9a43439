//! Where a rising function crosses zero.

/// A search ends at a value this small, as a share of the value at the lower end.
const TOLERANCE: f64 = 1e-13;
/// Far more steps than a search takes.
const MOST_STEPS: usize = 100;

/// The zero of `function`, which is continuous, negative at `low` and positive at `high`.
///
/// This is false position with the rule of Anderson and Björck, which shrinks the value at an end
/// that stays put. The zero never leaves the bracket. A function that gives NaN gives NaN.
pub fn between(low: f64, high: f64, function: impl Fn(f64) -> f64) -> f64 {
    let (mut older, mut at_older) = (high, function(high));
    let (mut newer, mut at_newer) = (low, function(low));
    let small = TOLERANCE * at_newer.abs();
    for _ in 0..MOST_STEPS {
        let next = newer - at_newer * (newer - older) / (at_newer - at_older);
        let at_next = function(next);
        if at_next.abs() <= small || next == newer || next.is_nan() {
            return next;
        }
        if (at_next > 0.0) == (at_newer > 0.0) {
            let progress = 1.0 - at_next / at_newer;
            at_older *= if progress > 0.1 { progress } else { 0.5 };
        } else {
            (older, at_older) = (newer, at_newer);
        }
        (newer, at_newer) = (next, at_next);
    }
    newer
}
