//! Joins a model's estimates to a calculator's modes.

use std::sync::{Arc, Mutex, PoisonError};

use super::Assessment;
use super::footing::{Footing, footings};
use super::modes::CompiledModes;
use crate::calculator::{Calculator, Case, Context, ModeKind, Source};
use crate::model::{Evidence, Model, Remark};
use crate::number::percent;
use crate::numerics::Columns;
use crate::units::System;
use crate::{Error, Result};

/// Cases that are computed at a time.
const CHUNK: usize = 512;
/// The share of tests that may fall below a member's resistance without a warning.
const MOST_BELOW: f64 = 0.05;

/// Checks cases with one model. Every verdict, in every front end, comes from here.
#[derive(Debug, Clone)]
pub struct Checker {
    model: Model,
    /// The calculator's default model, on the same site tests, where another shipped model or a
    /// formula was chosen. The lower of the two counts, so no choice of method lifts a verdict.
    default: Option<Model>,
    modes: Arc<CompiledModes>,
}

impl Checker {
    /// A checker for `model`, with its site calibration if it has one.
    pub fn new(model: &Model) -> Result<Self> {
        let calculator = model.calculator();
        let is_alternative = model.name() != calculator.default_model && model.is_shipped();
        let default = (is_alternative && calculator.takes_demand())
            .then(|| default_beside(model))
            .transpose()?;
        Ok(Self { model: model.clone(), default, modes: compiled(calculator) })
    }

    /// The model that gives the estimates.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The models whose design values a check consults: the chosen one, and perhaps the default.
    pub fn consulted(&self) -> impl Iterator<Item = &Model> {
        std::iter::once(&self.model).chain(&self.default)
    }

    /// Eight hexadecimal digits that change with the weights, the site tests, and any formula,
    /// rule or other code of the engine.
    pub fn version(&self) -> String {
        let mut digest = crate::numerics::CRC32.digest();
        digest.update(env!("BONDLINE_ENGINE_DIGEST").as_bytes());
        for model in self.consulted() {
            digest.update(model.version().as_bytes());
        }
        format!("{:08x}", digest.finalize())
    }

    /// The answer for one case and its design `demand`, both in the calculator's own units. The
    /// remarks are worded in the units of `system`.
    pub fn assess(&self, case: &Case, demand: Option<f64>, system: System) -> Result<Assessment> {
        self.assess_all(std::slice::from_ref(case), &[demand], system).remove(0)
    }

    /// [`assess`](Self::assess) for each case, computed in vectors. Cases beyond the end of
    /// `demands` have none.
    pub fn assess_all(
        &self,
        cases: &[Case],
        demands: &[Option<f64>],
        system: System,
    ) -> Vec<Result<Assessment>> {
        let mut all = Vec::with_capacity(cases.len());
        for cases in cases.chunks(CHUNK) {
            let demands = demands.get(all.len()..).unwrap_or_default();
            all.extend(self.assess_chunk(cases, demands, system));
        }
        all
    }

    fn assess_chunk(
        &self,
        cases: &[Case],
        demands: &[Option<f64>],
        system: System,
    ) -> Vec<Result<Assessment>> {
        let predictions = self.model.predict_all_in(cases, system);
        let mut footings = footings(&self.model, cases, &predictions, system);
        if let Some(default) = &self.default {
            let predictions = default.predict_all_in(cases, system);
            let of_default = self::footings(default, cases, &predictions, system);
            footings = (of_default.into_iter().zip(footings))
                .map(|(default, chosen)| Ok(default?.lowered_by(&chosen?.context)))
                .collect();
        }

        let inputs = self.model.calculator().inputs.len();
        let mut known = Columns::zeros(cases.len(), inputs + Context::NAMES.len());
        for (row, footing) in footings.iter_mut().enumerate() {
            let Ok(footing) = footing else { continue };
            footing.context.demand = demands.get(row).copied().flatten();
            for (column, value) in cases[row].values_in(&footing.context).into_iter().enumerate() {
                known.column_mut(column)[row] = value;
            }
        }
        let (outputs, version) = (self.modes.run(&known), self.version());

        let assess = |(row, (prediction, footing)): (usize, (Result<_>, Result<Footing>))| {
            let (prediction, Footing { context, judged, untested }) = (prediction?, footing?);
            if context.demand.is_some_and(|demand| !(demand > 0.0 && demand.is_finite())) {
                return Err(Error::input("demand", "The demand must be a positive number."));
            }
            let computed = self.modes.read(&outputs, row, &untested);
            let mut assessment =
                Assessment::new(&cases[row], prediction, context, judged, computed);
            state_design_value(&mut assessment, &untested);
            set_tests_beside_code(&mut assessment);
            confine_to_estimate(&mut assessment, &self.model.calculator().checks.estimate_only);
            assessment.version.clone_from(&version);
            Ok(assessment)
        };
        predictions.into_iter().zip(footings).enumerate().map(assess).collect()
    }
}

