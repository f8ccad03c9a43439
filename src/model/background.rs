//! A model's own background: weighted cluster centres, none of which is a row of its data.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::measured::Tests;
use crate::Result;
use crate::calculator::{Calculator, Case};
use crate::error::intact;
use crate::inputs::{Kind, Need};
use crate::learners::members;
use crate::number::rounded;
use crate::numerics::{Columns, Rng, kmeans, stats};
use crate::shapley::{Background, same};

const CENTRES: usize = 64;
/// The fewest different specimens behind a centre.
const SPECIMENS: usize = 3;
/// The number of cases in a background that is made round the worked example.
const MADE_CASES: usize = 16;
/// The most by which their numbers differ from the example's, as a ratio.
const MADE_WITHIN: f64 = 1.5;

/// Stored by input name, so that a model still opens after its calculator gains an input.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Centres {
    weights: Vec<f64>,
    inputs: IndexMap<String, Vec<Option<f64>>>,
}

/// The rows in each cluster.
type Clusters = Vec<Vec<usize>>;

impl Centres {
    /// Clusters the inputs of `tests`.
    pub fn of(tests: &Tests, seed: u64) -> Self {
        let (calculator, inputs, specimens) =
            (tests.calculator(), tests.inputs(), tests.specimens());
        let scaled = scaled(&inputs);
        let wanted = (members(&specimens).len() / SPECIMENS).clamp(1, CENTRES);
        let is_a_test = |rows: &Vec<usize>| {
            let centre = centre(calculator, &inputs, rows);
            let matches =
                |&row: &usize| inputs.row(row).iter().zip(&centre).all(|(&a, &b)| same(a, b));
            rows.iter().any(matches)
        };
        // Small clusters are dissolved, so ask for more until enough remain.
        let (mut clusters, mut best) = (Clusters::new(), (false, 0));
        for asked in wanted..=2 * wanted {
            let found = large_clusters(&scaled, &specimens, asked, seed);
            let merit = (!found.iter().any(is_a_test), found.len());
            if found.len() <= wanted && merit > best {
                (clusters, best) = (found, merit);
            }
            if best == (true, wanted) {
                break;
            }
        }
        let centres: Vec<Vec<f64>> =
            clusters.iter().map(|rows| centre(calculator, &inputs, rows)).collect();
        Self::new(calculator, &centres, clusters.iter().map(|rows| rows.len() as f64).collect())
    }

    /// Computed cases round a calculator's worked example, for one that ships no trained model.
    pub fn round_example(calculator: &'static Calculator) -> Self {
        let mut rng = Rng::new(1);
        let cases: Vec<Case> = (0..MADE_CASES).map(|_| varied(calculator, &mut rng)).collect();
        Self::new(calculator, &cases, vec![1.0; MADE_CASES])
    }

    fn new(calculator: &Calculator, rows: &[impl AsRef<[f64]>], weights: Vec<f64>) -> Self {
        let mut inputs = IndexMap::new();
        for (place, input) in calculator.inputs.iter().enumerate() {
            let values = rows.iter().map(|row| row.as_ref()[place]);
            let values: Vec<_> = values.map(|value| (!value.is_nan()).then_some(value)).collect();
            if !input.check_only && values.iter().any(Option::is_some) {
                inputs.insert(input.name.into(), values);
            }
        }
        Self { weights, inputs }
    }

    /// Whether any centre has a value for the input called `name`.
    pub fn has(&self, name: &str) -> bool {
        self.inputs.contains_key(name)
    }

    pub fn for_calculator(&self, calculator: &Calculator) -> Result<Background> {
        let count = self.weights.len();
        intact(
            count <= CENTRES && self.inputs.values().all(|values| values.len() == count),
            "its background is ragged",
        )?;
        let mut rows = Columns::zeros(count, calculator.inputs.len());
        for (index, input) in calculator.inputs.iter().enumerate() {
            let stored = self.inputs.get(input.name);
            let default = if let Need::Default(value) = input.need { value } else { f64::NAN };
            for (row, value) in rows.column_mut(index).iter_mut().enumerate() {
                *value = stored.and_then(|values| values[row]).unwrap_or(default);
            }
        }
        Background::weighted(rows, self.weights.clone())
    }
}

