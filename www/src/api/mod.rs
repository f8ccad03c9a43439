//! The headless JavaScript API. `www/js/api.js` gives it its public shape.

mod listing;
mod rows;

use bondline::calculator::Case;
use bondline::checks::{Assessment, Checker};
use bondline::model::{Explained, Model};
use bondline::shapley::Background;
use bondline::{Error, Result, calculators};
use js_sys::{Array, Object};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

/// Rows are read and answered this many at a time, so that the module's memory does not grow with a batch.
const CHUNK: u32 = 1024;

/// A model, as JavaScript holds it.
#[wasm_bindgen]
pub struct ModelHandle(Model);

#[wasm_bindgen]
impl ModelHandle {
    /// A calculator's shipped model or formula, or its default.
    pub fn named(calculator: &str, name: Option<String>) -> Result<ModelHandle, JsValue> {
        let calculator =
            calculators::named(calculator).map_err(|error| refusal(error, "calculator"))?;
        calculator.model(name.as_deref()).map(Self).map_err(|error| refusal(error, "model"))
    }

    /// The model in a model file.
    pub fn open(bytes: &[u8]) -> Result<ModelHandle, JsValue> {
        Model::from_bytes(bytes).map(Self).map_err(|error| refusal(error, "model"))
    }

    /// Its name, calculator, evidence and version.
    pub fn describe(&self) -> JsValue {
        plain(&listing::ModelInfo::of(&self.0))
    }

    /// For each row, its prediction or a refusal.
    pub fn answer(
        &self,
        rows: &Array,
        explain: bool,
        background: Option<Array>,
    ) -> Result<Array, JsValue> {
        let background = background.map(|rows| self.background(&rows)).transpose()?;
        let checker = Checker::new(&self.0).map_err(|error| refusal(error, "model"))?;
        let answers = Array::new();
        for start in (0..rows.length()).step_by(CHUNK as usize) {
            let end = rows.length().min(start.saturating_add(CHUNK));
            let read: Vec<_> =
                (start..end).map(|at| rows::case(self.0.calculator(), &rows.get(at))).collect();
            let valid: Vec<Case> = read.iter().flatten().cloned().collect();
            let mut predictions =
                checker.assess_all(&valid, &[], bondline::units::System::Si).into_iter();
            let mut explanations = self
                .0
                .explain_all(if explain { &valid } else { &[] }, background.as_ref())
                .into_iter();
            for case in read {
                let answer = case.and_then(|_| {
                    let prediction =
                        predictions.next().expect("there is a prediction for each valid case");
                    let explained = explanations.next().transpose();
                    Ok(result(&prediction?, explained?.as_ref()))
                });
                answers.push(&answer.unwrap_or_else(|error| refusal(error, "inputs")));
            }
        }
        Ok(answers)
    }

    fn background(&self, rows: &Array) -> Result<Background, JsValue> {
        let calculator = self.0.calculator();
        let case = |(at, row)| {
            rows::case(calculator, &row)
                .map_err(|error| Error::refused(format!("Row {}: {error}", at + 1)))
        };
        let cases: Result<Vec<Case>> = rows.iter().enumerate().map(case).collect();
        cases
            .and_then(|cases| calculator.background(&cases))
            .map_err(|error| refusal(error, "background"))
    }
}

/// A prediction, with its explanation if there is one, as the API and the widget give it.
pub fn result(assessment: &Assessment, explained: Option<&Explained>) -> JsValue {
    let result = plain(assessment);
    if let Some(more) = explained.map(plain) {
        Object::assign(result.unchecked_ref::<Object>(), more.unchecked_ref());
    }
    result
}

/// `{ error, field, problems }`. An error that names no input is laid at `argument`.
pub fn refusal(error: Error, argument: &str) -> JsValue {
    #[derive(Serialize)]
    struct Refusal<'a> {
        error: String,
        field: &'a str,
        problems: &'a [bondline::error::Problem],
    }
    match &error {
        Error::Inputs(problems) => {
            let field = problems.first().map_or(argument, |problem| &problem.field);
            plain(&Refusal { error: error.to_string(), field, problems })
        }
        other => refusal(Error::input(argument, other.to_string()), argument),
    }
}

/// `value` as plain objects and arrays, with `null` for what is absent.
fn plain(value: &impl Serialize) -> JsValue {
    value
        .serialize(&Serializer::json_compatible())
        .expect("results hold only numbers, text, lists and maps")
}
