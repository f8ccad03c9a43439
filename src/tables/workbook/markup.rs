//! What a worksheet's XML says beyond its values, which calamine does not pass on: what is hidden,
//! and which formulas were never calculated.

use std::io::BufReader;
use std::ops::RangeInclusive;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::{Archive, damaged};
use crate::Result;

/// What is hidden or uncalculated in a worksheet.
#[derive(Debug, Default)]
pub(super) struct Markup {
    /// The numbers of the hidden rows, from 1 and in order.
    pub hidden_rows: Vec<usize>,
    /// The numbers of the hidden columns, from 1.
    pub hidden_columns: Vec<RangeInclusive<usize>>,
    /// The formulas without a result, by their place among the sheet's cells, from 1 and in order.
    uncalculated: Vec<usize>,
}

/// What the main part of a workbook says about one of its sheets.
#[derive(Default)]
struct Listing {
    /// The name of the part that holds the sheet.
    part: String,
    /// Whether a spreadsheet calculated its formulas. A program that only writes files does not.
    is_calculated: bool,
}

/// A worksheet while it is being read.
#[derive(Default)]
struct Scan {
    markup: Markup,
    row: usize,
    cells: usize,
    cell: StoredCell,
    /// The places of the formulas whose stored result is 0.
    zeros: Vec<usize>,
    /// Whether any formula has another result.
    has_results: bool,
}

#[derive(Default)]
struct StoredCell {
    has_formula: bool,
    gives_text: bool,
    in_value: bool,
    value: Option<String>,
}

impl Markup {
    /// Reads that of the sheet called `name`.
    pub fn read(archive: &mut Archive, name: &str) -> Result<Self> {
        let listing = Listing::read(archive, name)?;
        let mut scan = Scan::default();
        walk(archive, &listing.part, |event| scan.hear(event))?;
        let Scan { mut markup, zeros, has_results, .. } = scan;
        // Some writers store 0 for every formula, and leave the rest to the spreadsheet.
        if !listing.is_calculated && !has_results {
            markup.uncalculated.extend(zeros);
            markup.uncalculated.sort_unstable();
        }
        Ok(markup)
    }

    /// Whether the sheet's cell at `place`, from 1, is a formula without a result.
    pub fn is_uncalculated(&self, place: usize) -> bool {
        self.uncalculated.binary_search(&place).is_ok()
    }
}

impl Listing {
    fn read(archive: &mut Archive, name: &str) -> Result<Self> {
        let (mut listing, mut id) = (Self::default(), String::new());
        walk(archive, "/workbook.xml", |event| {
            let Event::Start(tag) = event else { return };
            match tag.local_name().as_ref() {
                "sheet" if attribute(tag, "name") == name => id = attribute(tag, "id"),
                "calcPr" => {
                    let has_engine = !attribute(tag, "calcId").is_empty();
                    listing.is_calculated = has_engine && !is_set(tag, "fullCalcOnLoad");
                }
                _ => {}
            }
        })?;
        walk(archive, "/workbook.xml.rels", |event| {
            if let Event::Start(tag) = event
                && attribute(tag, "Id") == id
            {
                listing.part = format!("/{}", attribute(tag, "Target").trim_start_matches('/'));
            }
        })?;
        Ok(listing)
    }
}

impl Scan {
    fn hear(&mut self, event: &Event) {
        match event {
            Event::Start(tag) => self.open(tag),
            Event::Text(text) if self.cell.in_value => {
                self.cell.value = Some(text.xml10_content().trim().into());
            }
            Event::End(tag) if tag.local_name().as_ref() == "c" => self.close_cell(),
            Event::End(_) => self.cell.in_value = false,
            _ => {}
        }
    }

    fn open(&mut self, tag: &BytesStart) {
        let number = |name| attribute(tag, name).parse::<usize>().ok();
        let is_hidden = |size| is_set(tag, "hidden") || attribute(tag, size).parse() == Ok(0.0);
        match tag.local_name().as_ref() {
            "col" if is_hidden("width") => {
                let span = number("min").zip(number("max"));
                self.markup.hidden_columns.extend(span.map(|(first, last)| first..=last));
            }
            "row" => {
                self.row = number("r").unwrap_or(self.row.saturating_add(1));
                self.markup.hidden_rows.extend(is_hidden("ht").then_some(self.row));
            }
            "c" => {
                self.cells += 1;
                let gives_text = ["str", "inlineStr"].contains(&attribute(tag, "t").as_str());
                self.cell = StoredCell { gives_text, ..StoredCell::default() };
            }
            "f" => self.cell.has_formula = true,
            "v" | "t" if self.cell.has_formula => {
                (self.cell.in_value, self.cell.value) = (true, Some(String::new()));
            }
            _ => {}
        }
    }

    fn close_cell(&mut self) {
        let StoredCell { has_formula, gives_text, value, .. } = std::mem::take(&mut self.cell);
        match value.as_deref() {
            _ if !has_formula => {}
            // A formula may give empty text on purpose.
            Some("") if gives_text => {}
            None | Some("") => self.markup.uncalculated.push(self.cells),
            Some(value) if value.parse() == Ok(0.0) => self.zeros.push(self.cells),
            Some(_) => self.has_results = true,
        }
    }
}

/// Tells `hear` of everything in the part whose name ends with `ending`.
fn walk(archive: &mut Archive, ending: &str, mut hear: impl FnMut(&Event)) -> Result<()> {
    let ending = ending.to_ascii_lowercase();
    let is_wanted = |index: &usize| {
        let name = archive.name_for_index(*index).and_then(|name| name.ok()).unwrap_or_default();
        format!("/{name}").replace('\\', "/").to_ascii_lowercase().ends_with(&ending)
    };
    let index = (0..archive.len()).find(is_wanted).ok_or_else(|| damaged("a part is missing"))?;
    let part = BufReader::new(archive.by_index(index).map_err(damaged)?);
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(part), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(()),
            event => hear(&event),
        }
        buffer.clear();
    }
}

/// The value of an attribute, whatever its prefix, or nothing.
fn attribute(tag: &BytesStart, name: &str) -> String {
    let mut attributes = tag.attributes();
    let found =
        attributes.with_checks(false).flatten().find(|it| it.key.local_name().as_ref() == name);
    let value = found.and_then(|it| it.normalized_value(XmlVersion::Implicit1_0).ok());
    value.unwrap_or_default().into()
}

fn is_set(tag: &BytesStart, name: &str) -> bool {
    ["1", "true"].contains(&attribute(tag, name).as_str())
}
