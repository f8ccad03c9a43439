//! An expression cut down to the branch that one case takes, with the grounds for taking it.

use super::op::holds;
use super::{Expr, Op};

/// What the names of an expression stand for in one case.
pub trait Names {
    /// The value of `name`, which is NaN if it is absent.
    fn value(&self, name: &str) -> f64;

    /// Whether `name` is one choice of an input, and so a condition and not a quantity.
    fn is_choice(&self, name: &str) -> bool;
}

/// A fact that decided between branches.
#[derive(Debug, Clone, PartialEq)]
pub enum Ground {
    /// This comparison holds.
    Holds(Expr),
    /// This choice, or this step that is 1 or 0, has the value that it has.
    Switch(String),
    /// This name has a value.
    Present(String),
    /// This name has none.
    Absent(String),
}

/// The part of an expression that gives its value.
#[derive(Debug, Clone, PartialEq)]
pub struct Branch {
    /// The expression without conditions, and without terms that are absent or switched off.
    pub expr: Expr,
    /// Why it is this one. None repeats.
    pub grounds: Vec<Ground>,
}

impl Expr {
    /// The branch that a case takes.
    pub fn branch(&self, names: &dyn Names) -> Branch {
        let mut walk = Walk { names, grounds: Vec::new() };
        Branch { expr: walk.taken(self), grounds: walk.grounds }
    }

    /// Its value, by the same operators that a program runs.
    pub fn value(&self, names: &dyn Names) -> f64 {
        match self {
            Self::Number(value) => *value,
            Self::Name(name) => names.value(name),
            Self::Apply(op, arguments) => {
                let values: Vec<f64> = arguments.iter().map(|it| it.value(names)).collect();
                let mut result = [0.0];
                op.apply(&values.chunks(1).collect::<Vec<_>>(), &mut result);
                result[0]
            }
        }
    }
}

struct Walk<'a> {
    names: &'a dyn Names,
    grounds: Vec<Ground>,
}

impl Walk<'_> {
    fn taken(&mut self, expr: &Expr) -> Expr {
        if self.is_condition(expr) {
            return Expr::Number(f64::from(self.decide(expr)));
        }
        let Expr::Apply(op, arguments) = expr else { return expr.clone() };
        match op {
            Op::If => {
                let place = if self.decide(&arguments[0]) { 1 } else { 2 };
                arguments.get(place).map_or(Expr::Number(f64::NAN), |branch| self.taken(branch))
            }
            Op::Or if self.is_absent(&arguments[0]) => {
                self.note_absent(&arguments[0]);
                self.taken(&arguments[1])
            }
            Op::Or => self.taken(&arguments[0]),
            Op::Min | Op::Max | Op::Median if !self.is_absent(expr) => {
                let mut present = Vec::new();
                for argument in arguments {
                    if !self.is_absent(argument) {
                        present.push(self.taken(argument));
                    }
                }
                if present.len() == 1 { present.remove(0) } else { Expr::Apply(*op, present) }
            }
            _ => simplified(*op, arguments.iter().map(|argument| self.taken(argument)).collect()),
        }
    }

    /// Whether `condition` holds. It notes the parts of it that settle that.
    fn decide(&mut self, condition: &Expr) -> bool {
        let outcome = holds(condition.value(self.names));
        match condition {
            Expr::Number(_) => {}
            _ if self.is_absent(condition) => self.note_absent(condition),
            Expr::Name(name) => self.note(Ground::Switch(name.clone())),
            Expr::Apply(Op::Not, inner) => _ = self.decide(&inner[0]),
            Expr::Apply(Op::Given, inner) if outcome => {
                inner[0].each_name(&mut |name| self.note_present(name));
            }
            Expr::Apply(Op::Given, inner) => self.note_absent(&inner[0]),
            Expr::Apply(op @ (Op::And | Op::Either), sides) => {
                let takes_both = outcome == (*op == Op::And);
                let names = self.names;
                let agreeing = sides.iter().filter(|side| holds(side.value(names)) == outcome);
                for side in agreeing.take(if takes_both { 2 } else { 1 }) {
                    self.decide(side);
                }
            }
            Expr::Apply(op, sides) if is_comparison(*op) => self.compare(*op, sides, outcome),
            Expr::Apply(..) => {
                let branch = self.taken(condition);
                if branch == *condition {
                    self.compare(Op::Greater, &[branch, Expr::Number(0.0)], outcome);
                } else {
                    self.decide(&branch);
                }
            }
        }
        outcome
    }

    /// Notes a comparison, turned round if it does not hold.
    fn compare(&mut self, op: Op, sides: &[Expr], outcome: bool) {
        if let Some(absent) = sides.iter().find(|side| self.is_absent(side)) {
            return self.note_absent(absent);
        }
        let that_holds = match op {
            _ if outcome => op,
            Op::Less => Op::GreaterOrEqual,
            Op::LessOrEqual => Op::Greater,
            Op::Greater => Op::LessOrEqual,
            Op::GreaterOrEqual => Op::Less,
            _ if sides[0].value(self.names) < sides[1].value(self.names) => Op::Less,
            _ => Op::Greater,
        };
        let sides = sides.iter().map(|side| self.taken(side)).collect();
        self.note(Ground::Holds(Expr::Apply(that_holds, sides)));
    }

    fn note_present(&mut self, name: &str) {
        if !self.names.value(name).is_nan() {
            self.note(Ground::Present(name.into()));
        }
    }

    fn note_absent(&mut self, expr: &Expr) {
        self.taken(expr).each_name(&mut |name| {
            if self.names.value(name).is_nan() {
                self.note(Ground::Absent(name.into()));
            }
        });
    }

    fn note(&mut self, ground: Ground) {
        if !self.grounds.contains(&ground) {
            self.grounds.push(ground);
        }
    }

    fn is_absent(&self, expr: &Expr) -> bool {
        expr.value(self.names).is_nan()
    }

    fn is_condition(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Number(_) => false,
            Expr::Name(name) => self.names.is_choice(name),
            Expr::Apply(Op::And | Op::Either | Op::Not | Op::Given, _) => true,
            Expr::Apply(op, _) => is_comparison(*op),
        }
    }
}

