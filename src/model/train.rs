//! Training a model from a recipe and tests.

use super::background::Centres;
use super::description::{Description, Evidence};
use super::effect::Effect;
use super::estimator::Estimator;
use super::features::Feature;
use super::growth::Growth;
use super::guards::{self, FOR_LEARNING};
use super::input_set::InputSet;
use super::scatter::{Levels, Scatter, in_spreads, lowest_that_counts};
use super::score::log_error;
use super::shares::Shares;
use super::{Card, CodeCount, HeldOut, Measure, Model, Range, Recipe, Score, Tests};
use crate::learners::{Dataset, Fitted, Fold, Learner, members};
use crate::number::quoted;
use crate::numerics::Columns;
use crate::progress::Progress;
use crate::{Error, Result};

/// The folds of a validation.
pub(super) const FOLDS: usize = 10;

/// A model with the held-out estimates from which its interval was fitted.
#[derive(Debug, Clone)]
pub struct Trained {
    /// The model, trained on all tests.
    pub model: Model,
    /// Each test's estimate by a model that saw neither it nor its group.
    pub held_out: Vec<HeldOut>,
}

/// A learner that has been fitted, while its description is still being filled in.
pub(super) struct Draft {
    pub description: Description,
    pub fitted: Fitted,
}

/// A recipe, with what a table of tests can teach it. That is settled once, for all folds.
pub(super) struct Trainer<'a> {
    recipe: &'a Recipe,
    features: Vec<Feature>,
    /// The calculator's published reduction, if the tests are too few across it to replace it.
    factor: Option<&'static str>,
    /// How far the learner corrects the mechanics, if it has any and the calculator says.
    onset: Option<&'static str>,
}

/// What a draft gives for one test.
#[derive(Debug, Clone, Copy, Default)]
struct Outcome {
    estimate: f64,
    /// The learner's own variance, if it has one.
    variance: Option<f64>,
}

impl Recipe {
    /// Trains a model on `tests`, and fits its interval in folds of whole programmes. Without
    /// programmes, the folds keep repeated specimens together and the model says that its figures
    /// are optimistic. Results in another unit, and a model that goes wild, are refused.
    pub fn train(&self, tests: &Tests, progress: Progress) -> Result<Trained> {
        guards::refuse_slips_in_table(tests)?;
        refuse_unseen_choices(tests)?;
        let trainer = Trainer::new(self, tests)?;
        let (draft, held_out) = trainer.fit_with_scatter(tests, FOLDS, progress)?;
        let Draft { mut description, fitted } = draft;
        let card = &mut description.card;
        card.validation = Some(Score::of_held_out(&held_out));
        card.formulas = Score::of_formulas(tests);
        card.measure = self.measure;
        card.codes = CodeCount::all(tests)?;
        card.score_classes(&self.classes, tests, &held_out)?;
        if let Some(score) = card.wild_score() {
            return Err(Error::refused(format!(
                "{} goes wild on tests that it has not seen, with an RMSE of {}, so it cannot be \
                 kept. The tests vary too little for it: choose gpr or forest, or add tests.",
                self.learner.name(),
                tests.calculator().result.unit.show(score.errors.rmse)
            )));
        }
        description.background = Centres::of(tests, self.seed);
        Ok(Trained { model: Model::trained(description, fitted)?, held_out })
    }

    /// The features' expressions, what the learner is given of `tests`, and `fold` in the rows of
    /// that. They are fewer where the mechanics alone gives some tests their estimates.
    pub fn dataset(&self, tests: &Tests, fold: &Fold) -> Result<(Vec<String>, Dataset, Fold)> {
        let trainer = Trainer::new(self, tests)?;
        let (features, data) = trainer.dataset(tests, &tests.groups(), &mut Vec::new())?;
        let rows = trainer.rows_to_learn_from(tests)?;
        let kept =
            |side: &[usize]| side.iter().filter_map(|it| rows.binary_search(it).ok()).collect();
        Ok((features, data, Fold { train: kept(&fold.train), test: kept(&fold.test) }))
    }
}

