//! Training a deep ReLU network by Adam.

use super::{Dense, ReluNetwork};
use crate::learners::scaling::{Scale, Scaled};
use crate::learners::settings::settings;
use crate::learners::{Dataset, Fold, Regressor};
use crate::numerics::matrix::{Cell, View};
use crate::numerics::{Metrics, Rng};
use crate::progress::Progress;
use crate::{Error, Result};

settings! {
    /// Settings of `dnn`.
    Dnn {
        /// The units of each hidden layer, of which there are at most 16.
        hidden: Vec<usize> = vec![42, 65, 37, 18], 1..=1024;
        /// Adam's step size.
        learning_rate: f64 = 0.001, 1e-7..=0.1;
        /// The rows in each step.
        batch: usize = 32, 1..=4096;
        /// The most passes over the rows.
        epochs: usize = 1500, 1..=100_000;
        /// The chance that a hidden unit is left out for a row.
        dropout: f64 = 0.02, 0.0..=0.9;
        /// Each step shrinks the weights by this times the learning rate.
        weight_decay: f64 = 0.01, 0.0..=10.0;
        /// Training stops after this many epochs without a gain on held-out groups. 0 runs all
        /// epochs.
        patience: usize = 100, 0..=100_000;
        /// The share of the rows that is held out, in whole groups.
        validation: f64 = 0.2, 0.01..=0.5;
        /// Whether to train again on all rows for the best number of epochs.
        refit: bool = true;
        /// The bits of each weight's mantissa that are kept. With 7, a model file compresses to
        /// half its size.
        bits: u32 = 23, 4..=23;
    }
}

impl Dnn {
    pub(crate) fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<ReluNetwork> {
        let scaled = Scaled::new(data, Scale::standard);
        let (mut epochs, mut progress) = (self.epochs, progress);
        if let Some(fold) = self.held_out(&data.groups, seed) {
            let first = if self.refit { progress.part(0, 2) } else { progress };
            let (network, best) = self.stop_early(
                Trainer::new(self, &scaled, fold.train, seed),
                &data.select(&fold.test),
                &mut |_, _| (),
                first,
            )?;
            if !self.refit {
                return converged(network, data);
            }
            (epochs, progress) = (best, progress.part(1, 2));
        }
        let mut trainer = Trainer::new(self, &scaled, (0..data.y.len()).collect(), seed);
        for epoch in 0..epochs {
            progress.step(epoch, epochs)?;
            trainer.epoch();
        }
        converged(trainer.network(), data)
    }

    /// Trains on the rows `fold.train` of `data`, and gives the RMSE on both sides of the fold
    /// after each epoch. It stops as training does.
    pub fn losses(
        &self,
        data: &Dataset,
        fold: &Fold,
        seed: u64,
        progress: Progress,
    ) -> Result<Vec<[f64; 2]>> {
        let (train, held) = (data.select(&fold.train), data.select(&fold.test));
        let scaled = Scaled::new(&train, Scale::standard);
        let trainer = Trainer::new(self, &scaled, (0..fold.train.len()).collect(), seed);
        let mut losses = Vec::new();
        let mut record = |network: &ReluNetwork, held_out: f64| {
            losses.push([Metrics::of(&train.y, &network.predict(&train.x)).rmse, held_out]);
        };
        self.stop_early(trainer, &held, &mut record, progress)?;
        Ok(losses)
    }

    /// The rows that decide when to stop. A table of one group can only hold out single rows.
    fn held_out(&self, groups: &[u32], seed: u64) -> Option<Fold> {
        let mut folds = Fold::of_groups(groups, (1.0 / self.validation).round() as usize, seed);
        if folds.len() < 2 {
            folds = vec![Fold::random(groups.len(), self.validation, seed)];
        }
        // The last fold has the smaller groups, and so the most of them.
        folds
            .pop()
            .filter(|fold| self.patience > 0 && !fold.test.is_empty() && !fold.train.is_empty())
    }

    /// The network that does best on `held`, and its number of epochs. `observe` sees each epoch's
    /// network with its error there.
    fn stop_early(
        &self,
        mut trainer: Trainer,
        held: &Dataset,
        observe: &mut dyn FnMut(&ReluNetwork, f64),
        progress: Progress,
    ) -> Result<(ReluNetwork, usize)> {
        let (mut best, mut least) = ((trainer.network(), 1), f64::INFINITY);
        for epoch in 1..=self.epochs {
            progress.step(epoch - 1, self.epochs)?;
            trainer.epoch();
            let network = trainer.network();
            let error = Metrics::of(&held.y, &network.predict(&held.x)).rmse;
            observe(&network, error);
            if error < least {
                (best, least) = ((network, epoch), error);
            } else if self.patience > 0 && epoch - best.1 >= self.patience {
                break;
            }
        }
        Ok(best)
    }
}

