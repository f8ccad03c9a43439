//! The calculators. Each is one folder with one declaration.

mod bar;
mod beam;
mod concrete;
pub mod corroded;
pub mod ebr;
pub mod flexure;
pub mod fracture;
mod frp;
pub mod nsm;
pub mod residual;
pub mod shear;
mod stirrups;
mod stock;

pub use bar::CORROSION;

use crate::calculator::Calculator;
use crate::number::quoted;
use crate::{Error, Result};

/// Every calculator, in the order of the page.
pub fn all() -> Vec<&'static Calculator> {
    vec![
        &ebr::EBR,
        &nsm::NSM,
        &flexure::FLEXURE,
        &shear::SHEAR,
        &corroded::CORRODED,
        &residual::RESIDUAL,
        &fracture::FRACTURE,
    ]
}

/// The calculator called `name`.
pub fn named(name: &str) -> Result<&'static Calculator> {
    all().into_iter().find(|calculator| calculator.name.eq_ignore_ascii_case(name)).ok_or_else(
        || {
            let names: Vec<&str> = all().iter().map(|calculator| calculator.name).collect();
            Error::refused(format!(
                "There is no calculator {}. Choose from {}.",
                quoted(name),
                names.join(", ")
            ))
        },
    )
}
