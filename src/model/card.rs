//! The facts that a model carries about its making and its errors.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::measured::Tests;
use super::recipe::Class;
use super::score::{HeldOut, Score};
use crate::Result;
use crate::calculator::{Formula, Role};

/// A model is wild if its RMSE on held-out tests is this many times both that of the best formula
/// and that of guessing the tests' mean.
const WILD: f64 = 2.0;

/// How a model was made, and how well it does.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    /// What it is.
    pub about: String,
    /// Where its data or its formula comes from.
    pub source: String,
    /// Who compiled its tests, as a report cites them.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub compilers: String,
    /// The learner's settings, as JSON.
    pub learner: String,
    /// The seed that it was trained with.
    pub seed: u64,
    /// The number of tests or computed cases that it was trained on.
    pub rows: usize,
    /// The number of programmes among them, if they had any.
    pub programmes: Option<usize>,
    /// The table on which `validation`, `random` and `formulas` were measured, if not on all rows.
    pub scored_on: String,
    /// Its errors on unseen programmes. Without `programmes`, on unseen specimens, which is
    /// optimistic.
    pub validation: Option<Score>,
    /// Its errors on unseen programmes of further tables, by name.
    pub further: Vec<(String, Score)>,
    /// The same for each class of case that its recipe names, over all tables.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub classes: Vec<(String, Score)>,
    /// For each further table and each class, the name and the errors of the best formula on it.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub rivals: IndexMap<String, (String, Score)>,
    /// Its errors on random splits.
    pub random: Option<Score>,
    /// For a computed model, how closely it follows its formulas on fresh cases. This is not
    /// accuracy.
    pub fidelity: Option<Score>,
    /// The errors of each formula for the mean, by name, on the same tests.
    pub formulas: Vec<(String, Score)>,
    /// Where some formulas apply to fewer tests than others, their errors on the tests that all
    /// apply to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub in_common: Vec<(String, Score)>,
    /// The error by which it is set against them.
    #[serde(skip_serializing_if = "Measure::is_default")]
    pub measure: Measure,
    /// How many of all its tests fell below each code's design value.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub codes: Vec<CodeCount>,
    /// What every result must warn of.
    pub cautions: Vec<String>,
    /// Reports of feature selection and of the learner, in Markdown.
    pub notes: Vec<String>,
}

/// An error by which models are ranked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// The root mean square error, in the result's unit.
    #[default]
    Rmse,
    /// The root mean square of ln(test / estimate), for results that span several sizes.
    RmsLog,
}

/// How many tests fell below a code's design value.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CodeCount {
    /// The name of the code's formula, or else what was counted, in words.
    pub formula: String,
    /// The tests that it applies to.
    pub tests: usize,
    /// Those that fell below it.
    pub below: usize,
}

impl Measure {
    /// This error of a score.
    pub fn of(self, score: &Score) -> f64 {
        match self {
            Self::Rmse => score.errors.rmse,
            Self::RmsLog => score.rms_log.unwrap_or(f64::NAN),
        }
    }

    /// Its name within a sentence.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Rmse => "RMSE",
            Self::RmsLog => "RMS of ln(test / estimate)",
        }
    }

    /// The score with the least error, among those that cover the most tests.
    pub fn best(self, scores: &[(String, Score)]) -> Option<&(String, Score)> {
        scores
            .iter()
            .min_by(|(_, a), (_, b)| b.tests.cmp(&a.tests).then(self.of(a).total_cmp(&self.of(b))))
    }

    fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

impl CodeCount {
    /// The count for each of the calculator's codes that applies to any of `tests`.
    pub fn all(tests: &Tests) -> Result<Vec<Self>> {
        let formulas = tests.calculator().formulas.iter();
        let mut counts = Vec::new();
        for code in formulas.filter(|formula| formula.role == Role::Design) {
            let values = tests.values_of(code.name)?;
            let applies = values.iter().filter(|value| value.is_finite()).count();
            let below = tests.measured().iter().zip(&values).filter(|(test, value)| test < value);
            if applies > 0 {
                counts.push(Self {
                    formula: code.name.into(),
                    tests: applies,
                    below: below.count(),
                });
            }
        }
        Ok(counts)
    }
}

impl Card {
    /// Scores each of `classes` on the `held_out` tests, in place of any earlier scores.
    pub fn score_classes(
        &mut self,
        classes: &[Class],
        tests: &Tests,
        held_out: &[HeldOut],
    ) -> Result<()> {
        let conditions = classes.iter().map(|class| &class.when);
        let holds = tests.calculator().compile_for_cases(conditions)?.columns(&tests.inputs());
        self.classes.clear();
        for (index, class) in classes.iter().enumerate() {
            let mut members = held_out.to_vec();
            members.retain(|held| holds.get(held.row, index) > 0.0);
            if !members.is_empty() {
                self.classes.push((class.name.clone(), Score::of_held_out(&members)));
                self.add_rival(&class.name, tests, &members);
            }
        }
        Ok(())
    }

    /// Scores a further table called `name`, whose rows in `tests` are those of `held_out`.
    pub fn score_table(&mut self, name: &str, tests: &Tests, held_out: &[HeldOut]) {
        self.further.push((name.into(), Score::of_held_out(held_out)));
        self.add_rival(name, tests, held_out);
    }

    fn add_rival(&mut self, name: &str, tests: &Tests, held_out: &[HeldOut]) {
        let rows: Vec<usize> = held_out.iter().map(|held| held.row).collect();
        if let Some(best) = self.measure.best(&Score::of_formulas(&tests.select(&rows))) {
            self.rivals.insert(name.into(), best.clone());
        }
    }

    /// The held-out errors, if they are so large that the model is of no use.
    pub(super) fn wild_score(&self) -> Option<Score> {
        let score = self.validation?;
        let worse_than_the_mean = 1.0 - score.errors.r2 > WILD * WILD;
        let worse_than_formulas = Measure::Rmse
            .best(&self.formulas)
            .is_none_or(|(_, formula)| score.errors.rmse > WILD * formula.errors.rmse);
        (worse_than_the_mean && worse_than_formulas).then_some(score)
    }

    /// The card of a formula, whose errors this card has measured.
    pub(super) fn of_formula(self, formula: &Formula) -> Self {
        let own = self.formulas.iter().find(|(name, _)| name == formula.name);
        Self {
            about: formula.remark.into(),
            source: format!("{} ({}).", formula.source, formula.status().label()),
            validation: own.map(|(_, score)| *score),
            scored_on: self.scored_on,
            formulas: self.formulas,
            in_common: self.in_common,
            codes: self.codes,
            measure: self.measure,
            ..Self::default()
        }
    }
}
