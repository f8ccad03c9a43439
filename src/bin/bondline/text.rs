//! Text for a terminal: tables, paragraphs, remarks and a progress bar.

use std::fmt::Display;
use std::io::{self, Write};

use bondline::model::Section;
use bondline::progress::{Progress, time_left};
use indicatif::{ProgressBar, ProgressStyle};

/// The width to which paragraphs are wrapped.
const LINE: usize = 100;
const TICKS: f64 = 1000.0;

/// Writes a line to standard error, where a failure has nobody to be told to.
pub fn remark(line: impl Display) {
    let lines: Vec<String> = line.to_string().lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// A user's text without the characters that steer a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// The widths of a table's columns, and which of them hold numbers.
pub struct Layout(Vec<(usize, bool)>);

impl Layout {
    /// The layout that fits `rows`, of which the first is the header.
    pub fn of(rows: &[Vec<String>]) -> Self {
        let column = |at: usize| {
            let cells = || rows.iter().filter_map(move |row| row.get(at));
            let numeric = |cell: &String| {
                cell.is_empty()
                    || cell.starts_with(|c: char| c.is_ascii_digit() || "+-–".contains(c))
            };
            (
                cells().map(|cell| cell.chars().count()).max().unwrap_or(0),
                cells().skip(1).all(numeric),
            )
        };
        Self((0..rows.first().map_or(0, Vec::len)).map(column).collect())
    }

    pub fn line(&self, cells: &[String]) -> String {
        let padded =
            cells.iter().zip(&self.0).map(|(cell, &(width, numeric))| match printable(cell) {
                cell if numeric => format!("{cell:>width$}"),
                cell => format!("{cell:<width$}"),
            });
        padded.collect::<Vec<_>>().join("  ").trim_end().into()
    }

    /// The header and the rule below it.
    pub fn head(&self, header: &[String]) -> String {
        let rule: Vec<String> = self.0.iter().map(|&(width, _)| "-".repeat(width)).collect();
        format!("{}\n{}", self.line(header), rule.join("  "))
    }
}

/// Writes a table whose first row is its header.
pub fn table(out: &mut dyn Write, rows: &[Vec<String>]) -> io::Result<()> {
    let Some((header, body)) = rows.split_first() else { return Ok(()) };
    let layout = Layout::of(rows);
    writeln!(out, "{}", layout.head(header))?;
    body.iter().try_for_each(|row| writeln!(out, "{}", layout.line(row)))
}

/// Writes a paragraph, wrapped.
pub fn paragraph(out: &mut dyn Write, text: &str) -> io::Result<()> {
    let mut line = String::new();
    for word in printable(text).split_whitespace() {
        if !line.is_empty() && line.chars().count() + word.chars().count() > LINE {
            writeln!(out, "{}", std::mem::take(&mut line).trim_end())?;
        }
        line.extend([word, " "]);
    }
    writeln!(out, "{}", line.trim_end())
}

/// Writes a heading, its table and its paragraphs, then an empty line.
pub fn section(out: &mut dyn Write, section: &Section) -> io::Result<()> {
    writeln!(out, "{}\n", section.heading)?;
    if !section.table.is_empty() {
        table(out, &section.table)?;
        writeln!(out)?;
    }
    section.paragraphs.iter().try_for_each(|text| paragraph(out, text))?;
    if section.paragraphs.is_empty() { Ok(()) } else { writeln!(out) }
}

/// Runs a long job, with a bar on standard error if that is a terminal.
pub fn with_progress<T>(label: &'static str, job: impl FnOnce(Progress) -> T) -> T {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3} %  {msg:19}")
        .expect("the template is valid");
    let bar = ProgressBar::new(TICKS as u64).with_style(style).with_prefix(label);
    let outcome = job(Progress::new(&|fraction| {
        let position = (fraction * TICKS) as u64;
        if position != bar.position() {
            bar.set_position(position);
            bar.set_message(time_left(bar.elapsed().as_secs_f64(), fraction).unwrap_or_default());
        }
        true
    }));
    bar.finish_and_clear();
    outcome
}
