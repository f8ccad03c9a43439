//! Cases beyond the tests: a longer bond, a wider sheet or spacing, or a stronger concrete is
//! judged as the tested limit, with no credit and no penalty.

use crate::calculator::{Beyond, Case, Layout};
use crate::model::{Model, Range, Remark};
use crate::number::significant;
use crate::units::System;

/// The case at the limit of the tests that stands in for one beyond them.
#[derive(Debug, Clone, PartialEq)]
pub struct Judged {
    /// The case that stands in.
    pub case: Case,
    /// How many of it lie side by side.
    pub count: f64,
    /// What was judged as what, for each input that differs.
    pub remarks: Vec<Remark>,
}

impl Judged {
    /// The stand-in for `case`, if it needs one to lie within `ranges`.
    pub(super) fn of(case: &Case, ranges: &[Range], system: System) -> Option<Self> {
        let range = |quantity: &str| ranges.iter().find(|range| range.quantity == quantity);
        let greatest = |name: &str| range(name).map_or(f64::INFINITY, |range| range.high);
        let (mut changes, mut count) = (Layout::new(), 1.0);
        for rule in &case.calculator().checks.beyond {
            match *rule {
                Beyond::AsTested(name) => {
                    changes.extend(case.get(name).map(|value| (name, value.min(greatest(name)))));
                }
                Beyond::SideBySide { width, spacing, ratio } => {
                    let strip = case.get(width)?.min(greatest(width));
                    count = case.get(width)? / strip;
                    let by_ratio = range(ratio).map_or(f64::INFINITY, |ratio| strip / ratio.low);
                    let pitch = (case.get(spacing)? / count).min(greatest(spacing)).min(by_ratio);
                    changes.extend([(width, strip), (spacing, pitch.max(strip))]);
                }
            }
        }
        changes.retain(|&(name, value)| case.get(name) != Some(value));
        if changes.is_empty() {
            return None;
        }
        let remarks = changes.iter().filter_map(|change| remark(case, *change, count, system));
        Some(Self { remarks: remarks.collect(), case: case.with_all(&changes).ok()?, count })
    }
}

/// A calibrated model's ranges, which end at the site's own greatest length, strength and spacing.
pub(super) fn ranges_at_site(model: &Model) -> Option<Vec<Range>> {
    let (site, rules) = (model.calibration()?, &model.calculator().checks.beyond);
    let mut ranges = Vec::new();
    for rule in rules {
        let (Beyond::AsTested(name) | Beyond::SideBySide { spacing: name, .. }) = *rule;
        let tested = site.tests.iter().filter_map(|test| test.case.get(name)).reduce(f64::max)?;
        let own = model.ranges().iter().find(|range| range.quantity == name);
        let high = own.map_or(tested, |own| own.high.min(tested));
        ranges.push(Range { field: name.into(), quantity: name.into(), low: 0.0, high });
    }
    // The first range of a quantity is the one that counts.
    ranges.extend_from_slice(model.ranges());
    (!rules.is_empty()).then_some(ranges)
}

fn remark(case: &Case, (name, judged): (&str, f64), count: f64, system: System) -> Option<Remark> {
    let input = case.calculator().input(name)?;
    let own = case.get(name)?;
    let is_shared = count > 1.0 && (own / judged / count - 1.0).abs() < 1e-9;
    let [own, judged] = [own, judged].map(|value| input.show(value, system));
    let message = if is_shared {
        let count = significant(count, 3);
        format!(
            "{}, {own}, is judged as {count} tested widths of {judged}, side by side.",
            input.label
        )
    } else {
        format!("{}, {own}, is beyond the tested range, and is judged as {judged}.", input.label)
    };
    Some(Remark { field: input.name, message: message.into() })
}
