use bondline::tables::{MAX_BYTES, Options, Table, Value, write_xlsx};
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};

use super::{CLEAN, assert_says, clean, ebr, open, refusal, sample};

fn rows(text: &str) -> Vec<Vec<Value<'_>>> {
    text.lines()
        .map(|line| {
            line.split(',').map(|cell| cell.parse().map_or(cell.into(), Value::Number)).collect()
        })
        .collect()
}

pub fn clean_workbook() -> Vec<u8> {
    write_xlsx([("Read me", rows("Bridge 4")), ("Strips", rows(CLEAN))]).unwrap()
}

#[test]
fn the_sheet_with_the_table_is_found_or_named() {
    assert_eq!(open(clean_workbook()).cases(), Ok(clean()));
    let other = CLEAN.replace("38", "50");
    let two = write_xlsx([("North", rows(CLEAN)), ("South", rows(&other))]).unwrap();
    assert_says(&open(&two).notes()[0], &["“North” was read", "“South”"]);
    let south =
        Table::open(ebr(), &two, &Options { sheet: Some("south".into()), ..Options::default() })
            .unwrap();
    assert_eq!(south.case(0).unwrap().get("fc_MPa"), Some(50.0));
}

#[test]
fn cells_mean_what_the_spreadsheet_shows() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(2, 1, ["fc", "db", "cover", "lb", "Mass loss (%)", "cast"]).unwrap();
    sheet.merge_range(3, 1, 4, 1, "38,5", &Format::new()).unwrap();
    for row in [3, 4] {
        sheet.write_row(row, 2, [15.875, 35.0, 240.0]).unwrap();
        sheet.write_with_format(row, 5, 0.05, &Format::new().set_num_format_index(9)).unwrap();
        let date = ExcelDateTime::from_ymd(2024, 3, 5).unwrap();
        sheet.write_with_format(row, 6, date, &Format::new().set_num_format("dd/mm/yyyy")).unwrap();
    }
    let corroded = bondline::calculators::named("corroded").unwrap();
    let table =
        Table::open(corroded, &book.save_to_buffer().unwrap(), &Options::default()).unwrap();
    let case = table.case(1).unwrap();
    assert_eq!(
        ["fc_MPa", "db_mm", "corrosion_pct"].map(|name| case.get(name).unwrap()),
        [38.5, 15.875, 5.0]
    );
    assert_eq!((table.row_number(1), table.text(1, 6)), (5, "2024-03-05"));
}

/// The mass loss in the last row of a table of two corroded bars, whose last column `fill` writes.
fn mass_loss(fill: impl Fn(&mut Worksheet)) -> bondline::Result<f64> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["fc", "db", "cover", "lb", "corrosion_pct"]).unwrap();
    sheet.write_row_matrix(1, 0, [[38, 16, 35, 240, 5]; 2]).unwrap();
    fill(sheet);
    let corroded = bondline::calculators::named("corroded").unwrap();
    let table = Table::open(corroded, &book.save_to_buffer().unwrap(), &Options::default())?;
    Ok(table.case(1)?.get("corrosion_pct").unwrap())
}

#[test]
fn every_percent_format_gives_what_it_shows() {
    let scaled =
        ["0.0 %", "0.00%;[Red]-0.00%", "0%_)", "#,##0.0\\ %", "%0", "[>=1]0;0%", "0%\" loss\""];
    let literal = ["0\"%\"", "0\\%", "0.0_%", "[<1]0%;0"];
    let formats = scaled.map(|it| (it, 0.12)).into_iter().chain(literal.map(|it| (it, 12.0)));
    for (code, stored) in formats {
        let format = Format::new().set_num_format(code);
        let loss = mass_loss(|sheet| _ = sheet.write_with_format(2, 4, stored, &format).unwrap());
        assert_eq!(loss, Ok(12.0), "{code}");
    }
}

#[test]
fn an_unknown_unit_in_a_number_format_is_refused() {
    let read = |code: &str| {
        let format = Format::new().set_num_format(code);
        mass_loss(|sheet| _ = sheet.write_with_format(2, 4, 5, &format).unwrap())
    };
    for code in ["0.0 \"k\"", "0.0\" t\"", "0.0 \"tons\"", "General\\k", "0 [$t]"] {
        assert_says(&read(code).unwrap_err().to_string(), &["Row 3, column E", "is not a number"]);
    }
    for code in ["\"Ø\"0", "0.0\"*\"", "[$-409]0.0", "0.0E+00", "_(* #,##0_);_(* \\(#,##0\\)"] {
        assert_eq!(read(code), Ok(5.0), "{code}");
    }
}

#[test]
fn a_formula_without_a_result_is_refused() {
    let cause = refusal(sample("formula-without-value.xlsx"));
    assert_says(&cause, &["Row 2, column I", "Row 3, column H", "formula"]);
    let with_results = |results: [&str; 2]| {
        mass_loss(|sheet| {
            for (row, result) in (1..).zip(results) {
                sheet.write_formula(row, 4, Formula::new("=F1").set_result(result)).unwrap();
            }
        })
    };
    assert_says(
        &with_results(["0", "0"]).unwrap_err().to_string(),
        &["Row 3, column E", "formula"],
    );
    assert_eq!([with_results(["0", "12"]), with_results(["12", "0"])], [Ok(12.0), Ok(0.0)]);
}

#[test]
fn a_merged_cell_hides_the_values_under_it() {
    let loss = mass_loss(|sheet| {
        sheet.merge_range(1, 4, 2, 4, "", &Format::new()).unwrap();
        sheet.write(1, 4, 12).unwrap().write(2, 4, 1).unwrap();
    });
    assert_eq!(loss, Ok(12.0));
}

#[test]
fn a_head_of_several_rows_is_read_whole() {
    let value = |file, name| open(sample(file)).cases().unwrap()[0].get(name).unwrap();
    assert_eq!(value("ffu-in-upper-header-row.xlsx", "ffu_MPa"), 1000.0);
    assert!((value("unit-row-above.xlsx", "bf_mm") - 152.4).abs() < 1e-9);
    assert_eq!(open(sample("unit-row-merged-across.xlsx")).cases().unwrap()[..], clean()[..1]);
}

#[test]
fn a_hidden_row_is_no_test_and_is_named() {
    let table = open(sample("hidden-row-site.xlsx"));
    assert_eq!((table.tests().unwrap().measured(), table.len()), (&[12.0][..], 2));
    assert_says(&table.notes()[0], &["Row 3 is hidden"]);
}

#[test]
fn a_small_file_that_unpacks_past_the_limit_is_refused() {
    use std::io::Write;
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&vec![b' '; MAX_BYTES + 1]).unwrap();
    assert_says(&refusal(archive.finish().unwrap().into_inner()), &["50 MB", "unpacked"]);
}

#[test]
fn a_cell_in_the_far_corner_costs_no_memory() {
    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "fc").unwrap().write(1_048_575, 16_383, 1).unwrap();
    assert_says(&refusal(book.save_to_buffer().unwrap()), &["1,000 columns"]);
}
