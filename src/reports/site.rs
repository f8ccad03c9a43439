//! The tests behind a site calibration.

use super::row;
use crate::model::{Model, Section};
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
    for (index, test) in calibration.tests.iter().enumerate() {
        let counted = match (test.used, &test.suspect) {
            (true, None) => "yes",
            (true, Some(_)) => "yes, but suspect",
            (false, _) => "no, suspect",
        };
        let after = model
            .predict(&test.case)
            .map_or(String::new(), |prediction| shown(prediction.estimate));
        let ratio = format!("{:.2}", test.measured / test.before);
        table.push(row([
            &(index + 1).to_string(),
            &shown(test.measured),
            &shown(test.before),
            &after,
            &ratio,
            counted,
        ]));
    }
    let summary = format!(
        "The estimates of {} are multiplied by {}.",
        model.name(),
        significant(calibration.factor, 3)
    );
    let suspects = calibration.tests.iter().filter_map(|test| test.suspect.clone());
    Some(Section {
        heading: "Site calibration",
        paragraphs: [summary].into_iter().chain(suspects).collect(),
        table,
    })
}
