//! Training one tanh layer by Levenberg-Marquardt.

use super::TanhNetwork;
use crate::Result;
use crate::learners::lattice::blocks;
use crate::learners::scaling::{Scale, Scaled};
use crate::learners::settings::{settings, within};
use crate::learners::{Dataset, Fold, Regressor};
use crate::numerics::matrix::{Cell, View, apply, apply_transposed};
use crate::numerics::vector::{add_scaled, dot, tanh, update};
use crate::numerics::{Cholesky, Columns, Metrics, Rng};
use crate::progress::Progress;

/// The most weights. A step costs their cube.
const MAX_WEIGHTS: usize = 2000;

settings! {
    /// Settings of `mlp`.
    Mlp {
        /// The number of hidden units.
        units: usize = 13, 1..=200;
        /// The most steps, each of which sees all rows.
        epochs: usize = 200, 1..=100_000;
        /// What a squared weight costs, against a squared error in standard deviations. Without it,
        /// MacKay's evidence rule sets it during training.
        weight_decay: Option<f64> = None, 0.0..=1e6;
    }
}

impl Mlp {
    pub(crate) fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<TanhNetwork> {
        let scaled = Scaled::new(data, Scale::standard);
        let weights = self.descend(&scaled, seed, &mut |_| (), progress)?;
        Ok(network(&scaled, &weights))
    }

    /// Trains on the rows `fold.train` of `data`, and gives the RMSE on both sides of the fold
    /// after each epoch.
    pub fn losses(
        &self,
        data: &Dataset,
        fold: &Fold,
        seed: u64,
        progress: Progress,
    ) -> Result<Vec<[f64; 2]>> {
        let sides = [data.select(&fold.train), data.select(&fold.test)];
        let scaled = Scaled::new(&sides[0], Scale::standard);
        let mut losses = Vec::new();
        let mut record = |weights: &[f64]| {
            let network = network(&scaled, weights);
            let rmse = |side: &Dataset| Metrics::of(&side.y, &network.predict(&side.x)).rmse;
            losses.push(sides.each_ref().map(rmse));
        };
        self.descend(&scaled, seed, &mut record, progress)?;
        Ok(losses)
    }

    /// The trained weights. `observe` sees them after each epoch.
    fn descend(
        &self,
        data: &Scaled,
        seed: u64,
        observe: &mut dyn FnMut(&[f64]),
        progress: Progress,
    ) -> Result<Vec<f64>> {
        let (width, mut rng) = (data.x.width(), Rng::new(seed));
        within("units", self.units, 1..=MAX_WEIGHTS / (width + 2))?;
        let start = (0..self.units * (width + 2) + 1)
            .map(|_| rng.normal() / (width as f64 + 1.0).sqrt())
            .collect();
        // Heavy damping makes the first steps short, as a gradient descent's would be.
        let (mut at, mut damping) = (State::new(data, start), data.y.len() as f64);
        let mut decay = self.weight_decay.unwrap_or(0.01);
        for epoch in 0..self.epochs {
            progress.step(epoch, self.epochs)?;
            let (curvature, mut slope) = at.normal_equations(&data.x);
            // The evidence rule holds near a minimum, so the first steps go without it.
            if self.weight_decay.is_none() && epoch >= 10 {
                decay = at.likeliest_decay(&curvature, decay).unwrap_or(decay);
            }
            add_scaled(&mut slope, decay, &at.penalised());
            at = loop {
                let trial = at.factorise(&curvature, decay, damping).map(|factor| {
                    let mut weights = at.weights.clone();
                    add_scaled(&mut weights, -1.0, &factor.solve(&slope));
                    State::new(data, weights)
                });
                match trial {
                    Some(trial) if trial.loss(decay) < at.loss(decay) => break trial,
                    _ if damping > 1e10 => return Ok(at.weights),
                    _ => damping *= 4.0,
                }
            };
            damping = (damping / 3.0).max(1e-9);
            observe(&at.weights);
        }
        Ok(at.weights)
    }
}

/// The network on unscaled features that `weights` stand for.
fn network(scaled: &Scaled, weights: &[f64]) -> TanhNetwork {
    let units = || weights[1..].chunks_exact(scaled.x.width() + 2);
    TanhNetwork::new(
        &units().map(|unit| scaled.unscale(&unit[2..], unit[1])).collect::<Vec<_>>(),
        units().map(|unit| unit[0] * scaled.target.unit()).collect(),
        scaled.target.undo(weights[0]),
    )
}

