//! Checks on a table of tests before it is trusted for training.

use super::row;
use crate::Result;
use crate::learners::diagnostics::{SplitCheck, permutation_importance, variance_inflation};
use crate::learners::{Dataset, Fold};
use crate::model::{Model, Section, Tests};
use crate::number::significant;
use crate::numerics::{Columns, stats};
use crate::progress::Progress;

/// How often each input is shuffled.
const SHUFFLES: usize = 10;
/// The most tests whose split is checked. The checks grow faster than the table.
const SPLIT_ROWS: usize = 2_000;

/// How much `model` leans on each input of the tests, how far the inputs repeat each other, and whether a random
/// 70/30 split from `seed` is representative.
pub fn diagnose(
    tests: &Tests,
    model: &Model,
    seed: u64,
    progress: Progress,
) -> Result<Vec<Section>> {
    let (calculator, inputs) = (tests.calculator(), tests.inputs());
    let complete = |at: &usize| inputs.column(*at).iter().all(|value| value.is_finite());
    let varied: Vec<usize> = (0..inputs.width())
        .filter(complete)
        .filter(|&at| !stats::is_constant(inputs.column(at)))
        .collect();
    let data = Dataset::new(inputs.select_columns(&varied), tests.measured().to_vec());
    let predict = |x: &Columns| {
        let mut all = inputs.clone();
        varied
            .iter()
            .enumerate()
            .for_each(|(own, &at)| all.column_mut(at).copy_from_slice(x.column(own)));
        model.estimates(&all)
    };
    let (importance, inflation) =
        (permutation_importance(predict, &data, SHUFFLES, seed), variance_inflation(&data.x));
    let shown = |value: f64| if value.is_nan() { "–".into() } else { significant(value, 3) };
    let rise = format!("Rise in RMSE, {}", calculator.result.unit.symbol());
    let mut leaning =
        vec![row(["Input", &rise, "Variance inflation", "Correlation with the result"])];
    for (own, &at) in varied.iter().enumerate() {
        let correlation = format!("{:.2}", stats::correlation(inputs.column(at), tests.measured()));
        leaning.push(row([
            calculator.inputs[at].name,
            &shown(importance[own]),
            &shown(inflation[own]),
            &correlation,
        ]));
    }

    let Fold { train, test } = Fold::random(tests.len(), 0.3, seed);
    let every = tests.len().div_ceil(SPLIT_ROWS).max(1);
    let mut split =
        vec![row(["Quantity", "Kolmogorov-Smirnov", "p", "Kullback-Leibler", "Permutation p"])];
    let quantities = varied.iter().map(|&at| (calculator.inputs[at].name, inputs.column(at)));
    for (name, values) in quantities.chain([(calculator.result.name, tests.measured())]) {
        progress.step(split.len(), varied.len() + 2)?;
        let side =
            |rows: &[usize]| rows.iter().step_by(every).map(|&row| values[row]).collect::<Vec<_>>();
        let check = SplitCheck::of(&side(&train), &side(&test), seed)?;
        let [gap, p, divergence, means] =
            [check.ks_statistic, check.ks_p, check.kl_divergence, check.permutation_p]
                .map(|value| format!("{value:.3}"));
        split.push(row([name, &gap, &p, &divergence, &means]));
    }
    Ok(vec![
        Section {
            heading: "Inputs",
            paragraphs: vec![format!(
                "The rise is what shuffling an input costs the model {} on these tests. A variance inflation above \
                 10 means that the other inputs nearly determine it. Inputs that are constant or have gaps are left out.",
                model.name()
            )],
            table: leaning,
        },
        Section {
            heading: "A random 70/30 split",
            paragraphs: vec![format!(
                "With seed {seed}. A p below 0.05 means that the two sides differ more than chance explains."
            )],
            table: split,
        },
    ])
}
