//! The section as it fails.

use super::{Bars, Compression, Concrete, STEEL_MODULUS, Section, root};

/// The shallowest neutral axis that is tried, as a share of the FRP's depth.
const SHALLOWEST: f64 = 1e-7;

/// The state in which the concrete crushes or the FRP reaches its limit, whichever comes first.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ultimate {
    /// The depth of the neutral axis.
    pub axis: f64,
    /// The strain per unit of depth.
    pub curvature: f64,
    /// The resultant in the concrete.
    pub concrete: Compression,
    /// The force in the tension steel.
    pub bottom: f64,
    /// The force in the top steel, which is negative in compression.
    pub top: f64,
    /// The force in the FRP.
    pub frp: f64,
}

impl Section {
    /// The state at failure, with steel that yields at `yield_stress` and does not harden.
    ///
    /// As the neutral axis sinks, the strain at every depth above the FRP moves towards
    /// compression, whichever limit governs. So the net force changes sign exactly once between the
    /// top and the FRP, and the state changes smoothly from one limit to the other.
    pub fn ultimate(&self, concrete: &Concrete, yield_stress: f64) -> Ultimate {
        let net_compression = |axis: f64| {
            let state = self.at_limit(concrete, yield_stress, axis);
            state.concrete.force - state.bottom - state.top - state.frp
        };
        let axis = root::between(SHALLOWEST * self.frp.depth, self.frp.depth, net_compression);
        self.at_limit(concrete, yield_stress, axis)
    }

    /// The forces when the section has turned about `axis` as far as it can.
    #[inline(always)]
    fn at_limit(&self, concrete: &Concrete, yield_stress: f64, axis: f64) -> Ultimate {
        let frp = &self.frp;
        let at_crushing = concrete.crushing() / axis;
        let at_frp_limit = (frp.limit + frp.initial_strain) / (frp.depth - axis);
        let curvature = at_crushing.min(at_frp_limit);
        let steel = |bars: &Bars| {
            let elastic = STEEL_MODULUS * curvature * (bars.depth - axis);
            bars.area * elastic.min(yield_stress).max(-yield_stress)
        };
        let frp_strain = curvature * (frp.depth - axis) - frp.initial_strain;
        Ultimate {
            axis,
            curvature,
            concrete: concrete.compression(&self.outline, axis, curvature),
            bottom: steel(&self.bottom),
            top: steel(&self.top),
            frp: frp.stiffness * frp_strain.max(0.0),
        }
    }
}

impl Ultimate {
    /// The moment of the steel's forces about the concrete's resultant.
    pub fn steel_moment(&self, section: &Section) -> f64 {
        self.bottom * (section.bottom.depth - self.concrete.depth)
            + self.top * (section.top.depth - self.concrete.depth)
    }

    /// The moment of the FRP's force about the concrete's resultant.
    pub fn frp_moment(&self, section: &Section) -> f64 {
        self.frp * (section.frp.depth - self.concrete.depth)
    }
}
