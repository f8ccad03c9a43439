//! The plain building blocks of every view: controls, tables, and numbers in the reader's units.

mod controls;
mod shown;
mod table;

pub use controls::{
    Card, Choice, bare_select, button, card, controls, fold, keyed, list, live, note, paragraph,
    select, text,
};
pub use shown::{Shown, joined};
pub use table::{Table, grid};
