//! The headless JavaScript API. `www/js/api.js` gives it its public shape.

mod exports;
mod listing;
mod model;
mod rows;
mod sizing;
mod softening;

use bondline::Error;
use bondline::checks::Assessment;
use bondline::error::Problem;
use bondline::model::Explained;
use js_sys::JSON;
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

const ONLY_PLAIN: &str = "results hold only numbers, text, lists and maps";

/// Why a call or a row is refused.
#[derive(Serialize)]
struct Refusal<'a> {
    error: String,
    field: &'a str,
    problems: &'a [Problem],
}

/// An answer, with its explanation if there is one, as the API and the widget give it.
pub fn result(assessment: &Assessment, explained: Option<&Explained>) -> JsValue {
    #[derive(Serialize)]
    struct Whole<'a> {
        #[serde(flatten)]
        assessment: &'a Assessment,
        #[serde(flatten)]
        explained: Option<&'a Explained>,
    }
    // A result has a hundred keys. As one text it crosses to JavaScript once, and not for each.
    let json = serde_json::to_string(&Whole { assessment, explained }).expect(ONLY_PLAIN);
    JSON::parse(&json).expect(ONLY_PLAIN)
}

/// `{ error, field, problems }`. An error that names no input is laid at `argument`.
pub fn refusal(error: Error, argument: &str) -> JsValue {
    match &error {
        Error::Inputs(problems) => {
            let field = problems.first().map_or(argument, |problem| &problem.field);
            plain(&Refusal { error: error.to_string(), field, problems })
        }
        other => refusal(Error::input(argument, other.to_string()), argument),
    }
}

/// Makes a [`refusal`] of an error, at `argument`.
fn at(argument: &str) -> impl Fn(Error) -> JsValue {
    move |error| refusal(error, argument)
}

/// `value` as plain objects and arrays, with `null` for what is absent.
fn plain(value: &impl Serialize) -> JsValue {
    value.serialize(&Serializer::json_compatible()).expect(ONLY_PLAIN)
}
