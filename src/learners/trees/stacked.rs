//! Tree ensembles whose predictions feed a meta-learner.

use super::oblivious::Oblivious;
use super::{TreeMedian, TreeSum};
use crate::Result;
use crate::learners::Regressor;
use crate::numerics::Columns;
use crate::shapley::Mix;
use serde::{Deserialize, Serialize};

/// A trained stack. It is explained through its meta-learner, since its members' Shapley values do
/// not combine.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stacked {
    pub(super) members: Box<Members>,
    pub(super) meta: Oblivious,
}

/// The first layer of a stack.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Members {
    pub sums: [TreeSum; 4],
    pub median: TreeMedian,
}

impl Members {
    pub const COUNT: usize = 5;

    fn each(&self) -> impl Iterator<Item = &dyn Regressor> {
        self.sums.iter().map(|sum| sum as &dyn Regressor).chain([&self.median as &dyn Regressor])
    }

    /// The meta-learner's features: one column of `rows` for each member, as `predict` writes it.
    pub fn outputs(&self, rows: usize, predict: impl Fn(&dyn Regressor, &mut [f64])) -> Columns {
        let mut outputs = Columns::zeros(rows, Self::COUNT);
        for (index, member) in self.each().enumerate() {
            predict(member, outputs.column_mut(index));
        }
        outputs
    }
}

impl Regressor for Stacked {
    fn predict_into(&self, x: &Columns, out: &mut [f64]) {
        self.meta.predict_into(
            &self.members.outputs(out.len(), |member, out| member.predict_into(x, out)),
            out,
        );
    }

    fn check(&self, width: usize) -> Result<()> {
        self.members.each().try_for_each(|member| member.check(width))?;
        self.meta.check(Members::COUNT)
    }

    fn uses(&self, feature: usize) -> bool {
        self.members.each().any(|member| member.uses(feature))
    }

    fn coalitions(&self, mix: &Mix, out: &mut [f64]) {
        self.meta.predict_into(
            &self.members.outputs(out.len(), |member, out| member.coalitions(mix, out)),
            out,
        );
    }
}
