//! A Gaussian process for laboratories that it never saw.
//!
//! The target is a shared function, plus a level and slopes of each programme's own, plus noise.
//! Only the shared function is kept, so a laboratory's habits are not mistaken for effects of the
//! features.

mod coalitions;
mod evidence;
mod fit;

use serde::{Deserialize, Serialize};

pub use fit::Gpr;

use super::Regressor;
use super::kernel::{Kernel, KernelSum};
use crate::Result;
use crate::error::intact;
use crate::numerics::Columns;
use crate::numerics::vector::{add_scaled, dot, exp, multiply};
use crate::shapley::{Background, Block, Rows, Table};

/// The shared function: a level, a linear trend and a smooth part on inducing points. Beyond the
/// range of the training data it holds its last value and fades to zero.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProgrammeGp {
    axes: Vec<Axis>,
    /// The trend's slope along each axis.
    slopes: Vec<f64>,
    /// The level and the smooth part, on the axes' scales.
    smooth: KernelSum,
    /// The distance over which the function fades, in standard deviations.
    fade: f64,
    /// Rows whose products with `[1, features, similarities]` have squares that add up to the
    /// function's variance.
    uncertainty: Vec<f64>,
    /// The variance of a new programme's level and of a test within it.
    scatter: f64,
    /// The variance of a new programme's slopes.
    slope_scatter: f64,
}

/// One feature in standard deviations from its mean, with the range that the training data covered.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Axis {
    mean: f64,
    sd: f64,
    low: f64,
    high: f64,
}

impl Axis {
    /// The nearest position within the range.
    fn inside(self, value: f64) -> f64 {
        (value.max(self.low).min(self.high) - self.mean) / self.sd
    }

    /// The squared distance to the range.
    fn beyond(self, value: f64) -> f64 {
        let distance = (value - self.mean) / self.sd - self.inside(value);
        distance * distance
    }
}

impl ProgrammeGp {
    fn inside(&self, x: &Columns) -> Columns {
        Columns::from_fn(x.rows(), x.width(), |row, feature| {
            self.axes[feature].inside(x.get(row, feature))
        })
    }

    /// Fades `out` by the squared distances `beyond` the range.
    fn fade(&self, out: &mut [f64], mut beyond: Vec<f64>) {
        if beyond.iter().any(|&distance| distance > 0.0) {
            beyond.iter_mut().for_each(|distance| *distance *= -0.5 / (self.fade * self.fade));
            exp(&mut beyond);
            multiply(out, &beyond);
        }
    }
}

impl Regressor for ProgrammeGp {
    fn predict_into(&self, x: &Columns, out: &mut [f64]) {
        let (inside, mut beyond) = (self.inside(x), vec![0.0; x.rows()]);
        self.smooth.predict_into(&inside, out);
        for (feature, axis) in self.axes.iter().enumerate() {
            add_scaled(out, self.slopes[feature], inside.column(feature));
            beyond
                .iter_mut()
                .zip(x.column(feature))
                .for_each(|(sum, &value)| *sum += axis.beyond(value));
        }
        self.fade(out, beyond);
    }

    fn coalitions_of_block(&self, block: &Block, out: &mut [Rows]) {
        self.block(block, out);
    }

    fn table(&self, case: &[f64], background: &Background) -> Result<Table> {
        let players: Vec<Vec<usize>> = (0..case.len()).map(|feature| vec![feature]).collect();
        Table::of_groups(case, background, &players, |block, out| self.block(block, out))
    }

    fn variances(&self, x: &Columns) -> Option<Vec<f64>> {
        let inside = self.inside(x);
        let variance = |row: usize| {
            let position = inside.row(row);
            let basis = [&[1.0], &position[..], &self.smooth.similarities(&position)].concat();
            let function: f64 =
                self.uncertainty.chunks(basis.len()).map(|part| dot(part, &basis).powi(2)).sum();
            function + self.scatter + self.slope_scatter * dot(&position, &position)
        };
        Some((0..x.rows()).map(variance).collect())
    }

    fn check(&self, width: usize) -> Result<()> {
        self.smooth.check(width)?;
        intact(self.smooth.kernel() == Kernel::SquaredExponential, "its kernel is unknown")?;
        let basis = 1 + width + self.smooth.weights().len();
        let fits = self.axes.len() == width && self.slopes.len() == width;
        intact(
            fits && Some(self.uncertainty.len()) == basis.checked_mul(basis),
            "its Gaussian process is ragged",
        )?;
        let mut scales = self.axes.iter().map(|axis| axis.sd).chain([
            self.fade,
            self.scatter,
            self.slope_scatter,
        ]);
        intact(scales.all(|scale| scale > 0.0 && scale.is_finite()), "a scale is not positive")?;
        intact(
            self.slopes.iter().chain(&self.uncertainty).all(|value| value.is_finite()),
            "a weight is not a number",
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learners::Dataset;
    use crate::learners::testing::assert_fast_paths;
    use crate::numerics::Rng;
    use crate::progress::Progress;

    /// Computed data: the true slope is 0.1, but laboratories that work at larger x also read
    /// lower.
    fn confounded() -> ProgrammeGp {
        let mut rng = Rng::new(1);
        let groups: Vec<u32> = (0..400).map(|row| row / 40).collect();
        let x = Columns::from_fn(400, 2, |row, _| f64::from(groups[row]) / 5.0 + rng.normal());
        let y = (0..400).map(|row| {
            1.0 + 0.1 * x.get(row, 0) - 0.1 * f64::from(groups[row]) + 0.02 * rng.normal()
        });
        let data = Dataset { y: y.collect(), x, groups };
        Gpr::default().fit(&data, 1, Progress::silent()).unwrap()
    }

    #[test]
    fn a_laboratorys_level_is_not_taken_for_a_slope() {
        let y = confounded().predict(&Columns::from_rows(&[[0.0, 1.0], [2.0, 1.0], [0.0, 2.0]]));
        assert!((y[1] - y[0] - 0.2).abs() < 0.02 && (y[2] - y[0]).abs() < 0.02, "{y:?}");
    }

    #[test]
    fn the_variance_counts_the_spread_between_laboratories() {
        let sd = confounded().variances(&Columns::from_rows(&[[1.0, 1.0]])).unwrap()[0].sqrt();
        // Levels of 0, -0.1 … -0.9 have a standard deviation of 0.30.
        assert!((0.25..0.36).contains(&sd), "{sd}");
    }

    #[test]
    fn far_from_the_data_it_fades_to_zero() {
        assert!(confounded().predict(&Columns::from_rows(&[[40.0, 1.0]]))[0].abs() < 1e-6);
    }

    #[test]
    fn fast_paths_equal_enumeration() {
        assert_fast_paths(&confounded(), 2, 1e-9, &mut Rng::new(2));
    }
}
