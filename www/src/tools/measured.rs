//! A table of measured pairs, from a file or from pasted cells.

use std::sync::Arc;

use bondline_cases::Measurements;
use bondline_lab::fracture::{Kind, ReadPoints};
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::browser::file_button;
use crate::components::Calculation;
use crate::elements::{button, fold, list, live, note};
use crate::own_data::contents;
use crate::own_data::task::Task;

/// The table that a case holds for a tool.
pub type HeldTable = Memo<Option<Arc<Measurements>>>;

/// Follows the table of the tool called `tool`.
pub fn held_table(calculation: Calculation, tool: &'static str) -> HeldTable {
    Memo::new(move |_| calculation.draft.read().tools.tables.get(tool).cloned())
}

/// Where a table came from, and what was assumed in reading it.
pub fn table_notes(table: HeldTable) -> AnyView {
    live(move || {
        let Some(table) = table.get() else { return ().into_any() };
        let origin = if table.file.is_empty() { "" } else { &format!(" from {}", table.file) };
        let count = note(&format!("{} rows{origin}.", table.points.len()));
        list([count].into_iter().chain(table.notes.iter().map(|words| note(words))))
    })
}

/// The ways to give a tool its table, with what went wrong or was assumed in reading it.
#[component]
pub fn TablePicker(
    calculation: Calculation,
    tool: &'static str,
    kind: Kind,
    label: &'static str,
) -> impl IntoView {
    let (task, table) = (Task::new(), held_table(calculation, tool));
    let attempts = StoredValue::new(0u32);
    let clear = move || {
        *attempts.write_value() += 1;
        task.cancel();
        task.error.set(String::new());
        calculation.edit(|draft| _ = draft.tools.tables.shift_remove(tool));
    };
    let read = move |file: String, bytes| {
        task.start("Reading the table", ReadPoints(kind, bytes), move |read| {
            let table = Measurements::new(file, read.points, read.notes);
            calculation.edit(|draft| _ = draft.tools.tables.insert(tool.into(), table.into()));
        });
    };
    let open = move |file: web_sys::File| {
        clear();
        let attempt = attempts.get_value();
        spawn_local(async move {
            match contents(&file).await {
                // The view has gone, or another table was given meanwhile.
                _ if attempts.try_get_value() != Some(attempt) => {}
                Ok(bytes) => read(file.name(), bytes),
                Err(cause) => task.error.set(cause.to_string()),
            }
        });
    };
    let paste = move |event| {
        let cells = event_target_value(&event);
        clear();
        if !cells.trim().is_empty() {
            read(String::new(), cells.into_bytes());
        }
    };
    let cells = view! {
        <textarea name="cells" aria-label="Cells" rows="5" wrap="off" on:input=paste></textarea>
    };
    // Testing machines use any ending, and iOS greys out those that it does not know.
    let any_file = "";
    view! {
        <div class="controls">
            {file_button(label, any_file, open)}
            <Show when=move || table.read().is_some()>
                {button("quiet", "Remove the table", clear)}
            </Show>
        </div>
        {fold("Paste cells from a spreadsheet".into_any(), false, cells.into_any())}
        {task.status()}
        {table_notes(table)}
    }
}
