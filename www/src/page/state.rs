//! The state of the page: the editor, and the signals that follow it.

use bondline_cases::{Editor, Project, SavedCase, ScheduleRow};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, StorageEvent};

use super::view::View;
use crate::browser::{Device, listen};
use crate::components::Calculation;
use crate::declarations;
use crate::on_demand::{NotLoaded, when_loaded};

/// The state of the page.
#[derive(Clone, Copy)]
pub struct PageState {
    /// The open case's draft and answer. What is typed there goes on to the editor.
    pub calculation: Calculation,
    /// The view that shows.
    pub view: RwSignal<View>,
    /// The open project's cases with their verdicts. They are only computed while they are read.
    pub schedule: Memo<Vec<ScheduleRow>>,
    editor: RwSignal<Editor>,
    project: Memo<Project>,
}

impl PageState {
    /// Opens the projects on this device, and keeps them from now on.
    pub fn start() -> Self {
        let random = (js_sys::Math::random() * 16e6) as u32;
        let stamp = format!("{:011x}{random:06x}", js_sys::Date::now() as u64);
        let editor = Editor::new(Box::new(Device), stamp, js_sys::Date::now);
        let calculation = Calculation::new(editor.case().draft.clone());
        let editor = RwSignal::new(editor);
        let state = Self {
            calculation,
            view: RwSignal::new(View::Overview),
            schedule: Memo::new(move |before: Option<&Vec<ScheduleRow>>| {
                editor.read().schedule(before.map_or(&[], Vec::as_slice))
            }),
            project: Memo::new(move |_| editor.read().project()),
            editor,
        };
        Effect::new(move || editor.write().own_models = calculation.own_models.get());
        Effect::new(move || {
            let is_news = *calculation.draft.read() != editor.read_untracked().case().draft;
            if is_news {
                state.change(|_| ());
            }
        });
        listen("storage", move |event| {
            let key = event.unchecked_ref::<StorageEvent>().key();
            // The other tab's case may be of any calculator.
            when_loaded(declarations::load_all(), move |loaded| match loaded {
                Ok(()) => state.change(|editor| editor.hear_other_tab(key.as_deref())),
                Err(NotLoaded) => state.tell(NotLoaded::MESSAGE),
            });
        });
        listen("beforeunload", move |event: Event| {
            if editor.read_untracked().has_unstored_work() {
                event.prevent_default();
            }
        });
        state
    }

    /// Reads the editor, and follows it.
    pub fn read<T>(self, read: impl FnOnce(&Editor) -> T) -> T {
        read(&self.editor.read())
    }

    /// Has the editor take in what was typed and then `act`, and shows the case that it is left at.
    pub fn change<T>(self, act: impl FnOnce(&mut Editor) -> T) -> T {
        let mut editor = self.editor.write();
        editor.set_draft(&self.calculation.draft.read_untracked());
        let outcome = act(&mut editor);
        let draft = editor.case().draft.clone();
        drop(editor);
        self.calculation.replace(draft);
        outcome
    }

    /// The open case, whether it is saved or not. It has no name until it is.
    pub fn case(self) -> SavedCase {
        let editor = self.editor.read();
        let name = editor.saved().map(|case| case.name.clone()).unwrap_or_default();
        SavedCase { name, ..editor.case().clone() }
    }

    /// The cases of the open project, in the order of its schedule.
    pub fn cases(self) -> Vec<SavedCase> {
        self.schedule.read().iter().map(|row| row.case.clone()).collect()
    }

    /// The open case's project.
    pub fn project(self) -> Project {
        self.project.get()
    }

    /// Changes the open project, and the cases that inherit from it.
    pub fn edit_project(self, change: &dyn Fn(&mut Project)) {
        self.change(|editor| editor.edit_project(change));
    }

    /// Shows a message until it is dismissed.
    pub fn tell(self, words: &str) {
        self.change(|editor| editor.tell(words));
    }
}
