//! Models: a calculator's formula or a trained learner, with what stands behind it.

mod background;
mod calibration;
mod card;
mod computed;
mod document;
mod evaluate;
mod explain;
mod file;
mod measured;
mod predict;
mod range;
mod recipe;
mod scatter;
mod survey;
mod train;

use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

pub use calibration::{Calibration, SiteTest};
pub use card::{Card, Score};
pub use document::Section;
pub use evaluate::{Evaluation, HeldOut, Split};
pub use explain::Explained;
pub use measured::Tests;
pub use predict::{Detail, Prediction, Remark};
pub use range::Range;
pub use recipe::{Data, Recipe};
pub use survey::Survey;
pub use train::Trained;

use crate::calculator::{Calculator, Role};
use crate::expr::Program;
use crate::learners::Fitted;
use crate::number::quoted;
use crate::numerics::Columns;
use crate::{Error, Result};

/// What stands behind a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    /// Trained on real tests, and validated on tests that it never saw.
    Tests,
    /// A published formula, or a tested model times one.
    Formula,
    /// Trained on cases computed from formulas. It supports no claim of accuracy.
    Computed,
}

/// Something that predicts a calculator's result and explains it. Cloning is cheap.
#[derive(Debug, Clone)]
pub struct Model(Arc<Parts>, Option<Arc<Calibration>>);

#[derive(Debug)]
struct Parts {
    calculator: &'static Calculator,
    description: Description,
    fitted: Option<Fitted>,
    /// The checksum of its file, which tells one version from another.
    checksum: u32,
    /// The features, then the scale and the cap.
    program: Program,
    /// The quantities of `description.ranges`.
    ranged: Program,
    /// The inputs of the published factor that a model trained in its place does not read, as a bit set.
    unheard: u64,
    /// What comes with an estimate.
    sequel: predict::Sequel,
}

/// Everything in a model file but the learner's weights.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Description {
    calculator: String,
    name: String,
    title: String,
    evidence: Evidence,
    /// The expressions that the learner is given.
    features: Vec<String>,
    /// With it, the learner gives ln(result / mechanics); without, the result itself.
    mechanics: Option<String>,
    /// A published reduction that the tests did not cover.
    factor: Option<String>,
    ranges: Vec<Range>,
    scatter: Option<scatter::Scatter>,
    background: background::Centres,
    card: Card,
}

impl Evidence {
    /// Its public name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tests => "tests",
            Self::Formula => "formula",
            Self::Computed => "computed",
        }
    }

    /// What it means, in a sentence.
    pub const fn meaning(self) -> &'static str {
        match self {
            Self::Tests => "Trained on real tests, and checked on tests that it never saw.",
            Self::Formula => "A published formula, or a tested model times one.",
            Self::Computed => {
                "Trained on cases computed from formulas, not on tests. Its accuracy is unknown."
            }
        }
    }
}

impl Calculator {
    /// The names of its models: the default, the other shipped ones, then the formulas for the mean.
    pub fn model_names(&self) -> Vec<&'static str> {
        let formulas = self
            .formulas
            .iter()
            .filter(|formula| formula.role == Role::Mean)
            .map(|formula| formula.name);
        let mut names: Vec<&str> =
            self.shipped.iter().map(|shipped| shipped.name).chain(formulas).collect();
        names.sort_by_key(|&name| name != self.default_model);
        names
    }

    /// The model called `name`, or the default. Each is loaded once.
    pub fn model(&'static self, name: Option<&str>) -> Result<Model> {
        static LOADED: Mutex<Vec<Model>> = Mutex::new(Vec::new());
        let loaded = || LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let name = name.unwrap_or(self.default_model).to_ascii_lowercase().replace('-', "_");
        if let Some(model) =
            loaded().iter().find(|model| model.calculator() == self && model.name() == name)
        {
            return Ok(model.clone());
        }
        let model = match self.shipped.iter().find(|shipped| shipped.name == name) {
            Some(shipped) => Model::from_bytes(shipped.weights)?,
            None => self.formula_model(&name)?,
        };
        loaded().push(model.clone());
        Ok(model)
    }

    fn formula_model(&'static self, name: &str) -> Result<Model> {
        let Some(formula) = self.formula(name).filter(|formula| formula.role == Role::Mean) else {
            let names = self.model_names().join(", ");
            return Err(Error::refused(format!(
                "{} has no model {}. Choose from {names}.",
                self.name,
                quoted(name)
            )));
        };
        let lender =
            self.shipped.first().map(|shipped| file::description(shipped.weights)).transpose()?;
        let (background, card) =
            lender.map(|lender| (lender.background, lender.card)).unwrap_or_default();
        let description = Description {
            calculator: self.name.into(),
            name: formula.name.into(),
            title: formula.title.into(),
            evidence: Evidence::Formula,
            features: Vec::new(),
            mechanics: Some(formula.name.into()),
            factor: None,
            ranges: Vec::new(),
            scatter: None,
            background,
            card: card.of_formula(formula),
        };
        let mut digest = crc32fast::Hasher::new();
        self.steps
            .iter()
            .chain(&formula.steps)
            .for_each(|step| digest.update(step.expr.as_bytes()));
        Model::assemble(description, None, digest.finalize())
    }
}

