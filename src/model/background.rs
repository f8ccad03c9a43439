//! A model's own background: weighted cluster centres, none of which is a row of its data.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::calculator::Calculator;
use crate::error::intact;
use crate::inputs::{Input, Kind, Need};
use crate::learners::members;
use crate::number::rounded;
use crate::numerics::{Columns, kmeans, stats};
use crate::shapley::{Background, same};

const CENTRES: usize = 64;
/// The fewest different specimens behind a centre.
const SPECIMENS: usize = 3;

/// Stored by input name, so that a model still opens after its calculator gains an input.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Centres {
    weights: Vec<f64>,
    inputs: BTreeMap<String, Vec<Option<f64>>>,
}

impl Centres {
    /// Clusters `inputs`. Rows with the same number in `specimens` repeat each other.
    pub fn of(calculator: &Calculator, inputs: &Columns, specimens: &[u32], seed: u64) -> Self {
        let scaled = scaled(inputs);
        let distinct =
            |rows: &[usize]| rows.iter().map(|&row| specimens[row]).collect::<BTreeSet<_>>().len();
        let count = (members(specimens).len() / SPECIMENS).clamp(1, CENTRES);
        let is_a_row = |rows: &[usize]| {
            let middle = |(index, input): (usize, &Input)| {
                centre(input.kind, inputs.column(index), rows).unwrap_or(f64::NAN)
            };
            let centre: Vec<f64> = calculator.inputs.iter().enumerate().map(middle).collect();
            rows.iter().any(|&row| {
                centre.iter().enumerate().all(|(index, &value)| same(value, inputs.get(row, index)))
            })
        };
        // Small clusters are dissolved, so ask for more until enough remain.
        let (mut clusters, mut best) = (Vec::new(), (false, 0));
        for asked in count..=2 * count {
            let found = kmeans(&scaled, &vec![1.0; scaled.rows()], asked, seed);
            let assignment: Vec<u32> =
                found.assignment.iter().map(|&cluster| cluster as u32).collect();
            let (mut kept, small): (Vec<_>, Vec<_>) =
                members(&assignment).into_iter().partition(|rows| distinct(rows) >= SPECIMENS);
            if kept.len() > count {
                continue;
            }
            for row in small.into_iter().flatten() {
                let gap = |rows: &Vec<usize>| {
                    let centre = found.assignment[rows[0]];
                    (0..scaled.width())
                        .map(|at| (scaled.get(row, at) - found.centres.get(centre, at)).powi(2))
                        .sum::<f64>()
                };
                match kept.iter_mut().min_by(|a, b| gap(a).total_cmp(&gap(b))) {
                    Some(nearest) => nearest.push(row),
                    None => kept.push(vec![row]),
                }
            }
            let merit = (!kept.iter().any(|rows| is_a_row(rows)), kept.len());
            if merit > best {
                (clusters, best) = (kept, merit);
            }
            if best == (true, count) {
                break;
            }
        }
        let column = |index: usize| -> Vec<Option<f64>> {
            clusters
                .iter()
                .map(|rows| centre(calculator.inputs[index].kind, inputs.column(index), rows))
                .collect()
        };
        let columns = calculator
            .inputs
            .iter()
            .enumerate()
            .map(|(index, input)| (input.name.into(), column(index)));
        Self {
            weights: clusters.iter().map(|rows| rows.len() as f64).collect(),
            inputs: columns
                .filter(|(_, values): &(String, Vec<_>)| values.iter().any(Option::is_some))
                .collect(),
        }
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

/// The middle of the values in `rows`: the median of counts and choices, else the mean, geometric where it can be.
fn centre(kind: Kind, values: &[f64], rows: &[usize]) -> Option<f64> {
    let present = stats::sorted(
        &rows.iter().map(|&row| values[row]).filter(|value| !value.is_nan()).collect::<Vec<_>>(),
    );
    (!present.is_empty()).then(|| match kind {
        Kind::Count | Kind::Choice(_) => present[present.len() / 2],
        _ if present[0] > 0.0 => rounded(
            libm::exp(stats::mean(&present.iter().copied().map(libm::log).collect::<Vec<_>>())),
            5,
        ),
        _ => rounded(stats::mean(&present), 5),
    })
}

/// Each input in standard deviations, of its logarithm where it is positive. Absent values sit at the mean.
fn scaled(inputs: &Columns) -> Columns {
    let mut scaled = inputs.clone();
    for index in 0..scaled.width() {
        let column = scaled.column_mut(index);
        if !column.iter().any(|&value| value <= 0.0) {
            column.iter_mut().for_each(|value| *value = libm::log(*value));
        }
        let present: Vec<f64> = column.iter().copied().filter(|value| !value.is_nan()).collect();
        let (mean, sd) = (
            stats::mean(&present),
            if stats::is_constant(&present) { f64::NAN } else { stats::sd(&present) },
        );
        column.iter_mut().for_each(|value| {
            *value = Some((*value - mean) / sd).filter(|z| z.is_finite()).unwrap_or(0.0)
        });
    }
    scaled
}
