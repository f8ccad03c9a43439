//! Exact Shapley values of a model's final estimate, with inputs or groups of them as players.

use serde::{Serialize, Serializer};

use super::calibration::Calibration;
use super::estimator::{Estimate, Estimator, SiteFactors, Terms};
use super::input_set::InputSet;
use crate::calculator::{Calculator, Case};
use crate::expr::Workspace;
use crate::learners::Fitted;
use crate::numerics::Columns;
use crate::numerics::vector::{LANES, multiply};
use crate::shapley::{Background, Block, Explanation, Lane, MAX_PLAYERS, Rows, Table, same};
use crate::{Error, Result};

/// An estimate split among its [players](Calculator::players): `base` plus the sum of `shapley` is
/// the estimate, in its unit.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Explained {
    /// The mean estimate over the background.
    pub base: f64,
    /// The Shapley value of each player that was given or that has an effect, in the calculator's
    /// order.
    #[serde(serialize_with = "by_name")]
    pub shapley: Vec<(&'static str, f64)>,
}

/// Explains a model's estimates. Against a background of several cases, every coalition takes the
/// site's factor of the case itself, so that the values show the model's trends.
pub(super) struct Explainer<'a> {
    pub estimator: &'a Estimator,
    pub calibration: Option<&'a Calibration>,
}

impl Calculator {
    /// A background of the given cases, which count equally. One case answers why another differs
    /// from it.
    pub fn background(&self, cases: &[Case]) -> Result<Background> {
        if cases.iter().any(|case| case.calculator() != self) {
            let name = self.name;
            return Err(Error::refused(format!("The background must be made of {name} cases.")));
        }
        Background::new(Columns::from_rows(cases))
    }
}

