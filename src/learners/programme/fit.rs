//! Placing the inducing points, and choosing the scales by marginal likelihood.

use std::collections::BTreeMap;

use super::evidence::{Posterior, Scales, Specimens};
use super::{Axis, ProgrammeGp};
use crate::learners::kernel::{Kernel, KernelSum};
use crate::learners::settings::settings;
use crate::learners::{Dataset, members};
use crate::numerics::{Columns, Rng, kmeans, minimise, stats};
use crate::progress::Progress;
use crate::{Error, Result};

/// The most rows on which the scales are searched for. The weights use all rows.
const SEARCH_ROWS: usize = 2000;
const ITERATIONS: usize = 25;
/// The fewest specimens behind an inducing point, so that none is a row of the data.
const SPECIMENS_PER_POINT: usize = 3;

settings! {
    /// A Gaussian process with an effect for each programme.
    Gpr {
        /// The most inducing points.
        inducing: usize = 24, 1..=128;
        /// The shortest length scale of the smooth part, in standard deviations of a feature.
        shortest: f64 = 4.0, 0.1..=100.0;
        /// The likely size of the smooth part, as a share of the target's spread. The data may
        /// overrule it.
        curvature: f64 = 0.05, 0.001..=10.0;
        /// The most that a programme's own slopes may scatter, as a share of the target's spread.
        slopes: f64 = 0.05, 0.001..=10.0;
        /// The distance beyond the data over which the function fades to zero, in standard
        /// deviations.
        fade: f64 = 3.0, 0.1..=1e6;
        /// Whether the target is a logarithm. Half its variance is then added, so that its
        /// exponential is a mean. A recipe sets this itself, from whether it has mechanics.
        logarithmic: bool = false, false..=true;
    }
}

impl Gpr {
    /// Trains the model. `data.groups` are the programmes.
    pub fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<ProgrammeGp> {
        let axes: Vec<Axis> =
            (0..data.x.width()).map(|feature| axis(data.x.column(feature))).collect();
        let spread = axis(&data.y).sd;
        let (specimens, repeat_variance) = merge(data, &axes, spread);
        let points = inducing_points(&specimens.x, self.inducing, seed);
        let mut sample = Rng::new(seed).permutation(data.y.len());
        sample.truncate(SEARCH_ROWS);
        sample.sort_unstable();
        let level = 1.0 + stats::mean(&specimens.y).abs();
        let scales =
            self.search(&merge(&data.select(&sample), &axes, spread).0, &points, level, progress)?;
        let posterior = specimens.posterior(&points, &scales).ok_or_else(singular)?;

        let width = axes.len();
        let plain = |weights: &[f64]| plain_weights(weights, &posterior, &scales, spread);
        let (weights, size) = (plain(&posterior.weights), posterior.weights.len());
        let unit =
            |index: usize| (0..size).map(|other| f64::from(index == other)).collect::<Vec<_>>();
        let scatter = spread
            * spread
            * (scales.programme_level.powi(2) + scales.noise.powi(2) + repeat_variance);
        let slope_scatter = (spread * scales.programme_slope).powi(2);
        let lift =
            if self.logarithmic { (scatter + slope_scatter * width as f64) / 2.0 } else { 0.0 };
        Ok(ProgrammeGp {
            uncertainty: (0..size)
                .flat_map(|index| plain(&posterior.precision.solve_upper(&unit(index))))
                .collect(),
            slopes: weights[1..=width].to_vec(),
            smooth: KernelSum::new(
                Kernel::SquaredExponential,
                scales.lengths,
                &points,
                weights[1 + width..].to_vec(),
                weights[0] + lift,
            ),
            fade: self.fade,
            axes,
            scatter,
            slope_scatter,
        })
    }

