//! ε-insensitive support vector regression.

use serde::{Deserialize, Serialize};

use super::{Kernel, KernelSum};
use crate::Result;
use crate::learners::linear::Polynomial;
use crate::learners::network::TanhNetwork;
use crate::learners::scaling::{Scale, Scaled};
use crate::learners::settings::settings;
use crate::learners::{Dataset, Fitted};
use crate::numerics::matrix::{apply_transposed, product};
use crate::numerics::vector::{self, update};
use crate::numerics::{Columns, stats};
use crate::progress::Progress;

/// The solver stops when no pair of rows breaks the conditions of an optimum by more than this.
const TOLERANCE: f64 = 1e-3;

/// The kernel of support vector regression.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SvrKernel {
    /// `a·b`.
    Linear,
    /// `exp(-γ |a - b|²)`.
    Rbf,
    /// `tanh(γ a·b)`.
    Sigmoid,
}

settings! {
    /// Settings of `svr`. They apply to features and a target that are scaled to the range from 0
    /// to 1.
    Svr {
        /// The kernel.
        kernel: SvrKernel = SvrKernel::Rbf;
        /// The cost `C` of an error beyond `epsilon`.
        cost: f64 = 1.0, 1e-6..=1e6;
        /// The error that costs nothing.
        epsilon: f64 = 0.01, 0.0..=1.0;
        /// The kernel's `γ`. Without it, the RBF kernel takes one over the features' total
        /// variance, and the sigmoid a tenth of one over their number.
        gamma: Option<f64> = None, 1e-9..=1e6;
    }
}

impl Svr {
    /// A kernel sum, or the straight line or tanh layer to which the other two kernels reduce.
    pub(crate) fn fit(&self, data: &Dataset, _seed: u64, progress: Progress) -> Result<Fitted> {
        let scaled = Scaled::new(data, Scale::unit_range);
        let gamma = self.gamma.unwrap_or_else(|| self.usual_gamma(&scaled.x));
        let (mut weights, bias) =
            self.solve(&self.matrix(&scaled.x, gamma), &scaled.y, progress)?;
        weights.iter_mut().for_each(|weight| *weight *= scaled.target.unit());
        let bias = scaled.target.undo(bias);
        let support: Vec<usize> = (0..weights.len()).filter(|&row| weights[row] != 0.0).collect();
        let kept = support.iter().map(|&row| weights[row]).collect();
        Ok(match self.kernel {
            SvrKernel::Linear => {
                let (slopes, intercept) =
                    scaled.unscale(&apply_transposed(&scaled.x, &weights), bias);
                Polynomial::straight(intercept, &slopes).into()
            }
            SvrKernel::Rbf => {
                let scales = scaled
                    .features
                    .iter()
                    .map(|scale| (0.5 / gamma).sqrt() / scale.factor)
                    .collect();
                KernelSum::new(
                    Kernel::SquaredExponential,
                    scales,
                    &data.x.select_rows(&support),
                    kept,
                    bias,
                )
                .into()
            }
            SvrKernel::Sigmoid => {
                let unit = |&row: &usize| {
                    scaled.unscale(
                        &scaled.x.row(row).iter().map(|value| gamma * value).collect::<Vec<_>>(),
                        0.0,
                    )
                };
                TanhNetwork::new(&support.iter().map(unit).collect::<Vec<_>>(), kept, bias).into()
            }
        })
    }

    fn usual_gamma(&self, x: &Columns) -> f64 {
        if self.kernel == SvrKernel::Sigmoid {
            return 0.1 / x.width() as f64;
        }
        1.0 / (0..x.width())
            .map(|feature| stats::sd(x.column(feature)))
            .map(|sd| sd * sd)
            .sum::<f64>()
            .max(1e-6)
    }

    fn matrix(&self, x: &Columns, gamma: f64) -> Columns {
        let mut matrix = product(x, &x.transposed());
        let norms: Vec<f64> = (0..x.rows()).map(|row| matrix.get(row, row)).collect();
        for (row, &norm) in norms.iter().enumerate() {
            let column = matrix.column_mut(row);
            match self.kernel {
                SvrKernel::Linear => {}
                SvrKernel::Rbf => {
                    update!(column, norms => (column * 2.0 - (norms + norm)) * gamma);
                    vector::exp(column);
                }
                SvrKernel::Sigmoid => {
                    update!(column => column * gamma);
                    vector::tanh(column);
                }
            }
        }
        matrix
    }

    /// Each row's weight, and the bias, by sequential minimal optimisation. Each step raises the
    /// weight that gains most from it, and lowers the one that then gains most to second order.
    fn solve(&self, matrix: &Columns, y: &[f64], progress: Progress) -> Result<(Vec<f64>, f64)> {
        let (n, steps) = (y.len(), 20_000 + 200 * y.len());
        let diagonal: Vec<f64> = (0..n).map(|row| matrix.get(row, row)).collect();
        let (mut weights, mut errors) = (vec![0.0; n], y.iter().map(|y| -y).collect::<Vec<f64>>());
        // With a row's error, these give the objective's slope just above and just below its
        // weight.
        let (mut above, mut below) = (vec![self.epsilon; n], vec![-self.epsilon; n]);
        let mut bias = 0.0;
        for step in 0..steps {
            if step % 1024 == 0 {
                progress.step(step, steps)?;
            }
            let slopes = errors.iter().zip(&above).map(|(error, above)| error + above).enumerate();
            let (up, least) = slopes
                .fold((0, f64::INFINITY), |best, next| if next.1 < best.1 { next } else { best });
            let raised = matrix.column(up);
            let (mut down, mut distance, mut best, mut most) = (up, 0.0, 0.0, f64::NEG_INFINITY);
            for row in 0..n {
                let slope = errors[row] + below[row];
                let (gap, curvature) =
                    (slope - least, (diagonal[up] + diagonal[row] - 2.0 * raised[row]).max(1e-12));
                most = most.max(slope);
                if gap * gap.abs() > best * curvature {
                    (down, distance, best) = (row, gap / curvature, gap * gap / curvature);
                }
            }
            bias = -0.5 * (least + most);
            if most - least < TOLERANCE {
                break;
            }
            // A weight stops at zero, where the slope jumps, and at the cost.
            let room = |weight: f64| if weight < 0.0 { -weight } else { self.cost - weight };
            let distance = distance.min(room(weights[up])).min(room(-weights[down]));
            for (row, change) in [(up, distance), (down, -distance)] {
                weights[row] += change;
                let slope = |weight: f64| match weight {
                    weight if weight >= self.cost * (1.0 - 1e-12) => f64::INFINITY,
                    weight if weight >= 0.0 => self.epsilon,
                    _ => -self.epsilon,
                };
                (above[row], below[row]) = (slope(weights[row]), -slope(-weights[row]));
            }
            let lowered = matrix.column(down);
            update!(errors, raised, lowered => errors + (raised - lowered) * distance);
        }
        Ok((weights, bias))
    }
}
