//! Bringing features and targets to a common size.

use serde::{Deserialize, Serialize};

use super::Dataset;
use crate::numerics::{Columns, stats};

/// The map `(value - origin) factor`. A constant column has a factor of 0.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Scale {
    pub origin: f64,
    pub factor: f64,
}

impl Scale {
    /// To a mean of 0 and a standard deviation of 1.
    pub fn standard(values: &[f64]) -> Self {
        Self::new(values, stats::mean(values), stats::sd(values))
    }

    /// To the range from 0 to 1.
    pub fn unit_range(values: &[f64]) -> Self {
        let (low, high) = stats::range(values);
        Self::new(values, low, high - low)
    }

    fn new(values: &[f64], origin: f64, unit: f64) -> Self {
        Self {
            origin,
            factor: if stats::is_constant(values) || unit < 1e-100 { 0.0 } else { 1.0 / unit },
        }
    }

    pub fn apply(self, value: f64) -> f64 {
        (value - self.origin) * self.factor
    }

    /// The size, before scaling, of a scaled difference of 1.
    pub fn unit(self) -> f64 {
        if self.factor == 0.0 { 0.0 } else { 1.0 / self.factor }
    }

    pub fn undo(self, value: f64) -> f64 {
        self.origin + value * self.unit()
    }
}

/// A dataset's numbers after scaling, with the scales.
pub(super) struct Scaled {
    pub x: Columns,
    pub y: Vec<f64>,
    pub features: Vec<Scale>,
    pub target: Scale,
}

impl Scaled {
    pub fn new(data: &Dataset, scale: fn(&[f64]) -> Scale) -> Self {
        let features: Vec<Scale> =
            (0..data.x.width()).map(|feature| scale(data.x.column(feature))).collect();
        let x = Columns::from_fn(data.x.rows(), features.len(), |row, j| {
            features[j].apply(data.x.get(row, j))
        });
        let target = scale(&data.y);
        Self { x, y: data.y.iter().map(|&y| target.apply(y)).collect(), features, target }
    }

    /// Weights and an offset that do to plain features what `weights` and `offset` do to scaled
    /// ones.
    pub fn unscale(&self, weights: &[f64], offset: f64) -> (Vec<f64>, f64) {
        let pairs = || weights.iter().zip(&self.features);
        let offset = pairs().fold(offset, |sum, (weight, scale)| sum + weight * scale.apply(0.0));
        (pairs().map(|(weight, scale)| weight * scale.factor).collect(), offset)
    }
}
