//! The pre-trained models that are compiled into the program.
//!
//! With the `on-demand` feature, a declaration holds no weights for a model that is no default.
//! They are then only reached from [`supply_weights`], so a browser can fetch them later.

use std::sync::OnceLock;

use crate::{Error, Result};

/// A pre-trained model.
#[derive(Debug, Clone)]
pub struct Shipped {
    /// The model's name.
    pub name: &'static str,
    /// Its recipe, as TOML.
    pub recipe: &'static str,
    /// Its model file. If the weights load on demand, only its start and its checksum.
    pub weights: &'static [u8],
}

/// The contents of `models/CALCULATOR/NAME.EXTENSION`, as the macro `$include` gives them.
macro_rules! from_models {
    ($include:ident, $calculator:literal, $name:literal, $extension:literal) => {
        $include!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/models/",
            $calculator,
            "/",
            $name,
            $extension
        ))
    };
}
pub(crate) use from_models;

/// The [`Shipped`] model whose recipe and weights are in `models/CALCULATOR/NAME.*`.
macro_rules! shipped {
    ($calculator:literal, $name:literal) => {{
        use $crate::calculator::shipped::{Shipped, from_models, kept, kept_length};
        const FILE: &[u8] = from_models!(include_bytes, $calculator, $name, ".bondline");
        static KEPT: [u8; kept_length(FILE)] = kept(FILE);
        let recipe = from_models!(include_str, $calculator, $name, ".toml");
        Shipped { name: $name, recipe, weights: &KEPT }
    }};
}
pub(crate) use shipped;

/// The files of the models that are no calculator's default, as `build.rs` finds them, each with
/// the length of its start that the declaration keeps.
const ON_DEMAND: &[(&[u8], usize)] = &include!(concat!(env!("OUT_DIR"), "/on_demand.rs"));

static SUPPLIED: OnceLock<&[(&[u8], usize)]> = OnceLock::new();

/// Where a model file's description starts. The four bytes before that give its length.
pub(crate) const DESCRIPTION: usize = 14;
/// The length of the checksum that ends a model file.
const CHECKSUM: usize = 4;

/// Makes the weights of every shipped model available.
pub(crate) fn supply_weights() {
    // The compiler must not see through this, or it would refer to the weights where they are read.
    SUPPLIED.get_or_init(|| std::hint::black_box(ON_DEMAND));
}

impl Shipped {
    /// The whole model file, unless its weights have yet to be supplied.
    pub(crate) fn file(&self) -> Result<&'static [u8]> {
        if self.weights.len() > length_without_weights(self.weights) {
            return Ok(self.weights);
        }
        let mut supplied =
            SUPPLIED.get().copied().unwrap_or_default().iter().map(|(file, _)| *file);
        supplied.find(|file| checksum(file) == checksum(self.weights)).ok_or(Error::NotLoaded)
    }
}

/// How many bytes of a model file its declaration holds.
pub(crate) const fn kept_length(file: &[u8]) -> usize {
    let mut index = 0;
    while cfg!(feature = "on-demand") && index < ON_DEMAND.len() {
        let (listed, start) = ON_DEMAND[index];
        if checksum(listed) == checksum(file) {
            return start + CHECKSUM;
        }
        index += 1;
    }
    file.len()
}

/// The start of a model file and its checksum, in `LENGTH` bytes.
pub(crate) const fn kept<const LENGTH: usize>(file: &[u8]) -> [u8; LENGTH] {
    let mut kept = *file.first_chunk::<LENGTH>().unwrap();
    *kept.last_chunk_mut::<CHECKSUM>().unwrap() = checksum(file).to_le_bytes();
    kept
}

const fn length_without_weights(file: &[u8]) -> usize {
    let description = u32::from_le_bytes(*file.split_at(DESCRIPTION).0.last_chunk().unwrap());
    DESCRIPTION + description as usize + CHECKSUM
}

const fn checksum(file: &[u8]) -> u32 {
    u32::from_le_bytes(*file.last_chunk().unwrap())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_of_all_models_but_the_defaults_load_on_demand() {
        for calculator in crate::calculators::all() {
            for shipped in &calculator.shipped {
                let is_listed = ON_DEMAND.iter().any(|(file, _)| *file == shipped.weights);
                let is_default = shipped.name == calculator.default_model;
                assert_ne!(is_listed, is_default, "{}/{}", calculator.name, shipped.name);
            }
        }
    }
}
