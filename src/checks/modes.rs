//! A calculator's modes, compiled once and then computed for any number of cases.

use std::sync::LazyLock;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Verdict;
use crate::calculator::{Calculator, Mode, ModeKind, Rule, Source, Status};
use crate::expr::Program;
use crate::inputs::Input;
use crate::model::{Detail, Remark};
use crate::numerics::Columns;
use crate::units::Unit;

/// Part of every check: no resistance exceeds what the user's own tests of the case carried.
static SITE_TESTS: LazyLock<Mode> = LazyLock::new(|| {
    Mode::new("own_tests", "Limit from your tests", Source::Other("Nine tenths of the lowest"))
        .cap("ceiling")
        .when("given(ceiling)")
        .remedy("Your own tests do not support this demand. Strengthen the case.")
});

/// One mode with a case's numbers.
#[derive(Debug, Clone)]
pub struct ModeResult {
    /// The mode.
    pub mode: &'static Mode,
    /// What is asked.
    pub demand: Option<f64>,
    /// What is there to meet it.
    pub resistance: Option<f64>,
    /// The unit of both.
    pub unit: Unit,
    /// Its verdict. There is none if it waits for the check's demand.
    pub verdict: Option<Verdict>,
    /// How far the rule and its steps were checked.
    pub status: Status,
    /// Why it cannot be verified, and what would help.
    pub reasons: Vec<Remark>,
}

/// What the declaration of a check gives for one case.
pub(super) struct Computed {
    pub demand: Option<f64>,
    pub modes: Vec<ModeResult>,
    pub rules_that_hold: Vec<&'static Rule>,
    pub details: Vec<Detail>,
    /// The inputs of the check that only other modes read, such as another standard's factors.
    pub idle: Vec<&'static Input>,
}

/// The expressions of a check as one program.
#[derive(Debug)]
pub(super) struct CompiledModes {
    calculator: &'static Calculator,
    program: Program,
    demand: Place,
    modes: Vec<CompiledMode>,
    rules: Vec<Place>,
    details: Vec<Place>,
    /// The inputs of the check that modes alone may read, each with the modes that do.
    factors: Vec<(&'static Input, Vec<&'static Mode>)>,
}

/// The place of an expression among the program's outputs.
#[derive(Debug, Clone, Copy)]
struct Place(usize);

#[derive(Debug)]
struct CompiledMode {
    mode: &'static Mode,
    status: Status,
    applies: Vec<Place>,
    demand: Place,
    resistance: Place,
    limits: Vec<Place>,
}

/// The program's outputs for one case.
#[derive(Clone, Copy)]
struct Outputs<'a> {
    all: &'a Columns,
    row: usize,
}

impl Outputs<'_> {
    fn value(self, Place(column): Place) -> Option<f64> {
        Some(self.all.get(self.row, column)).filter(|value| value.is_finite())
    }

    fn holds(self, condition: Place) -> bool {
        self.value(condition).is_some_and(|value| value > 0.0)
    }
}

impl CompiledModes {
    pub fn new(calculator: &'static Calculator) -> Self {
        let checks = &calculator.checks;
        let mut expressions: Vec<&str> = Vec::new();
        let mut place = |expression: &'static str| {
            expressions.push(expression);
            Place(expressions.len() - 1)
        };
        let has_resistance = checks.modes.iter().any(Mode::bounds_resistance);
        let mut modes = Vec::new();
        for mode in checks.modes.iter().chain(has_resistance.then_some(&*SITE_TESTS)) {
            let [demand, resistance] = calculator.sides_of(mode).map(&mut place);
            modes.push(CompiledMode {
                mode,
                status: calculator.status_of(mode),
                applies: mode.applies.iter().map(|condition| place(condition)).collect(),
                demand,
                resistance,
                limits: mode.limits.iter().map(|limit| place(&limit.when)).collect(),
            });
        }
        Self {
            calculator,
            modes,
            demand: place(checks.demand),
            rules: checks.rules.iter().map(|rule| place(rule.when)).collect(),
            details: checks.details.iter().map(|output| place(output.expr)).collect(),
            program: calculator.declared(expressions),
            factors: factors(calculator),
        }
    }

    /// Runs the program on each row of a case's values and its context.
    pub fn run(&self, known: &Columns) -> Columns {
        self.program.columns(known)
    }

    /// Reads one row of what [`run`](Self::run) gave. `untested` says why the tests do not cover
    /// it.
    pub fn read(&self, all: &Columns, row: usize, untested: &[Remark]) -> Computed {
        let (outputs, checks) = (Outputs { all, row }, &self.calculator.checks);
        let demand = outputs.value(self.demand).filter(|_| self.calculator.takes_demand());
        let mut modes = Vec::with_capacity(self.modes.len());
        for mode in &self.modes {
            if mode.applies.iter().all(|&condition| outputs.holds(condition)) {
                let unit = mode.mode.unit.unwrap_or(self.calculator.result.unit);
                modes.push(mode.result(outputs, unit, demand.is_some(), untested));
            }
        }
        let rules = checks.rules.iter().zip(&self.rules).filter(|(_, when)| outputs.holds(**when));
        let details = (checks.details.iter().zip(&self.details))
            .filter_map(|(output, &place)| Some(Detail { output, value: outputs.value(place)? }));
        let applies = |mode: &&Mode| modes.iter().any(|it| std::ptr::eq(it.mode, *mode));
        let idle = self.factors.iter().filter(|(_, readers)| !readers.iter().any(applies));
        Computed {
            idle: idle.map(|(input, _)| *input).collect(),
            demand,
            modes,
            rules_that_hold: rules.map(|(rule, _)| rule).collect(),
            details: details.collect(),
        }
    }
}

