//! Tools that belong to one calculator.

use crate::components::Calculation;
use bondline::calculator::Calculator;
use leptos::prelude::*;

/// A view of a calculation.
pub type Tool = fn(Calculation) -> AnyView;

/// The title and the view of a calculator's own tools, if it has any.
pub fn tools(_calculator: &Calculator) -> Option<(&'static str, Tool)> {
    None
}
