//! Site calibration: a few tests made on the job settle the programme effect that a model cannot
//! know. Any test can lower a result. Only tests that are like the case can raise it.

mod interval;
mod level;
mod likeness;
mod screen;
mod view;

pub use screen::{SiteTest, Standing};
pub(super) use view::SiteView;

use interval::Pooled;
use level::Level;
use likeness::{Ruler, correlation};

use super::estimator::{Estimate, SiteFactors};
use super::guards::{self, LEAST_SCATTER};
use super::input_set::InputSet;
use super::measured::Tests;
use super::scatter::Levels;
use crate::calculator::Case;
use crate::numerics::{Columns, stats};
use crate::{Error, Result};

/// The most tests in one calibration. More are better spent on training.
const MAX_TESTS: usize = 200;
/// Below this onset the site's factor fades out, since the mechanics is exact where that is 0.
const FULL_ONSET: f64 = 0.2;

/// What a site's tests say about a model.
#[derive(Debug, Clone)]
pub struct Calibration {
    /// The tests, in the order given.
    pub tests: Vec<SiteTest>,
    /// The version of the calibrated model.
    pub(super) version: u32,
    ruler: Ruler,
    uncapped: Level,
    cap: Level,
    /// The share of the tests' mean error that is taken as the site's own.
    trust: f64,
    /// The variance of the tests' errors.
    variance: f64,
    /// Their scatter together with what the model's own programmes showed, if it had enough.
    pooled: Option<Pooled>,
}

/// What an uncalibrated model says of a site's tests.
pub(super) struct Baseline {
    pub version: u32,
    pub estimates: Vec<Estimate>,
    /// Whether each test lies outside the model's ranges.
    pub outside: Vec<bool>,
    /// How its own programmes scattered, if it had enough of them.
    pub levels: Option<Levels>,
    /// The inputs that only the cap reads. Only a test above the cap raises that, so they are no
    /// part of a likeness.
    pub cap_inputs: InputSet,
}

impl Calibration {
    pub(super) fn new(baseline: &Baseline, site: &Tests) -> Result<Self> {
        if !(1..=MAX_TESTS).contains(&site.len()) {
            return Err(Error::refused(format!(
                "A calibration takes 1 to {MAX_TESTS} tests, not {}.",
                site.len()
            )));
        }
        let tests = screened(baseline, site)?;
        let ruler = Ruler::new(site.calculator(), baseline.cap_inputs);
        let level = |part: fn(&Estimate) -> f64| {
            let pairs = tests.iter().zip(&baseline.estimates);
            let errors: Vec<f64> = pairs.map(|(test, parts)| error_of(test, part(parts))).collect();
            Level::new(&errors, |place| !baseline.outside[place])
        };
        let (uncapped, cap) = (level(|parts| parts.uncapped), level(|parts| parts.cap));

        let credible = credible(&tests);
        let errors: Vec<f64> =
            credible.iter().map(|it| libm::log(it.measured / it.before)).collect();
        let variance = stats::sd(&errors).max(LEAST_SCATTER).powi(2);
        let (mut trust, mut pooled) = (1.0, None);
        if let Some(levels) = baseline.levels {
            let all: Vec<&SiteTest> = tests.iter().collect();
            trust = interval::trust(levels, tests.len(), mean_likeness(&ruler, &all));
            pooled = Some(Pooled::new(levels, &errors, mean_likeness(&ruler, &credible)));
        }
        let version = version(baseline.version, &tests);
        Ok(Self { tests, version, ruler, uncapped, cap, trust, variance, pooled })
    }

    /// Its tests as a table, to calibrate another model on.
    pub fn table(&self) -> Result<Tests> {
        let mut table = Tests::new(self.tests[0].case.calculator());
        for test in &self.tests {
            table.push_numbered(test.number, test.case.clone(), test.measured, "")?;
        }
        Ok(table)
    }

