use fearless_simd::{Level, dispatch, prelude::*};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::intact;
use crate::learners::scaling::Scale;
use crate::learners::{Regressor, repeats};
use crate::numerics::Columns;
use crate::shapley::{Background, Mix, Table, spread};

/// The units that are summed at once. With two vectors of rows, they fit sixteen registers.
const TILE: usize = 4;
/// Rows are padded to a multiple of this: two of the widest vectors.
const ROWS: usize = 32;

/// A fully connected layer.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Dense {
    /// The weight of each input, unit after unit.
    pub weights: Vec<f32>,
    /// The bias of each unit.
    pub biases: Vec<f32>,
}

/// A deep network with ReLU between its layers, in 32 bits.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ReluNetwork {
    features: Vec<Scale>,
    target: Scale,
    layers: Vec<Layer>,
}

/// A layer in tiles of units. The last tile is filled up with units that are always zero.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Layer {
    units: usize,
    /// The weights of each input, tile after tile.
    weights: Vec<[f32; TILE]>,
    biases: Vec<[f32; TILE]>,
}

impl ReluNetwork {
    /// A network on unscaled features. Its last layer has one unit.
    pub fn new(layers: &[Dense]) -> Self {
        let plain = Scale { origin: 0.0, factor: 1.0 };
        Self::scaled(vec![plain; layers.first().map_or(0, Dense::inputs)], plain, layers)
    }

    pub(super) fn scaled(features: Vec<Scale>, target: Scale, layers: &[Dense]) -> Self {
        Self { features, target, layers: layers.iter().map(Layer::new).collect() }
    }

    fn some_coalitions(&self, mix: &Mix, wanted: &dyn Fn(usize) -> bool, out: &mut [f64]) {
        let mut order = self.gentle_order(mix);
        order.retain(|&coalition| wanted(coalition));
        let stride = order.len().next_multiple_of(ROWS).max(ROWS);
        let (mut scaled, mut own, mut all) =
            (vec![0.0; stride * self.features.len()], Vec::new(), vec![0.0; out.len()]);
        for ((column, scale), lane) in
            scaled.chunks_exact_mut(stride).zip(&self.features).zip(mix.lanes)
        {
            own.clear();
            own.extend(lane.values.iter().map(|&value| scale.apply(value) as f32));
            if let [without, with] = own[..] {
                let value = |coalition: usize| {
                    if coalition & lane.players as usize == 0 { without } else { with }
                };
                column
                    .iter_mut()
                    .zip(&order)
                    .for_each(|(cell, &coalition)| *cell = value(coalition));
            } else {
                spread(&own, lane.players, mix.everyone(), &mut all);
                column.iter_mut().zip(&order).for_each(|(cell, &coalition)| *cell = all[coalition]);
            }
        }
        let mut values = vec![0.0; order.len()];
        self.run(&scaled, &mut values);
        order.into_iter().zip(values).for_each(|(coalition, value)| out[coalition] = value);
    }

    /// All coalitions, ordered so that neighbours differ in the players that move the first layer
    /// least.
    fn gentle_order(&self, mix: &Mix) -> Vec<usize> {
        let mut players: Vec<(f64, usize)> =
            (0..mix.players).map(|player| (0.0, 1 << player)).collect();
        for (feature, lane) in mix.lanes.iter().enumerate() {
            let weights =
                self.layers[0].weights.iter().skip(feature).step_by(mix.lanes.len()).flatten();
            let gain = self.features[feature].factor
                * f64::from(weights.map(|weight| weight.abs()).sum::<f32>());
            for (bit, player) in players
                .iter_mut()
                .filter(|player| lane.players as usize & player.1 != 0)
                .enumerate()
            {
                player.0 += gain * (lane.values[1 << bit] - lane.values[0]).abs();
            }
        }
        players.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut order = Vec::with_capacity(mix.coalitions());
        order.push(0);
        for (_, player) in players {
            let without = order.len();
            order.extend_from_within(..);
            order[without..].iter_mut().for_each(|coalition| *coalition |= player);
        }
        order
    }

