//! A table of measured pairs, from a file or from pasted cells.

use bondline::tables::fracture::Points;
use bondline_lab::fracture::{Kind, ReadPoints};
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::browser::file_button;
use crate::components::{controls, fold, list, live, note};
use crate::lab::contents;
use crate::lab::task::Task;

/// The table that a tool works on.
#[derive(Clone, Copy)]
pub struct Measured {
    kind: Kind,
    task: Task,
    name: RwSignal<String>,
    /// Its pairs, once they are read.
    pub table: RwSignal<Option<Points>>,
}

impl Measured {
    pub fn new(kind: Kind) -> Self {
        Self { kind, task: Task::new(), name: RwSignal::default(), table: RwSignal::new(None) }
    }

    /// The ways to give the table, with what went wrong or was assumed in reading it.
    pub fn view(self, label: &'static str) -> AnyView {
        let choose =
            file_button(label, ".csv,.tsv,.txt,.dat,.xlsx,text/csv", move |file| self.open(file));
        let pasted = move |event| {
            let cells = event_target_value(&event);
            self.clear(String::new());
            if !cells.trim().is_empty() {
                self.read(cells.into_bytes());
            }
        };
        let paste = view! { <textarea name="cells" aria-label="Cells" rows="5" wrap="off" on:input=pasted></textarea> };
        let notes = move || {
            list(self.table.read().iter().flat_map(|table| &table.notes).map(|it| note(it)))
        };
        list([
            controls(vec![choose, live(move || note(&self.name.read()))]),
            fold("Paste cells from a spreadsheet".into_any(), false, paste.into_any()),
            self.task.status(),
            live(notes),
        ])
    }

    fn clear(self, name: String) {
        self.task.cancel();
        self.task.error.set(String::new());
        self.table.set(None);
        self.name.set(name);
    }

    fn open(self, file: web_sys::File) {
        self.clear(file.name());
        spawn_local(async move {
            match contents(&file).await {
                // The view has gone, or another table was given meanwhile.
                _ if self.name.try_get_untracked() != Some(file.name()) => {}
                Ok(bytes) => self.read(bytes),
                Err(cause) => self.task.error.set(cause.to_string()),
            }
        });
    }

    fn read(self, bytes: Vec<u8>) {
        self.task.start("Reading the table", ReadPoints(self.kind, bytes), move |table| {
            self.table.set(Some(table))
        });
    }
}
