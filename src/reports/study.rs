//! A user's tests, with where each came from and how they are held out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::calculator::{Calculator, Case};
use crate::figures::errors::Scored;
use crate::learners::{Fold, members};
use crate::model::{Split, Tests};
use crate::number::quoted;
use crate::tables::{Table, Value, counted};
use crate::units::System;
use crate::{Error, Result};

/// The most folds of a split by a column.
const FOLDS: usize = 10;
/// What a column says of a test that is trained on, and of one that is held out.
const TRAINING_WORDS: [&str; 2] = ["train", "training"];
const HELD_OUT_WORDS: [&str; 5] = ["test", "testing", "validation", "holdout", "held out"];

/// How tests are held out to score a learner.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holdout {
    /// Ten folds of whole programmes; without programmes, of repeated specimens.
    #[default]
    Programmes,
    /// This many random 70/30 splits.
    Random(usize),
    /// By the column with this heading. If it says `train` or `test` of each row, that is the one
    /// split. Otherwise rows that agree in it stay together, in up to ten folds.
    Column(String),
}

/// Tests from one or more tables.
#[derive(Debug, Clone)]
pub struct Study {
    /// The tests.
    pub tests: Tests,
    /// The names of the tables.
    files: Vec<String>,
    /// Each test's place among `files`, and the number that a spreadsheet shows beside its row.
    origins: Vec<(usize, usize)>,
    /// How the tests are held out.
    pub holdout: Holdout,
    /// What each test has in the column of [`Holdout::Column`].
    labels: Vec<String>,
}

/// The splits of a study.
#[derive(Debug, Clone)]
pub struct Splits {
    /// The rows on both sides of each split.
    pub folds: Vec<Fold>,
    /// What is held out, in a word: `programme`, `specimen`, `random` or `column`.
    pub name: &'static str,
    /// What the held-out tests are to a learner, in a few words.
    pub basis: String,
    /// How a learner is scored, in a sentence or two.
    pub method: String,
    /// Whether a programme may be on both sides, which flatters a learner.
    pub optimistic: bool,
}

impl Splits {
    /// The split and the place of each held-out test.
    pub(super) fn held_out(&self) -> Vec<(usize, usize)> {
        let folds = self.folds.iter().enumerate();
        folds.flat_map(|(split, fold)| fold.test.iter().map(move |&test| (split, test))).collect()
    }
}

impl Study {
    /// A study with no tests yet.
    pub fn new(calculator: &'static Calculator, holdout: Holdout) -> Self {
        let (files, origins, labels) = Default::default();
        Self { tests: Tests::new(calculator), files, origins, holdout, labels }
    }

    /// Adds the good rows of the table called `name`, and gives what is wrong with the others.
    pub fn add(&mut self, name: &str, table: &Table) -> Result<Vec<Error>> {
        let (tests, refused) = table.good_tests()?;
        let rows = table.test_rows();
        if let Holdout::Column(heading) = &self.holdout {
            let column = table.column_called(heading)?;
            for &row in &rows {
                let label = table.text(row, column).trim().to_lowercase();
                if label.is_empty() {
                    let (number, heading) = (table.row_number(row), quoted(heading));
                    return Err(Error::refused(format!(
                        "Row {number} has nothing in the column {heading}, which splits the tests."
                    )));
                }
                self.labels.push(label);
            }
        }
        self.tests.append(&tests)?;
        self.origins.extend(rows.iter().map(|&row| (self.files.len(), table.row_number(row))));
        self.tests.number_by_row(self.origins.iter().map(|&(_, row)| row));
        self.files.push(name.into());
        Ok(refused)
    }

    /// The inputs of the test beside which a spreadsheet shows `number`, in the first table.
    pub fn case_in_row(&self, number: usize) -> Result<&Case> {
        let test = self.origins.iter().position(|&origin| origin == (0, number));
        let missing = || Error::refused(format!("Row {number} of the table holds no test."));
        test.map(|test| &self.tests.cases()[test]).ok_or_else(missing)
    }

    /// Where the tests come from, for a model's card.
    pub fn source(&self) -> String {
        format!("The tests come from {}.", self.files.join(", "))
    }

