//! What a person may change in any recipe.

use serde::{Deserialize, Serialize};

use crate::model::{Recipe, Tests};
use crate::number::quoted;
use crate::{Error, Result};

/// A shipped recipe's least leaf is cut so that a table has room for this many leaves.
const LEAVES: usize = 12;

/// Changes to recipes.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Training {
    /// Whether to fit the result itself, and not its ratio to mechanics.
    pub raw: bool,
    /// Whether to select features, within the training data.
    pub select: bool,
    /// The number of trials of tuning, in place of the recipe's.
    pub tune: Option<usize>,
    /// The seed, in place of the recipe's.
    pub seed: Option<u64>,
    /// Expressions that the learner is given beside the recipe's own.
    pub features: Vec<String>,
    /// An expression for the result that the learner corrects, in place of the recipe's.
    pub mechanics: Option<String>,
    /// The learners' settings, in place of the recipes'.
    pub settings: Vec<Setting>,
}

/// One setting of a learner, as it was typed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    /// The name of the recipe that it is for, or nothing if it is for all.
    pub recipe: String,
    /// The setting's name.
    pub name: String,
    /// Its value.
    pub value: String,
}

impl Training {
    /// The `recipes` with these changes, to suit `tests`, under names that no shipped model has.
    pub fn apply_to_all(&self, recipes: Vec<Recipe>, tests: &Tests) -> Result<Vec<Recipe>> {
        let is_stray = |setting: &&Setting| !recipes.iter().any(|recipe| setting.is_for(recipe));
        if let Some(Setting { recipe, name, .. }) = self.settings.iter().find(is_stray) {
            let (name, recipe) = (quoted(name), quoted(recipe));
            return Err(Error::refused(format!(
                "The setting {name} is for {recipe}, which is not being trained."
            )));
        }
        recipes.into_iter().map(|recipe| self.changed(sized(recipe, tests)?)).collect()
    }

    /// One recipe with these changes.
    pub fn apply(&self, recipe: Recipe, tests: &Tests) -> Result<Recipe> {
        Ok(self.apply_to_all(vec![recipe], tests)?.remove(0))
    }

    fn changed(&self, mut recipe: Recipe) -> Result<Recipe> {
        if self.raw && self.mechanics.is_some() {
            return Err(Error::refused("A learner of the raw result has no mechanics to correct."));
        }
        for setting in &self.settings {
            if setting.is_for(&recipe) {
                recipe.learner = recipe.learner.with_setting(&setting.name, &setting.value)?;
            }
        }
        for feature in &self.features {
            if !recipe.features.contains(feature) {
                recipe.features.push(feature.clone());
            }
        }
        recipe.title = super::recipe_title(&recipe).into();
        recipe.name = format!("own_{}", recipe.name);
        recipe.select |= self.select;
        recipe.tune = self.tune.unwrap_or(recipe.tune);
        recipe.seed = self.seed.unwrap_or(recipe.seed);
        recipe.mechanics = self.mechanics.clone().or(recipe.mechanics);
        Ok(if self.raw { recipe.raw() } else { recipe })
    }
}

/// A shipped model's leaves suit its own tests. Among far fewer, they would leave nothing to split.
/// A least leaf that the user has changed is kept.
fn sized(mut recipe: Recipe, tests: &Tests) -> Result<Recipe> {
    let shipped = tests.calculator().recipe(&recipe.name).ok();
    let Some(shipped) = shipped.filter(|shipped| !shipped.data.files.is_empty()) else {
        return Ok(recipe);
    };
    let (most, own) = ((tests.len() / LEAVES).max(2), recipe.learner.settings());
    for (name, value) in shipped.learner.settings().iter().filter(|it| own.contains(it)) {
        if name.ends_with("min_leaf") && value.parse().is_ok_and(|leaf: usize| leaf > most) {
            recipe.learner = recipe.learner.with_setting(name, &most.to_string())?;
        }
    }
    Ok(recipe)
}

impl Setting {
    fn is_for(&self, recipe: &Recipe) -> bool {
        self.recipe.is_empty() || self.recipe.eq_ignore_ascii_case(&recipe.name)
    }
}
