//! A project's cases with their verdicts, and the same as a table.

use std::cmp::Ordering;

use bondline::calculator::Calculator;
use bondline::checks::{Assessment, ModeResult, Verdict, shown_utilisation};
use bondline::model::Model;
use bondline::tables::Value;
use bondline::{Result, typed};

use crate::{Outcome, Project, SavedCase};

/// One line of a schedule.
#[derive(Debug, Clone, PartialEq)]
pub struct ScheduleRow {
    /// The case.
    pub case: SavedCase,
    /// What it gives today, or why it gives nothing.
    pub result: Result<RowResult>,
}

/// What a case gives today.
#[derive(Debug, Clone, PartialEq)]
pub struct RowResult {
    /// Its estimate, resistance and verdict.
    pub outcome: Outcome,
    /// The utilisation, rounded up to hundredths.
    pub utilisation: Option<f64>,
    /// The mode that is used most or, without a demand, that gives the resistance.
    pub governing: Option<ModeResult>,
    /// Its [`cautions`].
    pub cautions: Vec<String>,
}

impl ScheduleRow {
    /// Checks a case, with the user's `own` models at hand.
    pub fn new(case: SavedCase, own: &[Model]) -> Self {
        let result = case.draft.assess(own).map(|assessment| RowResult {
            outcome: Outcome::new(&assessment),
            utilisation: assessment.utilisation.map(shown_utilisation),
            governing: assessment.governing().cloned(),
            cautions: cautions(&assessment),
        });
        Self { case, result }
    }

    /// Its verdict, unless it has an error or no demand.
    pub fn verdict(&self) -> Option<Verdict> {
        self.result.as_ref().ok()?.outcome.verdict
    }

    /// Orders failures first and passes last, and within each verdict the most used first.
    pub fn worst_first(&self, other: &Self) -> Ordering {
        let rank = |row: &Self| match row.verdict() {
            Some(Verdict::Fails) => 0,
            Some(Verdict::NotVerified) => 1,
            None if row.result.is_err() => 2,
            None => 3,
            Some(Verdict::Ok) => 4,
        };
        let used = |row: &Self| {
            row.result.as_ref().ok().and_then(|it| it.utilisation).unwrap_or(f64::INFINITY)
        };
        rank(self).cmp(&rank(other)).then(used(other).total_cmp(&used(self)))
    }
}

/// What a schedule must say beside a verdict: its caveats, why it is not verified or, where there
/// is none, each mode that fails all the same.
pub fn cautions(assessment: &Assessment) -> Vec<String> {
    let mut remarks: Vec<_> = assessment.caveats().collect();
    if assessment.verdict == Some(Verdict::NotVerified) {
        remarks.extend(assessment.reasons().first());
    }
    let hidden = assessment.modes.iter().filter(|it| assessment.verdict.is_none() && it.fails());
    let failures = hidden.map(|it| format!("{} fails, whatever the demand.", it.mode.label));
    failures.chain(remarks.iter().map(|remark| remark.message.to_string())).collect()
}

/// The rows of one calculator under a header, as a table that reads back as the same inputs.
pub fn schedule_table(
    rows: &[ScheduleRow],
    project: &Project,
    calculator: &Calculator,
) -> Vec<Vec<Value<'static>>> {
    let mut header = vec!["name"];
    header.extend(calculator.inputs.iter().map(|input| input.name));
    header.extend(["demand", "note", "product", "area"]);
    header.extend(["resistance", "utilisation", "governs", "verdict"]);
    let mut table = vec![header.into_iter().map(Value::from).collect()];
    for row in rows.iter().filter(|row| row.case.draft.calculator == calculator.name) {
        let SavedCase { name, note, draft, inherits, .. } = &row.case;
        let cell = |text: &str, unit| match typed::value(text, unit) {
            Ok(number) => Value::Number(number),
            Err(_) => Value::from(text.to_owned()),
        };
        let result = row.result.as_ref().ok();
        let mut cells = vec![Value::from(name.clone())];
        cells.extend(calculator.inputs.iter().map(|it| cell(draft.text(it.name), it.unit)));
        cells.extend([
            cell(&draft.demand, calculator.result.unit),
            note.clone().into(),
            project.product(&inherits.product).map_or(Value::Empty, |it| it.name.clone().into()),
            project.area(&inherits.area).map_or(Value::Empty, |it| it.name.clone().into()),
            result.and_then(|it| it.outcome.resistance).into(),
            result.and_then(|it| it.utilisation).into(),
            result.and_then(|it| it.governing.as_ref()).map_or("", |it| it.mode.name).into(),
            row.verdict().map_or("not_checked", Verdict::name).into(),
        ]);
        table.push(cells);
    }
    table
}
