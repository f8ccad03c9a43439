//! One line of a calculation, and how far it was checked.

use serde::Serialize;

use crate::units::Unit;

/// One line of a calculation. The same text is computed and printed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Step {
    /// What other expressions call it.
    pub name: &'static str,
    /// How it is computed.
    pub expr: &'static str,
    /// Its symbol. What follows the first `_` is a subscript.
    pub symbol: &'static str,
    /// Its name in words.
    pub label: &'static str,
    /// The unit of its value.
    pub unit: Unit,
    /// How far our copy of it was checked.
    pub status: Status,
    /// Whether it can only lower a resistance, so that its status does not bar a design value.
    pub only_restricts: bool,
}

/// How far our copy of a rule was checked, from the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// Two independent sources agree on it, or a published example reproduces.
    Checked,
    /// Its constants were checked.
    ConstantsChecked,
    /// One source shows it. It gives a design value only where a card scores it on real tests.
    OneSource,
    /// It was written from knowledge of the literature, and may only restrict.
    Unchecked,
}

impl Step {
    /// The step called `name`, which computes `expr`.
    pub const fn new(name: &'static str, expr: &'static str) -> Self {
        Self {
            name,
            expr,
            symbol: name,
            label: "",
            unit: Unit::Plain,
            status: Status::Checked,
            only_restricts: false,
        }
    }

    /// Sets how it is printed.
    pub const fn shown(self, symbol: &'static str, label: &'static str, unit: Unit) -> Self {
        Self { symbol, label, unit, ..self }
    }

    /// Sets how far it was checked.
    pub const fn status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    /// Sets how far it was checked, for a step that can only lower a resistance, such as a cap.
    pub const fn restriction(self, status: Status) -> Self {
        Self { status, only_restricts: true, ..self }
    }
}

impl Status {
    /// The status in words.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Checked => "checked",
            Self::ConstantsChecked => "constants checked",
            Self::OneSource => "one source",
            Self::Unchecked => "unchecked",
        }
    }

    /// The status of a value that rests on `steps`: the worst of those that can raise it.
    pub fn of<'a>(steps: impl IntoIterator<Item = &'a Step>) -> Self {
        let granting = steps.into_iter().filter(|step| !step.only_restricts);
        granting.map(|step| step.status).max().unwrap_or(Self::Checked)
    }
}
