//! Bayesian optimisation of a learner's settings.

mod space;
mod surrogate;

use space::Space;
pub use space::usual_values;
use surrogate::Surrogate;

use super::validation::held_out_rmse;
use super::{Dataset, Learner};
use crate::numerics::Rng;
use crate::progress::Progress;
use crate::{Error, Result};

/// The most trials of one search.
const MAX_TRIALS: usize = 500;
/// The points among which each trial is chosen.
const CANDIDATES: usize = 400;

struct Trial {
    point: Vec<f64>,
    learner: Learner,
    rmse: f64,
}

/// The settings, out of at most `trials`, with the least error on folds of whole groups of `data`.
///
/// The first trial is `learner` itself, and the next few are random. Each later one has the
/// greatest expected improvement under a Gaussian process of the errors so far.
pub fn tune(
    learner: &Learner,
    data: &Dataset,
    trials: usize,
    seed: u64,
    progress: Progress,
) -> Result<Learner> {
    learner.admit(data)?;
    super::settings::within("tune", trials, 0..=MAX_TRIALS)?;
    if trials < 2 {
        return Ok(learner.clone());
    }
    let (space, mut rng) = (Space::around(learner), Rng::new(seed));
    let rmse = held_out_rmse(learner, data, seed, progress.part(0, trials))?;
    let (mut tried, mut best) =
        (vec![Trial { point: space.start(), learner: learner.clone(), rmse }], 0);
    for trial in 1..trials {
        let candidates =
            ranked_candidates(&tried, &tried[best], trial > (trials / 4).clamp(3, 12), &mut rng);
        let mut learners =
            candidates.into_iter().filter_map(|point| Some((space.learner(&point)?, point)));
        let Some((learner, point)) =
            learners.find(|(new, _)| tried.iter().all(|old| old.learner != *new))
        else {
            break;
        };
        let rmse = match held_out_rmse(&learner, data, seed, progress.part(trial, trials)) {
            Ok(rmse) if rmse.is_finite() => rmse,
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            // Settings that cannot be trained count as the worst so far.
            _ => tried.iter().map(|old| old.rmse).fold(0.0, f64::max),
        };
        if rmse < tried[best].rmse {
            best = trial;
        }
        tried.push(Trial { point, learner, rmse });
    }
    Ok(tried.swap_remove(best).learner)
}

/// Points of the unit cube to try next: random ones, or if `guided`, the most promising first.
fn ranked_candidates(tried: &[Trial], best: &Trial, guided: bool, rng: &mut Rng) -> Vec<Vec<f64>> {
    let draw = |index: usize| -> Vec<f64> {
        let near = guided && index.is_multiple_of(2);
        best.point
            .iter()
            .map(|at| if near { (at + 0.15 * rng.normal()).clamp(0.0, 1.0) } else { rng.uniform() })
            .collect()
    };
    let candidates: Vec<Vec<f64>> = (0..CANDIDATES).map(draw).collect();
    let points: Vec<&[f64]> = tried.iter().map(|trial| &trial.point[..]).collect();
    let losses: Vec<f64> = tried.iter().map(|trial| libm::log(trial.rmse.max(1e-300))).collect();
    let Some(surrogate) = guided.then(|| Surrogate::fit(&points, &losses)).flatten() else {
        return candidates;
    };
    let mut scored: Vec<_> = candidates
        .into_iter()
        .map(|point| (surrogate.expected_improvement(&point), point))
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, point)| point).collect()
}
