//! Site calibration: a few tests made on the job settle the programme effect that a model cannot know.

use super::scatter::{CHARACTERISTIC, DESIGN, Levels, small_sample_factor, spread};
use super::{Evidence, Model, Remark, Tests};
use crate::calculator::Case;
use crate::inputs::Kind;
use crate::number::significant;
use crate::numerics::stats;
use crate::{Error, Result};

/// The most tests in one calibration. More are better spent on training.
const MAX_TESTS: usize = 200;
/// How many tests' worth of belief the scatter within other programmes carries. It varies much between them.
const PRIOR_FREEDOM: f64 = 4.0;
/// The change in the inputs, as the logarithm of a ratio, over which a model's misfit at a site stays alike.
const REACH: f64 = 0.5;
/// EN 1990 allows no smaller coefficient of variation when it is taken from the tests alone.
const LEAST_SCATTER: f64 = 0.1;
/// A test is suspect if it is this many times above or below the others, as a ratio to its estimate.
const SUSPECT_AMONG_OTHERS: f64 = 2.0;
/// It is also suspect if it is this many times above or below its estimate.
const SUSPECT_ALONE: f64 = 4.0;

/// What a site's tests say about a model.
#[derive(Debug, Clone)]
pub struct Calibration {
    /// What every estimate is multiplied by.
    pub factor: f64,
    /// The standard deviation of ln(test / estimate) at the site, if there are tests enough to give one.
    pub scatter: Option<f64>,
    /// The tests, in the order given.
    pub tests: Vec<SiteTest>,
    /// What the model's own programmes say, unless all comes from the site's tests.
    prior: Option<Prior>,
    design: bool,
}

/// One test of a [`Calibration`].
#[derive(Debug, Clone, PartialEq)]
pub struct SiteTest {
    /// Its inputs.
    pub case: Case,
    /// Its result.
    pub measured: f64,
    /// The estimate for it before calibration.
    pub before: f64,
    /// Why it looks like a typing slip, if it does.
    pub suspect: Option<String>,
    /// Whether it counts. A suspect test that would raise the estimate does not; one that would lower it does.
    pub used: bool,
}

#[derive(Debug, Clone, Copy)]
struct Prior {
    /// The variances within a programme, rescaled by the site's tests.
    levels: Levels,
    /// The logarithm of the ratio of the mean to the median. The site's own scatter must not raise it.
    lift: f64,
    /// The variance that is left in the site's level.
    doubt: f64,
    /// The mean likeness of the tests to each other.
    likeness: f64,
    /// Student's t for the design value and for the characteristic value.
    fractiles: [f64; 2],
}

impl Model {
    /// This model, moved to a site by tests made there. Any earlier calibration is replaced.
    pub fn calibrated(&self, site: &Tests) -> Result<Self> {
        if !(1..=MAX_TESTS).contains(&site.len()) {
            return Err(Error::refused(format!(
                "A calibration takes 1 to {MAX_TESTS} tests, not {}.",
                site.len()
            )));
        }
        let plain = self.uncalibrated();
        let tests = screen(&plain, site)?;
        let errors: Vec<f64> =
            used(&tests).map(|test| libm::log(test.measured / test.before)).collect();
        if errors.is_empty() {
            return Err(Error::refused(format!(
                "Every test is more than {SUSPECT_ALONE} times its estimate. Check that the results are in {}.",
                self.calculator().result.unit.symbol()
            )));
        }
        // A published reduction that no test has checked gives no design value, whatever the site's tests say.
        let checked = self.evidence() == Evidence::Tests || self.calculator().factor.is_none();
        let levels = self.0.description.scatter.and_then(|scatter| scatter.levels);
        let (factor, scatter, prior) = match levels.filter(|_| self.evidence() == Evidence::Tests) {
            Some(levels) => {
                let (level, prior) = Prior::update(levels, &tests, &errors);
                let within = prior.levels.misfit + prior.levels.repeat;
                (libm::exp(level + prior.lift), Some(within.sqrt()), Some(prior))
            }
            None => (
                libm::exp(stats::mean(&errors)),
                (errors.len() >= 3).then(|| stats::sd(&errors).max(LEAST_SCATTER)),
                None,
            ),
        };
        let design = checked && (prior.is_some() || errors.len() >= 4);
        Ok(Self(plain.0, Some(Calibration { factor, scatter, tests, prior, design }.into())))
    }

