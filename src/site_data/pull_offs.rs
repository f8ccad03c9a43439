//! The tensile strength of a surface, from pull-off tests.

use super::Series;
use crate::Result;
use crate::calculator::Status;
use crate::codes::choices;
use crate::units::Unit;

/// What European specifications commonly ask of the lowest result, in MPa.
const USUAL_LOWEST: f64 = 1.0;

/// What a set of pull-off tests gives.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PullOffs {
    /// Their statistics.
    pub series: Series,
}

/// A least value that a rule asks of the results.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Minimum {
    /// Which statistic it is asked of.
    pub statistic: &'static str,
    /// The rule.
    pub source: &'static str,
    /// How far our copy of it was checked.
    pub status: Status,
    /// What it asks, in MPa.
    pub required: f64,
    /// What was found, in MPa.
    pub found: f64,
}

impl PullOffs {
    /// Reads a list of pull-off strengths that was typed in `unit`.
    pub fn read(text: &str, unit: Unit) -> Result<Self> {
        Ok(Self { series: Series::read(text, unit, &choices::pulloff().example(2.0))? })
    }

    /// `pulloff_MPa` for a check to ACI: the lowest result.
    pub fn for_aci(&self) -> f64 {
        self.series.lowest
    }

    /// `pulloff_MPa` for a check to Eurocode, which judges the mean. A lowest result that is too
    /// low takes its place, so that the check fails.
    pub fn for_eurocode(&self) -> f64 {
        let Series { mean, lowest, .. } = self.series;
        if lowest < USUAL_LOWEST { lowest } else { mean }
    }

    /// The minima of each practice, beside what was found.
    pub fn minima(&self) -> [Minimum; 3] {
        let Series { mean, lowest, .. } = self.series;
        let european = |statistic, required, found| Minimum {
            statistic,
            source: "Common European specifications",
            status: Status::Unchecked,
            required,
            found,
        };
        let aci = Minimum {
            statistic: "Lowest",
            source: "ACI 440.2R-17, 1.2.1.4",
            status: Status::Checked,
            required: 1.4,
            found: lowest,
        };
        [aci, european("Mean", 1.5, mean), european("Lowest", USUAL_LOWEST, lowest)]
    }
}

impl Minimum {
    /// Whether the results meet it.
    pub fn is_met(&self) -> bool {
        self.found >= self.required
    }
}
