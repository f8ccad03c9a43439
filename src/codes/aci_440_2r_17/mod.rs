//! ACI 440.2R-17, the guide for externally bonded FRP, in its SI edition.

pub mod anchorage;
pub mod bending;
pub mod grooves;
pub mod shear;
pub mod substrate;

use crate::calculator::Code;

/// The guide and its edition.
pub static CODE: Code = Code { name: "aci", title: "ACI 440.2R-17" };

/// The earlier edition, for a rule that was checked in that one alone.
pub static EDITION_08: Code = Code { name: "aci", title: "ACI 440.2R-08" };
