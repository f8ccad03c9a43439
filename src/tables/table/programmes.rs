//! The programme that each row belongs to.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use super::Table;
use crate::model::Tests;
use crate::tables::Role;
use crate::tables::cell::is_blank;

/// What people write for "as above".
const DITTOS: [&str; 6] = ["\"", "”", "″", "〃", "ditto", "do."];
/// So few labels may be laboratories that each tested one kind of specimen.
const FEW_LABELS: usize = 10;

/// The tests that share a label.
#[derive(Default)]
struct Group<'a> {
    tests: usize,
    /// The cells of each different specimen.
    specimens: BTreeSet<Vec<&'a str>>,
}

impl Table {
    /// Each row's programme, which is empty where that is not known.
    pub(super) fn programmes(&self) -> Vec<String> {
        let labels = self.labels();
        if self.name_specimens(&labels) { vec![String::new(); labels.len()] } else { labels }
    }

    pub(super) fn note_on_programmes(&self) -> Option<String> {
        let column = &self.columns()[self.column_for(Role::Programme)?];
        let could_train = self.has_measured() && self.len() <= Tests::MAX_ROWS;
        (could_train && self.name_specimens(&self.labels())).then(|| {
            format!("{column} names specimens, not groups of tests, so it gives no programmes.")
        })
    }

    /// Each row's label, in one spelling. One on the first row of a block covers the block.
    fn labels(&self) -> Vec<String> {
        let column = self.column_for(Role::Programme);
        let (mut labels, mut above) = (Vec::new(), String::new());
        for row in 0..self.len() {
            let text = column.map_or("", |column| self.text(row, column));
            if !is_blank(text) && !DITTOS.contains(&text) {
                let plain: String = text.nfkc().flat_map(char::to_lowercase).collect();
                above =
                    plain.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ");
            }
            labels.push(above.clone());
        }
        labels
    }

    /// Whether most labels stand for one test, or many labels each for the repeats of one.
    fn name_specimens(&self, labels: &[String]) -> bool {
        let columns = self.places[..self.calculator.inputs.len()].iter().flatten();
        let mut groups: BTreeMap<&str, Group> = BTreeMap::new();
        for (row, label) in labels.iter().enumerate() {
            let group = groups.entry(label).or_default();
            group.tests += 1;
            group.specimens.insert(columns.clone().map(|&at| self.text(row, at)).collect());
        }
        let is_name = |group: &&Group| match groups.len() {
            0..3 => false,
            3..=FEW_LABELS => group.tests == 1,
            _ => group.specimens.len() == 1,
        };
        let named: usize = groups.values().filter(is_name).map(|group| group.tests).sum();
        2 * named > labels.len()
    }
}
