//! From inputs to the estimate: features, the learner, the mechanics that it corrects, and the cap.

use super::description::Description;
use super::input_set::InputSet;
use crate::calculator::{Calculator, Case};
use crate::expr::Program;
use crate::learners::Fitted;
use crate::numerics::{Columns, vector};
use crate::shapley::Background;
use crate::{Error, Result};

/// The expression for a value that is absent.
const ABSENT: &str = "0/0";

/// A formula or a learner, compiled for its calculator.
#[derive(Debug)]
pub(super) struct Estimator {
    pub calculator: &'static Calculator,
    pub description: Description,
    /// The learner's weights. A formula has none.
    pub fitted: Option<Fitted>,
    /// The checksum of its file.
    pub checksum: u32,
    /// It gives the [`Terms`].
    pub program: Program,
}

/// The outputs of an estimator's program, or something known of each.
pub(super) struct Terms<'a, T> {
    pub features: &'a [T],
    /// How far the learner corrects the mechanics, from 0 to 1.
    pub onset: &'a T,
    /// Whether the case is of a kind that no test was.
    pub untested: &'a T,
    /// What multiplies the learner's value: the mechanics, and any published factor.
    pub scale: &'a T,
    pub cap: &'a T,
}

/// An estimate, as the two values of which it is the lower.
#[derive(Debug, Clone, Copy)]
pub(super) struct Estimate {
    pub uncapped: f64,
    /// A limit such as rupture. It is NaN where there is none.
    pub cap: f64,
    /// How far the learner has corrected the mechanics, from 0 to 1.
    pub onset: f64,
    /// Whether the case is of a kind that none of the model's tests was.
    pub is_untested: bool,
}

/// What an estimate is made of: it is `min(mechanics × reduction × learned, cap) × site`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Factors<'a> {
    /// The expression of the mechanics, or the name of the formula.
    pub mechanics: Option<&'a str>,
    /// The expression of a published reduction.
    pub reduction: Option<&'a str>,
    /// The learner's factor on those or, without mechanics, its value.
    pub learned: Option<f64>,
    /// The factor from the site's tests.
    pub site: Option<f64>,
}

/// What a site's tests multiply the two parts of an [`Estimate`] by.
#[derive(Debug, Clone, Copy)]
pub(super) struct SiteFactors {
    pub uncapped: f64,
    pub cap: f64,
}

/// The estimates for some rows, with the features that the learner was given.
pub(super) struct Estimated {
    pub features: Columns,
    pub estimates: Vec<Estimate>,
}

impl<'a, T> Terms<'a, T> {
    pub fn of(outputs: &'a [T]) -> Self {
        let [features @ .., onset, untested, scale, cap] = outputs else {
            unreachable!("an estimator's program gives all the terms")
        };
        Self { features, onset, untested, scale, cap }
    }
}

impl Estimate {
    pub fn new(uncapped: f64, cap: f64) -> Self {
        Self { uncapped, cap, onset: 1.0, is_untested: false }
    }

    pub fn value(self) -> f64 {
        if self.cap < self.uncapped { self.cap } else { self.uncapped }
    }

    pub fn times(self, factors: SiteFactors) -> Self {
        Self { uncapped: self.uncapped * factors.uncapped, cap: self.cap * factors.cap, ..self }
    }
}

impl SiteFactors {
    pub const NONE: Self = Self { uncapped: 1.0, cap: 1.0 };
}

impl Estimator {
    pub fn new(description: Description, fitted: Option<Fitted>, checksum: u32) -> Result<Self> {
        let calculator = crate::calculators::named(&description.calculator)?;
        let calculator = calculator.with_extras(&description.extras)?;
        let program = calculator.compile_for_cases(Self::texts(calculator, &description))?;
        Ok(Self { calculator, description, fitted, checksum, program })
    }

    /// The expressions of the [`Terms`].
    pub fn texts(calculator: &Calculator, description: &Description) -> Vec<String> {
        Self::texts_with_cap(calculator, description, calculator.cap.unwrap_or(ABSENT))
    }

    /// The same, with another cap than the calculator's.
    pub fn texts_with_cap(
        calculator: &Calculator,
        description: &Description,
        cap: &str,
    ) -> Vec<String> {
        let mut texts = description.features.clone();
        texts.push(description.onset.as_deref().unwrap_or("1").into());
        texts.push(calculator.untested.unwrap_or("0").into());
        texts.push(description.scale());
        texts.push(cap.into());
        texts
    }

    /// The estimate for one case, unless it is of no use.
    pub fn estimate(&self, case: &Case) -> Result<Estimate> {
        self.check_calculator(case)?;
        let estimate = self.estimates(&Columns::from_rows(&[case])).remove(0);
        self.check(case, estimate.value())?;
        Ok(estimate)
    }

