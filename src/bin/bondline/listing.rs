//! A batch as a table for people, written as its rows arrive.

use std::io::{self, Write};

use bondline::checks::{ModeResult, Verdict, shown_utilisation};
use bondline::model::Remark;
use bondline::number::significant;
use bondline::rounding::{down, down_beside, nearest};
use bondline::tables::{Answer, Batch, Field, Outcome, Role, counted, grouped};

use crate::text::{self, Layout};

/// The most characters shown of a user's cell.
const CELL: usize = 24;
/// The most different remarks that are gathered below the table. Further ones stay with their rows.
const GATHERED: usize = 30;
/// How many of a row's interactions are listed.
const STRONGEST: usize = 3;

pub struct Listing<'a> {
    batch: &'a Batch<'a>,
    columns: Vec<(String, Content)>,
    /// Set by the first rows.
    layout: Option<Layout>,
    /// Remarks that many rows share, with their number.
    shared: Vec<(Remark, usize)>,
    verdicts: Vec<Verdict>,
}

type Show = fn(&Answer) -> Option<String>;

/// What a column of the listing shows.
enum Content {
    RowNumber,
    /// The table's own column at this place.
    Own(usize),
    Result(Show),
    Detail(&'static str),
    Shapley(&'static str),
}

impl<'a> Listing<'a> {
    pub fn new(batch: &'a Batch<'a>) -> Self {
        Self { batch, columns: Vec::new(), layout: None, shared: Vec::new(), verdicts: Vec::new() }
    }

    pub fn write(&mut self, out: &mut dyn Write, outcomes: &[Outcome]) -> io::Result<()> {
        let layout = match self.layout.take() {
            Some(layout) => layout,
            None => self.begin(out, outcomes)?,
        };
        for outcome in outcomes {
            writeln!(out, "{}", layout.line(&self.cells(outcome)))?;
            for line in self.below(outcome) {
                writeln!(out, "     {}", text::printable(&line))?;
            }
            let Ok(answer) = &outcome.answer else { continue };
            self.verdicts.extend(answer.assessment.verdict);
            if self.batch.table.len() == 1 {
                write_modes(out, &answer.assessment.modes)?;
            }
        }
        self.layout = Some(layout);
        Ok(())
    }

    /// Writes what stands behind the numbers.
    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        let (model, unit) = (self.batch.model(), self.batch.unit().symbol());
        let (label, evidence) = (model.calculator().result.label, model.evidence());
        writeln!(out)?;
        if let Some(tally) = self.tally() {
            text::paragraph(out, &tally)?;
        }
        let unit = if unit.is_empty() { String::new() } else { format!(" in {unit}") };
        text::paragraph(
            out,
            &format!("{label}{unit}, from {} ({}).", model.name(), model.title()),
        )?;
        text::paragraph(out, &format!("Evidence: {}. {}", evidence.name(), evidence.meaning()))?;
        for (remark, count) in &self.shared {
            text::paragraph(out, &format!("{remark} ({})", counted(*count, "row")))?;
        }
        Ok(())
    }

    /// How many rows have each verdict, the worst first.
    fn tally(&self) -> Option<String> {
        let count = |verdict: Verdict| {
            let count = self.verdicts.iter().filter(|&&it| it == verdict).count();
            (count > 0).then(|| format!("{}: {}.", verdict.label(), grouped(count)))
        };
        let counts = [Verdict::Fails, Verdict::NotVerified, Verdict::Ok].map(count);
        (self.verdicts.len() > 1)
            .then(|| counts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }

    /// Chooses the columns and their widths by the `first` rows, and writes the header.
    fn begin(&mut self, out: &mut dyn Write, first: &[Outcome]) -> io::Result<Layout> {
        for (heading, content, is_expected) in self.candidates() {
            if is_expected || first.iter().any(|it| !self.cell(&content, it).is_empty()) {
                self.columns.push((heading, content));
            }
        }
        let header: Vec<String> = self.columns.iter().map(|(it, _)| it.clone()).collect();
        let mut rows = vec![header.clone()];
        rows.extend(first.iter().map(|outcome| self.cells(outcome)));
        let layout = Layout::of(&rows);
        writeln!(out, "{}", layout.head(&header))?;
        Ok(layout)
    }

    /// Every column that could be shown, and whether it is even if the first rows leave it empty.
    fn candidates(&self) -> Vec<(String, Content, bool)> {
        let (table, calculator) = (self.batch.table, self.batch.table.calculator());
        let mut all = vec![("Row".into(), Content::RowNumber, true)];
        for (at, column) in table.columns().iter().enumerate() {
            if !column.empty && table.field_of(column).is_none_or(Field::is_label) {
                all.push((cut(&column.heading), Content::Own(at), true));
            }
        }
        let estimate = format!("Estimate, {}", self.batch.unit().symbol());
        let checks = table.column_for(Role::Demand).is_some_and(|at| !table.columns()[at].empty);
        let results: [(&str, Show, bool); 10] = [
            ("Measured", |it| it.measured.map(nearest), false),
            (
                estimate.trim_end_matches(", "),
                |it| Some(nearest(it.assessment.prediction.estimate)),
                true,
            ),
            ("90 % interval", interval, false),
            ("Published values", |it| it.assessment.prediction.spread.map(span), false),
            ("Characteristic", |it| it.assessment.prediction.characteristic.map(down), false),
            ("Design resistance", resistance, true),
            ("Demand", |it| it.assessment.demand.map(|demand| significant(demand, 6)), checks),
            ("Utilisation", |it| it.assessment.utilisation.map(utilisation), checks),
            ("Verdict", |it| Some(it.assessment.verdict?.label().into()), checks),
            ("Governs", governs, checks),
        ];
        all.extend(
            results.map(|(heading, show, kept)| (heading.into(), Content::Result(show), kept)),
        );
        for &name in &calculator.checks.leading {
            all.push((name.into(), Content::Detail(name), false));
        }
        if self.batch.explain {
            let base = Content::Result(|it| Some(nearest(it.explained.as_ref()?.base)));
            all.push(("Base".into(), base, true));
            let has_column =
                |at| table.columns().iter().any(|it| it.field == Some(at) && !it.empty);
            for player in calculator.players() {
                let is_given = player.places(calculator).into_iter().any(has_column);
                all.push((format!("φ {}", player.name), Content::Shapley(player.name), is_given));
            }
        }
        all
    }

    fn cells(&self, outcome: &Outcome) -> Vec<String> {
        self.columns.iter().map(|(_, content)| self.cell(content, outcome)).collect()
    }

    fn cell(&self, content: &Content, outcome: &Outcome) -> String {
        let table = self.batch.table;
        let text = match (content, &outcome.answer) {
            (Content::RowNumber, _) => Some(table.row_number(outcome.row).to_string()),
            (Content::Own(at), _) => Some(cut(table.text(outcome.row, *at))),
            (_, Err(_)) => None,
            (Content::Result(show), Ok(answer)) => show(answer),
            (Content::Detail(name), Ok(answer)) => answer.detail(name).map(down),
            (Content::Shapley(name), Ok(answer)) => {
                answer.shapley(name).map(|it| format!("{it:+.2}"))
            }
        };
        text.unwrap_or_default()
    }

    /// The lines that go below a row.
    fn below(&mut self, outcome: &Outcome) -> Vec<String> {
        let answer = match &outcome.answer {
            Ok(answer) => answer,
            Err(cause) => return vec![format!("error: {cause}")],
        };
        let prediction = &answer.assessment.prediction;
        let (general, own): (Vec<_>, Vec<_>) =
            prediction.warnings.iter().partition(|warning| warning.field == "model");
        let mut lines = answer.reasons();
        lines.retain(|reason| own.iter().all(|warning| warning.message != *reason));
        lines.extend(own.iter().map(|warning| format!("warning: {warning}")));
        for remark in general.into_iter().chain(&prediction.notes).chain(&prediction.defaults) {
            match self.shared.iter().position(|(known, _)| known == remark) {
                Some(known) => self.shared[known].1 += 1,
                None if self.shared.len() < GATHERED => self.shared.push((remark.clone(), 1)),
                None => lines.push(remark.to_string()),
            }
        }
        lines.extend(answer.interactions.as_ref().map(|matrix| self.strongest_pairs(matrix)));
        lines
    }

    fn strongest_pairs(&self, matrix: &[Vec<f64>]) -> String {
        let players = self.batch.table.calculator().players();
        let mut pairs: Vec<(usize, usize)> =
            (0..players.len()).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
        pairs.sort_by(|&(a, b), &(c, d)| matrix[c][d].abs().total_cmp(&matrix[a][b].abs()));
        let pair = |&(a, b): &(usize, usize)| {
            format!("{} × {} {:+.2}", players[a].name, players[b].name, matrix[a][b])
        };
        let strongest: Vec<String> = pairs.iter().take(STRONGEST).map(pair).collect();
        format!("interactions: {}", strongest.join(", "))
    }
}

/// Writes the modes of a single case as a table of their own.
fn write_modes(out: &mut dyn Write, modes: &[ModeResult]) -> io::Result<()> {
    if modes.is_empty() {
        return Ok(());
    }
    let header = ["Mode", "Demand", "Resistance", "Unit", "Utilisation", "Verdict", "Source"];
    let mut rows = vec![header.map(String::from).to_vec()];
    for result in modes {
        rows.push(vec![
            result.mode.label.into(),
            result.demand.map(|demand| significant(demand, 4)).unwrap_or_default(),
            resistance_beside(result.resistance, result.demand),
            result.unit.symbol().into(),
            result.utilisation().map(utilisation).unwrap_or_default(),
            result.verdict.map_or("", Verdict::label).into(),
            result.mode.source.to_string(),
        ]);
    }
    writeln!(out)?;
    text::table(out, &rows)
}

fn interval(answer: &Answer) -> Option<String> {
    let prediction = &answer.assessment.prediction;
    Some(format!("{} to {}", down(prediction.lower90?), nearest(prediction.upper90?)))
}

fn span([low, high]: [f64; 2]) -> String {
    format!("{} to {}", nearest(low), nearest(high))
}

fn resistance(answer: &Answer) -> Option<String> {
    Some(resistance_beside(answer.assessment.resistance, answer.assessment.demand))
}

fn resistance_beside(resistance: Option<f64>, demand: Option<f64>) -> String {
    resistance.map_or("–".into(), |it| down_beside(it, demand.unwrap_or(0.0)))
}

fn utilisation(utilisation: f64) -> String {
    format!("{:.2}", shown_utilisation(utilisation))
}

fn governs(answer: &Answer) -> Option<String> {
    answer.assessment.verdict.and(answer.assessment.governing()).map(|it| it.mode.label.into())
}

fn cut(text: &str) -> String {
    match text.char_indices().nth(CELL) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
