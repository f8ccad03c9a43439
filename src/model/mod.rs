//! Estimates: a calculator's formula or a trained learner, with what stands behind it.
//!
//! A [`Model`] is the handle that front ends hold. Its work is done by these parts:
//!
//! | Part | Job |
//! |---|---|
//! | `Estimator` | From inputs to the estimate |
//! | `Predictor` | Adds the interval, the design value, warnings and details: a [`Prediction`] |
//! | [`Calibration`] | Moves both to a site, by tests made there |
//! | `Explainer` | Splits an estimate among the inputs |
//! | [`Card`], `CardDocument` | How it was made and how well it does, as facts and as text |
//! | [`Recipe`] | Trains one |

mod background;
mod calibration;
mod card;
mod catalogue;
mod citation;
mod computed;
mod description;
mod document;
mod effect;
mod estimator;
mod evaluate;
mod explain;
mod explained_cases;
mod features;
mod file;
mod function;
mod growth;
mod guards;
mod input_set;
mod measured;
mod predict;
mod prediction;
mod range;
mod recipe;
mod reservations;
mod scatter;
mod score;
mod shares;
mod total;
mod train;

use std::sync::Arc;

pub use calibration::{Calibration, SiteTest, Standing};
pub use card::{Card, CodeCount, Measure};
pub use catalogue::{Listed, supply_all};
pub use description::Evidence;
pub use document::Section;
pub use estimator::Factors;
pub use evaluate::{Evaluation, Split};
pub use explain::Explained;
pub use explained_cases::ExplainedCases;
pub use function::Function;
pub use measured::Tests;
pub use prediction::{Detail, Prediction, Remark};
pub use range::Range;
pub use recipe::{Class, Data, Recipe};
pub use score::{Bounds, HeldOut, Score};
pub use train::Trained;

use description::Description;
use document::CardDocument;
use estimator::Estimator;
use explain::Explainer;
use predict::Predictor;

use crate::calculator::{Calculator, Case};
use crate::learners::Fitted;
use crate::numerics::Columns;
use crate::shapley::{Background, Table};
use crate::units::System;
use crate::{Error, Result};

/// The cases that are predicted in one pass, so that their columns stay in the cache.
const CASES_AT_A_TIME: usize = 1024;

/// Something that predicts a calculator's result and explains it. Cloning is cheap.
#[derive(Debug, Clone)]
pub struct Model {
    predictor: Arc<Predictor>,
    calibration: Option<Arc<Calibration>>,
}

impl Model {
    fn new(estimator: Estimator) -> Result<Self> {
        Ok(Self { predictor: Arc::new(Predictor::new(estimator)?), calibration: None })
    }

    /// A trained model, with the checksum that its file will have.
    fn trained(description: Description, fitted: Fitted) -> Result<Self> {
        let checksum = file::checksum(&description, &fitted)?;
        Self::new(Estimator::new(description, Some(fitted), checksum)?)
    }

