use super::{Resistance, sweep};
use crate::Result;
use crate::calculator::{Case, Input, Kind};
use crate::model::{Model, Prediction};
use crate::units::System;

/// The number of values that are tried across an input's limits before the search closes in.
const SCAN: usize = 96;

/// A value of one input, and the resistance that it gives.
#[derive(Debug, Clone, Copy)]
pub struct Fit {
    /// The input.
    pub input: &'static Input,
    /// Its value, in its own unit.
    pub value: f64,
    /// The resistance with that value.
    pub resistance: f64,
}

/// What one input can do for a demand.
#[derive(Debug, Clone)]
pub enum Sizing {
    /// The least value that can be built and that passes the check.
    Found(Fit),
    /// No value passes.
    Short {
        /// The greatest resistance that this input can give.
        most: f64,
        /// The least value that comes within 1 % of that.
        best: Fit,
        /// What would pass: another sized input on its own, or else after this one at its best.
        remedies: Vec<Vec<Fit>>,
    },
    /// No value has a design value inside the model's data.
    Unknown,
}

/// Sizes the input called `name` for `demand`, in steps that suit `system`. The other inputs stay as they are.
pub fn size(model: &Model, case: &Case, name: &str, demand: f64, system: System) -> Result<Sizing> {
    let calculator = case.calculator();
    let search = Search::new(model, case, super::input(calculator, name)?, system);
    if let Some(fit) = search.least(demand) {
        return Ok(Sizing::Found(fit));
    }
    let most = search.scan.iter().filter_map(|(_, resistance)| *resistance).fold(0.0, f64::max);
    let Some(best) = search.least(0.99 * most) else { return Ok(Sizing::Unknown) };
    let improved = case.with(name, best.value)?;
    let others = calculator
        .sized
        .iter()
        .filter(|other| **other != name)
        .filter_map(|other| calculator.input(other));
    let remedy = |other: &'static Input| {
        let least = |case: &Case| Search::new(model, case, other, system).least(demand);
        least(case).map(|fit| vec![fit]).or_else(|| Some(vec![best, least(&improved)?]))
    };
    Ok(Sizing::Short { most, best, remedies: others.filter_map(remedy).collect() })
}

struct Search<'a> {
    model: &'a Model,
    case: &'a Case,
    input: &'static Input,
    system: System,
    /// Rising values, each with its resistance if that may pass a check.
    scan: Vec<(f64, Option<f64>)>,
}

impl<'a> Search<'a> {
    fn new(model: &'a Model, case: &'a Case, input: &'static Input, system: System) -> Self {
        let mut search = Self { model, case, input, system, scan: Vec::new() };
        let (low, high) = (input.limits[0].max(input.limits[1] * 1e-5), input.limits[1]);
        let ladder =
            (0..SCAN).map(|rung| low * libm::pow(high / low, rung as f64 / (SCAN - 1) as f64));
        // The greatest resistance often lies at the very edge of the data, or of what fits.
        let edges = model
            .ranges()
            .iter()
            .filter(|range| range.quantity == input.name)
            .map(|range| range.high);
        let edges =
            edges.chain(case.values().iter().copied().filter(|value| (low..=high).contains(value)));
        let mut values: Vec<f64> =
            ladder.chain(edges).map(|value| search.buildable(value, f64::floor)).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        let samples = sweep::sample(model, case, input, &values);
        let at = |value: f64| samples.iter().find(|sample| sample.value == value);
        search.scan = values
            .iter()
            .map(|&value| (value, at(value).and_then(|it| usable(&it.prediction))))
            .collect();
        search
    }

    /// The least buildable value whose resistance reaches `demand`.
    fn least(&self, demand: f64) -> Option<Fit> {
        let reaches =
            |resistance: Option<f64>| resistance.filter(|&resistance| resistance >= demand);
        let first = self.scan.iter().position(|(_, resistance)| reaches(*resistance).is_some())?;
        let mut fit =
            Fit { input: self.input, value: self.scan[first].0, resistance: self.scan[first].1? };
        let mut low = self.scan[first.saturating_sub(1)].0;
        loop {
            let middle = f64::midpoint(low, fit.value);
            let between = [f64::floor, f64::ceil].map(|round| self.buildable(middle, round));
            let Some(value) = between.into_iter().find(|&value| low < value && value < fit.value)
            else {
                return Some(fit);
            };
            let prediction =
                self.case.with(self.input.name, value).and_then(|case| self.model.predict(&case));
            match reaches(prediction.ok().as_ref().and_then(usable)) {
                Some(resistance) => fit = Fit { value, resistance, ..fit },
                None => low = value,
            }
        }
    }

