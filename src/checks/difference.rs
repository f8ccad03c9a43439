//! Why one option's design resistance differs from another's, as exact Shapley values.

use super::Checker;
use crate::calculator::Case;
use crate::shapley::{Table, same};
use crate::units::System;
use crate::{Error, Result};

/// The most inputs in which two options may differ. Every mixture of them is checked.
const MOST_CHANGES: usize = 10;

impl Checker {
    /// Each input in which `to` differs `from` another case, with its share of the change in the
    /// design resistance. A mixture of the two that has no resistance counts as zero.
    pub fn explain_resistance(&self, from: &Case, to: &Case) -> Result<Vec<(&'static str, f64)>> {
        let inputs = &to.calculator().inputs;
        let differs = |&index: &usize| !same(from.values()[index], to.values()[index]);
        let changed: Vec<usize> = (0..inputs.len()).filter(differs).collect();
        if changed.len() > MOST_CHANGES {
            return Err(Error::refused(format!(
                "The resistance is explained for options that differ in up to {MOST_CHANGES} \
                 inputs."
            )));
        }

        // Mixture number `m` takes the `k`th changed input from `to` if bit `k` of `m` is set.
        let mixture = |number: usize| {
            let taken = changed.iter().enumerate().filter(|(bit, _)| number >> bit & 1 == 1);
            from.mixed_with(to, taken.map(|(_, &index)| index))
        };
        let mixtures: Vec<Case> = (0..1 << changed.len()).map(mixture).collect();
        let resistances: Vec<f64> = (self.assess_all(&mixtures, &[], System::Si).into_iter())
            .map(|assessment| assessment.ok().and_then(|it| it.resistance).unwrap_or(0.0))
            .collect();

        let table = Table { players: inputs.len(), active: changed.clone(), worth: resistances };
        let shares = table.explanation().values;
        Ok(changed.iter().map(|&index| (inputs[index].name, shares[index])).collect())
    }
}
