//! Small building blocks. They take and give erased types, so that each is compiled once.

use std::sync::Arc;

use leptos::html::Select;
use leptos::prelude::*;

/// A view that follows the signals that it reads.
pub fn live(view: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn erased(view: Box<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
        (move || view()).into_any()
    }
    erased(Box::new(view))
}

/// A text that follows the signals that it reads, and only wakes its readers when it changes.
pub fn text(text: impl Fn() -> String + Send + Sync + 'static) -> Memo<String> {
    fn erased(text: Box<dyn Fn() -> String + Send + Sync>) -> Memo<String> {
        Memo::new(move |_| text())
    }
    erased(Box::new(text))
}

/// A view that is built afresh, with new elements, when `key` changes and at no other time.
pub fn keyed<Key: Send + Sync + 'static>(
    key: Memo<Key>,
    view: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn erased(changes: Memo<u32>, view: Arc<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
        let children = move |_| untrack(|| view());
        view! { <For each=move || [changes.get()] key=u32::clone children /> }.into_any()
    }
    // A memo only knows that it has changed once it is read.
    let count = move |before: Option<&u32>| key.with(|_| before.map_or(0, |count| count + 1));
    erased(Memo::new(count), Arc::new(view))
}

/// Views side by side.
pub fn list(views: impl IntoIterator<Item = AnyView>) -> AnyView {
    views.into_iter().collect::<Vec<_>>().into_any()
}

/// A paragraph of a class, or nothing if there are no words.
pub fn paragraph(class: &'static str, words: &str) -> AnyView {
    if words.is_empty() {
        ().into_any()
    } else {
        view! { <p class=class>{words.to_owned()}</p> }.into_any()
    }
}

/// A quiet paragraph.
pub fn note(words: &str) -> AnyView {
    paragraph("note", words)
}

/// A panel with a heading.
#[component]
pub fn Card(
    /// Its class, and its part in a shadow root.
    part: &'static str,
    /// Its heading.
    #[prop(into)]
    heading: String,
    /// What stands under the heading.
    children: Children,
) -> impl IntoView {
    view! {
        <section class=format!("card {part}") part=format!("card {part}")>
            <h2>{heading}</h2>
            {children()}
        </section>
    }
}

/// A [`Card`] around views that are built already.
pub fn card(part: &'static str, heading: &str, body: Vec<AnyView>) -> AnyView {
    view! { <Card part heading>{body}</Card> }.into_any()
}

/// Controls in a row that wraps.
pub fn controls(controls: Vec<AnyView>) -> AnyView {
    view! { <div class="controls">{controls}</div> }.into_any()
}

/// Something that opens with a tap.
pub fn fold(summary: AnyView, open: bool, body: AnyView) -> AnyView {
    view! {
        <details class="fold" open=open>
            <summary>{summary}</summary>
            {body}
        </details>
    }
    .into_any()
}

/// A button. Its `class` may be `primary` or `quiet`.
pub fn button(class: &'static str, label: &str, action: impl Fn() + 'static) -> AnyView {
    fn erased(class: &'static str, label: String, action: Box<dyn Fn()>) -> AnyView {
        view! { <button type="button" class=class on:click=move |_| action()>{label}</button> }
            .into_any()
    }
    erased(class, label.into(), Box::new(action))
}

/// A form puts a list whose options have more characters than this under its label.
const FITS_BESIDE_LABEL: usize = 13;

/// One option of a [`select`]: its value, and its words.
pub type Choice = (String, String);

/// A drop-down list with a label. It shows `value`, and tells `choose` of each choice.
pub fn select(
    name: &'static str,
    label: &str,
    choices: Vec<Choice>,
    value: Memo<String>,
    choose: impl Fn(String) + 'static,
) -> AnyView {
    let list = bare_select(name, choices, value, false, Box::new(choose));
    view! { <label class="choice"><span>{label.to_owned()}</span>{list}</label> }.into_any()
}

/// A [`select`] without a label, for a form to put beside its own.
pub fn bare_select(
    name: &'static str,
    choices: Vec<Choice>,
    value: Memo<String>,
    locked: bool,
    choose: Box<dyn Fn(String)>,
) -> AnyView {
    let element = NodeRef::<Select>::new();
    let show = move || _ = element.get().map(|element| element.set_value(&value.get()));
    Effect::new(show);
    let change = move |event| {
        choose(event_target_value(&event));
        // A choice that changed nothing must not stay on show.
        _ = untrack(|| value.try_get().map(|_| show()));
    };
    let option = |(value, words): Choice| view! { <option value=value>{words}</option> }.into_any();
    let is_wide = choices.iter().any(|(_, words)| words.chars().count() > FITS_BESIDE_LABEL);
    let class = is_wide.then_some("wide");
    view! {
        <select
            name=name
            class=class
            part="input"
            node_ref=element
            disabled=locked
            on:change=change
        >
            {list(choices.into_iter().map(option))}
        </select>
    }
    .into_any()
}
