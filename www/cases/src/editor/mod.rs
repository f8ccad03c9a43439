//! The one owner of the open case, its project and its place in the browser's history.
//!
//! The open project is the open case's own, and a case has its id from the moment that it opens,
//! saved or not. So the three cannot drift apart.

mod address;
mod projects;
#[cfg(test)]
mod tests;

use bondline::calculator::Calculator;
use bondline::model::Model;
use bondline::numerics::sort_by;
use indexmap::{IndexMap, IndexSet};

pub use address::Bookmark;

use crate::{
    Draft, Library, Outcome, Product, Project, ProjectFile, SavedCase, ScheduleRow, SiteArea,
    Store, Undo,
};

/// Holds the id of the project that was open last.
const LAST_PROJECT_KEY: &str = "bondline.project";

/// The open case and all projects. Every change goes into the undo history and the library.
pub struct Editor {
    store: Box<dyn Store + Send + Sync>,
    /// The time, in milliseconds since 1970.
    clock: fn() -> f64,
    library: Library,
    /// An example or a link's case only enters the library once it is changed.
    open: SavedCase,
    undo: Undo,
    /// The version of the model with which the open link was made, if it says.
    made_with: Option<String>,
    notices: Vec<Notice>,
    /// The user's own models, which cases may name.
    pub own_models: Vec<Model>,
}

/// A message that stays until it is dismissed.
#[derive(Debug, Clone, PartialEq)]
pub struct Notice {
    /// Tells it from the others.
    pub id: String,
    /// What it says.
    pub words: String,
    /// What was deleted or written over, and can be brought back.
    deleted: Option<Deleted>,
}

#[derive(Debug, Clone, PartialEq)]
enum Deleted {
    Records(Box<ProjectFile>),
    Product {
        project: String,
        product: Product,
    },
    Area {
        project: String,
        area: SiteArea,
    },
    /// The cases as they were before the `area` with this id wrote over their values.
    Values {
        project: String,
        area: String,
        cases: Vec<SavedCase>,
    },
}

impl Notice {
    /// Whether it tells of something that can be undone.
    pub fn can_be_undone(&self) -> bool {
        self.deleted.is_some()
    }

    /// Whether that is a change of cases' values, and not the deletion of anything whole.
    pub fn is_of_values(&self) -> bool {
        matches!(self.deleted, Some(Deleted::Values { .. }))
    }
}

impl Editor {
    /// Opens the latest case of the project that was open last. No other tab may have the same
    /// `stamp`.
    pub fn new(store: Box<dyn Store + Send + Sync>, stamp: String, clock: fn() -> f64) -> Self {
        let mut editor = Self {
            library: Library::open(&*store, stamp),
            store,
            clock,
            open: SavedCase::default(),
            undo: Undo::default(),
            made_with: None,
            notices: Vec::new(),
            own_models: Vec::new(),
        };
        let remembered = editor.store.get(LAST_PROJECT_KEY).filter(|id| editor.library.has(id));
        let project = remembered.unwrap_or_else(|| editor.latest_project());
        editor.open_project(&project);
        if editor.library.unreadable > 0 {
            editor.tell(&format!(
                "Saved records that cannot be read: {}. They are left on the device untouched.",
                editor.library.unreadable
            ));
        }
        editor
    }

    /// All projects and cases.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The open case, whether it is saved or not.
    pub fn case(&self) -> &SavedCase {
        &self.open
    }

    /// The open case as the library holds it, if it does.
    pub fn saved(&self) -> Option<&SavedCase> {
        self.library.case(&self.open.id)
    }

    /// The open case's project.
    pub fn project(&self) -> Project {
        self.library.project(&self.open.project)
    }

    /// The saved cases of the open project, the oldest first.
    pub fn cases(&self) -> impl Iterator<Item = &SavedCase> {
        self.library.cases().filter(|case| case.project == self.open.project)
    }

