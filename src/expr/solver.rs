//! The way in for values that have no closed form.

use std::hash::{Hash, Hasher};

/// Plain Rust that takes the values of some expressions and hands back named ones.
///
/// A calculator that lists a solver called `section` with the output `axis` can have a step
/// `section.axis`. The arguments are read where that step stands, so each formula can
/// give them values of its own. Outputs with the same arguments come from one call.
#[derive(Debug, serde::Serialize)]
pub struct Solver {
    /// What expressions call it.
    pub name: &'static str,
    /// What the working prints in place of an expression, such as "from equilibrium".
    pub method: &'static str,
    /// The expressions that it is given.
    pub arguments: &'static [&'static str],
    /// The names of the values that it gives.
    pub outputs: &'static [&'static str],
    /// Fills one value for each output from one for each argument. They start out absent.
    #[serde(skip)]
    pub solve: fn(&[f64], &mut [f64]),
}

impl Solver {
    /// Solves each row of the `arguments`, and writes the outputs' columns one after the other.
    pub(super) fn apply(&self, arguments: &[&[f64]], out: &mut [f64]) {
        let rows = out.len() / self.outputs.len();
        let mut given = vec![0.0; arguments.len()];
        let mut solved = vec![0.0; self.outputs.len()];
        for row in 0..rows {
            for (value, column) in given.iter_mut().zip(arguments) {
                *value = column[row];
            }
            solved.fill(f64::NAN);
            (self.solve)(&given, &mut solved);
            for (column, &value) in out.chunks_mut(rows).zip(&solved) {
                column[row] = value;
            }
        }
    }
}

impl PartialEq for Solver {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Solver {}

impl Hash for Solver {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}
