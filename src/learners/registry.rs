//! Every learner by name, and every kind of trained model.

use super::{Dataset, Regressor, kernel, linear, mggp, network, trees};
use crate::progress::Progress;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// The most rows that any learner trains on.
pub const MAX_ROWS: usize = 20_000;
/// The most features that any learner trains on.
pub const MAX_FEATURES: usize = 255;
/// The largest magnitude of a feature or target, which keeps it within a 32-bit float.
const MAX_MAGNITUDE: f64 = 1e30;

/// Declares [`Learner`] from lines of `"name" => Variant(Settings)`. Each settings type has
/// `Default`, `check() -> Result<()>` and `fit(&Dataset, seed, Progress) -> Result<impl
/// Into<Fitted>>`.
macro_rules! learners {
    ($($(#[$doc:meta])* $name:literal => $variant:ident($settings:ty),)*) => {
        /// A learner with its settings. In a recipe, `name` picks the learner and the other keys
        /// are its settings.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(tag = "name")]
        pub enum Learner {
            $($(#[$doc])* #[serde(rename = $name)] $variant($settings),)*
        }

        impl Learner {
            /// The name of every learner.
            pub const NAMES: &[&str] = &[$($name),*];

            /// The learner of that name, with its default settings.
            pub fn named(name: &str) -> Result<Self> {
                match name {
                    $($name => Ok(Self::$variant(Default::default())),)*
                    _ => Err(Error::refused(format!(
                        "There is no learner named \"{name}\". Choose one of {}.",
                        Self::NAMES.join(", ")
                    ))),
                }
            }

            /// The learner's name.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $name,)*
                }
            }

            /// Refuses settings that cannot be used.
            pub fn check(&self) -> Result<()> {
                match self {
                    $(Self::$variant(settings) => settings.check(),)*
                }
            }

            /// Trains a model. The same data, settings and seed give the same model on every
            /// platform.
            pub fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<Fitted> {
                self.admit(data)?;
                match self {
                    $(Self::$variant(settings) => {
                        settings.fit(data, seed, progress).map(Fitted::from)
                    })*
                }
            }
        }
    };
}

/// Declares [`Fitted`] from lines of `Variant(Model)`, where each model is a [`Regressor`].
macro_rules! fitted {
    ($($(#[$doc:meta])* $variant:ident($model:ty),)*) => {
        /// A trained model. Model files store a variant by its position, so new ones go last.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        pub enum Fitted {
            $($(#[$doc])* $variant($model),)*
        }

        impl Fitted {
            pub(super) fn of_any_kind(&self) -> &dyn Regressor {
                match self {
                    $(Self::$variant(model) => model,)*
                }
            }
        }

        $(impl From<$model> for Fitted {
            fn from(model: $model) -> Self {
                Self::$variant(model)
            }
        })*
    };
}

learners! {
    /// A regression tree.
    "tree" => Tree(trees::Tree),
    /// A random forest.
    "forest" => Forest(trees::Forest),
    /// Bagged trees.
    "bagging" => Bagging(trees::Bagging),
    /// Gradient boosting.
    "gbrt" => Gbrt(trees::Gbrt),
    /// Second-order regularised boosting.
    "xgb" => Xgb(trees::Xgb),
    /// Leaf-wise boosting.
    "lgbm" => Lgbm(trees::Lgbm),
    /// AdaBoost.R2.
    "adaboost" => Adaboost(trees::Adaboost),
    /// Oblivious trees with ordered boosting.
    "catboost" => Catboost(trees::Catboost),
    /// Five tree ensembles under a meta-learner.
    "stack" => Stack(Box<trees::Stack>),
    /// Least squares with interaction and square terms.
    "linear" => Linear(linear::Linear),
    /// Multigene genetic programming.
    "mggp" => Mggp(mggp::Mggp),
    /// Support vector regression.
    "svr" => Svr(kernel::Svr),
    /// An exact Gaussian process.
    "gpr-exact" => ExactGp(kernel::ExactGp),
    /// One tanh layer.
    "mlp" => Mlp(network::Mlp),
    /// A deep ReLU network.
    "dnn" => Dnn(network::Dnn),
    /// A Gaussian process with an effect for each programme.
    "gpr" => Gpr(super::programme::Gpr),
}

fitted! {
    /// A sum of trees.
    TreeSum(trees::TreeSum),
    /// A weighted median of trees.
    TreeMedian(trees::TreeMedian),
    /// Tree ensembles under a meta-learner.
    Stacked(trees::Stacked),
    /// A sum of kernels.
    KernelSum(kernel::KernelSum),
    /// A polynomial.
    Polynomial(linear::Polynomial),
    /// Evolved equations.
    ParetoFront(mggp::ParetoFront),
    /// One tanh layer.
    TanhNetwork(network::TanhNetwork),
    /// A deep ReLU network.
    ReluNetwork(network::ReluNetwork),
    /// The function that programmes share, on inducing points.
    ProgrammeGp(super::programme::ProgrammeGp),
}

impl Fitted {
    /// What a person can read of a checked model, in Markdown: coefficients, equations or the
    /// features' relevance.
    pub fn describe(&self, names: &[&str]) -> Option<String> {
        match self {
            Self::KernelSum(model) => Some(model.describe(names)),
            Self::Polynomial(model) => Some(model.describe(names)),
            Self::ParetoFront(model) => Some(model.describe(names)),
            _ => None,
        }
    }
}

impl Learner {
    /// The most rows that this learner trains on.
    pub fn max_rows(&self) -> usize {
        if matches!(self, Self::Svr(_) | Self::ExactGp(_)) { kernel::MAX_ROWS } else { MAX_ROWS }
    }

    /// Refuses settings or data that training cannot start from.
    pub(crate) fn admit(&self, data: &Dataset) -> Result<()> {
        self.check()?;
        let (name, rows, width, most) =
            (self.name(), data.x.rows(), data.x.width(), self.max_rows());
        let in_range = |value: &f64| value.abs() <= MAX_MAGNITUDE;
        Err(Error::refused(if data.y.len() != rows || data.groups.len() != rows {
            "Each row needs one target and one group.".into()
        } else if !(2..=most).contains(&rows) {
            format!("The {name} learner trains on 2 to {most} rows, and this table has {rows}.")
        } else if !(1..=MAX_FEATURES).contains(&width) {
            format!(
                "The {name} learner trains on 1 to {MAX_FEATURES} inputs, and this table has \
                 {width}."
            )
        } else if !data.x.values().iter().chain(&data.y).all(in_range) {
            format!(
                "Every training value must be a number between -{MAX_MAGNITUDE:e} and \
                 {MAX_MAGNITUDE:e}."
            )
        } else {
            return Ok(());
        }))
    }
}