    /// Runs the network on scaled features, whose columns are padded to a multiple of [`ROWS`].
    fn run(&self, x: &[f32], out: &mut [f64]) {
        dispatch!(Level::new(), simd => self.forward(simd, x, out));
        let unit = self.target.unit();
        out.iter_mut().for_each(|value| *value = self.target.origin + *value * unit);
    }

    /// Carries two vectors of rows through all layers at a time. A unit that is zero for all of
    /// them is dropped, which changes no digit. Neighbouring coalitions differ in few players, so
    /// they share most of their dead units.
    #[inline(always)]
    fn forward<S: Simd>(&self, simd: S, x: &[f32], out: &mut [f64]) {
        let (lanes, stride, zero) =
            (S::f32s::LEN, x.len() / self.features.len(), S::f32s::splat(simd, 0.0));
        let widest = self
            .layers
            .iter()
            .map(|layer| layer.biases.len() * TILE)
            .fold(self.features.len(), usize::max);
        let (mut live, mut next) = (vec![(0, [zero; 2]); widest], vec![(0, [zero; 2]); widest]);
        for (block, out) in out.chunks_mut(2 * lanes).enumerate() {
            let mut count = self.features.len();
            for (feature, slot) in live[..count].iter_mut().enumerate() {
                let (low, high) =
                    x[feature * stride + block * 2 * lanes..][..2 * lanes].split_at(lanes);
                *slot =
                    (feature, [S::f32s::from_slice(simd, low), S::f32s::from_slice(simd, high)]);
            }
            let mut sums = [[zero; 2]; TILE];
            for layer in &self.layers {
                let (inputs, mut alive) = (&live[..count], 0);
                let tiles = layer.weights.chunks_exact(layer.weights.len() / layer.biases.len());
                for (tile, (weights, biases)) in tiles.zip(&layer.biases).enumerate() {
                    for (sum, &bias) in sums.iter_mut().zip(biases) {
                        *sum = [S::f32s::splat(simd, bias); 2];
                    }
                    for (input, values) in inputs {
                        for (sum, &weight) in sums.iter_mut().zip(&weights[*input]) {
                            *sum = [sum[0] + values[0] * weight, sum[1] + values[1] * weight];
                        }
                    }
                    for (unit, sum) in sums.iter().enumerate() {
                        let dead = [sum[0].simd_le(zero), sum[1].simd_le(zero)];
                        next[alive] = (
                            tile * TILE + unit,
                            [dead[0].select(zero, sum[0]), dead[1].select(zero, sum[1])],
                        );
                        alive += usize::from(
                            !(dead[0] & dead[1]).all_true() & (tile * TILE + unit < layer.units),
                        );
                    }
                }
                std::mem::swap(&mut live, &mut next);
                count = alive;
            }
            for (out, values) in out.chunks_mut(lanes).zip([sums[0][0], sums[0][1]]) {
                out.iter_mut().zip(values.as_slice()).for_each(|(out, &value)| *out = value.into());
            }
        }
    }
}

impl Dense {
    pub(super) fn inputs(&self) -> usize {
        self.weights.len() / self.biases.len().max(1)
    }
}

impl Layer {
    fn new(dense: &Dense) -> Self {
        let (inputs, units) = (dense.inputs(), dense.biases.len());
        let tile = |values: &[f32], first: usize, step: usize| {
            std::array::from_fn(|unit| values.get(first + unit * step).copied().unwrap_or(0.0))
        };
        let firsts = || (0..units).step_by(TILE);
        let weights = firsts().flat_map(|unit| (0..inputs).map(move |input| unit * inputs + input));
        Self {
            units,
            weights: weights.map(|first| tile(&dense.weights, first, inputs)).collect(),
            biases: firsts().map(|first| tile(&dense.biases, first, 1)).collect(),
        }
    }
}

