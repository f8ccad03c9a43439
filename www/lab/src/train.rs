//! Training on a user's tests.

use bondline::Result;
use bondline::model::Tests;
use bondline::progress::Progress;
use bondline::reports::{Leaderboard, Training, diagnose};
use bondline::tables::counted;
use bondline::units::System;
use bondline_bridge::Job;
use serde::{Deserialize, Serialize};

use crate::read::File;
use crate::report::{Board, Part};

/// Trains some recipes, and ranks them against the formulas.
#[derive(Serialize, Deserialize)]
pub struct Train {
    /// The tests.
    pub file: File,
    /// The names of the recipes.
    pub recipes: Vec<String>,
    /// What to change in each.
    pub training: Training,
    /// Whether to go on without rows that cannot be read.
    pub skip_bad_rows: bool,
    /// The units of the errors.
    pub units: System,
}

impl Job for Train {
    const NAME: &'static str = "train";
    /// The leaderboard, and checks on the tests.
    type Output = (Board, Vec<Part>);

    fn run(mut self, progress: Progress) -> Result<Self::Output> {
        self.file.options.max_rows = Tests::MAX_ROWS;
        let table = self.file.open()?;
        let (tests, refused) =
            if self.skip_bad_rows { table.good_tests()? } else { (table.tests()?, Vec::new()) };
        let recipes = self
            .recipes
            .iter()
            .map(|name| Ok(self.training.apply(table.calculator().recipe(name)?)));
        let (recipes, source) = (
            recipes.collect::<Result<Vec<_>>>()?,
            format!("The tests come from {}.", self.file.name),
        );
        let mut board = Leaderboard::of_training(&tests, &recipes, &source, progress)?;
        let mut checks = Vec::new();
        if !refused.is_empty() {
            board.remarks.push(format!(
                "Left out: {}, named under the checks below.",
                counted(refused.len(), "bad row")
            ));
            let paragraphs = refused.iter().take(200).map(ToString::to_string).collect();
            checks.push(Part {
                heading: "Rows that were left out".into(),
                paragraphs,
                table: Vec::new(),
            });
        }
        if let Some(best) = board.places.iter().find(|place| place.trained) {
            // The models are worth having even where a check cannot be made.
            let sections =
                diagnose(&tests, &best.model, best.model.card().seed, Progress::silent())
                    .unwrap_or_default();
            checks.extend(sections.into_iter().map(Part::from));
        }
        Ok((Board::new(&board, self.units)?, checks))
    }
}
