//! How like a case is to a site's test.

use crate::calculator::{Calculator, Case};
use crate::inputs::{Kind, Need};
use crate::model::input_set::InputSet;

/// The distance over which a model's misfit at a site stays alike. A distance is the logarithm of
/// the ratio of two values of an input, added over the inputs in quadrature.
pub const REACH: f64 = 0.5;
/// The distance from which a test has no bearing on a case.
pub const UNLIKE: f64 = 2.5;

/// Measures distances between the cases of one calculator.
#[derive(Debug, Clone, Copy)]
pub struct Ruler {
    calculator: &'static Calculator,
    compared: InputSet,
}

impl Ruler {
    /// Compares the inputs that describe a specimen, less those in `passed_over`.
    pub fn new(calculator: &'static Calculator, passed_over: InputSet) -> Self {
        let specimen = InputSet::those(calculator, |_, input| !input.check_only);
        Self { calculator, compared: specimen.without(passed_over) }
    }

    /// The distance from a case's `values` to a test. What only one of them states makes them
    /// unlike.
    pub fn distance(&self, values: &[f64], test: &Case) -> f64 {
        self.measure(values, test, UNLIKE).min(UNLIKE)
    }

    /// The least that the distance could be, if all that either leaves out were the same.
    pub fn least_distance(&self, values: &[f64], test: &Case) -> f64 {
        self.measure(values, test, 0.0)
    }

    /// The inputs that a test left to their defaults, and for which a case has other `values`.
    pub fn assumed(&self, values: &[f64], test: &Case) -> InputSet {
        let is_assumed = |&place: &usize| {
            matches!(self.calculator.inputs[place].need, Need::Default(_))
                && !test.is_given(place)
                && values[place] != test.values()[place]
        };
        InputSet::at(self.compared.places().filter(is_assumed))
    }

    fn measure(&self, values: &[f64], test: &Case, unstated: f64) -> f64 {
        let mut squares = 0.0;
        for place in self.compared.places() {
            let (ours, theirs) = (values[place], test.values()[place]);
            let gap = if crate::shapley::same(ours, theirs) {
                0.0
            } else if ours.is_nan() || !test.is_given(place) {
                unstated
            } else if matches!(self.calculator.inputs[place].kind, Kind::Choice(_)) {
                UNLIKE
            } else if ours > 0.0 && theirs > 0.0 {
                libm::log(ours / theirs)
            } else {
                UNLIKE
            };
            squares += gap * gap;
        }
        squares.sqrt()
    }
}

/// The correlation between a model's misfits at two cases that are a `distance` apart.
pub fn correlation(distance: f64) -> f64 {
    libm::exp(-distance * distance / (2.0 * REACH * REACH))
}

/// How far a test bears on the estimate for a case, from 1 down to 0.
pub fn bearing(distance: f64) -> f64 {
    fade(distance, 1.5, UNLIKE)
}

/// How far a test may vouch for a higher design value, from 1 down to 0.
pub fn closeness(distance: f64) -> f64 {
    fade(distance, REACH, 2.0 * REACH)
}

fn fade(distance: f64, from: f64, to: f64) -> f64 {
    ((to - distance) / (to - from)).clamp(0.0, 1.0)
}
