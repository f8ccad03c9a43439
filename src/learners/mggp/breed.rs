//! Making new genes.

use std::ops::Range;

use super::gene::{Binary, Gene, Node, Unary};
use crate::numerics::Rng;

/// The operations. Those that physical laws are mostly made of come more often.
const OPERATIONS: [Node; 14] = [
    Node::Binary(Binary::Add),
    Node::Binary(Binary::Subtract),
    Node::Binary(Binary::Multiply),
    Node::Binary(Binary::Multiply),
    Node::Binary(Binary::Multiply),
    Node::Binary(Binary::Divide),
    Node::Binary(Binary::Divide),
    Node::Binary(Binary::Power),
    Node::Unary(Unary::Square),
    Node::Unary(Unary::Cube),
    Node::Unary(Unary::Root),
    Node::Unary(Unary::Root),
    Node::Unary(Unary::Ln),
    Node::Unary(Unary::Exp),
];

impl Gene {
    /// A random gene of at most `depth` levels over some `features`.
    pub fn random(depth: usize, features: &[usize], rng: &mut Rng) -> Self {
        if depth > 1 && rng.uniform() < 0.75 {
            let operation = OPERATIONS[rng.below(OPERATIONS.len())];
            let operands =
                (0..operation.operands()).flat_map(|_| Self::random(depth - 1, features, rng).0);
            Self(operands.chain([operation]).collect())
        } else if rng.uniform() < 0.15 {
            Self(vec![constant(rng.between(-10.0, 10.0))])
        } else {
            Self(vec![Node::Feature(features[rng.below(features.len())])])
        }
    }

    /// The number of levels.
    pub fn depth(&self) -> usize {
        self.fold(|_| Some(1), |_| Some(1), |_, a| Some(a + 1), |_, a: usize, b| Some(a.max(b) + 1))
            .unwrap_or(0)
    }

    /// A copy in which a random branch is replaced by one of the `donor`'s.
    pub fn crossed(&self, donor: &Self, rng: &mut Rng) -> Self {
        self.grafted(self.branch(rng), &donor.0[donor.branch(rng)])
    }

    /// A copy in which a random branch is nudged if it is a constant, and otherwise replaced or
    /// built upon.
    pub fn mutated(&self, features: &[usize], rng: &mut Rng) -> Self {
        let branch = self.branch(rng);
        let graft = match self.0[branch.clone()] {
            [Node::Constant(value)] => vec![constant(value * libm::exp(0.3 * rng.normal()))],
            _ if rng.uniform() < 0.5 => Self::random(3, features, rng).0,
            ref old => {
                let operation = OPERATIONS[rng.below(OPERATIONS.len())];
                let other = if operation.operands() == 2 {
                    Self::random(2, features, rng).0
                } else {
                    Vec::new()
                };
                [old, &other, &[operation]].concat()
            }
        };
        self.grafted(branch, &graft)
    }

    fn grafted(&self, branch: Range<usize>, graft: &[Node]) -> Self {
        Self([&self.0[..branch.start], graft, &self.0[branch.end..]].concat())
    }

    /// The nodes of a random branch.
    fn branch(&self, rng: &mut Rng) -> Range<usize> {
        let end = rng.below(self.0.len()) + 1;
        let (mut start, mut missing) = (end, 1);
        while missing > 0 {
            start -= 1;
            missing = missing + self.0[start].operands() - 1;
        }
        start..end
    }
}

/// A constant with two decimals, so that the printed equation is the computed one.
fn constant(value: f64) -> Node {
    Node::Constant((value.clamp(-9999.0, 9999.0) * 100.0).round() / 100.0)
}
