//! The open case, and how it is kept: every change goes into the undo history and the library.

use bondline_cases::{Draft, Library, Outcome, Project, SavedCase, Undo};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, StorageEvent};

use super::notices::Notice;
use super::views::View;
use crate::browser::{Device, listen};
use crate::components::Calculation;

/// The state of the page.
#[derive(Clone, Copy)]
pub struct PageState {
    pub calculation: Calculation,
    pub library: RwSignal<Library>,
    /// The id of the open case. An example or a link has none until it is changed.
    pub open: RwSignal<String>,
    /// The id of the project that new cases go into.
    pub project: RwSignal<String>,
    pub view: RwSignal<View>,
    pub undo: RwSignal<Undo>,
    pub notices: RwSignal<Vec<Notice>>,
    /// The model version that the open link was made with, if it says.
    pub made_with: RwSignal<String>,
}

impl PageState {
    pub fn start() -> Self {
        let stamp = format!(
            "{:011x}{:06x}",
            js_sys::Date::now() as u64,
            (js_sys::Math::random() * 16e6) as u32
        );
        let mut library = Library::open(&Device, stamp);
        let project =
            library.projects().pop().map_or_else(|| library.new_id(), |project| project.id);
        let draft = Draft::example(bondline::calculators::all()[0]);
        let state = Self {
            calculation: Calculation::new(draft.clone()),
            library: RwSignal::new(library),
            open: RwSignal::new(String::new()),
            project: RwSignal::new(project),
            view: RwSignal::new(View::Overview),
            undo: RwSignal::new(Undo::new(draft)),
            notices: RwSignal::new(Vec::new()),
            made_with: RwSignal::new(String::new()),
        };
        if let Some(latest) = state.latest(&|_| true) {
            state.open_case(&latest);
        }
        Effect::new(move || {
            state.calculation.draft.track();
            untrack(|| state.note_change());
        });
        listen("storage", move |event| {
            state.hear_other_tab(event.unchecked_ref::<StorageEvent>().key())
        });
        listen("beforeunload", move |event: Event| {
            // The open case lives on in the address.
            let library = state.library.read_untracked();
            if library
                .unsaved()
                .any(|id| library.case(id).is_some() && *id != state.open.get_untracked())
            {
                event.prevent_default();
            }
        });
        state
    }

    /// The open case as it is kept, if it is.
    pub fn saved(self) -> Option<SavedCase> {
        self.library.read().case(&self.open.read()).cloned()
    }

    /// The open case, whether it is kept or not.
    pub fn case(self) -> SavedCase {
        SavedCase { draft: self.calculation.draft.get(), ..self.saved().unwrap_or_default() }
    }

    /// The cases of the open project, in the order of its schedule.
    pub fn cases(self) -> Vec<SavedCase> {
        self.library.read().export(&self.project.read()).cases
    }

    /// The project that new cases go into.
    pub fn project(self) -> Project {
        self.library.read().project(&self.project.read())
    }

    /// The id of the case that was changed last, among those that are `wanted`.
    pub fn latest(self, wanted: &dyn Fn(&SavedCase) -> bool) -> Option<String> {
        let library = self.library.read_untracked();
        let cases = library.cases().filter(|case| wanted(case));
        cases.max_by(|a, b| a.changed_ms.total_cmp(&b.changed_ms)).map(|case| case.id.clone())
    }

    /// Shows a draft that is not kept until it is changed.
    pub fn open_draft(self, draft: Draft) {
        self.open.set(String::new());
        self.made_with.set(String::new());
        self.undo.set(Undo::new(draft.clone()));
        self.calculation.replace(draft);
    }

    /// Shows the worked example of a calculator, in the present units.
    pub fn open_example(self, calculator: &'static bondline::calculator::Calculator) {
        let units = self.calculation.draft.read_untracked().units;
        self.open_draft(Draft { units, ..Draft::example(calculator) });
    }

