//! Plots of the Shapley values of many cases.

use bondline::figures::effects::Effects;
use bondline::model::Survey;

use super::Plot;
use crate::components::Shown;

/// The plots of `cases`, in the units that are shown.
pub fn effects(cases: &Survey, shown: Shown) -> Effects<'_> {
    Effects { cases, calculator: shown.calculator, system: shown.units }
}

/// Every case's Shapley value in a row for each input.
pub fn beeswarm(cases: &Survey, shown: Shown) -> Plot {
    effects(cases, shown).beeswarm()
}

/// One input's Shapley value against its own value.
pub fn dependence(cases: &Survey, shown: Shown, input: usize) -> Plot {
    effects(cases, shown).dependence(input)
}
