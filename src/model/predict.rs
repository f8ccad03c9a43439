//! From an estimate to a [`Prediction`]: its interval, warnings, defaults and details.

use super::calibration::{Baseline, Calibration, SiteView};
use super::description::Evidence;
use super::estimator::{Estimate, Estimator};
use super::guards;
use super::measured::Tests;
use super::prediction::{Detail, Prediction, Remark};
use super::reservations::Reservations;
use super::scatter::Fractiles;
use crate::calculator::{Calculator, Case, Context, Role, Rule, Severity};
use crate::expr::Program;
use crate::inputs::Need;
use crate::numerics::{Columns, stats};
use crate::units::System;
use crate::{Error, Result};

/// No bound lies further from its estimate, as the logarithm of a ratio.
const FURTHEST: f64 = 30.0;
/// A design value below this share of its estimate needs a word of explanation.
const TINY_SHARE: f64 = 0.1;

/// An estimator, with all that goes with its estimates.
#[derive(Debug)]
pub(super) struct Predictor {
    pub estimator: Estimator,
    /// A digest of the weights, and of the text of all that makes the answers.
    pub version: u32,
    /// The rules that warn or remark.
    rules: Vec<&'static Rule>,
    /// Computes all the `groups` at once, since they share steps.
    program: Program,
    groups: Groups,
    reservations: Reservations,
}

/// Which outputs of the program serve which purpose.
#[derive(Debug)]
struct Groups {
    ranges: Group,
    rules: Group,
    details: Group,
    /// The published values whose spread is shown.
    band: Group,
    /// The expressions with which the scatter grows.
    growth: Group,
    mechanics: Group,
}

type Group = std::ops::Range<usize>;

/// All that has been computed for one case.
struct Computed<'a> {
    case: &'a Case,
    /// Its estimate before any calibration.
    plain: Estimate,
    /// The learner's own variance, if it has one.
    variance: Option<f64>,
    site: Option<&'a SiteView<'a>>,
    outputs: Vec<f64>,
}

impl Computed<'_> {
    fn values(&self, group: &Group) -> &[f64] {
        &self.outputs[group.clone()]
    }

    fn estimate(&self) -> Estimate {
        self.site.map_or(self.plain, |site| site.estimate)
    }
}

impl Predictor {
    pub fn new(estimator: Estimator) -> Result<Self> {
        let (calculator, description) = (estimator.calculator, &estimator.description);
        let remarks = |rule: &&Rule| matches!(rule.severity, Severity::Warning | Severity::Note);
        let rules: Vec<&Rule> = calculator.rules.iter().filter(remarks).collect();
        let scatter = description.tested_scatter();
        let growth: Vec<String> =
            scatter.iter().flat_map(|it| &it.growth).map(|term| term.expr.clone()).collect();
        let ranges = description.ranges.iter().map(|range| range.quantity.clone());
        let mut versioned = Estimator::texts(calculator, description);
        versioned.extend(ranges.clone().chain(growth.clone()));

        let mut texts = Vec::new();
        let mut add = |group: Vec<String>| {
            let start = texts.len();
            texts.extend(group);
            start..texts.len()
        };
        let groups = Groups {
            ranges: add(ranges.collect()),
            rules: add(rules.iter().map(|rule| rule.when.into()).collect()),
            details: add(calculator.details.iter().map(|output| output.expr.into()).collect()),
            band: add(band(calculator, description.evidence)),
            growth: add(growth),
            mechanics: add(scatter.map_or(Vec::new(), |_| guards::mechanics(calculator).into())),
        };
        Ok(Self {
            program: calculator.compile(&texts)?,
            version: version(&estimator, &versioned),
            reservations: Reservations::of(&estimator),
            estimator,
            rules,
            groups,
        })
    }

    /// The answer for each case, with its remarks worded in the units of `system`.
    pub fn predict(
        &self,
        cases: &[Case],
        calibration: Option<&Calibration>,
        system: System,
    ) -> Vec<Result<Prediction>> {
        let calculator = self.estimator.calculator;
        if cases.iter().any(|case| case.calculator() != calculator) {
            let alone = |case: &Case| {
                self.estimator.check_calculator(case)?;
                self.predict(std::slice::from_ref(case), calibration, system).remove(0)
            };
            return cases.iter().map(alone).collect();
        }
        let width = calculator.inputs.len();
        let inputs = Columns::from_fn(cases.len(), width, |row, at| cases[row].values()[at]);
        let estimated = self.estimator.run(&inputs);
        let plain = &estimated.estimates;
        let variances = self.estimator.variances(&estimated.features);
        let views: Option<Vec<SiteView>> = calibration.map(|site| {
            cases.iter().zip(plain).map(|(case, &before)| site.view(case, before)).collect()
        });
        let site = |row: usize| views.as_ref().map(|views| &views[row]);

        let mut known = Columns::zeros(cases.len(), width + Context::NAMES.len());
        for (row, case) in cases.iter().enumerate() {
            let estimate = site(row).map_or(plain[row], |site| site.estimate);
            let tested = self.evidence(estimate) == Evidence::Tests;
            let context =
                Context { estimate: Some(estimate.value()), tested, ..Context::default() };
            for (column, &value) in case.values().iter().chain(&context.values()).enumerate() {
                known.set(row, column, value);
            }
        }
        let outputs = self.program.columns(&known);
        let answer = |(row, case)| {
            let variance = variances.as_ref().map(|variances| variances[row]);
            let (plain, site, outputs) = (plain[row], site(row), outputs.row(row));
            self.answer(&Computed { case, plain, variance, site, outputs }, system)
        };
        cases.iter().enumerate().map(answer).collect()
    }