/// A model accepts every choice of an extra input, so each must have tests.
fn refuse_unseen_choices(tests: &Tests) -> Result<()> {
    for input in tests.calculator().extra_inputs() {
        let values = tests.values_of(input.name)?;
        for (place, choice) in input.choices().iter().enumerate() {
            if !values.contains(&(place as f64)) {
                let (choice, name) = (quoted(choice.name), input.name);
                return Err(Error::refused(format!("No usable test has {choice} as its {name}.")));
            }
        }
    }
    Ok(())
}

impl Draft {
    pub fn estimator(&self) -> Result<Estimator> {
        Estimator::new(self.description.clone(), Some(self.fitted.clone()), 0)
    }

    /// The lowest ratio of one of `tests` to its estimate.
    fn lowest_ratio(&self, tests: &Tests) -> Result<f64> {
        let pairs = tests.measured().iter().zip(self.outcomes(tests)?);
        let ratios: Vec<f64> =
            pairs.map(|(&test, outcome)| libm::exp(log_error(test, outcome.estimate))).collect();
        Ok(lowest_that_counts(&ratios))
    }

    fn outcomes(&self, tests: &Tests) -> Result<Vec<Outcome>> {
        let estimator = self.estimator()?;
        let estimated = estimator.run(&tests.inputs());
        let variances = estimator.variances(&estimated.features);
        let outcome = |row: usize| Outcome {
            estimate: estimated.estimates[row].value(),
            variance: variances.as_ref().map(|variances| variances[row]),
        };
        Ok((0..tests.len()).map(outcome).collect())
    }
}

impl<'a> Trainer<'a> {
    pub fn new(recipe: &'a Recipe, tests: &Tests) -> Result<Self> {
        let (mut factor, mut unspanned) = (None, InputSet::default());
        if let Some(effect) = Effect::of(tests.calculator()) {
            let spanned = effect.causes_spanned_by(tests);
            factor = spanned.is_empty().then_some(effect.factor);
            unspanned = effect.causes.without(spanned);
        }
        let features = Feature::usable(&recipe.features, tests, unspanned)?;
        let onset = tests.calculator().onset.filter(|_| recipe.mechanics.is_some());
        Ok(Self { recipe, features, factor, onset })
    }

    /// Fits the learner, and its scatter from the errors in `folds` folds.
    pub fn fit_with_scatter(
        &self,
        tests: &Tests,
        folds: usize,
        progress: Progress,
    ) -> Result<(Draft, Vec<HeldOut>)> {
        let specimens = members(&tests.specimens()).len();
        if specimens < FOR_LEARNING {
            return Err(Error::refused(format!(
                "Training needs at least {FOR_LEARNING} tests with different inputs, and there \
                 are {specimens}. With fewer, calibrate a shipped model instead."
            )));
        }
        let groups = tests.groups();
        let folds = Fold::of_groups(&groups, folds, self.recipe.seed);
        let fits = folds.len() + 1;
        let mut draft = self.fit(tests, &groups, progress.part(0, fits))?;
        let unseen = self.cross_validate(tests, &groups, &folds, progress.rest(1, fits))?;
        let rows = self.rows_to_learn_from(tests)?;
        let learned_from = tests.select(&rows);
        let seen = draft.outcomes(&learned_from)?;
        let unseen_there: Vec<Outcome> = rows.iter().map(|&row| unseen[row]).collect();
        let scatter = self.fit_scatter(&learned_from, &unseen_there, &seen)?;
        draft.description.scatter =
            Some(Scatter { lowest: Some(draft.lowest_ratio(tests)?), ..scatter });
        let held = |row: usize| HeldOut {
            row,
            measured: tests.measured()[row],
            estimate: unseen[row].estimate,
            bounds: None,
        };
        Ok((draft, (0..tests.len()).map(held).collect()))
    }

