//! Output as JSON.

use std::io::{self, Write};

use bondline::checks::Assessment;
use bondline::model::Explained;
use bondline::tables::{Answer, Batch, Field, Outcome, Records, Value};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::{Result, files};

/// The keys of a result, which no column of the user's may take.
const RESULT_KEYS: &str = "estimate lower90 upper90 characteristic design unit model evidence \
                           warnings notes defaults outside spread code_design code details \
                           resistance verdict utilisation governs checks below_resistance \
                           version base shapley interactions error source_row";

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    given: Given<'a>,
    #[serde(flatten)]
    assessment: &'a Assessment,
    #[serde(flatten)]
    explained: Option<&'a Explained>,
    #[serde(skip_serializing_if = "Option::is_none")]
    interactions: Option<serde_json::Value>,
    source_row: usize,
}

/// What a row was given: its other columns as they are, then its inputs by their public names.
struct Given<'a> {
    batch: &'a Batch<'a>,
    keys: &'a [(usize, String)],
    row: usize,
    answer: &'a Answer,
}

/// Prints one value.
pub fn print(value: &impl Serialize) -> Result {
    files::emit(None, |out| {
        serde_json::to_writer_pretty(&mut *out, value).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    })
}

/// The columns that pass through, each with its key.
pub fn keys(batch: &Batch) -> Vec<(usize, String)> {
    let table = batch.table;
    let numbers = table.fields().iter().filter(|field| !field.is_label());
    let taken = RESULT_KEYS.split_whitespace().chain(numbers.map(|field| field.name));
    let mut keys = Records::own_headings(table, taken);
    keys.retain(|&(at, _)| table.field_of(&table.columns()[at]).is_none_or(Field::is_label));
    keys
}

/// Some rows of the array, one on each line. The first opens it.
pub fn rows(batch: &Batch, keys: &[(usize, String)], outcomes: &[Outcome]) -> io::Result<Vec<u8>> {
    let mut out = Vec::new();
    for &Outcome { row, ref answer } in outcomes {
        out.write_all(if row == 0 { b"[\n" } else { b",\n" })?;
        match answer {
            Err(cause) => {
                serde_json::to_writer(&mut out, &serde_json::json!({ "error": cause.to_string() }))?
            }
            Ok(answer) => {
                let (given, explained) =
                    (Given { batch, keys, row, answer }, answer.explained.as_ref());
                let row = Row {
                    given,
                    assessment: &answer.assessment,
                    source_row: batch.table.row_number(row),
                    explained,
                    interactions: interactions(answer),
                };
                serde_json::to_writer(&mut out, &row)?;
            }
        }
    }
    Ok(out)
}

/// The matrix by name, for the players that have a Shapley value.
fn interactions(answer: &Answer) -> Option<serde_json::Value> {
    let matrix = answer.interactions.as_ref()?;
    let players = answer.case.calculator().players().iter().map(|player| player.name).enumerate();
    let players = players.filter(|(_, name)| answer.shapley(name).is_some());
    let line = |a: usize| {
        players.clone().map(|(b, name)| (name, matrix[a][b])).collect::<serde_json::Value>()
    };
    Some(players.clone().map(|(a, name)| (name, line(a))).collect())
}

impl Serialize for Given<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let (table, case) = (self.batch.table, &self.answer.case);
        let mut map = serializer.serialize_map(None)?;
        for (column, key) in self.keys {
            match table.value(self.row, *column) {
                Value::Number(number) => map.serialize_entry(key, &number)?,
                _ => map.serialize_entry(key, table.text(self.row, *column))?,
            }
        }
        let inputs = table.calculator().inputs.iter().zip(case.values()).enumerate();
        for (_, (input, &value)) in inputs.filter(|&(at, _)| case.is_given(at)) {
            match input.choices().get(value as usize) {
                Some(choice) => map.serialize_entry(input.name, choice.name)?,
                None => map.serialize_entry(input.name, &value)?,
            }
        }
        if let Ok(Some(measured)) = table.measured(self.row) {
            map.serialize_entry(table.calculator().result.name, &measured)?;
        }
        if let Ok(Some(_)) = table.demand(self.row) {
            map.serialize_entry("demand", &self.answer.assessment.demand)?;
        }
        map.end()
    }
}
