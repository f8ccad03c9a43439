//! Reads a case from a JavaScript object.

use bondline::calculator::{Calculator, Case, Entry};
use bondline::{Error, Result};
use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    // A getter of the caller's may throw, which must not unwind through the module.
    #[wasm_bindgen(catch, js_namespace = Object)]
    fn entries(row: &JsValue) -> Result<Array, JsValue>;
}

enum Value {
    Blank,
    Number(f64),
    Text(String),
}

pub(super) fn case(calculator: &'static Calculator, row: &JsValue) -> Result<Case> {
    let pairs = Some(row)
        .filter(|row| row.is_object() && !Array::is_array(row))
        .and_then(|row| entries(row).ok());
    let pairs = pairs
        .ok_or_else(|| Error::refused("Give the inputs as an object, such as { fc_MPa: 38 }."))?;
    let mut given: Vec<(String, Value)> = Vec::with_capacity(calculator.inputs.len());
    // Past one more than there are inputs, a name is unknown or repeated, and that is refused.
    for pair in pairs.iter().take(calculator.inputs.len() + 1).map(JsCast::unchecked_into::<Array>)
    {
        let name = pair.get(0).as_string().unwrap_or_default();
        if given.iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(&name)) {
            return Err(Error::input(name, "It is given twice."));
        }
        let value = value(
            &pair.get(1),
            calculator.input(&name).is_some_and(|input| !input.choices().is_empty()),
        );
        let value = value.map_err(|message| Error::input(&name, message))?;
        given.push((name, value));
    }
    calculator.case(given.iter().map(|(name, value)| {
        let entry = match value {
            Value::Blank => Entry::Blank,
            Value::Number(number) => Entry::Number(*number),
            Value::Text(text) => Entry::Text(text, None),
        };
        (name.as_str(), entry)
    }))
}

fn value(value: &JsValue, is_choice: bool) -> Result<Value, &'static str> {
    match value.as_f64() {
        Some(number) if !is_choice => Ok(Value::Number(number)),
        _ if value.is_null_or_undefined() => Ok(Value::Blank),
        _ => value.as_string().map(Value::Text).ok_or(if is_choice {
            "Give the name of a choice."
        } else {
            "Give a number."
        }),
    }
}
