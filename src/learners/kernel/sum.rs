use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Kernel;
use super::near::Near;
use crate::Result;
use crate::error::intact;
use crate::learners::lattice::{BLOCK, Lattice, add, blocks, multiply};
use crate::learners::markdown::{code, name, number, table};
use crate::learners::{Regressor, repeats};
use crate::numerics::vector::{dot, update};
use crate::numerics::{Columns, stats};
use crate::shapley::{Background, Mix, Table};

/// `bias + Σ weightⱼ k(x, centreⱼ)`, with distances measured in one length scale for each feature.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KernelSum {
    kernel: Kernel,
    length_scales: Vec<f64>,
    /// The centres over the length scales, feature after feature.
    centres: Vec<f64>,
    weights: Vec<f64>,
    bias: f64,
}

impl KernelSum {
    /// A sum with one weight for each row of `centres`. A feature with an infinite length scale is
    /// ignored.
    pub fn new(
        kernel: Kernel,
        length_scales: Vec<f64>,
        centres: &Columns,
        weights: Vec<f64>,
        bias: f64,
    ) -> Self {
        let scaled = |feature: usize| {
            let scale = length_scales[feature];
            centres.column(feature).iter().map(move |value| value / scale)
        };
        Self {
            kernel,
            centres: (0..centres.width()).flat_map(scaled).collect(),
            length_scales,
            weights,
            bias,
        }
    }

    /// The kernel.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// The length scale of each feature.
    pub fn length_scales(&self) -> &[f64] {
        &self.length_scales
    }

    /// The weight of each centre.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The prediction far from every centre.
    pub fn bias(&self) -> f64 {
        self.bias
    }

    /// The centres, one in each row. An ignored feature is 0.
    pub fn centres(&self) -> Columns {
        Columns::from_fn(self.weights.len(), self.length_scales.len(), |row, feature| {
            if self.uses(feature) {
                self.scaled_centres(feature)[row] * self.length_scales[feature]
            } else {
                0.0
            }
        })
    }

    /// Each feature's share of the relevance, which is its spread among the centres over its length
    /// scale.
    pub fn relevance(&self) -> Vec<f64> {
        let spread = |feature| {
            if self.weights.is_empty() { 0.0 } else { stats::sd(self.scaled_centres(feature)) }
        };
        let spreads: Vec<f64> = (0..self.length_scales.len()).map(spread).collect();
        let total = spreads.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        spreads.iter().map(|spread| spread / total).collect()
    }

    /// The length scales and relevances, in Markdown.
    pub fn describe(&self, names: &[&str]) -> String {
        let rows = self.relevance().into_iter().enumerate().map(|(feature, relevance)| {
            let scale = if self.uses(feature) {
                number(self.length_scales[feature], 4)
            } else {
                "unused".into()
            };
            vec![code(&name(names, feature)), scale, format!("{:.1} %", 100.0 * relevance)]
        });
        format!(
            "A sum of {} kernels. A feature's relevance is its spread over its length scale, as a \
             share of all.\n\n{}",
            self.weights.len(),
            table(&["Feature", "Length scale", "Relevance"], rows)
        )
    }

    pub(super) fn scaled_centres(&self, feature: usize) -> &[f64] {
        &self.centres[feature * self.weights.len()..][..self.weights.len()]
    }

    /// The kernel between one case and each centre.
    pub fn similarities(&self, case: &[f64]) -> Vec<f64> {
        let mut out = vec![0.0; self.weights.len()];
        self.write_similarities(case.iter().copied(), 0..out.len(), &mut out);
        out
    }

    fn write_similarities(
        &self,
        case: impl Iterator<Item = f64>,
        centres: Range<usize>,
        out: &mut [f64],
    ) {
        out.fill(0.0);
        case.enumerate()
            .for_each(|(feature, value)| self.add_squares(feature, value, centres.clone(), out));
        self.kernel.apply(out);
    }

    fn add_squares(&self, feature: usize, value: f64, centres: Range<usize>, out: &mut [f64]) {
        if self.uses(feature) {
            let centres = &self.scaled_centres(feature)[centres];
            let value = value / self.length_scales[feature];
            update!(out, centres => out + (centres - value) * (centres - value));
        }
    }

    /// The sum in 32 bits, if its kernel has such a form.
    fn near(&self) -> Option<Near<'_>> {
        (self.kernel == Kernel::Exponential).then(|| Near::new(self))
    }

    /// The prediction for the coalition of all players, which is the case itself.
    fn of_case(&self, mix: &Mix) -> f64 {
        let case: Vec<f64> =
            mix.lanes.iter().map(|lane| lane.values[lane.values.len() - 1]).collect();
        self.predict(&Columns::from_rows(&[case]))[0]
    }

    /// Writes the prediction for each `wanted` coalition. That `of_case` is given, and is kept to
    /// the last digit so that an explanation adds up to it.
    fn some_coalitions(
        &self,
        near: Option<&Near>,
        mix: &Mix,
        wanted: &dyn Fn(usize) -> bool,
        of_case: f64,
        out: &mut [f64],
    ) {
        let lattice = Lattice::new(mix, wanted);
        match near.filter(|near| near.suits(mix, of_case)) {
            Some(near) => {
                near.coalitions(&lattice, out);
                out[mix.everyone() as usize] = of_case;
            }
            None => self.wide_coalitions(&lattice, out),
        }
    }

    fn wide_coalitions(&self, lattice: &Lattice, out: &mut [f64]) {
        let count = self.weights.len();
        let squares = |feature: usize, value: f64, centres: Range<usize>, row: &mut [f64]| {
            let (centres, value) =
                (&self.scaled_centres(feature)[centres], value / self.length_scales[feature]);
            update!(row, centres => (centres - value) * (centres - value));
        };
        out.fill(self.bias);
        if self.kernel == Kernel::SquaredExponential {
            // This kernel is a product over features, so only each lane's own values need an
            // exponential.
            let factors = |feature, value, centres, row: &mut [f64]| {
                squares(feature, value, centres, row);
                self.kernel.apply(row);
            };
            let weights = |centres: Range<usize>, row: &mut [f64]| {
                row.copy_from_slice(&self.weights[centres])
            };
            lattice.accumulate(multiply, count, weights, factors, |_, a, b| dot(a, b), out);
        } else {
            let mut buffer = [0.0; BLOCK];
            let finish = |centres: Range<usize>, a: &[f64], b: &[f64]| {
                let buffer = &mut buffer[..centres.len()];
                add(buffer, a, b);
                self.kernel.apply(buffer);
                dot(buffer, &self.weights[centres])
            };
            lattice.accumulate(add, count, |_, row| row.fill(0.0), squares, finish, out);
        }
    }
}

