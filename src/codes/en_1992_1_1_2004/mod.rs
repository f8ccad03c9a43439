//! EN 1992-1-1:2004, with the recommended national values.

use crate::calculator::Code;

/// The code and its edition.
pub static CODE: Code = Code { name: "en1992", title: "EN 1992-1-1:2004" };
