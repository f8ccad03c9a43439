//! An estimate with all that comes with it: its interval, warnings, defaults and details.

use serde::{Serialize, Serializer};

use super::scatter::spread;
use super::{Evidence, Model, capped};
use crate::calculator::{Calculator, Case, Context, Output, Role, Rule, Severity};
use crate::expr::Program;
use crate::inputs::Need;
use crate::numerics::Columns;
use crate::units::{System, Unit};
use crate::{Error, Result};

/// A model's answer for one case. What the evidence does not allow is `None`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Prediction {
    /// The best estimate of what a test would give.
    pub estimate: f64,
    /// The lower end of the 90 % interval.
    pub lower90: Option<f64>,
    /// The upper end of the 90 % interval.
    pub upper90: Option<f64>,
    /// The value that 5 % of tests fall below.
    pub characteristic: Option<f64>,
    /// The design value: the value that 0.1 % of tests fall below.
    pub design: Option<f64>,
    /// The unit of all these values.
    pub unit: Unit,
    /// The model's name.
    pub model: String,
    /// What stands behind the estimate.
    pub evidence: Evidence,
    /// Reasons for caution.
    pub warnings: Vec<Remark>,
    /// Remarks, such as which mode governs.
    pub notes: Vec<Remark>,
    /// What was assumed for inputs that were left out.
    pub defaults: Vec<Remark>,
    /// Whether an input lies outside the ranges of the model's data. The warnings say which.
    pub outside: bool,
    /// Without tests behind the estimate, the lowest and the highest published value.
    pub spread: Option<[f64; 2]>,
    /// Why the case is `outside`: those of the warnings that say so.
    #[serde(skip)]
    pub untested: Vec<Remark>,
    /// The most that any resistance may be, in view of the site's tests of this case.
    #[serde(skip)]
    pub ceiling: Option<f64>,
    /// Further quantities.
    #[serde(serialize_with = "by_name")]
    pub details: Vec<Detail>,
}

/// A sentence about an input, or about the `model` or its `calibration`. As JSON it is `"field: message"`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remark {
    /// The input's public name.
    pub field: &'static str,
    /// The sentence.
    pub message: std::borrow::Cow<'static, str>,
}

/// A further quantity, with its value.
#[derive(Debug, Clone, Copy)]
pub struct Detail {
    /// What it is.
    pub output: &'static Output,
    /// Its value, in the output's unit.
    pub value: f64,
}

/// The part of a declaration that follows the estimate, as one program: rules, details, codes and the band.
#[derive(Debug)]
pub(super) struct Sequel {
    rules: Vec<&'static Rule>,

    program: Program,
}

impl Sequel {
    pub fn new(calculator: &'static Calculator, evidence: Evidence) -> Self {
        let remarks = |rule: &&Rule| matches!(rule.severity, Severity::Warning | Severity::Note);
        let rules: Vec<&Rule> = calculator.rules.iter().filter(remarks).collect();
        let means = calculator.formulas.iter().filter(|formula| formula.role == Role::Mean);
        let band: Vec<String> = match calculator.band {
            _ if evidence == Evidence::Tests => Vec::new(),
            Some(ends) => ends.map(String::from).into(),
            None => means.map(|formula| calculator.capped(formula.name)).collect(),
        };
        let expressions = (rules.iter().map(|rule| rule.when.to_owned()))
            .chain(calculator.details.iter().map(|output| output.expr.into()))
            .chain(band);
        Self { program: calculator.declared(expressions), rules }
    }