impl Regressor for KernelSum {
    fn predict_into(&self, x: &Columns, out: &mut [f64]) {
        let mut buffer = [0.0; BLOCK];
        out.fill(self.bias);
        for block in blocks(self.weights.len(), BLOCK) {
            let buffer = &mut buffer[..block.len()];
            for (row, sum) in out.iter_mut().enumerate() {
                self.write_similarities(
                    (0..x.width()).map(|feature| x.get(row, feature)),
                    block.clone(),
                    buffer,
                );
                *sum += dot(buffer, &self.weights[block.clone()]);
            }
        }
    }

    fn check(&self, width: usize) -> Result<()> {
        let fits = self.length_scales.len() == width
            && Some(self.centres.len()) == width.checked_mul(self.weights.len());
        intact(width > 0 && fits, "its kernel centres do not match its features")?;
        let shape = if let Kernel::RationalQuadratic { alpha } = self.kernel { alpha } else { 1.0 };
        intact(
            self.length_scales.iter().chain([&shape]).all(|&scale| scale > 0.0),
            "a length scale is not positive",
        )?;
        let ignored =
            |feature: usize| self.scaled_centres(feature).iter().all(|&centre| centre == 0.0);
        intact(
            (0..width).all(|feature| self.uses(feature) || ignored(feature)),
            "an unused feature has centres",
        )?;
        let mut numbers = self.centres.iter().chain(&self.weights).chain([&self.bias, &shape]);
        intact(numbers.all(|number| number.is_finite()), "a kernel weight is not a number")
    }

    fn uses(&self, feature: usize) -> bool {
        self.length_scales[feature].is_finite()
    }

    fn coalitions(&self, mix: &Mix, out: &mut [f64]) {
        match self.near() {
            Some(near) => self.some_coalitions(Some(&near), mix, &|_| true, self.of_case(mix), out),
            None => self.wide_coalitions(&Lattice::new(mix, &|_| true), out),
        }
    }

    fn table(&self, case: &[f64], background: &Background) -> Result<Table> {
        let (near, of_case) = (self.near(), self.predict(&Columns::from_rows(&[case]))[0]);
        repeats::table(self, case, background, |mix, wanted, out| {
            self.some_coalitions(near.as_ref(), mix, wanted, of_case, out)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learners::testing::assert_fast_paths;
    use crate::numerics::Rng;

    const KERNELS: [Kernel; 5] = [
        Kernel::Exponential,
        Kernel::SquaredExponential,
        Kernel::Matern32,
        Kernel::Matern52,
        Kernel::RationalQuadratic { alpha: 2.0 },
    ];

    #[test]
    fn kernels_match_their_formulas_at_a_distance_of_five() {
        let (a, b) = (75f64.sqrt(), 125f64.sqrt());
        let exp = libm::exp;
        let expected = [
            exp(-5.0),
            exp(-12.5),
            (1.0 + a) * exp(-a),
            (1.0 + b + 125.0 / 3.0) * exp(-b),
            1.0 / (7.25 * 7.25),
        ];
        for (kernel, expected) in KERNELS.into_iter().zip(expected) {
            let sum = KernelSum::new(
                kernel,
                vec![2.0, 0.5],
                &Columns::from_rows(&[[1.0, 1.0]]),
                vec![3.0],
                1.0,
            );
            assert!(
                (sum.predict(&Columns::from_rows(&[[7.0, 3.0]]))[0] - 1.0 - 3.0 * expected).abs()
                    < 1e-14
            );
        }
    }

    #[test]
    fn fast_paths_equal_enumeration() {
        let mut rng = Rng::new(3);
        for kernel in KERNELS {
            for (count, width, longest) in
                [(0, 2, 3.0), (1, 1, 3.0), (37, 5, 3.0), (50, 3, 40.0), (1100, 6, 9.0)]
            {
                let scales = (0..width)
                    .map(|i| if i == 3 { f64::INFINITY } else { longest * rng.between(0.2, 1.0) })
                    .collect();
                let centres = Columns::from_fn(count, width, |_, _| rng.normal());
                let sum = KernelSum::new(
                    kernel,
                    scales,
                    &centres,
                    (0..count).map(|_| rng.normal()).collect(),
                    0.7,
                );
                let tolerance = if kernel == Kernel::Exponential { 1e-5 } else { 1e-9 };
                assert_fast_paths(&sum, width, tolerance, &mut rng);
            }
        }
    }
}
