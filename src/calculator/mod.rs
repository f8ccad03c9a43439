//! What a calculator is: one declaration, from which forms, tables, links, reports and types all
//! derive.

mod case;
mod context;
mod extra;
mod formula;
mod mode;
mod players;
mod scope;
pub(crate) mod shipped;
pub mod sketch;
mod step;
mod values;
mod working;
mod worksheet;

use std::sync::OnceLock;

pub use case::{Case, Entry};
pub use context::Context;
pub use extra::{Extra, MAX_CHOICES, MAX_EXTRAS, features_of};
pub use formula::{Formula, FormulaValue, Role};
pub use mode::{Beyond, Checks, Code, Layout, Limit, Mode, ModeKind, Search, Source};
pub use players::Player;
pub use shipped::Shipped;
pub(crate) use shipped::shipped;
pub use step::{Status, Step};
pub use working::{Term, Worked};
pub(crate) use worksheet::Worksheet;

use crate::expr::{Program, Solver};
use crate::inputs::Input;
use crate::units::Unit;

/// A calculator. Its expressions are in the language of [`crate::expr`], and may name:
///
/// - an input (`fc_MPa`), or one choice of an input (`surface.plain`, which is 1 or 0);
/// - a shared step (`fctm`), a formula's result (`chen_teng`) or one of its steps (`chen_teng.Le`);
/// - `pi`;
/// - in `details`, `band` and rules that are not errors: `estimate` and `tested`;
/// - in `checks`: all that a [`Context`] holds.
#[derive(Debug, Clone, Default)]
pub struct Calculator {
    /// The public name, such as `ebr`.
    pub name: &'static str,
    /// What it covers, in a few words.
    pub title: &'static str,
    /// What it answers, in a sentence.
    pub summary: &'static str,
    /// The kind of job that it belongs to.
    pub job: Job,
    /// What a person sets.
    pub inputs: Vec<Input>,
    /// Inputs that are one player in an explanation. Every other input is a player of its own.
    pub groups: Vec<Player>,
    /// What it predicts. Its `expr` is the mechanics that a learner corrects unless a recipe names
    /// another.
    pub result: Output,
    /// Steps that formulas, features and rules share.
    pub steps: Vec<Step>,
    /// What has no closed form. A step takes a value from one with `solver.output` as its whole
    /// expression.
    pub solvers: Vec<&'static Solver>,
    /// The published formulas.
    pub formulas: Vec<Formula>,
    /// Checks across inputs, and remarks on a result.
    pub rules: Vec<Rule>,
    /// Further quantities that come with a result. Absent ones are left out.
    pub details: Vec<Output>,
    /// What the page explains in place of the result, where that is a rate.
    pub total: Option<Total>,
    /// A value that no result exceeds, such as rupture. It may be absent.
    pub cap: Option<&'static str>,
    /// Whether the cap holds for the estimate alone, so that the interval may reach above it.
    pub tests_may_exceed_cap: bool,
    /// A published reduction, such as for corrosion. A model whose tests do not span it is
    /// multiplied by it, and its evidence is then `formula`.
    pub factor: Option<&'static str>,
    /// How far a learner corrects the mechanics, from 0 to 1: the estimate is
    /// `mechanics × exp(onset × learned)`. The scatter shrinks with it, unless it stays.
    pub onset: Option<&'static str>,
    /// Whether the scatter stays as the onset falls, because the mechanics is not exact at 0.
    pub scatter_stays: bool,
    /// The condition for a kind of case that no test was. Its evidence is `formula` with every
    /// model, so its `onset` should be 0.
    pub untested: Option<&'static str>,
    /// The lowest and highest published values. By default, those of the formulas for the mean.
    pub band: Option<[&'static str; 2]>,
    /// Inputs whose tested range is judged on these shared steps, and not on the input itself.
    pub ranged: Vec<(&'static str, &'static [&'static str])>,
    /// Its modes, and what Size tries.
    pub checks: Checks,
    /// Generic products, each a label and the values that it fills in.
    pub presets: Vec<(&'static str, &'static [(&'static str, f64)])>,
    /// The features that a learner gets unless a recipe names others.
    pub features: Vec<&'static str>,
    /// The name of the default model: a shipped model or a formula.
    pub default_model: &'static str,
    /// Why that is the one to use, and how far to trust it. Its card gives the figures.
    pub advice: &'static str,
    /// The kind of test that calibrates it on a site, in a sentence.
    pub site_test: &'static str,
    /// Pre-trained models. The first also lends its background to the formulas.
    pub shipped: Vec<Shipped>,
    /// Further recipes, by name, as TOML.
    pub recipes: Vec<(&'static str, &'static str)>,
    /// Draws a case.
    pub sketch: Option<fn(&Case) -> sketch::Sketch>,
    /// The inputs at the end of `inputs` that a user's own model has added.
    pub extras: Vec<Extra>,
    /// If there are any, the calculator without them.
    #[doc(hidden)]
    pub base: Option<&'static Calculator>,
    /// Compiled on first use.
    #[doc(hidden)]
    pub compiled: Compiled,
}

/// A kind of job, by which the calculators are grouped.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Job {
    /// Strengthening a beam or slab with FRP.
    Member,
    /// Anchoring FRP.
    #[default]
    Joint,
    /// Assessing what corrosion has left.
    Corrosion,
    /// Finding a property of the material, for an analysis.
    Material,
}

/// The programs that a declaration compiles to.
#[derive(Debug, Clone, Default)]
pub struct Compiled {
    players: OnceLock<Vec<Player>>,
    errors: OnceLock<Program>,
    formulas: OnceLock<Program>,
    steps: OnceLock<Program>,
}

/// A quantity that a calculator gives.
#[derive(Debug, Clone)]
pub struct Output {
    /// The public name, such as `Pu_kN`.
    pub name: &'static str,
    /// Its symbol. What follows the first `_` is a subscript.
    pub symbol: &'static str,
    /// Its name in words.
    pub label: &'static str,
    /// Its unit.
    pub unit: Unit,
    /// How it is computed.
    pub expr: &'static str,
    /// Other column headings for it.
    pub synonyms: &'static [&'static str],
}

/// A quantity that the result is a rate of, as a force is of a bond stress.
#[derive(Debug, Clone)]
pub struct Total {
    /// Its name in a word or two, in lower case.
    pub name: &'static str,
    /// Its unit.
    pub unit: Unit,
    /// What the result is multiplied by to give it.
    pub times: &'static str,
    /// A value that it does not exceed. It may be absent.
    pub cap: &'static str,
}

/// A condition on a case, and what to say when it holds.
#[derive(Debug, Clone)]
pub struct Rule {
    /// What follows when it holds.
    pub severity: Severity,
    /// The input that the message belongs to.
    pub field: &'static str,
    /// The condition.
    pub when: &'static str,
    /// What to say.
    pub message: &'static str,
}

/// What follows from a [`Rule`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// The case is refused.
    Error,
    /// The case is refused, unless it is a row in a table of tests.
    Incomplete,
    /// The result comes with a warning.
    Warning,
    /// The result comes with a remark, such as which mode governs.
    Note,
}

impl Calculator {
    /// The place of the input called `name`, in any letter case.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.inputs.iter().position(|input| input.name.eq_ignore_ascii_case(name))
    }

    /// The input called `name`, in any letter case.
    pub fn input(&self, name: &str) -> Option<&Input> {
        self.position(name).map(|index| &self.inputs[index])
    }

    /// The formula called `name`.
    pub fn formula(&self, name: &str) -> Option<&Formula> {
        self.formulas.iter().find(|formula| formula.name == name)
    }
}

impl Job {
    /// Every job, in the order of the page.
    pub const ALL: [Self; 4] = [Self::Joint, Self::Member, Self::Corrosion, Self::Material];

    /// Its name in words.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Member => "Strengthen a beam",
            Self::Joint => "Anchor FRP",
            Self::Corrosion => "Assess corrosion",
            Self::Material => "Analyse",
        }
    }
}

impl PartialEq for Calculator {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.extras == other.extras
    }
}

impl Output {
    /// A quantity in `unit`, computed by `expr`.
    pub const fn new(
        name: &'static str,
        symbol: &'static str,
        label: &'static str,
        unit: Unit,
        expr: &'static str,
    ) -> Self {
        Self { name, symbol, label, unit, expr, synonyms: &[] }
    }

    /// Adds other column headings for it.
    pub const fn also(self, synonyms: &'static [&'static str]) -> Self {
        Self { synonyms, ..self }
    }
}

impl Default for Output {
    fn default() -> Self {
        Self::new("", "", "", Unit::Plain, "1")
    }
}

impl Rule {
    /// A rule that says `message` about `field` `when` its condition holds.
    pub const fn new(
        severity: Severity,
        field: &'static str,
        when: &'static str,
        message: &'static str,
    ) -> Self {
        Self { severity, field, when, message }
    }
}