    /// What the model says of a site's tests, before it is calibrated on them.
    pub fn baseline(&self, site: &Tests) -> Result<Baseline> {
        let mut outside = Vec::new();
        for (row, answer) in self.predict(site.cases(), None, System::Si).into_iter().enumerate() {
            let named = |cause| Error::refused(format!("Test {}: {cause}", site.number(row)));
            outside.push(answer.map_err(named)?.outside);
        }
        let scatter = self.estimator.description.tested_scatter();
        let levels = scatter.and_then(|scatter| scatter.levels);
        Ok(Baseline {
            version: self.version,
            estimates: self.estimator.estimates(&site.inputs()),
            outside,
            levels: levels.filter(|_| self.reservations.too_few.is_none()),
            cap_inputs: self.estimator.inputs_of_the_cap_alone(),
        })
    }

    fn evidence(&self, estimate: Estimate) -> Evidence {
        match self.estimator.description.evidence {
            Evidence::Tests if estimate.is_untested => Evidence::Formula,
            evidence => evidence,
        }
    }

    fn answer(&self, computed: &Computed, system: System) -> Result<Prediction> {
        let (case, description) = (computed.case, &self.estimator.description);
        let estimate = computed.estimate();
        self.estimator.check(case, estimate.value())?;
        let cautions = description.card.cautions.iter();
        let (least, most) = stats::range(computed.values(&self.groups.band));
        let mut prediction = Prediction {
            estimate: estimate.value(),
            lower90: None,
            upper90: None,
            characteristic: None,
            design: None,
            unit: case.calculator().result.unit,
            model: description.name.clone(),
            evidence: self.evidence(estimate),
            warnings: cautions.map(|caution| Remark::new("model", caution.clone())).collect(),
            notes: Vec::new(),
            defaults: defaults(case, system),
            outside: false,
            spread: (least.is_finite() && most.is_finite()).then_some([least, most]),
            untested: Vec::new(),
            ceiling: self.reservations.ceiling.map(|share| share * computed.plain.value()),
            details: self.details(computed),
        };
        let outside = self.warn_of_ranges(computed, system, &mut prediction);
        self.apply_rules(computed, &mut prediction);
        let own = self.own_fractiles(computed, outside);
        match computed.site {
            Some(site) => self.bound_at_site(computed, site, own, outside, &mut prediction),
            None => self.bound_alone(computed, own, &mut prediction),
        }
        if let Some(site) = computed.site {
            site.remark(system, &mut prediction);
        }
        let mechanics = computed.values(&self.groups.mechanics);
        let ratio = guards::ratio_to_mechanics(computed.plain.value(), mechanics);
        self.reservations.apply(case, ratio, &mut prediction);
        warn_of_a_tiny_design_value(&mut prediction);
        Ok(prediction)
    }

    /// Warns of each quantity outside its range, and gives the squared distance to the ranges.
    fn warn_of_ranges(&self, computed: &Computed, system: System, out: &mut Prediction) -> f64 {
        let (calculator, description) = (self.estimator.calculator, &self.estimator.description);
        // Where the learner has no say, its ranges do not matter.
        if computed.plain.onset == 0.0 {
            return 0.0;
        }
        let mut squares = 0.0;
        for (range, &value) in description.ranges.iter().zip(computed.values(&self.groups.ranges)) {
            let excess = range.excess(value);
            if excess > 0.0 {
                squares += excess * excess;
                let field = calculator.input(&range.field).map_or("model", |input| input.name);
                let message = range.warning(calculator, description.evidence, value, system);
                out.leave_outside(Remark::new(field, message));
            }
        }
        squares
    }

    fn apply_rules(&self, computed: &Computed, out: &mut Prediction) {
        for (rule, &holds) in self.rules.iter().zip(computed.values(&self.groups.rules)) {
            let remark = Remark::new(rule.field, rule.message);
            match rule.severity {
                Severity::Note if holds > 0.0 => out.notes.push(remark),
                _ if holds > 0.0 => out.warnings.push(remark),
                _ => {}
            }
        }
    }