    /// The open project's schedule. A row of an `earlier` one is kept if its case is unchanged.
    pub fn schedule(&self, earlier: &[ScheduleRow]) -> Vec<ScheduleRow> {
        let earlier: IndexMap<&str, _> = earlier.iter().map(|row| (&*row.case.id, row)).collect();
        let row = |case: &SavedCase| match earlier.get(&*case.id) {
            // An own model may have come or gone.
            Some(&row) if row.case == *case && !case.draft.has_own_model() => row.clone(),
            _ => ScheduleRow::new(case.clone(), &self.own_models),
        };
        let mut rows: Vec<ScheduleRow> = self.cases().map(row).collect();
        if self.project().worst_first {
            sort_by(&mut rows, ScheduleRow::worst_first);
        }
        rows
    }

    /// The open case's history.
    pub fn history(&self) -> &Undo {
        &self.undo
    }

    /// The version of the model with which the open link was made, if it says.
    pub fn made_with(&self) -> Option<&str> {
        self.made_with.as_deref()
    }

    /// The messages that wait to be dismissed, the oldest first.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Shows a message until it is dismissed.
    pub fn tell(&mut self, words: &str) {
        self.notices.retain(|notice| notice.words != words);
        self.post(words.into(), None);
    }

    /// Takes a message away.
    pub fn dismiss(&mut self, id: &str) {
        self.notices.retain(|notice| notice.id != id);
    }

    /// Opens a case of the library, if it is there.
    pub fn open_case(&mut self, id: &str) {
        if let Some(case) = self.library.case(id).filter(|case| case.id != self.open.id) {
            self.show(case.clone());
        }
    }

    /// Opens a new case of the open calculator, and saves it.
    pub fn new_case(&mut self) {
        self.open_example(self.open.draft.calculator(), &self.project());
        self.save();
    }

    /// Changes the open case, as a step that can be undone.
    pub fn edit(&mut self, change: &dyn Fn(&mut SavedCase)) {
        let mut case = self.open.clone();
        change(&mut case);
        let project = self.project();
        project.release_overridden(&mut case, &self.open);
        project.pass_on(&mut case);
        if case != self.open {
            self.undo.record(self.open.clone(), &case, (self.clock)());
            self.move_on_to(case);
        }
    }

    /// Takes in what was typed into the open case.
    pub fn set_draft(&mut self, draft: &Draft) {
        if *draft != self.open.draft {
            self.edit(&|case| case.draft.clone_from(draft));
        }
    }

    /// Saves the open case, even if it is an unchanged example or link.
    pub fn save(&mut self) {
        self.keep(self.with_outcome(self.open.clone()));
    }

    /// Takes the last change back.
    pub fn undo(&mut self) {
        if let Some(earlier) = self.undo.undo(&self.open) {
            self.return_to(earlier);
        }
    }

    /// Makes a change again.
    pub fn redo(&mut self) {
        if let Some(later) = self.undo.redo(&self.open) {
            self.return_to(later);
        }
    }

    /// Records today's answer in the place of the one that the case or its link had.
    pub fn accept_answer(&mut self) {
        self.made_with = None;
        self.keep(SavedCase { outcome: self.outcome_of(&self.open.draft), ..self.open.clone() });
    }

    /// Takes in what another tab has stored under `key`, or under any key.
    pub fn hear_other_tab(&mut self, key: Option<&str>) {
        let was_saved = self.saved().is_some();
        match key {
            Some(key) => self.library.refresh_key(&*self.store, key),
            None => self.library.refresh(&*self.store),
        }
        let Some(theirs) = self.saved().cloned() else {
            if was_saved {
                self.tell("This case was deleted in another tab. Change it here to keep it.");
            }
            return self.project().pass_on(&mut self.open);
        };
        if theirs.project != self.open.project {
            return self.show(theirs);
        }
        if theirs.draft != self.open.draft {
            self.undo.record(self.open.clone(), &theirs, (self.clock)());
            self.tell(
                "This case was changed in another tab, and follows it here. Undo brings back \
                 what it was.",
            );
        }
        self.open = theirs;
    }

