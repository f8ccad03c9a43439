//! Runs and times the engine for the comparisons in `peers/`. Requests and answers are JSON, so the
//! same jobs run natively and in a browser. Only the engine's own work is timed.

mod shipped;

use bondline::learners::{Dataset, Fitted, Learner, Regressor};
use bondline::numerics::Columns;
use bondline::progress::Progress;
use bondline::shapley::{Background, Explanation};
use serde::Deserialize;
use serde_json::{Value, json};
use std::cell::RefCell;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

type Rows = Vec<Vec<f64>>;
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "snake_case")]
enum Request {
    /// The default settings of every learner.
    Learners,
    /// The names of each calculator's models: the default, then any others that are trained.
    Shipped,
    /// What a shipped model computes, with its players, its worked example and its background.
    Function {
        calculator: String,
        model: String,
    },
    /// Trains the model that later jobs use.
    Fit {
        learner: Learner,
        x: Rows,
        y: Vec<f64>,
        groups: Vec<u32>,
        seed: u64,
    },
    /// The model's weights.
    Weights,
    Predict {
        x: Rows,
    },
    /// Explains the cases one by one. Each answer is the base followed by the Shapley values.
    Explain {
        background: Rows,
        cases: Rows,
    },
    /// The same, for a sum of trees, in one call.
    ExplainMany {
        background: Rows,
        cases: Rows,
    },
}

thread_local! {
    static MODEL: RefCell<Option<Fitted>> = const { RefCell::new(None) };
}

/// Answers a request with `{"value": ..., "ms": ...}` or `{"error": ...}`.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub fn run(request: &str) -> String {
    MODEL
        .with_borrow_mut(|model| answer(request, model))
        .unwrap_or_else(|error| json!({ "error": error.to_string() }))
        .to_string()
}

fn answer(request: &str, model: &mut Option<Fitted>) -> Result<Value> {
    let (value, ms) = match serde_json::from_str(request)? {
        Request::Learners => (
            json!(
                Learner::NAMES
                    .iter()
                    .map(|name| Learner::named(name))
                    .collect::<bondline::Result<Vec<_>>>()?
            ),
            0.0,
        ),
        Request::Fit { learner, x, y, groups, seed } => {
            let data = Dataset { x: Columns::from_rows(&x), y, groups };
            let (fitted, ms) = timed(|| learner.fit(&data, seed, Progress::silent()));
            *model = Some(fitted?);
            (Value::Null, ms)
        }
        Request::Shipped => (shipped::names(), 0.0),
        Request::Function { calculator, model } => (shipped::function(&calculator, &model)?, 0.0),
        Request::Weights => (json!(model), 0.0),
        Request::Predict { x } => {
            let (model, x) = (trained(model)?, Columns::from_rows(&x));
            let (values, ms) = timed(|| model.predict(&x));
            (json!(values), ms)
        }
        Request::Explain { background, cases } => {
            let (model, background) =
                (trained(model)?, Background::new(Columns::from_rows(&background))?);
            let explain = |case: &Vec<f64>| model.explain(case, &background);
            let (explanations, ms) =
                timed(|| cases.iter().map(explain).collect::<bondline::Result<Vec<_>>>());
            (explanations?.into_iter().map(row).collect(), ms)
        }
        Request::ExplainMany { background, cases } => {
            let Some(Fitted::TreeSum(model)) = model else {
                return Err("the model is not a sum of trees".into());
            };
            let (cases, background) =
                (Columns::from_rows(&cases), Background::new(Columns::from_rows(&background))?);
            let (explanations, ms) = timed(|| model.explain_many(&cases, &background));
            (explanations?.into_iter().map(row).collect(), ms)
        }
    };
    Ok(json!({ "value": value, "ms": ms }))
}

fn trained(model: &Option<Fitted>) -> Result<&dyn Regressor> {
    Ok(model.as_ref().ok_or("no model has been trained")?.regressor())
}

fn row(Explanation { base, values }: Explanation) -> Value {
    std::iter::once(base).chain(values).collect()
}

fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let start = now();
    let result = job();
    (result, now() - start)
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[cfg(not(target_arch = "wasm32"))]
fn now() -> f64 {
    static START: std::sync::LazyLock<std::time::Instant> =
        std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed().as_secs_f64() * 1000.0
}
