//! The strength of existing concrete, from cores.
//!
//! A check takes the mean strength, and a code's characteristic strength as 8 MPa less. Cores give
//! it their mean, lowered until that characteristic strength is at most what each rule allows. So
//! a rule can only restrict, however far it was checked.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Series;
use super::series::MAX_RESULTS;
use crate::calculator::{Calculator, Case, Status, Step, Worked};
use crate::codes::aci_562;
use crate::codes::en_13791_2019::cores as en_13791;
use crate::inputs::{Choice, Input};
use crate::numerics::stats;
use crate::units::{Megapascals, Plain, Unit};
use crate::{Error, Result};

/// Below this characteristic strength in MPa, a check no longer takes it as the mean less 8 MPa.
const WEAKEST: f64 = 4.0;
const STRONGEST: Megapascals = Megapascals(200.0);

const SHAPES: &[Choice] = &[
    Choice { name: "long", label: "2:1", synonyms: &[] },
    Choice { name: "short", label: "1:1", synonyms: &[] },
];

/// The statistics of a set of cores, and the steps of every rule.
static RULES: LazyLock<Calculator> = LazyLock::new(|| {
    let stress =
        |name, symbol, label| Input::number(name, symbol, label, Megapascals(0.0), STRONGEST);
    let for_checks = |name, expr| {
        Step::new(name, expr).shown("f_cm", "Concrete strength for checks", Unit::Megapascals)
    };
    let own_steps = [
        for_checks("fc_statistical", "min(fcm_is, fck_is + 8)"),
        for_checks("fc_small", "min(fcm_is, fck_small + 8)"),
        for_checks("fc_statistical_aci", "min(fc_statistical, fc_eq + 8)"),
        for_checks("fc_small_aci", "min(fc_small, fc_eq + 8)"),
    ];
    Calculator {
        name: "cores",
        inputs: vec![
            Input::count("n", "n", "Number of cores", MAX_RESULTS),
            stress("mean", "f_m", "Mean"),
            stress("deviation", "s", "Standard deviation"),
            stress("lowest", "f_low", "Lowest"),
            Input::number("kn", "k_n", "Fractile factor", Plain(1.0), Plain(4.0)),
            Input::choice("shape", "Length to diameter", SHAPES),
        ],
        steps: [&en_13791::STEPS[..], &aci_562::cores::STEPS, &own_steps].concat(),
        ..Calculator::default()
    }
});

/// The length of a core over its diameter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CoreShape {
    /// 2:1, like a standard cylinder.
    Long,
    /// 1:1, which reads higher. It is the default, as the safe one to assume.
    #[default]
    Short,
}

/// How much concrete a set of cores stands for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Volume {
    /// Any volume.
    #[default]
    Large,
    /// Up to 10 m³.
    Small,
}

/// What a set of cores gives.
#[derive(Debug, Clone, PartialEq)]
pub struct Cores {
    /// The statistics of the results as they were measured.
    pub series: Series,
    /// The characteristic strength in situ.
    pub characteristic: Finding,
    /// ACI's equivalent specified strength.
    pub equivalent: Finding,
    /// `fc_MPa` for a check to Eurocode.
    pub for_eurocode: Finding,
    /// `fc_MPa` for a check to ACI.
    pub for_aci: Finding,
    /// Why the cores do not meet EN 13791, if they do not.
    pub warning: Option<&'static str>,
    statistics: Case,
}

/// A strength by one rule.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Finding {
    /// The rule.
    pub source: &'static str,
    /// How far our copy of it was checked.
    pub status: Status,
    /// The strength, in MPa.
    pub value: f64,
    step: &'static str,
}

impl Cores {
    /// Reads a list of core strengths that was typed in `unit`, and applies the rules.
    pub fn read(text: &str, unit: Unit, shape: CoreShape, volume: Volume) -> Result<Self> {
        let core = Input::number("core", "f", "A core's strength", Megapascals(5.0), STRONGEST);
        let series = Series::read(text, unit, &core.example(30.0))?;
        if series.count < en_13791::LEAST_FOR_SMALL_VOLUME {
            return Err(Error::refused("A strength takes at least three cores."));
        }
        let count = series.count as f64;
        let statistics = RULES.case([
            ("n", count),
            ("mean", series.mean),
            ("deviation", series.deviation),
            ("lowest", series.lowest),
            ("kn", stats::student_quantile(0.95, count - 1.0) * libm::sqrt(1.0 + 1.0 / count)),
            ("shape", f64::from(shape == CoreShape::Short)),
        ])?;
        let find = |source, status, step| -> Result<Finding> {
            let value = statistics.evaluate(step)?.unwrap_or_default();
            Ok(Finding { source, status, value, step })
        };

        let are_enough = series.count >= en_13791::LEAST_FOR_STATISTICS;
        let span = (series.highest - series.lowest) / series.mean;
        let takes_lowest = !are_enough && volume == Volume::Small && span <= en_13791::WIDEST_SPAN;
        let (characteristic, [eurocode, aci]) = if takes_lowest {
            let rule = find("EN 13791:2019, up to 10 m³", Status::OneSource, "fck_small")?;
            (rule, ["fc_small", "fc_small_aci"])
        } else if are_enough {
            let rule = find("EN 13791:2019", Status::OneSource, "fck_is")?;
            (rule, ["fc_statistical", "fc_statistical_aci"])
        } else {
            let rule = find("The 5 % fractile, on too few cores", Status::Unchecked, "fck_is")?;
            (rule, ["fc_statistical", "fc_statistical_aci"])
        };
        if characteristic.value < WEAKEST {
            return Err(Error::refused(
                "These cores are too weak or too scattered to give a strength. Take more, or part \
                 them into areas of like concrete.",
            ));
        }
        let warning = (!are_enough && !takes_lowest).then_some(
            "EN 13791 wants eight cores, or three within 15 % of their mean for up to 10 m³. Its \
             formula is used here with the larger factor for so few, which is not the standard's \
             rule. More cores usually raise the result.",
        );
        let equivalent = find("ACI 562", Status::Unchecked, "fc_eq")?;
        Ok(Self {
            for_eurocode: find(characteristic.source, characteristic.status, eurocode)?,
            for_aci: find("The lower of that and ACI 562", Status::Unchecked, aci)?,
            series,
            characteristic,
            equivalent,
            warning,
            statistics,
        })
    }

    /// The steps behind one of its findings.
    pub fn working(&self, finding: &Finding) -> Vec<Worked> {
        self.statistics.working(finding.step)
    }
}
