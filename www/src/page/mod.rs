//! The full page: the components, with the address, the projects and the views that only it has.

mod address;
mod case_bar;
mod case_details;
mod compare;
mod header;
mod icon;
mod methods;
mod notices;
mod pane;
mod project;
mod project_file;
mod reminder;
mod report;
mod share;
mod site_findings;
mod state;
mod title_block;
pub mod understand;
mod view;
mod workspace;

use bondline::calculators;
use bondline_cases::Library;
use leptos::prelude::*;

use crate::browser::Device;
use crate::declarations;
use crate::elements::{keyed, note};
use crate::on_demand::NotLoaded;
use case_bar::{CaseBar, Tabs};
use header::Header;
use notices::Notices;
use state::PageState;
use workspace::Workspace;

const FOOTNOTE: &str = concat!(
    "Bondline ",
    env!("CARGO_PKG_VERSION"),
    " calculates on this device, and nothing that you enter leaves it. It supports an engineer's ",
    "judgement and does not replace it."
);

/// Fetches the calculators that the page opens with, and shows it.
pub(crate) async fn start() -> Result<(), NotLoaded> {
    // The editor begins at the first calculator's example, and takes up any stored work.
    declarations::load(calculators::LISTED[0].0.into()).await?;
    if Library::has_records(&Device) {
        declarations::load_all().await?;
    }
    address::load_calculator(address::first()).await?;
    leptos::mount::mount_to_body(Page);
    Ok(())
}

/// The whole page, mounted in `<body>`.
#[component]
pub fn Page() -> impl IntoView {
    provide_context(crate::charts::ChartDownloads);
    let state = PageState::start();
    address::follow(state);
    crate::own_data::start(state.calculation);
    let calculator = Memo::new(move |_| state.calculation.shown.get().calculator.name);
    view! {
        <Header calculation=state.calculation />
        <main data-view=move || state.view.get().name()>
            <CaseBar state />
            <Tabs state />
            <Notices state />
            {keyed(calculator, move || view! { <Workspace state /> }.into_any())}
        </main>
        <footer>
            <a class="guide-link" href="guide.html">"Guide"</a>
            {note(FOOTNOTE)}
        </footer>
    }
}