    /// Opens a model file. One that was cut short or altered is an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::new(file::read(bytes)?).inspect(catalogue::remember_extras)
    }

    /// The model file of a trained model.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        file::write(self.description(), self.weights()?)
    }

    /// The calculator that it belongs to.
    pub fn calculator(&self) -> &'static Calculator {
        self.estimator().calculator
    }

    /// Its public name.
    pub fn name(&self) -> &str {
        &self.description().name
    }

    /// Its name in words.
    pub fn title(&self) -> &str {
        &self.description().title
    }

    /// What stands behind it.
    pub fn evidence(&self) -> Evidence {
        self.description().evidence
    }

    /// Eight hexadecimal digits that change with anything that makes its answers: its weights, the
    /// text of each step and formula that it reads, and its site tests.
    pub fn version(&self) -> String {
        let own = self.predictor.version;
        format!("{:08x}", self.calibration().map_or(own, |site| site.version))
    }

    /// The checksum of its file, in hexadecimal. It names a stored model, and is the same in every
    /// release. A formula has no file, and zeros here.
    pub fn checksum(&self) -> String {
        format!("{:08x}", self.estimator().checksum)
    }

    /// Whether it is a trained learner, and not a formula.
    pub fn is_learned(&self) -> bool {
        self.estimator().fitted.is_some()
    }

    /// Whether it is one of its calculator's own, and not one that a user trained.
    pub fn is_shipped(&self) -> bool {
        self.estimator().is_shipped()
    }

    /// The ranges that its training data covered.
    pub fn ranges(&self) -> &[Range] {
        &self.description().ranges
    }

    /// The estimate for each row of input values, with no checks. One that cannot be computed is
    /// NaN.
    pub fn estimates(&self, inputs: &Columns) -> Vec<f64> {
        let plain = self.estimator().estimates(inputs);
        match self.calibration() {
            Some(site) => site.estimates(inputs, &plain),
            None => plain.iter().map(|estimate| estimate.value()).collect(),
        }
    }

    /// What a case's estimate is the product of, for its working.
    pub fn factors(&self, case: &Case) -> Result<Factors<'_>> {
        let plain = self.estimator().estimate(case)?;
        let site = self.calibration().map(|site| site.view(case, plain).factor());
        Ok(Factors { site, ..self.estimator().factors(case, plain) })
    }

    /// The answer for one case.
    pub fn predict(&self, case: &Case) -> Result<Prediction> {
        self.predict_in(case, System::Si)
    }

    /// The answer for one case, with its remarks worded in the units of `system`. Its numbers are
    /// not converted.
    pub fn predict_in(&self, case: &Case, system: System) -> Result<Prediction> {
        self.predictor.predict(std::slice::from_ref(case), self.calibration(), system).remove(0)
    }

    /// The answer for each case, computed in vectors. Each equals that of
    /// [`predict`](Self::predict).
    pub fn predict_all(&self, cases: &[Case]) -> Vec<Result<Prediction>> {
        self.predict_all_in(cases, System::Si)
    }

    /// [`predict_all`](Self::predict_all), with the remarks worded in the units of `system`.
    pub fn predict_all_in(&self, cases: &[Case], system: System) -> Vec<Result<Prediction>> {
        let predict = |cases| self.predictor.predict(cases, self.calibration(), system);
        cases.chunks(CASES_AT_A_TIME).flat_map(predict).collect()
    }

    /// This model, moved to a site by tests made there. Any earlier calibration is replaced.
    pub fn calibrated(&self, site: &Tests) -> Result<Self> {
        let calibration = Calibration::new(&self.predictor.baseline(site)?, site)?;
        Ok(Self { predictor: self.predictor.clone(), calibration: Some(calibration.into()) })
    }

    /// This model without its site calibration.
    pub fn uncalibrated(&self) -> Self {
        Self { predictor: self.predictor.clone(), calibration: None }
    }

    /// Its site calibration, if it has one.
    pub fn calibration(&self) -> Option<&Calibration> {
        self.calibration.as_deref()
    }

    /// Scores the model as it stands. The figure is only fair on tests that it was not trained on.
    pub fn evaluate(&self, tests: &Tests) -> Result<Evaluation> {
        Evaluation::of_model(self, tests)
    }

    /// The model's own background: weighted cluster centres of its data, or, where its calculator
    /// ships no trained model, computed cases round the worked example.
    pub fn background(&self) -> Result<Background> {
        self.estimator().background()
    }

    /// The model's own background as a case sees it: an input that the case leaves out is no
    /// player, so it is absent from the background too.
    pub fn background_for(&self, case: &Case) -> Result<Background> {
        self.explainer().background_for(case)
    }

    /// The exact Shapley values of a case, against `background` or else the model's own.
    pub fn explain(&self, case: &Case, background: Option<&Background>) -> Result<Explained> {
        self.explainer().explain(case, background)
    }

    /// [`explain`](Self::explain) for each case. Hundreds at a time are many times faster if
    /// [`explains_together`](Self::explains_together).
    pub fn explain_all(
        &self,
        cases: &[Case],
        background: Option<&Background>,
    ) -> Vec<Result<Explained>> {
        self.explainer().explain_all(cases, background)
    }

    /// Whether it is a sum of trees that gives the result itself, whose leaves serve many cases at
    /// once.
    pub fn explains_together(&self) -> bool {
        self.explainer().explains_together()
    }

    /// The worth of every coalition of inputs, from which Shapley and interaction values follow.
    pub fn table(&self, case: &Case, background: Option<&Background>) -> Result<Table> {
        self.explainer().table(case, background)
    }

    /// How it was made, and how well it does.
    pub fn card(&self) -> &Card {
        &self.description().card
    }

    /// This trained model with another card, and so another version.
    pub fn with_card(&self, card: Card) -> Result<Self> {
        Self::trained(Description { card, ..self.description().clone() }, self.weights()?.clone())
    }

    /// The card, section by section. Reports of the learner are apart, in [`Card::notes`].
    pub fn card_sections(&self) -> Vec<Section> {
        CardDocument::of(self.estimator()).sections()
    }

    /// The card as Markdown.
    pub fn card_markdown(&self) -> String {
        CardDocument::of(self.estimator()).markdown(&self.version())
    }

    fn estimator(&self) -> &Estimator {
        &self.predictor.estimator
    }

    fn description(&self) -> &Description {
        &self.estimator().description
    }

    fn explainer(&self) -> Explainer<'_> {
        Explainer { estimator: self.estimator(), calibration: self.calibration() }
    }

    fn weights(&self) -> Result<&Fitted> {
        let fitted = self.estimator().fitted.as_ref();
        fitted.ok_or_else(|| Error::refused("A formula has no weights to save."))
    }
}
