use std::ops::RangeInclusive;

/// An operator or function.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
#[allow(missing_docs)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Negate,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    And,
    Either,
    Sqrt,
    Ln,
    Exp,
    Sin,
    Tan,
    Asin,
    Tanh,
    Floor,
    /// `min(a, …)`: absent if `a` is; later absent arguments are passed over.
    Min,
    /// `max(a, …)`, with the same rule.
    Max,
    /// `median(…)` of the arguments that are present.
    Median,
    /// `if(condition, then, else)`; without `else` it is absent when the condition fails.
    If,
    /// `or(a, b)`: `a`, or `b` if `a` is absent.
    Or,
    /// `given(a)`: 1 if `a` is present, else 0.
    Given,
    /// `not(condition)`.
    Not,
}

/// The most arguments that a function takes.
pub(super) const MAX_ARGUMENTS: usize = 16;

pub(super) const FUNCTIONS: [(&str, Op, RangeInclusive<usize>); 15] = [
    ("sqrt", Op::Sqrt, 1..=1),
    ("ln", Op::Ln, 1..=1),
    ("exp", Op::Exp, 1..=1),
    ("sin", Op::Sin, 1..=1),
    ("tan", Op::Tan, 1..=1),
    ("asin", Op::Asin, 1..=1),
    ("tanh", Op::Tanh, 1..=1),
    ("floor", Op::Floor, 1..=1),
    ("min", Op::Min, 2..=MAX_ARGUMENTS),
    ("max", Op::Max, 2..=MAX_ARGUMENTS),
    ("median", Op::Median, 1..=MAX_ARGUMENTS),
    ("if", Op::If, 2..=3),
    ("or", Op::Or, 2..=2),
    ("given", Op::Given, 1..=1),
    ("not", Op::Not, 1..=1),
];

/// Whether a condition holds. An absent one does not.
pub(super) fn holds(condition: f64) -> bool {
    condition > 0.0
}

impl Op {
    /// Applies the operator to columns of equal length.
    pub(super) fn apply(self, arguments: &[&[f64]], out: &mut [f64]) {
        #[inline(always)]
        fn fold(arguments: &[&[f64]], out: &mut [f64], combine: impl Fn(f64, f64) -> f64) {
            for ((out, &a), &b) in out.iter_mut().zip(arguments[0]).zip(arguments[1]) {
                *out = combine(a, b);
            }
            for more in &arguments[2..] {
                out.iter_mut().zip(*more).for_each(|(out, &b)| *out = combine(*out, b));
            }
        }
        #[inline(always)]
        fn map(arguments: &[&[f64]], out: &mut [f64], function: impl Fn(f64) -> f64) {
            out.iter_mut().zip(arguments[0]).for_each(|(out, &a)| *out = function(a));
        }
        match self {
            Self::Add => fold(arguments, out, |a, b| a + b),
            Self::Subtract => fold(arguments, out, |a, b| a - b),
            Self::Multiply => fold(arguments, out, |a, b| a * b),
            Self::Divide => fold(arguments, out, |a, b| a / b),
            Self::Power => {
                fold(arguments, out, |a, b| if b == 2.0 { a * a } else { libm::pow(a, b) })
            }
            Self::Less => fold(arguments, out, |a, b| f64::from(a < b)),
            Self::LessOrEqual => fold(arguments, out, |a, b| f64::from(a <= b)),
            Self::Greater => fold(arguments, out, |a, b| f64::from(a > b)),
            Self::GreaterOrEqual => fold(arguments, out, |a, b| f64::from(a >= b)),
            Self::Equal => fold(arguments, out, |a, b| f64::from(a == b)),
            Self::And => fold(arguments, out, |a, b| f64::from(holds(a) && holds(b))),
            Self::Either => fold(arguments, out, |a, b| f64::from(holds(a) || holds(b))),
            Self::Min => fold(arguments, out, |a, b| if b < a { b } else { a }),
            Self::Max => fold(arguments, out, |a, b| if b > a { b } else { a }),
            Self::Or => fold(arguments, out, |a, b| if a.is_nan() { b } else { a }),
            Self::Negate => map(arguments, out, |a| -a),
            Self::Sqrt => map(arguments, out, f64::sqrt),
            Self::Ln => map(arguments, out, libm::log),
            Self::Exp => map(arguments, out, libm::exp),
            Self::Sin => map(arguments, out, libm::sin),
            Self::Tan => map(arguments, out, libm::tan),
            Self::Asin => map(arguments, out, libm::asin),
            Self::Tanh => map(arguments, out, libm::tanh),
            Self::Floor => map(arguments, out, f64::floor),
            Self::Given => map(arguments, out, |a| f64::from(!a.is_nan())),
            Self::Not => map(arguments, out, |a| f64::from(!holds(a))),
            Self::If => {
                for (row, out) in out.iter_mut().enumerate() {
                    let branch = arguments.get(if holds(arguments[0][row]) { 1 } else { 2 });
                    *out = branch.map_or(f64::NAN, |branch| branch[row]);
                }
            }
            Self::Median => {
                for (row, out) in out.iter_mut().enumerate() {
                    *out = median(arguments.iter().map(|argument| argument[row]));
                }
            }
        }
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let (mut sorted, mut count) = ([f64::NAN; MAX_ARGUMENTS], 0usize);
    for value in values.filter(|value| !value.is_nan()) {
        sorted[count] = value;
        count += 1;
    }
    crate::numerics::sort_numbers(&mut sorted[..count]);
    f64::midpoint(sorted[count.saturating_sub(1) / 2], sorted[count / 2])
}