fn converged(network: ReluNetwork, data: &Dataset) -> Result<ReluNetwork> {
    let diverged = |_| Error::refused("The network's training diverged. Lower its learning_rate.");
    network.check(data.x.width()).map_err(diverged).map(|()| network)
}

/// Weights or biases, with what Adam keeps for each.
struct Parameters {
    values: Vec<f32>,
    gradient: Vec<f32>,
    first_moment: Vec<f32>,
    second_moment: Vec<f32>,
}

impl Parameters {
    fn new(values: Vec<f32>) -> Self {
        let zeros = || vec![0.0; values.len()];
        Self { gradient: zeros(), first_moment: zeros(), second_moment: zeros(), values }
    }

    /// Takes a step and clears the gradient. The tiny constants keep a dead unit's moments from
    /// becoming subnormal numbers, which are slow.
    fn step(&mut self, rate: f32, keep: f32) {
        let moments = self.first_moment.iter_mut().zip(&mut self.second_moment);
        for ((value, gradient), (first, second)) in
            self.values.iter_mut().zip(&mut self.gradient).zip(moments)
        {
            *first = 0.9 * *first + 0.1 * *gradient + 1e-20;
            *second = 0.999 * *second + 0.001 * *gradient * *gradient + 1e-30;
            *value = keep * *value - rate * *first / (second.sqrt() + 1e-8);
            *gradient = 0.0;
        }
    }
}

struct Trainer<'a> {
    settings: &'a Dnn,
    data: &'a Scaled,
    rows: Vec<usize>,
    rng: Rng,
    /// The weights and the biases of each layer.
    layers: Vec<[Parameters; 2]>,
    steps: f64,
}

impl<'a> Trainer<'a> {
    fn new(settings: &'a Dnn, data: &'a Scaled, rows: Vec<usize>, seed: u64) -> Self {
        let (mut rng, sizes) =
            (Rng::new(seed), [&[data.x.width()], &settings.hidden[..], &[1]].concat());
        let layer = |pair: &[usize]| {
            let bound = (6.0 / (pair[0] + pair[1]) as f64).sqrt();
            let weights =
                (0..pair[0] * pair[1]).map(|_| rng.between(-bound, bound) as f32).collect();
            [Parameters::new(weights), Parameters::new(vec![0.0; pair[1]])]
        };
        Self {
            settings,
            data,
            rows,
            layers: sizes.windows(2).map(layer).collect(),
            rng,
            steps: 0.0,
        }
    }

    fn network(&self) -> ReluNetwork {
        let last_bit = 1u32 << (23 - self.settings.bits);
        let round = |value: &f32| {
            f32::from_bits(value.to_bits().saturating_add(last_bit / 2) & !(last_bit - 1))
        };
        let dense = |[w, b]: &[Parameters; 2]| Dense {
            weights: w.values.iter().map(round).collect(),
            biases: b.values.clone(),
        };
        let layers: Vec<Dense> = self.layers.iter().map(dense).collect();
        ReluNetwork::scaled(self.data.features.clone(), self.data.target, &layers)
    }

    fn epoch(&mut self) {
        self.rng.shuffle(&mut self.rows);
        for batch in self.rows.clone().chunks(self.settings.batch) {
            let values = self.forward(batch);
            self.backward(batch, values);
            self.steps += 1.0;
            let Dnn { learning_rate, weight_decay, .. } = self.settings;
            let unbiased =
                (1.0 - libm::pow(0.999, self.steps)).sqrt() / (1.0 - libm::pow(0.9, self.steps));
            for [weights, biases] in &mut self.layers {
                weights.step(
                    (learning_rate * unbiased) as f32,
                    (1.0 - learning_rate * weight_decay) as f32,
                );
                biases.step((learning_rate * unbiased) as f32, 1.0);
            }
        }
    }

    /// What the units that dropout spares are multiplied by.
    fn boost(&self) -> f32 {
        (1.0 / (1.0 - self.settings.dropout)) as f32
    }

