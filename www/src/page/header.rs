//! The bar at the top: the calculators by job, the guide, the units and the theme.

use bondline::calculator::Job;
use bondline::calculators;
use bondline::units::System;
use bondline_cases::Store;
use leptos::prelude::*;

use super::icon::{Icon, IconButton};
use crate::browser::{Device, listen};
use crate::components::Calculation;
use crate::elements::{list, select, text};

const THEME_KEY: &str = "bondline.theme";
const JOBS: [(Job, &str); 4] = [
    (Job::Member, "Strengthen a beam"),
    (Job::Joint, "Anchor FRP"),
    (Job::Corrosion, "Assess corrosion"),
    (Job::Material, "Model concrete"),
];

/// The bar at the top of the page.
#[component]
pub fn Header(calculation: Calculation) -> impl IntoView {
    let current = Memo::new(move |_| calculation.shown.get().calculator.name);
    view! {
        <header class="top">
            <span class="brand">
                <Icon path="M4 12h11v7H4zM6 8h13m-3-3 3 3-3 3" />
                <span>"Bondline"</span>
            </span>
            <nav aria-label="Calculators">
                <CalculatorLinks current />
                <CalculatorList current />
            </nav>
            <a class="guide-link" href="guide.html">"Guide"</a>
            <UnitsSwitch calculation />
            <ThemeSwitch />
        </header>
    }
}

/// A calculator, which may not have been fetched yet.
#[derive(Clone, Copy)]
struct Listed {
    name: &'static str,
    title: &'static str,
}

/// The title of each job, with its calculators.
fn by_job() -> impl Iterator<Item = (&'static str, Vec<Listed>)> {
    let groups = JOBS.into_iter().map(|(job, title)| {
        let members = calculators::LISTED.iter().filter(|(.., its_job)| *its_job == job);
        (title, members.map(|&(name, title, _)| Listed { name, title }).collect::<Vec<_>>())
    });
    groups.filter(|(_, members)| !members.is_empty())
}

/// The calculators side by side, for a wide screen.
#[component]
fn CalculatorLinks(current: Memo<&'static str>) -> impl IntoView {
    let link = move |calculator: Listed| {
        let is_current = move || if current.get() == calculator.name { "page" } else { "false" };
        let href = format!("#/{}", calculator.name);
        view! { <a href=href aria-current=is_current>{calculator.title}</a> }.into_any()
    };
    list(by_job().map(|(title, members)| {
        view! {
            <div class="job" role="group" aria-label=title>
                <span aria-hidden="true">{title}</span>
                {list(members.into_iter().map(link))}
            </div>
        }
        .into_any()
    }))
}

/// The calculators as a drop-down list, for a narrow screen.
#[component]
fn CalculatorList(current: Memo<&'static str>) -> impl IntoView {
    let option = move |calculator: Listed| {
        let is_current = move || current.get() == calculator.name;
        view! { <option value=calculator.name prop:selected=is_current>{calculator.title}</option> }
            .into_any()
    };
    let groups = by_job().map(|(title, members)| {
        view! { <optgroup label=title>{list(members.into_iter().map(option))}</optgroup> }
            .into_any()
    });
    let groups = list(groups);
    let choose = |event| _ = location().set_hash(&format!("/{}", event_target_value(&event)));
    view! {
        <label class="choice">
            <span>"Calculator"</span>
            <select name="calculator" on:change=choose>{groups}</select>
        </label>
    }
}

#[component]
fn UnitsSwitch(calculation: Calculation) -> impl IntoView {
    let choices = vec![("si".into(), "SI".into()), ("us".into(), "US".into())];
    let units = text(move || match calculation.shown.get().units {
        System::Si => "si".into(),
        System::Us => "us".into(),
    });
    select("units", "Units", choices, units, move |name| {
        calculation.edit(|draft| draft.units = if name == "us" { System::Us } else { System::Si });
    })
}

/// Switches to the other of light and dark. Coming back to the device's own scheme follows the
/// device again.
#[component]
fn ThemeSwitch() -> impl IntoView {
    let theme = RwSignal::new(Device.get(THEME_KEY).unwrap_or_default());
    // Paper is light, and a canvas does not follow the style sheet by itself.
    let printing = RwSignal::new(false);
    listen("beforeprint", move |_| printing.set(true));
    listen("afterprint", move |_| printing.set(false));
    Effect::new(move || {
        let theme = if printing.get() { "light".into() } else { theme.get() };
        _ = document().document_element().map(|root| root.set_attribute("data-theme", &theme));
        crate::charts::repaint();
    });
    let switch = move || {
        let query = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
        let other = if query.is_some_and(|dark| dark.matches()) { "light" } else { "dark" };
        theme.set(if *theme.read_untracked() == other { String::new() } else { other.into() });
        _ = Device.put(THEME_KEY, Some(&theme.read_untracked()));
    };
    let path = "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zv16M12 8h6.5M12 12h8M12 16h6.5";
    view! { <IconButton label="Light or dark" path on_click=switch /> }
}
