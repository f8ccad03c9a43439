//! A table read as the cases of a project: with their names, notes, products and areas.

use std::sync::{Mutex, PoisonError};

use bondline::Result;
use bondline::calculator::Calculator;
use bondline::calculators;
use bondline::inputs::Need;
use bondline::number::significant;
use bondline::progress::Progress;
use bondline::tables::Table;
use bondline_bridge::Job;
use bondline_cases::{AREA_INPUTS, Draft, NamingCell, PRODUCT_INPUTS, SavedCase, TableRow};
use serde::{Deserialize, Serialize};

use crate::read::{File, Matched, texts};

/// What a column can hold beside the calculator's own fields: each name with its words.
const LABELS: [(&str, &str); 4] = [
    ("name", "Name of the case"),
    ("note", "Note"),
    ("product", "Your product"),
    ("area", "Area of the site"),
];

/// Matches a file's columns, as [`Cases`] reads them.
#[derive(Serialize, Deserialize)]
pub struct MatchCases(pub File);

/// Reads a file's rows as cases. Any bad row is an error.
#[derive(Serialize, Deserialize)]
pub struct Cases(pub File);

/// A table, with the column of each of the [`LABELS`].
struct CaseTable {
    table: Table,
    labels: [Option<usize>; 4],
}

impl Job for MatchCases {
    const NAME: &'static str = "match-cases";
    type Output = Matched;

    fn run(self, _: Progress) -> Result<Matched> {
        let CaseTable { table, labels } = CaseTable::open(&self.0)?;
        let mut matched = Matched::of(&table);
        for ((name, words), at) in LABELS.into_iter().zip(labels) {
            matched.fields.push((name.into(), words.into()));
            let letters = at.map(|at| &table.columns()[at].letters);
            for column in matched.columns.iter_mut().filter(|it| Some(&it.letters) == letters) {
                column.field = name.into();
            }
        }
        Ok(matched)
    }
}

impl Job for Cases {
    const NAME: &'static str = "cases";
    type Output = Vec<TableRow>;

    fn run(self, _: Progress) -> Result<Vec<TableRow>> {
        let CaseTable { table, labels: [names, notes, products, areas] } =
            CaseTable::open(&self.0)?;
        let mut rows = Vec::new();
        for (row, case) in table.cases()?.iter().enumerate() {
            let number = table.row_number(row);
            let text = |at: Option<usize>| at.map_or("", |at| unguarded(table.text(row, at)));
            let naming = |at: Option<usize>| {
                let column = table.columns()[at?].letters.clone();
                Some(NamingCell { column, name: text(at).into() }).filter(|it| !it.name.is_empty())
            };
            let name = match text(names) {
                "" => format!("Row {number}"),
                name => name.into(),
            };
            let draft = Draft {
                calculator: self.0.calculator.clone(),
                inputs: texts(case),
                demand: table.demand(row)?.map(|it| significant(it, 12)).unwrap_or_default(),
                units: self.0.options.units,
                basis: table.columns().iter().find_map(|column| column.basis).unwrap_or_default(),
                ..Draft::default()
            };
            let case = SavedCase { name, note: text(notes).into(), draft, ..SavedCase::default() };
            rows.push(TableRow { number, case, product: naming(products), area: naming(areas) });
        }
        Ok(rows)
    }
}

impl CaseTable {
    fn open(file: &File) -> Result<Self> {
        // To the calculator, a column with a label only passes through.
        let mut options = file.options.clone();
        for choice in &mut options.choices {
            if LABELS.iter().any(|(name, _)| *name == choice.field) {
                choice.field.clear();
            }
        }
        let calculator = calculators::named(&file.calculator)?;
        let mut table = Table::open(calculator, &file.bytes, &options)?;
        let labels @ [.., products, areas] = labelled_columns(&table, file)?;
        let of_product = products.iter().flat_map(|_| PRODUCT_INPUTS);
        let supplied: Vec<_> = of_product.chain(areas.iter().flat_map(|_| AREA_INPUTS)).collect();
        if !supplied.is_empty() {
            table = Table::open(lenient(calculator, supplied), &file.bytes, &options)?;
        }
        Ok(Self { table, labels })
    }
}

/// The column of each of the [`LABELS`]: that which the user chose, or else by its heading.
fn labelled_columns(table: &Table, file: &File) -> Result<[Option<usize>; 4]> {
    let headed = |heading: &str| {
        table.columns().iter().position(|it| {
            it.field.is_none() && !it.empty && it.heading.eq_ignore_ascii_case(heading)
        })
    };
    let (products, areas) = (headed("product"), headed("area"));
    let names = table.column_of_names().filter(|&at| ![products, areas].contains(&Some(at)));
    let mut labels = [names, table.column_of_notes(), products, areas];
    for choice in &file.options.choices {
        let chosen = Some(table.column_called(&choice.column)?);
        for ((name, _), at) in LABELS.into_iter().zip(&mut labels) {
            if name == choice.field {
                *at = chosen;
            } else if *at == chosen {
                *at = None;
            }
        }
    }
    Ok(labels)
}

/// `calculator` with no need of the `supplied` inputs, and without its rules across inputs: the
/// project checks each case once it is whole. Each is made once.
fn lenient(calculator: &'static Calculator, supplied: Vec<&'static str>) -> &'static Calculator {
    static MADE: Mutex<Vec<(Vec<&str>, &Calculator)>> = Mutex::new(Vec::new());
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    let known = made.iter().find(|(names, it)| it.name == calculator.name && *names == supplied);
    if let Some((_, known)) = known {
        return known;
    }
    let mut lenient =
        Calculator { rules: Vec::new(), compiled: Default::default(), ..calculator.clone() };
    for input in lenient.inputs.iter_mut().filter(|it| supplied.contains(&it.name)) {
        input.need = Need::Optional("");
    }
    let lenient = Box::leak(Box::new(lenient));
    made.push((supplied, lenient));
    lenient
}

/// Text without the apostrophe that keeps it from being a formula in CSV.
fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}
