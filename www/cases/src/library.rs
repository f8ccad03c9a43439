//! The projects on a device. Each project and each case is stored under a key of its own, so that
//! two tabs only ever meet in one case, and there both versions are kept.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{Project, ProjectFile, SavedCase};

/// Begins every key, and names the version of the records.
const PREFIX: &str = "bondline.1.";

/// Somewhere to keep texts by key.
pub trait Store {
    /// Every key.
    fn keys(&self) -> Vec<String>;
    /// The text under `key`.
    fn get(&self, key: &str) -> Option<String>;
    /// Puts a text under `key`, or removes it.
    fn put(&self, key: &str, text: Option<&str>) -> Result<(), StoreFailure>;
}

/// Why a [`Store`] took nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StoreFailure {
    /// It has no room.
    Full,
    /// It may not be used.
    Denied,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Record {
    Project(Box<Project>),
    Case(Box<SavedCase>),
}

/// All projects and cases. What the store refuses stays here, and is offered again with each
/// change.
#[derive(Debug, Default)]
pub struct Library {
    records: BTreeMap<String, Record>,
    /// The ids that wait to be written, each with what the store was last known to hold.
    waiting: IndexMap<String, Option<Record>>,
    /// Tells this tab's ids from those of others.
    stamp: String,
    issued: u32,
    /// Why the last change was not stored.
    pub failure: Option<StoreFailure>,
    /// The number of stored records that cannot be read. They are left as they are.
    pub unreadable: usize,
}

impl Library {
    /// Whether any project or case is stored.
    pub fn has_records(store: &dyn Store) -> bool {
        store.keys().iter().any(|key| key.starts_with(PREFIX))
    }

    /// Reads everything in `store`. No other tab may have the same `stamp`.
    pub fn open(store: &dyn Store, stamp: String) -> Self {
        let mut library = Self { stamp, ..Self::default() };
        library.refresh(store);
        library
    }

    /// Takes in what other tabs have stored. Changes that still wait stay as they are.
    pub fn refresh(&mut self, store: &dyn Store) {
        self.records.retain(|id, _| self.waiting.contains_key(id));
        self.unreadable = 0;
        for key in store.keys() {
            self.refresh_key(store, &key);
        }
    }

    /// Takes in what another tab has stored under one key.
    pub fn refresh_key(&mut self, store: &dyn Store, key: &str) {
        let Some(id) = key.strip_prefix(PREFIX).filter(|id| !self.waiting.contains_key(*id)) else {
            return;
        };
        match stored(store, id) {
            Some(record) => _ = self.records.insert(id.into(), record),
            None if store.get(key).is_some() => self.unreadable += 1,
            None => _ = self.records.remove(id),
        }
    }

    /// An id that no record has. Later ones sort after earlier ones.
    pub fn new_id(&mut self) -> String {
        self.issued += 1;
        format!("{}-{:05}", self.stamp, self.issued)
    }

    /// Every project, the oldest first. A case whose project is gone still has one.
    pub fn projects(&self) -> Vec<Project> {
        let mut ids: Vec<&str> = Vec::new();
        for record in self.records.values() {
            let id = match record {
                Record::Project(project) => project.id.as_str(),
                Record::Case(case) => &case.project,
            };
            if let Err(place) = ids.binary_search(&id) {
                ids.insert(place, id);
            }
        }
        ids.into_iter().map(|id| self.project(id)).collect()
    }

    /// The project with this id, or a new one for it.
    pub fn project(&self, id: &str) -> Project {
        match self.records.get(id) {
            Some(Record::Project(project)) => Project::clone(project),
            _ => Project { id: id.into(), name: "My project".into(), ..Project::default() },
        }
    }

    /// Whether it has a case or a project with this id.
    pub fn has(&self, id: &str) -> bool {
        self.records.contains_key(id) || self.cases().any(|case| case.project == id)
    }

    /// Every case, the oldest first.
    pub fn cases(&self) -> impl Iterator<Item = &SavedCase> {
        self.records.keys().filter_map(|id| self.case(id))
    }

    /// The case with this id.
    pub fn case(&self, id: &str) -> Option<&SavedCase> {
        if let Some(Record::Case(case)) = self.records.get(id) { Some(case) } else { None }
    }

    /// The ids of the records that the store does not hold yet.
    pub fn unsaved(&self) -> impl Iterator<Item = &String> {
        self.waiting.keys()
    }

