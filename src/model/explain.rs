//! Exact Shapley values of a model's final estimate, with the inputs as players.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Model, capped};
use crate::calculator::{Calculator, Case};
use crate::expr::Workspace;
use crate::learners::Fitted;
use crate::numerics::Columns;
use crate::shapley::{Background, Explanation, Mix, Table};
use crate::{Error, Result};

/// From this many cases, a sum of trees is quicker to explain leaf by leaf than case by case.
const TOGETHER: usize = 100;

/// An estimate split among the inputs: `base` plus the sum of `shapley` is the estimate, in its unit.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Explained {
    /// The mean estimate over the background.
    pub base: f64,
    /// The Shapley value of each input that was given or that has an effect, in the calculator's order.
    #[serde(serialize_with = "by_name")]
    pub shapley: Vec<(&'static str, f64)>,
}

impl Calculator {
    /// A background of the given cases, which count equally. One case answers why another differs from it.
    pub fn background(&self, cases: &[Case]) -> Result<Background> {
        if cases.iter().any(|case| case.calculator() != self) {
            return Err(Error::refused(format!(
                "The background must be made of {} cases.",
                self.name
            )));
        }
        Background::new(Columns::from_rows(cases))
    }
}

impl Model {
    /// The model's own background: weighted cluster centres of its data.
    pub fn background(&self) -> Result<Background> {
        self.0.description.background.for_calculator(self.calculator())
    }

    /// The exact Shapley values of a case, against `background` or else the model's own.
    pub fn explain(&self, case: &Case, background: Option<&Background>) -> Result<Explained> {
        let explanation = self.against(case, background, |background| {
            match self
                .shortcut(std::slice::from_ref(case), background)
                .and_then(|mut all| all.pop())
            {
                Some(explanation) => Ok(explanation),
                None => Ok(self.coalitions(case.values(), background)?.explanation()),
            }
        })?;
        self.named(case, explanation)
    }

    /// [`explain`](Self::explain) for each case. Hundreds at a time are many times faster if
    /// [`explains_together`](Self::explains_together).
    pub fn explain_all(
        &self,
        cases: &[Case],
        background: Option<&Background>,
    ) -> Vec<Result<Explained>> {
        let together = || {
            let first = cases.first().filter(|_| self.explains_together())?;
            let absent =
                |case: &Case| case.values().iter().map(|value| value.is_nan()).collect::<Vec<_>>();
            let alike = cases.iter().all(|case| {
                case.calculator() == first.calculator() && absent(case) == absent(first)
            });
            self.against(first, background, |background| {
                Ok(alike.then(|| self.shortcut(cases, background)))
            })
            .ok()??
        };
        match together() {
            Some(all) => cases
                .iter()
                .zip(all)
                .map(|(case, explanation)| self.named(case, explanation))
                .collect(),
            None => cases.iter().map(|case| self.explain(case, background)).collect(),
        }
    }

    /// Whether it is a sum of trees that gives the result itself, whose leaves serve many cases at once.
    pub fn explains_together(&self) -> bool {
        matches!(self.bare_learner(), Some(Fitted::TreeSum(_)))
    }

    /// The learner, if its prediction is the estimate.
    fn bare_learner(&self) -> Option<&Fitted> {
        let description = &self.0.description;
        let bare = description.mechanics.is_none()
            && description.factor.is_none()
            && self.calibration().is_none();
        self.0.fitted.as_ref().filter(|_| bare)
    }

    fn named(&self, case: &Case, explanation: Explanation) -> Result<Explained> {
        if !explanation.values.iter().sum::<f64>().is_finite() {
            return Err(self.undefined());
        }
        let players = self.calculator().inputs.iter().zip(explanation.values).enumerate();
        let shown = players.filter(|&(index, (_, value))| case.is_given(index) || value != 0.0);
        Ok(Explained {
            base: explanation.base,
            shapley: shown.map(|(_, (input, value))| (input.name, value)).collect(),
        })
    }

    /// The worth of every coalition of inputs, from which Shapley and interaction values both follow.
    pub fn table(&self, case: &Case, background: Option<&Background>) -> Result<Table> {
        let table = self
            .against(case, background, |background| self.coalitions(case.values(), background))?;
        if table.worth.iter().all(|worth| worth.is_finite()) {
            Ok(table)
        } else {
            Err(self.undefined())
        }
    }

    /// The model's own background as a case sees it: an input that the case leaves out is no player, so it is
    /// absent from the background too.
    pub fn background_for(&self, case: &Case) -> Result<Background> {
        let own = self.background()?;
        let mut rows = own.rows().clone();
        for (index, _) in
            case.values().iter().enumerate().take(rows.width()).filter(|(_, value)| value.is_nan())
        {
            rows.column_mut(index).fill(f64::NAN);
        }
        Background::weighted(rows, own.weights().to_vec())
    }

