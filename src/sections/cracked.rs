//! The cracked section while it is elastic.

use super::{STEEL_MODULUS, Section};

/// A cracked section, with its steel and FRP counted as concrete of the same stiffness.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cracked {
    /// The depth of the neutral axis.
    pub axis: f64,
    /// The second moment of area about it.
    pub inertia: f64,
}

impl Section {
    /// The cracked section, in concrete of the given `modulus`.
    pub fn cracked(&self, modulus: f64) -> Cracked {
        let outline = &self.outline;
        // Each layer as an area of concrete and its depth.
        let layers = [
            (self.bottom.area * STEEL_MODULUS / modulus, self.bottom.depth),
            (self.top.area * STEEL_MODULUS / modulus, self.top.depth),
            (self.frp.stiffness / modulus, self.frp.depth),
        ];
        let area: f64 = layers.iter().map(|(area, _)| area).sum();
        let moment: f64 = layers.iter().map(|(area, depth)| area * depth).sum();

        let width = outline.web + outline.overhang;
        let mut axis = balance(width, area, moment);
        if axis > outline.flange {
            let overhang = outline.overhang * outline.flange;
            axis = balance(outline.web, area + overhang, moment + overhang * outline.flange / 2.0);
        }

        let below_flange = (axis - outline.flange).max(0.0);
        let concrete = (width * axis.powi(3) - outline.overhang * below_flange.powi(3)) / 3.0;
        let reinforcement: f64 =
            layers.iter().map(|(area, depth)| area * (depth - axis).powi(2)).sum();
        Cracked { axis, inertia: concrete + reinforcement }
    }
}

/// The depth at which a rectangle of `width` balances an `area` with this `moment` about the top.
fn balance(width: f64, area: f64, moment: f64) -> f64 {
    2.0 * moment / (area + (area * area + 2.0 * width * moment).sqrt())
}
