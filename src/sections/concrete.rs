//! The force in compressed concrete. Under every law it grows with the strain and with the
//! compressed depth, which is why a section has exactly one equilibrium.

use super::Outline;

/// The strain over that at the peak, 3 − √3, at which α1 of the ACI 440 block is greatest.
const FULLEST_BLOCK: f64 = 1.267_949_192_431_122_8;
/// The greatest β1 of ACI 318.
const DEEPEST_BLOCK: f64 = 0.85;
/// The strain at which concrete crushes, to ACI.
const ACI_CRUSHING: f64 = 0.003;

/// How concrete carries compression.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Concrete {
    /// The parabola and rectangle of EN 1992-1-1.
    Parabola {
        /// The greatest stress.
        strength: f64,
        /// The strain at which it is reached, εc2.
        peak: f64,
        /// The strain at which the concrete crushes, εcu2.
        crushing: f64,
        /// The parabola's exponent, n.
        exponent: f64,
    },
    /// The block of ACI 440.2R, which stands for a parabola at any strain.
    ///
    /// That parabola falls after its peak, to nothing in weak concrete, and would allow several
    /// equilibria. So the force is held once α1 is greatest, where α1 β1 is 0.73 (ACI 318 has 0.72
    /// for weak concrete), while its line goes on sinking until β1 is 0.85.
    Aci440 {
        /// The specified strength.
        strength: f64,
        /// The strain at the parabola's peak.
        peak: f64,
    },
    /// The block of ACI 318, which holds at crushing only.
    Aci318 {
        /// The specified strength.
        strength: f64,
    },
}

/// The resultant of the stresses in the concrete.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Compression {
    /// Its size, which is positive.
    pub force: f64,
    /// The depth of its line.
    pub depth: f64,
}

impl Concrete {
    /// The strain at which it crushes.
    pub fn crushing(&self) -> f64 {
        match *self {
            Self::Parabola { crushing, .. } => crushing,
            Self::Aci440 { .. } | Self::Aci318 { .. } => ACI_CRUSHING,
        }
    }

    /// The resultant when the neutral axis lies at the depth `axis`.
    #[inline(always)]
    pub fn compression(&self, outline: &Outline, axis: f64, curvature: f64) -> Compression {
        match *self {
            Self::Parabola { strength, peak, exponent, .. } => {
                // The height above the neutral axis at which the stress peaks.
                let rise = peak / curvature;
                let whole = Zone::under_parabola(axis, rise, exponent);
                let below_flange =
                    Zone::under_parabola((axis - outline.flange).max(0.0), rise, exponent);
                let width = outline.web + outline.overhang;
                let area = width * whole.area - outline.overhang * below_flange.area;
                let moment = width * whole.moment - outline.overhang * below_flange.moment;
                Compression { force: strength * area, depth: axis - moment / area }
            }
            Self::Aci440 { strength, peak } => {
                let ratio = curvature * axis / peak;
                let held = ratio.min(FULLEST_BLOCK);
                let beta = |ratio: f64| (4.0 - ratio) / (6.0 - 2.0 * ratio);
                let alpha = (held - held * held / 3.0) / beta(held);
                let sunk = beta(ratio.min(2.0)).min(DEEPEST_BLOCK);
                Compression {
                    force: alpha * strength * outline.area_above(beta(held) * axis),
                    depth: outline.centroid_above(sunk * axis),
                }
            }
            Self::Aci318 { strength } => {
                let beta = (0.85 - 0.05 * (strength - 28.0) / 7.0).clamp(0.65, DEEPEST_BLOCK);
                Compression {
                    force: 0.85 * strength * outline.area_above(beta * axis),
                    depth: outline.centroid_above(beta * axis),
                }
            }
        }
    }
}

impl Outline {
    fn area_above(&self, depth: f64) -> f64 {
        self.web * depth + self.overhang * depth.min(self.flange)
    }

    fn centroid_above(&self, depth: f64) -> f64 {
        let in_flange = depth.min(self.flange);
        let moment = (self.web * depth * depth + self.overhang * in_flange * in_flange) / 2.0;
        moment / self.area_above(depth)
    }
}

/// The stress over the strength, summed from the neutral axis up to some height, per unit width.
struct Zone {
    area: f64,
    /// About the neutral axis.
    moment: f64,
}

impl Zone {
    /// A full rectangle of `height`, less what the parabola leaves out below `rise`.
    #[inline(always)]
    fn under_parabola(height: f64, rise: f64, exponent: f64) -> Self {
        let left = (1.0 - height / rise).max(0.0);
        let power =
            if exponent == 2.0 { left * left * left } else { libm::pow(left, exponent + 1.0) };
        let gap = (1.0 - power) / (exponent + 1.0);
        let gap_moment = gap - (1.0 - power * left) / (exponent + 2.0);
        Self { area: height - rise * gap, moment: height * height / 2.0 - rise * rise * gap_moment }
    }
}