    /// Fills in `prediction` from the program's outputs for its case.
    fn complete(
        &self,
        calculator: &'static Calculator,
        outputs: &[f64],
        prediction: &mut Prediction,
    ) {
        let (holds, rest) = outputs.split_at(self.rules.len());
        let (details, band) = rest.split_at(calculator.details.len());
        for (rule, _) in self.rules.iter().zip(holds).filter(|(_, holds)| **holds > 0.0) {
            let list = if rule.severity == Severity::Note {
                &mut prediction.notes
            } else {
                &mut prediction.warnings
            };
            list.push(Remark { field: rule.field, message: rule.message.into() });
        }
        let details = calculator.details.iter().zip(details).filter(|(_, value)| value.is_finite());
        prediction.details = details.map(|(output, &value)| Detail { output, value }).collect();
        let band = || band.iter().copied().filter(|value| value.is_finite());
        prediction.spread = band().reduce(f64::min).zip(band().reduce(f64::max)).map(Into::into);
    }
}

impl Model {
    /// The answer for one case.
    pub fn predict(&self, case: &Case) -> Result<Prediction> {
        self.predict_in(case, System::Si)
    }

    /// The answer for one case, with its remarks worded in the units of `system`. Its numbers are not converted.
    pub fn predict_in(&self, case: &Case, system: System) -> Result<Prediction> {
        self.predict_chunk(std::slice::from_ref(case), system).remove(0)
    }

    /// The answer for each case, computed in vectors. Each equals that of [`predict`](Self::predict).
    pub fn predict_all(&self, cases: &[Case]) -> Vec<Result<Prediction>> {
        self.predict_all_in(cases, System::Si)
    }

    /// [`predict_all`](Self::predict_all), with the remarks worded in the units of `system`.
    pub fn predict_all_in(&self, cases: &[Case], system: System) -> Vec<Result<Prediction>> {
        cases.chunks(1024).flat_map(|cases| self.predict_chunk(cases, system)).collect()
    }

    fn predict_chunk(&self, cases: &[Case], system: System) -> Vec<Result<Prediction>> {
        let (calculator, count) = (self.calculator(), self.calculator().inputs.len());
        let value =
            |row: usize, input: usize| cases[row].values().get(input).copied().unwrap_or(f64::NAN);
        let mut inputs = Columns::from_fn(cases.len(), count + Context::NAMES.len(), value);
        let stages = self.stages(&inputs);
        let estimates = stages.estimates();
        inputs.column_mut(count).copy_from_slice(&estimates);
        inputs.column_mut(count + 1).fill(f64::from(self.evidence() == Evidence::Tests));
        let (ranged, sequel) =
            (self.0.ranged.columns(&inputs), self.0.sequel.program.columns(&inputs));
        let scatter = self.0.description.scatter.filter(|_| self.evidence() == Evidence::Tests);
        let variances = scatter.and_then(|_| self.variances(&stages.features));
        let answer = |(row, case): (usize, &Case)| {
            self.check(case, estimates[row])?;
            let mut prediction = self.bare(case, estimates[row], system);
            let mut outside = 0.0;
            for (column, range) in self.ranges().iter().enumerate() {
                let (value, excess) =
                    (ranged.get(row, column), range.excess(ranged.get(row, column)));
                if excess > 0.0 {
                    outside += excess * excess;
                    let field = calculator.input(&range.field).map_or("model", |input| input.name);
                    let message = range.warning(calculator, self.evidence(), value, system).into();
                    prediction.untested.push(Remark { field, message });
                }
            }
            prediction.outside = outside > 0.0;
            prediction.warnings.extend_from_slice(&prediction.untested);
            self.0.sequel.complete(calculator, &sequel.row(row), &mut prediction);
            let own = scatter.map(|scatter| {
                let spread =
                    spread(variances.as_ref().map_or(scatter.variance, |own| own[row]), outside);
                [scatter.design, scatter.lower, scatter.upper].map(|fractile| fractile * spread)
            });
            let site = self.calibration();
            if let Some(fractiles) = site.map_or(own, |site| site.fractiles(case, outside)) {
                prediction.bound(fractiles, stages.uncapped[row], stages.cap[row]);
            }
            if let Some(site) = site {
                prediction.design = prediction.design.filter(|_| site.gives_design());
                prediction.outside |= site.is_far_from(case);
                prediction.warnings.extend(site.warnings(case));
                if site.is_far_from(case) {
                    prediction.untested.push(Remark {
                        field: "calibration",
                        message:
                            "This case is unlike the site's tests, so they say little about it."
                                .into(),
                    });
                }
                prediction.notes.push(site.note());
            }
            Ok(prediction)
        };
        cases.iter().enumerate().map(answer).collect()
    }

