//! A model's card as a document: sections that a page can show, and the same as Markdown.

use super::card::{Card, Measure};
use super::description::{Description, Evidence};
use super::estimator::Estimator;
use super::score::Score;
use crate::calculator::Calculator;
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

/// Writes a model's card.
pub(super) struct CardDocument<'a> {
    calculator: &'static Calculator,
    description: &'a Description,
    card: &'a Card,
    is_learned: bool,
}

/// One set of held-out tests, with the model's errors on it and the best formula's.
struct Scored<'a> {
    /// What the tests are, within a sentence.
    subject: String,
    /// The same, as the label of a row.
    label: String,
    score: Score,
    rival: Option<&'a (String, Score)>,
}

impl Section {
    /// A section with those of `paragraphs` that say anything, and a table if it has `rows`.
    fn new(
        heading: &'static str,
        mut paragraphs: Vec<String>,
        head: &[&str],
        mut rows: Vec<Vec<String>>,
    ) -> Self {
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        if !rows.is_empty() {
            rows.insert(0, head.iter().map(|&cell| cell.into()).collect());
        }
        Self { heading, paragraphs, table: rows }
    }

    fn markdown(&self) -> String {
        let mut text = format!("\n## {}\n", self.heading);
        for paragraph in &self.paragraphs {
            text += &format!("\n{}\n", paragraph.replace('*', "\\*"));
        }
        if let [head, rows @ ..] = &self.table[..] {
            text += &format!("\n| {} |\n{}|\n", head.join(" | "), "|---".repeat(head.len()));
            for row in rows {
                text += &format!("| {} |\n", row.join(" | "));
            }
        }
        text
    }
}

impl<'a> CardDocument<'a> {
    pub fn of(estimator: &'a Estimator) -> Self {
        let description = &estimator.description;
        let is_learned = estimator.fitted.is_some();
        Self { calculator: estimator.calculator, description, card: &description.card, is_learned }
    }

    pub fn sections(&self) -> Vec<Section> {
        let measured = [self.errors(), self.coverage(), self.codes(), self.fidelity()];
        let mut sections = vec![self.about()];
        sections.extend(measured.into_iter().filter(|section| !section.table.is_empty()));
        sections.push(self.source());
        sections.extend(self.is_learned.then(|| self.method()));
        sections
    }

    pub fn markdown(&self, version: &str) -> String {
        let Description { name, title, .. } = self.description;
        let mut text =
            format!("# {}: {title}\n\n`{name}`, version {version}.\n", self.calculator.title);
        for section in self.sections() {
            text += &section.markdown();
        }
        for note in &self.card.notes {
            text += &format!("\n{}\n", note.trim_end());
        }
        text
    }

    fn about(&self) -> Section {
        let evidence = self.description.evidence;
        let mut paragraphs = vec![
            self.card.about.clone(),
            format!("Evidence: {}. {}", evidence.name(), evidence.meaning()),
        ];
        let cautions = self.card.cautions.iter();
        paragraphs.extend(cautions.filter(|caution| *caution != evidence.meaning()).cloned());
        Section::new("What it is", paragraphs, &[], Vec::new())
    }

