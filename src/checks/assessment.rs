//! The whole answer for a case: its estimate, its modes and its verdict.

use serde::Serialize;

use super::modes::Computed;
use super::{Judged, ModeResult, Verdict};
use crate::calculator::{Case, Context, ModeKind, Severity, Source};
use crate::inputs::Need;
use crate::model::{Prediction, Remark};
use crate::units::{System, Unit};

/// A case, predicted and checked. As JSON it is the result that every front end gives.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Assessment {
    /// The estimate. For a joint, its design value is the one that the check uses.
    #[serde(flatten)]
    pub prediction: Prediction,
    /// The design action: that which was given, or which follows from the inputs.
    #[serde(skip)]
    pub demand: Option<f64>,
    /// The design resistance: the lowest of the modes that bound it, if they all give one.
    pub resistance: Option<f64>,
    /// The same without the tests' design value, if a code gives one.
    pub code_design: Option<f64>,
    /// The name of that code.
    pub code: Option<&'static str>,
    /// The verdict, if there is a demand.
    pub verdict: Option<Verdict>,
    /// The utilisation of the governing mode, if there is a demand.
    pub utilisation: Option<f64>,
    /// The name of the mode that is used most or, without a demand, that gives the resistance.
    pub governs: Option<&'static str>,
    /// The modes that apply.
    #[serde(rename = "checks")]
    pub modes: Vec<ModeResult>,
    /// For a member, the share of tests that are expected to fall below the code's resistance.
    pub below_resistance: Option<f64>,
    /// The [version](super::Checker::version) of all that made this answer.
    pub version: String,
    /// The case that stood in for one beyond the tests.
    #[serde(skip)]
    pub judged: Option<Judged>,
    /// The values that the modes were given, in the calculator's own unit.
    #[serde(skip)]
    pub context: Context,
}

impl Assessment {
    pub(super) fn new(
        case: &Case,
        mut prediction: Prediction,
        context: Context,
        judged: Option<Judged>,
        Computed { demand, modes, rules_that_hold, details, idle }: Computed,
    ) -> Self {
        for rule in rules_that_hold {
            let list = match rule.severity {
                Severity::Note => &mut prediction.notes,
                _ => &mut prediction.warnings,
            };
            list.push(Remark { field: rule.field, message: rule.message.into() });
        }
        prediction.details.extend(details);
        for input in idle {
            prediction.defaults.retain(|default| default.field != input.name);
            if case.get(input.name).is_some_and(|value| input.need != Need::Default(value)) {
                let message = format!("{} has no effect on this check.", input.label);
                prediction.notes.push(Remark::new(input.name, message));
            }
        }

        let weakest = weakest(modes.iter());
        let of_codes = modes.iter().filter(|it| it.mode.source != Source::Tests);
        let code_design = self::weakest(of_codes.clone()).and_then(|it| it.resistance);
        let code = of_codes.filter(|it| it.mode.kind == ModeKind::Strength).find_map(|it| {
            let Source::Code(code, _) = it.mode.source else { return None };
            code_design.map(|_| code.name)
        });
        let most_used = demand.and_then(|_| most_used(&modes, weakest.is_some()));
        Self {
            prediction,
            demand,
            resistance: weakest.and_then(|it| it.resistance),
            code_design,
            code,
            verdict: demand.map(|_| Verdict::of_check(modes.iter().filter_map(|it| it.verdict))),
            utilisation: most_used.and_then(ModeResult::utilisation),
            governs: most_used.or(weakest).map(|it| it.mode.name),
            below_resistance: None,
            version: String::new(),
            modes,
            judged,
            context,
        }
    }

    /// The mode that [`governs`](Self::governs) names.
    pub fn governing(&self) -> Option<&ModeResult> {
        self.modes.iter().find(|it| Some(it.mode.name) == self.governs)
    }

    /// This answer with nothing left that rests on its demand.
    pub fn without_verdict(mut self) -> Self {
        for result in self.modes.iter_mut().filter(|it| it.mode.kind != ModeKind::Detailing) {
            (result.demand, result.verdict) = (None, None);
        }
        let governs = self.weakest().map(|it| it.mode.name);
        Self { demand: None, verdict: None, utilisation: None, governs, ..self }
    }

    /// The mode that gives the design resistance.
    pub fn weakest(&self) -> Option<&ModeResult> {
        weakest(self.modes.iter())
    }

    /// Why modes cannot be verified, and what would help. No reason repeats.
    pub fn reasons(&self) -> Vec<&Remark> {
        let mut reasons = Vec::new();
        for reason in self.modes.iter().flat_map(|it| &it.reasons) {
            if !reasons.contains(&reason) {
                reasons.push(reason);
            }
        }
        reasons
    }

    /// The warnings that must stand beside the verdict.
    pub fn caveats(&self) -> impl Iterator<Item = &Remark> {
        self.prediction.warnings.iter().filter(|warning| warning.field == "verdict")
    }

    /// The warnings that are not said beside the verdict.
    pub fn other_warnings(&self) -> impl Iterator<Item = &Remark> {
        let is_beside_verdict = |warning: &Remark| {
            self.verdict.is_some()
                && (warning.field == "verdict" || self.reasons().contains(&warning))
        };
        self.prediction.warnings.iter().filter(move |warning| !is_beside_verdict(warning))
    }

    /// Its numbers in the units of `system`. Details keep the units that their names give.
    pub fn in_system(mut self, system: System) -> Self {
        let convert = |value: &mut f64, from: Unit| {
            *value = from.convert(*value, from.in_system(system)).unwrap_or(*value);
        };
        for result in &mut self.modes {
            for value in result.demand.iter_mut().chain(&mut result.resistance) {
                convert(value, result.unit);
            }
            result.unit = result.unit.in_system(system);
        }
        let Prediction { estimate, lower90, upper90, characteristic, design, spread, unit, .. } =
            &mut self.prediction;
        let own = [&mut self.demand, &mut self.resistance, &mut self.code_design];
        let optional = own.into_iter().chain([lower90, upper90, characteristic, design]).flatten();
        for value in optional.chain([estimate]).chain(spread.iter_mut().flatten()) {
            convert(value, *unit);
        }
        *unit = unit.in_system(system);
        self
    }
}

/// The mode with the lowest resistance, provided that every mode of strength gives a design value.
fn weakest<'a>(modes: impl Iterator<Item = &'a ModeResult> + Clone) -> Option<&'a ModeResult> {
    let mut strengths = modes.clone().filter(|it| it.mode.kind == ModeKind::Strength).peekable();
    if strengths.peek().is_none() || !strengths.all(ModeResult::gives_design_value) {
        return None;
    }
    let bounds = modes.filter(|it| it.mode.bounds_resistance());
    let valued = bounds.filter_map(|it| Some((it, it.resistance?)));
    valued.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(result, _)| result)
}

/// The mode with the greatest utilisation. A rule of detailing counts only when it fails, and so
/// does a bound on a resistance that is not known.
fn most_used(modes: &[ModeResult], has_resistance: bool) -> Option<&ModeResult> {
    let counts = |it: &&ModeResult| match it.mode.kind {
        _ if it.fails() => true,
        ModeKind::Strength | ModeKind::Cap => has_resistance && it.utilisation().is_some(),
        ModeKind::Load => it.utilisation().is_some(),
        ModeKind::Detailing => false,
    };
    // A mode that fails without a utilisation has no resistance at all.
    let used = |it: &ModeResult| it.utilisation().unwrap_or(f64::INFINITY);
    modes.iter().rev().filter(counts).max_by(|a, b| used(a).total_cmp(&used(b)))
}
