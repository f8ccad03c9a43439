use std::fmt;

use super::op::FUNCTIONS;
use super::parse::{INFIX, POWER};
use super::{Expr, Op};
use crate::number::significant;

/// An expression laid out for reading. `Display` writes it on one line; a page can stack and
/// raise its parts.
#[derive(Debug, Clone, PartialEq)]
pub enum Math {
    /// A number.
    Number(String),
    /// A symbol. What follows its first `_` is a subscript. Each side of a `/` has its own.
    Symbol(String),
    /// An operator, a function's name or words, with the spaces around it.
    Text(String),
    /// Parts side by side.
    Row(Vec<Math>),
    /// A part in round brackets.
    Brackets(Box<Math>),
    /// A numerator over a denominator.
    Fraction(Box<Math>, Box<Math>),
    /// A square root.
    Root(Box<Math>),
    /// A base and its exponent.
    Power(Box<Math>, Box<Math>),
}

impl Math {
    /// A value to four significant digits, or a dash if it is absent.
    pub fn value(value: f64) -> Self {
        match significant(value, 4) {
            _ if value.is_nan() => Self::Text("–".into()),
            digits if value < 0.0 => {
                Self::Brackets(Box::new(Self::Number(digits.replace('-', "−"))))
            }
            digits => Self::Number(digits),
        }
    }

    /// Whether it holds a fraction, and so takes more than one line's height.
    pub fn is_tall(&self) -> bool {
        match self {
            Self::Fraction(..) => true,
            Self::Row(parts) => parts.iter().any(Self::is_tall),
            Self::Brackets(inner) | Self::Root(inner) | Self::Power(inner, _) => inner.is_tall(),
            _ => false,
        }
    }

    fn is_compound(&self) -> bool {
        matches!(self, Self::Row(_) | Self::Fraction(..))
    }
}

impl Expr {
    /// Lays the expression out, with `name` giving the symbol or number for each name.
    pub fn typeset(&self, name: &dyn Fn(&str) -> Math) -> Math {
        let (op, arguments) = match self {
            Self::Number(value) => return Math::Number(value.to_string()),
            Self::Name(known) => return name(known),
            Self::Apply(op, arguments) => (*op, arguments),
        };
        let text = |text: &str| Math::Text(text.into());
        let part = |index: usize| arguments[index].typeset(name);
        let tight = |index: usize, least: u8| match arguments[index].tightness() {
            own if own < least => Math::Brackets(Box::new(part(index))),
            _ => part(index),
        };
        let own = self.tightness();
        let infix =
            |sign: &str, right: u8| Math::Row(vec![tight(0, own), text(sign), tight(1, right)]);
        match op {
            Op::Add => infix(" + ", own),
            Op::Subtract => infix(" − ", own + 1),
            Op::Multiply => infix(" × ", own),
            Op::Less => infix(" < ", own),
            Op::LessOrEqual => infix(" ≤ ", own),
            Op::Greater => infix(" > ", own),
            Op::GreaterOrEqual => infix(" ≥ ", own),
            Op::Equal => infix(" = ", own),
            Op::And => infix(" and ", own),
            Op::Either => infix(" or ", own),
            Op::Divide => Math::Fraction(Box::new(part(0)), Box::new(part(1))),
            Op::Power => Math::Power(Box::new(tight(0, POWER + 1)), Box::new(part(1))),
            Op::Sqrt => Math::Root(Box::new(part(0))),
            Op::Negate => Math::Row(vec![text("−"), tight(0, own + 1)]),
            Op::Given => Math::Row(vec![part(0), text(" is given")]),
            Op::Or => Math::Row(vec![part(0), text(" if given, else "), part(1)]),
            Op::If if arguments.len() == 2 => Math::Row(vec![tight(1, 1), text(" if "), part(0)]),
            Op::If => Math::Row(vec![tight(1, 1), text(" if "), part(0), text(", else "), part(2)]),
            _ => {
                let function = FUNCTIONS
                    .iter()
                    .find(|(_, known, _)| *known == op)
                    .map_or("", |(name, ..)| name);
                let list = (0..arguments.len())
                    .flat_map(|index| [text(", "), tight(index, 1)])
                    .skip(1)
                    .collect();
                Math::Row(vec![text(function), Math::Brackets(Box::new(Math::Row(list)))])
            }
        }
    }

    /// How tightly the outermost operator holds its operands when printed.
    fn tightness(&self) -> u8 {
        match self {
            Self::Apply(Op::If | Op::Or, _) => 0,
            Self::Apply(Op::Negate, _) => 4,
            Self::Apply(op, _) => {
                INFIX.iter().find(|(_, known, _)| known == op).map_or(u8::MAX, |entry| entry.2)
            }
            _ => u8::MAX,
        }
    }
}

impl fmt::Display for Math {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held =
            |part: &Self| if part.is_compound() { format!("({part})") } else { part.to_string() };
        match self {
            Self::Number(text) | Self::Text(text) => f.write_str(text),
            Self::Symbol(symbol) => f.write_str(&symbol.replace('_', "")),
            Self::Row(parts) => parts.iter().try_for_each(|part| part.fmt(f)),
            Self::Brackets(inner) => write!(f, "({inner})"),
            Self::Fraction(over, under) => write!(f, "{}/{}", held(over), held(under)),
            Self::Root(inner) => write!(f, "√{}", held(inner)),
            Self::Power(base, exponent) => write!(f, "{base}^{}", held(exponent)),
        }
    }
}
