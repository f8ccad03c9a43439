//! The cores and pull-off tests that cases take their strengths from.

use bondline::units::System;
use bondline_cases::SiteArea;
use leptos::prelude::*;

use crate::elements::{Card, paragraph};
use crate::page::site_findings::{CoreFindings, PullOffFindings};

/// Each area's results as they were entered, and what follows from them.
#[component]
pub fn SiteData(areas: Vec<SiteArea>, units: System) -> impl IntoView {
    let card = move |area: SiteArea| {
        let entered = |noun: &str, list: &str| match list.trim() {
            "" => ().into_any(),
            list => {
                let list = list.split_whitespace().collect::<Vec<_>>().join(" ");
                paragraph("", &format!("{noun}, in {}: {list}", area.unit().symbol()))
            }
        };
        let cores = entered("Cores", &area.core_list);
        let pull_offs = entered("Pull-off tests", &area.pull_off_list);
        let (heading, for_cores) = (format!("Site data: {}", area.name), area.clone());
        view! {
            <Card part="site-data" heading>
                {cores}
                <CoreFindings area=for_cores units unfolded=true />
                {pull_offs}
                <PullOffFindings area units />
            </Card>
        }
    };
    areas.into_iter().map(card).collect_view()
}