    fn against<T>(
        &self,
        case: &Case,
        background: Option<&Background>,
        job: impl Fn(&Background) -> Result<T>,
    ) -> Result<T> {
        let own = case.calculator() == self.calculator();
        self.check(
            case,
            if own { self.estimates(&Columns::from_rows(&[case]))[0] } else { f64::NAN },
        )?;
        match background {
            Some(given) if given.rows().width() != case.values().len() => {
                Err(Error::refused("The background belongs to another calculator."))
            }
            Some(given) => job(given),
            None => job(&self.background_for(case)?),
        }
    }

    fn undefined(&self) -> Error {
        Error::refused(format!(
            "The model {} cannot be computed for some rows of the background. Give them the same inputs as the case.",
            self.name()
        ))
    }

    /// For each output of the program, the inputs through which it can change the estimate.
    fn influences(&self) -> Vec<u64> {
        let mut read = self.0.program.inputs_read();
        if let Some(fitted) = &self.0.fitted {
            (0..read.len() - 2)
                .filter(|&feature| !fitted.regressor().uses(feature))
                .for_each(|feature| read[feature] = 0);
        }
        read
    }

    fn coalitions(&self, case: &[f64], background: &Background) -> Result<Table> {
        let matter = self.influences().iter().fold(0, |all, read| all | read);
        let (mut workspace, mut wide) = (Workspace::default(), Vec::new());
        let evaluate = |mix: &Mix, out: &mut [f64]| {
            let lanes = self.0.program.lanes(mix, &mut workspace);
            let [features @ .., scale, cap] = lanes else {
                unreachable!("the program ends with the scale and the cap")
            };
            if features.iter().flat_map(|lane| &lane.values).any(|value| !value.is_finite()) {
                return out.fill(f64::NAN);
            }
            // Players that only the scale or the cap reads would double the learner's work for nothing.
            let players = features.iter().fold(0, |players, lane| players | lane.players);
            match &self.0.fitted {
                None => out.fill(0.0),
                Some(fitted) if players == mix.everyone() => {
                    fitted
                        .regressor()
                        .coalitions(&Mix { players: mix.players, lanes: features }, out);
                }
                Some(fitted) => {
                    let lanes: Vec<_> = features.iter().map(|lane| lane.among(players)).collect();
                    let fewer = Mix { players: players.count_ones() as usize, lanes: &lanes };
                    wide.resize(fewer.coalitions(), 0.0);
                    fitted.regressor().coalitions(&fewer, &mut wide);
                    crate::shapley::spread(&wide, players, mix.everyone(), out);
                }
            }
            wide.resize(out.len(), 0.0);
            scale.spread(mix.everyone(), &mut wide);
            self.scale(out, &wide);
            cap.spread(mix.everyone(), &mut wide);
            out.iter_mut().zip(&wide).for_each(|(value, &cap)| *value = capped(*value, cap));
        };
        Table::build(case, background, |player| matter >> player & 1 == 1, evaluate)
    }

    /// The learner's own explanations, where they are the model's too: nothing follows the learner, and no feature
    /// shares a player with another.
    fn shortcut(&self, cases: &[Case], background: &Background) -> Option<Vec<Explanation>> {
        let fitted = self.bare_learner()?;
        let mut active = 0u64;
        for case in cases {
            background
                .active_players(case.values(), |_| true)
                .ok()?
                .iter()
                .for_each(|player| active |= 1 << player);
        }
        let owners: Vec<u64> = self.influences()[..self.0.description.features.len()]
            .iter()
            .map(|read| read & active)
            .collect();
        let owned = owners.iter().fold(0, |all, owner| all | owner).count_ones();
        let (theirs, ours) =
            (self.stages(background.rows()), self.stages(&Columns::from_rows(cases)));
        let plain = owners.iter().all(|owner| owner.count_ones() <= 1)
            && owners.iter().filter(|&&owner| owner != 0).count() == owned as usize
            && theirs.uncapped.iter().all(|value| value.is_finite())
            && ours.uncapped.iter().all(|&value| value > 0.0 && value.is_finite())
            && theirs.cap.iter().chain(&ours.cap).all(|cap| cap.is_nan());
        let features = Background::weighted(theirs.features, background.weights().to_vec())
            .ok()
            .filter(|_| plain)?;
        let by_features = match fitted {
            Fitted::TreeSum(trees) if cases.len() >= TOGETHER => {
                trees.explain_many(&ours.features, &features)
            }
            _ => (0..cases.len())
                .map(|row| fitted.regressor().explain(&ours.features.row(row), &features))
                .collect(),
        };
        let by_players = |Explanation { base, values: by_feature }| {
            let mut values = vec![0.0; background.rows().width()];
            for (owner, value) in owners.iter().zip(by_feature).filter(|(owner, _)| **owner != 0) {
                values[owner.ilog2() as usize] = value;
            }
            Explanation { base, values }
        };
        Some(by_features.ok()?.into_iter().map(by_players).collect())
    }
}

fn by_name<S: Serializer>(
    values: &[(&'static str, f64)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(values.len()))?;
    values.iter().try_for_each(|(name, value)| map.serialize_entry(name, value))?;
    map.end()
}
