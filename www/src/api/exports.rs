//! What JavaScript can call. An export is always in the first download, so each only hands its
//! arguments on to code in the extras, which the API's `init` has loaded.

use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::model::ModelHandle;
use super::{listing, softening};
use crate::extras::loaded;
use crate::on_demand::from_part;

type Outcome<T = JsValue> = Result<T, JsValue>;

/// The functions behind the exports.
struct Calls {
    named: fn(&str, Option<String>) -> Outcome<ModelHandle>,
    open: fn(&[u8]) -> Outcome<ModelHandle>,
    calibrated: fn(&ModelHandle, &Array) -> Outcome<ModelHandle>,
    describe: fn(&ModelHandle) -> JsValue,
    answer: fn(&ModelHandle, &Array, bool, Option<Array>) -> Outcome<Array>,
    working: fn(&ModelHandle, &JsValue) -> Outcome,
    size: fn(&ModelHandle, &JsValue, bool) -> Outcome,
    calculators: fn() -> Outcome,
    softening: fn(&JsValue, Option<String>) -> Outcome,
}

static CALLS: Calls = Calls {
    named: ModelHandle::named,
    open: ModelHandle::open,
    calibrated: ModelHandle::calibrated,
    describe: ModelHandle::describe,
    answer: ModelHandle::answer,
    working: ModelHandle::working,
    size: ModelHandle::size,
    calculators: listing::list_calculators,
    softening: softening::curve,
};

fn calls() -> &'static Calls {
    loaded(from_part!(extras, &CALLS => &'static Calls))
}

#[wasm_bindgen]
impl ModelHandle {
    #[wasm_bindgen(js_name = named)]
    pub fn call_named(calculator: &str, name: Option<String>) -> Outcome<ModelHandle> {
        (calls().named)(calculator, name)
    }

    #[wasm_bindgen(js_name = open)]
    pub fn call_open(bytes: &[u8]) -> Outcome<ModelHandle> {
        (calls().open)(bytes)
    }

    #[wasm_bindgen(js_name = calibrated)]
    pub fn call_calibrated(&self, tests: &Array) -> Outcome<ModelHandle> {
        (calls().calibrated)(self, tests)
    }

    #[wasm_bindgen(js_name = describe)]
    pub fn call_describe(&self) -> JsValue {
        (calls().describe)(self)
    }

    #[wasm_bindgen(js_name = answer)]
    pub fn call_answer(
        &self,
        rows: &Array,
        explain: bool,
        against: Option<Array>,
    ) -> Outcome<Array> {
        (calls().answer)(self, rows, explain, against)
    }

    #[wasm_bindgen(js_name = working)]
    pub fn call_working(&self, row: &JsValue) -> Outcome {
        (calls().working)(self, row)
    }

    #[wasm_bindgen(js_name = size)]
    pub fn call_size(&self, row: &JsValue, in_us_sizes: bool) -> Outcome {
        (calls().size)(self, row, in_us_sizes)
    }
}

#[wasm_bindgen(js_name = listCalculators)]
pub fn list_calculators() -> Outcome {
    (calls().calculators)()
}

#[wasm_bindgen(js_name = softeningCurve)]
pub fn softening_curve(row: &JsValue, law: Option<String>) -> Outcome {
    (calls().softening)(row, law)
}
