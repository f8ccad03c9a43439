//! The Shapley values of many cases.

use serde::{Deserialize, Serialize};

use crate::calculator::{Case, Entry};
use crate::model::{Explained, Model, Tests};
use crate::progress::Progress;
use crate::shapley::Table;
use crate::{Error, Result};

/// The most tests of a table that are explained.
const MOST_TESTS: usize = 200;

/// The Shapley values of many cases, from which a model's habits can be read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ExplainedCases {
    /// Each case's weight.
    pub weights: Vec<f64>,
    /// Each case's input values.
    pub values: Vec<Vec<f64>>,
    /// Each case's Shapley values, one for each of the calculator's players.
    pub shapley: Vec<Vec<f64>>,
    /// Each case's matrix of interaction values, or nothing.
    pub interactions: Vec<Vec<Vec<f64>>>,
}

impl ExplainedCases {
    /// Explains each case of the model's background, with the same inputs left out as in `like`.
    pub fn of_background(model: &Model, like: &Case, progress: Progress) -> Result<Self> {
        let background = model.background_for(like)?;
        let mut cases = Self::default();
        for (row, &weight) in background.weights().iter().enumerate() {
            progress.step(row, background.weights().len())?;
            let values = background.rows().row(row);
            let entry = |index: usize| {
                if values[index].is_nan() { Entry::Blank } else { Entry::Number(values[index]) }
            };
            // A cluster's centre need not be a case that could be built.
            let Ok(case) = model.calculator().test_from(entry) else { continue };
            let Ok(table) = model.table(&case, Some(&background)) else { continue };
            cases.push(weight, &case, &table);
        }
        if cases.weights.is_empty() {
            return Err(Error::refused(
                "None of the model's typical cases can be explained with these inputs.",
            ));
        }
        Ok(cases)
    }

    /// Explains an even sample of `tests`, each against the model's own background.
    pub fn of_tests(model: &Model, tests: &Tests, progress: Progress) -> Result<Self> {
        let (mut cases, every) = (Self::default(), tests.len().div_ceil(MOST_TESTS).max(1));
        for (row, case) in tests.cases().iter().enumerate().step_by(every) {
            progress.step(row, tests.len())?;
            if let Ok(table) = model.table(case, None) {
                cases.push(1.0, case, &table);
            }
        }
        Ok(cases)
    }

    /// Explains each of `given`, without interactions. Those that cannot be explained are left out.
    pub fn of_cases(model: &Model, given: &[Case]) -> Self {
        let (mut cases, players) = (Self::default(), model.calculator().players());
        for (case, explained) in given.iter().zip(model.explain_all(given, None)) {
            let Ok(Explained { shapley, .. }) = explained else { continue };
            let value = |name| shapley.iter().find(|it| it.0 == name).map_or(0.0, |it| it.1);
            cases.weights.push(1.0);
            cases.values.push(case.values().into());
            cases.shapley.push(players.iter().map(|player| value(player.name)).collect());
        }
        cases
    }

    fn push(&mut self, weight: f64, case: &Case, table: &Table) {
        self.weights.push(weight);
        self.values.push(case.values().into());
        self.shapley.push(table.explanation().values);
        self.interactions.push(table.interactions());
    }

    /// The players that have an effect, each with its mean absolute Shapley value, greatest first.
    pub fn importance(&self) -> Vec<(usize, f64)> {
        let inputs = 0..self.shapley.first().map_or(0, Vec::len);
        ranked(
            inputs
                .map(|input| (input, self.mean_size(&|case| self.shapley[case][input])))
                .collect(),
        )
    }

    /// The pairs of players that interact, each with the mean size of its whole interaction, the
    /// greatest first.
    pub fn pairs(&self) -> Vec<([usize; 2], f64)> {
        let inputs = self.interactions.first().map_or(0, Vec::len);
        let pairs = (0..inputs).flat_map(|second| (0..second).map(move |first| [first, second]));
        ranked(
            pairs
                .map(|[a, b]| ([a, b], self.mean_size(&|case| 2.0 * self.interactions[case][a][b])))
                .collect(),
        )
    }

    fn mean_size(&self, value: &dyn Fn(usize) -> f64) -> f64 {
        let sum: f64 =
            self.weights.iter().enumerate().map(|(case, weight)| weight * value(case).abs()).sum();
        sum / self.weights.iter().sum::<f64>()
    }
}

fn ranked<T>(mut sizes: Vec<(T, f64)>) -> Vec<(T, f64)> {
    sizes.retain(|(_, size)| *size > 1e-9);
    sizes.sort_by(|a, b| b.1.total_cmp(&a.1));
    sizes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calculators::ebr::EBR;

    #[test]
    fn importance_is_the_weighted_mean_size() {
        let shapley = vec![vec![1.0, 0.0, -4.0], vec![-5.0, 0.0, 2.0]];
        let cases =
            ExplainedCases { weights: vec![3.0, 1.0], shapley, ..ExplainedCases::default() };
        assert_eq!(cases.importance(), [(2, 3.5), (0, 2.0)]);
    }

    /// Over the background itself, the cases' departures from the base cancel.
    #[test]
    fn the_background_explains_to_nothing_on_average() {
        let model = EBR.model(Some("chen_teng")).unwrap();
        let cases =
            ExplainedCases::of_background(&model, &EBR.example(), Progress::silent()).unwrap();
        let departures =
            cases.shapley.iter().zip(&cases.weights).map(|(row, w)| w * row.iter().sum::<f64>());
        assert!(departures.sum::<f64>().abs() < 1e-9);
        assert!(cases.importance().len() >= 6 && !cases.pairs().is_empty());
    }
}
