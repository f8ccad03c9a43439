//! The marginal likelihood and the posterior, in the space of the basis functions' weights.

use crate::learners::kernel::{Kernel, KernelSum};
use crate::numerics::matrix::transposed_product;
use crate::numerics::vector::dot;
use crate::numerics::{Cholesky, Columns};

/// Keeps the inducing points' covariance positive definite under long length scales.
const JITTER: f64 = 1e-6;

/// Training rows with repeats merged. The target has a spread of about 1.
pub struct Specimens {
    /// The features, in standard deviations.
    pub x: Columns,
    /// The mean target of each specimen.
    pub y: Vec<f64>,
    /// The variance that the scatter of repeats leaves in each mean.
    pub repeat_variances: Vec<f64>,
    /// The specimens of each programme.
    pub programmes: Vec<Vec<usize>>,
}

/// The standard deviations of the model's parts, and the length scales of its smooth part.
pub struct Scales {
    pub level: f64,
    pub trend: f64,
    pub smooth: f64,
    pub programme_level: f64,
    pub programme_slope: f64,
    pub noise: f64,
    pub lengths: Vec<f64>,
}

/// The weights of the basis `[level, trend, smooth part]`, scaled so that their prior is standard
/// normal.
pub struct Posterior {
    /// The negative logarithm of Titsias's bound on the marginal likelihood, up to a constant.
    pub cost: f64,
    pub weights: Vec<f64>,
    pub precision: Cholesky,
    /// The factor of the inducing points' covariance.
    pub inducing: Cholesky,
}

/// The squared-exponential kernel between each row of `x` and each of `points`.
fn similarities(x: &Columns, points: &Columns, lengths: &[f64]) -> Columns {
    let about =
        KernelSum::new(Kernel::SquaredExponential, lengths.to_vec(), x, vec![0.0; x.rows()], 0.0);
    let mut all = Columns::zeros(x.rows(), points.rows());
    (0..points.rows()).for_each(|point| {
        all.column_mut(point).copy_from_slice(&about.similarities(&points.row(point)))
    });
    all
}

impl Specimens {
    /// The posterior under `scales`, with the smooth part carried by `points`; `None` if it cannot
    /// be factorised.
    pub fn posterior(&self, points: &Columns, scales: &Scales) -> Option<Posterior> {
        let (rows, width) = (self.y.len(), self.x.width());
        let mut own = similarities(points, points, &scales.lengths);
        (0..own.rows()).for_each(|point| own.set(point, point, 1.0 + JITTER));
        let inducing = Cholesky::new(own)?;
        let smooth = inducing.solve_lower_rows(similarities(&self.x, points, &scales.lengths));

        // The basis and then the target, each row over its noise.
        let size = 1 + width + points.rows();
        let noise: Vec<f64> = self
            .repeat_variances
            .iter()
            .map(|repeat| (repeat + scales.noise.powi(2)).sqrt())
            .collect();
        let joint = Columns::from_fn(rows, size + 1, |row, column| {
            let value = match column {
                0 => scales.level,
                _ if column <= width => scales.trend * self.x.get(row, column - 1),
                _ if column < size => scales.smooth * smooth.get(row, column - 1 - width),
                _ => self.y[row],
            };
            value / noise[row]
        });
        let carried: f64 =
            (1 + width..size).map(|column| dot(joint.column(column), joint.column(column))).sum();
        let left_out =
            noise.iter().map(|noise| (scales.smooth / noise).powi(2)).sum::<f64>() - carried;
        let mut cost = left_out / 2.0 + noise.iter().map(|&noise| libm::log(noise)).sum::<f64>();

        // Each programme's own level and slopes are integrated out, by Woodbury's identity.
        let mut absorbed = Columns::zeros(self.programmes.len() * (1 + width), size + 1);
        for (programme, members) in self.programmes.iter().enumerate() {
            let effects = Columns::from_fn(members.len(), 1 + width, |member, column| {
                let row = members[member];
                let effect = if column == 0 {
                    scales.programme_level
                } else {
                    scales.programme_slope * self.x.get(row, column - 1)
                };
                effect / noise[row]
            });
            let factor = Cholesky::new(plus_identity(transposed_product(&effects, &effects)))?;
            let part =
                factor.solve_lower_rows(transposed_product(&joint.select_rows(members), &effects));
            (0..=size).for_each(|column| {
                (0..=width).for_each(|k| {
                    absorbed.set(programme * (1 + width) + k, column, part.get(column, k))
                })
            });
            cost += factor.ln_determinant() / 2.0;
        }
        let (whole, absorbed) =
            (transposed_product(&joint, &joint), transposed_product(&absorbed, &absorbed));
        let moment = |a: usize, b: usize| whole.get(a, b) - absorbed.get(a, b);

        let precision = Cholesky::new(plus_identity(Columns::from_fn(size, size, moment)))?;
        let pull: Vec<f64> = (0..size).map(|row| moment(row, size)).collect();
        let weights = precision.solve(&pull);
        cost += (moment(size, size) - dot(&pull, &weights) + precision.ln_determinant()) / 2.0;
        Some(Posterior { cost, weights, precision, inducing })
    }
}

fn plus_identity(mut matrix: Columns) -> Columns {
    (0..matrix.rows()).for_each(|index| matrix.set(index, index, matrix.get(index, index) + 1.0));
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::Rng;

    #[test]
    fn with_a_point_on_every_specimen_the_cost_is_that_of_the_full_covariance() {
        let mut rng = Rng::new(5);
        let (x, y) = (
            Columns::from_fn(9, 2, |_, _| rng.normal()),
            (0..9).map(|_| rng.normal()).collect::<Vec<_>>(),
        );
        let programmes = vec![(0..4).collect(), (4..9).collect()];
        let specimens =
            Specimens { x: x.clone(), y: y.clone(), repeat_variances: vec![0.05; 9], programmes };
        let scales = Scales {
            level: 2.0,
            trend: 0.3,
            smooth: 0.7,
            programme_level: 0.6,
            programme_slope: 0.2,
            noise: 0.4,
            lengths: vec![0.8, 1.5],
        };
        let full = Cholesky::new(Columns::from_fn(9, 9, |a, b| {
            let linear = dot(&x.row(a), &x.row(b));
            let distance = ((x.get(a, 0) - x.get(b, 0)) / 0.8).powi(2)
                + ((x.get(a, 1) - x.get(b, 1)) / 1.5).powi(2);
            let own =
                f64::from((a < 4) == (b < 4)) * (0.36 + 0.04 * linear) + f64::from(a == b) * 0.21;
            4.0 + 0.09 * linear + 0.49 * libm::exp(-distance / 2.0) + own
        }))
        .unwrap();
        let expected = (dot(&y, &full.solve(&y)) + full.ln_determinant()) / 2.0;
        assert!((specimens.posterior(&x, &scales).unwrap().cost - expected).abs() < 1e-4);
    }
}
