//! The size of stirrups. Tables of tests write 0 for those that are not there.

use crate::calculator::Rule;
use crate::calculator::Severity::Error;
use crate::inputs::{Input, Need};
use crate::units::Millimetres;

/// The heading of these inputs in a form.
pub const GROUP: &str = "Stirrups";

/// The lower limits, below which a value can only be a slip.
pub const RULES: [Rule; 2] = [
    Rule::new(
        Error,
        "stirrup_db_mm",
        "stirrup_db_mm > 0 & stirrup_db_mm < 2",
        "Stirrup diameter is too small: enter at least 2 mm, or 0 for none. Check its unit.",
    ),
    Rule::new(
        Error,
        "stirrup_spacing_mm",
        "stirrup_spacing_mm > 0 & stirrup_spacing_mm < 20",
        "Stirrup spacing is too small: enter at least 20 mm, or 0 for none. Check its unit.",
    ),
];

/// `stirrup_db_mm`.
pub fn diameter() -> Input {
    let (least, most) = (Millimetres(0.0), Millimetres(25.0));
    Input::number("stirrup_db_mm", "d_st", "Stirrup diameter", least, most)
        .help(GROUP, "What is left of it after any corrosion. A stirrup has two legs.")
        .need(Need::Optional(""))
        .also(&["link diameter"])
}

/// `stirrup_spacing_mm`.
pub fn spacing() -> Input {
    let (least, most) = (Millimetres(0.0), Millimetres(1000.0));
    Input::number("stirrup_spacing_mm", "s_st", "Stirrup spacing", least, most)
        .help(GROUP, "Centre to centre, along the member.")
        .need(Need::Optional(""))
        .also(&["link spacing"])
}
