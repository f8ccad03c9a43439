//! The strengths of concrete that a person may give, in a form or in a table.

use serde::{Deserialize, Serialize};

use crate::units::CUBE_FACTOR;

/// How far the mean strength lies above the characteristic one, in MPa.
pub const MARGIN: f64 = 8.0;

/// Which strength of the concrete is given.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// The mean cylinder strength, which is what the models take.
    #[default]
    Cylinder,
    /// The mean cube strength.
    Cube,
    /// The characteristic or specified cylinder strength.
    Characteristic,
}

impl Basis {
    /// Every basis.
    pub const ALL: [Self; 3] = [Self::Cylinder, Self::Cube, Self::Characteristic];

    /// Its name in a link and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cylinder => "cylinder",
            Self::Cube => "cube",
            Self::Characteristic => "characteristic",
        }
    }

    /// Its name in words.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Cylinder => "Mean cylinder",
            Self::Cube => "Mean cube",
            Self::Characteristic => "fck or f′c",
        }
    }

    /// The basis called `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|basis| basis.name().eq_ignore_ascii_case(name))
    }

    /// The mean cylinder strength for a strength on this basis, both in MPa.
    pub fn to_mean(self, given: f64) -> f64 {
        match self {
            Self::Cylinder => given,
            Self::Cube => CUBE_FACTOR * given,
            Self::Characteristic => given + MARGIN,
        }
    }

    /// The strength on this basis for a mean cylinder strength, both in MPa.
    pub fn of_mean(self, mean: f64) -> f64 {
        match self {
            Self::Cylinder => mean,
            Self::Cube => mean / CUBE_FACTOR,
            Self::Characteristic => mean - MARGIN,
        }
    }
}