    /// The tests on which a model is scored as it stands, and what they are in words: all, unless
    /// a column holds some out.
    pub fn tests_to_score(&self) -> Result<(Vec<usize>, String)> {
        let Holdout::Column(heading) = &self.holdout else {
            return Ok(((0..self.tests.len()).collect(), counted(self.tests.len(), "test")));
        };
        let folds = self.column_folds(heading, 0)?;
        let mut held_out: Vec<usize> = folds.into_iter().flat_map(|fold| fold.test).collect();
        held_out.sort_unstable();
        let (count, heading) = (counted(held_out.len(), "test"), quoted(heading));
        Ok((held_out, format!("the {count} that the column {heading} holds out")))
    }

    /// A header and some tests' estimates, in the order of the tables and the units of `system`.
    pub fn predictions(&self, scored: &[Scored], system: System) -> Vec<Vec<Value<'_>>> {
        let own = self.tests.calculator().result.unit;
        let unit = own.in_system(system);
        let shown = |value: f64| own.convert(value, unit).unwrap_or(value);
        let (by_file, by_split) =
            (self.files.len() > 1, matches!(self.holdout, Holdout::Random(_)));
        let mut head = vec!["row", "measured", "estimate", "unit"];
        head.extend(by_file.then_some("file").into_iter().chain(by_split.then_some("split")));
        let mut lines = vec![head.into_iter().map(Value::from).collect()];
        let mut scored = scored.to_vec();
        scored.sort_by_key(|scored| (scored.test, scored.split));
        for Scored { split, test, measured, estimate } in scored {
            let (file, row) = self.origins[test];
            let mut line =
                [row as f64, shown(measured), shown(estimate)].map(Value::Number).to_vec();
            line.push(unit.symbol().into());
            line.extend(by_file.then(|| self.files[file].as_str().into()));
            line.extend(by_split.then_some(Value::Number((split + 1) as f64)));
            lines.push(line);
        }
        lines
    }

    /// The splits that `seed` gives.
    pub fn splits(&self, seed: u64) -> Result<Splits> {
        let (name, basis, what, folds) = match &self.holdout {
            Holdout::Programmes => {
                let folds = Split::Programme.folds(&self.tests, seed);
                if self.tests.programmes().is_some() {
                    let what = "whole programmes that it had not seen".into();
                    ("programme", "Unseen programmes", what, folds)
                } else {
                    let what = "specimens that it had not seen, with repeats kept together, \
                                because the tests name fewer than three programmes";
                    ("specimen", "Unseen specimens", what.into(), folds)
                }
            }
            Holdout::Random(count) => {
                let what = format!("{}, 70 to 30", counted(*count, "random split"));
                ("random", "Random splits", what, Split::Random(*count).folds(&self.tests, seed))
            }
            Holdout::Column(heading) => {
                let what = format!("tests that are held out by the column {}", quoted(heading));
                ("column", "Held out by a column", what, self.column_folds(heading, seed)?)
            }
        };
        let optimistic = name == "random" || self.tests.may_share_a_programme(&folds);
        let mut splits = Splits {
            folds,
            name,
            basis: basis.into(),
            method: format!("Each learner is scored on {what}."),
            optimistic,
        };
        if optimistic {
            splits.basis += ", optimistic";
            splits.method += " These figures are optimistic for another site.";
        }
        Ok(splits)
    }

    fn column_folds(&self, heading: &str, seed: u64) -> Result<Vec<Fold>> {
        let rows_saying = |words: &[&str]| -> Vec<usize> {
            (0..self.labels.len()).filter(|&row| words.contains(&&*self.labels[row])).collect()
        };
        let mut numbers = BTreeMap::new();
        let mut groups = Vec::new();
        for label in &self.labels {
            let next = numbers.len() as u32;
            groups.push(*numbers.entry(label).or_insert(next));
        }
        let (train, test) = (rows_saying(&TRAINING_WORDS), rows_saying(&HELD_OUT_WORDS));
        let heading = quoted(heading);
        if members(&groups).len() < 2 {
            return Err(Error::refused(format!(
                "The column {heading} is the same in every row, so it cannot split the tests."
            )));
        }
        if train.is_empty() || test.is_empty() {
            return Ok(Fold::of_groups(&groups, FOLDS, seed));
        }
        let is_side =
            |label: &str| TRAINING_WORDS.contains(&label) || HELD_OUT_WORDS.contains(&label);
        match self.labels.iter().position(|label| !is_side(label)) {
            None => Ok(vec![Fold { train, test }]),
            Some(stray) => Err(Error::refused(format!(
                "Row {} has {} in the column {heading}, where others have train or test.",
                self.origins[stray].1,
                quoted(&self.labels[stray])
            ))),
        }
    }
}
