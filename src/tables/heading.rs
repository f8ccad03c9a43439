//! Reading one heading: which field it names, and in what unit.

use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use super::field::{Field, KeyKind};
use crate::units::Unit;

/// A longer text is a title or a remark, not a heading.
const LONGEST: usize = 120;

/// Ways to write a unit besides its symbol.
const SPELLINGS: &[(Unit, &[&str])] = &[
    (Unit::Millimetres, &["millimetres", "millimeters"]),
    (Unit::Metres, &["metres", "meters"]),
    (Unit::Inches, &["inch", "inches"]),
    (Unit::Feet, &["feet"]),
    (Unit::Megapascals, &["N/mm2", "MN/m2"]),
    (Unit::Gigapascals, &["kN/mm2"]),
    (Unit::Kilopascals, &["kN/m2"]),
    (Unit::Psi, &["lbf/in2", "lb/in2"]),
    (Unit::Kips, &["kips"]),
    (Unit::Pounds, &["lb", "lbs"]),
    (Unit::NewtonsPerMetre, &["J/m2"]),
    (Unit::NewtonsPerMillimetre, &["kJ/m2", "kN/m"]),
    (Unit::PoundsPerInch, &["lb/in"]),
    (Unit::Percent, &["percent", "wt%"]),
    (Unit::Days, &["day", "days"]),
];

/// What a heading or a row of units says about a column's unit.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Stated {
    Nothing,
    Unit(Unit),
    /// Something that is no unit of this field.
    Other(String),
}

/// A heading, read as that of one field.
#[derive(Debug, Clone)]
pub(super) struct Reading {
    pub kind: KeyKind,
    pub stated: Stated,
}

/// A heading in words, without letter case, accents or punctuation.
pub(super) struct Heading {
    words: Vec<String>,
    /// What stands in brackets at its end, and the number of words before that.
    bracket: Option<(usize, String)>,
}

/// The unit that `text` names, such as `MPa`, `N/mm²` or `(psi)`.
pub fn unit_named(text: &str) -> Option<Unit> {
    unit_keyed(&key(text))
}

fn unit_keyed(wanted: &str) -> Option<Unit> {
    static KEYS: LazyLock<Vec<(String, Unit)>> = LazyLock::new(|| {
        let spelled = SPELLINGS
            .iter()
            .flat_map(|&(unit, texts)| texts.iter().map(move |text| (key(text), unit)));
        Unit::ALL.iter().map(|&unit| (key(unit.symbol()), unit)).chain(spelled).collect()
    });
    KEYS.iter().find(|(key, _)| key == wanted && !key.is_empty()).map(|&(_, unit)| unit)
}

/// `text` without letter case, accents, spaces or punctuation.
pub(super) fn key(text: &str) -> String {
    words(text).concat()
}

fn words(text: &str) -> Vec<String> {
    let mut plain = String::new();
    for c in text.chars().take(LONGEST).nfkd().flat_map(char::to_lowercase) {
        match c {
            '%' => plain.push_str(" pct "),
            'μ' => plain.push('u'),
            'τ' => plain.push_str("tau"),
            'η' => plain.push_str("eta"),
            _ if unicode_normalization::char::is_combining_mark(c) => {}
            _ => plain.push(if c.is_alphanumeric() { c } else { ' ' }),
        }
    }
    plain.split_whitespace().map(String::from).collect()
}

impl Heading {
    pub fn new(text: &str) -> Self {
        let text = if text.len() > LONGEST { "" } else { text };
        let inside = text.strip_suffix([')', ']']).and_then(|text| text.rsplit_once(['(', '[']));
        Self {
            words: words(text),
            bracket: inside.map(|(before, inside)| (words(before).len(), inside.into())),
        }
    }

