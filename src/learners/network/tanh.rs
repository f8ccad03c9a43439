use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::intact;
use crate::learners::Regressor;
use crate::learners::lattice::{BLOCK, Lattice, add, blocks};
use crate::numerics::Columns;
use crate::numerics::vector::{add_scaled, dot, tanh, update};
use crate::shapley::Mix;

/// `bias + Σ weightⱼ tanh(offsetⱼ + slopesⱼ · x)`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TanhNetwork {
    /// Each unit's slope, feature after feature.
    slopes: Vec<f64>,
    offsets: Vec<f64>,
    weights: Vec<f64>,
    bias: f64,
}

impl TanhNetwork {
    /// A network from the slopes and offset of each unit, and their weights.
    pub fn new(units: &[(Vec<f64>, f64)], weights: Vec<f64>, bias: f64) -> Self {
        let slopes = Columns::from_rows(&units.iter().map(|unit| &unit.0).collect::<Vec<_>>())
            .values()
            .to_vec();
        Self { slopes, offsets: units.iter().map(|unit| unit.1).collect(), weights, bias }
    }

    fn slopes(&self, feature: usize) -> &[f64] {
        &self.slopes[feature * self.weights.len()..][..self.weights.len()]
    }

    fn output(&self, units: Range<usize>, sums: &mut [f64]) -> f64 {
        tanh(sums);
        dot(sums, &self.weights[units])
    }
}

impl Regressor for TanhNetwork {
    fn predict_into(&self, x: &Columns, out: &mut [f64]) {
        let mut buffer = [0.0; BLOCK];
        out.fill(self.bias);
        for units in blocks(self.weights.len(), BLOCK) {
            let sums = &mut buffer[..units.len()];
            for (row, total) in out.iter_mut().enumerate() {
                sums.copy_from_slice(&self.offsets[units.clone()]);
                (0..x.width())
                    .for_each(|j| add_scaled(sums, x.get(row, j), &self.slopes(j)[units.clone()]));
                *total += self.output(units.clone(), sums);
            }
        }
    }

    fn check(&self, width: usize) -> Result<()> {
        let units = self.weights.len();
        let fits = width > 0
            && self.offsets.len() == units
            && Some(self.slopes.len()) == width.checked_mul(units);
        intact(fits, "its network does not match its features")?;
        let mut numbers =
            self.slopes.iter().chain(&self.offsets).chain(&self.weights).chain([&self.bias]);
        intact(numbers.all(|number| number.is_finite()), "a network weight is not a number")
    }

    fn uses(&self, feature: usize) -> bool {
        self.slopes(feature).iter().any(|&slope| slope != 0.0)
    }

    fn coalitions(&self, mix: &Mix, out: &mut [f64]) {
        let mut buffer = [0.0; BLOCK];
        let offsets =
            |units: Range<usize>, row: &mut [f64]| row.copy_from_slice(&self.offsets[units]);
        let term = |feature: usize, value: f64, units: Range<usize>, row: &mut [f64]| {
            let slopes = &self.slopes(feature)[units];
            update!(row, slopes => slopes * value);
        };
        let finish = |units: Range<usize>, a: &[f64], b: &[f64]| {
            let sums = &mut buffer[..units.len()];
            add(sums, a, b);
            self.output(units, sums)
        };
        out.fill(self.bias);
        Lattice::new(mix, &|_| true).accumulate(
            add,
            self.weights.len(),
            offsets,
            term,
            finish,
            out,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learners::testing::assert_fast_paths;
    use crate::numerics::Rng;

    #[test]
    fn fast_paths_equal_enumeration() {
        let mut rng = Rng::new(5);
        for (count, width) in [(0, 2), (1, 1), (13, 6), (300, 4)] {
            let units: Vec<_> = (0..count)
                .map(|_| ((0..width).map(|_| rng.normal()).collect(), rng.normal()))
                .collect();
            let network = TanhNetwork::new(&units, (0..count).map(|_| rng.normal()).collect(), 0.4);
            assert_fast_paths(&network, width, 1e-9, &mut rng);
        }
    }
}
