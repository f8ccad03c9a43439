//! A small Gaussian process over the trials so far.

use crate::learners::kernel::{Kernel, KernelSum};
use crate::learners::scaling::Scale;
use crate::numerics::vector::dot;
use crate::numerics::{Cholesky, Columns, stats};

pub(super) struct Surrogate {
    mean: KernelSum,
    factor: Cholesky,
    variance: f64,
    least: f64,
}

impl Surrogate {
    /// The likeliest of a few length scales and noise levels. `None` if the losses are all the
    /// same.
    pub fn fit(points: &[&[f64]], losses: &[f64]) -> Option<Self> {
        let (x, scale) =
            (Columns::from_rows(points), Some(Scale::standard(losses)).filter(|s| s.factor > 0.0)?);
        let y: Vec<f64> = losses.iter().map(|&loss| scale.apply(loss)).collect();
        let with = |length: f64, noise: f64| {
            let scales = vec![length * (x.width() as f64).sqrt(); x.width()];
            let sum = |weights: Vec<f64>| {
                KernelSum::new(Kernel::Matern52, scales.clone(), &x, weights, 0.0)
            };
            let prior = sum(vec![0.0; y.len()]);
            let mut matrix = Columns::from_rows(
                &points.iter().map(|at| prior.similarities(at)).collect::<Vec<_>>(),
            );
            (0..y.len()).for_each(|i| matrix.set(i, i, 1.0 + noise));
            let factor = Cholesky::new(matrix)?;
            let weights = factor.solve(&y);
            let variance = dot(&weights, &y) / y.len() as f64;
            Some(Self { mean: sum(weights), factor, variance, least: stats::range(&y).0 })
        };
        let loss = |model: &Self| {
            y.len() as f64 * libm::log(model.variance) + model.factor.ln_determinant()
        };
        let models = [0.1, 0.2, 0.4, 0.8, 1.6]
            .into_iter()
            .flat_map(|length| [1e-4, 0.01, 0.2].map(|noise| with(length, noise)));
        models.flatten().min_by(|a, b| loss(a).total_cmp(&loss(b)))
    }

    /// How far below the least loss so far a trial at `point` is expected to come, counting a
    /// higher one as zero.
    pub fn expected_improvement(&self, point: &[f64]) -> f64 {
        let similarities = self.mean.similarities(point);
        let known = self.factor.solve_lower(&similarities);
        let sd = (self.variance * (1.0 - dot(&known, &known)).max(1e-12)).sqrt();
        let z = (self.least - dot(&similarities, self.mean.weights())) / sd;
        sd * (z * stats::normal_cdf(z) + stats::normal_density(z))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expects_most_in_the_gap_around_a_parabolas_foot() {
        let points: [&[f64]; 6] = [&[0.0], &[0.2], &[0.4], &[0.8], &[0.9], &[1.0]];
        let surrogate =
            Surrogate::fit(&points, &points.map(|at| (at[0] - 0.6) * (at[0] - 0.6))).unwrap();
        let gain = |step: &u32| surrogate.expected_improvement(&[f64::from(*step) / 20.0]);
        assert_eq!((0..=20).max_by(|a, b| gain(a).total_cmp(&gain(b))), Some(12));
    }
}
