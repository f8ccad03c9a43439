//! How a table's columns are matched, for the user to see and change.

use bondline::tables::{ColumnChoice, Decimal, counted};
use bondline::typed::Basis;
use bondline_lab::read::{Matched, MatchedColumn};
use leptos::prelude::*;

use super::source::Source;
use crate::elements::{Choice, fold, keyed, list, note, paragraph, select, text};

/// The value of a choice that the user has yet to make.
const UNSETTLED: &str = "?";
/// A table with more columns starts with its matching folded away, unless something is wrong.
const SHOWN: usize = 12;

const MARKS: [(&str, Option<Decimal>); 3] = [
    ("As the file shows", None),
    ("Point: 1,234.5", Some(Decimal::Point)),
    ("Comma: 1.234,5", Some(Decimal::Comma)),
];

/// The matching of the table that `source` holds.
#[component]
pub fn Columns(source: Source) -> impl IntoView {
    let matched = Memo::new(move |_| source.matched.get().unwrap_or_default());
    let messages = move || {
        let Matched { problems, notes, .. } = &*matched.read();
        let problems = problems.iter().map(|problem| paragraph("message refusal", problem));
        list(problems.chain(notes.iter().map(|note| paragraph("message warning", note))))
    };
    let summary = text(move || {
        let Matched { rows, columns, .. } = &*matched.read();
        let used = columns.iter().filter(|column| !column.field.is_empty()).count();
        let (rows, columns) = (counted(*rows, "row"), counted(columns.len(), "column"));
        format!("{}: {rows}, {used} of {columns} matched", source.file.read_untracked().name)
    });
    // Another sheet has other columns.
    let sheet = text(move || matched.read().sheet.clone());
    let tiles = keyed(sheet, move || {
        let tile = |place| view! { <Tile source matched place /> }.into_any();
        list((0..matched.read().columns.len()).map(tile))
    });
    let Matched { sheets, columns, problems, .. } = matched.get_untracked();
    let sheets = (sheets.len() > 1).then(|| {
        let choices = sheets.into_iter().map(|name| (name.clone(), name)).collect();
        select("sheet", "Sheet", choices, sheet, move |name| {
            source.change(&|it| (it.sheet, it.choices) = (Some(name.clone()), Vec::new()));
        })
    });
    let body = view! {
        <div class="columns">{tiles}</div>
        <div class="controls">{sheets} <DecimalMark source /></div>
    };
    let is_open = columns.len() <= SHOWN || !problems.is_empty();
    view! {
        <div class="matching">
            <div role="status">{messages}</div>
            {fold(summary.into_any(), is_open, body.into_any())}
        </div>
    }
}

#[component]
fn DecimalMark(source: Source) -> impl IntoView {
    let value = text(move || {
        let chosen = source.file.read().options.decimal;
        MARKS.iter().find(|(_, mark)| *mark == chosen).map_or("", |(words, _)| words).into()
    });
    let choices = MARKS.map(|(words, _)| (words.into(), words.into())).into();
    select("decimal", "Decimal mark", choices, value, move |chosen| {
        let mark = MARKS.iter().find(|(words, _)| *words == chosen).and_then(|&(_, mark)| mark);
        source.change(&|options| options.decimal = mark);
    })
}

/// What one column holds, in which unit and, for a strength, on which basis.
#[component]
fn Tile(source: Source, matched: Memo<Matched>, place: usize) -> impl IntoView {
    let column = Memo::new(move |_| matched.read().columns.get(place).cloned().unwrap_or_default());
    let MatchedColumn { letters, heading, sample, .. } = column.get_untracked();
    let address = StoredValue::new(format!("@{letters}"));
    let choose = move |change: &dyn Fn(&mut ColumnChoice)| {
        let address = address.get_value();
        let earlier = source.file.read_untracked().options.choices.clone();
        let mut choice = earlier.into_iter().find(|it| it.column == address).unwrap_or_default();
        (choice.column, choice.field) = (address, column.get_untracked().field);
        change(&mut choice);
        source.change(&|options| {
            let is_displaced = |it: &ColumnChoice| !it.field.is_empty() && it.field == choice.field;
            options.choices.retain(|it| it.column != choice.column && !is_displaced(it));
            options.choices.push(choice.clone());
        });
    };

    let mut fields = vec![(String::new(), "Not used".into())];
    fields.extend(matched.read_untracked().fields.clone());
    let field = list_with_doubt(
        ("field", format!("{letters} · {heading}")),
        Memo::new(move |_| fields.clone()),
        Memo::new(move |_| {
            let MatchedColumn { field, doubtful, .. } = column.get();
            (!(doubtful && field.is_empty())).then_some(field)
        }),
        move |field| choose(&|it| (it.field, it.unit, it.basis) = (field.clone(), "".into(), None)),
    );
    let unit = list_with_doubt(
        ("unit", "Unit".into()),
        Memo::new(move |_| column.get().units.into_iter().map(|it| (it.clone(), it)).collect()),
        Memo::new(move |_| {
            let MatchedColumn { unit, doubtful, is_strength, basis, .. } = column.get();
            let doubts_basis = is_strength && basis.is_none();
            (!doubtful || doubts_basis).then_some(unit)
        }),
        move |unit| choose(&|it| it.unit = unit.clone()),
    );
    let basis = move || {
        list_with_doubt(
            ("basis", "Given as".into()),
            Memo::new(|_| Basis::ALL.map(|it| (it.name().into(), it.label().into())).into()),
            Memo::new(move |_| column.read().basis.map(|basis| basis.name().into())),
            move |name| choose(&|it| it.basis = Basis::named(&name)),
        )
    };
    let state = move || match &*column.read() {
        MatchedColumn { doubtful: true, .. } => "doubtful",
        MatchedColumn { field, .. } if field.is_empty() => "unused",
        _ => "matched",
    };
    view! {
        <div class="column" role="group" aria-label=format!("Column {letters}") data-state=state>
            {field}
            {unit}
            <Show when=move || column.read().is_strength><div class="basis">{basis()}</div></Show>
            {note(if sample.is_empty() { "No values" } else { &sample })}
            <Show when=move || column.read().assumed>{note("The unit is assumed.")}</Show>
        </div>
    }
}

/// A list with a name and a label, which reads "Choose…" while it has no value. Without choices it
/// is left out.
fn list_with_doubt(
    (name, label): (&'static str, String),
    choices: Memo<Vec<Choice>>,
    value: Memo<Option<String>>,
    choose: impl Fn(String) + Copy + Send + Sync + 'static,
) -> AnyView {
    let offered = Memo::new(move |_| {
        let mut offered = choices.get();
        if value.read().is_none() && !offered.is_empty() {
            offered.insert(0, (UNSETTLED.into(), "Choose…".into()));
        }
        offered
    });
    let shown = text(move || value.get().unwrap_or(UNSETTLED.into()));
    keyed(offered, move || {
        let choose = move |chosen| {
            if chosen != UNSETTLED {
                choose(chosen)
            }
        };
        list(
            (!offered.read().is_empty())
                .then(|| select(name, &label, offered.get(), shown, choose)),
        )
    })
}
