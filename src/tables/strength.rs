//! Which strength of the concrete a heading gives.

use crate::typed::Basis;

/// The marks that make fc into f′c.
const PRIMES: [char; 7] = ['\'', '’', '‘', '′', '´', '`', 'ʹ'];

/// What a heading says about a strength.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Strength {
    cube: bool,
    cylinder: bool,
    characteristic: bool,
    measured: bool,
    primed: bool,
}

impl Strength {
    /// Reads the `words` of a heading's `text`, and leaves in them the heading of a plain strength.
    /// Each word keeps its place, and may become empty.
    pub fn take_from(text: &str, words: &mut [String]) -> Self {
        let mut strength = Self { primed: text.contains(PRIMES), ..Self::default() };
        for at in 0..words.len() {
            // A subscript, as in f_ck, is a word of its own.
            if words[at] == "f" && words.get(at + 1).is_some_and(|next| next.starts_with('c')) {
                let subscript = std::mem::take(&mut words[at + 1]);
                words[at].push_str(&subscript);
            }
            if let Some(plain) = strength.note(&words[at]) {
                words[at] = plain.into();
            }
        }
        let is_of_concrete = strength.cube || strength.cylinder || strength.characteristic;
        let first = words.iter_mut().find(|word| !word.is_empty());
        if let Some(word) = first.filter(|word| is_of_concrete && *word == "strength") {
            word.insert_str(0, "concrete");
        }
        strength
    }

    /// Notes what `word` says, if it says anything, and gives what is left of it.
    fn note(&mut self, word: &str) -> Option<&'static str> {
        match word {
            "cube" | "cubes" | "cubic" | "cu" | "wurfel" | "fcu" | "fcube" | "fccube"
            | "fcmcube" | "fcum" | "rcm" => self.cube = true,
            "cylinder" | "cylinders" | "cyl" | "fcyl" | "fccyl" | "fcmcyl" => self.cylinder = true,
            "characteristic" | "char" | "specified" | "fck" | "fckcyl" => {
                self.characteristic = true;
            }
            "fckcube" | "fcuk" | "rck" => (self.cube, self.characteristic) = (true, true),
            "mean" | "average" | "measured" | "tested" | "actual" | "fcm" => self.measured = true,
            "fpc" | "fprimec" | "fcprime" => self.primed = true,
            _ => return None,
        }
        let is_symbol = word.starts_with(['f', 'r']);
        Some(if is_symbol { "fc" } else { "" })
    }

    /// Whether it may be another strength than the mean of cylinders.
    pub fn may_be_converted(self) -> bool {
        self.basis(false) != Some(Basis::Cylinder)
    }

    /// Whether it is f′c and no more, which drawings specify and laboratories measure.
    pub fn depends_on_table(self) -> bool {
        self.basis(false) != self.basis(true)
    }

    /// Its basis in a table with or without test results. There is none for a characteristic
    /// strength of cubes, or for one that is called measured too.
    pub fn basis(self, beside_tests: bool) -> Option<Basis> {
        match self {
            Self { characteristic: true, .. } if self.cube || self.measured => None,
            Self { characteristic: true, .. } => Some(Basis::Characteristic),
            Self { cube: true, .. } => Some(Basis::Cube),
            Self { primed: true, measured: false, .. } if !beside_tests => {
                Some(Basis::Characteristic)
            }
            _ => Some(Basis::Cylinder),
        }
    }
}
