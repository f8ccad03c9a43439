//! A row of a table becomes a case of a project, with the product and the area that it names.

use bondline::number::quoted;
use bondline::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::project::belongs_to_product;
use crate::{AREA_INPUTS, PRODUCT_INPUTS, Product, Project, SETTINGS, SavedCase, SiteArea};

/// A row as it was read. It may lack the inputs that its product and its area give.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TableRow {
    /// The number that a spreadsheet shows beside it.
    pub number: usize,
    /// Its case, which has no id and no project yet.
    pub case: SavedCase,
    /// The cell that names its product, if one does.
    pub product: Option<NamingCell>,
    /// The cell that names its area, if one does.
    pub area: Option<NamingCell>,
}

/// A cell that names a product or an area.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NamingCell {
    /// The letters of its column.
    pub column: String,
    /// What it says.
    pub name: String,
}

impl TableRow {
    /// Its case in `project`, with all that it inherits. A setting that it leaves blank is among
    /// that.
    pub(crate) fn into_case(self, project: &Project) -> Result<SavedCase> {
        let Self { number, mut case, product, area } = self;
        project.adopt(&mut case);
        for name in SETTINGS.into_iter().filter(|name| case.draft.text(name).is_empty()) {
            case.inherits.own_settings.shift_remove(name);
        }
        // What an area gives depends on the standard.
        project.pass_on(&mut case);
        if let Some(cell) = product {
            let found = cell.find(number, "product", &project.products, |it| &it.name)?;
            take_product(&mut case, found);
        }
        if let Some(cell) = area {
            take_area(&mut case, cell.find(number, "area", &project.areas, |it| &it.name)?);
        }
        project.pass_on(&mut case);
        match case.draft.case() {
            Ok(_) => Ok(case),
            Err(cause) => {
                Err(Error::refused(format!("Row {number}: {}", case.draft.in_words(&cause))))
            }
        }
    }
}

impl NamingCell {
    /// The one of `all` that it names, in any case of letters. `noun` says what they are.
    fn find<'a, T>(
        &self,
        row: usize,
        noun: &str,
        all: &'a [T],
        name_of: fn(&T) -> &str,
    ) -> Result<&'a T> {
        let plain = |name: &str| name.trim().to_lowercase();
        let mut named = all.iter().filter(|it| plain(name_of(it)) == plain(&self.name));
        let (count, remedy) = match (named.next(), named.next()) {
            (Some(only), None) => return Ok(only),
            (None, _) => ("no", "Add it, or set the column to Not used."),
            _ => ("more than one", "Give each its own name."),
        };
        Err(Error::refused(format!(
            "Row {row}, column {}: The project has {count} {noun} called {}. {remedy}",
            self.column,
            quoted(&self.name)
        )))
    }
}

/// Fills the blanks of a case from a product. A cell with another value ends the link, as typing
/// over it does.
fn take_product(SavedCase { draft, inherits, .. }: &mut SavedCase, product: &Product) {
    inherits.product.clone_from(&product.id);
    for name in PRODUCT_INPUTS {
        let (own, given) = (draft.text(name), product.values.get(name).map_or("", String::as_str));
        if !belongs_to_product(name, draft) {
            continue;
        }
        if own.is_empty() {
            draft.set(name, given.into());
        } else if draft.value_of(name, own) != draft.value_of(name, given) {
            inherits.product.clear();
        }
    }
}

/// Gives a case an area. A cell with another value stays the case's own, so the lower counts.
fn take_area(SavedCase { draft, inherits, .. }: &mut SavedCase, area: &SiteArea) {
    inherits.area.clone_from(&area.id);
    let surveyed = area.values_for(draft);
    for name in AREA_INPUTS {
        let (own, given) = (draft.text(name), surveyed.get(name).map_or("", String::as_str));
        if draft.value_of(name, own) != draft.value_of(name, given) {
            inherits.own_values.insert(name.into(), own.into());
        }
    }
}
