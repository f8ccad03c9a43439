//! The link to a case, and the snippets that embed it.

use leptos::html::Textarea;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Element;

use super::address::FIRST_LINK;
use super::project_file;
use super::state::PageState;
use crate::browser::{address, download, file_name, is_local_file};
use crate::components::Calculation;
use crate::elements::{Card, button, fold, list, live, note, paragraph, text};
use crate::widget::{Snippets, snippets};

const ABOUT_LINK: &str = "The link holds the whole case, without its name and note. Whoever opens \
                          it gets a copy, and your saved case stays as it is.";
const ABOUT_FILE: &str = "Bondline is running from a file on this device, which has no address \
                          that others can open. Send them a copy of it that opens at this case, \
                          or the link's end to put after the address of their own Bondline.";
const ABOUT_EMBED: &str = "Paste one of these into a design guide for a live calculation that \
                           starts from this case.";

/// The ways to pass the open case on.
#[component]
pub fn Share(state: PageState) -> impl IntoView {
    view! {
        <LinkCard state />
        <EmbedCard calculation=state.calculation />
    }
}

/// The link that reproduces the case, with the version of the model that answered. A page that
/// runs from a file has no address to pass on, so its link is only the part from the `#` on.
pub fn lasting_link(calculation: Calculation) -> String {
    let end = end_of_link(calculation);
    if is_local_file() { end } else { address(&end) }
}

fn end_of_link(calculation: Calculation) -> String {
    let version = calculation.checker.get().map(|checker| checker.version());
    calculation.draft.read().lasting_link(&version.unwrap_or_default())
}

#[component]
fn LinkCard(state: PageState) -> impl IntoView {
    let calculation = state.calculation;
    let missing = Memo::new(move |_| {
        let draft = calculation.draft.read();
        if draft.has_own_model() {
            "This case uses a model of your own, and no link carries a model. Without it the \
             receiver gets no result, so send the project file, which does."
        } else if draft.link_omits_a_table() {
            "A table in Tools is too long for a link. The project file carries it."
        } else {
            ""
        }
    });
    let export = move || {
        state.change(|editor| editor.save());
        project_file::export(state);
    };
    let save_page = move || {
        let (name, link) = untrack(|| (state.case().name, end_of_link(calculation)));
        if let Some(page) = page_opening_at(&link) {
            download(&file_name(&name, "html"), page.as_bytes());
        }
    };
    let from_file = is_local_file().then(|| {
        list([note(ABOUT_FILE), button("primary", "Save a copy with this case", save_page)])
    });
    view! {
        <Card part="link" heading="Link to this case">
            {note(ABOUT_LINK)}
            <Show when=move || !missing.read().is_empty()>
                <div class="message notice warning">
                    <p>{missing}</p>
                    {button("", "Export project", export)}
                </div>
            </Show>
            {from_file}
            <Copyable name="link" label="Link" words=text(move || lasting_link(calculation)) />
        </Card>
    }
}

/// The single file as it was before it started, made to open at `link`.
fn page_opening_at(link: &str) -> Option<String> {
    let copy = document().document_element()?.clone_node_with_deep(true).ok()?;
    let root: Element = copy.unchecked_into();
    while let Some(drawn) = root.query_selector("body > :is(header, main, footer)").ok()? {
        drawn.remove();
    }
    let loading = r#"<p id="boot" role="status">Loading Bondline…</p>"#;
    root.query_selector("body").ok()??.insert_adjacent_html("afterbegin", loading).ok()?;
    root.remove_attribute("data-theme").ok()?;
    root.set_attribute(FIRST_LINK, link).ok()?;
    Some(format!("<!doctype html>\n{}", root.outer_html()))
}

#[component]
fn EmbedCard(calculation: Calculation) -> impl IntoView {
    let locked = RwSignal::new(Vec::new());
    let made = Memo::new(move |_| {
        let draft = calculation.draft.read();
        let model = draft.base_model(&calculation.own_models.read())?;
        snippets(&draft, &model, &locked.read())
    });
    let part =
        move |part: fn(Snippets) -> String| text(move || made.get().map(part).unwrap_or_default());
    let cautions = live(move || match made.get() {
        Ok(Snippets { notes, .. }) => paragraph("message", &notes.join(" ")),
        Err(error) => paragraph("message", &format!("Mend the case first. {error}")),
    });
    let ticks = view! { <LockTicks calculation locked /> }.into_any();
    view! {
        <Card part="embed" heading="Embed">
            {note(ABOUT_EMBED)}
            {cautions}
            {fold("Lock inputs, so that readers cannot change them".into_any(), false, ticks)}
            <Copyable name="script" label="Script and element" words=part(|it| it.script) />
            <Copyable
                name="iframe"
                label="Frame, for sites that forbid scripts"
                words=part(|it| it.iframe)
            />
        </Card>
    }
}

/// A box to tick for each input.
#[component]
fn LockTicks(calculation: Calculation, locked: RwSignal<Vec<&'static str>>) -> impl IntoView {
    let tick = move |(name, label): (&'static str, &'static str)| {
        let toggle = move |event| {
            let mut locked = locked.write();
            locked.retain(|known| *known != name);
            locked.extend(event_target_checked(&event).then_some(name));
        };
        view! {
            <label class="tick">
                <input type="checkbox" name=format!("lock_{name}") on:change=toggle />
                <span>{label}</span>
            </label>
        }
        .into_any()
    };
    let calculator = calculation.calculator();
    let inputs = calculator.inputs.iter().map(|input| (input.name, input.label));
    let demand = calculator.takes_demand().then_some(("demand", "Design demand"));
    view! { <div class="lock-ticks">{list(inputs.chain(demand).map(tick))}</div> }
}

/// A text to copy, with its button.
#[component]
fn Copyable(name: &'static str, label: &'static str, words: Memo<String>) -> impl IntoView {
    let element = NodeRef::<Textarea>::new();
    let outcome = RwSignal::new("");
    let copy = move || {
        element.get_untracked().inspect(|element| element.select());
        // A page that is not served securely has no clipboard.
        let clipboard = window().navigator().clipboard();
        let copying = (!clipboard.is_undefined())
            .then(|| JsFuture::from(clipboard.write_text(&words.read_untracked())));
        spawn_local(async move {
            let copied = if let Some(copying) = copying { copying.await.is_ok() } else { false };
            let by_hand = "It is selected: copy it with your keyboard or menu.";
            outcome.try_set(if copied { "Copied." } else { by_hand });
        });
    };
    view! {
        <label class="words">
            <span>{label}</span>
            <textarea name=name readonly rows="3" node_ref=element prop:value=words></textarea>
        </label>
        <div class="controls">
            {button("", &format!("Copy {name}"), copy)}
            <span class="note" role="status">{outcome}</span>
        </div>
    }
}