    /// Reads it as a name of `field`, followed by nothing, by a unit, or by something else in brackets.
    pub fn read(&self, field: &Field) -> Option<Reading> {
        (1..=self.words.len()).rev().find_map(|end| {
            let kind = kind_of(&self.words[..end], field)?;
            let (tail, bracket) =
                (&self.words[end..], self.bracket.as_ref().filter(|(start, _)| *start == end));
            let stated = match unit_in(tail) {
                _ if tail.is_empty() => Stated::Nothing,
                Some(unit) if field.takes(unit) => Stated::Unit(unit),
                _ if field.unit.is_none() && bracket.is_some() => Stated::Nothing,
                // One letter with a foreign unit, such as T (°C), is something else altogether.
                _ if self.words[..end].concat().len() == 1 => return None,
                Some(unit) if field.unit.is_some() => Stated::Other(unit.symbol().into()),
                _ => Stated::Other(bracket?.1.clone()),
            };
            let stated = match (
                stated,
                field.unit.filter(|_| kind == KeyKind::Name && field.names_unit()),
            ) {
                (Stated::Nothing, Some(named)) => Stated::Unit(named),
                (Stated::Unit(unit), Some(named)) if unit != named => {
                    Stated::Other(format!("{} and {}", named.symbol(), unit.symbol()))
                }
                (stated, _) => stated,
            };
            Some(Reading { kind, stated })
        })
    }

    /// The unit at its end, whatever comes before.
    pub fn unit(&self, field: &Field) -> Stated {
        let start = self.bracket.as_ref().map_or(1, |(start, _)| *start);
        let mut units = (start..self.words.len()).filter_map(|start| unit_in(&self.words[start..]));
        match (units.next(), &self.bracket) {
            (Some(unit), _) if field.takes(unit) => Stated::Unit(unit),
            (_, Some((start, inside))) if field.unit.is_some() && *start < self.words.len() => {
                Stated::Other(inside.clone())
            }
            _ => Stated::Nothing,
        }
    }

    /// Whether it is one or two letters away from a heading of `field`.
    pub fn misspells(&self, field: &Field) -> bool {
        let unit = (1..self.words.len()).find(|&start| unit_in(&self.words[start..]).is_some());
        [self.words.concat(), self.words[..unit.unwrap_or(0)].concat()].iter().any(|text| {
            field.keys.iter().any(|key| match key.text.len() {
                0..4 => false,
                length => {
                    distance(text.as_bytes(), key.text.as_bytes()) <= 1 + usize::from(length >= 10)
                }
            })
        })
    }

    /// Whether some of its words are a heading of `field`, or begin like its name.
    pub fn resembles(&self, field: &Field) -> bool {
        let count = self.words.len();
        let mut runs = (0..count)
            .flat_map(|start| (start + 1..=count).map(move |end| self.words[start..end].concat()));
        let near = |key: &str, run: &str| run.starts_with(key) && run.len() <= key.len() + 1;
        runs.any(|run| field.keys.iter().any(|key| key.text.len() > 1 && near(&key.text, &run)))
    }
}

/// How `words` name `field`: by one heading, or by two in a row, such as its label and its symbol.
fn kind_of(words: &[String], field: &Field) -> Option<KeyKind> {
    let find = |words: &[String]| {
        let spelled = || words.iter().flat_map(|word| word.bytes());
        field.keys.iter().find(|key| key.text.bytes().eq(spelled())).map(|key| key.kind)
    };
    find(words).or_else(|| {
        (1..words.len()).find_map(|at| Some(find(&words[..at])?.min(find(&words[at..])?)))
    })
}

fn unit_in(words: &[String]) -> Option<Unit> {
    match words {
        [first, rest @ ..] if first == "in" && !rest.is_empty() => unit_keyed(&rest.concat()),
        _ => unit_keyed(&words.concat()),
    }
}

/// The fewest letters to add, drop or change to turn one word into the other.
fn distance(a: &[u8], b: &[u8]) -> usize {
    let mut above: Vec<usize> = (0..=b.len()).collect();
    for (i, x) in a.iter().enumerate() {
        let mut row = vec![i + 1];
        for (j, y) in b.iter().enumerate() {
            row.push((above[j] + usize::from(x != y)).min(above[j + 1] + 1).min(row[j] + 1));
        }
        above = row;
    }
    above[b.len()]
}