impl Explainer<'_> {
    pub fn explain(&self, case: &Case, background: Option<&Background>) -> Result<Explained> {
        let explanation = self.against(case, background, |background, site| {
            let quick = self.shortcut(std::slice::from_ref(case), background);
            match quick.and_then(|mut all| all.pop()) {
                Some(explanation) => Ok(explanation),
                None => Ok(self.coalitions(case, background, site)?.explanation()),
            }
        })?;
        self.named(case, explanation)
    }

    pub fn explain_all(
        &self,
        cases: &[Case],
        background: Option<&Background>,
    ) -> Vec<Result<Explained>> {
        match self.all_at_once(cases, background) {
            Some(all) => cases.iter().zip(all).map(|(case, own)| self.named(case, own)).collect(),
            None => cases.iter().map(|case| self.explain(case, background)).collect(),
        }
    }

    pub fn explains_together(&self) -> bool {
        matches!(self.bare_learner(), Some(Fitted::TreeSum(_)))
    }

    pub fn table(&self, case: &Case, background: Option<&Background>) -> Result<Table> {
        let table = self.against(case, background, |background, site| {
            self.coalitions(case, background, site)
        })?;
        if table.worth.iter().all(|worth| worth.is_finite()) {
            Ok(table)
        } else {
            Err(self.undefined())
        }
    }

    pub fn background_for(&self, case: &Case) -> Result<Background> {
        let own = self.estimator.background()?;
        let mut rows = own.rows().clone();
        let calculator = self.estimator.calculator;
        for player in calculator.players().iter().filter(|player| !player.plays_in(case)) {
            for place in player.places(calculator) {
                rows.column_mut(place).fill(f64::NAN);
            }
        }
        Background::weighted(rows, own.weights().to_vec())
    }

    /// The explanations of cases that leave out the same inputs, if the learner has a quick way.
    fn all_at_once(
        &self,
        cases: &[Case],
        background: Option<&Background>,
    ) -> Option<Vec<Explanation>> {
        let first = cases.first().filter(|_| self.explains_together())?;
        let is_alike = |case: &Case| {
            case.calculator() == first.calculator() && absent_inputs(case) == absent_inputs(first)
        };
        if !cases.iter().all(is_alike) {
            return None;
        }
        self.against(first, background, |background, _| Ok(self.shortcut(cases, background)))
            .ok()?
    }

    /// The learner, if its prediction is the estimate.
    fn bare_learner(&self) -> Option<&Fitted> {
        let description = &self.estimator.description;
        let is_bare = description.mechanics.is_none()
            && description.factor.is_none()
            && self.calibration.is_none();
        self.estimator.fitted.as_ref().filter(|_| is_bare)
    }

    fn named(&self, case: &Case, explanation: Explanation) -> Result<Explained> {
        if !explanation.values.iter().sum::<f64>().is_finite() {
            return Err(self.undefined());
        }
        let mut shapley = Vec::new();
        let calculator = self.estimator.calculator;
        for (player, value) in calculator.players().iter().zip(explanation.values) {
            let is_given = player.places(calculator).into_iter().any(|place| case.is_given(place));
            if is_given || value != 0.0 {
                shapley.push((player.name, value));
            }
        }
        Ok(Explained { base: explanation.base, shapley })
    }

    /// Checks a case, and does `job` with its background and its site's factors.
    fn against<T>(
        &self,
        case: &Case,
        background: Option<&Background>,
        job: impl Fn(&Background, SiteFactors) -> Result<T>,
    ) -> Result<T> {
        let estimate = self.estimator.estimate(case)?;
        let site = self.calibration.map(|site| site.factors(case.values(), estimate));
        let site = site.unwrap_or(SiteFactors::NONE);
        match background {
            Some(given) if given.rows().width() != case.values().len() => {
                Err(Error::refused("The background belongs to another calculator."))
            }
            Some(given) => job(given, site),
            None => job(&self.background_for(case)?, site),
        }
    }

    fn undefined(&self) -> Error {
        Error::refused(format!(
            "The model {} cannot be computed for some rows of the background. Give them the same \
             inputs as the case.",
            self.estimator.description.name
        ))
    }

    /// For each output of the program, the inputs through which it can change the estimate.
    fn influences(&self) -> Vec<InputSet> {
        let mut read = InputSet::read_by_each(&self.estimator.program);
        if let Some(fitted) = &self.estimator.fitted {
            let features = 0..self.estimator.description.features.len();
            for unused in features.filter(|&feature| !fitted.regressor().uses(feature)) {
                read[unused] = InputSet::default();
            }
        }
        read
    }

    /// For each player, the places of those of its inputs that can change the estimate.
    fn groups(&self) -> Vec<Vec<usize>> {
        let (calculator, read) = (self.estimator.calculator, InputSet::union_of(self.influences()));
        let mut groups = Vec::new();
        for player in calculator.players() {
            let mut places = player.places(calculator);
            places.retain(|&place| read.contains(place));
            groups.push(places);
        }
        groups
    }

    fn coalitions(&self, case: &Case, background: &Background, site: SiteFactors) -> Result<Table> {
        if let Some(table) = self.between_options(case, background) {
            return Ok(table);
        }
        let (mut workspace, mut wide) = (Workspace::default(), Vec::new());
        let has_onset = self.estimator.description.onset.is_some();
        let evaluate = |block: &Block, out: &mut [Rows]| {
            let terms = Terms::of(self.estimator.program.lanes(block, &mut workspace));
            let is_finite =
                |lane: &Lane<Rows>| lane.values.as_flattened().iter().all(|it| it.is_finite());
            if !terms.features.iter().all(is_finite) {
                return out.fill([f64::NAN; LANES]);
            }
            let features = Block { lanes: terms.features, ..*block };
            match &self.estimator.fitted {
                Some(fitted) => fitted.regressor().coalitions_of_block(&features, out),
                None => out.fill([0.0; LANES]),
            }
            wide.resize(out.len(), [0.0; LANES]);
            let out = out.as_flattened_mut();
            if has_onset {
                terms.onset.spread(block.everyone(), &mut wide);
                multiply(out, wide.as_flattened());
            }
            terms.scale.spread(block.everyone(), &mut wide);
            self.estimator.scale(out, wide.as_flattened());
            terms.cap.spread(block.everyone(), &mut wide);
            for (value, &cap) in out.iter_mut().zip(wide.as_flattened()) {
                *value = Estimate::new(*value, cap).times(site).value();
            }
        };
        Table::of_groups(case.values(), background, &self.groups(), evaluate)
    }

    /// The coalitions of a case with one other, if site tests may bear differently on the two. Each
    /// mixture then takes its own factor, so that the values span the two estimates as shown.
    fn between_options(&self, case: &Case, background: &Background) -> Option<Table> {
        let site = self.calibration.filter(|_| background.weights().len() == 1)?;
        let (calculator, other) = (self.estimator.calculator, background.rows().row(0));
        let players = calculator.players();
        let places = |player: usize| players[player].places(calculator);
        let differs = |place: &usize| !same(case.values()[*place], other[*place]);
        let active: Vec<usize> =
            (0..players.len()).filter(|&player| places(player).iter().any(differs)).collect();
        if active.len() > MAX_PLAYERS {
            return None;
        }
        // Each player doubles the mixtures: first those without it, then those with it.
        let mut mixtures = vec![other.clone()];
        for own_places in active.iter().map(|&player| places(player)) {
            for mut mixture in mixtures.clone() {
                for &place in &own_places {
                    mixture[place] = case.values()[place];
                }
                mixtures.push(mixture);
            }
        }
        let inputs = Columns::from_rows(&mixtures);
        let worth = site.estimates(&inputs, &self.estimator.estimates(&inputs));
        Some(Table { players: players.len(), active, worth })
    }

    /// The learner's own explanations, where they are the model's too: nothing follows the learner,
    /// and no feature shares a player with another.
    fn shortcut(&self, cases: &[Case], background: &Background) -> Option<Vec<Explanation>> {
        let fitted = self.bare_learner()?;
        let owners = self.owners(cases, background)?;
        let theirs = self.estimator.run(background.rows());
        let ours = self.estimator.run(&Columns::from_rows(cases));
        let is_uncapped = |it: &Estimate| it.uncapped.is_finite() && it.cap.is_nan();
        let is_plain = theirs.estimates.iter().chain(&ours.estimates).all(is_uncapped)
            && ours.estimates.iter().all(|estimate| estimate.uncapped > 0.0);
        if !is_plain {
            return None;
        }
        let features = Background::weighted(theirs.features, background.weights().to_vec()).ok()?;
        let by_features = fitted.regressor().explain_each(&ours.features, &features);
        let by_players = |Explanation { base, values: by_feature }| {
            let mut values = vec![0.0; self.estimator.calculator.players().len()];
            for (owner, value) in owners.iter().zip(by_feature) {
                if let Some(player) = *owner {
                    values[player] = value;
                }
            }
            Explanation { base, values }
        };
        Some(by_features.ok()?.into_iter().map(by_players).collect())
    }

    /// The one player that moves each feature, if any does. `None` if a feature has two, or two
    /// features have the same.
    fn owners(&self, cases: &[Case], background: &Background) -> Option<Vec<Option<usize>>> {
        let mut varying = InputSet::default();
        for case in cases {
            let inputs = background.active_players(case.values(), |_| true).ok()?;
            varying = varying.with(InputSet::at(inputs));
        }
        let (groups, mut owners) = (self.groups(), Vec::new());
        for read in Terms::of(&self.influences()).features {
            let moving = read.shared_with(varying);
            let moves = |&player: &usize| groups[player].iter().any(|&at| moving.contains(at));
            let mut movers = (0..groups.len()).filter(moves);
            let owner = movers.next();
            if movers.next().is_some() || (owner.is_some() && owners.contains(&owner)) {
                return None;
            }
            owners.push(owner);
        }
        Some(owners)
    }
}

fn absent_inputs(case: &Case) -> InputSet {
    InputSet::those(case.calculator(), |place, _| case.values()[place].is_nan())
}

fn by_name<S: Serializer>(values: &[(&str, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(values.iter().copied())
}
