//! The cores and pull-off tests that cases take their strengths from.

use bondline::number::significant;
use bondline::site_data::results_in;
use bondline::units::{System, Unit};
use bondline_cases::SiteArea;
use leptos::prelude::*;

use crate::elements::{Card, paragraph};
use crate::page::site_findings::{CoreFindings, PullOffFindings};

/// Each area's results as they were entered, and what follows from them.
#[component]
pub fn SiteData(areas: Vec<SiteArea>, units: System) -> impl IntoView {
    let card = move |area: SiteArea| {
        let cores = results("Cores", &area.core_list, area.unit(), units);
        let pull_offs = results("Pull-off tests", &area.pull_off_list, area.unit(), units);
        let (heading, for_cores) = (format!("Site data: {}", area.name), area.clone());
        view! {
            <Card part="site-data" heading>
                {cores}
                <CoreFindings area=for_cores units on_paper=true />
                {pull_offs}
                <PullOffFindings area units />
            </Card>
        }
    };
    areas.into_iter().map(card).collect_view()
}

/// A list as it was `entered` in its unit, and then in the report's if that is another.
fn results(noun: &str, list: &str, entered: Unit, units: System) -> AnyView {
    if list.trim().is_empty() {
        return ().into_any();
    }
    let typed = list.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut words = format!("{noun}, in {}: {typed}", entered.symbol());
    let unit = Unit::Megapascals.in_system(units);
    if let Some(values) = results_in(list, entered, unit).filter(|_| unit != entered) {
        let values: Vec<String> = values.into_iter().map(|it| significant(it, 4)).collect();
        words += &format!(". In {}: {}", unit.symbol(), values.join(" "));
    }
    paragraph("", &words)
}