    /// `value` rounded to what is cut or counted on site: a ply, 5 mm or a quarter inch, and finer when it is small.
    fn buildable(&self, value: f64, round: fn(f64) -> f64) -> f64 {
        let step = match (self.system, value) {
            _ if self.input.kind == Kind::Count => 1.0,
            (System::Si, 40.0..) => 5.0,
            (System::Si, 5.0..) => 1.0,
            (System::Si, _) => 0.1,
            (System::Us, 25.4..) => 25.4 / 4.0,
            (System::Us, _) => 25.4 / 20.0,
        };
        crate::number::rounded(round(crate::number::rounded(value / step, 9)) * step, 9)
    }
}

fn usable(prediction: &Prediction) -> Option<f64> {
    Resistance::of(prediction).filter(|_| !prediction.outside).map(|resistance| resistance.value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calculators::ebr::EBR;
    use crate::design::{Check, Verdict};

    fn sized(model: &str, name: &str, demand: f64, system: System) -> Sizing {
        size(&EBR.model(Some(model)).unwrap(), &EBR.example(), name, demand, system).unwrap()
    }

    /// CNR-DT 200 gives 13.619 kN × (L/200)(2 − L/200), which is 10.214 kN at 100 mm and 9.865 kN at 95 mm.
    #[test]
    fn the_length_matches_hand_arithmetic() {
        let Sizing::Found(fit) = sized("chen_teng", "Lf_mm", 10.0, System::Si) else { panic!() };
        assert_eq!(fit.value, 100.0);
        assert!((fit.resistance - 10.214).abs() < 1e-3);
        let Sizing::Found(fit) = sized("chen_teng", "Lf_mm", 10.0, System::Us) else { panic!() };
        assert_eq!(fit.value, 101.6);
    }

    /// The resistance grows with the root of the stiffness, so two plies give 13.619 × √2 = 19.26 kN.
    #[test]
    fn where_no_length_can_it_says_what_would() {
        let Sizing::Short { most, best, remedies } = sized("chen_teng", "Lf_mm", 18.0, System::Si)
        else {
            panic!()
        };
        assert!((180.0..=185.0).contains(&best.value) && (most - 13.619).abs() < 1e-3);
        assert_eq!(changes(&remedies[1]), [("plies", 2.0)]);
        assert!(matches!(changes(&remedies[0])[..], [("bf_mm", 55.0..=150.0)]));
    }

    #[test]
    fn a_remedy_may_need_two_changes() {
        let (model, short) =
            (EBR.model(Some("chen_teng")).unwrap(), EBR.example().with("Lf_mm", 20.0).unwrap());
        let Sizing::Short { remedies, .. } =
            size(&model, &short, "Lf_mm", 18.0, System::Si).unwrap()
        else {
            panic!()
        };
        assert!(matches!(changes(&remedies[0])[..], [("Lf_mm", 180.0..=185.0), ("bf_mm", _)]));
    }

    fn changes(fits: &[Fit]) -> Vec<(&str, f64)> {
        fits.iter().map(|fit| (fit.input.name, fit.value)).collect()
    }

    #[test]
    fn whatever_is_found_passes_the_check() {
        let model = EBR.model(None).unwrap();
        let mut found = 0;
        for (name, demand) in
            EBR.sized.iter().flat_map(|name| (1..12).map(move |step| (name, 2.5 * f64::from(step))))
        {
            if let Sizing::Found(fit) = sized(model.name(), name, demand, System::Si) {
                let prediction =
                    model.predict(&EBR.example().with(name, fit.value).unwrap()).unwrap();
                assert_eq!(
                    Check::of(&prediction, demand).unwrap().verdict,
                    Verdict::Passes,
                    "{name} for {demand}"
                );
                found += 1;
            }
        }
        assert!(found > 10);
    }
}
