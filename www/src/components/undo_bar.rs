//! The offer to take a deletion back.

use leptos::prelude::*;

use super::guarded_button;

/// Says what was deleted. It stays at the foot of the screen, however far the page is scrolled.
#[component]
pub fn UndoBar(
    /// What was deleted, in a sentence.
    words: String,
    /// What its button says.
    #[prop(default = "Undo deletion")]
    label: &'static str,
    /// Brings it back.
    #[prop(into)]
    on_undo: Callback<()>,
    /// Lets it go.
    #[prop(into)]
    on_dismiss: Callback<()>,
) -> impl IntoView {
    view! {
        <div class="message notice undo-bar">
            <p>{words}</p>
            {guarded_button("primary", label, move || on_undo.run(()))}
            {guarded_button("quiet", "Dismiss", move || on_dismiss.run(()))}
        </div>
    }
}
