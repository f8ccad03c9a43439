//! How a report cites a model.

use super::{Evidence, Model};

impl Model {
    /// What stands behind it, in a sentence or two. Tests are cited by those who compiled them.
    pub fn citation(&self) -> String {
        let card = self.card();
        let mut words = match (self.evidence(), card.compilers.as_str()) {
            _ if !self.is_learned() => card.source.clone(),
            (Evidence::Computed, _) => Evidence::Computed.meaning().into(),
            (_, "") => format!("Trained on {} tests.", card.rows),
            (_, compilers) => format!("Trained on {} tests. Compilers: {compilers}.", card.rows),
        };
        if let Some(calibration) = self.calibration() {
            words += &format!(" Calibrated on {} of the site's tests.", calibration.tests.len());
        }
        words
    }
}
