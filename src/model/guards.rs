//! The guards that calibration and training share, since both decide design values.

use super::measured::Tests;
use crate::calculator::Calculator;
use crate::number::{rounded, significant};
use crate::numerics::stats;
use crate::{Error, Result};

/// The least standard deviation of ln(test / estimate). EN 1990 allows no smaller coefficient of
/// variation when it is taken from the tests alone.
pub(super) const LEAST_SCATTER: f64 = 0.1;
/// The fewest independent results that give an interval.
pub(super) const FOR_AN_INTERVAL: usize = 3;
/// The fewest that give a design value, as in Table D2 of EN 1990.
pub(super) const FOR_A_DESIGN_VALUE: usize = 4;
/// The fewest different specimens from which a model, or one effect in it, is learned.
pub(super) const FOR_LEARNING: usize = 8;
/// The most that a resistance may be, as a share of a user's own test of the same case.
pub(super) const BELOW_A_TEST: f64 = 0.9;
/// Results this many times above or below the mechanics are in another unit. A kip is 4.4 kN.
pub(super) const UNIT_SLIP: f64 = 4.0;
/// One result in a table may stray further, but not this many times.
const LONE_SLIP: f64 = 25.0;

/// Refuses `tests` of which most lie far to one side of what was expected. `ratios` are their
/// results over their expected values.
pub(super) fn refuse_unit_slip(tests: &Tests, ratios: &[f64]) -> Result<()> {
    let high = ratios.iter().filter(|&&ratio| ratio > UNIT_SLIP).count();
    let low = ratios.iter().filter(|&&ratio| ratio < 1.0 / UNIT_SLIP).count();
    if 2 * high.max(low) <= ratios.len() {
        return Ok(());
    }
    let calculator = tests.calculator();
    Err(Error::refused(format!(
        "The results, of about {}, are {} times what is expected. Check the unit of {}.{}",
        calculator.result.unit.show(rounded(stats::quantile(tests.measured(), 0.5), 3)),
        significant(stats::quantile(ratios, 0.5), 2),
        calculator.result.name,
        pull_off_advice(calculator).filter(|_| low > high).unwrap_or_default()
    )))
}

/// Refuses a table to train on, if it or any one of its tests lies far from the mechanics.
pub(super) fn refuse_slips_in_table(tests: &Tests) -> Result<()> {
    let calculator = tests.calculator();
    let reference = calculator.declared(mechanics(calculator)).columns(&tests.inputs());
    let mut ratios = Vec::new();
    let mut lone = None;
    for (row, &measured) in tests.measured().iter().enumerate() {
        let Some(ratio) = ratio_to_mechanics(measured, &reference.row(row)) else { continue };
        if !(1.0 / LONE_SLIP..=LONE_SLIP).contains(&ratio) {
            lone = lone.or(Some((row, ratio)));
        }
        ratios.push(ratio);
    }
    refuse_unit_slip(tests, &ratios)?;
    let Some((row, ratio)) = lone else { return Ok(()) };
    Err(Error::refused(format!(
        "{} is {} times what is expected. Check the unit of its {}.",
        tests.name(row),
        significant(ratio, 2),
        calculator.result.name
    )))
}

/// The expressions between which a result is expected: the calculator's mechanics without and with
/// its published reduction and its cap.
pub(super) fn mechanics(calculator: &Calculator) -> [String; 2] {
    let plain = calculator.result.expr;
    let reduced = format!("({plain}) * ({})", calculator.factor.unwrap_or("1"));
    [plain.into(), calculator.capped(&reduced)]
}

/// A result over the nearest value between the [`mechanics`], unless they are absent.
pub(super) fn ratio_to_mechanics(result: f64, mechanics: &[f64]) -> Option<f64> {
    let (least, most) = stats::range(mechanics);
    (most > 0.0).then(|| result / result.max(least).min(most))
}

/// Where the test that is most often made on a site belongs, if the calculator takes it.
pub(super) fn pull_off_advice(calculator: &Calculator) -> Option<String> {
    let input = calculator.input("pulloff_MPa")?;
    Some(format!(
        " They must come from shear tests. Pull-off tests go in the input {} ({}).",
        input.name,
        input.label.to_ascii_lowercase()
    ))
}