/// The worked example with each of its numbers moved at random, as far as the case stays valid.
fn varied(calculator: &'static Calculator, rng: &mut Rng) -> Case {
    let mut case = calculator.example();
    for input in &calculator.inputs {
        if let (Some(value), Kind::Number | Kind::Strength) = (input.example, input.kind) {
            let moved = value * libm::pow(MADE_WITHIN, rng.between(-1.0, 1.0));
            case = case.with(input.name, rounded(moved, 3)).unwrap_or(case);
        }
    }
    case
}

/// Clusters `scaled` into `asked` parts, and hands the rows of each part that has too few different
/// `specimens` to the nearest other.
fn large_clusters(scaled: &Columns, specimens: &[u32], asked: usize, seed: u64) -> Clusters {
    let found = kmeans(scaled, &vec![1.0; scaled.rows()], asked, seed);
    let assignment: Vec<u32> = found.assignment.iter().map(|&cluster| cluster as u32).collect();
    let is_large = |rows: &Vec<usize>| {
        rows.iter().map(|&row| specimens[row]).collect::<BTreeSet<_>>().len() >= SPECIMENS
    };
    let (mut kept, small): (Clusters, Clusters) =
        members(&assignment).into_iter().partition(is_large);
    for row in small.into_iter().flatten() {
        let gap = |rows: &Vec<usize>| {
            let centre = found.centres.row(found.assignment[rows[0]]);
            scaled.row(row).iter().zip(centre).map(|(x, at)| (x - at).powi(2)).sum::<f64>()
        };
        match kept.iter_mut().min_by(|a, b| gap(a).total_cmp(&gap(b))) {
            Some(nearest) => nearest.push(row),
            None => kept.push(vec![row]),
        }
    }
    kept
}

/// The middle of each input over `rows`, or NaN where all leave it absent.
fn centre(calculator: &Calculator, inputs: &Columns, rows: &[usize]) -> Vec<f64> {
    let mut centre = Vec::new();
    for (place, input) in calculator.inputs.iter().enumerate() {
        let mut present: Vec<f64> = rows.iter().map(|&row| inputs.get(row, place)).collect();
        present.retain(|value| !value.is_nan());
        centre.push(middle(input.kind, &stats::sorted(&present)));
    }
    centre
}

/// The median of counts and choices, else the mean, which is geometric where it can be.
fn middle(kind: Kind, sorted: &[f64]) -> f64 {
    let Some(&least) = sorted.first() else { return f64::NAN };
    match kind {
        Kind::Count | Kind::Choice(_) => sorted[sorted.len() / 2],
        _ if least > 0.0 => {
            let logarithms: Vec<f64> = sorted.iter().copied().map(libm::log).collect();
            rounded(libm::exp(stats::mean(&logarithms)), 5)
        }
        _ => rounded(stats::mean(sorted), 5),
    }
}

/// Each input in standard deviations, of its logarithm where it is positive. Absent values sit at
/// the mean.
fn scaled(inputs: &Columns) -> Columns {
    let mut scaled = inputs.clone();
    for index in 0..scaled.width() {
        let column = scaled.column_mut(index);
        if !column.iter().any(|&value| value <= 0.0) {
            column.iter_mut().for_each(|value| *value = libm::log(*value));
        }
        let present: Vec<f64> = column.iter().copied().filter(|value| !value.is_nan()).collect();
        let (mean, sd) = (stats::mean(&present), stats::sd(&present));
        let varies = !stats::is_constant(&present);
        for value in column {
            *value = if varies && !value.is_nan() { (*value - mean) / sd } else { 0.0 };
        }
    }
    scaled
}
