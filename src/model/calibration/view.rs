//! What a site's tests mean for one case: its interval, its ceiling, and what to tell the user.

use super::interval::{self, Pooled};
use super::likeness::{REACH, bearing, correlation};
use super::{Calibration, SiteTest};
use crate::calculator::{Case, Job};
use crate::model::estimator::Estimate;
use crate::model::guards::{self, BELOW_A_TEST, FOR_A_DESIGN_VALUE, FOR_AN_INTERVAL};
use crate::model::input_set::InputSet;
use crate::model::prediction::{Prediction, Remark};
use crate::model::scatter::{Fractiles, spread};
use crate::number::significant;
use crate::numerics::stats;
use crate::units::System;

/// Tests at less than this share of their estimates may be another kind of test.
const SURPRISINGLY_LOW: f64 = 0.5;

/// A calibration as it bears on one case.
pub(in crate::model) struct SiteView<'a> {
    site: &'a Calibration,
    case: &'a Case,
    /// The case's estimate before calibration.
    before: Estimate,
    /// The distance to each test.
    distances: Vec<f64>,
    /// The distances to the tests that bear on the case and can vouch for it, in ascending order.
    nearest: Vec<f64>,
    /// The inputs that some test left to a default from which the case differs.
    assumed: InputSet,
    pub estimate: Estimate,
}

impl<'a> SiteView<'a> {
    pub fn new(site: &'a Calibration, case: &'a Case, before: Estimate) -> Self {
        let distances = site.distances(case.values());
        let mut nearest = Vec::new();
        let mut assumed = InputSet::default();
        for (test, &distance) in site.tests.iter().zip(&distances) {
            if test.standing.vouches() && bearing(distance) > 0.0 {
                nearest.push(distance);
            }
            assumed = assumed.with(site.ruler.assumed(case.values(), &test.case));
        }
        let estimate = before.times(site.factors_at(&distances, before));
        let nearest = stats::sorted(&nearest);
        Self { site, case, before, distances, nearest, assumed, estimate }
    }

    /// The fractiles about the calibrated estimate, for a case that has the model's `own` without
    /// calibration and lies `outside` its ranges by a squared distance.
    pub fn fractiles(&self, own: Option<Fractiles>, outside: f64) -> Option<Fractiles> {
        let site = match self.pooled() {
            Some(pooled) => pooled.fractiles(&self.distances, outside),
            None => {
                // It is the third nearest test that makes an interval possible.
                let gap = self.nearest.get(FOR_AN_INTERVAL - 1)?;
                let spread = spread(self.site.variance, outside + gap * gap);
                Fractiles::of_sample(self.nearest.len()).times(spread)
            }
        };
        let level = libm::log(self.factor());
        Some(own.map_or(site, |own| interval::vouched_for(site, own, level, &self.nearest)))
    }

    /// Whether the tests allow a design value.
    pub fn allows_design(&self) -> bool {
        self.assumed.is_empty() && (self.is_pooled() || self.nearest.len() >= FOR_A_DESIGN_VALUE)
    }

    /// The most that any resistance may be. Each test limits its own case, and every other in
    /// proportion to their estimates. So does the `characteristic`
    /// value, where it comes from like tests alone.
    pub fn ceiling(&self, characteristic: Option<f64>) -> Option<f64> {
        let mut ceiling = f64::INFINITY;
        for test in &self.site.tests {
            let mut proportion = self.before.value() / test.before;
            if !self.site.ruler.assumed(self.case.values(), &test.case).is_empty() {
                // What the test does not state may have been as in the case.
                let distance = self.site.ruler.least_distance(self.case.values(), &test.case);
                proportion = proportion.min(1.0 / correlation(distance));
            }
            ceiling = ceiling.min(BELOW_A_TEST * test.measured * proportion);
        }
        if let Some(characteristic) = characteristic.filter(|_| self.rests_on_like_tests_alone()) {
            ceiling = ceiling.min(characteristic);
        }
        ceiling.is_finite().then_some(ceiling)
    }

