use bondline::calculator::Calculator;
use leptos::prelude::*;

use super::state::PageState;
use super::{compare, methods, projects, share, sheet, understand};
use crate::components::{ModeTable, SizePanel, formulas, keyed, sweep, text, waterfall, working};
use crate::{lab, tools};

/// What the page shows of a case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum View {
    Overview,
    Size,
    Tools,
    Sweep,
    Compare,
    Working,
    Model,
    Tests,
    Batch,
    Train,
    Projects,
    Share,
    Sheet,
}

/// Whether a view stands beside the form and under the result, or has the page to itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Beside,
    Alone,
}

impl View {
    /// The tabs, then the [`ACTIONS`](Self::ACTIONS).
    pub const ALL: [Self; 13] = [
        Self::Overview,
        Self::Size,
        Self::Tools,
        Self::Sweep,
        Self::Compare,
        Self::Working,
        Self::Model,
        Self::Tests,
        Self::Batch,
        Self::Train,
        Self::Projects,
        Self::Share,
        Self::Sheet,
    ];
    /// The views that are reached from beside the case's name.
    pub const ACTIONS: [Self; 3] = [Self::Projects, Self::Share, Self::Sheet];

    /// The view that a link names, if the calculator has it, or else the first.
    pub fn named(name: &str, calculator: &Calculator) -> Self {
        let found = Self::ALL
            .into_iter()
            .find(|view| view.name() == name && view.title(calculator).is_some());
        found.unwrap_or(Self::Overview)
    }

    /// Its name in a link.
    pub const fn name(self) -> &'static str {
        self.words().0
    }

    /// Its name in words, if the calculator has it.
    pub fn title(self, calculator: &Calculator) -> Option<&'static str> {
        match self {
            Self::Size if calculator.checks.searches.is_empty() => None,
            Self::Tools => tools::tools(calculator).map(|(title, _)| title),
            _ => Some(self.words().1),
        }
    }

    pub const fn layout(self) -> Layout {
        match self {
            Self::Batch | Self::Train | Self::Projects | Self::Share | Self::Sheet => Layout::Alone,
            _ => Layout::Beside,
        }
    }

    /// Its place in the page. A view that holds a user's files stays, hidden, once it has been opened.
    pub fn pane(self, state: PageState) -> AnyView {
        let (stays, opened) =
            (matches!(self, Self::Tools | Self::Batch | Self::Train), StoredValue::new(false));
        let shows = text(move || (state.view.get() == self).to_string());
        let exists = text(move || {
            opened.set_value(*shows.read() == "true" || (stays && opened.get_value()));
            opened.get_value().to_string()
        });
        let body = keyed(
            exists,
            move || if opened.get_value() { self.body(state) } else { ().into_any() },
        );
        view! { <div class="pane" data-shows=shows>{body}</div> }.into_any()
    }

    fn body(self, state: PageState) -> AnyView {
        let calculation = state.calculation;
        match self {
            Self::Overview => vec![
                view! { <ModeTable calculation /> }.into_any(),
                waterfall(calculation),
                formulas(calculation),
            ]
            .into_any(),
            Self::Size => view! { <SizePanel calculation /> }.into_any(),
            Self::Tools => tools::tools(calculation.calculator())
                .map_or(().into_any(), |(_, view)| view(calculation)),
            Self::Sweep => sweep(calculation),
            Self::Compare => compare::compare(state),
            Self::Working => working(calculation),
            Self::Model => vec![
                methods::methods(calculation),
                understand::habits(calculation),
                understand::model_card(calculation),
            ]
            .into_any(),
            Self::Tests => lab::site_tests(calculation),
            Self::Batch => lab::batch(calculation),
            Self::Train => lab::train(calculation),
            Self::Projects => projects::projects(state),
            Self::Share => share::share(calculation),
            Self::Sheet => sheet::sheet(state),
        }
    }

    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Overview => ("", "Overview"),
            Self::Size => ("size", "Size"),
            Self::Tools => ("tools", "Tools"),
            Self::Sweep => ("sweep", "Sweep"),
            Self::Compare => ("compare", "Compare"),
            Self::Working => ("working", "Working"),
            Self::Model => ("model", "Model"),
            Self::Tests => ("tests", "Site tests"),
            Self::Batch => ("batch", "Batch"),
            Self::Train => ("train", "Train"),
            Self::Projects => ("projects", "Projects"),
            Self::Share => ("share", "Share"),
            Self::Sheet => ("sheet", "Sheet"),
        }
    }
}
