//! What an address opens. It holds the whole case, and only its entry in the browser's history
//! holds ids, so that a link which is passed on never points into anyone's projects.

use std::fmt;

use super::Editor;
use crate::{Draft, Holds, Link};

/// Begins a bookmark whose case the device has refused to store.
const UNSTORED: char = '!';
/// How many of a link's meaningless parameters are named.
const NAMED: usize = 5;

/// What an entry of the browser's history knows of its case.
#[derive(Debug, Clone, PartialEq)]
pub struct Bookmark {
    case: String,
    project: String,
    is_unstored: bool,
}

impl Bookmark {
    /// Reads what [`Display`](fmt::Display) wrote.
    pub fn parse(text: &str) -> Self {
        let ids = text.trim_start_matches(UNSTORED);
        let (case, project) = ids.split_once(' ').unwrap_or((ids, ""));
        Self { case: case.into(), project: project.into(), is_unstored: text.starts_with(UNSTORED) }
    }

    /// This bookmark after a reload, when its address may be ahead of the store.
    pub fn reloaded(self) -> Self {
        if self.is_unstored { Self { case: String::new(), ..self } } else { self }
    }
}

impl fmt::Display for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_unstored {
            write!(f, "{UNSTORED}")?;
        }
        write!(f, "{} {}", self.case, self.project)
    }
}

impl Editor {
    /// The bookmark of the open case.
    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            case: self.open.id.clone(),
            project: self.open.project.clone(),
            is_unstored: self.library.unsaved().any(|id| *id == self.open.id),
        }
    }

    /// Whether the open case can be found again from an address that lags behind it.
    pub fn is_stored(&self) -> bool {
        self.saved().is_some() && !self.bookmark().is_unstored
    }

    /// Follows an address. With a `bookmark` it is one that the page wrote, and leads back to its
    /// case as that is now. Without one it was typed or pasted, and opens a copy.
    pub fn follow(&mut self, link: Link, bookmark: Option<Bookmark>) {
        match (bookmark, link.holds) {
            (Some(bookmark), _) => self.return_to_bookmark(bookmark, link.draft),
            (None, Holds::Nothing) => self.open_calculator(&link.draft),
            (None, Holds::Part) => {
                self.open_copy(link.draft, &self.open.project.clone());
                self.tell("This link is incomplete: its end was cut off. Ask for the whole link.");
            }
            (None, Holds::Case) => {
                self.open_copy(link.draft, &self.open.project.clone());
                self.made_with = link.model_version;
            }
        }
        if !link.ignored.is_empty() {
            let named = link.ignored[..link.ignored.len().min(NAMED)].join(", ");
            self.tell(&format!(
                "Part of the link means nothing to this calculator and was left out: {named}."
            ));
        }
    }

    fn return_to_bookmark(&mut self, Bookmark { case, project, .. }: Bookmark, draft: Draft) {
        if case == self.open.id || self.library.case(&case).is_some() {
            return self.open_case(&case);
        }
        let project = if self.library.has(&project) { project } else { self.open.project.clone() };
        self.open_copy(draft, &project);
        // The entries beside this one have the same id, and must lead to the same case.
        if !case.is_empty() {
            self.open.id = case;
        }
    }

    /// Opens the project's latest case of a calculator, or else its example.
    fn open_calculator(&mut self, draft: &Draft) {
        if self.open.draft.calculator == draft.calculator {
            return;
        }
        let project = self.project();
        let latest = self.latest_case(&|case| {
            case.project == project.id && case.draft.calculator == draft.calculator
        });
        match latest {
            Some(id) => self.open_case(&id),
            None => self.open_example(draft.calculator(), &project),
        }
    }

    fn open_copy(&mut self, draft: Draft, project: &str) {
        let project = self.library.project(project);
        let mut case = self.unsaved_case(draft, &project);
        project.adopt(&mut case);
        self.show(case);
    }
}
