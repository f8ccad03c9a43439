//! The exact Gaussian process, with a constant mean.

use serde::{Deserialize, Serialize};

use super::{Kernel, KernelSum};
use crate::learners::Dataset;
use crate::learners::scaling::{Scale, Scaled};
use crate::learners::settings::settings;
use crate::numerics::vector::{add_scaled, dot, update};
use crate::numerics::{Cholesky, Columns, minimise, minimise_from_rough};
use crate::progress::Progress;
use crate::{Error, Result};

/// Above this many different rows, the search starts from the likelihood of blocks of rows.
const MOST_AT_ONCE: usize = 1000;
/// The most rows of such a block.
const BLOCK: usize = 400;
/// The search then ends when a step gains less than this, in twice the log likelihood.
const LEAST_GAIN: f64 = 0.1;

/// The family of a Gaussian process's [`Kernel`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Covariance {
    /// The roughest.
    Exponential,
    /// The smoothest.
    SquaredExponential,
    /// Once differentiable.
    Matern32,
    /// Twice differentiable.
    Matern52,
    /// A mixture of length scales, whose shape is learnt too.
    RationalQuadratic,
}

settings! {
    /// Settings of `gpr-exact`. Length scales, signal, noise and mean maximise the marginal
    /// likelihood.
    ExactGp {
        /// The kernel.
        kernel: Covariance = Covariance::Exponential;
        /// Whether each feature has a length scale of its own (automatic relevance determination).
        ard: bool = true;
        /// The most steps of the optimiser.
        iterations: usize = 60, 0..=10_000;
    }
}

impl ExactGp {
    /// The posterior mean.
    pub(crate) fn fit(&self, data: &Dataset, _seed: u64, progress: Progress) -> Result<KernelSum> {
        let scaled = Scaled::new(data, Scale::standard);
        let evidence = Evidence::new(self, &scaled);
        // Logarithms of the noise over the signal's variance, of the shape, and of the length
        // scales.
        let mut start = vec![-3.0, 0.0];
        let mut bounds = vec![(-16.0, 7.0), (-7.0, 7.0)];
        let count = 2 + if self.ard { data.x.width() } else { 1 };
        start.resize(count, 0.5 * libm::log(data.x.width() as f64));
        bounds.resize(count, (-4.5, 9.0));
        if scaled.target.factor > 0.0 {
            let objective = |point: &[f64], gradient: &mut [f64]| {
                evidence.loss(point, gradient).unwrap_or(f64::NAN)
            };
            let steps = self.iterations;
            let minimum = if evidence.rows.len() <= MOST_AT_ONCE {
                minimise(objective, &start, &bounds, steps, progress)?
            } else {
                let blocks = evidence.blocks();
                let rough = |point: &[f64], gradient: &mut [f64]| {
                    blocks.iter().map(|it| it.loss(point, gradient).unwrap_or(f64::NAN)).sum()
                };
                minimise_from_rough(rough, objective, &start, &bounds, steps, LEAST_GAIN, progress)?
            };
            start = minimum.point;
        }
        let posterior = evidence
            .posterior(&start)
            .ok_or_else(|| Error::refused("The kernel matrix is singular."))?;
        let scales = scaled.features.iter().enumerate();
        Ok(KernelSum::new(
            posterior.kernel,
            scales
                .map(|(feature, scale)| libm::exp(start[evidence.slot(feature)]) / scale.factor)
                .collect(),
            &data.x.select_rows(&evidence.rows),
            posterior.weights.iter().map(|weight| weight * scaled.target.unit()).collect(),
            scaled.target.undo(posterior.mean),
        ))
    }
}

/// The data as the likelihood sees them. Rows with the same features count as one at their mean,
/// with less noise; their scatter enters separately, so the likelihood is exactly that of all rows.
struct Evidence<'a> {
    settings: &'a ExactGp,
    /// One row of each set of repeats.
    rows: Vec<usize>,
    x: Columns,
    means: Vec<f64>,
    counts: Vec<f64>,
    /// The sum of the repeats' squared distances from their means.
    scatter: f64,
}

struct Posterior {
    kernel: Kernel,
    /// The features over their length scales.
    x: Columns,
    /// The kernel matrix, below the diagonal.
    similarities: Columns,
    factor: Cholesky,
    mean: f64,
    weights: Vec<f64>,
}