    /// Refuses a case of another calculator, or one for which the model has no usable value.
    pub(super) fn check(&self, case: &Case, estimate: f64) -> Result<()> {
        let calculator = self.calculator();
        if case.calculator() != calculator {
            let (own, other) = (calculator.name, case.calculator().name);
            return Err(Error::refused(format!("This model is for {own}, not for {other}.")));
        }
        if estimate > 0.0 && estimate.is_finite() {
            return Ok(());
        }
        let (values, read) = (self.0.program.row(case.values()), self.0.program.inputs_read());
        let failed = (0..values.len() - 1)
            .filter(|&at| values[at].is_nan())
            .fold(0, |inputs, at| inputs | read[at]);
        Err(
            match (0..calculator.inputs.len())
                .find(|&at| failed >> at & 1 == 1 && case.values()[at].is_nan())
            {
                Some(at) => Error::input(
                    calculator.inputs[at].name,
                    format!("The model {} needs this input.", self.name()),
                ),
                None => Error::refused(format!(
                    "The model {} gives no positive result for this case.",
                    self.name()
                )),
            },
        )
    }

    /// The estimate with the defaults behind it, and nothing else yet.
    fn bare(&self, case: &Case, estimate: f64, system: System) -> Prediction {
        let calculator = self.calculator();
        let blanks =
            calculator.inputs.iter().enumerate().filter(|&(index, _)| !case.is_given(index));
        let defaults = blanks.filter_map(|(_, input)| {
            let message = match input.need {
                Need::Default(value) => format!("Taken as {}.", input.show(value, system)).into(),
                Need::Optional(assumed) if !assumed.is_empty() => assumed.into(),
                _ => return None,
            };
            Some(Remark { field: input.name, message })
        });
        let cautions = self
            .card()
            .cautions
            .iter()
            .map(|caution| Remark { field: "model", message: caution.clone().into() });
        let given = calculator.inputs.iter().enumerate().filter(|&(index, _)| case.is_given(index));
        let unheard =
            given.filter(|(index, _)| self.0.unheard >> index & 1 == 1).map(|(_, input)| Remark {
                field: input.name,
                message: format!(
                    "{} has no effect in this model, which did not learn it.",
                    input.label
                )
                .into(),
            });
        Prediction {
            estimate,
            lower90: None,
            upper90: None,
            characteristic: None,
            design: None,
            unit: calculator.result.unit,
            model: self.name().into(),
            evidence: self.evidence(),
            warnings: cautions.chain(unheard).collect(),
            notes: Vec::new(),
            defaults: defaults.collect(),
            outside: false,
            spread: None,
            untested: Vec::new(),
            ceiling: None,
            details: Vec::new(),
        }
    }
}

impl Prediction {
    /// Sets the design value and the interval from fractiles of ln(test / estimate). The scatter of a cap is not
    /// known, so the lower values keep their full distance from a capped estimate.
    fn bound(&mut self, [design, lower, upper]: [f64; 3], uncapped: f64, cap: f64) {
        let below = |fractile: f64| Some(self.estimate * libm::exp(fractile.max(-30.0)));
        (self.design, self.lower90, self.characteristic) =
            (below(design), below(lower), below(lower));
        self.upper90 = Some(capped(uncapped * libm::exp(upper.min(30.0)), cap));
    }
}

impl std::fmt::Display for Remark {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.field, self.message)
    }
}

impl Serialize for Remark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl PartialEq for Detail {
    fn eq(&self, other: &Self) -> bool {
        (self.output.name, self.value) == (other.output.name, other.value)
    }
}

fn by_name<S: Serializer>(details: &[Detail], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(details.iter().map(|detail| (detail.output.name, detail.value)))
}
