//! The fracture calculator's tools. All that they are given is part of the case.

mod beam;
mod fields;
mod findings;
mod measured;
mod size_effect;
mod softening;

use leptos::prelude::*;

use crate::components::Calculation;
use crate::elements::{list, live};

/// The three tools.
pub fn fracture(calculation: Calculation) -> AnyView {
    list([
        softening::softening(calculation),
        beam::beam(calculation),
        size_effect::size_effect(calculation),
    ])
}

/// What each tool was given and found, for a sheet. A tool that was given nothing is left out.
pub fn on_sheet(calculation: Calculation) -> AnyView {
    let tools = Memo::new(move |_| calculation.draft.read().tools.clone());
    live(move || {
        let tools = tools.get();
        let sections = [
            tools.was_given(softening::NAME).then(|| softening::on_sheet(calculation)),
            tools.tables.contains_key(beam::NAME).then(|| beam::on_sheet(calculation)),
            tools
                .tables
                .contains_key(size_effect::NAME)
                .then(|| size_effect::on_sheet(calculation)),
        ];
        list(sections.into_iter().flatten())
    })
}
