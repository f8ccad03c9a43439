//! Reports as the page shows them.

use bondline::Result;
use bondline::model::{Model, Section};
use bondline::reports::{Leaderboard, Place};
use bondline::units::System;
use serde::{Deserialize, Serialize};

/// The most points of a parity plot.
const POINTS: usize = 2_000;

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
}

/// One model on a [`Board`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Its name in words.
    pub title: String,
    /// The number of tests that it was scored on.
    pub tests: usize,
    /// The measured result and the estimate of those tests, or of an even sample of them.
    pub points: Vec<[f64; 2]>,
    /// If it was just trained, its model file.
    pub file: Vec<u8>,
    /// If it was just trained, its card.
    pub card: Vec<Part>,
}

impl Board {
    pub(crate) fn new(board: &Leaderboard, units: System) -> Result<Self> {
        let mut ranking = Part::from(board.section(units));
        let entries: Vec<Entry> = board.places.iter().map(entry).collect::<Result<_>>()?;
        ranking
            .table
            .iter_mut()
            .skip(1)
            .zip(&entries)
            .for_each(|(row, entry)| row[0].clone_from(&entry.title));
        Ok(Self { ranking, entries })
    }
}

fn entry(Place { model, trained, points, .. }: &Place) -> Result<Entry> {
    let (file, card) = if *trained { (model.to_bytes()?, card(model)) } else { Default::default() };
    let own = !trained && !model.calculator().model_names().contains(&model.name());
    let title = match model.calibration() {
        Some(_) => format!("{}, calibrated", model.title()),
        None if own => format!("{} (yours)", model.title()),
        None => model.title().into(),
    };
    Ok(Entry {
        title,
        tests: points.len(),
        points: sample(points, POINTS).copied().collect(),
        file,
        card,
    })
}

/// At most `most` of `items`, evenly spread.
pub(crate) fn sample<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = items.len().min(most);
    (0..count).map(move |at| &items[(at as u64 * items.len() as u64 / count as u64) as usize])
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
