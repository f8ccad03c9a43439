//! How a calculator declares its check: modes, each of which sets a demand against a resistance.

use std::fmt;

use super::sketch::Drawing;
use super::{Calculator, Case, Output, Rule, Status};
use crate::units::{System, Unit};

/// A calculator's check. Its expressions may name all that a [`Context`](super::Context) holds.
#[derive(Debug, Clone)]
pub struct Checks {
    /// The design action. Where it is absent there is no verdict.
    pub demand: &'static str,
    /// What `demand`, in the result's own unit, is called.
    pub demand_label: &'static str,
    /// The inputs that a person enters the demand in, if not in the result's own unit.
    pub demand_inputs: Vec<&'static str>,
    /// The modes. A calculator without any takes no demand.
    pub modes: Vec<Mode>,
    /// Warnings and notes that depend on the check. A warning whose field is `verdict` stands
    /// beside the verdict.
    pub rules: Vec<Rule>,
    /// Further quantities that come with the check. Absent ones are left out.
    pub details: Vec<Output>,
    /// The names of the details that the result leads with, beside the verdict. A note whose field
    /// is one of them is its caption.
    pub leading: Vec<&'static str>,
    /// Drawings of the check, in the order in which they are shown.
    pub drawings: Vec<Drawing>,
    /// How the tests' design value is carried to cases beyond them.
    pub beyond: Vec<Beyond>,
    /// The inputs that the code takes far beyond the tests. While no mode rests on tests, leaving
    /// their range is a note on the estimate, and no warning.
    pub estimate_only: Vec<&'static str>,
    /// What Size tries.
    pub searches: Vec<Search>,
    /// What to do when nothing that Size tries is strong enough.
    pub last_resort: &'static str,
    /// What the check leaves to the engineer, for the report.
    pub not_checked: &'static [&'static str],
}

/// One way to fail, or one rule of detailing.
#[derive(Debug, Clone)]
pub struct Mode {
    /// The public name, such as `debonding`. Modes that never apply together may share one.
    pub name: &'static str,
    /// Its name in words.
    pub label: &'static str,
    /// How it counts towards the resistance and the utilisation.
    pub kind: ModeKind,
    /// Where the rule comes from.
    pub source: Source,
    /// How far the rule itself was checked. The steps that it rests on have their own status.
    pub status: Status,
    /// The conditions under which it is part of the check. All must hold.
    pub applies: Vec<&'static str>,
    /// What is asked: the name of a step or an input. `None` is the check's own demand.
    pub demand: Option<&'static str>,
    /// What is there to meet it: the name of a step or an input.
    pub resistance: &'static str,
    /// The unit of both. `None` is the result's unit.
    pub unit: Option<Unit>,
    /// Where it cannot be verified.
    pub limits: Vec<Limit>,
    /// What helps when it fails, in a sentence.
    pub remedy: &'static str,
}

/// How a mode counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ModeKind {
    /// It gives a design resistance. Without its value, or if it is unchecked, there is none.
    Strength,
    /// It can only lower the design resistance, so it may be unchecked.
    Cap,
    /// Some other effect of load, such as a service stress. It counts towards the utilisation.
    Load,
    /// A rule of detailing or of the materials. It governs only when it fails.
    Detailing,
}

/// A design code in one edition.
#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    /// The public name, such as `cnr`.
    pub name: &'static str,
    /// Its title with its edition.
    pub title: &'static str,
}

/// Where a mode comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// A code, and the clause if a source showed it.
    Code(&'static Code, Option<&'static str>),
    /// The model's tests. The mode is verified only inside their ranges.
    Tests,
    /// Something else, in words.
    Other(&'static str),
}

/// A condition under which a mode is not verified.
#[derive(Debug, Clone)]
pub struct Limit {
    /// The condition.
    pub when: String,
    /// The input that the message belongs to.
    pub field: &'static str,
    /// Why, and what would help.
    pub message: &'static str,
}

