use bondline::figures::Values;
use leptos::prelude::*;

use super::list;

/// A table of texts. The first cell of a row is its heading.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Table {
    /// The column headings.
    pub head: Vec<String>,
    /// The rows.
    pub rows: Vec<Vec<String>>,
}

impl From<&Values> for Table {
    fn from(values: &Values) -> Self {
        Self { head: values.head.clone(), rows: values.rows.clone() }
    }
}

impl Table {
    /// A table with no rows yet.
    pub fn new(head: &[&str]) -> Self {
        Self { head: head.iter().map(|&heading| heading.into()).collect(), rows: Vec::new() }
    }

    /// Adds a row.
    pub fn push(&mut self, row: impl Into<Vec<String>>) {
        self.rows.push(row.into());
    }

    /// The table, called `name` for those who cannot see it.
    pub fn view(&self, name: &str) -> AnyView {
        let cells = |row: &Vec<String>| row.iter().map(|cell| cell.clone().into_any()).collect();
        grid(name, &self.head, self.rows.iter().map(cells).collect())
    }
}

/// A table of any views, which scrolls sideways where it does not fit.
pub fn grid(name: &str, head: &[String], rows: Vec<Vec<AnyView>>) -> AnyView {
    let heading = |words: &String| match words.as_str() {
        "" => view! { <td></td> }.into_any(),
        _ => view! { <th scope="col">{words.clone()}</th> }.into_any(),
    };
    let cell = |(column, cell): (usize, AnyView)| match column {
        0 => view! { <th scope="row">{cell}</th> }.into_any(),
        _ => view! { <td>{cell}</td> }.into_any(),
    };
    let row = |cells: AnyView| view! { <tr>{cells}</tr> }.into_any();
    let body =
        list(rows.into_iter().map(|cells| row(list(cells.into_iter().enumerate().map(cell)))));
    view! {
        <div class="table" part="table" role="group" tabindex="0" aria-label=name.to_owned()>
            <table>
                <thead>{row(list(head.iter().map(heading)))}</thead>
                <tbody>{body}</tbody>
            </table>
        </div>
    }
    .into_any()
}