    /// Each test's outcome from a learner that was fitted without its fold.
    fn cross_validate(
        &self,
        tests: &Tests,
        groups: &[u32],
        folds: &[Fold],
        progress: Progress,
    ) -> Result<Vec<Outcome>> {
        let by_fold = progress.each(folds.len(), |index, progress| {
            let Fold { train, test } = &folds[index];
            let kept: Vec<u32> = train.iter().map(|&row| groups[row]).collect();
            self.fit(&tests.select(train), &kept, progress)?.outcomes(&tests.select(test))
        })?;
        let mut outcomes = vec![Outcome::default(); tests.len()];
        for (fold, own) in folds.iter().zip(by_fold) {
            for (&row, outcome) in fold.test.iter().zip(own) {
                outcomes[row] = outcome;
            }
        }
        if outcomes.iter().any(|outcome| !outcome.estimate.is_finite()) {
            return Err(Error::refused(format!(
                "{} gives no finite estimate for some held-out tests.",
                self.recipe.learner.name()
            )));
        }
        Ok(outcomes)
    }

    /// The scatter of the `unseen` outcomes, with a design value below the tests as `seen`.
    fn fit_scatter(&self, tests: &Tests, unseen: &[Outcome], seen: &[Outcome]) -> Result<Scatter> {
        let (calculator, inputs) = (tests.calculator(), tests.inputs());
        let onsets = self.onsets(tests)?;
        let error = |outcomes: &[Outcome], row: usize| {
            log_error(tests.measured()[row], outcomes[row].estimate) / onsets[row]
        };
        let errors: Vec<f64> = (0..tests.len()).map(|row| error(unseen, row)).collect();
        let shares = Shares::of(&tests.groups());
        let shares = if self.recipe.count_each_test { shares.levelled() } else { shares };
        let levels = tests
            .programmes()
            .and_then(|programmes| Levels::of(&errors, &programmes, &tests.specimens()));
        let declared = calculator.compile_for_cases(&self.recipe.scatter)?.columns(&inputs);
        let growth = Growth::fit(&self.recipe.scatter, &declared, &errors, &shares)?;
        let kept = growth.iter().map(|term| &term.expr);
        let values = calculator.compile_for_cases(kept)?.columns(&inputs);

        let mut scatter = Scatter::new(&errors, growth, levels, &shares);
        let [unseen, seen] = [unseen, seen].map(|outcomes| {
            let scaled = |row: usize| {
                let variances = scatter.variances(outcomes[row].variance, &values.row(row));
                in_spreads(error(outcomes, row), variances)
            };
            (0..tests.len()).map(scaled).collect::<Vec<f64>>()
        });
        scatter.fit_fractiles(&unseen, &shares);
        scatter.stay_below(&seen);
        Ok(scatter)
    }

    /// The features' expressions, and what the learner learns from.
    fn dataset(
        &self,
        tests: &Tests,
        groups: &[u32],
        cautions: &mut Vec<String>,
    ) -> Result<(Vec<String>, Dataset)> {
        let mut features = Vec::new();
        for feature in &self.features {
            features.push(feature.filled(tests, cautions)?);
        }
        let x = tests.calculator().compile_for_cases(&features)?.columns(&tests.inputs());
        let all = Dataset { x, y: self.target(tests)?, groups: groups.to_vec() };
        Ok((features, all.select(&self.rows_to_learn_from(tests)?)))
    }

    /// Fits the learner alone.
    pub fn fit(&self, tests: &Tests, groups: &[u32], progress: Progress) -> Result<Draft> {
        let recipe = self.recipe;
        let mut card = Card { seed: recipe.seed, rows: tests.len(), ..Card::default() };
        let (mut features, mut data) = self.dataset(tests, groups, &mut card.cautions)?;

        let stages = 1 + usize::from(recipe.select) + usize::from(recipe.tune > 0);
        if recipe.select {
            let progress = progress.part(0, stages);
            let selection =
                crate::learners::select_features(&data, &recipe.learner, recipe.seed, progress)?;
            card.notes.push(selection.describe(&as_strs(&features)));
            features = selection.kept.iter().map(|&kept| features[kept].clone()).collect();
            data.x = data.x.select_columns(&selection.kept);
        }
        let mut learner = recipe.learner.clone();
        if recipe.tune > 0 {
            let progress = progress.part(stages - 2, stages);
            learner = crate::learners::tune(&learner, &data, recipe.tune, recipe.seed, progress)?;
        }
        if let Learner::Gpr(gpr) = &mut learner {
            // The median has the least error of the logarithm, and the mean the least RMSE.
            gpr.logarithmic = recipe.mechanics.is_some() && recipe.measure != Measure::RmsLog;
        }
        let fitted = learner.fit(&data, recipe.seed, progress.part(stages - 1, stages))?;
        card.notes.extend(fitted.describe(&as_strs(&features)));
        card.learner = serde_json::to_string(&learner).unwrap_or_default();
        Ok(Draft { description: self.describe(tests, features, card)?, fitted })
    }

