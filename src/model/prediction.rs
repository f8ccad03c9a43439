//! A model's answer for one case.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::description::Evidence;
use super::scatter::{CHARACTERISTIC, DESIGN};
use crate::calculator::Output;
use crate::numerics::stats;
use crate::units::Unit;

/// A model's answer for one case. What the evidence does not allow is `None`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Prediction {
    /// The best estimate of what a test would give.
    pub estimate: f64,
    /// The lower end of the 90 % interval.
    pub lower90: Option<f64>,
    /// The upper end of the 90 % interval.
    pub upper90: Option<f64>,
    /// The value that 5 % of tests fall below.
    pub characteristic: Option<f64>,
    /// The design value: the value that 0.1 % of tests fall below.
    pub design: Option<f64>,
    /// The unit of all these values.
    pub unit: Unit,
    /// The model's name.
    pub model: String,
    /// What stands behind the estimate.
    pub evidence: Evidence,
    /// Reasons for caution.
    pub warnings: Vec<Remark>,
    /// Remarks, such as which mode governs.
    pub notes: Vec<Remark>,
    /// What was assumed for inputs that were left out.
    pub defaults: Vec<Remark>,
    /// Whether the model's data, or the site's tests, do not cover the case. The warnings say why.
    pub outside: bool,
    /// Without tests behind the estimate, the lowest and the highest published value.
    pub spread: Option<[f64; 2]>,
    /// Why the case is `outside`: those of the warnings that say so.
    #[serde(skip)]
    pub untested: Vec<Remark>,
    /// The most that any resistance may be, a code's included, in view of the user's own tests.
    #[serde(skip)]
    pub ceiling: Option<f64>,
    /// Further quantities.
    #[serde(serialize_with = "by_name")]
    pub details: Vec<Detail>,
}

/// A sentence about an input, or about the `model` or its `calibration`. As JSON it is
/// `"field: message"`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remark {
    /// The input's public name.
    pub field: &'static str,
    /// The sentence.
    pub message: Cow<'static, str>,
}

/// A further quantity, with its value.
#[derive(Debug, Clone, Copy)]
pub struct Detail {
    /// What it is.
    pub output: &'static Output,
    /// Its value, in the output's unit.
    pub value: f64,
}

impl Prediction {
    /// The share of tests, from 0 to 1, that is expected below `value`, if there is an interval.
    ///
    /// It follows a log-normal curve from each of the design value, the characteristic value, the
    /// estimate and the interval's upper end to the next, so it agrees with all that is shown.
    pub fn share_below(&self, value: f64) -> Option<f64> {
        let (lower, upper) = (self.characteristic?, self.upper90?);
        let design = self.design.filter(|&design| design < lower);
        let (from, to) = match design {
            Some(design) if value < lower => ((design, DESIGN), (lower, CHARACTERISTIC)),
            _ if value <= self.estimate => ((lower, CHARACTERISTIC), (self.estimate, 0.5)),
            _ => ((self.estimate, 0.5), (upper, 1.0 - CHARACTERISTIC)),
        };
        let ((start, start_share), (end, end_share)) = (from, to);
        if end <= start {
            return Some(f64::from(value > start));
        }
        let along = libm::log(value.max(0.0) / start) / libm::log(end / start);
        let [first, last] = [start_share, end_share].map(stats::normal_quantile);
        Some(stats::normal_cdf(first + along * (last - first)))
    }

    /// Warns that the case is not covered.
    pub(super) fn leave_outside(&mut self, reason: Remark) {
        self.outside = true;
        self.untested.push(reason.clone());
        self.warnings.push(reason);
    }
}

impl Remark {
    /// A sentence about `field`.
    pub fn new(field: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self { field, message: message.into() }
    }
}

impl std::fmt::Display for Remark {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.field, self.message)
    }
}

impl Serialize for Remark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl PartialEq for Detail {
    fn eq(&self, other: &Self) -> bool {
        (self.output.name, self.value) == (other.output.name, other.value)
    }
}

fn by_name<S: Serializer>(details: &[Detail], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(details.iter().map(|detail| (detail.output.name, detail.value)))
}
