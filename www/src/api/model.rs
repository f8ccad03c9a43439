//! A model as JavaScript holds it, and all that it answers.

use bondline::calculator::{Calculator, Case};
use bondline::checks::Checker;
use bondline::model::{Model, Tests};
use bondline::shapley::Background;
use bondline::units::System;
use bondline::{Error, Result, calculators};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::listing::ModelInfo;
use super::rows::{self, Row};
use super::{at, plain, result, sizing};

/// Rows are read and answered this many at a time, so that memory does not grow with a batch.
const CHUNK: u32 = 1024;

/// A model, with the check that goes with it.
#[wasm_bindgen]
pub struct ModelHandle {
    checker: Checker,
}

impl ModelHandle {
    /// A calculator's shipped model or formula, or its default.
    pub fn named(calculator: &str, name: Option<String>) -> Result<ModelHandle, JsValue> {
        let calculator = calculators::named(calculator).map_err(at("calculator"))?;
        Self::of(calculator.model(name.as_deref())).map_err(at("model"))
    }

    /// The model in a model file.
    pub fn open(bytes: &[u8]) -> Result<ModelHandle, JsValue> {
        Self::of(Model::from_bytes(bytes)).map_err(at("model"))
    }

    /// This model, calibrated on a site's `tests` as well as on any that it has already.
    pub fn calibrated(&self, tests: &Array) -> Result<ModelHandle, JsValue> {
        let tests = rows::tests(self.calculator(), tests).map_err(at("tests"))?;
        Self::of(with_more_tests(self.checker.model(), &tests)).map_err(at("tests"))
    }

    /// Its name, calculator, evidence and version, and any calibration.
    pub fn describe(&self) -> JsValue {
        plain(&ModelInfo::of(self.checker.model()))
    }

    /// For each row, its answer or a refusal.
    pub fn answer(
        &self,
        rows: &Array,
        explain: bool,
        background: Option<Array>,
    ) -> Result<Array, JsValue> {
        let background = background.map(|rows| self.background(&rows)).transpose();
        let background = background.map_err(at("background"))?;
        let answers = Array::new();
        for start in (0..rows.length()).step_by(CHUNK as usize) {
            let chunk = rows.slice(start, start.saturating_add(CHUNK));
            for answer in self.answer_chunk(&chunk, explain, background.as_ref()) {
                answers.push(&answer.unwrap_or_else(at("inputs")));
            }
        }
        Ok(answers)
    }

    /// The working of one row, in parts.
    pub fn working(&self, row: &JsValue) -> Result<JsValue, JsValue> {
        self.read(row).and_then(|row| working(&self.checker, &row)).map_err(at("inputs"))
    }

    /// The stock sizes that carry the demand of one row.
    pub fn size(&self, row: &JsValue, in_us_sizes: bool) -> Result<JsValue, JsValue> {
        let system = if in_us_sizes { System::Us } else { System::Si };
        self.read(row)
            .and_then(|row| sizing::size(&self.checker, &row, system))
            .map_err(at("inputs"))
    }

    fn of(model: Result<Model>) -> Result<Self> {
        Ok(Self { checker: Checker::new(&model?)? })
    }

    fn calculator(&self) -> &'static Calculator {
        self.checker.model().calculator()
    }

    fn read(&self, row: &JsValue) -> Result<Row> {
        rows::with_demand(self.calculator(), row)
    }

    fn answer_chunk(
        &self,
        rows: &Array,
        explain: bool,
        background: Option<&Background>,
    ) -> Vec<Result<JsValue>> {
        let read: Vec<Result<Row>> = rows.iter().map(|row| self.read(&row)).collect();
        let (cases, demands): (Vec<Case>, Vec<Option<f64>>) =
            read.iter().flatten().map(|row| (row.case.clone(), row.number)).unzip();
        let mut assessments = self.checker.assess_all(&cases, &demands, System::Si).into_iter();
        let explained = if explain { &cases[..] } else { &[] };
        let mut explanations = self.checker.model().explain_all(explained, background).into_iter();
        let answer = |row: Result<Row>| {
            row?;
            let assessment = assessments.next().expect("each row that was read has an answer");
            let explanation = explanations.next().transpose();
            Ok(result(&assessment?, explanation?.as_ref()))
        };
        read.into_iter().map(answer).collect()
    }

    fn background(&self, rows: &Array) -> Result<Background> {
        let mut cases = Vec::new();
        for (number, row) in (1..).zip(rows.iter()) {
            let numbered = |error| Error::refused(format!("Row {number}: {error}"));
            cases.push(self.read(&row).map_err(numbered)?.case);
        }
        self.calculator().background(&cases)
    }
}

fn with_more_tests(model: &Model, tests: &Tests) -> Result<Model> {
    let Some(calibration) = model.calibration() else { return model.calibrated(tests) };
    let mut all = calibration.table()?;
    all.append(tests)?;
    model.calibrated(&all)
}

fn working(checker: &Checker, Row { case, number }: &Row) -> Result<JsValue> {
    let assessment = checker.assess(case, *number, System::Si)?;
    Ok(plain(&checker.working(case, &assessment)))
}
