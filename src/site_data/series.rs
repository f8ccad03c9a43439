//! A typed list of strengths, and its statistics.

use crate::inputs::Input;
use crate::numerics::stats;
use crate::units::Unit;
use crate::{Error, Result, typed};

/// The most results in a list.
pub(super) const MAX_RESULTS: u32 = 1000;

/// The statistics of some strengths, in MPa.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Series {
    /// How many there are.
    pub count: usize,
    /// Their mean.
    pub mean: f64,
    /// Their sample standard deviation, which is 0 for one result.
    pub deviation: f64,
    /// The lowest.
    pub lowest: f64,
    /// The highest.
    pub highest: f64,
}

impl Series {
    /// Reads results that were typed in `unit`, each within the limits of `result`.
    pub(super) fn read(text: &str, unit: Unit, result: &Input) -> Result<Self> {
        let mut values = Vec::new();
        for (number, word) in (1..).zip(words(text, unit)) {
            if number > MAX_RESULTS {
                return Err(Error::refused(format!("A list is limited to {MAX_RESULTS} results.")));
            }
            let value = typed::value(word, unit)
                .map_err(|cause| format!("{cause} Put spaces or new lines between results."))
                .and_then(|value| result.accept(value, unit))
                .map_err(|cause| Error::refused(format!("Result {number}: {cause}")))?;
            values.push(value);
        }
        if values.is_empty() {
            return Err(Error::refused("The list holds no results."));
        }
        let (lowest, highest) = stats::range(&values);
        let (count, mean) = (values.len(), stats::mean(&values));
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        let deviation = libm::sqrt(squares / (count.max(2) - 1) as f64);
        Ok(Self { count, mean, deviation, lowest, highest })
    }

    /// The standard deviation over the mean.
    pub fn variation(&self) -> f64 {
        self.deviation / self.mean
    }
}

/// Each result of a list that was typed in the unit `from`, in the unit `to`, if all can be read.
pub fn results_in(text: &str, from: Unit, to: Unit) -> Option<Vec<f64>> {
    words(text, from).map(|word| from.convert(typed::value(word, from).ok()?, to)).collect()
}

/// The results in a list. A comma parts them only where it can be no decimal or thousands mark.
fn words(text: &str, unit: Unit) -> impl Iterator<Item = &str> {
    let spaced = text.split(|mark: char| mark.is_whitespace() || mark == ';');
    let parted = spaced.flat_map(|word| {
        let word = word.trim_end_matches(',');
        let comma_parts = word.split(',').all(|part| part.contains('.'));
        word.split(move |mark| comma_parts && mark == ',')
    });
    parted.filter(move |word| !word.is_empty() && !word.eq_ignore_ascii_case(unit.symbol()))
}
