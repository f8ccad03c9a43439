//! How much each test counts in a scatter.

use crate::learners::members;

/// Each test's share of 1. A site is one more programme, so every programme counts the same,
/// however many tests it made.
#[derive(Debug)]
pub(super) struct Shares {
    each: Vec<f64>,
    /// The number of programmes, or of specimens where there are none.
    pub groups: usize,
}

impl Shares {
    /// The shares of tests that belong to the given `groups`.
    pub fn of(groups: &[u32]) -> Self {
        let (sets, mut each) = (members(groups), vec![0.0; groups.len()]);
        for rows in &sets {
            for &row in rows {
                each[row] = 1.0 / (sets.len() * rows.len()) as f64;
            }
        }
        Self { each, groups: sets.len() }
    }

    /// These shares, with every test counting the same.
    pub fn levelled(mut self) -> Self {
        let share = 1.0 / self.each.len() as f64;
        self.each.fill(share);
        self
    }

    pub fn each(&self) -> &[f64] {
        &self.each
    }

    /// What the tests are worth in independent ones: more than their groups, fewer than they are.
    pub fn effective_count(&self) -> f64 {
        (self.groups as f64 * self.each.len() as f64).sqrt()
    }

    pub fn root_mean_square(&self, values: &[f64]) -> f64 {
        values
            .iter()
            .zip(&self.each)
            .map(|(value, share)| share * value * value)
            .sum::<f64>()
            .sqrt()
    }

    /// The value below which a `share` of the tests lies. Each stands at the middle of its own.
    pub fn quantile(&self, values: &[f64], share: f64) -> f64 {
        let mut ranked: Vec<(f64, f64)> = values.iter().copied().zip(self.each.clone()).collect();
        ranked.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let (mut passed, mut last) = (0.0, None);
        for (value, own) in ranked {
            let position = passed + own / 2.0;
            if position >= share {
                let Some((before, at)) = last else { return value };
                return before + (value - before) * (share - at) / (position - at);
            }
            (passed, last) = (passed + own, Some((value, position)));
        }
        last.map_or(f64::NAN, |(value, _)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_test_weighs_as_much_as_a_programme_of_two() {
        // The tests stand at 1/4, 5/8 and 7/8.
        let (shares, values) = (Shares::of(&[0, 1, 1]), [0.0, 3.0, 4.0]);
        let quantiles = [0.1, 0.5, 0.75, 0.9].map(|share| shares.quantile(&values, share));
        assert_eq!(quantiles, [0.0, 2.0, 3.5, 4.0]);
        assert_eq!(shares.root_mean_square(&values), 2.5);
    }
}
