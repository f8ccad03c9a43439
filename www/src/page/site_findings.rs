//! What an area's cores and pull-off tests give, for the Projects view and the report.

use bondline::rounding;
use bondline::site_data::{Cores, Finding, Series};
use bondline::units::{System, Unit};
use bondline_cases::SiteArea;
use leptos::prelude::*;

use crate::components::Steps;
use crate::elements::{Table, fold, grid, list, note, paragraph};

/// The statistics of an area's cores, the strength by each rule, and the working.
#[component]
pub fn CoreFindings(
    area: SiteArea,
    units: System,
    /// Whether the working stands open, with nothing to fold it.
    #[prop(optional)]
    on_paper: bool,
) -> impl IntoView {
    let cores = match area.cores() {
        None => return ().into_any(),
        Some(Err(error)) => return paragraph("message refusal", &error.to_string()),
        Some(Ok(cores)) => cores,
    };
    let Cores { series, characteristic, equivalent, for_eurocode, for_aci, warning, .. } = &cores;
    let row = |label: &'static str, finding: &Finding| {
        let source = format!("{} ({})", finding.source, finding.status.label());
        let name = view! { {label} <small>{source}</small> }.into_any();
        vec![name, stress(finding.value, units, rounding::down).into_any()]
    };
    let rows = vec![
        row("Characteristic strength in situ", characteristic),
        row("Equivalent specified strength", equivalent),
        row("Concrete strength for Eurocode cases", for_eurocode),
        row("Concrete strength for ACI cases", for_aci),
    ];
    let why = "A check takes the mean strength, and its code's strength as 8 MPa less. The mean is \
               lowered until that is within each rule, and never raised.";
    let lines = cores.working(for_aci);
    let in_si = " The steps are in SI units, and each result is converted back.";
    let why = units.reword(why) + if units == System::Us { in_si } else { "" };
    let working = view! { {note(&why)} <Steps lines units /> }.into_any();
    list([
        statistics("Cores", series, units),
        paragraph("message warning", warning.unwrap_or_default()),
        grid("Strength from cores", &["Rule".into(), "Strength".into()], rows),
        if on_paper { working } else { fold("Working".into_any(), false, working) },
    ])
}

/// The statistics of an area's pull-off tests, beside the minima that rules ask of them.
#[component]
pub fn PullOffFindings(area: SiteArea, units: System) -> impl IntoView {
    let tests = match area.pull_offs() {
        None => return ().into_any(),
        Some(Err(error)) => return paragraph("message refusal", &error.to_string()),
        Some(Ok(tests)) => tests,
    };
    let rows = tests.minima().map(|minimum| {
        let required = stress(minimum.required, units, rounding::nearest);
        let rule = format!("{} at least {required}", minimum.statistic);
        let source = format!("{} ({})", minimum.source, minimum.status.label());
        let outcome = if minimum.is_met() { "Met" } else { "Not met" };
        vec![view! { {rule} <small>{source}</small> }.into_any(), outcome.into_any()]
    });
    let [eurocode, aci] =
        [tests.for_eurocode(), tests.for_aci()].map(|it| stress(it, units, rounding::down));
    list([
        statistics("Tests", &tests.series, units),
        grid("Pull-off minima", &["Rule".into(), "Outcome".into()], rows.into()),
        note(&format!("Eurocode cases take {eurocode}, and ACI cases {aci}.")),
    ])
}

fn statistics(noun: &str, series: &Series, units: System) -> AnyView {
    let mut table = Table::new(&[noun, "Mean", "Deviation", "Variation", "Lowest"]);
    table.push([
        series.count.to_string(),
        stress(series.mean, units, rounding::nearest),
        stress(series.deviation, units, rounding::nearest),
        format!("{:.1}\u{a0}%", 100.0 * series.variation()),
        stress(series.lowest, units, rounding::down),
    ]);
    table.view(noun)
}

fn stress(megapascals: f64, units: System, round: fn(f64) -> String) -> String {
    let unit = Unit::Megapascals.in_system(units);
    let value = Unit::Megapascals.convert(megapascals, unit).unwrap_or(megapascals);
    format!("{}\u{a0}{}", round(value), unit.symbol())
}
