//! What the API says of Size.

use std::collections::BTreeMap;

use bondline::checks::{Assessment, Checker, Tried};
use bondline::units::System;
use bondline::{Error, Result};
use serde::Serialize;
use wasm_bindgen::JsValue;

use super::listing::Given;
use super::plain;
use super::rows::Row;

#[derive(Serialize)]
struct Sizing<'a> {
    options: Vec<SizeOption<'a>>,
    advice: &'a [String],
}

#[derive(Serialize)]
struct SizeOption<'a> {
    name: &'static str,
    label: &'static str,
    passes: bool,
    inputs: BTreeMap<&'static str, Given>,
    result: &'a Assessment,
}

/// The outcome of each search for a row, with advice if none passes.
pub(super) fn size(checker: &Checker, row: &Row, system: System) -> Result<JsValue> {
    let calculator = row.case.calculator();
    if calculator.checks.searches.is_empty() {
        return Err(Error::input("calculator", format!("{} sizes nothing.", calculator.name)));
    }
    if checker.assess(&row.case, row.number, system)?.demand.is_none() {
        return Err(Error::input("demand", "Give the design demand."));
    }
    let sizing = checker.size(&row.case, row.number, system)?;
    let options = sizing.tried.iter().map(SizeOption::of).collect();
    Ok(plain(&Sizing { options, advice: &sizing.advice }))
}

impl<'a> SizeOption<'a> {
    fn of(Tried { search, best }: &'a Tried) -> Self {
        let given = |&(name, value): &(&'static str, f64)| {
            Some((name, Given::of(best.case.calculator().input(name)?, value)))
        };
        Self {
            name: search.name,
            label: search.label,
            passes: best.passes(),
            inputs: best.layout.iter().filter_map(given).collect(),
            result: &best.assessment,
        }
    }
}
