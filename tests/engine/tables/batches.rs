use bondline::checks::Checker;
use bondline::progress::Progress;
use bondline::tables::{
    Batch, Decimal, Options, Outcome, Records, Table, Value, template, unit_name, write_csv,
    write_xlsx,
};
use bondline::units::System;
use bondline::{Error, Result};
use calamine::Reader;

use super::{CLEAN, HEADER, assert_says, clean, ebr, open, refusal};

fn output<'a>(batch: &'a Batch) -> Vec<Vec<Value<'a>>> {
    let (records, outcomes) = (Records::new(batch), batch.outcomes(0..batch.table.len()));
    [records.header()].into_iter().chain(outcomes.iter().map(|it| records.record(it))).collect()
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
    let checker = Checker::new(&model).unwrap();
    for (row, outcome) in outcomes.into_iter().enumerate() {
        let alone = clean()[0]
            .with("Lf_mm", length(row))
            .and_then(|case| checker.assess(&case, None, System::Si));
        assert_eq!(
            (outcome.row, outcome.answer.ok().map(|answer| answer.assessment)),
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
    let batch = Batch::new(&table, &model).unwrap();
    let output = output(&batch);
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
    let text = "estimate;fc;Ef;tf;bf;Lf;bc\n;MPa;GPa;mm;mm;mm;mm\n\
                x;38;165;1,2;50;300;150\n\
                y;42,5;230;1,016;80;1.200;200";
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

#[test]
fn a_demand_in_any_unit_gives_the_verdict_of_the_single_check() {
    for calculator in bondline::calculators::all().into_iter().filter(|it| it.takes_demand()) {
        let (model, example) = (calculator.model(None).unwrap(), calculator.example());
        let (checker, own) = (Checker::new(&model).unwrap(), calculator.result.unit);
        let estimate = model.predict(&example).unwrap().estimate;
        let [cases, _] = template(calculator, System::Si);
        let inputs = |row: usize| cases[row][..=calculator.inputs.len()].to_vec();
        for (factor, unit) in [(0.1, own), (1.7, own.in_system(System::Us))] {
            let heading = format!("demand ({})", unit_name(unit));
            let demand = own.convert(factor * estimate, unit);
            let rows = [[inputs(0), vec![heading.into()]], [inputs(1), vec![demand.into()]]];
            let csv = write_csv(rows.map(|row| row.concat()), Decimal::Point);
            let table = Table::open(calculator, &csv, &Options::default()).unwrap();
            let answer =
                Batch::new(&table, &model).unwrap().outcomes([0]).remove(0).answer.unwrap();
            let alone = checker.assess(&answer.case, Some(factor * estimate), System::Si).unwrap();
            let ours = answer.assessment;
            assert_eq!((ours.verdict, ours.governs), (alone.verdict, alone.governs));
            assert!((ours.demand.unwrap() / alone.demand.unwrap() - 1.0).abs() < 1e-12);
        }
    }
}

#[test]
fn each_row_has_its_verdict_and_its_place_in_the_file() {
    let row = |demand: &str| format!("38,165,1.2,50,300,150,2800,{demand}\n");
    let rows = [row("2"), "\n".into(), row("90000 N"), row(""), row("-3")].concat();
    let table = open(format!("fc,Ef,tf,bf,Lf,bc,ffu,demand_kN\n{rows}"));
    let batch = Batch::new(&table, &ebr().model(None).unwrap()).unwrap();
    let results = open(write_csv(output(&batch), Decimal::Point));
    let column = |heading| [0, 1, 2, 3].map(|row| cell(&results, row, heading));
    assert_eq!(column("verdict"), ["ok", "fails", "", ""]);
    assert_eq!(column("source_row"), ["2", "4", "5", "6"]);
    assert_eq!(column("outside"), ["false", "false", "false", ""]);
    let number = |heading| column(heading)[1].parse::<f64>().unwrap();
    assert!((number("utilisation") - 90.0 / number("resistance")).abs() < 1e-9);
    assert_says(column("error")[3], &["Row 6, column H", "above zero"]);
}

#[test]
fn a_demand_among_us_units_must_state_its_own() {
    let text = |length| format!("fc,Ef,tf,bf,{length},bc,demand\n38,165,1.2,50,300,150,4");
    assert_says(&refusal(text("Lf (in)")), &["“demand” has no unit"]);
    let us = Options { units: System::Us, ..Options::default() };
    assert!(Table::open(ebr(), text("Lf").as_bytes(), &us).unwrap().check().is_err());
    assert_eq!(open(text("Lf")).demand(0), Ok(Some(4.0)));
    let in_kips = open(text("Lf").replace("demand", "Demand in kips")).demand(0);
    assert!((in_kips.unwrap().unwrap() - 17.792_886).abs() < 1e-6);
}
