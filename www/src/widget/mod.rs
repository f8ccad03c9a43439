//! `<bondline-calculator>`, made of the page's components. `www/js/element.js` ties it to the
//! host's document.

mod heights;
mod panels;
mod settings;
mod snippets;

pub use snippets::{Snippets, snippets};

use std::any::Any;

use bondline_cases::{Draft, Link};
use js_sys::{Array, Function};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::api;
use crate::components::Calculation;
use panels::{Frame, Layout};
use settings::{Attributes, Settings};

/// One widget's state and view.
#[wasm_bindgen]
pub struct Widget {
    frame: HtmlElement,
    page: String,
    report: Function,
    /// The starting case of the last settings, and what the reader has made of it.
    drafts: Option<[Draft; 2]>,
    mounted: Option<Mounted>,
}

struct Mounted {
    layout: Layout,
    calculation: Calculation,
    /// Dropping it removes the view and frees its signals.
    _handle: Box<dyn Any>,
}

#[wasm_bindgen]
impl Widget {
    /// An empty widget in `frame`. `left` is what [`close`](Self::close) gave, and `report` hears
    /// each outcome.
    #[wasm_bindgen(constructor)]
    pub fn new(frame: HtmlElement, page: String, left: Option<String>, report: Function) -> Self {
        let draft = |link| Some(Link::parse(link).ok()?.draft);
        let links = left.as_ref().and_then(|left| left.split_once(' '));
        let drafts = links.and_then(|(start, edited)| Some([draft(start)?, draft(edited)?]));
        Self { frame, page, report, drafts, mounted: None }
    }

    /// Shows what the attributes, given as pairs of name and value, ask for.
    pub fn configure(
        &mut self,
        attributes: &Array,
        model_file: Option<Vec<u8>>,
    ) -> Result<(), JsValue> {
        let pair = |pair: JsValue| {
            [0, 1].map(|at| Array::from(&pair).get(at).as_string().unwrap_or_default()).into()
        };
        let attributes = Attributes(attributes.iter().map(pair).collect());
        let settings = Settings::read(&attributes, model_file.as_deref(), &self.page)
            .map_err(|error| api::refusal(error, "calculator"))?;
        let draft = match self.present() {
            Some([earlier, edited]) => settings.carry_over(&earlier, &edited),
            None => settings.start.clone(),
        };
        let Settings { start, own_model, theme, layout } = settings;
        self.drafts = Some([start, draft.clone()]);
        let calculation = match &self.mounted {
            Some(mounted) if mounted.layout == layout => mounted.calculation,
            _ => self.mount(layout, draft.clone()),
        };
        if own_model.is_some() {
            calculation.own_models.set(own_model.into_iter().collect());
        }
        calculation.replace(draft);
        let before = self.frame.get_attribute("data-theme");
        self.frame.set_attribute("data-theme", theme)?;
        if before.is_some_and(|before| before != theme) {
            crate::charts::repaint();
        }
        Ok(())
    }

    /// Frees the widget, and returns what a new one needs to carry on from here.
    pub fn close(self) -> Option<String> {
        self.present().map(|drafts| drafts.map(|draft| draft.link("")).join(" "))
    }

    fn present(&self) -> Option<[Draft; 2]> {
        let [start, edited] = self.drafts.clone()?;
        Some([
            start,
            self.mounted
                .as_ref()
                .map_or(edited, |mounted| mounted.calculation.draft.get_untracked()),
        ])
    }

    fn mount(&mut self, layout: Layout, draft: Draft) -> Calculation {
        self.mounted = None;
        let owner = Owner::new();
        let calculation = owner.with(|| Calculation::new(draft));
        let (shown, report) = (layout.clone(), self.report.clone());
        let view = owner.with(|| {
            leptos::mount::mount_to(self.frame.clone(), move || {
                Effect::new(move || tell(&report, calculation));
                view! { <Frame calculation layout=shown /> }
            })
        });
        self.mounted = Some(Mounted { layout, calculation, _handle: Box::new((view, owner)) });
        calculation
    }
}

/// Gives the host the present result, or the reason why there is none.
fn tell(report: &Function, calculation: Calculation) {
    let (result, error) = match calculation.answer.get() {
        Ok(answer) => (
            api::result(
                &answer.assessment,
                calculation.explanation().get().and_then(Result::ok).as_ref(),
            ),
            JsValue::NULL,
        ),
        Err(error) => (JsValue::NULL, api::refusal(error, "model")),
    };
    _ = report.call2(&JsValue::NULL, &result, &error);
}
