//! The thresholds of a model, and the scale of its leaves.

use crate::Result;
use crate::error::intact;
use crate::learners::MAX_FEATURES;
use crate::numerics::Columns;
use crate::shapley::{Mix, spread};
use serde::{Deserialize, Serialize};

/// The most thresholds on one feature.
pub const MAX_CUTS: usize = 255;

/// Each feature's thresholds, in rising order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cuts(pub Vec<Vec<f32>>);

/// A question to a row. The row goes left if its bin on `feature` is at most `cut`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Split {
    pub feature: u8,
    pub cut: u8,
}

/// Rows as bins, stored feature by feature.
pub struct Bins {
    pub rows: usize,
    values: Vec<u8>,
}

/// Turns a whole number of steps into a prediction.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    pub base: f64,
    pub step: f64,
}

impl Cuts {
    /// The number of thresholds below `value`. A value on a threshold goes left.
    pub fn bin(&self, feature: usize, value: f64) -> u8 {
        self.0[feature].partition_point(|&cut| f64::from(cut) < value) as u8
    }

    /// The bins of `count` rows of `x`, from row `first`.
    pub fn bin_rows(&self, x: &Columns, first: usize, count: usize) -> Bins {
        self.bin_features(count, |feature, bins| {
            let (values, rest) = x.column(feature)[first..][..count].as_chunks::<8>();
            let (bins, last) = bins.as_chunks_mut::<8>();
            for (bin, &value) in last.iter_mut().zip(rest) {
                *bin = self.bin(feature, value);
            }
            if !values.is_empty() {
                search(&self.0[feature], values, bins);
            }
        })
    }

    /// The bins of every coalition. A lane is binned once for each of its own values.
    pub fn bin_coalitions(&self, mix: &Mix) -> Bins {
        self.bin_features(mix.coalitions(), |feature, bins| {
            let lane = &mix.lanes[feature];
            let own: Vec<u8> = lane.values.iter().map(|&value| self.bin(feature, value)).collect();
            spread(&own, lane.players, mix.everyone(), bins);
        })
    }

    fn bin_features(&self, rows: usize, mut fill: impl FnMut(usize, &mut [u8])) -> Bins {
        let mut values = vec![0; rows * self.0.len()];
        for feature in (0..self.0.len()).filter(|&feature| self.uses(feature)) {
            fill(feature, &mut values[feature * rows..][..rows]);
        }
        Bins { rows, values }
    }

    /// Whether `feature` has a threshold.
    pub fn uses(&self, feature: usize) -> bool {
        self.0.get(feature).is_some_and(|cuts| !cuts.is_empty())
    }

    /// Whether `split` names a threshold.
    pub fn has(&self, split: Split) -> bool {
        self.0
            .get(usize::from(split.feature))
            .is_some_and(|cuts| usize::from(split.cut) < cuts.len())
    }

    /// Every split, feature by feature.
    pub fn splits(&self) -> impl Iterator<Item = Split> {
        let of = |(feature, cuts): (u8, &Vec<f32>)| {
            (0..cuts.len() as u8).map(move |cut| Split { feature, cut })
        };
        (0..=u8::MAX).zip(&self.0).flat_map(of)
    }

    /// Only the thresholds that `splits` use, with the splits renumbered to match.
    pub fn keep_used(&self, splits: &mut [Split]) -> Self {
        let mut used = vec![[false; MAX_CUTS]; self.0.len()];
        for split in splits.iter() {
            used[usize::from(split.feature)][usize::from(split.cut)] = true;
        }
        let mut renumbered = vec![[0; MAX_CUTS]; self.0.len()];
        let mut kept = vec![Vec::new(); self.0.len()];
        for (feature, cuts) in self.0.iter().enumerate() {
            for (cut, &threshold) in cuts.iter().enumerate().filter(|&(cut, _)| used[feature][cut])
            {
                renumbered[feature][cut] = kept[feature].len() as u8;
                kept[feature].push(threshold);
            }
        }
        for split in splits {
            split.cut = renumbered[usize::from(split.feature)][usize::from(split.cut)];
        }
        Self(kept)
    }

    /// Checks thresholds from a file against a model of `width` features.
    pub fn check(&self, width: usize) -> Result<()> {
        intact(
            self.0.len() == width && width <= MAX_FEATURES,
            "its trees expect another number of inputs",
        )?;
        let sound = |cuts: &Vec<f32>| {
            cuts.len() <= MAX_CUTS
                && cuts.iter().all(|cut| cut.is_finite())
                && cuts.is_sorted_by(|a, b| a < b)
        };
        intact(self.0.iter().all(sound), "its thresholds are out of order")
    }
}

/// [`Cuts::bin`] for eight values at a time, whose binary searches overlap.
fn search(cuts: &[f32], values: &[[f64; 8]], bins: &mut [[u8; 8]]) {
    let padded: [f64; 256] =
        std::array::from_fn(|cut| cuts.get(cut).map_or(f64::INFINITY, |&cut| cut.into()));
    let steps = (cuts.len() + 1).next_power_of_two().ilog2();
    for (bins, values) in bins.iter_mut().zip(values) {
        let mut below = [0usize; 8];
        for step in (0..steps).rev() {
            for (below, &value) in below.iter_mut().zip(values) {
                *below |= usize::from(padded[(*below | ((1 << step) - 1)) % 256] < value) << step;
            }
        }
        *bins = below.map(|below| below as u8);
    }
}

impl Bins {
    /// Every row's bin on one feature.
    pub fn column(&self, feature: usize) -> &[u8] {
        &self.values[feature * self.rows..][..self.rows]
    }
}

impl Scale {
    /// The finest scale on which every one of `leaves` fits in 16 bits, and the leaves on it.
    pub fn quantise(base: f64, leaves: &[f64]) -> (Self, Vec<i16>) {
        let step = leaves.iter().fold(0.0, |most, leaf| leaf.abs().max(most)) / f64::from(i16::MAX);
        (Self { base, step }, leaves.iter().map(|leaf| (leaf / step).round() as i16).collect())
    }

    /// The prediction that stands for `steps`.
    pub fn apply(self, steps: f64) -> f64 {
        self.base + self.step * steps
    }

    /// Writes the prediction for each of `steps` to `out`.
    pub fn apply_all(self, steps: &[i32], out: &mut [f64]) {
        for (out, &steps) in out.iter_mut().zip(steps) {
            *out = self.apply(steps.into());
        }
    }

    /// Checks that a scale from a file gives finite predictions.
    pub fn check(self) -> Result<()> {
        intact(self.base.abs() < 1e100 && self.step.abs() < 1e100, "its leaves are out of range")
    }
}
