//! The full page.

use crate::offline::OfflineStatus;
use leptos::prelude::*;

/// The whole page, mounted in `<body>`.
#[component]
pub fn Page() -> impl IntoView {
    view! {
        <main>
            <h1>"Bondline"</h1>
            <OfflineStatus />
        </main>
    }
}
