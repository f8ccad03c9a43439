use std::collections::VecDeque;

use super::vector::{add_scaled, dot};
use crate::progress::Progress;
use crate::{Error, Result};

/// The number of past steps from which curvature is estimated.
const MEMORY: usize = 12;
/// The search ends when a step gains less than this share of the value.
const TOLERANCE: f64 = 1e-8;

/// Past steps, each with its change of the gradient. The latest comes first.
type History = VecDeque<[Vec<f64>; 2]>;

/// The lowest point that [`minimise`] found.
#[derive(Debug, Clone, PartialEq)]
pub struct Minimum {
    /// The point.
    pub point: Vec<f64>,
    /// The objective there.
    pub value: f64,
    /// The objective's gradient there.
    pub gradient: Vec<f64>,
}

/// Minimises a smooth function within `bounds` (low, high; they may be infinite) by projected
/// L-BFGS.
///
/// `objective` returns the value at a point and writes the gradient to its second argument, which
/// starts as zeros. Where it is undefined it returns infinity or NaN, and the search backs away.
pub fn minimise(
    objective: impl FnMut(&[f64], &mut [f64]) -> f64,
    start: &[f64],
    bounds: &[(f64, f64)],
    iterations: usize,
    progress: Progress,
) -> Result<Minimum> {
    descend(objective, start, bounds, iterations, 0.0, &mut History::new(), progress)
}

/// Like [`minimise`], for a costly `objective` that a cheap `rough` one resembles. The search
/// starts from the rough minimum and its curvature, and ends when a step gains less than
/// `least_gain`.
pub fn minimise_from_rough(
    rough: impl FnMut(&[f64], &mut [f64]) -> f64,
    objective: impl FnMut(&[f64], &mut [f64]) -> f64,
    start: &[f64],
    bounds: &[(f64, f64)],
    iterations: usize,
    least_gain: f64,
    progress: Progress,
) -> Result<Minimum> {
    let history = &mut History::new();
    let near = descend(rough, start, bounds, iterations, 0.0, history, progress.part(0, 4))?;
    descend(objective, &near.point, bounds, iterations, least_gain, history, progress.rest(1, 4))
}

fn descend(
    mut objective: impl FnMut(&[f64], &mut [f64]) -> f64,
    start: &[f64],
    bounds: &[(f64, f64)],
    iterations: usize,
    least_gain: f64,
    history: &mut History,
    progress: Progress,
) -> Result<Minimum> {
    let mut visit =
        |mut point: Vec<f64>| {
            point.iter_mut().zip(bounds).for_each(|(x, &(low, high))| *x = x.max(low).min(high));
            let mut gradient = vec![0.0; point.len()];
            let value = objective(&point, &mut gradient);
            (value.is_finite() && gradient.iter().all(|slope| slope.is_finite()))
                .then_some(Minimum { point, value, gradient })
        };
    let mut best = visit(start.to_vec())
        .ok_or_else(|| Error::refused("The model cannot be fitted to these numbers."))?;
    for iteration in 0..iterations {
        progress.step(iteration, iterations)?;
        let Some(next) = search_line(&mut visit, &best, &direction(&best, bounds, history)) else {
            if history.is_empty() {
                break;
            }
            history.clear();
            continue;
        };
        let settled =
            best.value - next.value <= least_gain.max(TOLERANCE * next.value.abs().max(1.0));
        history.truncate(MEMORY - 1);
        history.push_front([
            difference(&next.point, &best.point),
            difference(&next.gradient, &best.gradient),
        ]);
        best = next;
        if settled {
            break;
        }
    }
    Ok(best)
}

fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

/// The quasi-Newton step in the variables that no bound holds.
fn direction(at: &Minimum, bounds: &[(f64, f64)], history: &History) -> Vec<f64> {
    let held = |i: usize| {
        if at.gradient[i] > 0.0 { at.point[i] <= bounds[i].0 } else { at.point[i] >= bounds[i].1 }
    };
    let free = |values: &[f64]| -> Vec<f64> {
        (0..values.len()).map(|i| if held(i) { 0.0 } else { values[i] }).collect()
    };
    let mut direction = free(&at.gradient);
    let mut used = Vec::new();
    for [step, change] in history {
        let (step, change) = (free(step), free(change));
        let curvature = dot(&step, &change);
        if curvature > 1e-12 * dot(&change, &change) {
            let share = dot(&step, &direction) / curvature;
            add_scaled(&mut direction, -share, &change);
            used.push((step, change, curvature, share));
        }
    }
    let scale = match used.first() {
        Some((_, change, curvature, _)) => curvature / dot(change, change),
        None => 1.0 / dot(&direction, &direction).sqrt().max(1e-12),
    };
    direction.iter_mut().for_each(|value| *value *= scale);
    for (step, change, curvature, share) in used.iter().rev() {
        let correction = share - dot(change, &direction) / curvature;
        add_scaled(&mut direction, correction, step);
    }
    direction.iter().map(|value| -value).collect()
}

/// A point along `direction` that meets the weak Wolfe conditions, or at least is lower.
fn search_line(
    visit: &mut impl FnMut(Vec<f64>) -> Option<Minimum>,
    from: &Minimum,
    direction: &[f64],
) -> Option<Minimum> {
    if dot(&from.gradient, direction) >= 0.0 {
        return None;
    }
    let (mut length, mut backed_off, mut found) = (1.0, false, None::<Minimum>);
    for _ in 0..16 {
        let mut point = from.point.clone();
        add_scaled(&mut point, length, direction);
        let lower = visit(point).and_then(|trial| {
            let step = difference(&trial.point, &from.point);
            let slope = dot(&from.gradient, &step);
            let enough = trial.value < found.as_ref().unwrap_or(from).value
                && trial.value <= from.value + 1e-4 * slope;
            enough.then(|| (dot(&trial.gradient, &step) >= 0.9 * slope, trial))
        });
        match lower {
            Some((flatter, trial)) if flatter || backed_off => return Some(trial),
            Some((_, trial)) => (length, found) = (length * 3.0, Some(trial)),
            None if found.is_some() => break,
            None => (length, backed_off) = (length * 0.3, true),
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rosenbrock(x: &[f64], gradient: &mut [f64]) -> f64 {
        let (a, b) = (1.0 - x[0], x[1] - x[0] * x[0]);
        gradient.copy_from_slice(&[-2.0 * a - 400.0 * x[0] * b, 200.0 * b]);
        a * a + 100.0 * b * b
    }

    #[test]
    fn finds_the_foot_of_rosenbrocks_valley_and_respects_a_bound() {
        for (high, expected) in [(f64::INFINITY, [1.0, 1.0]), (0.5, [0.5, 0.25])] {
            let found = minimise(
                rosenbrock,
                &[-1.2, 1.0],
                &[(-5.0, high), (-5.0, 5.0)],
                80,
                Progress::silent(),
            )
            .unwrap();
            assert!(
                difference(&found.point, &expected).iter().all(|error| error.abs() < 1e-3),
                "{found:?}"
            );
        }
    }

    #[test]
    fn stops_when_cancelled_or_undefined() {
        let bounds = [(-5.0, 5.0); 2];
        assert_eq!(
            minimise(rosenbrock, &[0.0; 2], &bounds, 9, Progress::new(&|_| false)),
            Err(Error::Cancelled)
        );
        assert!(minimise(|_, _| f64::NAN, &[0.0; 2], &bounds, 9, Progress::silent()).is_err());
    }
}
