//! A job, and what its cases inherit from it.
//!
//! Inheriting writes the project's values into a case's draft. A draft is therefore always whole,
//! and keeps its meaning in a link, in a table and in another project.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::{AREA_INPUTS, Draft, Logo, SavedCase, SiteArea, Texts};

/// The inputs that a project sets for all of its cases.
pub const SETTINGS: [&str; 2] = ["standard", "exposure"];
/// The inputs that a product fills in.
pub const PRODUCT_INPUTS: [&str; 5] = ["Ef_GPa", "tf_mm", "ffu_MPa", "fibre", "system"];

/// A job, to which cases belong.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Project {
    /// Tells it from every other record.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Who signs its calculation sheets.
    pub author: String,
    /// Who checks them.
    pub checker: String,
    /// The office's number for the job.
    pub job_number: String,
    /// Whom the job is for.
    pub client: String,
    /// The revision of its report.
    pub revision: String,
    /// The office's logo.
    pub logo: Option<Logo>,
    /// Its choices among the [`SETTINGS`]. One that is left out is the input's default.
    pub settings: Texts,
    /// The engineer's own products.
    pub products: Vec<Product>,
    /// What the survey found.
    pub areas: Vec<SiteArea>,
    /// Whether its schedule lists the worst case first, and not the oldest.
    pub worst_first: bool,
}

/// An FRP product, with the values of its data sheet.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Product {
    /// Tells it from the project's other products.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Its values of the [`PRODUCT_INPUTS`].
    pub values: Texts,
}

/// What a case takes from its project.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Inheritance {
    /// The [`SETTINGS`] in which it departs from the project. It follows the others.
    pub own_settings: IndexSet<String>,
    /// The id of its product, or nothing.
    pub product: String,
    /// The id of its area of the site, or nothing.
    pub area: String,
    /// What was typed for those of the [`AREA_INPUTS`] that its area had no value for. The area can
    /// lower these, and never raises or clears them.
    pub own_values: Texts,
}

impl Project {
    /// The product with this id.
    pub fn product(&self, id: &str) -> Option<&Product> {
        self.products.iter().find(|product| product.id == id)
    }

    /// The area of the site with this id.
    pub fn area(&self, id: &str) -> Option<&SiteArea> {
        self.areas.iter().find(|area| area.id == id)
    }

    /// The text of one of its [`SETTINGS`].
    pub fn setting(&self, name: &str) -> &str {
        self.settings.get(name).map_or("", String::as_str)
    }

    /// Whether `draft` has another value than the project for the setting called `name`.
    pub fn differs_in(&self, name: &str, draft: &Draft) -> bool {
        draft.choice(name) != draft.choice_for(name, self.setting(name))
    }

    /// The inputs of `case` whose values are its area's.
    pub fn surveyed_inputs(
        &self,
        SavedCase { draft, inherits, .. }: &SavedCase,
    ) -> Vec<&'static str> {
        let is_surveyed = |name: &&str| {
            let text = draft.text(name);
            !text.is_empty() && inherits.own_values.get(*name).is_none_or(|own| own != text)
        };
        let has_area = self.area(&inherits.area).is_some();
        AREA_INPUTS.into_iter().filter(|name| has_area && is_surveyed(name)).collect()
    }

    /// Writes into `case` all that it inherits.
    pub(crate) fn pass_on(&self, case: &mut SavedCase) {
        let SavedCase { draft, inherits, .. } = case;
        for name in SETTINGS {
            if !inherits.own_settings.contains(name) && self.differs_in(name, draft) {
                draft.set(name, self.setting(name).into());
            }
        }
        for (name, text) in self.supplies(inherits, draft) {
            draft.set(&name, text);
        }
    }

    /// Makes `case` one of this project's, and changes none of its values.
    pub(crate) fn adopt(&self, case: &mut SavedCase) {
        let own = SETTINGS.into_iter().filter(|name| self.differs_in(name, &case.draft));
        let own_settings = own.map(String::from).collect();
        case.inherits = Inheritance { own_settings, ..Inheritance::default() };
        case.project.clone_from(&self.id);
    }

    /// Ends the inheritance of whatever was typed over since the case was as `before`.
    pub(crate) fn release_overridden(&self, case: &mut SavedCase, before: &SavedCase) {
        self.settle_area(case, before);
        let (SavedCase { draft, inherits, .. }, before) = (case, &before.draft);
        let is_changed = |name: &str| draft.text(name) != before.text(name);
        for name in SETTINGS.into_iter().filter(|name| is_changed(name)) {
            if self.differs_in(name, draft) {
                inherits.own_settings.insert(name.into());
            } else {
                inherits.own_settings.shift_remove(name);
            }
        }
        if PRODUCT_INPUTS.into_iter().any(is_changed) {
            inherits.product.clear();
        }
    }

    /// Tells a case's own strength and pull-off from its area's, now that either may have changed.
    pub(crate) fn settle_area(&self, case: &mut SavedCase, before: &SavedCase) {
        let SavedCase { draft, inherits, .. } = case;
        let Some(area) = self.area(&inherits.area) else {
            inherits.area.clear();
            return inherits.own_values.clear();
        };
        let is_new = inherits.area != before.inherits.area;
        let (surveyed, inherited) = (area.values_for(&before.draft), self.surveyed_inputs(before));
        for name in AREA_INPUTS {
            let text = draft.text(name);
            let is_typed = text != before.draft.text(name);
            if is_typed && surveyed.contains_key(name) {
                inherits.area.clear();
                return inherits.own_values.clear();
            }
            let is_replaced =
                surveyed.get(name).is_some_and(|it| draft.value_of(name, it).is_some());
            if is_typed || (is_new && !is_replaced && !inherited.contains(&name)) {
                inherits.own_values.insert(name.into(), text.into());
            } else if is_new {
                inherits.own_values.remove(name);
            }
        }
    }

    /// The texts of a case's product and area. A blank one clears what another left.
    fn supplies(&self, inherits: &Inheritance, draft: &Draft) -> Texts {
        let of_area = |area: &SiteArea| area.texts_for(draft, &inherits.own_values);
        let mut texts = self.area(&inherits.area).map(of_area).unwrap_or_default();
        if let Some(product) = self.product(&inherits.product) {
            for name in PRODUCT_INPUTS {
                if belongs_to_product(name, draft) {
                    let text = product.values.get(name).cloned().unwrap_or_default();
                    texts.insert(name.into(), text);
                }
            }
        }
        texts
    }
}

impl Product {
    /// The product that `draft` is made with.
    pub fn of(draft: &Draft, id: String, name: String) -> Self {
        let mut values = draft.inputs.clone();
        values.retain(|name, _| belongs_to_product(name, draft));
        Self { id, name, values }
    }

    /// Whether `draft` is of a calculator that takes a product.
    pub fn suits(draft: &Draft) -> bool {
        PRODUCT_INPUTS.iter().any(|name| belongs_to_product(name, draft))
    }
}

/// Whether a product sets the input called `name`. Laying it in grooves is the case's own choice.
pub(crate) fn belongs_to_product(name: &str, draft: &Draft) -> bool {
    let is_grooved = draft.choice(name).is_some_and(|choice| choice.name == "nsm");
    PRODUCT_INPUTS.contains(&name) && draft.calculator().input(name).is_some() && !is_grooved
}
