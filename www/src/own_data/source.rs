//! Where a table comes from: a file that is chosen or dropped, or pasted cells.

use bondline::tables::{Options, check_size};
use bondline::{Error, Result};
use bondline_lab::MAX_ROWS;
use bondline_lab::cases::MatchCases;
use bondline_lab::read::{File, Match, Matched, Template};
use leptos::ev::DragEvent;
use leptos::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::columns::Columns;
use super::task::Task;
use crate::browser::{download, file_button};
use crate::components::Calculation;
use crate::elements::{button, controls, fold};

const READING: &str = "Reading the table";
/// After so many rows a worker holds more memory than is worth keeping for the next reading.
const LONG_TABLE: usize = 5_000;

/// A user's table, and how it is read.
#[derive(Clone, Copy)]
pub struct Source {
    calculation: Calculation,
    /// It wakes its readers whenever the table or its reading changes.
    pub file: RwSignal<File>,
    pub matched: RwSignal<Option<Matched>>,
    task: Task,
    only_tests: bool,
    /// Whether its rows become cases of a project, and so may name its products and areas.
    is_for_project: bool,
}

/// A file's contents, unless it is past the limit.
pub async fn contents(file: &web_sys::File) -> Result<Vec<u8>> {
    check_size(file.size() as u64)?;
    let buffer = JsFuture::from(file.array_buffer()).await;
    Ok(js_sys::Uint8Array::new(&buffer.map_err(|_| Error::refused("The file cannot be opened."))?)
        .to_vec())
}

impl Source {
    pub fn new(calculation: Calculation) -> Self {
        Self {
            calculation,
            file: RwSignal::default(),
            matched: RwSignal::new(None),
            task: Task::new(),
            only_tests: false,
            is_for_project: false,
        }
    }

    /// For a table whose rows are only read as tests.
    pub fn of_tests(calculation: Calculation) -> Self {
        Self { only_tests: true, ..Self::new(calculation) }
    }

    /// For a table whose rows become cases of a project.
    pub fn for_project(calculation: Calculation) -> Self {
        Self { is_for_project: true, ..Self::new(calculation) }
    }

    /// Whether there is a table whose columns are settled.
    pub fn is_ready(self) -> bool {
        self.matched.read().as_ref().is_some_and(|matched| matched.problems.is_empty())
    }

    /// Whether that table has measured results too.
    pub fn has_tests(self) -> bool {
        self.is_ready() && self.matched.read().as_ref().is_some_and(|matched| matched.measured)
    }

    /// Reads the table again, with a change in how.
    pub fn change(self, change: &dyn Fn(&mut Options)) {
        change(&mut self.file.write().options);
        let take = move |matched: Matched| {
            if matched.rows >= LONG_TABLE {
                self.task.rest();
            }
            self.matched.set(Some(matched));
        };
        let file = self.file.get_untracked();
        if self.is_for_project {
            self.task.start(READING, MatchCases(file), take);
        } else {
            self.task.start(READING, Match(file), take);
        }
    }

    pub fn clear(self) {
        self.task.cancel();
        self.task.error.set(String::new());
        self.matched.set(None);
        self.file.set(File::default());
    }

    fn take(self, name: String, bytes: Vec<u8>) {
        self.clear();
        let units = self.calculation.draft.read_untracked().units;
        let options = Options {
            units,
            only_tests: self.only_tests,
            max_rows: MAX_ROWS,
            ..Options::default()
        };
        self.file.set(File {
            calculator: self.calculation.calculator().name.into(),
            extras: Vec::new(),
            name,
            bytes,
            options,
        });
        self.change(&|_| ());
    }

    fn open(self, file: web_sys::File) {
        self.clear();
        spawn_local(async move {
            match contents(&file).await {
                _ if self.file.is_disposed() => {}
                Ok(bytes) => self.take(file.name(), bytes),
                Err(cause) => self.task.error.set(cause.to_string()),
            }
        });
    }

    /// The ways to give a table, then the matching of its columns.
    pub fn view(self) -> AnyView {
        let template = move |label, extension: &'static str| {
            button("quiet", label, move || {
                let (name, units) = (
                    self.calculation.calculator().name,
                    self.calculation.draft.read_untracked().units,
                );
                let extras = self.calculation.calculator().extras.clone();
                let job =
                    Template { calculator: name.into(), extras, units, xlsx: extension == "xlsx" };
                self.task.start("Making the template", job, move |bytes| {
                    download(&format!("{name}-template.{extension}"), &bytes)
                });
            })
        };
        let choose = file_button("Choose a table", ".csv,.tsv,.txt,.xlsx,text/csv", move |file| {
            self.open(file)
        });
        let ways =
            vec![choose, template("Excel template", "xlsx"), template("CSV template", "csv")];
        let dropped = move |event: DragEvent| {
            if let Some(file) = event.data_transfer().and_then(|data| data.files()?.get(0)) {
                event.prevent_default();
                self.open(file);
            }
        };
        let pasted = move |event| match event_target_value(&event) {
            cells if cells.trim().is_empty() => self.clear(),
            cells => self.take("pasted cells".into(), cells.into_bytes()),
        };
        let paste = view! {
            <textarea
                name="cells"
                aria-label="Cells with their header row"
                rows="5"
                wrap="off"
                spellcheck="false"
                on:input=pasted
            ></textarea>
        };
        view! {
            <div class="source" on:dragover=|event| event.prevent_default() on:drop=dropped>
                {controls(ways)}
                <p class="note">
                    "CSV, TSV or Excel, with a header row. You can also drop a file here. "
                    "It stays on this device."
                </p>
                {fold("Paste cells from a spreadsheet".into_any(), false, paste.into_any())}
            </div>
            {self.task.status()}
            <Show when=move || self.matched.read().is_some()>
                <Columns source=self />
            </Show>
        }
        .into_any()
    }
}
