//! Seeded property tests of the readers, and their limits.

use bondline::tables::{
    Batch, Decimal, Field, MAX_BYTES, Options, Records, Table, Value, read_numbers, write_csv,
};
use bondline::units::Unit;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::workbooks::clean_workbook;
use super::{CLEAN, HEADER, assert_says, clean, ebr, open, refusal};

/// Runs every reader on `bytes`. Whatever opens must give each of its rows an outcome.
fn exercise(bytes: &[u8]) {
    let fields = [
        Field::new("fc_MPa", "Strength", Unit::Megapascals, &[]),
        Field::new("tf_mm", "Size", Unit::Millimetres, &[]),
    ];
    if let Ok(numbers) = read_numbers(bytes, &fields, &Options::default()) {
        assert_eq!(numbers.columns[0].len(), numbers.columns[1].len());
    }
    let Ok(table) = Table::open(ebr(), bytes, &Options::default()) else { return };
    let (model, _) = (ebr().model(Some("chen_teng")).unwrap(), table.tests());
    if let Ok(batch) = Batch::new(&table, &model) {
        let records = Records::new(&batch);
        let widths: Vec<usize> = batch
            .outcomes(0..table.len())
            .iter()
            .map(|outcome| records.record(outcome).len())
            .collect();
        assert_eq!(widths, vec![records.header().len(); table.len()]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_jumble_of_table_text_panics(parts in prop::collection::vec(select(&[
        HEADER, CLEAN, ",", ";", "\t", "\n", "\r", "\"", "(", ")", "fc", "mm", "1", "000",
        ".", "-", "e", "µ", "²", "％", " ", "\0", "C", "/",
    ][..]), 0..60)) {
        exercise(parts.concat().as_bytes());
    }

    #[test]
    fn no_altered_or_cut_file_panics(
        workbook: bool,
        changes: Vec<(Index, u8)>,
        cut: Option<Index>,
    ) {
        let mut bytes = if workbook { clean_workbook() } else { CLEAN.into() };
        changes.into_iter().take(4).for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        bytes.truncate(cut.map_or(bytes.len(), |cut| cut.index(bytes.len())));
        exercise(&bytes);
        let table = Table::open(ebr(), &bytes, &Options::default());
        if let (true, Ok(cases)) = (workbook, table.and_then(|table| table.cases())) {
            prop_assert_eq!(cases, clean());
        }
    }

    #[test]
    fn written_cases_read_back_exactly(
        rows in prop::collection::vec(("[a-z][ -~é\n]{0,6}[a-z]", 5.0..200.0, 1.0..9999.0), 1..8),
        decimal in select(&[Decimal::Point, Decimal::Comma][..]),
    ) {
        let numbers = |fc: f64, length: f64| [fc, 165.0, 1.2, 50.0, length, 150.0];
        let records = rows.iter().map(|(id, fc, length)| {
            let values = numbers(*fc, *length).map(Value::Number);
            [id.as_str().into()].into_iter().chain(values).collect()
        });
        let header = HEADER.split(',').map(Value::from).collect();
        let table = open(write_csv([header].into_iter().chain(records), decimal));
        prop_assert_eq!(table.len(), rows.len());
        for (row, (id, fc, length)) in rows.iter().enumerate() {
            let case = table.case(row).unwrap();
            prop_assert_eq!(table.text(row, 0), id.as_str());
            prop_assert_eq!(&case.values()[..6], &numbers(*fc, *length)[..]);
        }
    }
}

#[test]
fn limits_are_exact_and_named() {
    let limited = |max_rows| {
        Table::open(ebr(), CLEAN.as_bytes(), &Options { max_rows, ..Options::default() })
    };
    assert_eq!(limited(2).unwrap().len(), 2);
    assert_says(&limited(1).unwrap_err().to_string(), &["limited to 1 rows"]);
    assert_says(&refusal(vec![b'1'; MAX_BYTES + 1]), &["50 MB"]);
    assert_says(&refusal("a,".repeat(1001)), &["1,000 columns"]);
    assert_says(&refusal(format!("{HEADER}\n{}", "1\n".repeat(1_000_001))), &["1,000,000 rows"]);
}
