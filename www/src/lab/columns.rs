//! How a table's columns are matched, for the user to see and mend.

use bondline::tables::{Decimal, Mend, counted};
use bondline_lab::read::{Matched, MatchedColumn};
use leptos::prelude::*;

use super::source::Source;
use super::{block, when};
use crate::components::{Choice, controls, fold, keyed, list, live, note, paragraph, select, text};

/// The value of a choice that the user has yet to make.
const UNSETTLED: &str = "?";
/// A table with more columns starts with its matching folded away, unless something is wrong.
const SHOWN: usize = 12;

pub fn columns(source: Source) -> AnyView {
    let read = move |part: &dyn Fn(&Matched) -> String| {
        source.matched.read().as_ref().map(part).unwrap_or_default()
    };
    let messages = live(move || {
        let Matched { problems, notes, .. } = source.matched.get().unwrap_or_default();
        let problems = problems.iter().map(|problem| paragraph("message refusal", problem));
        list(problems.chain(notes.iter().map(|note| paragraph("message warning", note))))
    });
    let summary = text(move || {
        read(&|matched| {
            let used = matched.columns.iter().filter(|column| !column.field.is_empty()).count();
            let (rows, columns) =
                (counted(matched.rows, "row"), counted(matched.columns.len(), "column"));
            format!("{}: {rows}, {used} of {columns} matched", source.file.read_untracked().name)
        })
    });
    let matched = source.matched.get_untracked().unwrap_or_default();
    let headings = text(move || {
        read(&|it| it.columns.iter().fold(it.sheet.clone(), |all, one| all + &one.heading + "\n"))
    });
    let tiles = keyed(headings, move || {
        let matched = source.matched.get().unwrap_or_default();
        block("columns", (0..matched.columns.len()).map(|at| tile(source, &matched, at)).collect())
    });
    let sheet = (matched.sheets.len() > 1).then(|| {
        let choices = matched.sheets.iter().map(|name| (name.clone(), name.clone())).collect();
        select("sheet", "Sheet", choices, text(move || read(&|it| it.sheet.clone())), move |name| {
            source.change(&|options| {
                (options.sheet, options.mends) = (Some(name.clone()), Vec::new())
            });
        })
    });
    let body = vec![tiles, controls(sheet.into_iter().chain([decimal_mark(source)]).collect())];
    let open = matched.columns.len() <= SHOWN || !matched.problems.is_empty();
    view! { <div class="matching"><div role="status">{messages}</div>{fold(summary.into_any(), open, list(body))}</div> }.into_any()
}

fn decimal_mark(source: Source) -> AnyView {
    const MARKS: [(&str, Option<Decimal>); 3] = [
        ("As the file shows", None),
        ("Point: 1,234.5", Some(Decimal::Point)),
        ("Comma: 1.234,5", Some(Decimal::Comma)),
    ];
    let chosen = move || {
        MARKS
            .iter()
            .find(|(_, mark)| *mark == source.file.read().options.decimal)
            .map_or("", |it| it.0)
    };
    let choices = MARKS.map(|(words, _)| (words.into(), words.into())).into();
    select("decimal", "Decimal mark", choices, text(move || chosen().into()), move |words| {
        source.change(&|options| {
            options.decimal = MARKS.iter().find(|it| it.0 == words).and_then(|it| it.1)
        });
    })
}

fn tile(source: Source, matched: &Matched, at: usize) -> AnyView {
    let column = Memo::new(move |_| {
        source
            .matched
            .read()
            .as_ref()
            .and_then(|it| it.columns.get(at).cloned())
            .unwrap_or_default()
    });
    let mend = move |field: String, unit: String| {
        let place = format!("@{}", column.read_untracked().letters);
        if field != UNSETTLED && unit != UNSETTLED {
            source.change(&|options| {
                options.mends.retain(|mend| {
                    mend.column != place && (field.is_empty() || mend.field != field)
                });
                options.mends.push(Mend {
                    column: place.clone(),
                    field: field.clone(),
                    unit: unit.clone(),
                });
            });
        }
    };
    let MatchedColumn { letters, heading, sample, doubtful, .. } = column.get_untracked();
    let unsettled =
        |doubtful: bool| doubtful.then(|| (UNSETTLED.to_owned(), "Choose…".to_owned())).into_iter();
    let label = format!("{letters} · {heading}");
    let fields: Vec<Choice> =
        [(String::new(), "Not used".into())].into_iter().chain(matched.fields.clone()).collect();
    let value = text(move || match &*column.read() {
        MatchedColumn { doubtful: true, field, .. } if field.is_empty() => UNSETTLED.into(),
        column => column.field.clone(),
    });
    // A column can turn doubtful when another is mended, and its list then gains the open choice.
    let field = keyed(text(move || (doubtful || column.read().doubtful).to_string()), move || {
        let choices = unsettled(doubtful || column.read().doubtful).chain(fields.clone()).collect();
        select("field", &label, choices, value, move |field| mend(field, String::new()))
    });
    let unit = keyed(
        text(move || column.read().units.concat() + &column.read().doubtful.to_string()),
        move || {
            let MatchedColumn { units, doubtful, .. } = column.get();
            if units.is_empty() {
                return ().into_any();
            }
            let choices = unsettled(doubtful)
                .chain(units.into_iter().map(|unit| (unit.clone(), unit)))
                .collect();
            let value = text(move || {
                if column.read().doubtful { UNSETTLED.into() } else { column.read().unit.clone() }
            });
            select("unit", "Unit", choices, value, move |unit| {
                mend(column.get_untracked().field, unit)
            })
        },
    );
    let state = text(move || {
        let column = column.read();
        if column.doubtful {
            "doubtful"
        } else if column.field.is_empty() {
            "unused"
        } else {
            "matched"
        }
        .into()
    });
    view! {
        <div class="column" role="group" aria-label=format!("Column {letters}") data-state=state>
            {field}
            {unit}
            {note(if sample.is_empty() { "No values" } else { &sample })}
            {when(move || column.read().assumed, || note("The unit is assumed."))}
        </div>
    }
    .into_any()
}
