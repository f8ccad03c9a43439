//! CNR-DT 200 R1/2013, the Italian guide for bonded FRP, which goes with the Eurocode.

pub mod anchorage;
pub mod bending;
pub mod shear;
pub mod substrate;

use crate::calculator::{Code, Status, Step};
use crate::units::Unit::Plain;

/// The guide and its edition.
pub static CODE: Code = Code { name: "cnr", title: "CNR-DT 200 R1/2013" };

/// The shared steps for the guide's factors on the strength of FRP. They read `environment`.
pub const FACTORS: [Step; 2] = [
    Step::new("gamma_f", "1.1").shown("γ_f", "Partial factor for rupture", Plain),
    Step::new("eta_a", "environment")
        .shown("η_a", "Environmental conversion factor", Plain)
        .restriction(Status::OneSource),
];
