//! Reading one heading: which field it names, and in what unit.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::cell::is_blank;
use super::field::{Field, KeyKind};
use super::strength::Strength;
use crate::typed::units_named;
use crate::units::Unit;

/// The headings of a column of remarks, the likeliest first.
pub(super) const NOTES: [&str; 6] = ["note", "notes", "remark", "remarks", "comment", "comments"];

/// A longer text is a title or a remark, not a heading.
const LONGEST: usize = 120;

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
#[derive(Clone)]
pub(super) struct Heading {
    text: String,
    words: Vec<String>,
    bracket: Option<Bracket>,
}

/// What stands in brackets at the end of a heading.
#[derive(Clone)]
struct Bracket {
    words_before: usize,
    inside: String,
}

/// `text` without letter case, accents, spaces or punctuation.
pub(super) fn key(text: &str) -> String {
    words(text).concat()
}

pub(super) fn words(text: &str) -> Vec<String> {
    let mut plain = String::new();
    for letter in text.chars().take(LONGEST).nfkd().flat_map(char::to_lowercase) {
        match letter {
            '%' => plain.push_str(" pct "),
            'μ' => plain.push('u'),
            'τ' => plain.push_str("tau"),
            'η' => plain.push_str("eta"),
            _ if is_combining_mark(letter) => {}
            _ if letter.is_alphanumeric() => plain.push(letter),
            _ => plain.push(' '),
        }
    }
    plain.split_whitespace().map(String::from).collect()
}

impl Heading {
    pub fn new(text: &str) -> Self {
        let text = if text.len() > LONGEST { "" } else { text };
        let parts = text.strip_suffix([')', ']']).and_then(|text| text.rsplit_once(['(', '[']));
        let bracket = parts.map(|(before, inside)| Bracket {
            words_before: words(before).len(),
            inside: inside.trim().into(),
        });
        Self { text: text.into(), words: words(text), bracket }
    }

    /// Whether it is a heading of any of `fields`.
    pub fn names_any(&self, fields: &[Field]) -> bool {
        fields.iter().any(|field| self.read(field).is_some())
    }

    /// Reads it as a name of `field`, followed by nothing, by a unit, or by something in brackets.
    pub fn read(&self, field: &Field) -> Option<Reading> {
        if field.is_strength {
            let (heading, strength) = self.without_strength();
            let reading = heading.read_words(field)?;
            let kind = if strength.may_be_converted() { KeyKind::Converted } else { reading.kind };
            return Some(Reading { kind, ..reading });
        }
        // The confidence factor FC differs from the strength fc by its capitals alone.
        let lacks_capitals = field.name == "FC" && !self.text.starts_with(field.name);
        self.read_words(field).filter(|it| !(lacks_capitals && it.kind == KeyKind::Name))
    }

    /// What it says about the kind of a strength.
    pub fn strength(&self) -> Strength {
        self.without_strength().1
    }

    fn without_strength(&self) -> (Self, Strength) {
        let mut heading = self.clone();
        let strength = Strength::take_from(&self.text, &mut heading.words);
        (heading, strength)
    }

    fn read_words(&self, field: &Field) -> Option<Reading> {
        (1..=self.words.len()).rev().find_map(|end| {
            let kind = kind_of(&self.words[..end], field)?;
            let named = field.named_unit().filter(|_| kind == KeyKind::Name);
            let stated = match (self.stated_after(end, field)?, named) {
                (Stated::Nothing, Some(named)) => Stated::Unit(named),
                (Stated::Unit(unit), Some(named)) if unit != named => {
                    let other = if unit == Unit::Plain { "-" } else { unit.symbol() };
                    Stated::Other(format!("{} and {other}", named.symbol()))
                }
                (stated, _) => stated,
            };
            Some(Reading { kind, stated })
        })
    }

    /// What follows the first `end` words, unless it makes them the name of something else.
    fn stated_after(&self, end: usize, field: &Field) -> Option<Stated> {
        let (name, tail) = self.words.split_at(end);
        if tail.is_empty() {
            return Some(self.stated_by_sign(field));
        }
        let units = units_in(tail);
        if let Some(&unit) = units.iter().find(|&&unit| field.takes(unit)) {
            return Some(Stated::Unit(unit));
        }
        let bracket = self.bracket.as_ref().filter(|bracket| bracket.words_before == end);
        // Words have lost the slash that tells kN/m from kNm.
        let as_written = |unit: &&Unit| unit.symbol().contains('/') == self.text.contains('/');
        match (field.unit, units.iter().find(as_written).or(units.first()), bracket) {
            (None, _, Some(_)) => Some(Stated::Nothing),
            // One letter with a foreign unit, such as T (°C), is something else altogether.
            _ if name.concat().len() == 1 => None,
            (Some(_), _, Some(bracket)) => Some(Stated::Other(bracket.inside.clone())),
            (Some(_), Some(unit), None) => Some(Stated::Other(unit.symbol().into())),
            _ => None,
        }
    }

    /// What a bracket says that holds no word, such as `(-)` or `(")`.
    fn stated_by_sign(&self, field: &Field) -> Stated {
        let is_sign = |it: &&Bracket| it.words_before == self.words.len() && !it.inside.is_empty();
        let (Some(own), Some(Bracket { inside, .. })) =
            (field.unit, self.bracket.as_ref().filter(is_sign))
        else {
            return Stated::Nothing;
        };
        match units_named(inside).into_iter().find(|&unit| field.takes(unit)) {
            Some(unit) => Stated::Unit(unit),
            None if is_blank(inside) && field.takes(Unit::Plain) => Stated::Unit(Unit::Plain),
            None if is_blank(inside) || own == Unit::Plain => Stated::Nothing,
            None => Stated::Other(inside.clone()),
        }
    }

    /// The unit at its end, whatever comes before.
    pub fn unit(&self, field: &Field) -> Stated {
        let words = if field.is_strength { &self.without_strength().0.words } else { &self.words };
        let first = self.bracket.as_ref().map_or(1, |bracket| bracket.words_before);
        let mut endings = (first..words.len()).map(|start| units_in(&words[start..]));
        let units = endings.find(|units| !units.is_empty()).unwrap_or_default();
        let has_words = |it: &Bracket| words.iter().skip(it.words_before).any(|it| !it.is_empty());
        match (units.into_iter().find(|&unit| field.takes(unit)), &self.bracket) {
            (Some(unit), _) => Stated::Unit(unit),
            (None, Some(bracket)) if field.unit.is_some() && has_words(bracket) => {
                Stated::Other(bracket.inside.clone())
            }
            _ => self.stated_by_sign(field),
        }
    }

    /// Whether it is one or two letters away from a heading of `field`.
    pub fn misspells(&self, field: &Field) -> bool {
        let words = &self.words;
        let unit_start = (1..words.len()).find(|&start| !units_in(&words[start..]).is_empty());
        let spellings = [words.concat(), words[..unit_start.unwrap_or(0)].concat()];
        field.keys.iter().filter(|key| key.text.len() >= 4).any(|key| {
            let allowed = if key.text.len() >= 10 { 2 } else { 1 };
            spellings.iter().any(|text| distance(text.as_bytes(), key.text.as_bytes()) <= allowed)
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

/// The units that `words` may name, such as `n mm2` or `in inches`.
fn units_in(words: &[String]) -> Vec<Unit> {
    let mut units = units_named(&words.concat());
    if let [first, rest @ ..] = words
        && first == "in"
    {
        units.extend(units_named(&rest.concat()));
    }
    units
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
