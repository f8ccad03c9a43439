//! Why a model that was trained on tests may still give no design value. These guards act when it
//! predicts, so they hold for a stored model of any age.

use super::description::Evidence;
use super::effect::Effect;
use super::estimator::Estimator;
use super::guards::{BELOW_A_TEST, FOR_A_DESIGN_VALUE, UNIT_SLIP};
use super::input_set::InputSet;
use super::prediction::{Prediction, Remark};
use super::scatter::Fractiles;
use crate::calculator::Case;
use crate::number::significant;

/// With fewer programmes, their small number costs a design value so much that the result says so.
const FEW_PROGRAMMES: usize = 8;

/// What holds a trained model back.
#[derive(Debug, Default)]
pub(super) struct Reservations {
    /// The narrowest fractiles that its number of independent results allows.
    pub floor: Option<Fractiles>,
    /// What is said if it has too few programmes for a design value. Site tests can make up for it.
    pub too_few: Option<Remark>,
    /// For a user's own model, the most that any resistance may be, as a share of its estimate.
    pub ceiling: Option<f64>,
    /// What is said if it has enough, but few.
    few: Option<Remark>,
    /// Why it is of no use for any case.
    unfit: Option<Remark>,
    /// The inputs whose effect it never learned.
    unlearned: InputSet,
    /// The places of inputs that only its learner reads and that every test had alike, with that
    /// value.
    unvaried: Vec<(usize, f64)>,
}

impl Reservations {
    pub fn of(estimator: &Estimator) -> Self {
        let description = &estimator.description;
        let lowest = description.scatter.as_ref().and_then(|scatter| scatter.lowest);
        let ceiling = lowest.filter(|_| !estimator.is_shipped()).map(|it| BELOW_A_TEST * it);
        let Some(scatter) = description.tested_scatter() else {
            return Self { ceiling, ..Self::default() };
        };
        let card = &description.card;
        let count = scatter.groups.or(card.programmes).unwrap_or(card.rows);
        let too_few = (count < FOR_A_DESIGN_VALUE).then(|| {
            format!(
                "Its tests come from only {count} programmes, and a design value needs four. Add \
                 programmes, or calibrate it on four site tests."
            )
        });
        let few = (FOR_A_DESIGN_VALUE..FEW_PROGRAMMES).contains(&count).then(|| {
            format!(
                "The design value is low because its tests come from only {count} programmes: it \
                 lies {} standard deviations down, against 3.1 for many.",
                significant(-Fractiles::of_sample(count).design, 2)
            )
        });
        let unfit = card.wild_score().map(|_| {
            "It went wild on tests that it had not seen, so it gives no design value. Train \
             another."
        });
        Self {
            floor: Some(Fractiles::floor(count)),
            ceiling,
            too_few: too_few.map(|message| Remark::new("model", message)),
            few: few.map(|message| Remark::new("model", message)),
            unfit: unfit.map(|message| Remark::new("model", message)),
            unlearned: unlearned(estimator),
            unvaried: unvaried(estimator),
        }
    }

    /// Warns of each reservation that bears on a case, and withholds its design value. `ratio` is
    /// its uncalibrated estimate over the calculator's mechanics.
    pub fn apply(&self, case: &Case, ratio: Option<f64>, prediction: &mut Prediction) {
        if prediction.evidence != Evidence::Tests {
            return;
        }
        let mut reasons = Vec::from_iter(self.unfit.clone());
        let values = case.values();
        let given = self.unlearned.places().filter(|&place| values[place] > 0.0);
        let changed =
            self.unvaried.iter().filter(|&&(place, own)| (values[place] - own).abs() > 1e-9 * own);
        for place in InputSet::at(given.chain(changed.map(|&(place, _)| place))).places() {
            let input = &case.calculator().inputs[place];
            let message = format!(
                "{} is given, but this model did not learn its effect, so it gives no design \
                 value.",
                input.label
            );
            reasons.push(Remark::new(input.name, message));
        }
        if let Some(ratio) = ratio.filter(|ratio| ratio.max(1.0 / ratio) > UNIT_SLIP) {
            let message = format!(
                "The estimate is {} times the mechanics, so it gives no design value. Its tests \
                 may have been in another unit.",
                significant(ratio, 2)
            );
            reasons.push(Remark::new("model", message));
        }
        if reasons.is_empty() {
            prediction.notes.extend(self.few.clone().filter(|_| prediction.design.is_some()));
        } else {
            prediction.design = None;
            prediction.warnings.extend(reasons);
        }
    }
}

/// The inputs that may matter, and whose effect a model does not know: those that no test gave and
/// no mechanics reads, and the causes of a published reduction that it replaced without learning.
fn unlearned(estimator: &Estimator) -> InputSet {
    let (calculator, description) = (estimator.calculator, &estimator.description);
    // What limits a total, such as a bar's yield strength, is no cause of the result itself.
    let limiting =
        InputSet::read_by(&calculator.declared(calculator.total.iter().map(|it| it.cap)));
    let untested = InputSet::those(calculator, |place, input| {
        !input.check_only && !limiting.contains(place) && !description.has_tests_of(input.name)
    });
    let untested = untested.without(estimator.inputs_of_the_mechanics());
    let Some(effect) = Effect::of(calculator) else { return untested };
    let was_guarded = description.untested.is_some();
    let background = estimator.background();
    if was_guarded || background.is_ok_and(|own| effect.is_spanned_by_centres(own.rows())) {
        untested.with(effect.causes.without(InputSet::read_by(&estimator.program)))
    } else {
        untested.with(effect.causes)
    }
}

fn unvaried(estimator: &Estimator) -> Vec<(usize, f64)> {
    let by_mechanics = estimator.inputs_of_the_mechanics();
    let mut unvaried = Vec::new();
    for range in &estimator.description.ranges {
        let place = estimator.calculator.position(&range.quantity);
        if let Some(place) = place.filter(|&place| !by_mechanics.contains(place))
            && range.low == range.high
        {
            unvaried.push((place, range.low));
        }
    }
    unvaried
}
