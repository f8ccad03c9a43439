//! Predicting each mixture once.
//!
//! Laboratories repeat sizes and materials, so two background rows often give the same mixture with
//! a case: on every coalition that covers their differences. The first of them then stands for
//! both.

use super::Regressor;
use crate::Result;
use crate::shapley::{Background, Mix, Table};

/// Rows are compared within runs of this many, which keeps the work in proportion to their number.
const RUN: usize = 128;

/// The coalition table of a model. `evaluate` writes the prediction for each coalition of a mix
/// that is wanted.
pub(super) fn table(
    model: &dyn Regressor,
    case: &[f64],
    background: &Background,
    evaluate: impl Fn(&Mix, &dyn Fn(usize) -> bool, &mut [f64]),
) -> Result<Table> {
    let used: Vec<usize> = (0..case.len()).filter(|&feature| model.uses(feature)).collect();
    let mut row = 0;
    let each_row = |mix: &Mix, out: &mut [f64]| {
        let shares = shares(row, mix, &used, case, background);
        evaluate(mix, &|coalition| shares[coalition] > 0.0, out);
        out.iter_mut()
            .zip(&shares)
            .for_each(|(value, &share)| *value = if share > 0.0 { *value * share } else { 0.0 });
        row += 1;
    };
    Table::build(case, background, |feature| model.uses(feature), each_row)
}

/// For each coalition, the weight of the rows that give the same mixture as `row`, over its own
/// weight. It is negative if one of them came earlier.
fn shares(
    row: usize,
    mix: &Mix,
    used: &[usize],
    case: &[f64],
    background: &Background,
) -> Vec<f64> {
    const APART: u32 = u32::MAX;
    let (weights, first) = (background.weights(), row / RUN * RUN);
    let mut differences = vec![0; RUN.min(weights.len() - first)];
    for &feature in used {
        let (column, player) = (background.rows().column(feature), mix.lanes[feature].players);
        let (own, theirs) = (column[row], case[feature]);
        // Rows that agree with the case on different players number their coalitions differently.
        for (difference, &value) in differences.iter_mut().zip(&column[first..]) {
            let apart = player == 0 || value == theirs;
            *difference |= if value == own {
                0
            } else if apart {
                APART
            } else {
                player
            };
        }
    }
    differences[row - first] = 0;
    let mut shares = vec![0.0; mix.coalitions()];
    for (other, difference) in
        (first..).zip(differences).filter(|&(_, difference)| difference != APART)
    {
        shares[difference as usize] +=
            if other < row { f64::NEG_INFINITY } else { weights[other] / weights[row] };
    }
    for half in (0..mix.players).map(|player| 1 << player) {
        for (without, with) in shares.chunks_exact_mut(2 * half).map(|pair| pair.split_at_mut(half))
        {
            with.iter_mut().zip(without).for_each(|(sum, share)| *sum += *share);
        }
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learners::linear::Polynomial;
    use crate::learners::testing::assert_close;
    use crate::numerics::{Columns, Rng};
    use std::cell::Cell;

    #[test]
    fn repeated_values_save_work_and_change_nothing() {
        let mut rng = Rng::new(1);
        let model = Polynomial::straight(1.0, &[1.0, 10.0, 0.0, 100.0, 1000.0]);
        let rows = Columns::from_fn(300, 5, |_, _| rng.below(3) as f64);
        let background =
            Background::weighted(rows, (0..300).map(|_| rng.between(0.1, 5.0)).collect()).unwrap();
        for case in [[0.5; 5], [0.0, 1.0, 2.0, 0.5, 1.0]] {
            let predicted = Cell::new(0);
            let ours = table(&model, &case, &background, |mix, wanted, out| {
                model.coalitions(mix, out);
                for (coalition, value) in out.iter_mut().enumerate() {
                    predicted.set(predicted.get() + usize::from(wanted(coalition)));
                    *value = if wanted(coalition) { *value } else { f64::NAN };
                }
            });
            assert_close(
                &ours.unwrap().worth,
                &model.table(&case, &background).unwrap().worth,
                1e-12,
            );
            assert!(predicted.get() < 3 * 256, "{predicted:?}");
        }
    }
}
