//! Setting each site test beside its estimate, to find those that must not raise anything.

use crate::calculator::Case;
use crate::model::guards::UNIT_SLIP;
use crate::number::significant;
use crate::numerics::stats;

/// A test is suspect if it is this many times above or below the others, each as a ratio to its
/// estimate. Among one or two tests nothing tells which is the odd one, so the estimate decides.
const SUSPECT: f64 = 2.0;

/// One test of a [`Calibration`](super::Calibration).
#[derive(Debug, Clone, PartialEq)]
pub struct SiteTest {
    /// What its user calls it, counting from 1.
    pub number: usize,
    /// Its inputs.
    pub case: Case,
    /// Its result.
    pub measured: f64,
    /// The estimate for it before calibration.
    pub before: f64,
    /// How it counts.
    pub standing: Standing,
}

/// How a site test counts. Every test can lower a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// In full.
    Sound,
    /// It looks like a slip, and counts in full to be safe.
    SuspectLow,
    /// It looks like a slip. It raises the estimate little, and vouches for no design value.
    SuspectHigh,
    /// It lies outside the model's ranges, and raises nothing.
    Outside,
}

impl Standing {
    /// The standing of a test inside the model's ranges, from its `ratio` to its estimate and the
    /// `ratios` of all the tests.
    pub(super) fn among(ratio: f64, ratios: &[f64]) -> Self {
        let apart = |a: f64, b: f64| (a / b).max(b / a);
        let usual = if ratios.len() < 3 { 1.0 } else { stats::quantile(ratios, 0.5) };
        let against = if apart(ratio, 1.0) > UNIT_SLIP {
            1.0
        } else if apart(ratio, usual) > SUSPECT && apart(ratio, 1.0) > apart(usual, 1.0) {
            usual
        } else {
            return Self::Sound;
        };
        if ratio < against { Self::SuspectLow } else { Self::SuspectHigh }
    }

    /// Whether such a test can narrow an interval, or raise a design value.
    pub const fn vouches(self) -> bool {
        matches!(self, Self::Sound | Self::SuspectLow)
    }

    /// How it counts, in a few words.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Sound => "yes",
            Self::SuspectLow => "yes, but suspect",
            Self::SuspectHigh => "hardly: suspect",
            Self::Outside => "only to lower",
        }
    }
}

impl SiteTest {
    /// What its user should check, if anything.
    pub fn query(&self) -> Option<String> {
        let number = self.number;
        let slip = |fate: &str| {
            let ratio = significant(self.measured / self.before, 2);
            format!(
                "Test {number} is {ratio} times its estimate, which looks like a typing slip. \
                 {fate}."
            )
        };
        match self.standing {
            Standing::Sound => None,
            Standing::SuspectLow => Some(slip("It is counted, to be safe")),
            Standing::SuspectHigh => Some(slip("It can raise the result only a little")),
            Standing::Outside => Some(format!(
                "Test {number} lies outside the model's range, so it can only lower the result."
            )),
        }
    }
}
