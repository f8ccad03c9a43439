//! Models trained on cases computed from formulas, where no tests are at hand.

use super::background::Centres;
use super::{Evidence, Model, Recipe, Score, Tests};
use crate::calculator::{Calculator, Entry};
use crate::inputs::Kind;
use crate::numerics::Rng;
use crate::progress::Progress;
use crate::{Error, Result};

/// The number of fresh cases on which fidelity is measured.
const FRESH: usize = 2000;

impl Recipe {
    /// Draws `count` valid cases from the recipe's ranges, each with its computed result. They are not tests.
    /// A case for which the target is absent is passed over.
    pub fn computed_cases(
        &self,
        calculator: &'static Calculator,
        count: usize,
        seed: u64,
    ) -> Result<Tests> {
        let target = calculator.compile_for_cases([&self.data.target])?;
        let (mut rng, mut cases) = (Rng::new(seed), Tests::new(calculator));
        for _ in 0..count * 1000 {
            let draw = |(name, &[low, high]): (&String, &[f64; 2])| match calculator
                .input(name)
                .map(|input| input.kind)
            {
                Some(Kind::Count | Kind::Choice(_)) => rng.between(low, high + 1.0).floor(),
                _ if low > 0.0 => low * libm::pow(high / low, rng.uniform()),
                _ => rng.between(low, high),
            };
            let values: Vec<f64> = self.data.ranges.iter().map(draw).collect();
            if let Ok(case) = calculator.case(
                self.data
                    .ranges
                    .keys()
                    .map(String::as_str)
                    .zip(values.into_iter().map(Entry::Number)),
            ) {
                let result = target.row(case.values())[0];
                if !result.is_nan() {
                    cases.push(case, result, "")?;
                }
            }
            if cases.len() == count {
                return Ok(cases);
            }
        }
        Err(Error::refused("The recipe's ranges hold too few valid cases."))
    }

    /// Trains on computed cases, and measures on fresh ones how faithfully the model follows its formulas.
    pub fn train_computed(
        &self,
        calculator: &'static Calculator,
        progress: Progress,
    ) -> Result<Model> {
        let cases = self.computed_cases(calculator, self.data.cases, self.seed)?;
        let specimens = cases.specimens();
        let recipe = Self { features: self.held_still(&cases)?, ..self.clone() };
        let (mut description, fitted) = recipe.fit(&cases, &specimens, progress)?;
        description.evidence = Evidence::Computed;
        description.background = Centres::of(calculator, &cases.inputs(), &specimens, self.seed);
        description.card.cautions = vec![Evidence::Computed.meaning().into()];
        description.card.cautions.extend(self.unseen_inputs(calculator)?);
        let fresh = self.computed_cases(calculator, FRESH, !self.seed)?;
        let estimates = Model::assemble(description.clone(), Some(fitted.clone()), 0)?
            .estimates(&fresh.inputs());
        description.card.fidelity = Some(Score::of(fresh.measured(), &estimates));
        Model::sealed(description, fitted)
    }

    /// The features, with 0 for one that no case has a value for. The learner then keeps its shape, and gives that
    /// feature exactly no effect, where drawing it at random would teach a small false one.
    fn held_still(&self, cases: &Tests) -> Result<Vec<String>> {
        let values = cases.calculator().compile_for_cases(&self.features)?.columns(&cases.inputs());
        let held = |(index, feature): (usize, &String)| {
            let absent = values.column(index).iter().all(|value| value.is_nan());
            if absent { format!("or({feature}, 0)") } else { feature.clone() }
        };
        Ok(self.features.iter().enumerate().map(held).collect())
    }

    /// A caution that names the inputs which the learner is given but the cases never varied.
    fn unseen_inputs(&self, calculator: &Calculator) -> Result<Option<String>> {
        let read = calculator.compile_for_cases(&self.features)?.all_inputs_read();
        let unseen: Vec<String> = (calculator.inputs.iter().enumerate())
            .filter(|&(index, input)| {
                read >> index & 1 == 1 && !self.data.ranges.contains_key(input.name)
            })
            .map(|(_, input)| input.label.to_lowercase())
            .collect();
        Ok((!unseen.is_empty()).then(|| {
            format!("It has seen no effect of these, and gives none: {}.", unseen.join(", "))
        }))
    }
}
