//! Reinforced concrete sections in bending, by strain compatibility. Units are N, mm and MPa.
//!
//! Depths run down from the compressed face. Strains and forces of steel and FRP are positive in
//! tension. Plane sections stay plane, and concrete carries no tension.

mod concrete;
mod cracked;
mod root;
mod ultimate;

pub use concrete::{Compression, Concrete};
pub use cracked::Cracked;
pub use ultimate::Ultimate;

/// The modulus of reinforcing steel.
pub const STEEL_MODULUS: f64 = 200_000.0;

/// A rectangular or T section, with its steel and its FRP.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Section {
    /// The concrete's shape.
    pub outline: Outline,
    /// The tension steel.
    pub bottom: Bars,
    /// The steel near the compressed face. Its area may be zero.
    pub top: Bars,
    /// The FRP, which lies below all steel. Its stiffness may be zero.
    pub frp: Frp,
}

/// The shape of the concrete. A rectangle has no overhang.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Outline {
    /// The width of the web.
    pub web: f64,
    /// The width that the flange adds to the web, on both sides together.
    pub overhang: f64,
    /// The thickness of the flange.
    pub flange: f64,
}

/// One layer of steel.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bars {
    /// The area of all its bars.
    pub area: f64,
    /// The depth of their centres.
    pub depth: f64,
}

/// FRP, which is elastic until it debonds or ruptures.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frp {
    /// Its area times its modulus.
    pub stiffness: f64,
    /// The depth of its centre.
    pub depth: f64,
    /// The strain that the concrete at that depth already had when the FRP was bonded.
    pub initial_strain: f64,
    /// The strain of its own at which it debonds or ruptures.
    pub limit: f64,
}
