//! Which settings of each learner are searched, as a unit cube.

use serde_json::{Value, json};

use crate::learners::Learner;
use crate::learners::adjust::written;
use crate::number::rounded;

/// The values that a setting may take. Numbers are spread evenly in their logarithm.
#[derive(Clone, Copy)]
enum Axis {
    Real(f64, f64),
    Whole(f64, f64),
    Switch,
    Choice(&'static [&'static str]),
}

use Axis::{Choice, Real, Switch, Whole};

impl Axis {
    /// The value at a position from 0 to 1.
    fn value(self, at: f64) -> Value {
        match self {
            // Three digits are plenty, and read well in a recipe.
            Real(low, high) => json!(rounded(low * libm::pow(high / low, at), 3)),
            Whole(low, high) => json!((low * libm::pow(high / low, at)).round() as u64),
            Switch => json!(at >= 0.5),
            Choice(names) => {
                json!(names[((at * names.len() as f64) as usize).min(names.len() - 1)])
            }
        }
    }
}

/// Up to five values that span what tuning tries for a setting. None if tuning leaves it alone.
pub fn usual_values(learner: &Learner, setting: &str) -> Vec<String> {
    let pointer = format!("/{}", setting.replace('.', "/"));
    let Some((_, axis)) = Space::around(learner).axes.into_iter().find(|it| it.0 == pointer) else {
        return Vec::new();
    };
    let mut values = [0.0, 0.25, 0.5, 0.75, 1.0].map(|at| written(&axis.value(at))).to_vec();
    values.dedup();
    values
}

/// The axes of the learner or part of a stack called `name`. Numbers of trees and epochs are a
/// budget, and stay.
fn axes(name: &str) -> Vec<(&'static str, Axis)> {
    let (rate, leaf) = (("learning_rate", Real(0.01, 0.4)), ("min_leaf", Whole(1.0, 40.0)));
    let (depth, leaves) = (("max_depth", Whole(2.0, 10.0)), ("max_leaves", Whole(4.0, 64.0)));
    let (rows, features, l2) =
        (("subsample", Real(0.5, 1.0)), ("features", Real(0.3, 1.0)), ("l2", Real(0.1, 30.0)));
    let kernels =
        &["exponential", "matern32", "rational-quadratic", "matern52", "squared-exponential"];
    match name {
        "tree" | "bagging" => vec![("max_depth", Whole(2.0, 24.0)), leaf],
        "forest" => vec![("max_depth", Whole(2.0, 24.0)), leaf, features],
        "gbrt" => vec![rate, depth, leaf, rows],
        "xgb" => vec![rate, depth, leaf, l2, rows, features],
        "lgbm" => vec![rate, leaves, leaf, l2, rows, features],
        "adaboost" => vec![("learning_rate", Real(0.05, 1.5)), depth],
        "catboost" | "meta" => vec![rate, ("depth", Whole(2.0, 8.0)), l2],
        "linear" => vec![("interactions", Switch), ("squares", Switch)],
        "mggp" => vec![("genes", Whole(1.0, 8.0)), ("depth", Whole(2.0, 6.0))],
        "svr" => vec![
            ("cost", Real(0.03, 32.0)),
            ("epsilon", Real(0.002, 0.2)),
            ("gamma", Real(0.01, 64.0)),
        ],
        "gpr-exact" => vec![("kernel", Choice(kernels)), ("ard", Switch)],
        "gpr" => vec![
            ("shortest", Real(0.5, 8.0)),
            ("curvature", Real(0.01, 1.0)),
            ("slopes", Real(0.01, 1.0)),
        ],
        "mlp" => vec![("units", Whole(1.0, 24.0)), ("weight_decay", Real(0.001, 30.0))],
        "dnn" => {
            vec![
                ("learning_rate", Real(2e-4, 0.01)),
                ("dropout", Real(0.005, 0.4)),
                ("weight_decay", Real(0.001, 3.0)),
            ]
        }
        _ => Vec::new(),
    }
}

/// The learners that differ from one learner in its searched settings.
pub(super) struct Space {
    settings: Value,
    /// Each axis, with the JSON pointer to its setting.
    axes: Vec<(String, Axis)>,
}

impl Space {
    pub fn around(learner: &Learner) -> Self {
        let under = |path: String, name: &str| {
            axes(name).into_iter().map(move |(setting, axis)| (format!("{path}/{setting}"), axis))
        };
        let mut axes: Vec<(String, Axis)> = under(String::new(), learner.name()).collect();
        match learner {
            Learner::Stack(_) => {
                for part in ["forest", "xgb", "lgbm", "gbrt", "adaboost", "meta"] {
                    axes.extend(under(format!("/{part}"), part));
                }
            }
            Learner::Dnn(dnn) => axes
                .extend((0..dnn.hidden.len()).map(|i| (format!("/hidden/{i}"), Whole(8.0, 128.0)))),
            _ => {}
        }
        Self { settings: json!(learner), axes }
    }

    /// The point nearest to the learner's own settings.
    pub fn start(&self) -> Vec<f64> {
        let position = |(path, axis): &(String, Axis)| {
            let value = self.settings.pointer(path)?;
            Some(match *axis {
                Real(low, high) | Whole(low, high) => {
                    libm::log(value.as_f64()? / low) / libm::log(high / low)
                }
                Switch => 0.25 + 0.5 * f64::from(value.as_bool()?),
                Choice(names) => {
                    (names.iter().position(|name| value == name)? as f64 + 0.5) / names.len() as f64
                }
            })
        };
        self.axes.iter().map(|axis| position(axis).unwrap_or(0.5).clamp(0.0, 1.0)).collect()
    }

    /// The learner at a point.
    pub fn learner(&self, point: &[f64]) -> Option<Learner> {
        let mut settings = self.settings.clone();
        for ((path, axis), &at) in self.axes.iter().zip(point) {
            *settings.pointer_mut(path)? = axis.value(at);
        }
        serde_json::from_value(settings).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_of_every_axis_are_allowed_settings() {
        for name in Learner::NAMES {
            let space = Space::around(&Learner::named(name).unwrap());
            let [low, high] =
                [0.0, 1.0].map(|end| space.learner(&vec![end; space.axes.len()]).unwrap());
            assert_eq!((low.check(), high.check()), (Ok(()), Ok(())), "{name}");
            assert_eq!(low == high, space.axes.is_empty(), "{name}");
        }
    }
}
