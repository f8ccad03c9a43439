//! `<bondline-calculator>`, made of the page's components. `www/js/element.js` ties it to the host's document.

mod snippets;

pub use snippets::{Snippets, snippets};
