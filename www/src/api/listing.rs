//! What the API says about calculators and models.

use bondline::calculator::Calculator;
use bondline::inputs::{Input, Need};
use bondline::model::{Evidence, Model, SiteTest};
use bondline::units::Unit;
use bondline::{Result, calculators};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{at, plain};

#[derive(Serialize)]
struct CalculatorInfo {
    name: &'static str,
    title: &'static str,
    summary: &'static str,
    result: ResultInfo,
    takes_demand: bool,
    inputs: Vec<InputInfo>,
    models: Vec<ModelInfo>,
}

#[derive(Serialize)]
struct ResultInfo {
    name: &'static str,
    label: &'static str,
    unit: Unit,
}

#[derive(Serialize)]
struct InputInfo {
    name: &'static str,
    label: &'static str,
    help: &'static str,
    unit: Unit,
    required: bool,
    limits: Option<[f64; 2]>,
    choices: Vec<&'static str>,
    default: Option<Given>,
    example: Option<Given>,
}

/// A value as a caller would give it.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Given {
    Number(f64),
    Choice(&'static str),
}

#[derive(Serialize)]
pub(super) struct ModelInfo {
    calculator: &'static str,
    name: String,
    title: String,
    evidence: Evidence,
    learned: bool,
    version: String,
    extra_inputs: Vec<InputInfo>,
    site_tests: Vec<SiteTestInfo>,
}

#[derive(Serialize)]
struct SiteTestInfo {
    measured: f64,
    before: f64,
    query: Option<String>,
}

/// Every calculator, with its inputs and models.
pub fn list_calculators() -> Result<JsValue, JsValue> {
    let all: Result<Vec<_>> = calculators::all().into_iter().map(CalculatorInfo::of).collect();
    all.map(|all| plain(&all)).map_err(at("model"))
}

impl CalculatorInfo {
    fn of(calculator: &'static Calculator) -> Result<Self> {
        let Calculator { name, title, summary, result, .. } = calculator;
        let model = |name| calculator.model(Some(name)).map(|model| ModelInfo::of(&model));
        Ok(Self {
            name,
            title,
            summary,
            result: ResultInfo { name: result.name, label: result.label, unit: result.unit },
            takes_demand: calculator.takes_demand(),
            inputs: calculator.inputs.iter().map(InputInfo::of).collect(),
            models: calculator.model_names().into_iter().map(model).collect::<Result<_>>()?,
        })
    }
}

impl InputInfo {
    fn of(input: &Input) -> Self {
        let choices: Vec<_> = input.choices().iter().map(|choice| choice.name).collect();
        let given = |value: f64| Given::of(input, value);
        Self {
            name: input.name,
            label: input.label,
            help: input.help,
            unit: input.unit,
            required: input.need == Need::Required,
            limits: choices.is_empty().then_some(input.limits),
            default: if let Need::Default(value) = input.need { Some(given(value)) } else { None },
            example: input.example.map(given),
            choices,
        }
    }
}

impl Given {
    pub fn of(input: &Input, value: f64) -> Self {
        let choice = input.choices().get(value as usize);
        choice.map_or(Self::Number(value), |choice| Self::Choice(choice.name))
    }
}

impl SiteTestInfo {
    fn of(test: &SiteTest) -> Self {
        Self { measured: test.measured, before: test.before, query: test.query() }
    }
}

impl ModelInfo {
    pub fn of(model: &Model) -> Self {
        let site_tests = model.calibration().into_iter().flat_map(|it| &it.tests);
        Self {
            calculator: model.calculator().name,
            name: model.name().into(),
            title: model.title().into(),
            evidence: model.evidence(),
            learned: model.is_learned(),
            version: model.version(),
            extra_inputs: model.calculator().extra_inputs().iter().map(InputInfo::of).collect(),
            site_tests: site_tests.map(SiteTestInfo::of).collect(),
        }
    }
}
