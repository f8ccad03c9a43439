//! What the API says of a softening curve.

use bondline::Error;
use bondline::calculators::fracture::{Law, SOFTENING, Softening};
use bondline::number::quoted;
use bondline::units::System;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{at, plain, rows};

#[derive(Serialize)]
struct Curve {
    law: &'static str,
    #[serde(rename = "GF_N_m")]
    energy: f64,
    #[serde(rename = "fctm_MPa")]
    strength: f64,
    #[serde(rename = "Ec_GPa")]
    modulus: f64,
    characteristic_length_mm: f64,
    largest_element_mm: f64,
    points: Vec<[f64; 2]>,
    abaqus: String,
}

/// The softening curve of the concrete in `row`, by the law of that name or else the default.
pub fn curve(row: &JsValue, law: Option<String>) -> Result<JsValue, JsValue> {
    let law = law.map_or(Ok(Law::default()), |name| named(&name)).map_err(at("law"))?;
    let case = rows::with_demand(&SOFTENING, row).map_err(at("inputs"))?.case;
    let concrete = Softening::new(&case).map_err(at("inputs"))?;
    Ok(plain(&Curve {
        law: law.name(),
        energy: concrete.energy().0,
        strength: concrete.strength().0,
        modulus: concrete.modulus().0,
        characteristic_length_mm: concrete.characteristic_length(),
        largest_element_mm: concrete.largest_element(law),
        points: concrete.curve(law),
        abaqus: concrete.abaqus(law, System::Si),
    }))
}

fn named(name: &str) -> bondline::Result<Law> {
    Law::named(name).ok_or_else(|| {
        let names = Law::ALL.map(Law::name).join(", ");
        Error::refused(format!("{} is not one of: {names}.", quoted(name)))
    })
}
