//! Recipes: all that is needed, besides the data, to make a model again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::card::Measure;
use crate::calculator::Calculator;
use crate::learners::Learner;
use crate::number::quoted;
use crate::{Error, Result};

/// How to train a model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The model's name.
    pub name: String,
    /// Its name in words.
    #[serde(default)]
    pub title: String,
    /// What it is, for its card.
    #[serde(default)]
    pub about: String,
    /// Fixes every random choice.
    #[serde(default)]
    pub seed: u64,
    /// The expressions that the learner is given. One that no test has a value for is left out.
    pub features: Vec<String>,
    /// With it, the learner fits ln(result / mechanics); without, the result itself.
    #[serde(default)]
    pub mechanics: Option<String>,
    /// Whether to keep only the features that fused selection picks, within the training data.
    #[serde(default)]
    pub select: bool,
    /// The number of trials of Bayesian optimisation of the learner's settings, within the training
    /// data.
    #[serde(default)]
    pub tune: usize,
    /// Expressions of the case on which the scatter depends, such as a class or a degree of damage.
    /// With any, a learner's own variance is passed over.
    #[serde(default)]
    pub scatter: Vec<String>,
    /// Whether each test counts the same in the scatter. Otherwise each programme does.
    #[serde(default)]
    pub count_each_test: bool,
    /// The error by which its card sets it against the formulas.
    #[serde(default)]
    pub measure: Measure,
    /// Kinds of case that its card scores apart.
    #[serde(default)]
    pub classes: Vec<Class>,
    /// The learner and its settings.
    pub learner: Learner,
    /// What a shipped model is trained on. Training on other tests passes it over.
    #[serde(default)]
    pub data: Data,
}

/// A kind of case.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    /// What its cases are called, such as "Plates".
    pub name: String,
    /// The condition that they meet.
    pub when: String,
}

/// The data behind a shipped model.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Data {
    /// Where it comes from and who made it, for the card.
    pub source: String,
    /// Who compiled the tests, as a report cites them.
    pub compilers: String,
    /// Tables of tests. Errors are quoted on the first. A computed model only scores the formulas
    /// on them.
    pub files: Vec<String>,
    /// For a computed model, the number of cases.
    pub cases: usize,
    /// For a computed model, the expression that gives their results.
    pub target: String,
    /// For a computed model, the range that each input is drawn from.
    pub ranges: BTreeMap<String, [f64; 2]>,
}

impl Recipe {
    /// Reads a recipe from TOML.
    pub fn from_toml(text: &str) -> Result<Self> {
        toml::from_str(text)
            .map_err(|cause| Error::refused(format!("The recipe cannot be read: {cause}")))
    }

    /// The recipe that gives `learner` the calculator's usual features and mechanics.
    pub fn for_learner(calculator: &Calculator, learner: Learner) -> Self {
        Self {
            name: learner.name().into(),
            title: String::new(),
            about: String::new(),
            seed: 0,
            features: calculator.features.iter().map(|&feature| feature.into()).collect(),
            mechanics: Some(calculator.result.expr.into()),
            select: false,
            tune: 0,
            scatter: Vec::new(),
            count_each_test: false,
            measure: Measure::default(),
            classes: Vec::new(),
            learner,
            data: Data::default(),
        }
    }

    /// This recipe, fitting the result itself and not its ratio to mechanics.
    pub fn raw(self) -> Self {
        Self { mechanics: None, ..self }
    }
}

impl Calculator {
    /// The names of its recipes: those of shipped models, its further ones, then every other
    /// learner.
    pub fn recipe_names(&self) -> Vec<&'static str> {
        let mut names: Vec<&str> = self.recipe_texts().map(|(name, _)| name).collect();
        names.extend(
            Learner::NAMES
                .iter()
                .filter(|name| !self.recipe_texts().any(|(known, _)| known == **name)),
        );
        names
    }

    /// The recipe called `name`.
    pub fn recipe(&self, name: &str) -> Result<Recipe> {
        let name = name.to_ascii_lowercase();
        if let Some((_, text)) = self.recipe_texts().find(|(known, _)| *known == name) {
            return Recipe::from_toml(text);
        }
        Learner::named(&name).map(|learner| Recipe::for_learner(self, learner)).map_err(|_| {
            let names = self.recipe_names().join(", ");
            Error::refused(format!(
                "{} has no recipe or learner {}. Choose from {names}.",
                self.name,
                quoted(&name)
            ))
        })
    }

    fn recipe_texts(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.shipped
            .iter()
            .map(|shipped| (shipped.name, shipped.recipe))
            .chain(self.recipes.iter().copied())
    }
}
