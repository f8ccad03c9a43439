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

use std::sync::OnceLock;

use crate::calculator::{Calculator, Job};
use crate::number::quoted;
use crate::{Error, Result};

/// The name, title and job of every calculator, in the order of the page. A browser shows this list
/// before it has fetched their declarations.
pub const LISTED: &[(&str, &str, Job)] = &[
    ("ebr", "Externally bonded FRP", Job::Joint),
    ("nsm", "Near-surface-mounted FRP", Job::Joint),
    ("flexure", "Bending", Job::Member),
    ("shear", "Shear", Job::Member),
    ("corroded", "Corroded bars", Job::Corrosion),
    ("residual", "Corroded beams", Job::Corrosion),
    ("fracture", "Fracture energy", Job::Material),
];

fn declared() -> [&'static Calculator; LISTED.len()] {
    [
        &ebr::EBR,
        &nsm::NSM,
        &flexure::FLEXURE,
        &shear::SHEAR,
        &corroded::CORRODED,
        &residual::RESIDUAL,
        &fracture::FRACTURE,
    ]
}

/// With the `on-demand` feature, those that have arrived, at their places in the list.
static SUPPLIED: [OnceLock<&Calculator>; LISTED.len()] = [const { OnceLock::new() }; LISTED.len()];

/// Makes a calculator available. Only a program with the `on-demand` feature needs to.
#[doc(hidden)]
pub fn supply(calculator: &'static Calculator) {
    if let Some(place) = place_of(calculator.name) {
        SUPPLIED[place].get_or_init(|| calculator);
    }
}

/// Makes every calculator available.
#[doc(hidden)]
pub fn supply_all() {
    declared().into_iter().for_each(supply);
}

/// Every calculator, in the order of the page.
#[cfg(not(feature = "on-demand"))]
pub fn all() -> Vec<&'static Calculator> {
    declared().into()
}

/// The calculators that have been supplied, in the order of the page.
#[cfg(feature = "on-demand")]
pub fn all() -> Vec<&'static Calculator> {
    SUPPLIED.iter().filter_map(OnceLock::get).copied().collect()
}

/// The calculator called `name`.
pub fn named(name: &str) -> Result<&'static Calculator> {
    if place_of(name).is_none() {
        let names: Vec<&str> = LISTED.iter().map(|(name, ..)| *name).collect();
        let (name, names) = (quoted(name), names.join(", "));
        return Err(Error::refused(format!("There is no calculator {name}. Choose from {names}.")));
    }
    let is_named = |calculator: &&Calculator| calculator.name.eq_ignore_ascii_case(name);
    all().into_iter().find(is_named).ok_or(Error::NotLoaded)
}

fn place_of(name: &str) -> Option<usize> {
    LISTED.iter().position(|(listed, ..)| listed.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_agrees_with_the_declarations() {
        assert_eq!(declared().map(|each| (each.name, each.title, each.job)), LISTED);
    }
}
