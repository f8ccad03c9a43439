use crate::model::Prediction;
use crate::{Error, Result};

/// The value that a demand is checked against.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Resistance {
    /// The lower of the model's design value and the checked code's.
    pub value: f64,
    /// Which of the two it is.
    pub governs: Governs,
}

/// Where a resistance comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Governs {
    /// The design value that was calibrated on tests.
    Tests,
    /// The code whose formula has this name.
    Code(&'static str),
}

/// A demand set against a prediction.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Check {
    /// The demand over the resistance, if there is one.
    pub utilisation: Option<f64>,
    /// What follows.
    pub verdict: Verdict,
}

/// The outcome of a check. Only [`Passes`](Self::Passes) may be shown as "OK".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// The resistance carries the demand.
    Passes,
    /// The demand exceeds the resistance or, where there is none, even the estimate.
    Fails,
    /// The resistance would carry the demand, but the case lies outside the model's data.
    Outside,
    /// The evidence allows no design value.
    NoDesignValue,
}

impl Resistance {
    /// The resistance of a prediction, if its evidence allows one.
    pub fn of(prediction: &Prediction) -> Option<Self> {
        let design = prediction.design.filter(|design| *design > 0.0 && design.is_finite())?;
        Some(match prediction.code.zip(prediction.code_design) {
            Some((code, value)) if value <= design => Self { value, governs: Governs::Code(code) },
            _ => Self { value: design, governs: Governs::Tests },
        })
    }
}

impl Check {
    /// Checks a positive design `demand`, in the prediction's unit.
    pub fn of(prediction: &Prediction, demand: f64) -> Result<Self> {
        if !(demand > 0.0 && demand.is_finite()) {
            return Err(Error::input("demand", "The demand must be a positive number."));
        }
        let resistance = Resistance::of(prediction).map(|resistance| resistance.value);
        let verdict = match resistance {
            _ if demand > resistance.unwrap_or(prediction.estimate) => Verdict::Fails,
            None => Verdict::NoDesignValue,
            Some(_) if prediction.outside => Verdict::Outside,
            Some(_) => Verdict::Passes,
        };
        Ok(Self { utilisation: resistance.map(|resistance| demand / resistance), verdict })
    }

    /// The utilisation rounded up to hundredths, so that one above 1 never reads as 1.00.
    pub fn shown_utilisation(&self) -> Option<f64> {
        let least = if self.verdict == Verdict::Fails { 1.01 } else { 0.01 };
        self.utilisation.map(|utilisation| ((100.0 * utilisation - 1e-9).ceil() / 100.0).max(least))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calculators::ebr::EBR;

    fn prediction(design: Option<f64>, code_design: Option<f64>) -> Prediction {
        let real = EBR.model(None).unwrap().predict(&EBR.example()).unwrap();
        Prediction { estimate: 30.0, design, code_design, code: code_design.map(|_| "cnr"), ..real }
    }

    #[test]
    fn the_lower_design_value_governs() {
        let of = |design, code| {
            Resistance::of(&prediction(design, code)).map(|it| (it.value, it.governs))
        };
        assert_eq!(of(Some(10.0), Some(12.0)), Some((10.0, Governs::Tests)));
        assert_eq!(of(Some(14.0), Some(12.0)), Some((12.0, Governs::Code("cnr"))));
        assert_eq!(of(None, Some(12.0)), None);
        assert_eq!(of(Some(f64::NAN), None), None);
    }

    #[test]
    fn nothing_passes_by_rounding() {
        let check = |demand| Check::of(&prediction(Some(10.0), None), demand).unwrap();
        for (demand, verdict, shown) in [
            (10.04, Verdict::Fails, 1.01),
            (10.000_000_000_001, Verdict::Fails, 1.01),
            (10.0, Verdict::Passes, 1.0),
            (7.0, Verdict::Passes, 0.7),
        ] {
            assert_eq!(
                (check(demand).verdict, check(demand).shown_utilisation()),
                (verdict, Some(shown))
            );
        }
    }

    #[test]
    fn nothing_passes_outside_the_data_or_without_a_design_value() {
        let outside = Prediction { outside: true, ..prediction(Some(10.0), None) };
        let verdict =
            |prediction: &Prediction, demand| Check::of(prediction, demand).unwrap().verdict;
        assert_eq!(
            [5.0, 11.0].map(|demand| verdict(&outside, demand)),
            [Verdict::Outside, Verdict::Fails]
        );
        let bare = prediction(None, Some(12.0));
        assert_eq!(
            [5.0, 31.0].map(|demand| verdict(&bare, demand)),
            [Verdict::NoDesignValue, Verdict::Fails]
        );
        assert!(
            [f64::NAN, 0.0, -1.0, f64::INFINITY]
                .iter()
                .all(|&demand| Check::of(&outside, demand).is_err())
        );
    }
}