/// Makes the prediction of a joint state the design value that its check used.
fn state_design_value(assessment: &mut Assessment, untested: &[Remark]) {
    let Assessment { prediction, context, judged, modes, .. } = assessment;
    if modes.iter().any(|it| it.mode.source == Source::Tests) {
        prediction.design = context.design.or(prediction.design);
        prediction.outside |= judged.is_some() || !untested.is_empty();
        // That the site's tests are unlike the case stays true, whichever model judges it.
        let stays =
            |warning: &Remark| warning.field == "calibration" && !untested.contains(warning);
        prediction.warnings.retain(|it| stays(it) || !prediction.untested.contains(it));
        prediction.warnings.extend(judged.iter().flat_map(|judged| judged.remarks.clone()));
        prediction.warnings.extend_from_slice(untested);
        if judged.is_some() && prediction.characteristic.is_some() {
            let lower = context.characteristic.map(|value| value.min(prediction.estimate));
            (prediction.characteristic, prediction.lower90) = (lower, lower);
        }
    } else if !modes.is_empty() && modes.iter().all(|it| it.mode.kind == ModeKind::Cap) {
        // A check that has nothing but caps can only fail, so nothing may be designed with it.
        prediction.design = None;
    } else if prediction.evidence == Evidence::Formula && prediction.design.is_none() {
        prediction.design = assessment.code_design;
    }
}

/// Turns the warnings that `fields` are outside the tests into notes, unless the check has tests.
fn confine_to_estimate(Assessment { prediction, context, .. }: &mut Assessment, fields: &[&str]) {
    if context.tested || context.ceiling.is_some() {
        return;
    }
    for remark in prediction.untested.iter().filter(|it| fields.contains(&it.field)) {
        prediction.warnings.retain(|warning| warning != remark);
        let message = format!("{} This concerns the estimate, and not the check.", remark.message);
        prediction.notes.push(Remark::new(remark.field, message));
    }
}

/// Says what share of tested members would fall below the code's resistance, and warns of too many.
fn set_tests_beside_code(assessment: &mut Assessment) {
    let by_code_alone = assessment.modes.iter().all(|it| it.mode.source != Source::Tests);
    let resistance = assessment.resistance.filter(|_| by_code_alone && assessment.context.tested);
    assessment.below_resistance = resistance.and_then(|it| assessment.prediction.share_below(it));
    if let Some(share) = assessment.below_resistance.filter(|share| *share > MOST_BELOW) {
        let message = format!(
            "By the tested model, {} of tests would fall below the design resistance. Consider a \
             larger margin.",
            percent(share)
        );
        assessment.prediction.warnings.push(Remark::new("verdict", message));
    }
}

/// The calculator's default model, calibrated on the same site tests as `model`.
fn default_beside(model: &Model) -> Result<Model> {
    let default = model.calculator().model(None)?;
    let Some(calibration) = model.calibration() else { return Ok(default) };
    default.calibrated(&calibration.table()?)
}

/// A calculator's modes. Each calculator's are compiled once.
fn compiled(calculator: &'static Calculator) -> Arc<CompiledModes> {
    static ALL: Mutex<Vec<(&Calculator, Arc<CompiledModes>)>> = Mutex::new(Vec::new());
    let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, modes)) = all.iter().find(|(known, _)| std::ptr::eq(*known, calculator)) {
        return modes.clone();
    }
    let modes = Arc::new(CompiledModes::new(calculator));
    all.push((calculator, modes.clone()));
    modes
}