/// A way out of the tested ranges that takes no credit and no penalty.
#[derive(Debug, Clone, Copy)]
pub enum Beyond {
    /// A greater value of this input is judged as the greatest that was tested.
    AsTested(&'static str),
    /// A wider strip is judged as tested widths side by side, and a wider spacing as the widest
    /// that was tested.
    SideBySide {
        /// The input for the strip's width.
        width: &'static str,
        /// The input for its spacing.
        spacing: &'static str,
        /// The step that is the one over the other.
        ratio: &'static str,
    },
}

/// New values for some inputs, each by its name and in its own unit.
pub type Layout = Vec<(&'static str, f64)>;

/// One thing that Size tries.
#[derive(Debug, Clone, Copy)]
pub struct Search {
    /// The input that it varies, or a name for it if it varies several.
    pub name: &'static str,
    /// Its name in words.
    pub label: &'static str,
    /// What can be bought or built for a case, the lightest first.
    pub layouts: fn(&Case, System) -> Vec<Layout>,
}

impl Default for Checks {
    fn default() -> Self {
        Self {
            demand: "demand",
            demand_label: "Design demand",
            demand_inputs: Vec::new(),
            modes: Vec::new(),
            rules: Vec::new(),
            details: Vec::new(),
            leading: Vec::new(),
            drawings: Vec::new(),
            beyond: Vec::new(),
            estimate_only: Vec::new(),
            searches: Vec::new(),
            last_resort: "",
            not_checked: &[],
        }
    }
}

impl Mode {
    /// A mode that always applies. Say next what it compares, with [`strength`](Self::strength),
    /// [`cap`](Self::cap), [`load`](Self::load) or [`detailing`](Self::detailing).
    pub fn new(name: &'static str, label: &'static str, source: Source) -> Self {
        Self {
            name,
            label,
            kind: ModeKind::Strength,
            source,
            status: Status::Checked,
            applies: Vec::new(),
            demand: None,
            resistance: "",
            unit: None,
            limits: Vec::new(),
            remedy: "",
        }
    }

    /// Sets the check's demand against a design `resistance`, in the result's unit.
    pub fn strength(self, resistance: &'static str) -> Self {
        Self { kind: ModeKind::Strength, resistance, ..self }
    }

    /// Sets the check's demand against a value that no resistance exceeds, in the result's unit.
    pub fn cap(self, resistance: &'static str) -> Self {
        Self { kind: ModeKind::Cap, resistance, ..self }
    }

    /// Sets an effect of load against what is allowed.
    pub fn load(self, effect: &'static str, allowed: &'static str, unit: Unit) -> Self {
        Self { kind: ModeKind::Load, ..self.detailing(effect, allowed, unit) }
    }

    /// Asks that `smaller` be at most `larger`, such as a length that is needed and that provided.
    pub fn detailing(self, smaller: &'static str, larger: &'static str, unit: Unit) -> Self {
        let (demand, resistance) = (Some(smaller), larger);
        Self { kind: ModeKind::Detailing, demand, resistance, unit: Some(unit), ..self }
    }

    /// Makes it part of the check only when `condition` holds too.
    pub fn when(mut self, condition: &'static str) -> Self {
        self.applies.push(condition);
        self
    }

    /// Sets how far the rule itself was checked.
    pub fn status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    /// Leaves it not verified while the input called `field` is left out.
    pub fn needs(self, field: &'static str, message: &'static str) -> Self {
        self.not_verified(field, &format!("not(given({field}))"), message)
    }

    /// Leaves it not verified `when` a condition holds. It can still fail.
    pub fn not_verified(mut self, field: &'static str, when: &str, message: &'static str) -> Self {
        self.limits.push(Limit { when: when.into(), field, message });
        self
    }

    /// Sets what helps when it fails.
    pub fn remedy(self, remedy: &'static str) -> Self {
        Self { remedy, ..self }
    }

    /// Whether its resistance is one of those of which the design resistance is the lowest.
    pub fn bounds_resistance(&self) -> bool {
        matches!(self.kind, ModeKind::Strength | ModeKind::Cap)
    }
}

impl Code {
    /// This code as a source, where no source showed the clause.
    pub const fn source(&'static self) -> Source {
        Source::Code(self, None)
    }

    /// One of its clauses as a source.
    pub const fn clause(&'static self, clause: &'static str) -> Source {
        Source::Code(self, Some(clause))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code(code, Some(clause)) => write!(f, "{}, {clause}", code.title),
            Self::Code(code, None) => f.write_str(code.title),
            Self::Tests => f.write_str("Design value by EN 1990, Annex D"),
            Self::Other(words) => f.write_str(words),
        }
    }
}

impl Calculator {
    /// Whether it has a check, which a demand can be put to.
    pub fn takes_demand(&self) -> bool {
        !self.checks.modes.is_empty()
    }

    /// The expressions for the demand and the resistance of one of its modes.
    pub fn sides_of(&self, mode: &Mode) -> [&'static str; 2] {
        [mode.demand.unwrap_or(self.checks.demand), mode.resistance]
    }

    /// How far a mode was checked: the worst of the rule itself and the steps that it rests on.
    pub fn status_of(&self, mode: &Mode) -> Status {
        let sides = [mode.demand.unwrap_or("0"), mode.resistance];
        let steps = self.steps_behind(&sides).into_iter().map(|(step, _)| step);
        Status::of(steps).max(mode.status)
    }

    /// Every further quantity that a result can have: the estimate's, then the check's.
    pub fn all_details(&self) -> impl Iterator<Item = &Output> {
        self.details.iter().chain(&self.checks.details)
    }
}
