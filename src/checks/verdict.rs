//! The one rule that gives a verdict.

use serde::{Deserialize, Serialize};

/// The outcome of a mode or of a whole check, from the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Every mode is verified, and holds.
    Ok,
    /// No mode fails, but one lacks a design value or an input, or lies outside its scope.
    NotVerified,
    /// A mode fails.
    Fails,
}

impl Verdict {
    /// The verdict of one mode. Outside its scope it can still fail, but cannot pass.
    pub(super) fn of_mode(demand: Option<f64>, resistance: Option<f64>, in_scope: bool) -> Self {
        match demand.zip(resistance) {
            Some((demand, resistance)) if demand > resistance => Self::Fails,
            Some(_) if in_scope => Self::Ok,
            _ => Self::NotVerified,
        }
    }

    /// The verdict of a check: the worst of its modes. With no mode, nothing is verified.
    pub(super) fn of_check(modes: impl Iterator<Item = Self>) -> Self {
        modes.max().unwrap_or(Self::NotVerified)
    }

    /// Its public name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::NotVerified => "not_verified",
            Self::Fails => "fails",
        }
    }

    /// Its name in words.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Ok => "OK",
            Self::NotVerified => "Not verified",
            Self::Fails => "Fails",
        }
    }
}

/// A utilisation rounded up to hundredths, so that one above 1 never reads as 1.00.
pub fn shown_utilisation(utilisation: f64) -> f64 {
    let least = if utilisation > 1.0 { 1.01 } else { 0.01 };
    ((100.0 * utilisation - 1e-9).ceil() / 100.0).max(least)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_passes_by_rounding() {
        for (demand, verdict, shown) in [
            (10.04, Verdict::Fails, 1.01),
            (10.000_000_000_001, Verdict::Fails, 1.01),
            (10.0, Verdict::Ok, 1.0),
            (7.0, Verdict::Ok, 0.7),
        ] {
            assert_eq!(Verdict::of_mode(Some(demand), Some(10.0), true), verdict);
            assert_eq!(shown_utilisation(demand / 10.0), shown);
        }
    }

    #[test]
    fn nothing_passes_outside_its_scope_or_without_a_value() {
        assert_eq!(Verdict::of_mode(Some(5.0), Some(10.0), false), Verdict::NotVerified);
        assert_eq!(Verdict::of_mode(Some(11.0), Some(10.0), false), Verdict::Fails);
        assert_eq!(Verdict::of_mode(Some(5.0), None, true), Verdict::NotVerified);
        assert_eq!(Verdict::of_mode(None, Some(10.0), true), Verdict::NotVerified);
    }

    #[test]
    fn the_worst_mode_decides() {
        let of = |modes: &[Verdict]| Verdict::of_check(modes.iter().copied());
        assert_eq!(of(&[Verdict::Ok, Verdict::NotVerified, Verdict::Fails]), Verdict::Fails);
        assert_eq!(of(&[Verdict::Ok, Verdict::NotVerified]), Verdict::NotVerified);
        assert_eq!(of(&[Verdict::Ok, Verdict::Ok]), Verdict::Ok);
        assert_eq!(of(&[]), Verdict::NotVerified);
    }
}