    /// Keeps a project.
    pub fn save_project(&mut self, store: &dyn Store, project: Project) {
        self.change(project.id.clone(), Some(Record::Project(project.into())));
        self.flush(store);
    }

    /// Keeps a case. If another tab has changed it meanwhile, that version becomes a case of its
    /// own, and this returns true.
    pub fn save_case(&mut self, store: &dyn Store, case: SavedCase) -> bool {
        self.change(case.id.clone(), Some(Record::Case(Box::new(case))));
        self.flush(store)
    }

    /// Deletes a case, or a project with its cases. Returns what [`restore`](Self::restore) needs
    /// to bring it back.
    pub fn delete(&mut self, store: &dyn Store, id: &str) -> ProjectFile {
        let mut gone = self.export(self.case(id).map_or(id, |case| &case.project));
        gone.cases.retain(|case| case.id == id || case.project == id);
        for case in &gone.cases {
            self.change(case.id.clone(), None);
        }
        self.change(id.into(), None);
        self.flush(store);
        gone
    }

    /// Puts a project and cases back. A case keeps its id unless another has taken it since.
    pub fn restore(&mut self, store: &dyn Store, file: ProjectFile) {
        for mut case in file.cases {
            if self.records.contains_key(&case.id) {
                case.id = self.new_id();
            }
            self.change(case.id.clone(), Some(Record::Case(case.into())));
        }
        if !self.records.contains_key(&file.project.id) {
            self.change(file.project.id.clone(), Some(Record::Project(file.project.into())));
        }
        self.flush(store);
    }

    /// A project with its cases.
    pub fn export(&self, id: &str) -> ProjectFile {
        let cases = self.cases().filter(|case| case.project == id);
        ProjectFile::new(self.project(id), cases.cloned().collect())
    }

    /// Adds a file as a new project, so that it replaces nothing. Returns its id.
    pub fn import(&mut self, store: &dyn Store, mut file: ProjectFile) -> String {
        let id = self.new_id();
        if self.projects().iter().any(|project| project.name == file.project.name) {
            file.project.name.push_str(" (imported)");
        }
        file.project.id.clone_from(&id);
        for case in &mut file.cases {
            case.id = self.new_id();
            case.project.clone_from(&id);
        }
        self.restore(store, file);
        id
    }

    fn change(&mut self, id: String, record: Option<Record>) {
        let before = match record {
            Some(record) => self.records.insert(id.clone(), record),
            None => self.records.remove(&id),
        };
        self.waiting.entry(id).or_insert(before);
    }

    /// Writes what waits, deletions first since they make room. Returns whether another tab's
    /// version was set aside.
    fn flush(&mut self, store: &dyn Store) -> bool {
        let (deleted, changed): (Vec<_>, Vec<_>) =
            self.waiting.keys().cloned().partition(|id| !self.records.contains_key(id));
        let mut forked = false;
        let written = deleted.iter().chain(&changed).try_for_each(|id| {
            forked |= self.set_aside_other_version(store, id)?;
            write(store, id, self.records.get(id))?;
            self.waiting.shift_remove(id);
            Ok(())
        });
        self.failure = written.err();
        forked
    }

    /// If another tab has stored another version of a case, makes that a case of its own.
    fn set_aside_other_version(
        &mut self,
        store: &dyn Store,
        id: &str,
    ) -> Result<bool, StoreFailure> {
        let theirs = stored(store, id);
        let is_news = theirs != self.waiting[id] && theirs.as_ref() != self.records.get(id);
        let Some(Record::Case(mut copy)) = theirs.clone().filter(|_| is_news) else {
            return Ok(false);
        };
        copy.id = self.new_id();
        copy.name.push_str(" (from another tab)");
        let (copy_id, copy) = (copy.id.clone(), Record::Case(copy));
        write(store, &copy_id, Some(&copy))?;
        self.records.insert(copy_id, copy);
        self.waiting.insert(id.into(), theirs);
        Ok(true)
    }
}

fn stored(store: &dyn Store, id: &str) -> Option<Record> {
    serde_json::from_str(&store.get(&format!("{PREFIX}{id}"))?).ok()
}

fn write(store: &dyn Store, id: &str, record: Option<&Record>) -> Result<(), StoreFailure> {
    let text = record.map(|record| serde_json::to_string(record).unwrap_or_default());
    store.put(&format!("{PREFIX}{id}"), text.as_deref())
}

#[cfg(test)]
mod tests;
