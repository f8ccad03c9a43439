//! Multigene genetic programming: a weighted sum of evolved expressions.

mod breed;
mod evolve;
mod gene;

use serde::{Deserialize, Serialize};

pub use evolve::Mggp;
use gene::{Gene, Node, Span};

use super::Regressor;
use super::markdown::{code, name, number, table};
use crate::Result;
use crate::error::intact;
use crate::numerics::vector::add_scaled;
use crate::numerics::{Columns, stats};

/// The most nodes in a gene.
const MAX_NODES: usize = 63;

/// The equations that trade accuracy against complexity. The last and most accurate one predicts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ParetoFront {
    /// Where the equations are known to be finite. Beyond that, a feature is held at the nearer
    /// end.
    spans: Vec<Span>,
    equations: Vec<Equation>,
}

/// A bias plus a weighted sum of genes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Equation {
    bias: f64,
    genes: Vec<(f64, Gene)>,
    rmse: f64,
}

impl Equation {
    /// The number of features, constants and operations in its genes.
    pub fn complexity(&self) -> usize {
        self.genes.iter().map(|(_, gene)| gene.0.len()).sum()
    }

    /// The root mean square error on the training rows.
    pub fn rmse(&self) -> f64 {
        self.rmse
    }

    /// The right-hand side, given the features' names.
    pub fn text(&self, names: &[&str]) -> String {
        self.genes.iter().fold(number(self.bias, 7), |text, (weight, gene)| {
            let sign = if *weight < 0.0 { '-' } else { '+' };
            format!("{text} {sign} {} * {}", number(weight.abs(), 7), gene.text(names))
        })
    }
}

impl ParetoFront {
    /// The equations, from the simplest to the most accurate.
    pub fn equations(&self) -> &[Equation] {
        &self.equations
    }

    /// The equation, its range and the front, in Markdown.
    pub fn describe(&self, names: &[&str]) -> String {
        let spans = self.spans.iter().enumerate().filter(|&(feature, _)| self.uses(feature));
        let spans = spans
            .map(|(j, span)| vec![code(&name(names, j)), number(span.0, 6), number(span.1, 6)]);
        let front = self.equations.iter().map(|equation| {
            vec![
                equation.complexity().to_string(),
                number(equation.rmse, 4),
                code(&equation.text(names)),
            ]
        });
        format!(
            "The equation is {}.\n\nOutside its range, a feature is held at the nearer end.\n\n{}\n\
             The Pareto front of accuracy against complexity:\n\n{}",
            code(&self.equations.last().map_or_else(String::new, |equation| equation.text(names))),
            table(&["Feature", "From", "To"], spans),
            table(&["Nodes", "Training RMSE", "Equation"], front)
        )
    }

    /// Each gene of the equation that predicts, with the standard deviation of its term over `x`.
    pub fn gene_spreads(&self, names: &[&str], x: &Columns) -> Vec<(String, f64)> {
        let spread = |(weight, gene): &(f64, Gene)| {
            (gene.text(names), weight.abs() * stats::sd(&gene.values(x)))
        };
        self.genes().map(spread).collect()
    }

    fn genes(&self) -> impl Iterator<Item = &(f64, Gene)> {
        self.equations.last().into_iter().flat_map(|equation| &equation.genes)
    }
}

impl Regressor for ParetoFront {
    fn predict_into(&self, x: &Columns, out: &mut [f64]) {
        let held = Columns::from_fn(x.rows(), x.width(), |row, j| {
            x.get(row, j).clamp(self.spans[j].0, self.spans[j].1)
        });
        out.fill(self.equations.last().map_or(f64::NAN, |equation| equation.bias));
        self.genes().for_each(|(weight, gene)| add_scaled(out, *weight, &gene.values(&held)));
    }

    fn check(&self, width: usize) -> Result<()> {
        let ordered = self.spans.iter().all(|&(low, high)| low <= high && (high - low).is_finite());
        intact(
            self.spans.len() == width && ordered,
            "the ranges of its equation do not match its features",
        )?;
        let sound = |(weight, gene): &(f64, Gene)| {
            weight.is_finite() && gene.0.len() <= MAX_NODES && gene.span(&self.spans).is_some()
        };
        let whole = self
            .equations
            .iter()
            .all(|equation| equation.bias.is_finite() && equation.genes.iter().all(sound));
        intact(whole && !self.equations.is_empty(), "its equation is malformed")
    }

    fn uses(&self, feature: usize) -> bool {
        self.genes().any(|(_, gene)| gene.0.contains(&Node::Feature(feature)))
    }
}
