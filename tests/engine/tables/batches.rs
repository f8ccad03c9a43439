use bondline::progress::Progress;
use bondline::tables::{Batch, Decimal, Outcome, Table, Value, write_csv, write_xlsx};
use bondline::units::System;
use bondline::{Error, Result};
use calamine::Reader;

use super::{CLEAN, HEADER, clean, ebr, open};

fn output<'a>(batch: &Batch<'a>) -> Vec<Vec<Value<'a>>> {
    let records =
        batch.outcomes(0..batch.table.len()).into_iter().map(|outcome| batch.record(&outcome));
    [batch.header().into_iter().map(Value::from).collect()].into_iter().chain(records).collect()
}

fn cell<'a>(table: &'a Table, row: usize, heading: &str) -> &'a str {
    table.text(row, table.columns().iter().position(|column| column.heading == heading).unwrap())
}

#[test]
fn a_long_batch_keeps_every_row_in_order() {
    let length = |row: usize| if row % 7 == 3 { -1.0 } else { 20.0 + (row % 500) as f64 };
    let rows: String =
        (0..20_000).map(|row| format!("{row},38,165,1.2,50,{},150\n", length(row))).collect();
    let (table, model) =
        (open(format!("{HEADER}\n{rows}")), ebr().model(Some("chen_teng")).unwrap());
    let (batch, mut outcomes) = (Batch::new(&table, &model).unwrap(), Vec::<Outcome>::new());
    let gathered: Result<()> = batch.stream(
        Progress::silent(),
        |piece| piece,
        |piece| {
            outcomes.extend(piece);
            Ok(())
        },
    );
    assert_eq!((gathered, outcomes.len()), (Ok(()), 20_000));
    for (row, outcome) in outcomes.into_iter().enumerate() {
        let alone = clean()[0].with("Lf_mm", length(row)).and_then(|case| model.predict(&case));
        assert_eq!(
            (outcome.row, outcome.answer.ok().map(|answer| answer.assessment.prediction)),
            (row, alone.ok())
        );
    }
    assert_eq!(batch.stream(Progress::new(&|_| false), drop, Ok), Err(Error::Cancelled));
}

#[test]
fn explanations_add_up_in_either_system_of_units() {
    let (table, model) = (open(CLEAN), ebr().model(None).unwrap());
    let batch = Batch {
        explain: true,
        interactions: true,
        units: System::Us,
        ..Batch::new(&table, &model).unwrap()
    };
    let answer = batch.outcomes(0..1).remove(0).answer.unwrap();
    let kips = model.predict(&clean()[0]).unwrap().estimate / 4.448_221_615_260_5;
    let explained = answer.explained.as_ref().unwrap();
    let shapley: f64 = explained.shapley.iter().map(|(_, value)| value).sum();
    let pairs: f64 = answer.interactions.unwrap().concat().iter().sum();
    for total in
        [answer.assessment.prediction.estimate, explained.base + shapley, explained.base + pairs]
    {
        assert!((total / kips - 1.0).abs() < 1e-5, "{total} is not {kips}");
    }
    let rows = output(&batch);
    assert!(rows.iter().all(|row| row.len() == rows[0].len()));
}

#[test]
fn text_never_becomes_a_formula() {
    let texts = ["=1+1", "+SUM(A1)", "-2+3", "@x", "a;=1+1", "-5", "007", "<b>\"x\"</b>"];
    let rows = texts
        .map(|text| format!("\"{}\",38,165,1.2,50,300,150\n", text.replace('"', "\"\"")))
        .concat();
    let (table, model) = (open(format!("={HEADER}\n{rows}")), ebr().model(None).unwrap());
    let output = output(&Batch::new(&table, &model).unwrap());
    let csv = open(write_csv(output.clone(), Decimal::Point));
    let read: Vec<&str> = (0..texts.len()).map(|row| cell(&csv, row, "'=id")).collect();
    assert_eq!(read, ["'=1+1", "'+SUM(A1)", "'-2+3", "'@x", "a;=1+1", "-5", "007", "<b>\"x\"</b>"]);

    let bytes = write_xlsx([("Results", output)]).unwrap();
    assert_eq!(
        (0..texts.len()).map(|row| cell(&open(&bytes), row, "=id").to_owned()).collect::<Vec<_>>(),
        texts
    );
    let mut book = calamine::Xlsx::new(std::io::Cursor::new(bytes)).unwrap();
    assert!(book.worksheet_formula("Results").unwrap().is_empty());
}

#[test]
fn output_reads_back_as_the_same_cases_and_keeps_columns_that_share_a_name() {
    let text = "estimate;fc;Ef;tf;bf;Lf;bc\n;MPa;GPa;mm;mm;mm;mm\nx;38;165;1,2;50;300;150\ny;42,5;230;1,016;80;1.200;200";
    let (table, model) = (open(text), ebr().model(None).unwrap());
    for decimal in [Decimal::Point, Decimal::Comma] {
        let again = open(write_csv(output(&Batch::new(&table, &model).unwrap()), decimal));
        assert_eq!(again.cases(), Ok(clean()));
        assert_eq!(cell(&again, 1, "estimate (column A)"), "y");
        assert_eq!(
            cell(&again, 1, "estimate").replace(',', ".").parse(),
            Ok(model.predict(&clean()[1]).unwrap().estimate)
        );
    }
}
