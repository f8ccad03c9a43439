use super::op::FUNCTIONS;
use super::{Expr, Op};
use crate::number::{plain, quoted};
use crate::{Error, Result};

/// Expressions come from recipes and model files too, so their size and depth are bounded.
const MAX_LENGTH: usize = 1000;
const MAX_DEPTH: usize = 40;

/// Each infix operator and how tightly it binds. Longer spellings come first.
pub(super) const INFIX: [(&str, Op, u8); 12] = [
    ("|", Op::Either, 1),
    ("&", Op::And, 2),
    ("<=", Op::LessOrEqual, 3),
    (">=", Op::GreaterOrEqual, 3),
    ("==", Op::Equal, 3),
    ("<", Op::Less, 3),
    (">", Op::Greater, 3),
    ("+", Op::Add, 4),
    ("-", Op::Subtract, 4),
    ("*", Op::Multiply, 5),
    ("/", Op::Divide, 5),
    ("^", Op::Power, POWER),
];
pub(super) const POWER: u8 = 7;

impl Expr {
    /// Parses `text`, or says where it goes wrong.
    pub fn parse(text: &str) -> Result<Self> {
        let mut parser = Parser { rest: text.trim() };
        let parsed = match text.len() {
            0..=MAX_LENGTH => parser.binding(0, 0),
            _ => Err(format!("it is longer than {MAX_LENGTH} characters")),
        };
        parsed
            .and_then(|expr| {
                if parser.rest.is_empty() { Ok(expr) } else { Err(parser.expected("an operator")) }
            })
            .map_err(|cause| {
                Error::refused(format!("The expression {} cannot be read: {cause}.", quoted(text)))
            })
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    /// Reads operands joined by operators that bind at least as tightly as `least`.
    fn binding(&mut self, least: u8, mut depth: usize) -> Result<Expr, String> {
        let mut left = self.operand(depth)?;
        while let Some(&(sign, op, tightness)) =
            INFIX.iter().find(|(sign, ..)| self.rest.starts_with(sign))
        {
            if tightness < least {
                break;
            }
            self.take(sign.len());
            depth += 1;
            left = Expr::Apply(op, vec![left, self.binding((tightness + 1).min(POWER), depth)?]);
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Result<Expr, String> {
        if depth > MAX_DEPTH {
            return Err(format!("it is nested more than {MAX_DEPTH} deep"));
        }
        if self.eat("-") {
            return Ok(Expr::Apply(Op::Negate, vec![self.binding(POWER, depth + 1)?]));
        }
        if self.eat("(") {
            let inner = self.binding(0, depth + 1)?;
            return self.close(inner);
        }
        match self.word() {
            "" => Err(self.expected("a number or a name")),
            word if word.starts_with(|first: char| first.is_ascii_digit()) => plain(word)
                .map(Expr::Number)
                .ok_or_else(|| format!("{} is not a number", quoted(word))),
            word if self.eat("(") => self.call(word, depth + 1),
            word => Ok(Expr::Name(word.into())),
        }
    }

    fn call(&mut self, name: &str, depth: usize) -> Result<Expr, String> {
        let (_, op, arity) = FUNCTIONS
            .into_iter()
            .find(|(known, ..)| *known == name)
            .ok_or_else(|| format!("there is no function {}", quoted(name)))?;
        let mut arguments = vec![self.binding(0, depth)?];
        while self.eat(",") {
            arguments.push(self.binding(0, depth)?);
        }
        if !arity.contains(&arguments.len()) {
            return Err(format!("{name} cannot take {} arguments", arguments.len()));
        }
        self.close(Expr::Apply(op, arguments))
    }

    /// A name, or a number with its exponent.
    fn word(&mut self) -> &'a str {
        let bytes = self.rest.as_bytes();
        let in_exponent =
            |at: usize| bytes[0].is_ascii_digit() && bytes[at] == b'-' && bytes[at - 1] == b'e';
        let belongs = |at: usize| {
            bytes[at].is_ascii_alphanumeric() || b"_.".contains(&bytes[at]) || in_exponent(at)
        };
        self.take((0..bytes.len()).find(|&at| !belongs(at)).unwrap_or(bytes.len()))
    }

    fn close(&mut self, inner: Expr) -> Result<Expr, String> {
        if self.eat(")") { Ok(inner) } else { Err(self.expected("a closing bracket")) }
    }

    fn eat(&mut self, sign: &str) -> bool {
        self.rest.starts_with(sign) && !self.take(sign.len()).is_empty()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    fn expected(&self, what: &str) -> String {
        format!(
            "{what} is missing at {}",
            if self.rest.is_empty() { "its end".into() } else { quoted(self.rest) }
        )
    }
}