    /// What the estimate for a row of input values is multiplied by, which is `before` without it.
    pub(super) fn factors(&self, values: &[f64], before: Estimate) -> SiteFactors {
        self.factors_at(&self.distances(values), before)
    }

    /// The estimate for each row of `inputs`, whose estimates are `before` without it.
    pub(super) fn estimates(&self, inputs: &Columns, before: &[Estimate]) -> Vec<f64> {
        let after =
            |(row, &own): (usize, &Estimate)| own.times(self.factors(&inputs.row(row), own));
        before.iter().enumerate().map(after).map(Estimate::value).collect()
    }

    /// How it bears on a case, whose estimate is `before` without it.
    pub(super) fn view<'a>(&'a self, case: &'a Case, before: Estimate) -> SiteView<'a> {
        SiteView::new(self, case, before)
    }

    fn distances(&self, values: &[f64]) -> Vec<f64> {
        self.tests.iter().map(|test| self.ruler.distance(values, &test.case)).collect()
    }

    fn factors_at(&self, distances: &[f64], before: Estimate) -> SiteFactors {
        let share = if before.is_untested { 1.0 } else { (before.onset / FULL_ONSET).min(1.0) };
        let factor = |level: &Level| libm::exp(share * self.trust * level.at(distances));
        // Where single tests may exceed the cap, their doing so does not raise it.
        let is_cap_exact = self.tests[0].case.calculator().tests_may_exceed_cap;
        let cap = if is_cap_exact { factor(&self.cap).min(1.0) } else { factor(&self.cap) };
        SiteFactors { uncapped: factor(&self.uncapped), cap }
    }
}

/// Sets each test beside its estimate, and refuses results that are in another unit.
fn screened(baseline: &Baseline, site: &Tests) -> Result<Vec<SiteTest>> {
    let pairs = site.measured().iter().zip(&baseline.estimates);
    let ratios: Vec<f64> = pairs.map(|(test, estimate)| test / estimate.value()).collect();
    guards::refuse_unit_slip(site, &ratios)?;
    let test = |row: usize| SiteTest {
        number: site.number(row),
        case: site.cases()[row].clone(),
        measured: site.measured()[row],
        before: baseline.estimates[row].value(),
        standing: match baseline.outside[row] {
            true => Standing::Outside,
            false => Standing::among(ratios[row], &ratios),
        },
    };
    Ok((0..site.len()).map(test).collect())
}

/// A test's error against one `part` of its estimate. A low test lowers both parts, since it may
/// have failed either way. A high one raises only a part that it exceeded.
fn error_of(test: &SiteTest, part: f64) -> f64 {
    let exceeded = libm::log(test.measured / part).max(0.0);
    libm::log(test.measured / test.before).min(exceeded)
}

/// The tests that show the site's scatter: those that are not suspiciously high, if there are any.
fn credible(tests: &[SiteTest]) -> Vec<&SiteTest> {
    let (high, others): (Vec<_>, Vec<_>) =
        tests.iter().partition(|test| test.standing == Standing::SuspectHigh);
    if others.is_empty() { high } else { others }
}

/// The mean correlation of the model's misfit over all pairs of tests.
fn mean_likeness(ruler: &Ruler, tests: &[&SiteTest]) -> f64 {
    let mut sum = 0.0;
    for one in tests {
        for other in tests {
            sum += correlation(ruler.distance(one.case.values(), &other.case));
        }
    }
    sum / (tests.len() * tests.len()) as f64
}

fn version(uncalibrated: u32, tests: &[SiteTest]) -> u32 {
    let mut digest = crate::numerics::CRC32.digest_with_initial(uncalibrated);
    for test in tests {
        let inputs = test.case.calculator().inputs.iter().zip(test.case.values());
        for (_, (input, value)) in inputs.enumerate().filter(|&(at, _)| test.case.is_given(at)) {
            digest.update(input.name.as_bytes());
            digest.update(&value.to_le_bytes());
        }
        digest.update(&test.measured.to_le_bytes());
    }
    digest.finalize()
}