impl Model {
    fn assemble(description: Description, fitted: Option<Fitted>, checksum: u32) -> Result<Self> {
        let calculator = crate::calculators::named(&description.calculator)?;
        let factors: Vec<String> = description
            .mechanics
            .iter()
            .chain(&description.factor)
            .map(|f| format!("({f})"))
            .collect();
        let scale = if factors.is_empty() { "1".into() } else { factors.join("*") };
        let tail = [&scale, calculator.cap.unwrap_or("0/0")];
        let program = calculator
            .compile_for_cases(description.features.iter().map(String::as_str).chain(tail))?;
        let replaced = calculator.factor.filter(|_| description.evidence == Evidence::Tests);
        Ok(Self(
            Arc::new(Parts {
                unheard: calculator.declared(replaced).all_inputs_read()
                    & !program.all_inputs_read(),
                program,
                ranged: calculator
                    .compile_for_cases(description.ranges.iter().map(|range| &range.quantity))?,
                sequel: predict::Sequel::new(calculator, description.evidence),
                calculator,
                description,
                fitted,
                checksum,
            }),
            None,
        ))
    }

    /// The calculator that it belongs to.
    pub fn calculator(&self) -> &'static Calculator {
        self.0.calculator
    }

    /// Its public name.
    pub fn name(&self) -> &str {
        &self.0.description.name
    }

    /// Its name in words.
    pub fn title(&self) -> &str {
        &self.0.description.title
    }

    /// What stands behind it.
    pub fn evidence(&self) -> Evidence {
        self.0.description.evidence
    }

    /// Eight hexadecimal digits that change whenever its weights or its formula do.
    pub fn version(&self) -> String {
        format!("{:08x}", self.0.checksum)
    }

    /// Whether it is a trained learner, and not a formula.
    pub fn is_learned(&self) -> bool {
        self.0.fitted.is_some()
    }

    /// The ranges that its training data covered.
    pub fn ranges(&self) -> &[Range] {
        &self.0.description.ranges
    }

    /// How it was made, and how well it does.
    pub fn card(&self) -> &Card {
        &self.0.description.card
    }

    /// The estimate for each row of input values, with no checks. One that cannot be computed is NaN.
    pub fn estimates(&self, inputs: &Columns) -> Vec<f64> {
        self.stages(inputs).estimates()
    }

    fn stages(&self, inputs: &Columns) -> Stages {
        let count = self.0.description.features.len();
        let all = self.0.program.columns(inputs);
        let features = Columns::from_fn(all.rows(), count, |row, column| all.get(row, column));
        let mut uncapped = vec![0.0; inputs.rows()];
        if let Some(fitted) = &self.0.fitted {
            fitted.regressor().predict_into(&features, &mut uncapped);
        }
        self.scale(&mut uncapped, all.column(count));
        for column in 0..count {
            uncapped
                .iter_mut()
                .zip(features.column(column))
                .filter(|(_, x)| !x.is_finite())
                .for_each(|(y, _)| *y = f64::NAN);
        }
        Stages { features, uncapped, cap: all.column(count + 1).to_vec() }
    }

    /// The variance of ln(test / estimate) for each row of features, if the learner has its own.
    fn variances(&self, features: &Columns) -> Option<Vec<f64>> {
        self.0
            .description
            .mechanics
            .as_ref()
            .and(self.0.fitted.as_ref())?
            .regressor()
            .variances(features)
    }

    /// Turns what the learner gives into the result.
    fn scale(&self, learned: &mut [f64], scale: &[f64]) {
        if self.0.description.mechanics.is_some() {
            crate::numerics::vector::exp(learned);
        }
        crate::numerics::vector::multiply(learned, scale);
        if let Some(calibration) = self.calibration() {
            learned.iter_mut().for_each(|value| *value *= calibration.factor);
        }
    }
}

/// The steps from inputs to estimates.
struct Stages {
    features: Columns,
    uncapped: Vec<f64>,
    cap: Vec<f64>,
}

impl Stages {
    fn estimates(&self) -> Vec<f64> {
        self.uncapped.iter().zip(&self.cap).map(|(&value, &cap)| capped(value, cap)).collect()
    }
}

/// `value`, limited by a `cap` that may be absent.
fn capped(value: f64, cap: f64) -> f64 {
    if cap < value { cap } else { value }
}
