//! The `predict` command.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, mpsc};

use bondline::Error;
use bondline::model::{Model, Tests};
use bondline::progress::Progress;
use bondline::reports::site_tests;
use bondline::tables::{
    Batch, Decimal, MAX_ROWS, Options, Outcome, Records, Table, counted, grouped, write_csv,
    write_xlsx,
};

use crate::args::{Format, Predict};
use crate::files::{self, about};
use crate::listing::Listing;
use crate::{Failure, Result, json, refuse, text};

/// How many pieces of a batch may wait for the workbook to take them.
const PIECES_AHEAD: usize = 32;
/// The most refused rows that are repeated on standard error.
const REPEATED: usize = 10;

/// The number of refused rows, and the first few with their causes.
#[derive(Default)]
struct Refused(usize, Vec<(usize, String)>);

pub fn run(arguments: &Predict) -> Result {
    let Predict { calculator, file, reading, out, .. } = arguments;
    let format = format(arguments)?;
    if let Some(out) = out {
        let tables = [Some(file), arguments.background.as_ref(), arguments.calibrate.as_ref()]
            .into_iter()
            .flatten();
        files::check_out(
            out,
            tables.map(PathBuf::as_path).chain(arguments.model.as_deref().map(Path::new)),
        )?;
    }
    let mut model = files::model(calculator, arguments.model.as_deref())?;
    let calculator = model.calculator();
    let options = Options { units: arguments.units.into(), ..reading.options(MAX_ROWS) };
    let table = files::table(calculator, file, &options)?;
    let options = Options { only_tests: true, max_rows: Tests::MAX_ROWS, ..options };
    let further = |path| files::further_table(calculator, path, &options);
    if let Some(path) = &arguments.calibrate {
        model = calibrated(&model, &further(path)?, &table).map_err(about(path))?;
    }
    let background = match &arguments.background {
        Some(path) => Some(
            further(path)?
                .cases()
                .and_then(|cases| calculator.background(&cases))
                .map_err(about(path))?,
        ),
        None => None,
    };
    let batch = Batch {
        explain: arguments.explain || arguments.interactions || background.is_some(),
        interactions: arguments.interactions,
        background: background.as_ref(),
        units: arguments.units.into(),
        ..Batch::new(&table, &model)?
    };
    let refused = Mutex::default();
    let job = |progress: Progress| {
        files::emit(out.as_deref(), |out| write(out, &batch, format, &refused, progress))
    };
    // A bar would garble rows that go to the same terminal.
    if out.is_none() && io::stdout().is_terminal() {
        job(Progress::silent())?
    } else {
        text::with_progress("Computing", job)?
    }

    let Refused(count, first) = refused.into_inner().unwrap_or_else(PoisonError::into_inner);
    if count == 0 {
        return Ok(());
    }
    let causes: String = first.iter().map(|(_, cause)| format!("\n{cause}")).collect();
    refuse(format!(
        "{} of {} could not be computed.{causes}",
        grouped(count),
        counted(table.len(), "row")
    ))
}

/// `model`, calibrated on the `site` tests for the table of `cases`.
fn calibrated(model: &Model, site: &Table, cases: &Table) -> bondline::Result<Model> {
    let tests = site.tests()?;
    for case in (0..cases.len()).filter_map(|row| cases.case(row).ok()) {
        site.check_defaults_for(&case)?;
    }
    model.calibrated(&tests)
}

fn format(arguments: &Predict) -> Result<Format> {
    let endings = [("csv", Format::Csv), ("json", Format::Json), ("xlsx", Format::Xlsx)];
    let by_ending = arguments
        .out
        .as_ref()
        .and_then(|out| endings.iter().find(|(ending, _)| files::ends_in(out, ending)));
    match arguments.format.or(by_ending.map(|&(_, format)| format)).unwrap_or(Format::Table) {
        Format::Xlsx if arguments.out.is_none() && io::stdout().is_terminal() => {
            refuse("A workbook needs --out FILE.")
        }
        format => Ok(format),
    }
}

fn write(
    out: &mut dyn Write,
    batch: &Batch,
    format: Format,
    refused: &Mutex<Refused>,
    progress: Progress,
) -> Result {
    let noted = |outcomes: Vec<Outcome>| {
        for Outcome { row, answer } in &outcomes {
            if let Err(cause) = answer {
                refused.lock().unwrap_or_else(PoisonError::into_inner).add(*row, cause.to_string());
            }
        }
        outcomes
    };
    let columns = Records::new(batch);
    let records = |outcomes| {
        noted(outcomes).iter().map(|outcome| columns.record(outcome)).collect::<Vec<_>>()
    };
    match format {
        Format::Csv => {
            out.write_all(&write_csv([columns.header()], Decimal::Point))?;
            let shape = |outcomes| write_csv(records(outcomes), Decimal::Point);
            batch.stream(progress, shape, |bytes| Ok(out.write_all(&bytes)?))
        }
        Format::Json => {
            let keys = json::keys(batch);
            let shape = |outcomes| json::rows(batch, &keys, &noted(outcomes));
            batch.stream(progress, shape, |bytes| Ok::<_, Failure>(out.write_all(&bytes?)?))?;
            Ok(out.write_all(b"\n]\n")?)
        }
        Format::Xlsx => {
            let (sender, pieces) = mpsc::sync_channel(PIECES_AHEAD);
            let workbook = std::thread::scope(|scope| {
                let writer = scope.spawn(|| {
                    write_xlsx([(
                        "Results",
                        [columns.header()].into_iter().chain(pieces.into_iter().flatten()),
                    )])
                });
                let computed = batch.stream(progress, records, move |piece| {
                    sender.send(piece).map_err(|_| Error::Cancelled)
                });
                writer
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                    .and_then(|bytes| computed.map(|()| bytes))
            });
            Ok(out.write_all(&workbook?)?)
        }
        Format::Table => {
            if let Some(site) = site_tests(batch.model(), batch.units) {
                text::section(out, &site)?;
            }
            let mut listing = Listing::new(batch);
            batch.stream(progress, noted, |outcomes| {
                Ok::<_, Failure>(listing.write(out, &outcomes)?)
            })?;
            Ok(listing.finish(out)?)
        }
    }
}

impl Refused {
    fn add(&mut self, row: usize, cause: String) {
        self.0 += 1;
        self.1.insert(self.1.partition_point(|(earlier, _)| *earlier < row), (row, cause));
        self.1.truncate(REPEATED);
    }
}
