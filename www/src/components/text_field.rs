//! Fields for words. Like a number's, their text is never rewritten under the cursor.

use leptos::html;
use leptos::prelude::*;

/// One line of words under a label.
#[component]
pub fn TextField(
    /// The field's name.
    name: &'static str,
    /// What stands above it.
    label: &'static str,
    /// What shows while it is empty.
    #[prop(optional)]
    placeholder: &'static str,
    /// The words.
    value: Memo<String>,
    /// Hears the words after each keystroke.
    #[prop(into)]
    on_input: Callback<(String,)>,
) -> impl IntoView {
    let element = NodeRef::<html::Input>::new();
    Effect::new(move || {
        let value = value.get();
        if let Some(element) = element.get().filter(|element| element.value() != value) {
            element.set_value(&value);
        }
    });
    view! {
        <label class="words">
            <span>{label}</span>
            <input
                type="text"
                name=name
                maxlength="120"
                autocomplete="off"
                placeholder=placeholder
                node_ref=element
                on:input=move |event| on_input.run((event_target_value(&event),))
            />
        </label>
    }
}

/// A few lines of words under a label.
#[component]
pub fn TextArea(
    /// The field's name.
    name: &'static str,
    /// What stands above it.
    #[prop(into)]
    label: Signal<String>,
    /// The words.
    value: Memo<String>,
    /// Hears the words after each keystroke.
    #[prop(into)]
    on_input: Callback<(String,)>,
) -> impl IntoView {
    let element = NodeRef::<html::Textarea>::new();
    Effect::new(move || {
        let value = value.get();
        if let Some(element) = element.get().filter(|element| element.value() != value) {
            element.set_value(&value);
        }
    });
    view! {
        <label class="words">
            <span>{label}</span>
            <textarea
                name=name
                rows="3"
                maxlength="4000"
                node_ref=element
                on:input=move |event| on_input.run((event_target_value(&event),))
            ></textarea>
        </label>
    }
}
