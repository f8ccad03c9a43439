use serde::{Deserialize, Serialize};

use super::stats::{comoment, correlation, is_constant};

/// How well predictions match measurements.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Metrics {
    /// The root mean square error.
    pub rmse: f64,
    /// The mean absolute error.
    pub mae: f64,
    /// The mean absolute error in percent of each measurement, leaving out measurements of zero.
    pub mape: f64,
    /// Pearson's correlation; 0 if either side is constant.
    pub r: f64,
    /// One minus the squared error over the measurements' own scatter; 0 if they are constant.
    pub r2: f64,
    /// The share, from 0 to 1, of cases whose measurement is 0.8 to 1.2 times the prediction.
    pub a20: f64,
}

impl Metrics {
    /// Compares two lists of the same length.
    pub fn of(measured: &[f64], predicted: &[f64]) -> Self {
        let pairs = || measured.iter().zip(predicted);
        let count = measured.len() as f64;
        let squares: f64 = pairs().map(|(m, p)| (m - p) * (m - p)).sum();
        let relative = pairs().filter(|(m, _)| **m != 0.0).map(|(m, p)| ((m - p) / m).abs());
        Self {
            rmse: (squares / count).sqrt(),
            mae: pairs().map(|(m, p)| (m - p).abs()).sum::<f64>() / count,
            mape: 100.0 * relative.clone().sum::<f64>() / relative.count().max(1) as f64,
            r: correlation(measured, predicted),
            r2: if is_constant(measured) {
                0.0
            } else {
                1.0 - squares / comoment(measured, measured)
            },
            a20: pairs().filter(|&(m, p)| (0.8..=1.2).contains(&(m / p))).count() as f64 / count,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn metrics_match_hand_arithmetic() {
        let m = Metrics::of(&[10.0, 20.0, 30.0, 40.0], &[14.0, 20.0, 27.0, 40.0]);
        let expected = [2.5, 1.75, 12.5, 425.0 / (500.0f64 * 374.75).sqrt(), 0.95, 0.75];
        for (ours, expected) in [m.rmse, m.mae, m.mape, m.r, m.r2, m.a20].into_iter().zip(expected)
        {
            assert!((ours - expected).abs() < 1e-12, "{ours} is not {expected}");
        }
    }
}