    /// The features and each layer's values, with one column for each unit.
    fn forward(&mut self, batch: &[usize]) -> Vec<Vec<f32>> {
        let (n, x, boost) = (batch.len(), &self.data.x, self.boost());
        let features =
            (0..x.width()).flat_map(|j| batch.iter().map(move |&row| x.get(row, j) as f32));
        let mut values = vec![features.collect::<Vec<f32>>()];
        let dropped_below = (self.settings.dropout * u64::MAX as f64) as u64;
        for (depth, [weights, biases]) in self.layers.iter().enumerate() {
            let (inputs, units) = (values[depth].len() / n, biases.values.len());
            let mut sums = vec![0.0; n * units];
            sums.chunks_exact_mut(n)
                .zip(&biases.values)
                .for_each(|(column, &bias)| column.fill(bias));
            let (a, b) = (View::new(&values[depth], n), View::new(&weights.values, inputs));
            f32::add_product(&mut sums, n, [n, inputs, units], 1.0, a, b);
            if depth + 1 < self.layers.len() {
                for sum in &mut sums {
                    *sum = sum.max(0.0) * if self.rng.seed() < dropped_below { 0.0 } else { boost };
                }
            }
            values.push(sums);
        }
        values
    }

    /// Writes the gradient of half the mean squared error.
    fn backward(&mut self, batch: &[usize], mut values: Vec<Vec<f32>>) {
        let (n, boost, share) =
            (batch.len(), self.boost(), 1.0 / self.settings.batch.min(self.rows.len()) as f32);
        let mut slopes = values.pop().unwrap_or_default();
        slopes
            .iter_mut()
            .zip(batch)
            .for_each(|(slope, &row)| *slope = (*slope - self.data.y[row] as f32) * share);
        for (depth, ([weights, biases], below)) in
            self.layers.iter_mut().zip(&values).enumerate().rev()
        {
            let (inputs, units, above) =
                (below.len() / n, biases.values.len(), View::new(&slopes, n));
            biases
                .gradient
                .iter_mut()
                .zip(slopes.chunks_exact(n))
                .for_each(|(sum, column)| *sum = column.iter().sum());
            f32::add_product(
                &mut weights.gradient,
                inputs,
                [inputs, n, units],
                1.0,
                View::new(below, n).transposed(),
                above,
            );
            if depth > 0 {
                let (mut lower, back) =
                    (vec![0.0; n * inputs], View::new(&weights.values, inputs).transposed());
                f32::add_product(&mut lower, n, [n, units, inputs], boost, above, back);
                lower
                    .iter_mut()
                    .zip(below)
                    .for_each(|(slope, &value)| *slope = if value > 0.0 { *slope } else { 0.0 });
                slopes = lower;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learners::testing::assert_close;
    use crate::numerics::Columns;

    #[test]
    fn gradients_equal_finite_differences_under_dropout() {
        let mut rng = Rng::new(7);
        let data = Dataset::new(
            Columns::from_fn(6, 2, |_, _| rng.normal()),
            (0..6).map(|_| rng.normal()).collect(),
        );
        let (scaled, rows) = (Scaled::new(&data, Scale::standard), [0, 1, 2, 3, 4, 5]);
        let settings = Dnn { hidden: vec![7, 6], dropout: 0.2, ..Dnn::default() };
        let fresh = || Trainer::new(&settings, &scaled, rows.to_vec(), 1);
        let loss = |weight: usize, step: f32| {
            let mut trainer = fresh();
            trainer.layers[0][0].values[weight] += step;
            let errors = trainer
                .forward(&rows)
                .remove(3)
                .into_iter()
                .zip(&scaled.y)
                .map(|(p, y)| f64::from(p) - y);
            errors.map(|error| error * error / 12.0).sum::<f64>()
        };
        let mut trainer = fresh();
        let values = trainer.forward(&rows);
        trainer.backward(&rows, values);
        let ours: Vec<f64> =
            trainer.layers[0][0].gradient.iter().map(|&slope| slope.into()).collect();
        assert_close(
            &ours,
            &(0..14).map(|w| (loss(w, 1e-3) - loss(w, -1e-3)) / 2e-3).collect::<Vec<_>>(),
            1e-2,
        );
    }

    #[test]
    fn weights_are_rounded_to_the_nearest_with_fewer_bits() {
        let data = Scaled::new(&Dataset::new(Columns::zeros(2, 2), vec![0.0; 2]), Scale::standard);
        let network = |bits: u32, weights: [f32; 2]| {
            let settings = Dnn { hidden: Vec::new(), bits, ..Dnn::default() };
            let mut trainer = Trainer::new(&settings, &data, vec![0, 1], 1);
            trainer.layers[0][0].values = weights.to_vec();
            trainer.network()
        };
        assert_eq!(network(4, [1.1, -1.98]), network(23, [1.125, -2.0]));
    }

    #[test]
    fn validation_holds_out_whole_groups() {
        let groups: Vec<u32> = (0..100).map(|row| row % 10).collect();
        let fold = Dnn::default().held_out(&groups, 1).unwrap();
        assert_eq!(fold.test.len(), 20);
        assert!(
            fold.test.iter().all(|&held| fold.train.iter().all(|&row| groups[row] != groups[held]))
        );
    }
}
