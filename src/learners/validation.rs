//! Scoring a learner inside its training data.

use super::{Dataset, Fold, Learner, members};
use crate::numerics::Metrics;
use crate::progress::Progress;
use crate::{Error, Result};

const FOLDS: usize = 5;

/// The RMSE over folds of whole groups, pooled. The same `seed` gives the same folds.
pub(super) fn held_out_rmse(
    learner: &Learner,
    data: &Dataset,
    seed: u64,
    progress: Progress,
) -> Result<f64> {
    let groups = members(&data.groups).len();
    if groups < 3 {
        return Err(Error::refused(format!(
            "Tuning and feature selection need at least 3 programmes or different specimens to \
             hold out in turn, \
             and this table has {groups}."
        )));
    }
    let folds = Fold::of_groups(&data.groups, FOLDS, seed);
    let predicted = progress.each(folds.len(), |index, progress| {
        let fitted = learner.fit(&data.select(&folds[index].train), seed, progress)?;
        Ok(fitted.regressor().predict(&data.x.select_rows(&folds[index].test)))
    })?;
    let measured: Vec<f64> =
        folds.iter().flat_map(|fold| &fold.test).map(|&row| data.y[row]).collect();
    Ok(Metrics::of(&measured, &predicted.concat()).rmse)
}