    /// Says what the tests did to the result, and what the user should check.
    pub fn remark(&self, system: System, prediction: &mut Prediction) {
        let queries = self.site.tests.iter().filter_map(SiteTest::query);
        prediction.warnings.extend(queries.map(about_calibration));
        prediction.warnings.extend(self.query_of_the_kind_of_test());
        prediction.notes.extend(self.notes());
        for place in self.assumed.places() {
            let input = &self.case.calculator().inputs[place];
            let silent = self.site.tests.iter().find(|test| !test.case.is_given(place));
            let Some(test) = silent else { continue };
            let message = format!(
                "{} is {} here, but site test {} does not give it, and was taken as {}. What was \
                 tested? Give it in each test: until then there is no design value.",
                input.label,
                input.show(self.case.values()[place], system),
                test.number,
                input.show(test.case.values()[place], system),
            );
            prediction.leave_outside(Remark::new(input.name, message));
        }
        if self.is_unlike() && self.assumed.is_empty() {
            let unlike = "This case is unlike the site's tests, so they say little about it.";
            match self.pooled() {
                Some(_) => prediction.warnings.push(about_calibration(unlike)),
                None => prediction.leave_outside(about_calibration(unlike)),
            }
        } else if prediction.characteristic.is_none() {
            let message = "An interval needs at least three site tests like this case.";
            prediction.warnings.push(about_calibration(message));
        }
    }

    /// Pull-off loads are easily taken for a joint's shear tests, and lie far below them.
    fn query_of_the_kind_of_test(&self) -> Option<Remark> {
        let calculator = self.case.calculator();
        let is_low = |test: &SiteTest| test.measured < SURPRISINGLY_LOW * test.before;
        if calculator.job != Job::Joint || !self.site.tests.iter().all(is_low) {
            return None;
        }
        let advice = guards::pull_off_advice(calculator)?;
        Some(about_calibration(format!("The results are under half of what is expected.{advice}")))
    }

    fn notes(&self) -> Vec<Remark> {
        let count = self.site.tests.len();
        let mut notes = vec![about_calibration(format!(
            "Multiplied by {}, from {count} site test{}.",
            significant(self.factor(), 3),
            if count == 1 { "" } else { "s" }
        ))];
        let is_vouched_for = self.nearest.get(FOR_AN_INTERVAL - 1).is_some_and(|&gap| gap <= REACH);
        if self.is_pooled() && !is_vouched_for {
            let message = "To raise the design value in full takes three tests close to this case.";
            notes.push(about_calibration(message));
        } else if !self.is_pooled() && self.nearest.len() < FOR_A_DESIGN_VALUE {
            let message = "The tests give no design value of their own until four are like this \
                           case. They can still lower a code's.";
            notes.push(about_calibration(message));
        }
        notes
    }

    /// What the case's estimate is multiplied by.
    pub fn factor(&self) -> f64 {
        self.estimate.value() / self.before.value()
    }

    fn is_pooled(&self) -> bool {
        self.pooled().is_some()
    }

    /// Other programmes say nothing of a kind of case that none of them tested.
    fn pooled(&self) -> Option<&Pooled> {
        self.site.pooled.as_ref().filter(|_| !self.before.is_untested)
    }

    fn rests_on_like_tests_alone(&self) -> bool {
        !self.is_pooled() && !self.is_unlike()
    }

    /// Whether no test is near enough to be relied on. Other programmes let tests reach further.
    fn is_unlike(&self) -> bool {
        let (gap, _) = stats::range(&self.distances);
        if self.is_pooled() { bearing(gap) < 1.0 } else { gap > REACH }
    }
}

fn about_calibration(message: impl Into<std::borrow::Cow<'static, str>>) -> Remark {
    Remark::new("calibration", message)
}
