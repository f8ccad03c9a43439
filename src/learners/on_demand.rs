//! Reading and running trained models, so that a browser can fetch most learners' code later.
//!
//! The default models are polynomials and Gaussian processes by programme. With the `on-demand`
//! feature, the code of all other kinds is only reached from [`supply_learners`].

use std::sync::OnceLock;

use super::{Fitted, Regressor};
use crate::{Error, Result};

/// The first byte of stored weights, which is the place of their kind in [`Fitted`].
const POLYNOMIAL: u8 = 4;
const PROGRAMME_GP: u8 = 8;

/// The ways into the code of every kind.
struct EveryKind {
    read: fn(&[u8]) -> postcard::Result<Fitted>,
    regressor: fn(&Fitted) -> &dyn Regressor,
}

static SUPPLIED: OnceLock<EveryKind> = OnceLock::new();

/// Makes every kind of trained model available.
pub(crate) fn supply_learners() {
    // The compiler must not see through this, or it would call the code directly.
    SUPPLIED.get_or_init(|| {
        let read = |bytes: &[u8]| postcard::from_bytes(bytes);
        std::hint::black_box(EveryKind { read, regressor: Fitted::of_any_kind })
    });
}

fn every_kind() -> Result<&'static EveryKind> {
    #[cfg(not(feature = "on-demand"))]
    supply_learners();
    SUPPLIED.get().ok_or(Error::NotLoaded)
}

impl Fitted {
    /// The weights in a model file. They have yet to be [checked](Regressor::check).
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let fitted = match bytes {
            [POLYNOMIAL, rest @ ..] => postcard::from_bytes(rest).map(Self::Polynomial),
            [PROGRAMME_GP, rest @ ..] => postcard::from_bytes(rest).map(Self::ProgrammeGp),
            _ => (every_kind()?.read)(bytes),
        };
        fitted.map_err(|_| Error::Damaged("its weights cannot be read".into()))
    }

    /// The model, to predict and explain with.
    pub fn regressor(&self) -> &dyn Regressor {
        match self {
            Self::Polynomial(model) => model,
            Self::ProgrammeGp(model) => model,
            other => (every_kind().expect("its code has read or trained it").regressor)(other),
        }
    }
}
