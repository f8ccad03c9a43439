//! The models that a calculator offers: its shipped ones, and its formulas for the mean.

use std::sync::{Mutex, PoisonError};

use super::background::Centres;
use super::description::{Description, Evidence};
use super::estimator::Estimator;
use super::file::Heading;
use super::{Card, Model, file};
use crate::calculator::{Calculator, Role};
use crate::number::quoted;
use crate::numerics::sort_by;
use crate::{Error, Result};

/// What a list of a calculator's models says of one.
#[derive(Debug, Clone, PartialEq)]
pub struct Listed {
    /// Its public name.
    pub name: &'static str,
    /// Its name in words.
    pub title: String,
    /// What stands behind a trained model. A formula has nothing here.
    pub trained_on: Option<Evidence>,
}

/// Makes every calculator and model available. Only a program with the `on-demand` feature needs to
/// call this.
#[doc(hidden)]
pub fn supply_all() {
    crate::calculators::supply_all();
    crate::calculator::shipped::supply_weights();
    crate::learners::on_demand::supply_learners();
}

/// The calculators of the opened models that have extra inputs, by their checksums. A stored case
/// names its model by that alone.
static EXTENDED: Mutex<Vec<(String, &'static Calculator)>> = Mutex::new(Vec::new());

/// Lets [`Calculator::as_model_has_it`] know of a model that has been opened.
pub(super) fn remember_extras(model: &Model) {
    if !model.calculator().extras.is_empty() {
        let mut extended = EXTENDED.lock().unwrap_or_else(PoisonError::into_inner);
        if extended.iter().all(|(checksum, _)| *checksum != model.checksum()) {
            extended.push((model.checksum(), model.calculator()));
        }
    }
}

impl Calculator {
    /// Its models in the order of [`model_names`](Self::model_names), without loading any.
    pub fn listed_models(&self) -> Vec<Listed> {
        let listed = |name| match self.shipped.iter().find(|shipped| shipped.name == name) {
            Some(shipped) => {
                let Heading { title, evidence } = file::heading(shipped.weights)?;
                Some(Listed { name, title, trained_on: Some(evidence) })
            }
            None => {
                Some(Listed { name, title: self.formula(name)?.title.into(), trained_on: None })
            }
        };
        self.model_names().into_iter().filter_map(listed).collect()
    }

    /// The names of its models: the default, the other shipped ones, then the formulas for the
    /// mean.
    pub fn model_names(&self) -> Vec<&'static str> {
        let shipped = self.shipped.iter().map(|shipped| shipped.name);
        let formulas = self.formulas.iter().filter(|formula| formula.role == Role::Mean);
        let mut names: Vec<&str> = shipped.chain(formulas.map(|formula| formula.name)).collect();
        sort_by(&mut names, |a, b| (*b == self.default_model).cmp(&(*a == self.default_model)));
        names
    }

    /// The model called `name`, or the default. Each is loaded once.
    pub fn model(&'static self, name: Option<&str>) -> Result<Model> {
        static LOADED: Mutex<Vec<Model>> = Mutex::new(Vec::new());
        let loaded = || LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let name = name.unwrap_or(self.default_model).to_ascii_lowercase().replace('-', "_");
        let is_wanted = |model: &&Model| model.calculator() == self && model.name() == name;
        if let Some(model) = loaded().iter().find(is_wanted) {
            return Ok(model.clone());
        }
        let model = match self.shipped.iter().find(|shipped| shipped.name == name) {
            Some(shipped) => self.shipped_model(shipped.file()?)?,
            None => self.formula_model(&name)?,
        };
        loaded().push(model.clone());
        Ok(model)
    }

    /// This calculator as the model with this [`checksum`](Model::checksum) extends it. Until that
    /// model's file has been opened, nothing is known of its extra inputs.
    pub fn as_model_has_it(&'static self, checksum: &str) -> &'static Self {
        let extended = EXTENDED.lock().unwrap_or_else(PoisonError::into_inner);
        let found = extended.iter().find(|it| it.0 == checksum && it.1.name == self.name);
        found.map_or(self, |&(_, calculator)| calculator)
    }

    /// A shipped model takes the cases of an extended calculator, and reads none of their extras.
    fn shipped_model(&self, bytes: &[u8]) -> Result<Model> {
        let mut estimator = file::read(bytes)?;
        if !self.extras.is_empty() {
            let description = Description { extras: self.extras.clone(), ..estimator.description };
            estimator = Estimator::new(description, estimator.fitted, estimator.checksum)?;
        }
        Model::new(estimator)
    }

    fn formula_model(&'static self, name: &str) -> Result<Model> {
        let Some(formula) = self.formula(name).filter(|formula| formula.role == Role::Mean) else {
            return Err(Error::refused(format!(
                "{} has no model {}. Choose from {}.",
                self.name,
                quoted(name),
                self.model_names().join(", ")
            )));
        };
        // A shipped model, where there is one, knows the usual cases and the formulas' errors.
        let (background, card) = match self.shipped.first() {
            Some(shipped) => {
                let lender = file::description(shipped.weights)?;
                (lender.background, lender.card)
            }
            None => (Centres::round_example(self), Card::default()),
        };
        let description = Description {
            calculator: self.name.into(),
            extras: self.extras.clone(),
            name: formula.name.into(),
            title: formula.title.into(),
            evidence: Evidence::Formula,
            features: Vec::new(),
            mechanics: Some(formula.name.into()),
            factor: None,
            onset: self.onset.map(String::from),
            ranges: Vec::new(),
            scatter: None,
            background,
            card: card.of_formula(formula),
            untested: None,
        };
        Model::new(Estimator::new(description, None, 0)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calculators::ebr::EBR;

    #[test]
    fn a_formula_needs_no_trained_model_to_be_explained() {
        let bare = Box::leak(Box::new(Calculator { shipped: Vec::new(), ..EBR.clone() }));
        let model = bare.formula_model("chen_teng").unwrap();
        let explained = model.explain(&EBR.example(), None).unwrap();
        let effects = explained.shapley.iter().map(|(_, effect)| effect);
        // Chen and Teng give 26.371 kN by hand.
        assert!((explained.base + effects.clone().sum::<f64>() - 26.371).abs() < 1e-3);
        assert!(effects.filter(|effect| effect.abs() > 1e-6).count() >= 5);
    }

    #[test]
    fn the_version_follows_the_steps_that_a_formula_reads_and_no_others() {
        let version = |changed: &str| {
            let mut calculator = EBR.clone();
            for step in calculator.steps.iter_mut().filter(|step| step.name == changed) {
                step.expr = "1";
            }
            let description = EBR.model(Some("chen_teng")).unwrap().description().clone();
            let mut estimator = Estimator::new(description, None, 0).unwrap();
            estimator.calculator = Box::leak(Box::new(calculator));
            Model::new(estimator).unwrap().version()
        };
        assert_ne!(version("K"), version(""));
        assert_eq!(version("fctm"), version(""));
    }
}