impl Regressor for ReluNetwork {
    fn predict_into(&self, x: &Columns, out: &mut [f64]) {
        const BATCH: usize = 32 * ROWS;
        for (batch, out) in out.chunks_mut(BATCH).enumerate() {
            let stride = out.len().next_multiple_of(ROWS);
            let mut scaled = vec![0.0; stride * self.features.len()];
            for (feature, (column, scale)) in
                scaled.chunks_exact_mut(stride).zip(&self.features).enumerate()
            {
                let values = &x.column(feature)[batch * BATCH..];
                column
                    .iter_mut()
                    .zip(values)
                    .for_each(|(cell, &value)| *cell = scale.apply(value) as f32);
            }
            self.run(&scaled, out);
        }
    }

    fn check(&self, width: usize) -> Result<()> {
        let mut inputs = width;
        for layer in &self.layers {
            let tiles = layer.biases.len();
            let fits = tiles == layer.units.div_ceil(TILE)
                && Some(layer.weights.len()) == tiles.checked_mul(inputs);
            intact(
                fits && !layer.weights.is_empty(),
                "the layers of its network do not fit together",
            )?;
            let mut numbers = layer.weights.iter().chain(&layer.biases).flatten();
            intact(numbers.all(|number| number.is_finite()), "a network weight is not a number")?;
            inputs = layer.units;
        }
        let fits = self.features.len() == width && !self.layers.is_empty() && inputs == 1;
        intact(fits, "its network does not match its features")?;
        let mut scales = self.features.iter().chain([&self.target]);
        intact(
            scales.all(|scale| (scale.origin + scale.factor + scale.unit()).is_finite()),
            "a scale is not a number",
        )
    }

    fn uses(&self, feature: usize) -> bool {
        self.features[feature].factor != 0.0
    }

    fn coalitions(&self, mix: &Mix, out: &mut [f64]) {
        self.some_coalitions(mix, &|_| true, out);
    }

    fn table(&self, case: &[f64], background: &Background) -> Result<Table> {
        repeats::table(self, case, background, |mix, wanted, out| {
            self.some_coalitions(mix, wanted, out)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learners::testing::{assert_close, assert_fast_paths};
    use crate::numerics::Rng;

    fn plain_forward(layers: &[Dense], row: Vec<f64>) -> f64 {
        layers.iter().enumerate().fold(row, |inputs, (depth, layer)| {
            let input = |value: f64| if depth == 0 { value } else { value.max(0.0) };
            let sum = |weights: &[f32]| {
                weights.iter().zip(&inputs).map(|(&w, &x)| f64::from(w) * input(x)).sum::<f64>()
            };
            layer
                .weights
                .chunks(inputs.len())
                .zip(&layer.biases)
                .map(|(w, &bias)| sum(w) + f64::from(bias))
                .collect()
        })[0]
    }

    #[test]
    fn equals_a_plain_forward_pass_and_enumeration() {
        let mut rng = Rng::new(6);
        for sizes in [&[3, 1][..], &[1, 2, 1], &[5, 9, 4, 1], &[9, 42, 65, 37, 18, 1]] {
            let mut draw = |count: usize| (0..count).map(|_| 0.4 * rng.normal() as f32).collect();
            let layers: Vec<Dense> = sizes
                .windows(2)
                .map(|pair| Dense { weights: draw(pair[0] * pair[1]), biases: draw(pair[1]) })
                .collect();
            let (network, x) =
                (ReluNetwork::new(&layers), Columns::from_fn(1100, sizes[0], |_, _| rng.normal()));
            let plain: Vec<f64> =
                (0..x.rows()).map(|row| plain_forward(&layers, x.row(row))).collect();
            assert_close(&network.predict(&x), &plain, 1e-5);
            assert_fast_paths(&network, sizes[0], 1e-9, &mut rng);
        }
    }
}