impl<'a> Evidence<'a> {
    fn new(settings: &'a ExactGp, data: &Scaled) -> Self {
        let features: Vec<Vec<f64>> = (0..data.y.len()).map(|row| data.x.row(row)).collect();
        let mut order: Vec<usize> = (0..features.len()).collect();
        order.sort_by(|&a, &b| {
            features[a].partial_cmp(&features[b]).unwrap_or(std::cmp::Ordering::Equal)
        });
        let (mut rows, mut means, mut counts, mut scatter) =
            (Vec::new(), Vec::new(), Vec::new(), 0.0);
        for repeats in order.chunk_by(|&a, &b| features[a] == features[b]) {
            let mean = repeats.iter().map(|&row| data.y[row]).sum::<f64>() / repeats.len() as f64;
            scatter +=
                repeats.iter().map(|&row| (data.y[row] - mean) * (data.y[row] - mean)).sum::<f64>();
            rows.push(repeats[0]);
            means.push(mean);
            counts.push(repeats.len() as f64);
        }
        if scatter < 1e-20 {
            // Repeats that all agree exactly are copies, and would claim that there is no noise.
            counts.fill(1.0);
        }
        Self { settings, x: data.x.select_rows(&rows), rows, means, counts, scatter }
    }

    /// Runs of neighbouring rows. As if independent, they give a rough likelihood at little cost.
    fn blocks(&self) -> Vec<Self> {
        let places: Vec<usize> = (0..self.rows.len()).collect();
        let repeats = |counts: &[f64]| counts.iter().sum::<f64>() - counts.len() as f64;
        let mut blocks = Vec::new();
        for block in places.chunks(places.len().div_ceil(places.len().div_ceil(BLOCK))) {
            let run = block[0]..block[0] + block.len();
            let counts = self.counts[run.clone()].to_vec();
            blocks.push(Self {
                settings: self.settings,
                rows: self.rows[run.clone()].to_vec(),
                x: self.x.select_rows(block),
                means: self.means[run].to_vec(),
                scatter: self.scatter * repeats(&counts) / repeats(&self.counts).max(1.0),
                counts,
            });
        }
        blocks
    }

    /// Where a point holds a feature's length scale.
    fn slot(&self, feature: usize) -> usize {
        if self.settings.ard { 2 + feature } else { 2 }
    }

    fn posterior(&self, point: &[f64]) -> Option<Posterior> {
        let kernel = match self.settings.kernel {
            Covariance::Exponential => Kernel::Exponential,
            Covariance::SquaredExponential => Kernel::SquaredExponential,
            Covariance::Matern32 => Kernel::Matern32,
            Covariance::Matern52 => Kernel::Matern52,
            Covariance::RationalQuadratic => {
                Kernel::RationalQuadratic { alpha: libm::exp(point[1]) }
            }
        };
        let (n, noise) = (self.rows.len(), libm::exp(point[0]));
        let factors: Vec<f64> =
            (0..self.x.width()).map(|feature| libm::exp(-point[self.slot(feature)])).collect();
        let x = Columns::from_fn(n, factors.len(), |row, feature| {
            self.x.get(row, feature) * factors[feature]
        });
        let mut similarities = Columns::zeros(n, n);
        for j in 0..n {
            let below = &mut similarities.column_mut(j)[j + 1..];
            squares_below(&x, j, below);
            kernel.apply(below);
        }
        let mut matrix = similarities.clone();
        (0..n).for_each(|j| matrix.set(j, j, 1.0 + noise / self.counts[j]));
        let factor = Cholesky::new(matrix)?;
        let (mut weights, of_ones) = (factor.solve(&self.means), factor.solve(&vec![1.0; n]));
        let mean = weights.iter().sum::<f64>() / of_ones.iter().sum::<f64>();
        add_scaled(&mut weights, -mean, &of_ones);
        Some(Posterior { kernel, x, similarities, factor, mean, weights })
    }

