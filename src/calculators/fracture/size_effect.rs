//! The boundary-effect law of Hu and Wittmann, fitted to tests of several sizes.

use serde::Serialize;

use crate::calculator::Status;
use crate::{Error, Result};

/// The lengths that are tried in each pass of the search.
const TRIALS: usize = 64;
/// Each pass narrows the search by half the number of trials.
const PASSES: usize = 6;

/// How the measured fracture energy grows with the ligament. Its constants hold for one concrete
/// only.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct SizeEffect {
    /// The fracture energy of a very large specimen, in N/m.
    #[serde(rename = "GF_limit_N_m")]
    pub limit: f64,
    /// The length at the back face over which the local energy falls to zero, in mm.
    #[serde(rename = "transition_mm")]
    pub transition: f64,
    /// The root mean square of the tests' distances from the law, in N/m.
    #[serde(rename = "rmse_N_m")]
    pub rmse: f64,
    /// The number of tests.
    pub tests: usize,
    /// Reasons for caution.
    pub warnings: Vec<String>,
}

impl SizeEffect {
    /// Where the law was published.
    pub const SOURCE: &str = "Hu and Wittmann";
    /// How far our copy of it was checked.
    pub const STATUS: Status = Status::Unchecked;

    /// The least-squares fit to points of ligament in mm and fracture energy in N/m.
    pub fn fit(tests: &[[f64; 2]]) -> Result<Self> {
        if let Some(at) =
            tests.iter().position(|test| !test.iter().all(|value| (1e-3..1e6).contains(value)))
        {
            return Err(Error::refused(format!(
                "Test {}: the ligament and the fracture energy must be above zero, and below a \
                 million.",
                at + 1
            )));
        }
        let sizes = sizes(tests);
        let [shortest, .., longest] = sizes[..] else {
            return Err(Error::refused(
                "The size effect needs tests of at least two ligaments that differ by 5 %.",
            ));
        };
        let end = tests.iter().fold(longest, |end, [ligament, _]| ligament.max(end));
        let transition = best_transition(tests, end);
        if transition > 0.999 * end {
            return Err(Error::refused(
                "The energy grows as fast as the ligament in all these tests, so they show no \
                 limit. Test larger beams.",
            ));
        }
        let (limit, squares) = fit_limit(tests, transition);
        let checks = [
            (
                sizes.len() == 2,
                "Two sizes fix the two constants and leave nothing to check the law with.",
            ),
            (
                longest < 2.0 * shortest,
                "The ligaments differ by less than a factor of two, so the limit is uncertain.",
            ),
            (
                transition == 0.0,
                "The energy does not grow with the ligament in these tests. The limit is their \
                 mean.",
            ),
            (
                transition > longest / 2.0,
                "The limit lies far above the largest beam's energy, so it is uncertain.",
            ),
        ];
        let warnings =
            checks.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| text.into()).collect();
        Ok(Self {
            limit,
            transition,
            rmse: (squares / tests.len() as f64).sqrt(),
            tests: tests.len(),
            warnings,
        })
    }

    /// The fracture energy, in N/m, that a specimen with this ligament in mm would show.
    pub fn at(&self, ligament: f64) -> f64 {
        self.limit * share(ligament, self.transition)
    }
}

/// The share of the limit that a ligament reaches.
fn share(ligament: f64, transition: f64) -> f64 {
    if ligament > transition {
        1.0 - transition / (2.0 * ligament)
    } else {
        ligament / (2.0 * transition)
    }
}

/// The different ligaments, from the shortest. Those within 5 % of one are of its size.
fn sizes(tests: &[[f64; 2]]) -> Vec<f64> {
    let mut ligaments: Vec<f64> = tests.iter().map(|[ligament, _]| *ligament).collect();
    ligaments.sort_by(f64::total_cmp);
    ligaments.dedup_by(|next, kept| *next < 1.05 * *kept);
    ligaments
}

/// The best limit for a transition, and the sum of squared errors that remains.
fn fit_limit(tests: &[[f64; 2]], transition: f64) -> (f64, f64) {
    let pairs = || tests.iter().map(|&[ligament, energy]| (share(ligament, transition), energy));
    let limit = pairs().map(|(x, y)| x * y).sum::<f64>() / pairs().map(|(x, _)| x * x).sum::<f64>();
    (limit, pairs().map(|(x, y)| (y - limit * x) * (y - limit * x)).sum())
}

/// Searches ever finer grids. Beyond the longest ligament, at `end`, every transition fits equally
/// well.
fn best_transition(tests: &[[f64; 2]], end: f64) -> f64 {
    let (mut low, mut high, mut best) = (0.0, end, 0.0);
    for _ in 0..PASSES {
        let step = (high - low) / TRIALS as f64;
        let trials = (0..=TRIALS)
            .map(|index| low + step * index as f64)
            .map(|at| (at, fit_limit(tests, at).1));
        best = trials.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(best, |(at, _)| at);
        (low, high) = ((best - step).max(0.0), (best + step).min(end));
    }
    if best < 1e-6 * end { 0.0 } else { best }
}
