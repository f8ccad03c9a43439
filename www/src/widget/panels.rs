//! The widget's frame and the panels in it.

use bondline::calculator::Calculator;
use leptos::prelude::*;

use crate::components::{
    Answer, Calculation, DemandCheck, Drawings, FormOptions, Formulas, ModeTable, ResultCard,
    SizePanel, Sketch, Sweep, Working, beside_verdict, demand_in_words, form, verdict_of,
    waterfall,
};
use crate::elements::{list, note, paragraph};
use crate::on_demand::{from_part, on_demand};
use crate::tools;

/// The settings that cannot change without building the view again.
#[derive(Clone, PartialEq)]
pub struct Layout {
    pub calculator: &'static Calculator,
    pub form: FormOptions,
    pub panels: Vec<Panel>,
    /// The address of the full page.
    pub page: String,
}

/// Something that a widget can show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Panel {
    Inputs,
    Sketch,
    Result,
    Checks,
    Size,
    Explanation,
    Sweep,
    Tools,
    Formulas,
    Working,
}

/// Where a panel stands in a wide frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Place {
    Left,
    Right,
    Below,
}

impl Panel {
    /// Every panel, in the order in which they stand.
    pub const ALL: [Self; 10] = [
        Self::Inputs,
        Self::Sketch,
        Self::Result,
        Self::Checks,
        Self::Size,
        Self::Explanation,
        Self::Sweep,
        Self::Tools,
        Self::Formulas,
        Self::Working,
    ];
    /// Those that show unless an attribute chooses.
    pub const USUAL: [Self; 3] = [Self::Inputs, Self::Result, Self::Explanation];

    /// Its name in the attribute.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Inputs => "inputs",
            Self::Sketch => "sketch",
            Self::Result => "result",
            Self::Checks => "checks",
            Self::Size => "size",
            Self::Explanation => "explanation",
            Self::Sweep => "sweep",
            Self::Tools => "tools",
            Self::Formulas => "formulas",
            Self::Working => "working",
        }
    }

    /// Whether a calculator has it.
    pub fn suits(self, calculator: &Calculator) -> bool {
        match self {
            Self::Checks => calculator.takes_demand(),
            Self::Size => !calculator.checks.searches.is_empty(),
            Self::Tools => calculator.name == "fracture",
            _ => true,
        }
    }

    const fn place(self) -> Place {
        match self {
            Self::Inputs | Self::Sketch => Place::Left,
            Self::Result | Self::Checks | Self::Size | Self::Explanation => Place::Right,
            Self::Sweep | Self::Tools | Self::Formulas | Self::Working => Place::Below,
        }
    }
}

impl Layout {
    /// Whether the reader has a way to change the demand or the input called `name`.
    pub fn lets_reader_change(&self, name: &str) -> bool {
        let through: &[Panel] =
            if name == "demand" { &[Panel::Result] } else { &[Panel::Inputs, Panel::Size] };
        through.iter().any(|panel| self.panels.contains(panel)) && !self.withheld().contains(&name)
    }

    /// The inputs that are locked or hidden.
    fn withheld(&self) -> Vec<&'static str> {
        [&self.form.locked[..], &self.form.hidden].concat()
    }

    fn has_panel_at(&self, place: Place) -> bool {
        self.panels.iter().any(|panel| panel.place() == place)
    }
}

#[component]
pub fn Frame(calculation: Calculation, layout: Layout) -> impl IntoView {
    let column = |place: Place| {
        let panels = layout.panels.iter().filter(|panel| panel.place() == place);
        let panels = list(panels.map(|&panel| panel_view(panel, calculation, &layout)));
        view! { <div class="column">{panels}</div> }
    };
    let has_both = layout.has_panel_at(Place::Left) && layout.has_panel_at(Place::Right);
    let has_result = layout.panels.contains(&Panel::Result);
    let (title, page) = (layout.calculator.title, layout.page.clone());
    let link = move || format!("{page}{}", calculation.draft.read().link(""));
    view! {
        <div class="frame" part="frame" role="group" aria-label=title>
            <div class="frame-head">
                <p class="frame-title" part="title">{title}</p>
                <a part="link" href=link target="_blank" rel="noopener">"Open in Bondline"</a>
            </div>
            <div class="columns" class:two=has_both>
                {column(Place::Left)}
                {column(Place::Right)}
            </div>
            {column(Place::Below)}
            {(!has_result).then(|| view! { <Cautions calculation /> })}
        </div>
    }
}

fn panel_view(panel: Panel, calculation: Calculation, layout: &Layout) -> AnyView {
    let options = layout.form.clone();
    let names_demand = |names: &[&str]| {
        let inputs = &untrack(|| calculation.calculator()).checks.demand_inputs;
        names.iter().any(|name| *name == "demand" || inputs.contains(name))
    };
    match panel {
        Panel::Inputs => {
            view! { <div class="card" part="card">{form(calculation, options)}</div> }.into_any()
        }
        Panel::Sketch => view! {
            <div class="card" part="card"><Sketch calculation /></div>
            <Drawings calculation />
        }
        .into_any(),
        Panel::Result if names_demand(&options.hidden) => {
            view! { <ResultCard calculation><Verdict calculation /></ResultCard> }.into_any()
        }
        Panel::Result => {
            let locked = names_demand(&options.locked);
            view! { <ResultCard calculation><DemandCheck calculation locked /></ResultCard> }
                .into_any()
        }
        Panel::Checks => view! { <ModeTable calculation /> }.into_any(),
        Panel::Explanation => waterfall(calculation),
        _ => on_demand(
            (panel, calculation, StoredValue::new(layout.withheld())),
            || from_part!(panels, further_panel => fn(Further) -> AnyView),
        ),
    }
}

/// A panel, its calculation, and the inputs that the reader may not change.
type Further = (Panel, Calculation, StoredValue<Vec<&'static str>>);

/// A panel that is not usually shown. Code that is only reached from here loads on demand.
fn further_panel((panel, calculation, withheld): Further) -> AnyView {
    match panel {
        Panel::Size => view! { <SizePanel calculation withheld=withheld.get_value() /> }.into_any(),
        Panel::Sweep => view! { <Sweep calculation /> }.into_any(),
        Panel::Tools => tools::fracture(calculation),
        Panel::Formulas => view! { <Formulas calculation /> }.into_any(),
        _ => view! { <Working calculation /> }.into_any(),
    }
}

/// The verdict on a demand that has no field, with that demand.
#[component]
fn Verdict(calculation: Calculation) -> impl IntoView {
    calculation.of_answer(|answer @ Answer { assessment, .. }, shown| {
        if assessment.demand.is_none() {
            return ().into_any();
        }
        view! {
            <div class="check" part="check">
                <p class="demand">{demand_in_words(answer, shown)}</p>
                <div class="outcome">{verdict_of(assessment)}</div>
                {beside_verdict(assessment, shown)}
            </div>
        }
        .into_any()
    })
}

/// The verdict, the evidence and the warnings, which no choice of panels may take from the reader.
#[component]
fn Cautions(calculation: Calculation) -> impl IntoView {
    let warnings = calculation.of_answer(|Answer { assessment, .. }, shown| {
        let warnings = assessment.other_warnings();
        let warnings = warnings.map(|it| paragraph("message warning", &shown.words(&it.message)));
        list(warnings.chain([note(assessment.prediction.evidence.meaning())]))
    });
    view! { <Verdict calculation /> {warnings} }
}
