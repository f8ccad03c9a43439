//! A model's card as a document: sections that a page can show, and the same as Markdown.

use std::fmt::Write;

use super::{Evidence, Model, Score};
use crate::number::{percent, significant};
use crate::units::System;

/// One part of a model's card.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Section {
    /// Its heading.
    pub heading: &'static str,
    /// Its paragraphs, as plain text.
    pub paragraphs: Vec<String>,
    /// A table whose first row is its heading, or nothing.
    pub table: Vec<Vec<String>>,
}

impl Model {
    /// The card, section by section. Reports of the learner are apart, in [`Card::notes`](super::Card::notes).
    pub fn card_sections(&self) -> Vec<Section> {
        let card = self.card();
        let evidence =
            format!("Evidence: {}. {}", self.evidence().name(), self.evidence().meaning());
        let mut about = vec![card.about.clone(), evidence];
        about.extend(
            card.cautions.iter().filter(|caution| *caution != self.evidence().meaning()).cloned(),
        );
        let mut sections =
            vec![Section { heading: "What it is", paragraphs: about, ..Section::default() }];
        sections.extend(
            [self.errors(), self.coverage(), self.fidelity(), Some(self.data()), self.method()]
                .into_iter()
                .flatten(),
        );
        sections
            .iter_mut()
            .for_each(|section| section.paragraphs.retain(|paragraph| !paragraph.is_empty()));
        sections
    }

    /// The card as Markdown.
    pub fn card_markdown(&self) -> String {
        let mut text = format!(
            "# {}: {}\n\n`{}`, version {}.\n",
            self.calculator().title,
            self.title(),
            self.name(),
            self.version()
        );
        for section in self.card_sections() {
            let _ = writeln!(text, "\n## {}", section.heading);
            section
                .paragraphs
                .iter()
                .for_each(|paragraph| _ = writeln!(text, "\n{}", paragraph.replace('*', "\\*")));
            for (index, row) in section.table.iter().enumerate() {
                let _ =
                    writeln!(text, "{}| {} |", if index == 0 { "\n" } else { "" }, row.join(" | "));
                if index == 0 {
                    let _ = writeln!(text, "{}|", "|---".repeat(row.len()));
                }
            }
        }
        self.card().notes.iter().for_each(|note| _ = writeln!(text, "\n{}", note.trim_end()));
        text
    }

    /// The model's own scores, each with what it was measured on.
    fn scores(&self) -> Vec<(String, Score)> {
        let card = self.card();
        let unseen = if card.programmes.is_some() {
            "Unseen programmes"
        } else {
            "Unseen specimens (optimistic)"
        };
        let own = card.validation.filter(|_| self.is_learned()).map(|score| (unseen.into(), score));
        let further =
            card.further.iter().map(|(table, score)| (format!("{unseen} of {table}"), *score));
        let random = card.random.map(|score| ("Random 70/30 splits (optimistic)".into(), score));
        own.into_iter().chain(further).chain(random).collect()
    }

    fn errors(&self) -> Option<Section> {
        let (calculator, card) = (self.calculator(), self.card());
        let formulas = card.formulas.iter().filter_map(|(name, score)| {
            Some((format!("Formula: {}", calculator.formula(name)?.title), *score))
        });
        let rows: Vec<Vec<String>> = self
            .scores()
            .into_iter()
            .chain(formulas)
            .map(|(label, score)| error_row(label, &score))
            .collect();
        let place = (!card.scored_on.is_empty())
            .then(|| format!("Measured on {}, unless a row names another table.", card.scored_on));
        (!rows.is_empty()).then(|| Section {
            heading: "Errors on tests",
            paragraphs: place.into_iter().collect(),
            table: self.error_table(rows),
        })
    }

    fn coverage(&self) -> Option<Section> {
        let row = |(label, score): (String, Score)| {
            Some(vec![
                label,
                percent(score.coverage90?),
                percent(score.below_characteristic?),
                format!("{} of {}", score.below_design?, score.tests),
            ])
        };
        let rows: Vec<Vec<String>> = self.scores().into_iter().filter_map(row).collect();
        let head = [
            "Held out",
            "Inside the 90 % interval",
            "Below the characteristic value",
            "Below the design value",
        ];
        (!rows.is_empty()).then(|| Section {
            heading: "Coverage",
            paragraphs: vec![
                "Each fold's interval was calibrated on that fold's training tests alone.".into(),
            ],
            table: [vec![head.map(String::from).into()], rows].concat(),
        })
    }

    fn fidelity(&self) -> Option<Section> {
        self.card().fidelity.map(|score| Section {
            heading: "Fidelity",
            paragraphs: vec![
                "How closely it follows its formulas on fresh computed cases. This is fidelity, not accuracy.".into(),
            ],
            table: self.error_table(vec![error_row("Fresh computed cases".into(), &score)]),
        })
    }

    fn data(&self) -> Section {
        let (calculator, card) = (self.calculator(), self.card());
        let size = match card.programmes {
            _ if !self.is_learned() => String::new(),
            _ if self.evidence() == Evidence::Computed => {
                format!("Trained on {} computed cases.", card.rows)
            }
            Some(programmes) => {
                format!("Trained on {} tests in {programmes} programmes.", card.rows)
            }
            None => format!("Trained on {} tests.", card.rows),
        };
        let mut table: Vec<Vec<String>> = self
            .ranges()
            .iter()
            .map(|range| vec![range.label(calculator).into(), range.span(calculator, System::Si)])
            .collect();
        if !table.is_empty() {
            table.insert(0, vec!["Quantity".into(), "Range".into()]);
        }
        Section { heading: "Source", paragraphs: vec![size, card.source.clone()], table }
    }

    fn method(&self) -> Option<Section> {
        let (description, result) = (&self.0.description, self.calculator().result.name);
        let target = description
            .mechanics
            .as_ref()
            .map_or(result.into(), |mechanics| format!("ln({result} / ({mechanics}))"));
        let factor = description
            .factor
            .as_ref()
            .map(|factor| format!("The result is multiplied by {factor}, which no test covered."));
        let paragraphs = vec![
            format!("It learns {target} from {}.", description.features.join("; ")),
            factor.unwrap_or_default(),
            format!("Seed {}, with the settings {}.", self.card().seed, self.card().learner),
        ];
        self.is_learned().then(|| Section { heading: "Method", paragraphs, ..Section::default() })
    }

    fn error_table(&self, rows: Vec<Vec<String>>) -> Vec<Vec<String>> {
        let unit = self.calculator().result.unit.symbol();
        let head = [
            "",
            "Rows",
            &format!("RMSE, {unit}"),
            &format!("MAE, {unit}"),
            "MAPE",
            "R²",
            "Within 20 %",
        ]
        .map(String::from);
        [vec![head.into()], rows].concat()
    }
}

fn error_row(label: String, Score { tests, errors, .. }: &Score) -> Vec<String> {
    let (rmse, mae) = (significant(errors.rmse, 3), significant(errors.mae, 3));
    vec![
        label,
        tests.to_string(),
        rmse,
        mae,
        percent(errors.mape / 100.0),
        format!("{:.2}", errors.r2),
        percent(errors.a20),
    ]
}
