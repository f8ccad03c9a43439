//! What a model's tests, and a site's, give a check to stand on.

use super::Judged;
use super::beyond::ranges_at_site;
use crate::calculator::{Case, Context};
use crate::model::{Evidence, Model, Prediction, Range, Remark};
use crate::units::System;
use crate::{Error, Result};

/// What tests say of a case, for its modes.
#[derive(Debug, Clone)]
pub(super) struct Footing {
    pub context: Context,
    pub judged: Option<Judged>,
    /// Why the tests do not cover the case, even as it is judged.
    pub untested: Vec<Remark>,
}

impl Footing {
    fn new(prediction: &Prediction, judged: Option<Judged>, ceiling: Option<f64>) -> Self {
        let count = judged.as_ref().map_or(1.0, |judged| judged.count);
        let scaled = |value: Option<f64>| value.map(|value| count * value);
        let tested = prediction.evidence == Evidence::Tests;
        // Outside a model's tests its design value is a guess, which neither verifies nor fails.
        // One from a site's tests alone stays, so that leaving those behind gains nothing.
        let is_guess = prediction.outside && tested;
        let context = Context {
            estimate: scaled(Some(prediction.estimate)),
            tested,
            demand: None,
            design: scaled(prediction.design).filter(|it| *it > 0.0 && !is_guess),
            characteristic: scaled(prediction.characteristic),
            ceiling,
        };
        Self { context, judged, untested: prediction.untested.clone() }
    }

    /// This footing, with each value that `other` has lower.
    pub fn lowered_by(mut self, other: &Context) -> Self {
        let lower = |own: f64, other: Option<f64>| own.min(other.unwrap_or(own));
        let own = &mut self.context;
        own.estimate = own.estimate.map(|value| lower(value, other.estimate));
        own.design = own.design.map(|value| lower(value, other.design));
        own.characteristic = own.characteristic.map(|value| lower(value, other.characteristic));
        own.ceiling = own.ceiling.map(|value| lower(value, other.ceiling)).or(other.ceiling);
        self
    }
}

/// The footing of each case, given `model`'s prediction for it.
pub(super) fn footings(
    model: &Model,
    cases: &[Case],
    predictions: &[Result<Prediction>],
    system: System,
) -> Vec<Result<Footing>> {
    let within = |ranges: &[Range], needs: fn(&Prediction) -> bool| {
        let stand_in = |(case, own): (&Case, &Result<Prediction>)| {
            own.as_ref().is_ok_and(needs).then(|| Judged::of(case, ranges, system)).flatten()
        };
        let judged = cases.iter().zip(predictions).map(stand_in).collect();
        footings_as_judged(model, judged, predictions, system)
    };
    let mut footings = within(model.ranges(), |own| own.outside);
    // More length, strength or spacing than the site tested takes no penalty either.
    if let Some(ranges) = ranges_at_site(model) {
        for (footing, at_site) in footings.iter_mut().zip(within(&ranges, |_| true)) {
            if let (Ok(footing), Ok(at_site)) = (footing, at_site)
                && at_site.untested.is_empty()
                && (at_site.context.design > footing.context.design || !footing.untested.is_empty())
            {
                *footing = at_site;
            }
        }
    }
    footings
}

/// The footing of each case: that of its stand-in, if it has one.
fn footings_as_judged(
    model: &Model,
    judged: Vec<Option<Judged>>,
    predictions: &[Result<Prediction>],
    system: System,
) -> Vec<Result<Footing>> {
    let stand_ins: Vec<Case> = judged.iter().flatten().map(|it| it.case.clone()).collect();
    let mut at_the_limit = model.predict_all_in(&stand_ins, system).into_iter();
    let footing = |(own, judged): (&Result<Prediction>, Option<Judged>)| {
        let own = own.as_ref().map_err(Error::clone)?;
        Ok(match judged.as_ref().and_then(|_| at_the_limit.next()) {
            Some(limit) => Footing::new(&limit?, judged, own.ceiling),
            None => Footing::new(own, None, own.ceiling),
        })
    };
    predictions.iter().zip(judged).map(footing).collect()
}