    fn describe(
        &self,
        tests: &Tests,
        features: Vec<String>,
        mut card: Card,
    ) -> Result<Description> {
        let (recipe, calculator, inputs) = (self.recipe, tests.calculator(), tests.inputs());
        card.programmes = tests.programmes().map(|numbers| members(&numbers).len());
        if card.programmes.is_none() {
            card.cautions.push(
                "Its tests named fewer than three programmes, so its errors and interval are \
                 optimistic for another site."
                    .into(),
            );
        }
        let read = calculator.compile_for_cases(features.iter().chain(&recipe.mechanics))?;
        // The tests say nothing beyond an extra input's range, even if selection has dropped it.
        let extras = InputSet::at(calculator.base().inputs.len()..calculator.inputs.len());
        Ok(Description {
            calculator: calculator.name.into(),
            extras: calculator.extras.clone(),
            name: recipe.name.clone(),
            title: if recipe.title.is_empty() { &recipe.name } else { &recipe.title }.clone(),
            evidence: if self.factor.is_some() { Evidence::Formula } else { Evidence::Tests },
            ranges: Range::all(calculator, InputSet::read_by(&read).with(extras), &inputs)?,
            features,
            mechanics: recipe.mechanics.clone(),
            factor: self.factor.map(String::from),
            onset: self.onset.map(String::from),
            scatter: None,
            background: Centres::default(),
            card,
            untested: Some(never_given(tests, &inputs)),
        })
    }

    /// What the learner fits: the results, less any published factor, as they are or as the
    /// logarithm of their ratio to the mechanics, over the onset.
    fn target(&self, tests: &Tests) -> Result<Vec<f64>> {
        let mut target = tests.measured().to_vec();
        for divisor in self.recipe.mechanics.as_deref().into_iter().chain(self.factor) {
            for (row, value) in tests.values_of(divisor)?.into_iter().enumerate() {
                if !(value > 0.0 && value.is_finite()) {
                    return Err(Error::refused(format!(
                        "The mechanics {} is not positive for {}.",
                        quoted(divisor),
                        tests.name(row).to_lowercase()
                    )));
                }
                target[row] /= value;
            }
        }
        if self.recipe.mechanics.is_some() {
            for (value, onset) in target.iter_mut().zip(self.onsets(tests)?) {
                *value = libm::log(*value) / onset;
            }
        }
        Ok(target)
    }

    fn onsets(&self, tests: &Tests) -> Result<Vec<f64>> {
        tests.values_of(self.onset.unwrap_or("1"))
    }

    /// The tests in whose estimate the learner has a say.
    fn rows_to_learn_from(&self, tests: &Tests) -> Result<Vec<usize>> {
        let onsets = self.onsets(tests)?;
        let rows: Vec<usize> = (0..tests.len()).filter(|&row| onsets[row] > 0.0).collect();
        if rows.is_empty() {
            let message = "These tests teach nothing: the mechanics alone gives each its estimate.";
            return Err(Error::refused(message));
        }
        Ok(rows)
    }
}

/// The names of the inputs that every test leaves absent.
fn never_given(tests: &Tests, inputs: &Columns) -> Vec<String> {
    let all = tests.calculator().inputs.iter().enumerate();
    let absent = all.filter(|&(place, _)| inputs.column(place).iter().all(|value| value.is_nan()));
    absent.map(|(_, input)| input.name.into()).collect()
}

fn as_strs(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}
