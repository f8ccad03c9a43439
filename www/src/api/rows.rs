//! Reads cases from JavaScript objects.

use bondline::calculator::{Calculator, Case, Entry};
use bondline::model::Tests;
use bondline::units::Unit;
use bondline::{Error, Result};
use js_sys::{Array, Reflect};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    // A getter of the caller's may throw, which must not unwind through the module.
    #[wasm_bindgen(catch, js_namespace = Object)]
    fn entries(row: &JsValue) -> Result<Array, JsValue>;
    #[wasm_bindgen(catch, js_namespace = Object, js_name = getPrototypeOf)]
    fn prototype_of(row: &JsValue) -> Result<JsValue, JsValue>;
}

thread_local! {
    static PLAIN_PROTOTYPE: JsValue = prototype_of(&js_sys::Object::new()).unwrap_or_default();
}

/// A case with the one number that came beside its inputs.
pub(super) struct Row {
    pub case: Case,
    /// The demand or the measured result, in the result's unit.
    pub number: Option<f64>,
}

enum Value {
    Blank,
    Number(f64),
    Text(String),
}

/// A case with its `demand`.
pub(super) fn with_demand(calculator: &'static Calculator, row: &JsValue) -> Result<Row> {
    let mut given = values(calculator, row, "demand")?;
    let number = take_number(&mut given, "demand", calculator.result.unit)?;
    if number.is_some() && !calculator.takes_demand() {
        return Err(Error::input("demand", format!("{} takes no demand.", calculator.name)));
    }
    Ok(Row { case: calculator.case(as_entries(&given))?, number })
}

/// Tests, each with its result under the result's own name.
pub(super) fn tests(calculator: &'static Calculator, rows: &Array) -> Result<Tests> {
    let (mut tests, result) = (Tests::new(calculator), &calculator.result);
    let mut add = |row: JsValue| {
        let mut given = values(calculator, &row, result.name)?;
        let measured = take_number(&mut given, result.name, result.unit)?;
        let measured = measured.ok_or_else(|| Error::input(result.name, "Give its result."))?;
        tests.push(calculator.case(as_entries(&given))?, measured, "")
    };
    for (number, row) in (1..).zip(rows.iter()) {
        add(row).map_err(|error| Error::refused(format!("Test {number}: {error}")))?;
    }
    Ok(tests)
}

/// What a row gives by name: its own properties, and the inputs and `extra` that it inherits.
fn values(calculator: &Calculator, row: &JsValue, extra: &str) -> Result<Vec<(String, Value)>> {
    let unreadable = || Error::refused("Give the inputs as an object, such as { fc_MPa: 38 }.");
    if !row.is_object() || Array::is_array(row) {
        return Err(unreadable());
    }
    let mut given: Vec<(String, Value)> = Vec::with_capacity(calculator.inputs.len());
    let has = |given: &[(String, Value)], name: &str| {
        given.iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(name))
    };
    // Past two more than there are inputs, a name is unknown or repeated, and that is refused.
    for pair in entries(row).map_err(|_| unreadable())?.iter().take(calculator.inputs.len() + 2) {
        let pair: Array = pair.unchecked_into();
        let name = pair.get(0).as_string().unwrap_or_default();
        if has(&given, &name) {
            return Err(Error::input(name, "It is given twice."));
        }
        let value = value(calculator, &name, &pair.get(1))?;
        given.push((name, value));
    }
    let prototype = prototype_of(row).map_err(|_| unreadable())?;
    if PLAIN_PROTOTYPE.with(|plain| *plain != prototype) {
        for name in calculator.inputs.iter().map(|input| input.name).chain([extra]) {
            if !has(&given, name) {
                let inherited = Reflect::get(row, &name.into()).map_err(|_| unreadable())?;
                given.push((name.into(), value(calculator, name, &inherited)?));
            }
        }
    }
    Ok(given)
}

fn value(calculator: &Calculator, name: &str, value: &JsValue) -> Result<Value> {
    let is_choice = calculator.input(name).is_some_and(|input| !input.choices().is_empty());
    let wanted = if is_choice { "Give the name of a choice." } else { "Give a number." };
    match value.as_f64() {
        Some(number) if !is_choice => Ok(Value::Number(number)),
        _ if value.is_null_or_undefined() => Ok(Value::Blank),
        _ => value.as_string().map(Value::Text).ok_or_else(|| Error::input(name, wanted)),
    }
}

/// Takes the number called `name` out of what was `given`.
fn take_number(given: &mut Vec<(String, Value)>, name: &str, unit: Unit) -> Result<Option<f64>> {
    let place = given.iter().position(|(key, _)| key.eq_ignore_ascii_case(name));
    match place.map(|place| given.remove(place).1) {
        Some(Value::Number(number)) => Ok(Some(number)),
        Some(Value::Text(text)) if !text.trim().is_empty() => {
            bondline::typed::value(&text, unit).map(Some).map_err(|cause| Error::input(name, cause))
        }
        _ => Ok(None),
    }
}

fn as_entries(given: &[(String, Value)]) -> impl Iterator<Item = (&str, Entry<'_>)> {
    given.iter().map(|(name, value)| {
        let entry = match value {
            Value::Blank => Entry::Blank,
            Value::Number(number) => Entry::Number(*number),
            Value::Text(text) => Entry::Text(text, None),
        };
        (name.as_str(), entry)
    })
}
