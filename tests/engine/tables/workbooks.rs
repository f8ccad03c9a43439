use bondline::tables::{MAX_BYTES, Options, Table, Value, write_xlsx};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::{CLEAN, assert_says, clean, ebr, open, refusal};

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
