//! Line icons, each one path on a square of 24.

use leptos::prelude::*;

/// An icon that is only decoration.
#[component]
pub fn Icon(path: &'static str) -> impl IntoView {
    let markup = format!(r#"<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{path}"/></svg>"#);
    view! { <span class="icon" inner_html=markup></span> }
}

/// A button that shows an icon in the place of its label.
#[component]
pub fn IconButton(
    label: &'static str,
    path: &'static str,
    #[prop(into, default = Signal::stored(true))] enabled: Signal<bool>,
    #[prop(into)] on_click: Callback<()>,
) -> impl IntoView {
    view! {
        <button
            type="button"
            class="quiet"
            aria-label=label
            title=label
            aria-disabled=move || (!enabled.get()).to_string()
            on:click=move |_| on_click.run(())
        >
            <Icon path />
        </button>
    }
}
