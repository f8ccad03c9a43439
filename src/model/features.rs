//! The features of a recipe that a table of tests can teach.

use super::file::MAX_FEATURES;
use super::input_set::InputSet;
use super::measured::Tests;
use crate::number::{quoted, rounded};
use crate::numerics::stats;
use crate::{Error, Result};

/// An expression that some test has a value for.
pub(super) struct Feature {
    expr: String,
    /// Whether other tests have none.
    has_gaps: bool,
}

impl Feature {
    /// Those of `exprs` that some test has a value for, and that read no `unspanned` input.
    pub fn usable(exprs: &[String], tests: &Tests, unspanned: InputSet) -> Result<Vec<Self>> {
        if exprs.len() > MAX_FEATURES {
            return Err(Error::refused(format!("A recipe is limited to {MAX_FEATURES} features.")));
        }
        let program = tests.calculator().compile_for_cases(exprs)?;
        let (values, read) = (program.columns(&tests.inputs()), InputSet::read_by_each(&program));
        let mut usable = Vec::new();
        for (index, expr) in exprs.iter().enumerate() {
            let column = values.column(index);
            if let Some(row) = column.iter().position(|value| value.is_infinite()) {
                return Err(Error::refused(format!(
                    "The feature {} is infinite for {}.",
                    quoted(expr),
                    tests.name(row).to_lowercase()
                )));
            }
            let gaps = column.iter().filter(|value| value.is_nan()).count();
            if gaps < column.len() && read[index].shared_with(unspanned).is_empty() {
                usable.push(Self { expr: expr.clone(), has_gaps: gaps > 0 });
            }
        }
        if usable.is_empty() {
            return Err(Error::refused("No test has a value for any of the recipe's features."));
        }
        Ok(usable)
    }

    /// The expression, with the median of `tests` standing in where there are gaps.
    pub fn filled(&self, tests: &Tests, cautions: &mut Vec<String>) -> Result<String> {
        let expr = &self.expr;
        if !self.has_gaps {
            return Ok(expr.clone());
        }
        let mut present = tests.values_of(expr)?;
        present.retain(|value| !value.is_nan());
        let median =
            if present.is_empty() { 0.0 } else { rounded(stats::quantile(&present, 0.5), 6) };
        cautions.push(format!(
            "Some tests had no value for {expr}. Where it is missing, their median of {median} is \
             used."
        ));
        Ok(format!("or({expr}, {median})"))
    }
}
