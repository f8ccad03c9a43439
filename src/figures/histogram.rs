//! Counting values in bins of a round width.

use super::draw::round_step;
use super::quantity::{cell, short};
use super::{Axis, Ink, Mark, Plot, Side, Tip, Values};
use crate::numerics::stats;

/// Bins of one width. Each holds its lower edge, and the last its upper edge too.
pub(super) struct Bins {
    start: f64,
    pub width: f64,
    count: usize,
}

impl Bins {
    /// Bins that cover `values`, which are finite and not empty. Their number follows Rice's rule.
    pub fn covering(values: &[f64]) -> Self {
        let (low, high) = stats::range(values);
        let wanted = (2.0 * libm::cbrt(values.len() as f64)).clamp(6.0, 40.0);
        let span = if stats::is_constant(values) { high.abs().max(1.0) } else { high - low };
        let width = round_step(span / (1.5 * wanted));
        let start = (low / width + 1e-9).floor() * width;
        Self { start, width, count: ((high - start) / width - 1e-9).ceil().max(1.0) as usize }
    }

    pub fn edges(&self, bin: usize) -> [f64; 2] {
        [bin, bin + 1].map(|edge| self.start + edge as f64 * self.width)
    }

    pub fn axis(&self, title: String) -> Axis {
        Axis::around(title, &[self.start, self.edges(self.count - 1)[1]])
    }

    /// How many of `values` each bin holds.
    pub fn counts(&self, values: &[f64]) -> Vec<f64> {
        let mut counts = vec![0.0; self.count];
        for value in values {
            let bin = ((value - self.start) / self.width + 1e-9) as usize;
            counts[bin.min(self.count - 1)] += 1.0;
        }
        counts
    }
}

/// The histogram of `values`, which are finite and not empty. `counted` says what each one is.
pub(super) fn histogram(title: String, axis: String, counted: &str, values: &[f64]) -> Plot {
    let bins = Bins::covering(values);
    let counts = bins.counts(values);
    let side = Side::Scale(Axis::from_zero(counted.into(), &counts));
    let mut plot = Plot::new(title, bins.axis(axis.clone()), side);
    plot.table = Values::new(&[&format!("{axis}: from"), &format!("{axis}: to"), counted]);
    for (bin, &count) in counts.iter().enumerate() {
        let ([from, to], gap) = (bins.edges(bin), 0.05 * bins.width);
        if count > 0.0 {
            plot.marks.push(Mark::Bar([from + gap, 0.0], [to - gap, count], Ink::Main));
        }
        let words = format!("{} to {}: {count}", short(from), short(to));
        plot.tips.push(Tip([from.midpoint(to), count], words));
        plot.table.push([cell(from), cell(to), cell(count)]);
    }
    plot
}
