//! The title block, and the line that names the job at the foot of every page.

use bondline_cases::Project;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::browser;
use crate::page::state::PageState;

/// The property of the document that the margin of each printed page shows.
const FOOT: &str = "--page-foot";

#[component]
pub fn TitleBlock(state: PageState, title: Signal<String>) -> impl IntoView {
    let project = Memo::new(move |_| state.project());
    Effect::new(move || set_page_foot(&page_foot(&project.read())));
    on_cleanup(|| set_page_foot(""));
    let logo = move || {
        let address = project.read().logo.as_ref()?.data_url().to_owned();
        Some(view! { <img class="logo" src=address alt="Logo" /> })
    };
    let facts = move || {
        let Project { name, client, job_number, revision, author, checker, .. } = project.get();
        let facts = [
            ("Project", name),
            ("Client", client),
            ("Job number", job_number),
            ("Revision", revision),
            ("Date", browser::date(js_sys::Date::now())),
            ("Author", author),
            ("Signed", String::new()),
            ("Checker", checker),
            ("Signed", String::new()),
        ];
        facts.map(|(name, words)| view! { <div><dt>{name}</dt><dd>{words}</dd></div> })
    };
    view! {
        <header class="title-block">
            <div class="title">
                <h2>{title}</h2>
                {logo}
            </div>
            <dl>{facts}</dl>
        </header>
    }
}

fn page_foot(project: &Project) -> String {
    let parts = [("", &project.name), ("Job ", &project.job_number), ("Rev. ", &project.revision)];
    let given = parts.iter().filter(|(_, words)| !words.trim().is_empty());
    given.map(|(name, words)| format!("{name}{words}")).collect::<Vec<_>>().join(" · ")
}

fn set_page_foot(words: &str) {
    // Every character is escaped, so that a user's text cannot end the style's string.
    let escaped: String = words.chars().map(|it| format!("\\{:06x}", u32::from(it))).collect();
    if let Some(root) = document().document_element() {
        let style = HtmlElement::style(root.unchecked_ref());
        _ = style.set_property(FOOT, &format!("\"{escaped}\""));
    }
}
