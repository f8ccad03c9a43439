//! The end of a working, for a page that has no room for all of it.

use super::Part;
use crate::calculator::{Case, Term, Worked};
use crate::expr::Math;

/// The last steps of one part of a working.
#[derive(Debug, Clone)]
pub struct Closing {
    /// The part, with only the lines that give its two sides or else its result.
    pub part: Part,
    /// The values that those lines take from the inputs and from the lines that are left out.
    pub values: Vec<(Term, f64)>,
}

impl Closing {
    pub(super) fn of(mut part: Part, case: &Case, demand: Option<f64>) -> Self {
        let all = std::mem::take(&mut part.lines);
        let ends: Vec<&str> = match &part.comparison {
            Some(it) => [&it.resistance, &it.demand].into_iter().flat_map(symbols_in).collect(),
            None => all.last().map(|line| line.term.symbol.as_str()).into_iter().collect(),
        };
        let mut kept = Vec::new();
        for line in ends.into_iter().filter_map(|symbol| derivation(&all, symbol)) {
            kept.push(&line.term.symbol);
            kept.extend(behind(&all, line).map(|earlier| &earlier.term.symbol));
        }
        part.lines = all.iter().filter(|it| kept.contains(&&it.term.symbol)).cloned().collect();

        let mut values: Vec<(Term, f64)> = Vec::new();
        let printed = part.lines.iter().flat_map(|line| line.symbols.iter().chain(&line.grounds));
        for symbol in printed.flat_map(symbols_in) {
            let is_listed = values.iter().any(|(term, _)| term.symbol == symbol);
            if !is_listed && kept.iter().all(|known| *known != symbol) {
                values.extend(value_of(symbol, &all, case, demand));
            }
        }
        Self { part, values }
    }
}

/// The line that gives `symbol`, unless it only states a value.
fn derivation<'a>(lines: &'a [Worked], symbol: &str) -> Option<&'a Worked> {
    let line = lines.iter().find(|line| line.term.symbol == symbol)?;
    (line.symbols.is_some() || !line.grounds.is_empty()).then_some(line)
}

/// The line that does the work, where `line` only renames its value or applies a stated factor.
fn behind<'a>(lines: &'a [Worked], line: &Worked) -> Option<&'a Worked> {
    let expression = line.symbols.as_ref()?;
    let symbols = symbols_in(expression);
    let is_slight = matches!(expression, Math::Symbol(_)) || symbols.len() == 2;
    let derived = symbols.iter().filter_map(|symbol| derivation(lines, symbol));
    match derived.filter(|it| it.numbers.is_some()).collect::<Vec<_>>()[..] {
        [only] if is_slight && only.term.unit == line.term.unit => Some(only),
        _ => None,
    }
}

/// What `symbol` stands for: a line, an input or the demand.
fn value_of(
    symbol: &str,
    lines: &[Worked],
    case: &Case,
    demand: Option<f64>,
) -> Option<(Term, f64)> {
    let calculator = case.calculator();
    if let Some(line) = lines.iter().find(|line| line.term.symbol == symbol) {
        return Some((line.term.clone(), line.value?));
    }
    match calculator.inputs.iter().find(|input| input.symbol == symbol) {
        Some(input) => Some((Term::new(symbol, input.label, input.unit), case.get(input.name)?)),
        None => {
            Some(calculator.context_term("demand")).filter(|it| it.symbol == symbol).zip(demand)
        }
    }
}

fn symbols_in(math: &Math) -> Vec<&str> {
    match math {
        Math::Symbol(symbol) => vec![symbol],
        Math::Row(parts) => parts.iter().flat_map(symbols_in).collect(),
        Math::Brackets(inner) | Math::Root(inner) => symbols_in(inner),
        Math::Fraction(a, b) | Math::Power(a, b) => [symbols_in(a), symbols_in(b)].concat(),
        Math::Number(_) | Math::Text(_) => Vec::new(),
    }
}
