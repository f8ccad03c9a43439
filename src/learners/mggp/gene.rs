//! One expression over the features.

use serde::{Deserialize, Serialize};

use crate::learners::markdown::{number, operand};
use crate::numerics::vector::{self, update};
use crate::numerics::{Columns, stats};

/// The least and the greatest value of something.
pub(super) type Span = (f64, f64);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Node {
    Feature(usize),
    Constant(f64),
    Unary(Unary),
    Binary(Binary),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Unary {
    Square,
    Cube,
    Root,
    Ln,
    Exp,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

/// An expression whose operations follow their operands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Gene(pub Vec<Node>);

impl Node {
    pub fn operands(self) -> usize {
        match self {
            Self::Feature(_) | Self::Constant(_) => 0,
            Self::Unary(_) => 1,
            Self::Binary(_) => 2,
        }
    }
}

impl Unary {
    fn apply(self, a: &mut [f64]) {
        match self {
            Self::Square => update!(a => a * a),
            Self::Cube => update!(a => a * a * a),
            Self::Root => update!(a => a.sqrt()),
            Self::Ln => a.iter_mut().for_each(|a| *a = libm::log(*a)),
            Self::Exp => vector::exp(a),
        }
    }
}

impl Binary {
    fn apply(self, a: &mut [f64], b: &[f64]) {
        match self {
            Self::Add => update!(a, b => a + b),
            Self::Subtract => update!(a, b => a - b),
            Self::Multiply => vector::multiply(a, b),
            Self::Divide => update!(a, b => a / b),
            Self::Power => {
                Unary::Ln.apply(a);
                vector::multiply(a, b);
                vector::exp(a);
            }
        }
    }
}

impl Gene {
    /// Works the expression out from its leaves. `None` if a step gives that, or if the gene is
    /// malformed.
    pub fn fold<T>(
        &self,
        feature: impl Fn(usize) -> Option<T>,
        constant: impl Fn(f64) -> Option<T>,
        unary: impl Fn(Unary, T) -> Option<T>,
        binary: impl Fn(Binary, T, T) -> Option<T>,
    ) -> Option<T> {
        let mut stack = Vec::new();
        for &node in &self.0 {
            let value = match node {
                Node::Feature(index) => feature(index),
                Node::Constant(value) => constant(value),
                Node::Unary(operation) => unary(operation, stack.pop()?),
                Node::Binary(operation) => {
                    let right = stack.pop()?;
                    binary(operation, stack.pop()?, right)
                }
            };
            stack.push(value?);
        }
        stack.pop().filter(|_| stack.is_empty())
    }

    /// The value for each row.
    pub fn values(&self, x: &Columns) -> Vec<f64> {
        let unary = |operation: Unary, mut a: Vec<f64>| {
            operation.apply(&mut a);
            Some(a)
        };
        let binary = |operation: Binary, mut a: Vec<f64>, b: Vec<f64>| {
            operation.apply(&mut a, &b);
            Some(a)
        };
        self.fold(
            |index| Some(x.column(index).to_vec()),
            |value| Some(vec![value; x.rows()]),
            unary,
            binary,
        )
        .unwrap_or_else(|| vec![f64::NAN; x.rows()])
    }

    /// Bounds on the value while each feature is within its span. `None` if it may be undefined or
    /// huge there.
    pub fn span(&self, features: &[Span]) -> Option<Span> {
        let hull = |values: &[f64]| {
            values.iter().all(|value| value.abs() < 1e30).then(|| stats::range(values))
        };
        let unary = |operation: Unary, (low, high): Span| {
            let mut extremes = [low, high, 0f64.max(low).min(high)];
            operation.apply(&mut extremes);
            hull(&extremes)
        };
        let binary = |operation: Binary, a: Span, b: Span| {
            let mut corners = [a.0, a.0, a.1, a.1];
            operation.apply(&mut corners, &[b.0, b.1, b.0, b.1]);
            hull(&corners).filter(|_| match operation {
                Binary::Divide => b.0 > 0.0 || b.1 < 0.0,
                Binary::Power => a.0 > 0.0,
                _ => true,
            })
        };
        self.fold(|index| features.get(index).copied(), |value| hull(&[value]), unary, binary)
    }

    /// The expression as a factor of a product.
    pub fn text(&self, names: &[&str]) -> String {
        // Each part carries how tightly it binds: a sum 0, a product 1, a power 2, anything else 3.
        let bound = |(text, binding): (String, u8), least: u8| {
            if binding < least { format!("({text})") } else { text }
        };
        let unary = |operation: Unary, a: (String, u8)| {
            Some(match operation {
                Unary::Square => (bound(a, 3) + "^2", 2),
                Unary::Cube => (bound(a, 3) + "^3", 2),
                Unary::Root => (format!("sqrt({})", a.0), 3),
                Unary::Ln => (format!("ln({})", a.0), 3),
                Unary::Exp => (format!("exp({})", a.0), 3),
            })
        };
        let binary = |operation: Binary, a: (String, u8), b: (String, u8)| {
            Some(match operation {
                Binary::Add => (format!("{} + {}", a.0, b.0), 0),
                Binary::Subtract => (format!("{} - {}", a.0, bound(b, 1)), 0),
                Binary::Multiply => (format!("{} * {}", bound(a, 1), bound(b, 1)), 1),
                Binary::Divide => (format!("{} / {}", bound(a, 1), bound(b, 2)), 1),
                Binary::Power => (format!("{}^{}", bound(a, 3), bound(b, 3)), 2),
            })
        };
        let constant = |value: f64| Some((number(value, 6), if value < 0.0 { 0 } else { 3 }));
        self.fold(|index| Some((operand(names, index), 3)), constant, unary, binary)
            .map_or_else(String::new, |whole| bound(whole, 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `sqrt(a) / (b - 2)^2`
    fn gene() -> Gene {
        use Node::*;
        let difference = [
            Feature(1),
            Constant(2.0),
            Binary(super::Binary::Subtract),
            Unary(super::Unary::Square),
        ];
        Gene(
            [
                &[Feature(0), Unary(super::Unary::Root)],
                &difference[..],
                &[Binary(super::Binary::Divide)],
            ]
            .concat(),
        )
    }

    #[test]
    fn a_gene_is_computed_and_printed_alike() {
        assert_eq!(gene().values(&Columns::from_rows(&[[9.0, 4.0]])), [0.75]);
        assert_eq!(gene().text(&["a/c", "b"]), "sqrt((a/c)) / (b - 2)^2");
    }

    #[test]
    fn poles_negative_roots_and_malformed_genes_have_no_span() {
        assert_eq!(gene().span(&[(1.0, 9.0), (3.0, 4.0)]), Some((0.25, 3.0)));
        assert_eq!(gene().span(&[(1.0, 9.0), (1.0, 4.0)]), None);
        assert_eq!(gene().span(&[(-1.0, 9.0), (3.0, 4.0)]), None);
        assert_eq!(gene().span(&[(1.0, 9.0)]), None);
        assert_eq!(Gene(gene().0[1..].to_vec()).span(&[(3.0, 4.0); 2]), None);
    }
}
