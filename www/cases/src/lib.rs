//! What the page holds and keeps, as plain data: the case being typed, its link, its undo history, and projects.

mod draft;
mod file;
mod library;
mod link;
mod logo;
mod notation;
mod record;
mod tools;
mod undo;

pub use bondline::typed::Basis;
pub use draft::{Draft, MAX_TESTS, SiteTest, Texts, own_model_key};
pub use file::{MAX_FILE_BYTES, ProjectFile};
pub use library::{Library, Store, StoreFailure};
pub use link::{Holds, Link};
pub use logo::Logo;
pub use notation::Notation;
pub use record::{Outcome, Project, SavedCase};
pub use tools::{Measurements, Tools};
pub use undo::Undo;
