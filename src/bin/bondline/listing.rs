//! A batch as a table for people, written as its rows arrive.

use std::io::{self, Write};

use bondline::model::Remark;
use bondline::number::significant;
use bondline::tables::{Answer, Batch, Outcome, counted};

use crate::text::{self, Layout};

/// The most characters shown of a user's cell.
const CELL: usize = 24;
/// The most different remarks that are gathered below the table. Further ones stay with their rows.
const GATHERED: usize = 30;
/// How many of a row's interactions are listed.
const STRONGEST: usize = 3;

type Cell<'a> = Box<dyn Fn(usize, Option<&Answer>) -> String + 'a>;
type Figure = Box<dyn Fn(&Answer) -> Option<String>>;

pub struct Listing<'a> {
    batch: &'a Batch<'a>,
    columns: Vec<(String, Cell<'a>)>,
    /// Set by the first rows.
    layout: Option<Layout>,
    /// Remarks that many rows share, with their number.
    shared: Vec<(Remark, usize)>,
}

impl<'a> Listing<'a> {
    pub fn new(batch: &'a Batch<'a>) -> Self {
        Self { batch, columns: Vec::new(), layout: None, shared: Vec::new() }
    }

    pub fn write(&mut self, out: &mut dyn Write, outcomes: &[Outcome]) -> io::Result<()> {
        if self.layout.is_none() {
            self.columns = columns(self.batch, outcomes);
        }
        let mut rows =
            vec![self.columns.iter().map(|(heading, _)| heading.clone()).collect::<Vec<_>>()];
        let cells = |outcome: &Outcome| {
            self.columns
                .iter()
                .map(|(_, cell)| cell(outcome.row, outcome.answer.as_ref().ok()))
                .collect()
        };
        rows.extend(outcomes.iter().map(cells));
        let layout = match self.layout.take() {
            Some(layout) => layout,
            None => {
                let layout = Layout::of(&rows);
                writeln!(out, "{}", layout.head(&rows[0]))?;
                layout
            }
        };
        for (cells, outcome) in rows[1..].iter().zip(outcomes) {
            writeln!(out, "{}", layout.line(cells))?;
            self.below(outcome)
                .iter()
                .try_for_each(|line| writeln!(out, "     {}", text::printable(line)))?;
        }
        self.layout = Some(layout);
        Ok(())
    }

    /// Writes what stands behind the numbers.
    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        let (model, unit) = (self.batch.model, self.batch.unit().symbol());
        let (label, evidence) = (model.calculator().result.label, model.evidence());
        writeln!(out)?;
        text::paragraph(
            out,
            &format!("{label} in {unit}, from {} ({}).", model.name(), model.title()),
        )?;
        text::paragraph(out, &format!("Evidence: {}. {}", evidence.name(), evidence.meaning()))?;
        self.shared.iter().try_for_each(|(remark, count)| {
            text::paragraph(out, &format!("{remark} ({})", counted(*count, "row")))
        })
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
        let mut lines: Vec<String> =
            own.iter().map(|warning| format!("warning: {warning}")).collect();
        for remark in general.into_iter().chain(&prediction.notes).chain(&prediction.defaults) {
            match self.shared.iter().position(|(known, _)| known == remark) {
                Some(known) => self.shared[known].1 += 1,
                None if self.shared.len() < GATHERED => self.shared.push((remark.clone(), 1)),
                None => lines.push(remark.to_string()),
            }
        }
        if let Some(matrix) = &answer.interactions {
            let inputs = &self.batch.table.calculator().inputs;
            let mut pairs: Vec<(usize, usize)> =
                (0..inputs.len()).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
            pairs.sort_by(|&(a, b), &(c, d)| matrix[c][d].abs().total_cmp(&matrix[a][b].abs()));
            let pair = |&(a, b): &(usize, usize)| {
                format!("{} × {} {:+.2}", inputs[a].name, inputs[b].name, matrix[a][b])
            };
            lines.push(format!(
                "interactions: {}",
                pairs.iter().take(STRONGEST).map(pair).collect::<Vec<_>>().join(", ")
            ));
        }
        lines
    }
}

/// The columns that are worth showing, judged by the `first` rows.
fn columns<'a>(batch: &'a Batch<'a>, first: &[Outcome]) -> Vec<(String, Cell<'a>)> {
    let (table, inputs) = (batch.table, &batch.table.calculator().inputs);
    let answers = || first.iter().filter_map(|outcome| outcome.answer.as_ref().ok());
    let mut columns: Vec<(String, Cell)> =
        vec![("Row".into(), Box::new(|row, _| table.row_number(row).to_string()))];
    for (at, column) in table.columns().iter().enumerate().filter(|(_, column)| {
        !column.empty && column.field.is_none_or(|field| field > inputs.len())
    }) {
        columns.push((cut(&column.heading), Box::new(move |row, _| cut(table.text(row, at)))));
    }
    let mut add = |heading: &str, kept: bool, cell: Figure| {
        if kept || answers().any(|answer| cell(answer).is_some()) {
            columns.push((
                heading.into(),
                Box::new(move |_, answer| answer.and_then(&cell).unwrap_or_default()),
            ));
        }
    };
    let span = |[low, high]: [f64; 2]| format!("{} to {}", shown(low), shown(high));
    add("Measured", false, Box::new(|answer| answer.measured.map(shown)));
    add(
        &format!("Estimate, {}", batch.unit().symbol()),
        true,
        Box::new(|answer| Some(shown(answer.assessment.prediction.estimate))),
    );
    add(
        "90 % interval",
        false,
        Box::new(move |answer| {
            let prediction = &answer.assessment.prediction;
            Some(span([prediction.lower90?, prediction.upper90?]))
        }),
    );
    add(
        "Published values",
        false,
        Box::new(move |answer| answer.assessment.prediction.spread.map(span)),
    );
    add(
        "Characteristic",
        false,
        Box::new(|answer| answer.assessment.prediction.characteristic.map(shown)),
    );
    add(
        "Design resistance",
        true,
        Box::new(|answer| Some(answer.assessment.resistance.map_or("–".into(), shown))),
    );
    if batch.explain {
        add("Base", true, Box::new(|answer| Some(shown(answer.explained.as_ref()?.base))));
        for (at, input) in inputs.iter().enumerate() {
            let (name, given) = (
                input.name,
                table.columns().iter().any(|column| column.field == Some(at) && !column.empty),
            );
            add(
                &format!("φ {name}"),
                given,
                Box::new(move |answer| answer.shapley(name).map(|value| format!("{value:+.2}"))),
            );
        }
    }
    columns
}

/// Three significant digits, with the zeros that keep a column aligned.
fn shown(value: f64) -> String {
    match bondline::number::rounded(value, 3) {
        1.0..10.0 => format!("{value:.2}"),
        10.0..100.0 => format!("{value:.1}"),
        _ => significant(value, 3),
    }
}

fn cut(text: &str) -> String {
    match text.char_indices().nth(CELL) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
