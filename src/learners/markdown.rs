//! The pieces from which learners describe themselves.

/// A table whose rows have as many cells as the `header`.
pub(super) fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let head = format!("| {} |\n{}|\n", header.join(" | "), "|---".repeat(header.len()));
    rows.into_iter().fold(head, |text, cells| text + "| " + &cells.join(" | ") + " |\n")
}

/// A feature's name, or its number if it has none.
pub(super) fn name(names: &[&str], feature: usize) -> String {
    names.get(feature).map_or_else(|| format!("x{}", feature + 1), |&name| name.into())
}

/// A feature's name, in brackets if it is itself an expression.
pub(super) fn operand(names: &[&str], feature: usize) -> String {
    let name = name(names, feature);
    if name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
        name
    } else {
        format!("({name})")
    }
}

/// Text that stays text in a table's cell.
pub(super) fn code(text: &str) -> String {
    format!("`{}`", text.replace('`', "'").replace('|', "\\|").replace(['\n', '\r'], " "))
}

/// A number to so many significant `digits`.
pub(super) fn number(value: f64, digits: usize) -> String {
    let scientific = format!("{value:.*e}", digits - 1);
    match scientific.parse::<f64>() {
        Ok(rounded) if rounded == 0.0 || (1e-4..1e7).contains(&rounded.abs()) => {
            rounded.to_string()
        }
        _ => scientific,
    }
}
