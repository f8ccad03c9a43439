//! The tests behind a site calibration.

use super::row;
use crate::inputs::Need;
use crate::model::{Model, Section, SiteTest};
use crate::number::significant;
use crate::units::System;

/// Each test of a calibrated model beside its estimates before and after, in the units of `system`.
pub fn site_tests(model: &Model, system: System) -> Option<Section> {
    let (calibration, calculator) = (model.calibration()?, model.calculator());
    let (own, unit) = (calculator.result.unit, calculator.result.unit.in_system(system));
    let shown = |value: f64| significant(own.convert(value, unit).unwrap_or(value), 3);
    let [measured, before, after] =
        ["Measured", "Before", "After"].map(|name| format!("{name}, {}", unit.symbol()));
    let mut table = vec![row(["Test", &measured, &before, &after, "Test / before", "Counted"])];
    for test in &calibration.tests {
        let after = model.predict(&test.case).map_or(String::new(), |after| shown(after.estimate));
        table.push(row([
            &test.number.to_string(),
            &shown(test.measured),
            &shown(test.before),
            &after,
            &format!("{:.2}", test.measured / test.before),
            test.standing.label(),
        ]));
    }
    let mut paragraphs = vec![format!(
        "The estimates of {} move towards these tests. Only cases like them are raised.",
        model.name()
    )];
    paragraphs.extend(assumed_defaults(&calibration.tests, system));
    paragraphs.extend(calibration.tests.iter().filter_map(SiteTest::query));
    Some(Section { heading: "Site calibration", paragraphs, table })
}

/// A sentence for each default that stood in for an input of some test.
fn assumed_defaults(tests: &[SiteTest], system: System) -> Vec<String> {
    let mut sentences = Vec::new();
    let inputs = tests.first().map_or(&[][..], |test| &test.case.calculator().inputs);
    for (place, input) in inputs.iter().enumerate().filter(|(_, input)| !input.check_only) {
        if let Need::Default(value) = input.need
            && tests.iter().any(|test| !test.case.is_given(place))
        {
            let (name, value) = (input.name, input.show(value, system));
            sentences.push(format!("Where a test does not give {name}, it is taken as {value}."));
        }
    }
    sentences
}