/// Each input of the check that nothing but the modes' own numbers can depend on, with those modes.
fn factors(calculator: &'static Calculator) -> Vec<(&'static Input, Vec<&'static Mode>)> {
    let checks = &calculator.checks;
    let read_by = |texts: Vec<&str>| calculator.declared(texts).all_inputs_read();
    let conditions = checks.modes.iter().flat_map(|mode| mode.applies.iter().copied());
    let details = calculator.all_details().map(|output| output.expr);
    let read_anyway = read_by(conditions.chain(details).chain([checks.demand]).collect());
    let read_by_mode = |mode: &'static Mode| {
        let limits = mode.limits.iter().map(|limit| limit.when.as_str());
        (mode, read_by(limits.chain(calculator.sides_of(mode)).collect()))
    };
    let read_by_modes: Vec<(&Mode, u64)> = checks.modes.iter().map(read_by_mode).collect();

    let mut factors = Vec::new();
    for (place, input) in calculator.inputs.iter().enumerate() {
        let is_among = |read: u64| read >> place & 1 == 1;
        if input.check_only && !is_among(read_anyway) {
            let readers = read_by_modes.iter().filter(|(_, read)| is_among(*read));
            factors.push((input, readers.map(|(mode, _)| *mode).collect()));
        }
    }
    factors
}

impl CompiledMode {
    fn result(
        &self,
        outputs: Outputs,
        unit: Unit,
        has_demand: bool,
        untested: &[Remark],
    ) -> ModeResult {
        let mode = self.mode;
        let (demand, resistance) = (outputs.value(self.demand), outputs.value(self.resistance));
        let waits = demand.is_none() && !has_demand;

        let mut reasons = Vec::new();
        for (limit, _) in mode.limits.iter().zip(&self.limits).filter(|it| outputs.holds(*it.1)) {
            reasons.push(Remark { field: limit.field, message: limit.message.into() });
        }
        if mode.source == Source::Tests {
            reasons.extend_from_slice(untested);
        }
        if reasons.is_empty() {
            let cause = if resistance.is_none() && mode.source == Source::Tests {
                Some(
                    "The tests behind this model give no design value for this case. Add \
                     independent tests like it, or choose the recommended method.",
                )
            } else if resistance.is_none() || (demand.is_none() && !waits) {
                Some("It cannot be computed from these inputs.")
            } else if mode.kind == ModeKind::Strength && self.status == Status::Unchecked {
                Some("Its rule is unchecked, so it can fail a case but cannot verify one.")
            } else {
                None
            };
            reasons.extend(cause.map(|cause| Remark { field: "model", message: cause.into() }));
        }

        let verdict = (!waits).then(|| Verdict::of_mode(demand, resistance, reasons.is_empty()));
        ModeResult { mode, demand, resistance, unit, verdict, status: self.status, reasons }
    }
}

impl ModeResult {
    /// The demand over the resistance, if both are known and there is any resistance.
    pub fn utilisation(&self) -> Option<f64> {
        Some(self.demand? / self.resistance.filter(|resistance| *resistance > 0.0)?)
    }

    /// Whether it fails.
    pub fn fails(&self) -> bool {
        self.verdict == Some(Verdict::Fails)
    }

    /// Whether it gives a design resistance for its case.
    pub(super) fn gives_design_value(&self) -> bool {
        self.resistance.is_some() && self.status != Status::Unchecked
    }
}

impl PartialEq for ModeResult {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.mode, other.mode)
            && (self.demand, self.resistance) == (other.demand, other.resistance)
            && (self.verdict, &self.reasons) == (other.verdict, &other.reasons)
    }
}

impl Serialize for ModeResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("mode", self.mode.name)?;
        map.serialize_entry("demand", &self.demand)?;
        map.serialize_entry("resistance", &self.resistance)?;
        map.serialize_entry("unit", &self.unit)?;
        map.serialize_entry("utilisation", &self.utilisation())?;
        map.serialize_entry("verdict", &self.verdict)?;
        map.serialize_entry("source", &self.mode.source.to_string())?;
        map.serialize_entry("status", &self.status)?;
        map.serialize_entry("reasons", &self.reasons)?;
        map.end()
    }
}
