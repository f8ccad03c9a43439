//! The views of a case, and their names.

use bondline::calculator::Calculator;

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
    Report,
}

/// Whether a view stands beside the form and under the result, or has the page to itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Beside,
    Alone,
}

impl View {
    /// The tabs, then the [`ACTIONS`](Self::ACTIONS).
    pub const ALL: [Self; 14] = [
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
        Self::Report,
    ];
    /// The views that are reached from beside the case's name.
    pub const ACTIONS: [Self; 4] = [Self::Projects, Self::Share, Self::Sheet, Self::Report];

    /// The views that a calculator shows as tabs.
    pub fn tabs(calculator: &Calculator) -> Vec<Self> {
        let is_tab = |view: &Self| view.suits(calculator) && !Self::ACTIONS.contains(view);
        Self::ALL.into_iter().filter(is_tab).collect()
    }

    /// The view that a link names, if the calculator has it, or else the first.
    pub fn named(name: &str, calculator: &Calculator) -> Self {
        let found = Self::ALL.into_iter().find(|view| view.name() == name);
        found.filter(|view| view.suits(calculator)).unwrap_or(Self::Overview)
    }

    /// Its name in a link.
    pub const fn name(self) -> &'static str {
        self.words().0
    }

    /// Its name in words.
    pub const fn title(self) -> &'static str {
        self.words().1
    }

    /// Whether it holds a user's files, and so stays, hidden, once it has been opened.
    pub const fn stays(self) -> bool {
        matches!(self, Self::Batch | Self::Train)
    }

    /// Where it stands.
    pub const fn layout(self) -> Layout {
        match self {
            Self::Batch
            | Self::Train
            | Self::Projects
            | Self::Share
            | Self::Sheet
            | Self::Report => Layout::Alone,
            _ => Layout::Beside,
        }
    }

    fn suits(self, calculator: &Calculator) -> bool {
        match self {
            Self::Size => !calculator.checks.searches.is_empty(),
            Self::Tools => calculator.name == "fracture",
            _ => true,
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
            Self::Report => ("report", "Report"),
        }
    }
}
