//! Models trained on cases computed from formulas, where no tests are at hand.

use super::background::Centres;
use super::input_set::InputSet;
use super::train::{Draft, Trainer};
use super::{Evidence, Model, Recipe, Score, Tests};
use crate::calculator::Calculator;
use crate::inputs::Kind;
use crate::numerics::Rng;
use crate::progress::Progress;
use crate::{Error, Result};

/// The number of fresh cases on which fidelity is measured.
const FRESH: usize = 2000;
/// The most draws for each valid case.
const ATTEMPTS: usize = 1000;

impl Recipe {
    /// Draws `count` valid cases from the recipe's ranges, each with its computed result. They are
    /// not tests. A case for which the target is absent is passed over.
    pub fn computed_cases(
        &self,
        calculator: &'static Calculator,
        count: usize,
        seed: u64,
    ) -> Result<Tests> {
        let target = calculator.compile_for_cases([&self.data.target])?;
        let (mut rng, mut cases) = (Rng::new(seed), Tests::new(calculator));
        for _ in 0..count * ATTEMPTS {
            let mut drawn = Vec::new();
            for (name, &range) in &self.data.ranges {
                let kind = calculator.input(name).map(|input| input.kind);
                drawn.push((name.as_str(), draw(kind, range, &mut rng)));
            }
            let Ok(case) = calculator.case(drawn) else { continue };
            let result = target.row(case.values())[0];
            if !result.is_nan() {
                cases.push(case, result, "")?;
            }
            if cases.len() == count {
                return Ok(cases);
            }
        }
        Err(Error::refused("The recipe's ranges hold too few valid cases."))
    }

    /// Trains on computed cases, and measures on fresh ones how faithfully the model follows its
    /// formulas.
    pub fn train_computed(
        &self,
        calculator: &'static Calculator,
        progress: Progress,
    ) -> Result<Model> {
        let cases = self.computed_cases(calculator, self.data.cases, self.seed)?;
        let recipe = Self { features: self.held_still(&cases)?, ..self.clone() };
        let draft = Trainer::new(&recipe, &cases)?.fit(&cases, &cases.specimens(), progress)?;
        let fresh = self.computed_cases(calculator, FRESH, !self.seed)?;
        let estimates = Model::new(draft.estimator()?)?.estimates(&fresh.inputs());

        let Draft { mut description, fitted } = draft;
        description.evidence = Evidence::Computed;
        description.background = Centres::of(&cases, self.seed);
        description.card.cautions = vec![Evidence::Computed.meaning().into()];
        description.card.cautions.extend(self.unseen_inputs(calculator)?);
        description.card.fidelity = Some(Score::of(fresh.measured(), &estimates));
        Model::trained(description, fitted)
    }

    /// The features, with 0 for one that no case has a value for. The learner then keeps its shape,
    /// and gives that feature exactly no effect, where drawing it at random would teach a small
    /// false one.
    fn held_still(&self, cases: &Tests) -> Result<Vec<String>> {
        let mut features = Vec::new();
        for feature in &self.features {
            let is_absent = cases.values_of(feature)?.iter().all(|value| value.is_nan());
            features.push(if is_absent { format!("or({feature}, 0)") } else { feature.clone() });
        }
        Ok(features)
    }

    /// A caution that names the inputs which the learner is given but the cases never varied.
    fn unseen_inputs(&self, calculator: &Calculator) -> Result<Option<String>> {
        let read = InputSet::read_by(&calculator.compile_for_cases(&self.features)?);
        let inputs = read.places().map(|place| &calculator.inputs[place]);
        let unseen = inputs.filter(|input| !self.data.ranges.contains_key(input.name));
        let labels: Vec<String> = unseen.map(|input| input.label.to_lowercase()).collect();
        Ok((!labels.is_empty()).then(|| {
            format!("It has seen no effect of these, and gives none: {}.", labels.join(", "))
        }))
    }
}

/// A value in a range: whole for a count or a choice, and else even in its logarithm if it can be.
fn draw(kind: Option<Kind>, [low, high]: [f64; 2], rng: &mut Rng) -> f64 {
    match kind {
        Some(Kind::Count | Kind::Choice(_)) => rng.between(low, high + 1.0).floor(),
        _ if low > 0.0 => low * libm::pow(high / low, rng.uniform()),
        _ => rng.between(low, high),
    }
}
