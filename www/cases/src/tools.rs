//! What a case holds for its calculator's own tools.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::Texts;

/// The most points of one table that a case keeps.
const MAX_POINTS: usize = 10_000;

/// What was given to the tools.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tools {
    /// What was typed or chosen, by names such as `beam.depth_mm`.
    pub texts: Texts,
    /// The measured tables, by the name of their tool.
    pub tables: IndexMap<String, Arc<Measurements>>,
}

/// A table of measured pairs.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Measurements {
    /// The name of its file, if it came from one.
    pub file: String,
    /// The pairs, in the order of their rows.
    pub points: Vec<[f64; 2]>,
    /// What was assumed in reading it.
    pub notes: Vec<String>,
}

impl Tools {
    /// The text called `name`.
    pub fn text(&self, name: &str) -> &str {
        self.texts.get(name).map_or("", String::as_str)
    }

    /// Whether anything was typed or chosen for the tool called `tool`.
    pub fn was_given(&self, tool: &str) -> bool {
        self.texts.keys().any(|name| name.split_once('.').is_some_and(|(owner, _)| owner == tool))
    }

    /// Sets the text called `name`.
    pub fn set(&mut self, name: &str, text: String) {
        if text.is_empty() {
            self.texts.remove(name);
        } else {
            self.texts.insert(name.into(), text);
        }
    }
}

impl Measurements {
    /// The table of `points`. One that is too long to store keeps its ends, its peak and evenly
    /// spread points between them, and says so.
    pub fn new(file: String, points: Vec<[f64; 2]>, mut notes: Vec<String>) -> Self {
        if points.len() <= MAX_POINTS {
            return Self { file, points, notes };
        }
        let stride = points.len().div_ceil(MAX_POINTS - 2);
        let last = points.len() - 1;
        let peak = (0..=last).max_by(|&a, &b| points[a][1].abs().total_cmp(&points[b][1].abs()));
        let is_kept = |&row: &usize| row % stride == 0 || row == last || Some(row) == peak;
        let kept = (0..=last).filter(is_kept).map(|row| points[row]).collect();
        notes.push(format!(
            "Of its {} points, the case keeps and uses the peak, the ends and one in {stride}.",
            points.len()
        ));
        Self { file, points: kept, notes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_curve_keeps_its_peak_its_ends_and_its_area() {
        let load = |row: f64| (row / 101.0).min((50_000.0 - row) / 49_899.0);
        let triangle = (0..=50_000).map(|row| [f64::from(row), load(f64::from(row))]).collect();
        let Measurements { points, notes, .. } = Measurements::new("".into(), triangle, vec![]);
        let strips = points.windows(2).map(|it| (it[1][0] - it[0][0]) * (it[0][1] + it[1][1]));
        assert!((strips.sum::<f64>() / 2.0 - 25_000.0).abs() < 1e-6);
        assert!(points.len() <= MAX_POINTS && notes[0].contains("50001 points"));
    }
}