/// A network's weights and what they do to the rows.
struct State {
    /// The bias, then each unit's weight, offset and slopes.
    weights: Vec<f64>,
    /// Each unit's value for each row.
    hidden: Vec<Vec<f64>>,
    errors: Vec<f64>,
}

impl State {
    fn new(data: &Scaled, weights: Vec<f64>) -> Self {
        let mut errors: Vec<f64> = data.y.iter().map(|y| weights[0] - y).collect();
        let activate = |unit: &[f64]| {
            let mut values = apply(&data.x, &unit[2..]);
            update!(values => values + unit[1]);
            tanh(&mut values);
            add_scaled(&mut errors, unit[0], &values);
            values
        };
        let hidden = weights[1..].chunks_exact(data.x.width() + 2).map(activate).collect();
        Self { weights, hidden, errors }
    }

    /// Whether a weight decays. The bias and the offsets do not.
    fn decays(&self, index: usize) -> bool {
        index > 0 && index % ((self.weights.len() - 1) / self.hidden.len()) != 2
    }

    /// The weights, with zeros for those that do not decay.
    fn penalised(&self) -> Vec<f64> {
        self.weights
            .iter()
            .enumerate()
            .map(|(index, &weight)| if self.decays(index) { weight } else { 0.0 })
            .collect()
    }

    fn loss(&self, decay: f64) -> f64 {
        dot(&self.errors, &self.errors) + decay * dot(&self.weights, &self.penalised())
    }

    fn factorise(&self, curvature: &Columns, decay: f64, damping: f64) -> Option<Cholesky> {
        let mut matrix = curvature.clone();
        (0..matrix.rows()).for_each(|i| {
            matrix.set(i, i, curvature.get(i, i) + damping + decay * f64::from(self.decays(i)))
        });
        Cholesky::new(matrix)
    }

    /// `JᵀJ` and `Jᵀe`, for the errors `e` and their Jacobian `J`.
    fn normal_equations(&self, x: &Columns) -> (Columns, Vec<f64>) {
        let (count, stride) = (self.weights.len(), x.width() + 2);
        let (mut curvature, mut slope) = (Columns::zeros(count, count), vec![0.0; count]);
        for rows in blocks(x.rows(), 256) {
            let mut jacobian = Columns::zeros(rows.len(), count);
            jacobian.column_mut(0).fill(1.0);
            for (first, hidden) in (1..).step_by(stride).zip(&self.hidden) {
                let hidden = &hidden[rows.clone()];
                let by_offset: Vec<f64> =
                    hidden.iter().map(|h| self.weights[first] * (1.0 - h * h)).collect();
                jacobian.column_mut(first).copy_from_slice(hidden);
                jacobian.column_mut(first + 1).copy_from_slice(&by_offset);
                for feature in 0..x.width() {
                    let (column, values) = (
                        jacobian.column_mut(first + 2 + feature),
                        &x.column(feature)[rows.clone()],
                    );
                    update!(column, by_offset, values => by_offset * values);
                }
            }
            let view = View::from(&jacobian);
            f64::add_product(
                curvature.values_mut(),
                count,
                [count, rows.len(), count],
                1.0,
                view.transposed(),
                view,
            );
            add_scaled(&mut slope, 1.0, &apply_transposed(&jacobian, &self.errors[rows]));
        }
        (curvature, slope)
    }

    /// The noise's variance over the weights', from the number of weights that the data determine.
    fn likeliest_decay(&self, curvature: &Columns, decay: f64) -> Option<f64> {
        let inverse = self.factorise(curvature, decay, 1e-8)?.inverse();
        let determined: f64 = (0..inverse.rows())
            .filter(|&i| self.decays(i))
            .map(|i| 1.0 - decay * inverse.get(i, i))
            .sum();
        let noise =
            dot(&self.errors, &self.errors) / (self.errors.len() as f64 - determined).max(1.0);
        let likeliest = noise * determined / dot(&self.weights, &self.penalised());
        likeliest.is_finite().then(|| likeliest.clamp(1e-6, 100.0))
    }
}
