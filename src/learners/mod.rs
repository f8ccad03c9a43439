//! Regression learners on plain tables of features. They know nothing of calculators or units.

mod adjust;
mod dataset;
pub mod diagnostics;
pub mod kernel;
mod lattice;
pub mod linear;
mod markdown;
pub mod mggp;
pub mod network;
pub(crate) mod on_demand;
pub mod programme;
mod registry;
mod repeats;
mod scaling;
mod selection;
mod settings;
#[cfg(test)]
mod testing;
pub mod trees;
mod tuning;
mod validation;

pub use dataset::{Dataset, Fold, members};
pub use registry::{Fitted, Learner, MAX_FEATURES, MAX_ROWS};
pub use selection::{Selection, Verdict, select_features};
pub use tuning::{tune, usual_values};

use crate::Result;
use crate::numerics::Columns;
use crate::shapley::{Background, Block, Explanation, Mix, Rows, Table};

/// A trained function of features.
pub trait Regressor {
    /// Writes the prediction for each row of `x` to `out`.
    fn predict_into(&self, x: &Columns, out: &mut [f64]);

    /// Checks weights that came from a file, so that no later call can panic or hang on `width`
    /// features.
    fn check(&self, width: usize) -> Result<()>;

    /// Whether the prediction can depend on a feature.
    fn uses(&self, _feature: usize) -> bool {
        true
    }

    /// The prediction for each row of `x`.
    fn predict(&self, x: &Columns) -> Vec<f64> {
        let mut out = vec![0.0; x.rows()];
        self.predict_into(x, &mut out);
        out
    }

    /// The variance of a new test about the prediction for each row, if the model has its own.
    fn variances(&self, _x: &Columns) -> Option<Vec<f64>> {
        None
    }

    /// Writes the prediction for each coalition of `mix` to `out`.
    fn coalitions(&self, mix: &Mix, out: &mut [f64]) {
        self.predict_into(&mix.columns(), out);
    }

    /// Like [`coalitions`](Self::coalitions), for several background rows at once.
    fn coalitions_of_block(&self, block: &Block, out: &mut [Rows]) {
        block.row_by_row(out, |mix, out| self.coalitions(mix, out));
    }

    /// The coalition table when each feature is a player and the prediction is the final answer.
    fn table(&self, case: &[f64], background: &Background) -> Result<Table> {
        Table::build(
            case,
            background,
            |feature| self.uses(feature),
            |mix, out| self.coalitions(mix, out),
        )
    }

    /// The Shapley values of [`table`](Self::table), which some models reach without building it.
    fn explain(&self, case: &[f64], background: &Background) -> Result<Explanation> {
        Ok(self.table(case, background)?.explanation())
    }

    /// [`explain`](Self::explain) for each row of `cases`.
    fn explain_each(&self, cases: &Columns, background: &Background) -> Result<Vec<Explanation>> {
        (0..cases.rows()).map(|row| self.explain(&cases.row(row), background)).collect()
    }
}
