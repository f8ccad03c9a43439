//! What stands above every view: the calculators, the settings, the case's name and the tabs.

use bondline::calculators;
use bondline::units::System;
use bondline_cases::Store;
use leptos::html::Nav;
use leptos::prelude::*;

use super::state::PageState;
use super::views::View;
use crate::browser::{Device, listen};
use crate::components::{TextField, keyed, list, select, text};
use crate::offline::OfflineStatus;

const THEME_KEY: &str = "bondline.theme";

pub fn top_bar(state: PageState) -> AnyView {
    let calculation = state.calculation;
    let current = text(move || calculation.shown.get().calculator.name.into());
    let links = calculators::all().into_iter().map(|calculator| {
        let href = text(move || format!("#/{}", calculator.name));
        link(calculator.title, href, move || *current.read() == calculator.name)
    });
    let titles =
        calculators::all().into_iter().map(|it| (it.name.into(), it.title.into())).collect();
    let units =
        text(move || if calculation.shown.get().units == System::Us { "us" } else { "si" }.into());
    let set_units = move |name: String| {
        calculation.edit(|draft| draft.units = if name == "us" { System::Us } else { System::Si });
    };
    view! {
        <header class="top">
            <span class="brand">{icon("M4 12h11v7H4zM6 8h13m-3-3 3 3-3 3")} <span>"Bondline"</span></span>
            <nav aria-label="Calculators">
                {list(links)}
                {select("calculator", "Calculator", titles, current, |name| _ = location().set_hash(&format!("/{name}")))}
            </nav>
            {select("units", "Units", vec![("si".into(), "SI".into()), ("us".into(), "US".into())], units, set_units)}
            {theme_switch()}
        </header>
    }
    .into_any()
}

/// Switches to the other of light and dark. Coming back to the device's own scheme follows the device again.
fn theme_switch() -> AnyView {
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
        let dark = window()
            .match_media("(prefers-color-scheme: dark)")
            .ok()
            .flatten()
            .is_some_and(|it| it.matches());
        let other = if dark { "light" } else { "dark" };
        theme.set(if *theme.read_untracked() == other { String::new() } else { other.into() });
        _ = Device.put(THEME_KEY, Some(&theme.read_untracked()));
    };
    let path = "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zv16M12 8h6.5M12 12h8M12 16h6.5";
    icon_button("Light or dark", path, text(|| "false".into()), Box::new(switch))
}

pub fn case_bar(state: PageState) -> AnyView {
    let name = text(move || state.saved().map(|case| case.name).unwrap_or_default());
    let rename = move |name: String| state.save(&|case| case.name.clone_from(&name));
    let status = text(move || match (state.saved(), state.library.read().failure) {
        (_, Some(_)) => "Not saved".into(),
        (Some(_), None) => format!("Saved in {}", state.project().name),
        (None, None) => "Saves as you type".into(),
    });
    let step = |label, path, back| {
        let disabled = text(move || (!state.undo.read().can_step(back)).to_string());
        icon_button(label, path, disabled, Box::new(move || state.step(back)))
    };
    view! {
        <div class="case-bar">
            <h1>{text(move || state.calculation.shown.get().calculator.title.into())}</h1>
            <div class="case-name">
                <TextField name="case" label="Case name" placeholder="Name this case" value=name on_input=rename />
                {step("Undo", "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3", true)}
                {step("Redo", "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3", false)}
            </div>
            <div class="status">
                <span class="saved">{status}</span>
                <OfflineStatus />
            </div>
            <nav class="actions" aria-label="This case">{view_links(state, true)}</nav>
        </div>
    }
    .into_any()
}

pub fn tabs(state: PageState) -> AnyView {
    let element = NodeRef::<Nav>::new();
    Effect::new(move || {
        // On a narrow screen the row scrolls, so bring the open tab towards its middle.
        let (view, calculator) = (state.view.get(), state.calculation.shown.get().calculator);
        let tabs = View::ALL
            .into_iter()
            .filter(|tab| tab.title(calculator).is_some() && !View::ACTIONS.contains(tab));
        let tabs: Vec<View> = tabs.collect();
        if let Some((row, place)) = element.get().zip(tabs.iter().position(|tab| *tab == view)) {
            let middle = row.scroll_width() * (2 * place as i32 + 1) / (2 * tabs.len() as i32);
            row.set_scroll_left(middle - row.client_width() / 2);
        }
    });
    view! { <nav class="tabs" aria-label="Views" node_ref=element>{view_links(state, false)}</nav> }
        .into_any()
}

fn view_links(state: PageState, actions: bool) -> AnyView {
    keyed(text(move || state.calculation.shown.get().calculator.name.into()), move || {
        let views = View::ALL.into_iter().filter(|view| View::ACTIONS.contains(view) == actions);
        list(views.filter_map(|view| {
            let href = text(move || state.calculation.draft.read().link(view.name()));
            Some(link(view.title(state.calculation.calculator())?, href, move || {
                state.view.get() == view
            }))
        }))
    })
}

fn link(
    title: &'static str,
    href: Memo<String>,
    is_current: impl Fn() -> bool + Send + Sync + 'static,
) -> AnyView {
    let current = text(move || if is_current() { "page" } else { "false" }.into());
    view! { <a href=href aria-current=current>{title}</a> }.into_any()
}

fn icon(path: &'static str) -> AnyView {
    let markup = format!(r#"<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{path}"/></svg>"#);
    view! { <span class="icon" inner_html=markup></span> }.into_any()
}

fn icon_button(
    label: &'static str,
    path: &'static str,
    disabled: Memo<String>,
    action: Box<dyn Fn()>,
) -> AnyView {
    view! {
        <button type="button" class="quiet" aria-label=label title=label aria-disabled=disabled on:click=move |_| action()>
            {icon(path)}
        </button>
    }
    .into_any()
}