fn is_comparison(op: Op) -> bool {
    matches!(op, Op::Less | Op::LessOrEqual | Op::Greater | Op::GreaterOrEqual | Op::Equal)
}

/// `op` on `arguments`, without the ones and zeros that conditions leave behind.
fn simplified(op: Op, arguments: Vec<Expr>) -> Expr {
    use Expr::Number;
    match (op, &arguments[..]) {
        (Op::Multiply, [Number(0.0), _] | [_, Number(0.0)]) => Number(0.0),
        (Op::Multiply, [Number(1.0), other] | [other, Number(1.0)])
        | (Op::Add, [Number(0.0), other] | [other, Number(0.0)])
        | (Op::Subtract, [other, Number(0.0)]) => other.clone(),
        _ => Expr::Apply(op, arguments),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expr::Math;

    /// `a` is 2 and `b` is 5; `on` and `off` are choices; any other name is absent.
    struct Known;

    impl Names for Known {
        fn value(&self, name: &str) -> f64 {
            let known = [("a", 2.0), ("b", 5.0), ("on", 1.0), ("off", 0.0)];
            known.iter().find(|(known, _)| *known == name).map_or(f64::NAN, |(_, value)| *value)
        }

        fn is_choice(&self, name: &str) -> bool {
            ["on", "off"].contains(&name)
        }
    }

    fn printed(text: &str) -> String {
        let print = |expr: &Expr| expr.typeset(&|name| Math::Symbol(name.into())).to_string();
        let whole = Expr::parse(text).unwrap();
        let Branch { expr, grounds } = whole.branch(&Known);
        assert_eq!(expr.value(&Known), whole.value(&Known), "{text}");
        let grounds = grounds.iter().map(|ground| match ground {
            Ground::Holds(comparison) => print(comparison),
            other => format!("{other:?}").replace('"', ""),
        });
        [print(&expr)].into_iter().chain(grounds).collect::<Vec<_>>().join("; ")
    }

    #[test]
    fn only_the_branch_taken_is_left_with_its_grounds() {
        for (text, expected) in [
            ("if(b < a, b / a, 1)", "1; b ≥ a"),
            ("if(a < b & on, a, b)", "a; a < b; Switch(on)"),
            ("if(a < b & off, a, b)", "b; Switch(off)"),
            ("if(a == b | given(a), a, b)", "a; Present(a)"),
            ("if(a == b | x > 0, a, b)", "b; a < b; Absent(x)"),
            ("or(2 * x, b) * if(not(off), a, 3)", "b × a; Absent(x); Switch(off)"),
            ("min(a, x) + max(a, x, b)", "a + max(a, b)"),
            ("0.95 * off + 0.85 * on", "0.85; Switch(off); Switch(on)"),
            ("if(or(x, a > 1), b, a)", "b; Absent(x); a > 1"),
            ("if(a - b, a, b)", "b; a − b ≤ 0"),
        ] {
            assert_eq!(printed(text), expected);
        }
    }
}
