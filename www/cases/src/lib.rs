//! What the page holds and keeps, as plain data: the case being typed, its link, its undo history,
//! and projects with their schedules.

mod draft;
mod editor;
mod file;
mod library;
mod link;
mod logo;
#[cfg(test)]
mod memory;
mod notation;
mod project;
mod record;
mod schedule;
mod site_area;
mod table_row;
mod tools;
mod undo;

pub use bondline::typed::Basis;
pub use draft::{Draft, MAX_TESTS, SiteTest, Texts, own_model_key};
pub use editor::{Bookmark, Editor, Notice};
pub use file::{MAX_CASES, ProjectFile};
pub use library::{Library, Store, StoreFailure};
pub use link::{Holds, Link};
pub use logo::Logo;
pub use notation::Notation;
pub use project::{Inheritance, PRODUCT_INPUTS, Product, Project, SETTINGS};
pub use record::{Outcome, SavedCase};
pub use schedule::{RowResult, ScheduleRow, cautions, schedule_table};
pub use site_area::{AREA_INPUTS, SiteArea};
pub use table_row::{NamingCell, TableRow};
pub use tools::{Measurements, Tools};
pub use undo::Undo;
