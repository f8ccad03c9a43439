//! The cores and pull-off tests of one area of a site.

use bondline::Result;
use bondline::site_data::{CoreShape, Cores, PullOffs, Volume};
use bondline::units::{System, Unit};
use serde::{Deserialize, Serialize};

use crate::{Draft, Texts};

/// The inputs that an area fills in.
pub const AREA_INPUTS: [&str; 2] = ["fc_MPa", "pulloff_MPa"];
/// What a case is given for a list that is wrong. It is no number, so the case has no verdict.
const WRONG_LIST: &str = "see site data";

/// An area of like concrete, with its results as they were typed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SiteArea {
    /// Tells it from the project's other areas.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Whether its lists are in MPa or in psi.
    pub units: System,
    /// The list of core strengths.
    pub core_list: String,
    /// The shape of the cores.
    pub shape: CoreShape,
    /// How much concrete they stand for.
    pub volume: Volume,
    /// The list of pull-off strengths.
    pub pull_off_list: String,
}

impl SiteArea {
    /// The unit of its lists.
    pub fn unit(&self) -> Unit {
        Unit::Megapascals.in_system(self.units)
    }

    /// What its cores give, if it has any.
    pub fn cores(&self) -> Option<Result<Cores>> {
        let is_given = !self.core_list.trim().is_empty();
        is_given.then(|| Cores::read(&self.core_list, self.unit(), self.shape, self.volume))
    }

    /// What its pull-off tests give, if it has any.
    pub fn pull_offs(&self) -> Option<Result<PullOffs>> {
        let is_given = !self.pull_off_list.trim().is_empty();
        is_given.then(|| PullOffs::read(&self.pull_off_list, self.unit()))
    }

    /// The inputs that it gives a case, to that case's standard.
    pub fn values_for(&self, draft: &Draft) -> Texts {
        let is_aci = draft.choice("standard").is_some_and(|standard| standard.name == "aci");
        let of_cores = |cores: Cores| if is_aci { cores.for_aci } else { cores.for_eurocode }.value;
        let strength = self.cores().map(|cores| cores.map(of_cores));
        let of_tests =
            |tests: PullOffs| if is_aci { tests.for_aci() } else { tests.for_eurocode() };
        let pull_off = self.pull_offs().map(|tests| tests.map(of_tests));
        let mut texts = Texts::new();
        for (name, value) in AREA_INPUTS.into_iter().zip([strength, pull_off]) {
            if let Some(value) = value.filter(|_| draft.calculator().input(name).is_some()) {
                texts.insert(name.into(), value.map_or(WRONG_LIST.into(), rounded_down));
            }
        }
        texts
    }

    /// Whether it gives a higher strength or pull-off than `draft` has.
    pub(crate) fn would_raise(&self, draft: &Draft) -> bool {
        self.values_for(draft)
            .iter()
            .any(|(name, text)| is_below(draft, name, draft.text(name), text))
    }

    /// The text of each input that it could give a case which has `own` values. Those stand where
    /// it has none or a higher one, and a blank clears what it gave before.
    pub(crate) fn texts_for(&self, draft: &Draft, own: &Texts) -> Texts {
        let mut texts = self.values_for(draft);
        for name in AREA_INPUTS {
            let own = own.get(name).cloned().unwrap_or_default();
            if texts.get(name).is_none_or(|surveyed| is_below(draft, name, &own, surveyed)) {
                texts.insert(name.into(), own);
            }
        }
        texts
    }
}

/// Whether two texts are both values of the input called `name`, and the first is the lower.
fn is_below(draft: &Draft, name: &str, text: &str, other: &str) -> bool {
    let values = draft.value_of(name, text).zip(draft.value_of(name, other));
    values.is_some_and(|(value, other)| value < other)
}

fn rounded_down(megapascals: f64) -> String {
    ((100.0 * megapascals + 1e-9).floor() / 100.0).to_string()
}