    /// What a case's `estimate` is made of, without any site's factor.
    pub fn factors(&self, case: &Case, estimate: Estimate) -> Factors<'_> {
        let scale = *Terms::of(&self.program.row(case.values())).scale;
        Factors {
            mechanics: self.description.mechanics.as_deref(),
            reduction: self.description.factor.as_deref(),
            learned: self.fitted.as_ref().map(|_| estimate.uncapped / scale),
            site: None,
        }
    }

    pub fn estimates(&self, inputs: &Columns) -> Vec<Estimate> {
        self.run(inputs).estimates
    }

    /// Estimates each row of input values. One that cannot be computed is NaN.
    pub fn run(&self, inputs: &Columns) -> Estimated {
        let outputs = self.program.columns(inputs);
        let columns: Vec<&[f64]> = (0..outputs.width()).map(|at| outputs.column(at)).collect();
        let terms = Terms::of(&columns);
        let features = Columns::from_fn(inputs.rows(), terms.features.len(), |row, at| {
            terms.features[at][row]
        });

        let mut uncapped = vec![0.0; inputs.rows()];
        if let Some(fitted) = &self.fitted {
            fitted.regressor().predict_into(&features, &mut uncapped);
        }
        vector::multiply(&mut uncapped, terms.onset);
        self.scale(&mut uncapped, terms.scale);
        for feature in terms.features {
            for (value, feature) in uncapped.iter_mut().zip(*feature) {
                if !feature.is_finite() {
                    *value = f64::NAN;
                }
            }
        }
        let estimate = |row: usize| Estimate {
            uncapped: uncapped[row],
            cap: terms.cap[row],
            onset: terms.onset[row],
            is_untested: terms.untested[row] > 0.0,
        };
        Estimated { features, estimates: (0..inputs.rows()).map(estimate).collect() }
    }

    /// Turns what the learner gives into the result.
    pub fn scale(&self, learned: &mut [f64], scale: &[f64]) {
        if self.description.mechanics.is_some() {
            vector::exp(learned);
        }
        vector::multiply(learned, scale);
    }

    /// The variance of ln(test / estimate) for each row of features, if the learner has its own
    /// and the model uses it.
    pub fn variances(&self, features: &Columns) -> Option<Vec<f64>> {
        if self.description.scatter.as_ref().is_some_and(|scatter| !scatter.growth.is_empty()) {
            return None;
        }
        let fitted = self.fitted.as_ref().filter(|_| self.description.mechanics.is_some())?;
        fitted.regressor().variances(features)
    }

    pub fn background(&self) -> Result<Background> {
        self.description.background.for_calculator(self.calculator)
    }

    /// The inputs that its mechanics, a published factor or the cap reads.
    pub fn inputs_of_the_mechanics(&self) -> InputSet {
        let read = InputSet::read_by_each(&self.program);
        let terms = Terms::of(&read);
        terms.scale.with(*terms.cap)
    }

    /// The inputs that act on the estimate through the cap alone, such as a rupture strength.
    pub fn inputs_of_the_cap_alone(&self) -> InputSet {
        let read = InputSet::read_by_each(&self.program);
        let terms = Terms::of(&read);
        let by_features = InputSet::union_of(terms.features.iter().copied());
        terms.cap.without(by_features).without(*terms.scale)
    }

    /// Whether it is one of its calculator's own, and not one that a user trained.
    pub fn is_shipped(&self) -> bool {
        let checksum = self.checksum.to_le_bytes();
        let mut shipped = self.calculator.shipped.iter();
        self.fitted.is_none() || shipped.any(|shipped| shipped.weights.ends_with(&checksum))
    }

    /// Refuses a case of another calculator.
    pub fn check_calculator(&self, case: &Case) -> Result<()> {
        if case.calculator() == self.calculator {
            return Ok(());
        }
        let (own, other) = (self.calculator.name, case.calculator().name);
        Err(Error::refused(if own == other {
            "This model and this case differ in their extra inputs.".into()
        } else {
            format!("This model is for {own}, not for {other}.")
        }))
    }

    /// Refuses a case whose `estimate` is of no use, and names the input that it lacks.
    pub fn check(&self, case: &Case, estimate: f64) -> Result<()> {
        if estimate > 0.0 && estimate.is_finite() {
            return Ok(());
        }
        let name = &self.description.name;
        Err(match self.missing_input(case) {
            Some(input) => Error::input(input, format!("The model {name} needs this input.")),
            None => {
                Error::refused(format!("The model {name} gives no positive result for this case."))
            }
        })
    }

    /// An input that the case leaves out, and without which a feature or the scale is absent.
    fn missing_input(&self, case: &Case) -> Option<&'static str> {
        let values = self.program.row(case.values());
        let outputs: Vec<_> = values.iter().zip(InputSet::read_by_each(&self.program)).collect();
        let terms = Terms::of(&outputs);
        let absent = terms.features.iter().chain([terms.scale]).filter(|(value, _)| value.is_nan());
        let read = InputSet::union_of(absent.map(|&(_, read)| read));
        let place = read.places().find(|&place| case.values()[place].is_nan())?;
        Some(self.calculator.inputs[place].name)
    }
}