    /// The most probable scales, under a log-normal prior about each one's starting value.
    fn search(
        &self,
        specimens: &Specimens,
        points: &Columns,
        level: f64,
        progress: Progress,
    ) -> Result<Scales> {
        let width = specimens.x.width();
        let start: Vec<f64> = [0.3, self.curvature, 0.6, self.slopes.min(0.15), 0.4]
            .into_iter()
            .chain(vec![2.0 * self.shortest; width])
            .map(libm::log)
            .collect();
        let mut bounds =
            [vec![(-7.0, 3.0); 5], vec![(libm::log(self.shortest), 6.0); width]].concat();
        bounds[3].1 = libm::log(self.slopes);
        let scales = |logs: &[f64]| {
            let [trend, smooth, programme_level, programme_slope, noise] =
                std::array::from_fn(|at| libm::exp(logs[at]));
            let lengths = logs[5..].iter().copied().map(libm::exp).collect();
            Scales { level, trend, smooth, programme_level, programme_slope, noise, lengths }
        };
        let cost = |logs: &[f64]| {
            let prior: f64 =
                logs.iter().zip(&start).map(|(log, centre)| (log - centre).powi(2) / 2.0).sum();
            specimens
                .posterior(points, &scales(logs))
                .map_or(f64::INFINITY, |posterior| posterior.cost + prior)
        };
        let with_gradient = |logs: &[f64], gradient: &mut [f64]| {
            const STEP: f64 = 1e-4;
            let here = cost(logs);
            for (index, slope) in gradient.iter_mut().enumerate() {
                let mut moved = logs.to_vec();
                moved[index] += STEP;
                *slope = (cost(&moved) - here) / STEP;
            }
            here
        };
        Ok(scales(&minimise(with_gradient, &start, &bounds, ITERATIONS, progress)?.point))
    }
}

fn singular() -> Error {
    Error::refused(
        "The Gaussian process cannot be fitted: its covariance is singular for these tests.",
    )
}

fn axis(values: &[f64]) -> Axis {
    let (low, high) =
        values.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &value| {
            (low.min(value), high.max(value))
        });
    Axis {
        mean: stats::mean(values),
        sd: if stats::is_constant(values) { 1.0 } else { stats::sd(values) },
        low,
        high,
    }
}

/// Merges rows of one programme that have the same features. Also gives the variance among such
/// repeats.
fn merge(data: &Dataset, axes: &[Axis], spread: f64) -> (Specimens, f64) {
    let mut repeats: BTreeMap<(u32, Vec<u64>), Vec<usize>> = BTreeMap::new();
    for (row, &group) in data.groups.iter().enumerate() {
        repeats
            .entry((group, data.x.row(row).into_iter().map(f64::to_bits).collect()))
            .or_default()
            .push(row);
    }
    let (groups, repeats): (Vec<u32>, Vec<Vec<usize>>) =
        repeats.into_iter().map(|((group, _), rows)| (group, rows)).unzip();
    let y: Vec<f64> = repeats
        .iter()
        .map(|rows| rows.iter().map(|&row| data.y[row] / spread).sum::<f64>() / rows.len() as f64)
        .collect();
    let squares = repeats.iter().zip(&y).flat_map(|(rows, mean)| {
        rows.iter().map(move |&row| (data.y[row] / spread - mean).powi(2))
    });
    let variance = squares.sum::<f64>() / (data.y.len() - y.len()).max(1) as f64;
    let specimens = Specimens {
        x: Columns::from_fn(y.len(), axes.len(), |at, feature| {
            axes[feature].inside(data.x.get(repeats[at][0], feature))
        }),
        repeat_variances: repeats.iter().map(|rows| variance / rows.len() as f64).collect(),
        programmes: members(&groups),
        y,
    };
    (specimens, variance)
}

/// Points that minimise the specimens' squared distance to the nearest, which bounds what they fail
/// to carry.
fn inducing_points(x: &Columns, most: usize, seed: u64) -> Columns {
    let clusters =
        kmeans(x, &vec![1.0; x.rows()], most.min(x.rows() / SPECIMENS_PER_POINT).max(1), seed);
    let size = |cluster: usize| clusters.assignment.iter().filter(|&&own| own == cluster).count();
    let kept: Vec<usize> = (0..clusters.centres.rows())
        .filter(|&cluster| size(cluster) >= SPECIMENS_PER_POINT)
        .collect();
    if kept.is_empty() { Columns::zeros(1, x.width()) } else { clusters.centres.select_rows(&kept) }
}

/// Weights of the scaled basis as weights of `[1, features, similarities]`, in the target's unit.
fn plain_weights(weights: &[f64], posterior: &Posterior, scales: &Scales, spread: f64) -> Vec<f64> {
    let (linear, smooth) = weights.split_at(1 + scales.lengths.len());
    let linear = linear
        .iter()
        .enumerate()
        .map(|(index, weight)| weight * if index == 0 { scales.level } else { scales.trend });
    let smooth =
        posterior.inducing.solve_upper(smooth).into_iter().map(|weight| weight * scales.smooth);
    linear.chain(smooth).map(|weight| weight * spread).collect()
}
