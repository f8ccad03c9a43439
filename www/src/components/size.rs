//! Size: the lightest stock layouts that pass every mode.

use bondline::Result;
use bondline::calculator::Case;
use bondline::checks::{Checker, Tried, Verdict, shown_utilisation};
use bondline::model::Model;
use bondline::progress::Progress;
use bondline_cases::Draft;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::background::{Ask, Background, Task};
use super::calculation::Calculation;
use super::check::verdict_class;
use super::guarded_button;
use crate::elements::{Card, Shown, controls, list, live, note, paragraph};

/// What Size found, in words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Offers {
    offers: Vec<Offer>,
    /// What to do next, if nothing passes.
    advice: Vec<String>,
}

/// The outcome of one search.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Offer {
    name: String,
    label: String,
    headline: String,
    detail: String,
    passes: bool,
    /// Whether it may be taken: it fails no mode, although one may not be verified.
    holds: bool,
    /// The text for each input that it sets.
    texts: Vec<(String, String)>,
}

/// The task of sizing a draft for its demand.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FindSizes {
    /// The inputs that must stay as they are.
    fixed: Vec<String>,
}

impl Task for FindSizes {
    const NAME: &'static str = "size";
    type Output = Offers;

    fn run(&self, model: &Model, draft: &Draft, _: Progress) -> Result<Offers> {
        let demand = draft.demand().map_err(bondline::Error::Refused)?;
        let shown = Shown::new(draft.calculator(), draft.units);
        let (case, fixed) = (draft.case()?, Vec::from_iter(self.fixed.iter().map(String::as_str)));
        let sizing = Checker::new(model)?.size_keeping(&fixed, &case, demand, draft.units)?;
        let offers = sizing.tried.iter().map(|tried| Offer::of(tried, &case, shown)).collect();
        let advice = sizing.advice.iter().map(|it| draft.units.reword(it).to_string()).collect();
        Ok(Offers { offers, advice })
    }
}

impl Offer {
    fn of(Tried { search, best }: &Tried, present: &Case, shown: Shown) -> Self {
        let assessment = &best.assessment;
        let input = |name: &str| shown.calculator.input(name);
        let layout = match best.layout[..] {
            [(name, value)] => input(name).map(|it| shown.input(it, value)).unwrap_or_default(),
            _ => best.describe(shown.units),
        };
        let mut figures = String::new();
        if let Some(resistance) = assessment.resistance {
            figures += &format!("Design resistance {}. ", shown.safe_amount(resistance));
        }
        if let Some((used, governing)) = assessment.utilisation.zip(assessment.governing()) {
            let (used, mode) = (shown_utilisation(used), governing.mode.label);
            figures += &format!("Utilisation {used:.2} · {mode}.");
        }
        let text = |&(name, value): &(&str, f64)| {
            Some((name.to_owned(), Draft::text_of(input(name)?, value)))
        };
        let is_less = matches!(best.layout[..], [(name, value)] if Some(value) < present.get(name));
        let (headline, detail) = match (best.passes(), best.holds()) {
            (true, _) => (layout, figures),
            (false, true) => (layout, format!("No mode fails. {figures}")),
            (false, false) if is_less => {
                ("None passes".into(), format!("More than {layout} does not help. {figures}"))
            }
            (false, false) => ("None passes".into(), format!("Nearest: {layout}. {figures}")),
        };
        Self {
            name: search.name.into(),
            label: search.label.into(),
            headline,
            detail,
            passes: best.passes(),
            holds: best.passes() || best.holds(),
            texts: best.layout.iter().filter_map(text).collect(),
        }
    }
}

/// The Size view.
#[component]
pub fn SizePanel(
    calculation: Calculation,
    /// The inputs that the reader may not change.
    #[prop(optional)]
    withheld: Vec<&'static str>,
) -> impl IntoView {
    let worker = Background::new(calculation.own_models);
    let task = FindSizes { fixed: withheld.into_iter().map(String::from).collect() };
    let fresh = Memo::new(move |_| worker.reply(Ask::new(task.clone(), calculation.draft.get())));
    let latest = Memo::new(move |_| fresh.get().or_else(|| worker.last_reply()));
    let is_stale = Signal::derive(move || fresh.read().is_none());
    let body = live(move || match latest.get() {
        None => note("Working it out…"),
        Some(Ok(Offers { mut offers, advice })) => {
            offers.sort_by_key(|offer| (!offer.passes, !offer.holds));
            let about = if offers.is_empty() { "" } else { ABOUT };
            let row = |offer| view! { <OfferRow calculation offer /> }.into_any();
            view! {
                {note(about)}
                {list(advice.iter().map(|sentence| paragraph("message", sentence)))}
                <ul class="options">{list(offers.into_iter().map(row))}</ul>
            }
            .into_any()
        }
        Some(Err(error)) => paragraph("message", &format!("Nothing can be sized yet. {error}")),
    });
    // An offer for other inputs stays in view until the next arrives, but cannot be taken.
    view! {
        <Card part="size" heading="Size for the demand">
            <div inert=is_stale aria-busy=move || is_stale.get().to_string()>{body}</div>
        </Card>
    }
}

const ABOUT: &str = "The least stock size that passes every mode, within the scope of each rule. \
                     Inputs that are not named stay as they are.";

#[component]
fn OfferRow(calculation: Calculation, offer: Offer) -> impl IntoView {
    let Offer { name, label, headline, detail, passes, holds, texts } = offer;
    let caution = (holds && !passes).then(|| {
        let verdict = Verdict::NotVerified;
        view! { <b class=verdict_class(verdict)>{verdict.label()}</b> " " }
    });
    let apply = holds.then(|| {
        let words = if texts.len() == 1 { format!("Use {headline}") } else { "Use this".into() };
        let set = move |draft: &mut Draft| {
            for (name, text) in &texts {
                draft.set(name, text.clone());
            }
        };
        guarded_button("", &words, move || calculation.edit(&set))
    });
    view! {
        <li data-input=name>
            <div>
                <span class="name">{label}</span>
                " "
                <strong>{headline}</strong>
                " "
                {caution}
                <small>{detail}</small>
            </div>
            {controls(apply.into_iter().collect())}
        </li>
    }
}