    /// This model without its site calibration.
    pub fn uncalibrated(&self) -> Self {
        Self(self.0.clone(), None)
    }

    /// Its site calibration, if it has one.
    pub fn calibration(&self) -> Option<&Calibration> {
        self.1.as_deref()
    }
}

/// Sets each test beside its estimate, and marks those that look like slips.
fn screen(model: &Model, site: &Tests) -> Result<Vec<SiteTest>> {
    let estimate = |(index, prediction): (usize, Result<super::Prediction>)| {
        prediction
            .map(|given| given.estimate)
            .map_err(|cause| Error::refused(format!("Test {}: {cause}", index + 1)))
    };
    let before: Vec<f64> = model
        .predict_all(site.cases())
        .into_iter()
        .enumerate()
        .map(estimate)
        .collect::<Result<_>>()?;
    let ratios: Vec<f64> =
        site.measured().iter().zip(&before).map(|(test, estimate)| test / estimate).collect();
    let usual = stats::quantile(&ratios, 0.5);
    let test = |(index, &ratio): (usize, &f64)| {
        let off = |against: f64, limit: f64| (ratio / against).max(against / ratio) > limit;
        // Among one or two tests nothing tells which is the odd one, so the estimate decides.
        let against = match ratios.len() {
            _ if off(1.0, SUSPECT_ALONE) => Some(1.0),
            3.. if off(usual, SUSPECT_AMONG_OTHERS) && off(1.0, usual.max(1.0 / usual)) => {
                Some(usual)
            }
            _ => None,
        };
        let used = against.is_none_or(|against| ratio < against);
        let suspect = against.map(|_| {
            let fate = if used { "It is counted, to be safe" } else { "It is left out" };
            format!(
                "Test {} is {} times its estimate, which looks like a typing slip. {fate}.",
                index + 1,
                significant(ratio, 2)
            )
        });
        SiteTest {
            case: site.cases()[index].clone(),
            measured: site.measured()[index],
            before: before[index],
            suspect,
            used,
        }
    };
    Ok(ratios.iter().enumerate().map(test).collect())
}

fn used(tests: &[SiteTest]) -> impl Iterator<Item = &SiteTest> + Clone {
    tests.iter().filter(|test| test.used)
}

/// The squared distance between two cases, in logarithms of ratios. Another choice counts as 1.
fn distance(a: &Case, b: &Case) -> f64 {
    let inputs = a.calculator().inputs.iter().zip(a.values().iter().zip(b.values()));
    let gap = inputs.map(|(input, (&a, &b))| match input.kind {
        _ if a == b || a.is_nan() || b.is_nan() => 0.0,
        Kind::Choice(_) => 1.0,
        _ if a > 0.0 && b > 0.0 => libm::log(a / b).powi(2),
        _ => 1.0,
    });
    gap.sum()
}

/// The mean correlation between the model's misfit at `case` and at the tests.
fn likeness(case: &Case, tests: &[SiteTest]) -> f64 {
    let each =
        used(tests).map(|test| libm::exp(-distance(case, &test.case) / (2.0 * REACH * REACH)));
    each.sum::<f64>() / used(tests).count() as f64
}

