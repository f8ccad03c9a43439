//! Fused feature selection: correlation, then forest importance, then backward elimination.

use super::markdown::{code, name, number, table};
use super::trees::Forest;
use super::validation::held_out_rmse;
use super::{Dataset, Learner};
use crate::Result;
use crate::numerics::stats::correlation;
use crate::progress::Progress;

/// Of two features that correlate more than this, the less important goes.
const REDUNDANT: f64 = 0.8;
/// A feature with less than this share of a forest's importance goes.
const UNIMPORTANT: f64 = 0.01;

/// What became of a feature.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    /// It stays.
    Kept,
    /// It repeats a more important feature.
    Redundant {
        /// That feature.
        with: usize,
        /// Their correlation.
        correlation: f64,
    },
    /// A forest hardly uses it.
    Unimportant,
    /// The learner does no worse without it.
    Eliminated,
}

/// The outcome of [`select_features`].
#[derive(Debug, Clone, PartialEq)]
pub struct Selection {
    /// The features that stay, in ascending order. There is at least one.
    pub kept: Vec<usize>,
    /// What became of each feature.
    pub verdicts: Vec<Verdict>,
    /// Each feature's share of a random forest's importance.
    pub importances: Vec<f64>,
    /// The error on held-out groups before backward elimination, then after each of its steps.
    pub errors: Vec<f64>,
    /// The feature that each of those steps dropped.
    pub eliminated: Vec<usize>,
}

/// Drops features that repeat another or that a forest hardly uses. Then drops, one at a time, the
/// feature that `learner` misses least, for as long as its error on folds of whole groups does not
/// rise.
pub fn select_features(
    data: &Dataset,
    learner: &Learner,
    seed: u64,
    progress: Progress,
) -> Result<Selection> {
    let importances = Forest::default().importances(data, seed)?;
    let mut order: Vec<usize> = (0..importances.len()).collect();
    order.sort_by(|&a, &b| importances[b].total_cmp(&importances[a]));
    let (mut kept, mut verdicts) = (Vec::new(), vec![Verdict::Kept; order.len()]);
    for feature in order {
        let against =
            |&other: &usize| (other, correlation(data.x.column(feature), data.x.column(other)));
        match kept.iter().map(against).find(|(_, correlation)| correlation.abs() > REDUNDANT) {
            Some((with, correlation)) => {
                verdicts[feature] = Verdict::Redundant { with, correlation }
            }
            None if importances[feature] < UNIMPORTANT && !kept.is_empty() => {
                verdicts[feature] = Verdict::Unimportant
            }
            None => kept.push(feature),
        }
    }
    kept.sort_unstable();

    let (mut scored, most) = (0, kept.len() * (kept.len() + 1) / 2);
    let mut score = |features: &[usize]| {
        let narrowed = Dataset {
            x: data.x.select_columns(features),
            y: data.y.clone(),
            groups: data.groups.clone(),
        };
        scored += 1;
        held_out_rmse(learner, &narrowed, seed, progress.part(scored - 1, most))
    };
    let (mut errors, mut eliminated) = (vec![score(&kept)?], Vec::new());
    while kept.len() > 1 {
        let without =
            |index: usize| Ok((score(&[&kept[..index], &kept[index + 1..]].concat())?, index));
        let trials = (0..kept.len()).map(without).collect::<Result<Vec<(f64, usize)>>>()?;
        let harmless = trials.into_iter().filter(|trial| trial.0 <= errors[errors.len() - 1]);
        let Some((error, index)) = harmless.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        let feature = kept.remove(index);
        verdicts[feature] = Verdict::Eliminated;
        eliminated.push(feature);
        errors.push(error);
    }
    Ok(Selection { kept, verdicts, importances, errors, eliminated })
}

impl Selection {
    /// Each feature's importance and fate, in Markdown.
    pub fn describe(&self, names: &[&str]) -> String {
        let rows = self.verdicts.iter().zip(&self.importances).enumerate().map(
            |(feature, (verdict, importance))| {
                let outcome = match *verdict {
                    Verdict::Kept => "Kept".into(),
                    Verdict::Redundant { with, correlation } => {
                        format!(
                            "Dropped: correlates with {} (r = {correlation:.2})",
                            code(&name(names, with))
                        )
                    }
                    Verdict::Unimportant => "Dropped: the forest hardly uses it".into(),
                    Verdict::Eliminated => "Dropped: the error does not rise without it".into(),
                };
                vec![code(&name(names, feature)), format!("{:.1} %", 100.0 * importance), outcome]
            },
        );
        let errors: Vec<String> = self.errors.iter().map(|&error| number(error, 3)).collect();
        format!(
            "{}\nThe held-out RMSE of the fitted target during backward elimination: {}.\n",
            table(&["Feature", "Forest importance", "Outcome"], rows),
            errors.join(", ")
        )
    }
}
