//! EN 1992-1-1:2004, with the recommended national values.

pub mod anchorage;
pub mod bending;
pub mod shear;

use crate::calculator::{Code, Step};
use crate::units::Unit::Plain;

/// The code and its edition.
pub static CODE: Code = Code { name: "en1992", title: "EN 1992-1-1:2004" };

/// The shared steps for the partial factors on concrete and on reinforcement.
pub const FACTORS: [Step; 2] = [
    Step::new("gamma_c", "1.5").shown("γ_c", "Partial factor for concrete", Plain),
    Step::new("gamma_s", "1.15").shown("γ_s", "Partial factor for steel", Plain),
];