    /// Shows a case of the library, if it is there.
    pub fn open_case(self, id: &str) {
        let case = self.library.read_untracked().case(id).cloned();
        if let Some(case) = case.filter(|case| case.id != *self.open.read_untracked()) {
            self.open_draft(case.draft);
            self.open.set(case.id);
            self.project.set(case.project);
        }
    }

    /// Takes a change back, or makes it again.
    pub fn step(self, back: bool) {
        if self.undo.read_untracked().can_step(back) {
            self.undo.write().step(back);
            self.calculation.replace(self.undo.read_untracked().present().clone());
            self.save(&|_| ());
        }
    }

    /// Keeps the open case with a `change`, as a new case if it is not kept yet. A changed draft records its answer.
    pub fn save(self, change: &dyn Fn(&mut SavedCase)) {
        let draft = self.calculation.draft.get_untracked();
        let kept = untrack(|| self.saved());
        let is_same = kept.as_ref().is_some_and(|kept| kept.draft.substance() == draft.substance());
        let mut case = SavedCase {
            draft,
            changed_ms: js_sys::Date::now(),
            ..kept.unwrap_or_else(|| self.new_case())
        };
        if !is_same {
            case.outcome = untrack(|| self.outcome());
        }
        change(&mut case);
        if *self.open.read_untracked() != case.id {
            self.open.set(case.id.clone());
        }
        let forked = self.library.write().save_case(&Device, case);
        if forked {
            self.tell(
                "Another tab had changed this case too. Its version is kept as a separate case.",
            );
        }
    }

    /// The present answer, as a case records it.
    pub fn outcome(self) -> Option<Outcome> {
        self.calculation.answer.read().as_ref().ok().map(|answer| Outcome::new(&answer.assessment))
    }

    /// Changes the name or the author of the current project.
    pub fn edit_project(self, change: &dyn Fn(&mut Project)) {
        let mut project = untrack(|| self.project());
        change(&mut project);
        self.library.write().save_project(&Device, project);
    }

    /// Shows a message until it is dismissed.
    pub fn tell(self, words: &str) {
        self.post(Notice { words: words.into(), deleted: None });
    }

    pub fn post(self, notice: Notice) {
        let mut notices = self.notices.write();
        notices.retain(|known| *known != notice);
        notices.push(notice);
    }

    fn new_case(self) -> SavedCase {
        let (title, project) = (self.calculation.calculator().title, self.project.get_untracked());
        let mut library = self.library.write();
        let is_free = |name: &String| {
            library.cases().all(|case| case.project != project || case.name != *name)
        };
        let name =
            (1..).map(|number| format!("{title} {number}")).find(is_free).unwrap_or_default();
        SavedCase { id: library.new_id(), project, name, ..SavedCase::default() }
    }

    fn note_change(self) {
        let (draft, before) = (self.calculation.draft.get(), self.undo.read().present().clone());
        if draft != before {
            let matters = draft.substance() != before.substance();
            self.undo.write().record(draft, js_sys::Date::now());
            if matters || self.saved().is_some() {
                self.made_with.set(String::new());
                self.save(&|_| ());
            }
        }
    }

    fn hear_other_tab(self, key: Option<String>) {
        let before = untrack(|| self.saved());
        self.library.update(|library| match &key {
            Some(key) => library.refresh_key(&Device, key),
            None => library.refresh(&Device),
        });
        match (before, untrack(|| self.saved())) {
            (Some(before), Some(now)) if before.draft != now.draft => {
                self.undo.write().record(now.draft.clone(), js_sys::Date::now());
                self.calculation.replace(now.draft);
                self.tell("This case was changed in another tab, and follows it here. Undo brings back what it was.");
            }
            (Some(_), None) => {
                self.open.set(String::new());
                self.tell(
                    "This case was deleted in another tab. Change or name it here to keep it.",
                );
            }
            _ => {}
        }
    }
}
