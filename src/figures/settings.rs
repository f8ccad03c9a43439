//! A learner's held-out error against one or two of its settings.

use serde::{Deserialize, Serialize};

use super::quantity::{Quantity, cell, short};
use super::{Axis, Figure, Ink, Plot, Row, Side, Values};
use crate::learners::{Fold, Learner, usual_values};
use crate::model::{Recipe, Tests};
use crate::numerics::stats;
use crate::progress::Progress;
use crate::units::System;
use crate::{Error, Result};

/// The most values of one setting.
const MOST_VALUES: usize = 25;

/// A setting, and the values to try.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Varied {
    /// The setting's name.
    pub name: String,
    /// Its values, between commas. Without any, five that span what tuning tries.
    pub values: String,
}

impl Varied {
    fn values(&self, learner: &Learner) -> Result<Vec<String>> {
        let typed = self.values.split(',').map(str::trim).filter(|text| !text.is_empty());
        let mut values: Vec<String> = typed.map(String::from).collect();
        if values.is_empty() {
            learner.setting(&self.name)?;
            values = usual_values(learner, &self.name);
        }
        if !(1..=MOST_VALUES).contains(&values.len()) {
            return Err(Error::refused(format!(
                "Give 1 to {MOST_VALUES} values for {}, with commas between them.",
                self.name
            )));
        }
        Ok(values)
    }
}

/// Trains `recipe` in each of `folds` for every combination of the `varied` settings. `basis` says
/// what the held-out tests are to it, such as "Unseen programmes".
pub fn figure(
    recipe: &Recipe,
    varied: &[Varied],
    tests: &Tests,
    folds: &[Fold],
    basis: &str,
    system: System,
    progress: Progress,
) -> Result<Figure> {
    let grid = Grid::new(&recipe.learner, varied)?;
    let mut scores = Vec::new();
    for (done, (_, learner)) in grid.trials.iter().enumerate() {
        let recipe = Recipe { learner: learner.clone(), tune: 0, ..recipe.clone() };
        let progress = progress.part(done, grid.trials.len());
        scores.push(recipe.evaluate_in(tests, folds, false, progress)?.score.errors);
    }
    let calculator = tests.calculator();
    let rmse = Quantity::of_result(calculator, scores.iter().map(|score| score.rmse), system);
    let mae = Quantity::of_result(calculator, scores.iter().map(|score| score.mae), system);

    let names: Vec<&str> = varied.iter().map(|setting| setting.name.as_str()).collect();
    let title = format!(
        "{} against {}: {} ({})",
        rmse.titled("RMSE"),
        names.join(" and "),
        recipe.title,
        basis.to_lowercase()
    );
    let mut plot = grid.plot(&title, &names, &rmse);
    plot.table = Values::new(&names);
    plot.table.head.extend([rmse.titled("RMSE"), mae.titled("MAE"), "MAPE, %".into(), "R".into()]);
    for (at, (texts, _)) in grid.trials.iter().enumerate() {
        let errors = [rmse.values[at], mae.values[at], scores[at].mape, scores[at].r].map(cell);
        plot.table.push([&texts[..], &errors].concat());
    }
    Ok(Figure::plot("settings", plot).noted(
        "Settings that are picked from this plot have seen the held-out tests, so their error \
         here is optimistic. Tuning picks them inside the training folds.",
    ))
}

/// Every combination of the settings' values.
struct Grid {
    /// The values of each setting.
    values: Vec<Vec<String>>,
    /// Each combination's values and its learner. The last setting changes fastest.
    trials: Vec<(Vec<String>, Learner)>,
}

impl Grid {
    fn new(learner: &Learner, varied: &[Varied]) -> Result<Self> {
        let twice = matches!(varied, [first, second] if first.name == second.name);
        if !(1..=2).contains(&varied.len()) || twice {
            return Err(Error::refused("Vary one setting, or two different ones."));
        }
        let mut grid = Self { values: Vec::new(), trials: vec![(Vec::new(), learner.clone())] };
        for setting in varied {
            let (values, mut trials) = (setting.values(learner)?, Vec::new());
            for (texts, learner) in &grid.trials {
                for value in &values {
                    let texts = [texts, std::slice::from_ref(value)].concat();
                    trials.push((texts, learner.with_setting(&setting.name, value)?));
                }
            }
            grid.values.push(values);
            grid.trials = trials;
        }
        Ok(grid)
    }

    fn plot(&self, title: &str, names: &[&str], rmse: &Quantity) -> Plot {
        let rows = self.values[0].iter().map(|value| Row::named(format!("{} {value}", names[0])));
        let Some(columns) = self.values.get(1) else {
            let point = |(row, &error): (Row, &f64)| (Row { value: short(error), ..row }, error);
            return Plot::path(
                title,
                rmse.titled("RMSE"),
                rows.zip(&rmse.values).map(point).collect(),
            );
        };
        let side = Side::Matrix { rows: rows.collect(), columns: columns.clone() };
        let mut plot = Plot::new(title, Axis::around(names[1].into(), &[]), side);
        let (least, greatest) = stats::range(&rmse.values);
        plot.legend = vec![
            (Ink::Signed(-1.0), format!("Least, {}", rmse.words(least))),
            (Ink::Signed(1.0), format!("Greatest, {}", rmse.words(greatest))),
        ];
        for (at, ((texts, _), &error)) in self.trials.iter().zip(&rmse.values).enumerate() {
            let level = (error - least) / (greatest - least).max(f64::MIN_POSITIVE);
            let words = format!("{}: {}", texts.join(" and "), rmse.words(error));
            let place = [at % columns.len(), at / columns.len()];
            plot.add_cell(place, Ink::Signed(2.0 * level - 1.0), short(error), words);
        }
        plot
    }
}
