//! Least squares with interaction and square terms.

use serde::{Deserialize, Serialize};

use super::markdown::{code, number, operand, table};
use super::{Dataset, Regressor};
use crate::error::intact;
use crate::learners::settings::settings;
use crate::numerics::vector::{add_scaled, multiply};
use crate::numerics::{Columns, LeastSquares, stats};
use crate::progress::Progress;
use crate::{Error, Result};

/// The most terms that are fitted.
const MAX_TERMS: usize = 600;

settings! {
    /// Settings of `linear`.
    Linear {
        /// Whether the product of each pair of features is a term.
        interactions: bool = true;
        /// Whether each feature's square is a term.
        squares: bool = true;
    }
}

/// A sum of terms.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Polynomial {
    /// The terms. One that the earlier ones explain, such as a constant feature, is left out.
    pub terms: Vec<Term>,
    /// The residuals' degrees of freedom; 0 unless least squares found the terms.
    pub freedom: u32,
}

/// A coefficient times a product of features.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Term {
    /// The features that are multiplied: none for the intercept, and at most two.
    pub features: Vec<usize>,
    /// The coefficient.
    pub coefficient: f64,
    /// Its standard error, which takes the rows as independent.
    pub standard_error: Option<f64>,
}

impl Linear {
    pub(crate) fn fit(&self, data: &Dataset, _seed: u64, progress: Progress) -> Result<Polynomial> {
        progress.step(0, 1)?;
        let varying: Vec<usize> =
            (0..data.x.width()).filter(|&j| !stats::is_constant(data.x.column(j))).collect();
        let pairs = varying
            .iter()
            .flat_map(|&a| varying.iter().filter(move |&&b| a < b).map(move |&b| vec![a, b]));
        let products: Vec<Vec<usize>> = std::iter::once(Vec::new())
            .chain(varying.iter().map(|&a| vec![a]))
            .chain(self.interactions.then_some(pairs).into_iter().flatten())
            .chain(varying.iter().filter(|_| self.squares).map(|&a| vec![a, a]))
            .take(MAX_TERMS + 1)
            .collect();
        let advice = if self.interactions || self.squares {
            "turn off interactions and squares"
        } else {
            "use fewer features"
        };
        if products.len() > MAX_TERMS {
            return Err(Error::refused(format!(
                "The linear learner fits at most {MAX_TERMS} terms: {advice}."
            )));
        }
        let columns: Vec<Vec<f64>> =
            products.iter().map(|features| product(&data.x, features)).collect();
        let fit =
            LeastSquares::fit(&columns.iter().map(Vec::as_slice).collect::<Vec<_>>(), &data.y);
        let freedom = data.y.len().saturating_sub(fit.kept.len());
        if freedom == 0 {
            return Err(Error::refused(format!(
                "The linear learner needs more rows than its {} terms, and has {}: add rows, \
                 or {advice}.",
                products.len(),
                data.y.len()
            )));
        }
        let terms = fit.kept.iter().zip(&fit.coefficients).zip(fit.standard_errors(freedom));
        let terms = terms.map(|((&index, &coefficient), error)| Term {
            features: products[index].clone(),
            coefficient,
            standard_error: Some(error),
        });
        Ok(Polynomial { terms: terms.collect(), freedom: freedom as u32 })
    }
}

fn product(x: &Columns, features: &[usize]) -> Vec<f64> {
    let mut values = vec![1.0; x.rows()];
    features.iter().for_each(|&feature| multiply(&mut values, x.column(feature)));
    values
}

impl Polynomial {
    /// An intercept and one slope for each feature.
    pub fn straight(intercept: f64, slopes: &[f64]) -> Self {
        let slopes = slopes
            .iter()
            .enumerate()
            .filter(|(_, slope)| **slope != 0.0)
            .map(|(j, &slope)| (vec![j], slope));
        let terms = std::iter::once((Vec::new(), intercept)).chain(slopes);
        let terms = terms.map(|(features, coefficient)| Term {
            features,
            coefficient,
            standard_error: None,
        });
        Self { terms: terms.collect(), freedom: 0 }
    }

    /// The table of coefficients, in Markdown.
    pub fn describe(&self, names: &[&str]) -> String {
        let header = ["Term", "Coefficient", "Standard error", "t", "p"];
        let header = &header[..if self.freedom > 0 { 5 } else { 2 }];
        let rows = self.terms.iter().map(|term| {
            let label = match term.features[..] {
                [a, b] if a == b => code(&format!("{}²", operand(names, a))),
                [a, b] => code(&format!("{} · {}", operand(names, a), operand(names, b))),
                [a] => code(&operand(names, a)),
                _ => "Intercept".into(),
            };
            let mut cells = vec![label, number(term.coefficient, 6)];
            if let Some(error) = term.standard_error.filter(|&error| error > 0.0) {
                let t = term.coefficient / error;
                let p = 2.0 * stats::student_cdf(-t.abs(), self.freedom.into());
                cells.extend([number(error, 3), number(t, 3), number(p, 2)]);
            }
            cells.resize(header.len(), String::new());
            cells
        });
        table(header, rows)
    }
}

impl Regressor for Polynomial {
    fn predict_into(&self, x: &Columns, out: &mut [f64]) {
        out.fill(0.0);
        self.terms
            .iter()
            .for_each(|term| add_scaled(out, term.coefficient, &product(x, &term.features)));
    }

    fn check(&self, width: usize) -> Result<()> {
        let known = |term: &Term| {
            term.features.len() <= 2 && term.features.iter().all(|&feature| feature < width)
        };
        intact(self.terms.iter().all(known), "a term names a feature that does not exist")?;
        intact(
            self.terms.iter().all(|term| term.coefficient.is_finite()),
            "a coefficient is not a number",
        )
    }

    fn uses(&self, feature: usize) -> bool {
        self.terms.iter().any(|term| term.features.contains(&feature))
    }
}
