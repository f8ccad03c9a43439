//! The small language in which formulas and features are written. One text is computed, explained
//! and printed.
//!
//! It has numbers, names, `+ - * / ^`, the comparisons `< <= > >= ==` (1 or 0), `&`, `|` and the
//! functions of [`Op`]. An absent value is NaN: arithmetic on it is absent, and a comparison with
//! it is false. What has no closed form comes by name from a [`Solver`].

mod branch;
mod op;
mod parse;
mod program;
mod solver;
mod typeset;

pub use branch::{Branch, Ground, Names};
pub use op::Op;
pub use program::{Builder, Program, Slot, Workspace};
pub use solver::Solver;
pub use typeset::Math;

/// A parsed expression.
#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    /// A constant.
    Number(f64),
    /// An input or a step.
    Name(String),
    /// An operator or function with its arguments.
    Apply(Op, Vec<Expr>),
}

impl Expr {
    /// Calls `visit` with each name, from left to right.
    pub fn each_name(&self, visit: &mut impl FnMut(&str)) {
        match self {
            Self::Number(_) => {}
            Self::Name(name) => visit(name),
            Self::Apply(_, arguments) => {
                arguments.iter().for_each(|argument| argument.each_name(visit))
            }
        }
    }
}