    fn details(&self, computed: &Computed) -> Vec<Detail> {
        let outputs = self.estimator.calculator.details.iter();
        let all = outputs.zip(computed.values(&self.groups.details));
        let present = all.filter(|(_, value)| value.is_finite());
        present.map(|(output, &value)| Detail { output, value }).collect()
    }

    /// The fractiles that the model's own tests give a case.
    fn own_fractiles(&self, computed: &Computed, outside: f64) -> Option<Fractiles> {
        let scatter = self.estimator.description.tested_scatter();
        let scatter = scatter.filter(|_| !computed.plain.is_untested)?;
        let onset =
            if self.estimator.calculator.scatter_stays { 1.0 } else { computed.plain.onset };
        let variances = scatter.variances(computed.variance, computed.values(&self.groups.growth));
        let fractiles = scatter.fractiles(variances.times(onset * onset), outside);
        Some(fractiles.no_narrower_than(self.reservations.floor?.times(onset)))
    }

    fn bound_alone(&self, computed: &Computed, own: Option<Fractiles>, out: &mut Prediction) {
        let Some(fractiles) = own else { return };
        bound(computed, fractiles, out);
        if let Some(too_few) = &self.reservations.too_few {
            out.design = None;
            out.warnings.push(too_few.clone());
        }
    }

    fn bound_at_site(
        &self,
        computed: &Computed,
        site: &SiteView,
        own: Option<Fractiles>,
        outside: f64,
        out: &mut Prediction,
    ) {
        let own = own.filter(|_| self.reservations.too_few.is_none());
        if let Some(fractiles) = site.fractiles(own, outside) {
            bound(computed, fractiles, out);
        }
        // A published reduction that no test has checked gives no design value, whatever the site's
        // tests say.
        let is_checked =
            out.evidence == Evidence::Tests || self.estimator.calculator.factor.is_none();
        out.ceiling =
            site.ceiling(out.characteristic).into_iter().chain(out.ceiling).reduce(f64::min);
        let design = out.design.filter(|_| is_checked && site.allows_design());
        out.design = design.map(|design| design.min(out.ceiling.unwrap_or(design)));
    }
}

/// Sets the design value and the interval. The scatter of a cap is not known, so the lower values
/// keep their full distance from a capped estimate. Tests above the cap as it was stated do not
/// raise the design value.
fn bound(computed: &Computed, fractiles: Fractiles, out: &mut Prediction) {
    let factor = |fractile: f64| libm::exp(fractile.clamp(-FURTHEST, FURTHEST));
    let estimate = computed.estimate();
    let upper = Estimate { uncapped: estimate.uncapped * factor(fractiles.upper), ..estimate };
    out.design = Some(estimate.value().min(computed.plain.cap) * factor(fractiles.design));
    out.characteristic = Some(estimate.value() * factor(fractiles.lower));
    out.lower90 = out.characteristic;
    let is_capped = !computed.case.calculator().tests_may_exceed_cap;
    out.upper90 = Some(if is_capped { upper.value() } else { upper.uncapped });
}

/// Says why hardly anything is left of an estimate, which one slip among a few tests can cause.
fn warn_of_a_tiny_design_value(out: &mut Prediction) {
    if !out.outside && out.design.is_some_and(|design| design < TINY_SHARE * out.estimate) {
        let message = "The design value is under a tenth of the estimate, because its tests are \
                       few or scatter widely. Check the lowest for a slip, and add more.";
        out.warnings.push(Remark::new("model", message));
    }
}

/// What was assumed for the inputs that a case leaves out.
fn defaults(case: &Case, system: System) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for (place, input) in case.calculator().inputs.iter().enumerate() {
        match input.need {
            _ if case.is_given(place) => {}
            Need::Default(value) => {
                let message = format!("Taken as {}.", input.show(value, system));
                remarks.push(Remark::new(input.name, message));
            }
            Need::Optional(assumed) if !assumed.is_empty() => {
                remarks.push(Remark::new(input.name, assumed));
            }
            _ => {}
        }
    }
    remarks
}

/// The published values whose spread stands in for an interval, where no tests give one.
fn band(calculator: &Calculator, evidence: Evidence) -> Vec<String> {
    let means = calculator.formulas.iter().filter(|formula| formula.role == Role::Mean);
    match calculator.band {
        _ if evidence == Evidence::Tests => Vec::new(),
        Some(ends) => ends.map(String::from).into(),
        None => means.map(|formula| calculator.capped(formula.name)).collect(),
    }
}

/// A digest of the weights, of `texts`, and of every step and formula that those rest on.
fn version(estimator: &Estimator, texts: &[String]) -> u32 {
    let mut digest = crate::numerics::CRC32.digest_with_initial(estimator.checksum);
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    let steps = estimator.calculator.steps_behind(&texts);
    for text in texts.iter().copied().chain(steps.iter().map(|(step, _)| step.expr)) {
        digest.update(text.as_bytes());
    }
    digest.finalize()
}