    /// Whether closing the tab would lose work. The open case lives on in the address.
    pub fn has_unstored_work(&self) -> bool {
        self.library.unsaved().any(|id| *id != self.open.id && self.library.has(id))
    }

    fn post(&mut self, words: String, deleted: Option<Deleted>) {
        self.notices.push(Notice { id: self.library.new_id(), words, deleted });
    }

    fn show(&mut self, case: SavedCase) {
        if case.project != self.open.project {
            // A store that refuses this says so at the first change.
            _ = self.store.put(LAST_PROJECT_KEY, Some(&case.project));
        }
        self.open = case;
        self.undo = Undo::default();
        self.made_with = None;
    }

    /// Opens the worked example, in the present units and to the project's settings.
    fn open_example(&mut self, calculator: &'static Calculator, project: &Project) {
        let draft = Draft { units: self.open.draft.units, ..Draft::example(calculator) };
        let mut case = self.unsaved_case(draft, project);
        project.pass_on(&mut case);
        self.show(case);
    }

    /// A case of `project` with an id and a name of its own.
    fn unsaved_case(&mut self, draft: Draft, project: &Project) -> SavedCase {
        let siblings = self.library.cases().filter(|case| case.project == project.id);
        let taken: IndexSet<&str> = siblings.map(|it| it.name.as_str()).collect();
        let mut names = (1..).map(|number| format!("{} {number}", draft.calculator().title));
        let name = names.find(|name| !taken.contains(name.as_str())).unwrap_or_default();
        let id = self.library.new_id();
        SavedCase { id, project: project.id.clone(), name, draft, ..SavedCase::default() }
    }

    /// Goes to a step of the history, with what it inherits as the project has it now.
    fn return_to(&mut self, mut case: SavedCase) {
        self.project().pass_on(&mut case);
        self.move_on_to(case);
    }

    /// Makes `case` the open one. A change of how it is shown saves no example or link.
    fn move_on_to(&mut self, case: SavedCase) {
        let substance = |it: &SavedCase| SavedCase { draft: it.draft.substance(), ..it.clone() };
        let matters = substance(&case) != substance(&self.open);
        if case.draft.substance() != self.open.draft.substance() {
            self.made_with = None;
        }
        self.open = case;
        if matters || self.saved().is_some() {
            self.save();
        }
    }

    /// `case` with its recorded answer or, if its draft has changed, with today's.
    fn with_outcome(&self, case: SavedCase) -> SavedCase {
        let outcome = match self.library.case(&case.id) {
            Some(kept) if kept.draft.substance() == case.draft.substance() => kept.outcome.clone(),
            _ => self.outcome_of(&case.draft),
        };
        SavedCase { outcome, ..case }
    }

    fn outcome_of(&self, draft: &Draft) -> Option<Outcome> {
        draft.assess(&self.own_models).ok().as_ref().map(Outcome::new)
    }

    fn keep(&mut self, mut case: SavedCase) {
        if case.id == self.open.id {
            case.changed_ms = (self.clock)();
        }
        if self.library.save_case(&*self.store, case) {
            self.tell(
                "Another tab had changed this case too. Its version is kept as a separate case.",
            );
        }
    }

    /// The id of the case that was changed last, among those that are `wanted`.
    fn latest_case(&self, wanted: &dyn Fn(&SavedCase) -> bool) -> Option<String> {
        let cases = self.library.cases().filter(|case| wanted(case));
        cases.max_by(|a, b| a.changed_ms.total_cmp(&b.changed_ms)).map(|case| case.id.clone())
    }

    /// The id of the project that was worked on last, or of a new one.
    fn latest_project(&mut self) -> String {
        let latest = self.latest_case(&|_| true);
        let of_case = latest.and_then(|id| Some(self.library.case(&id)?.project.clone()));
        let newest = || self.library.projects().pop().map(|project| project.id);
        of_case.or_else(newest).unwrap_or_else(|| self.library.new_id())
    }
}
