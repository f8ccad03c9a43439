//! Reading tables as people save them, and writing batches. Every case here is made up, and none is
//! a test result.

mod batches;
mod damaged;
mod doubts;
mod matching;
mod spellings;
mod typing;
mod workbooks;

use bondline::calculator::{Calculator, Case};
use bondline::tables::{Options, Table};

const HEADER: &str = "id,fc_MPa,Ef_GPa,tf_mm,bf_mm,Lf_mm,bc_mm";
const CLEAN: &str = "id,fc_MPa,Ef_GPa,tf_mm,bf_mm,Lf_mm,bc_mm\n\
                     A,38,165,1.2,50,300,150\nB,42.5,230,1.016,80,1200,200\n";

fn ebr() -> &'static Calculator {
    bondline::calculators::named("ebr").unwrap()
}

fn open(bytes: impl AsRef<[u8]>) -> Table {
    Table::open(ebr(), bytes.as_ref(), &Options::default()).unwrap()
}

/// A made-up file as a spreadsheet or a library saved it.
fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/samples/tables/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The cases of `CLEAN`, made without a table.
fn clean() -> Vec<Case> {
    let names = || HEADER.split(',').skip(1);
    let rows = [[38.0, 165.0, 1.2, 50.0, 300.0, 150.0], [42.5, 230.0, 1.016, 80.0, 1200.0, 200.0]];
    rows.map(|values| ebr().case(names().zip(values)).unwrap()).into()
}

/// Why a file cannot be read as cases.
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Table::open(ebr(), bytes.as_ref(), &Options::default())
        .and_then(|table| table.cases())
        .unwrap_err()
        .to_string()
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{text:?} lacks one of {parts:?}");
}