    /// The model's own scores on tests that it had not seen.
    fn scored(&self) -> Vec<Scored<'a>> {
        let card = self.card;
        let unseen = match card.programmes {
            Some(_) => "Unseen programmes",
            None => "Unseen specimens (optimistic)",
        };
        let mut all = Vec::new();
        if let Some(score) = card.validation.filter(|_| self.is_learned) {
            let subject = if card.scored_on.is_empty() { "all tests" } else { &card.scored_on };
            let rival = card.measure.best(&card.formulas);
            all.push(Scored { subject: subject.into(), label: unseen.into(), score, rival });
        }
        for (table, score) in &card.further {
            let (label, rival) = (format!("{unseen} of {table}"), card.rivals.get(table));
            all.push(Scored { subject: table.clone(), label, score: *score, rival });
        }
        for (class, score) in &card.classes {
            let (subject, rival) = (class.to_lowercase(), card.rivals.get(class));
            let label = format!("{unseen}: {subject}");
            all.push(Scored { subject, label, score: *score, rival });
        }
        if let Some(score) = card.random {
            let label = "Random 70/30 splits (optimistic)".into();
            all.push(Scored { subject: String::new(), label, score, rival: None });
        }
        all
    }

    fn errors(&self) -> Section {
        let scored = self.scored();
        let mut rows: Vec<_> = scored.iter().map(|it| error_row(&it.label, &it.score)).collect();
        for (name, score) in &self.card.formulas {
            rows.push(error_row(&format!("Formula: {}", self.title_of(name)), score));
        }
        for (name, score) in
            self.card.in_common.iter().filter(|it| !self.card.formulas.contains(it))
        {
            let label = format!("{}, on the tests that all cover", self.title_of(name));
            rows.push(error_row(&label, score));
        }
        let mut paragraphs = Vec::new();
        if !self.card.scored_on.is_empty() {
            let classes =
                if self.card.classes.is_empty() { "" } else { " A class takes in all tables." };
            let table = &self.card.scored_on;
            paragraphs
                .push(format!("Measured on {table}, unless a row names another table.{classes}"));
        }
        let comparisons: Vec<String> = scored.iter().filter_map(|it| self.compare(it)).collect();
        paragraphs.push(comparisons.join(" "));
        self.error_section("Errors on tests", paragraphs, rows)
    }

    /// A sentence that sets the model's error beside the best formula's.
    fn compare(&self, Scored { subject, score, rival, .. }: &Scored) -> Option<String> {
        let (name, theirs) = rival.filter(|(_, theirs)| theirs.tests == score.tests)?;
        let (measure, title) = (self.card.measure, self.title_of(name));
        let beats_it = measure.of(theirs) < measure.of(score);
        let [ours, theirs] = [score, theirs].map(|score| match measure {
            Measure::Rmse => {
                let error = significant(score.errors.rmse, 3);
                format!("{error} {}", self.calculator.result.unit.symbol()).trim_end().to_owned()
            }
            Measure::RmsLog => format!("{:.3}", measure.of(score)),
        });
        let measure = measure.label();
        Some(if beats_it {
            format!("On {subject}, a formula beats it: {title} has {theirs}, against its {ours}.")
        } else {
            format!(
                "On {subject}, its {measure} is {ours}; the best formula, {title}, has {theirs}."
            )
        })
    }

    fn coverage(&self) -> Section {
        let row = |Scored { label, score, .. }| {
            Some(vec![
                label,
                percent(score.coverage90?),
                percent(score.below_characteristic?),
                format!("{} of {}", score.below_design?, score.tests),
            ])
        };
        let head = [
            "Held out",
            "Inside the 90 % interval",
            "Below the characteristic value",
            "Below the design value",
        ];
        let method = "Each fold's interval was fitted on that fold's training tests alone.";
        let rows = self.scored().into_iter().filter_map(row).collect();
        Section::new("Coverage", vec![method.into()], &head, rows)
    }

    fn codes(&self) -> Section {
        let mut rows = Vec::new();
        for count in &self.card.codes {
            let title = self.title_of(&count.formula).to_owned();
            rows.push(vec![title, format!("{} of {}", count.below, count.tests)]);
        }
        let method = "Each code's design value is taken with its default factors, on all the tests \
                      that it applies to.";
        Section::new(
            "Tests below the codes",
            vec![method.into()],
            &["Code", "Tests below it"],
            rows,
        )
    }

    fn fidelity(&self) -> Section {
        let meaning = "How closely it follows its formulas on fresh computed cases. This is \
                       fidelity, not accuracy.";
        let row = self.card.fidelity.map(|score| error_row("Fresh computed cases", &score));
        self.error_section("Fidelity", vec![meaning.into()], Vec::from_iter(row))
    }

    fn source(&self) -> Section {
        let (calculator, count) = (self.calculator, self.card.rows);
        let size = match self.card.programmes {
            _ if !self.is_learned => String::new(),
            _ if self.description.evidence == Evidence::Computed => {
                format!("Trained on {count} computed cases.")
            }
            Some(programmes) => format!("Trained on {count} tests in {programmes} programmes."),
            None => format!("Trained on {count} tests."),
        };
        let mut rows = Vec::new();
        for range in &self.description.ranges {
            rows.push(vec![range.label(calculator).into(), range.span(calculator, System::Si)]);
        }
        Section::new("Source", vec![size, self.card.source.clone()], &["Quantity", "Range"], rows)
    }

    fn method(&self) -> Section {
        let (description, result) = (self.description, self.calculator.result.name);
        let target = match &description.mechanics {
            Some(mechanics) => format!("ln({result} / ({mechanics}))"),
            None => result.into(),
        };
        let mut paragraphs =
            vec![format!("It learns {target} from {}.", description.features.join("; "))];
        if let Some(onset) = &description.onset {
            paragraphs.push(format!("What it learns is multiplied by {onset}."));
        }
        if let Some(factor) = &description.factor {
            paragraphs.push(format!(
                "The result is multiplied by {factor}, which its tests do not span."
            ));
        }
        let growth = description.tested_scatter().into_iter().flat_map(|scatter| &scatter.growth);
        let growth: Vec<&str> = growth.map(|term| term.expr.as_str()).collect();
        if !growth.is_empty() {
            paragraphs.push(format!("Its scatter depends on {}.", growth.join("; ")));
        }
        let Card { seed, learner, .. } = self.card;
        paragraphs.push(format!("Seed {seed}. Learner: {}.", in_words(learner)));
        Section::new("Method", paragraphs, &[], Vec::new())
    }

    fn error_section(
        &self,
        heading: &'static str,
        paragraphs: Vec<String>,
        rows: Vec<Vec<String>>,
    ) -> Section {
        let [rmse, mae] = ["RMSE", "MAE"].map(|name| match self.calculator.result.unit.symbol() {
            "" => name.into(),
            unit => format!("{name}, {unit}"),
        });
        let head = ["", "Rows", &rmse, &mae, "RMS of ln ratio", "MAPE", "R²", "Within 20 %"];
        Section::new(heading, paragraphs, &head, rows)
    }

    fn title_of<'b>(&self, formula: &'b str) -> &'b str {
        self.calculator.formula(formula).map_or(formula, |formula| formula.title)
    }
}

/// A learner's settings, which are stored as JSON, as a plain list: `gpr, inducing 24, fade 3.0`.
fn in_words(json: &str) -> String {
    let inner = json.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(json);
    let spaced = inner.replace("\"name\":", "").replace("\":", " ").replace(',', ", ");
    let plain = spaced.replace('"', "").replace('_', " ");
    plain.replace(['{', '['], "(").replace(['}', ']'], ")")
}

fn error_row(label: &str, Score { tests, errors, rms_log, .. }: &Score) -> Vec<String> {
    vec![
        label.into(),
        tests.to_string(),
        significant(errors.rmse, 3),
        significant(errors.mae, 3),
        rms_log.map_or(String::new(), |error| format!("{error:.3}")),
        percent(errors.mape / 100.0),
        format!("{:.2}", errors.r2),
        percent(errors.a20),
    ]
}
