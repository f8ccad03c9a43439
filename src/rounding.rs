//! The one rounding of results, for every front end. A resistance is rounded down, so that what is
//! shown is safe; anything else is rounded to the nearest.

use crate::number::plain;

/// The digits of a result. A number of more whole digits keeps them all.
const DIGITS: i32 = 3;
/// The most decimals that are shown.
const MOST_DECIMALS: i32 = 9;

/// The decimals with which `value` is shown.
pub fn decimals(value: f64) -> usize {
    if value == 0.0 || !value.is_finite() {
        return 0;
    }
    let whole_digits = libm::log10(value.abs()).floor() as i32 + 1;
    (DIGITS - whole_digits).clamp(0, MOST_DECIMALS) as usize
}

/// An estimate or any other quantity: 17.96 is `18.0`.
pub fn nearest(value: f64) -> String {
    format!("{value:.*}", decimals(value))
}

/// A resistance: 17.96 is `17.9`.
pub fn down(value: f64) -> String {
    let places = decimals(value);
    format!("{:.places$}", floor(value, places))
}

/// A resistance beside a `demand`. It has as many more digits as it takes for the two to read as
/// the verdict does: 12.82 beside 12.81 is `12.82`, and not `12.8`.
pub fn down_beside(resistance: f64, demand: f64) -> String {
    let usual = decimals(resistance);
    let reads_right = |&places: &usize| demand <= floor(resistance, places);
    let places = (usual..usual + 4).find(reads_right).unwrap_or(usual);
    format!("{:.places$}", floor(resistance, places))
}

/// A demand that was computed, beside its `resistance` as [`down_beside`] shows it. It has as many
/// more digits as it takes for the two to read as the verdict does.
pub fn demand_beside(demand: f64, resistance: Option<f64>) -> String {
    let Some(resistance) = resistance else { return nearest(demand) };
    let shown = plain(&down_beside(resistance, demand)).unwrap_or(resistance);
    let reads_right =
        |digits: &String| plain(digits).is_some_and(|it| (it > shown) == (demand > resistance));
    let mut longer = (0..5).map(|more| format!("{demand:.*}", decimals(demand) + more));
    longer.find(reads_right).unwrap_or_else(|| nearest(demand))
}

/// `value` cut after `places` decimals. The slack keeps 1.15, held as 1.1499…, from losing one.
fn floor(value: f64, places: usize) -> f64 {
    let scale = 10f64.powi(places as i32);
    (value * scale + 1e-9).floor() / scale
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resistance_is_never_shown_above_itself() {
        assert_eq!([17.96, 1.15, 0.012_39, 1234.9].map(down), ["17.9", "1.15", "0.0123", "1234"]);
        assert_eq!([17.96, 0.0, 1234.9].map(nearest), ["18.0", "0", "1235"]);
    }

    #[test]
    fn a_resistance_and_a_demand_read_as_the_verdict_does() {
        let beside = |demand| down_beside(12.8279, demand);
        assert_eq!([10.0, 12.81, 12.825, 12.84].map(beside), ["12.8", "12.82", "12.827", "12.8"]);
        let computed = |demand| demand_beside(demand, Some(200.0));
        assert_eq!([150.26, 199.7, 200.04].map(computed), ["150", "200", "200.04"]);
    }
}
