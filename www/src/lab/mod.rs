//! The batch, calibration and training views.

use crate::components::Calculation;
use leptos::prelude::*;

/// Runs once as the page starts, to offer the models that are saved on the device.
pub fn start(_calculation: Calculation) {}

/// The tests made on the job.
pub fn site_tests(_calculation: Calculation) -> AnyView {
    ().into_any()
}

/// A table of cases.
pub fn batch(_calculation: Calculation) -> AnyView {
    ().into_any()
}

/// Training on the user's own tests.
pub fn train(_calculation: Calculation) -> AnyView {
    ().into_any()
}
