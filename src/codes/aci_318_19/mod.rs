//! ACI 318-19, the building code for structural concrete.

pub mod anchorage;
pub mod bending;
pub mod shear;

use crate::calculator::Code;

/// The code and its edition.
pub static CODE: Code = Code { name: "aci", title: "ACI 318-19" };