impl Prior {
    /// The site's level and what is known after the tests, by the normal and inverse chi-squared update.
    fn update(levels: Levels, tests: &[SiteTest], errors: &[f64]) -> (f64, Self) {
        let (count, mean) = (errors.len() as f64, stats::mean(errors));
        let likeness = used(tests).map(|test| likeness(&test.case, tests)).sum::<f64>() / count;
        let squares: f64 = errors.iter().map(|error| (error - mean).powi(2)).sum();
        let expected =
            levels.repeat + levels.misfit * (1.0 - likeness) * count / (count - 1.0).max(1.0);
        let freedom = PRIOR_FREEDOM + count - 1.0;
        // A variance under Student's t is wider than its scale, so the prior's scale lies below the pooled variance.
        let scale = (PRIOR_FREEDOM - 1.0 + squares / expected) / freedom;
        let (misfit, repeat) = (scale * levels.misfit, scale * levels.repeat);
        // The tests' mean error is the programme's level, the misfit that they share, and what is theirs alone.
        let shared = if count > 1.0 { (count * likeness - 1.0) / (count - 1.0) } else { 1.0 };
        let trust = (levels.between + misfit * shared)
            / (levels.between + misfit * likeness + repeat / count);
        let prior = Self {
            levels: Levels { misfit, repeat, ..levels },
            lift: (levels.misfit + levels.repeat) * scale.min(1.0) / 2.0,
            doubt: trust * repeat / count,
            likeness,
            fractiles: [DESIGN, CHARACTERISTIC]
                .map(|share| stats::student_quantile(share, freedom)),
        };
        (levels.mean + trust * (mean - levels.mean), prior)
    }
}

impl Calibration {
    /// The number of tests that count.
    pub fn count(&self) -> usize {
        used(&self.tests).count()
    }

    /// Whether a design value may be given.
    pub(super) fn gives_design(&self) -> bool {
        self.design
    }

    /// The design, 5 % and 95 % fractiles of ln(test / estimate), for a case that is `outside` the model's ranges.
    pub(super) fn fractiles(&self, case: &Case, outside: f64) -> Option<[f64; 3]> {
        if let Some(Prior { levels, lift, doubt, likeness: among, fractiles }) = self.prior {
            let misfit = levels.misfit * (1.0 - 2.0 * likeness(case, &self.tests) + among).max(0.0);
            let [design, lower] = fractiles
                .map(|fractile| fractile * spread(levels.repeat + misfit + doubt, outside));
            return Some([design - lift, lower - lift, (-lower - lift).max(0.0)]);
        }
        let spread = spread(self.scatter?.powi(2), outside + self.gap(case));
        let [design, lower] = [DESIGN, CHARACTERISTIC]
            .map(|share| -small_sample_factor(share, self.count()) * spread);
        Some([design, lower, -lower])
    }

    /// The squared distance from `case` to the nearest test.
    fn gap(&self, case: &Case) -> f64 {
        used(&self.tests).map(|test| distance(case, &test.case)).fold(f64::INFINITY, f64::min)
    }

    /// Whether all that is known of the scatter comes from tests that are unlike `case`.
    pub(super) fn is_far_from(&self, case: &Case) -> bool {
        self.prior.is_none() && self.gap(case) > REACH * REACH
    }

    /// The warnings that go with every result.
    pub(super) fn warnings(&self, case: &Case) -> impl Iterator<Item = Remark> {
        let far = self
            .is_far_from(case)
            .then(|| "This case is unlike the site's tests, so they say little about it.".into());
        let few =
            self.scatter.is_none().then(|| "An interval needs at least three site tests.".into());
        let suspects = self.tests.iter().filter_map(|test| test.suspect.clone().map(Into::into));
        suspects.chain(far).chain(few).map(|message| Remark { field: "calibration", message })
    }

    /// The remark that goes with every result.
    pub(super) fn note(&self) -> Remark {
        let (count, factor) = (self.count(), significant(self.factor, 3));
        let message = format!(
            "Multiplied by {factor}, from {count} site test{}.",
            if count == 1 { "" } else { "s" }
        );
        Remark { field: "calibration", message: message.into() }
    }
}