    /// Twice the negative log marginal likelihood, less a constant, at the best mean and signal
    /// variance. Its derivatives are added to `gradient`.
    fn loss(&self, point: &[f64], gradient: &mut [f64]) -> Option<f64> {
        let Posterior { kernel, x, similarities, factor, weights, .. } = self.posterior(point)?;
        let (n, total, noise) =
            (self.rows.len(), self.counts.iter().sum::<f64>(), libm::exp(point[0]));
        let signal = (dot(&weights, &self.means) + self.scatter / noise) / total + 1e-30;
        gradient[0] += total - n as f64 - self.scatter / noise / signal;
        let (mut inverse, mut buffer) = (factor.inverse(), vec![0.0; n]);
        for j in 0..n {
            // The loss's derivative by each cell of this column of the matrix.
            let pull = &mut inverse.column_mut(j)[j..];
            add_scaled(pull, -weights[j] / signal, &weights[j..]);
            gradient[0] += pull[0] * noise / self.counts[j];
            let (pull, values, buffer) =
                (&mut pull[1..], &similarities.column(j)[j + 1..], &mut buffer[j + 1..]);
            squares_below(&x, j, buffer);
            if let Kernel::RationalQuadratic { alpha } = kernel {
                let by_shape = |(q, k): (&f64, &f64)| {
                    k * (libm::log(k.max(1e-300)) + alpha * q / (2.0 * alpha + q))
                };
                gradient[1] += 2.0
                    * buffer
                        .iter()
                        .zip(values)
                        .map(by_shape)
                        .zip(&*pull)
                        .map(|(a, b)| a * b)
                        .sum::<f64>();
            }
            kernel.slopes(buffer, values);
            update!(pull, buffer => pull * buffer);
            for feature in 0..x.width() {
                let (at, others) = (x.get(j, feature), &x.column(feature)[j + 1..]);
                update!(buffer, others => (others - at) * (others - at));
                gradient[self.slot(feature)] += 2.0 * dot(pull, buffer);
            }
        }
        Some(total * libm::log(signal) + factor.ln_determinant() + (total - n as f64) * point[0])
    }
}

/// Writes the squared distances from a row to all later rows.
fn squares_below(x: &Columns, row: usize, out: &mut [f64]) {
    out.fill(0.0);
    for feature in 0..x.width() {
        let (at, others) = (x.get(row, feature), &x.column(feature)[row + 1..]);
        update!(out, others => out + (others - at) * (others - at));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learners::testing::assert_close;
    use crate::numerics::Rng;

    fn with_repeats() -> Scaled {
        let mut rng = Rng::new(4);
        let x = Columns::from_fn(40, 2, |_, _| rng.below(5) as f64);
        let y = (0..40).map(|row| x.get(row, 0) + rng.normal()).collect();
        Scaled::new(&Dataset::new(x, y), Scale::standard)
    }

    #[test]
    fn gradients_equal_finite_differences() {
        use Covariance::*;
        let (data, point) = (with_repeats(), [-1.0, 0.3, 0.2, 0.9]);
        for kernel in [Exponential, SquaredExponential, Matern32, Matern52, RationalQuadratic] {
            for ard in [false, true] {
                let settings = ExactGp { kernel, ard, ..ExactGp::default() };
                let (evidence, mut gradient) = (Evidence::new(&settings, &data), [0.0; 4]);
                evidence.loss(&point, &mut gradient).unwrap();
                let moved = |slot: usize, step: f64| {
                    let mut point = point;
                    point[slot] += step;
                    evidence.loss(&point, &mut [0.0; 4]).unwrap()
                };
                assert_close(
                    &gradient,
                    &[0, 1, 2, 3].map(|slot| (moved(slot, 1e-5) - moved(slot, -1e-5)) / 2e-5),
                    1e-6,
                );
            }
        }
    }

    #[test]
    fn merging_repeats_keeps_the_likelihood_of_all_rows() {
        let (data, settings, point) = (with_repeats(), ExactGp::default(), [-1.0, 0.0, 0.2, 0.9]);
        let merged = Evidence::new(&settings, &data);
        let (rows, counts) = ((0..40).collect(), vec![1.0; 40]);
        let plain = Evidence {
            settings: &settings,
            rows,
            x: data.x.clone(),
            means: data.y.clone(),
            counts,
            scatter: 0.0,
        };
        let constant: f64 = merged.counts.iter().map(|&count| libm::log(count)).sum();
        let loss = |evidence: &Evidence| evidence.loss(&point, &mut [0.0; 4]).unwrap();
        assert!(merged.rows.len() < 26);
        assert_close(&[loss(&merged) + constant], &[loss(&plain)], 1e-10);
    }
}
