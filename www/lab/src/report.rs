//! Reports as the page shows them.

use bondline::Result;
use bondline::figures::errors::{Estimates, Scored};
use bondline::figures::{Figure, spread_evenly};
use bondline::model::{Model, Section};
use bondline::reports::{Leaderboard, Place};
use bondline::units::System;
use serde::{Deserialize, Serialize};

/// A heading with its paragraphs and its table.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// The heading.
    pub heading: String,
    /// The paragraphs, as plain text.
    pub paragraphs: Vec<String>,
    /// A table whose first row is its heading, or nothing.
    pub table: Vec<Vec<String>>,
}

impl From<Section> for Part {
    fn from(Section { heading, paragraphs, table }: Section) -> Self {
        Self { heading: heading.into(), paragraphs, table }
    }
}

/// A leaderboard.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Board {
    /// The ranking, and how it was measured.
    pub ranking: Part,
    /// The models, the best first.
    pub entries: Vec<Entry>,
    /// After training, the models side by side.
    pub figures: Vec<Figure>,
}

/// One model on a [`Board`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Its public name.
    pub name: String,
    /// Its name in words.
    pub title: String,
    /// What the scored tests are to it.
    pub basis: String,
    /// Those tests, with its estimates.
    pub scored: Vec<Scored>,
    /// If it was just trained, its model file.
    pub file: Vec<u8>,
    /// If it was just trained, its card.
    pub card: Vec<Part>,
}

impl Board {
    pub(crate) fn new(board: &Leaderboard, units: System) -> Result<Self> {
        let mut ranking = Part::from(board.section(units));
        let entries: Vec<Entry> = board.places.iter().map(Entry::new).collect::<Result<_>>()?;
        for (row, entry) in ranking.table.iter_mut().skip(1).zip(&entries) {
            row[0].clone_from(&entry.title);
        }
        Ok(Self { ranking, entries, figures: Vec::new() })
    }

    /// The place of the best model that was just trained, or else the first.
    pub fn best_trained(&self) -> usize {
        self.entries.iter().position(|entry| !entry.file.is_empty()).unwrap_or(0)
    }
}

impl Entry {
    fn new(place: &Place) -> Result<Self> {
        Ok(Self {
            name: place.name.clone(),
            title: place.title.clone(),
            basis: place.basis.clone(),
            scored: place.scored.clone(),
            file: place.trained().map(Model::to_bytes).transpose()?.unwrap_or_default(),
            card: place.trained().map(card).unwrap_or_default(),
        })
    }

    /// Its estimates, for the figures of its errors.
    pub fn estimates(&self) -> Estimates<'_> {
        Estimates { model: &self.title, basis: &self.basis, scored: &self.scored }
    }

    /// Its model, if that was just trained.
    pub(crate) fn trained(&self) -> Result<Option<Model>> {
        (!self.file.is_empty()).then(|| Model::from_bytes(&self.file)).transpose()
    }
}

/// At most `most` of `items`, evenly spread.
pub(crate) fn sample<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    spread_evenly(items.len(), most).map(|at| &items[at])
}

/// The card's sections, then the reports of feature selection and of the learner.
fn card(model: &Model) -> Vec<Part> {
    let notes = model.card().notes.iter().flat_map(|note| {
        parts(
            if note.contains("Forest importance") {
                "Feature selection"
            } else {
                "What it learned"
            },
            note,
        )
    });
    model.card_sections().into_iter().map(Part::from).chain(notes).collect()
}

/// A learner's report, whose Markdown has paragraphs and tables, with one part for each table.
fn parts(heading: &str, markdown: &str) -> Vec<Part> {
    let mut parts = vec![Part { heading: heading.into(), ..Part::default() }];
    for block in
        markdown.replace('`', "").split("\n\n").map(str::trim).filter(|block| !block.is_empty())
    {
        let cells = |line: &str| {
            line.trim_matches('|').split('|').map(|cell| cell.trim().to_owned()).collect()
        };
        let last = parts.len() - 1;
        if !block.starts_with('|') {
            parts[last].paragraphs.push(block.into());
            continue;
        }
        let table = block
            .lines()
            .enumerate()
            .filter(|&(at, _)| at != 1)
            .map(|(_, line)| cells(line))
            .collect();
        if parts[last].table.is_empty() {
            parts[last].table = table;
        } else {
            // The paragraph before a further table introduces it.
            let heading =
                parts[last].paragraphs.pop().unwrap_or_default().trim_end_matches(':').into();
            parts.push(Part { heading, paragraphs: Vec::new(), table });
        }
    }
    parts
}
