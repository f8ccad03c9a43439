//! Stacked generalisation (Wolpert 1992).

use super::{Adaboost, Catboost, Forest, Gbrt, Lgbm, Xgb};
use crate::learners::settings::{settings, within};
use crate::learners::trees::stacked::{Members, Stacked};
use crate::learners::trees::{MAX_LEVELS, MAX_TREES};
use crate::learners::{Dataset, Fold};
use crate::numerics::{Columns, Rng};
use crate::progress::Progress;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// Five tree ensembles whose out-of-fold predictions train a meta-learner of oblivious trees.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stack {
    /// The folds of whole groups that the out-of-fold predictions come from.
    pub folds: usize,
    /// The random forest.
    pub forest: Forest,
    /// The second-order booster.
    pub xgb: Xgb,
    /// The leaf-wise booster.
    pub lgbm: Lgbm,
    /// The gradient booster.
    pub gbrt: Gbrt,
    /// AdaBoost.R2.
    pub adaboost: Adaboost,
    /// The meta-learner.
    pub meta: Meta,
}

settings! {
    /// The meta-learner of a stack: a [`Catboost`] that is smaller by default.
    Meta {
        /// The number of trees.
        trees: usize = 200, 1..=MAX_TREES;
        /// The share of each tree that is kept.
        learning_rate: f64 = 0.04, 0.0001..=1.0;
        /// The levels in each tree.
        depth: usize = 4, 1..=MAX_LEVELS;
        /// The penalty λ on squared leaf values.
        l2: f64 = 3.0, 0.0..=1e6;
    }
}

impl Default for Stack {
    fn default() -> Self {
        Self {
            folds: 5,
            forest: Forest::default(),
            xgb: Xgb::default(),
            lgbm: Lgbm::default(),
            gbrt: Gbrt::default(),
            adaboost: Adaboost::default(),
            meta: Meta::default(),
        }
    }
}

impl Stack {
    /// Refuses a setting that is out of range.
    pub fn check(&self) -> Result<()> {
        within("folds", self.folds, 2..=20)?;
        let Self { forest, xgb, lgbm, gbrt, adaboost, meta, .. } = self;
        let checks = [
            forest.check(),
            xgb.check(),
            lgbm.check(),
            gbrt.check(),
            adaboost.check(),
            meta.check(),
        ];
        let mut named =
            ["forest", "xgb", "lgbm", "gbrt", "adaboost", "meta"].into_iter().zip(checks);
        named.try_for_each(|(name, check)| {
            check.map_err(|cause| Error::refused(format!("In the stack's {name}: {cause}")))
        })
    }

    pub(crate) fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<Stacked> {
        let mut rng = Rng::new(seed);
        let mut folds = Fold::of_groups(&data.groups, self.folds, rng.seed());
        if folds.len() < 2 {
            // A single group cannot be held out from itself, so its rows are.
            folds =
                Fold::of_groups(&Vec::from_iter(0..data.y.len() as u32), self.folds, rng.seed());
        }
        let parts = folds.len() + 2;
        let mut unseen = Columns::zeros(data.y.len(), Members::COUNT);
        for (part, Fold { train, test }) in folds.iter().enumerate() {
            let members =
                self.fit_members(&data.select(train), &mut rng, progress.part(part, parts))?;
            let x = data.x.select_rows(test);
            let outputs = members.outputs(test.len(), |member, out| member.predict_into(&x, out));
            for member in 0..Members::COUNT {
                for (&row, &output) in test.iter().zip(outputs.column(member)) {
                    unseen.set(row, member, output);
                }
            }
        }
        let members =
            Box::new(self.fit_members(data, &mut rng, progress.part(parts - 2, parts))?);
        let Meta { trees, learning_rate, depth, l2 } = self.meta;
        let meta = Catboost { trees, learning_rate, depth, l2, ..Catboost::default() };
        let second = Dataset::new(unseen, data.y.clone());
        Ok(Stacked {
            members,
            meta: meta.fit_oblivious(&second, rng.seed(), progress.part(parts - 1, parts))?,
        })
    }

    fn fit_members(&self, data: &Dataset, rng: &mut Rng, progress: Progress) -> Result<Members> {
        let part = |index| progress.part(index, Members::COUNT);
        let sums = [
            self.forest.fit(data, rng.seed(), part(0))?,
            self.xgb.fit(data, rng.seed(), part(1))?,
            self.lgbm.fit(data, rng.seed(), part(2))?,
            self.gbrt.fit(data, rng.seed(), part(3))?,
        ];
        Ok(Members { sums, median: self.adaboost.fit(data, rng.seed(), part(4))? })
    }
}
