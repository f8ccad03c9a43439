//! The link to a case, and the snippets that embed it.

use leptos::html::Textarea;
use leptos::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::browser::address;
use crate::components::{Calculation, button, card, controls, list, live, note, paragraph, text};
use crate::widget::{Snippets, snippets};

pub fn share(calculation: Calculation) -> AnyView {
    let about = "The link holds the whole case. Whoever opens it gets a copy, and your saved case stays as it is.";
    let link = vec![note(about), copyable("link", "Link", text(move || lasting_link(calculation)))];
    let snippet = move |part: fn(Snippets) -> String| {
        text(move || {
            let (model, case) = (
                calculation.draft.read().base_model(&calculation.own_models.read()),
                calculation.case.get(),
            );
            let both = model.ok().zip(case.ok());
            both.map(|(model, case)| part(snippets(&model, calculation.shown.get().units, &case)))
                .unwrap_or_default()
        })
    };
    let (script, notes) = (snippet(|it| it.script), snippet(|it| it.notes.join(" ")));
    let cautions = live(move || {
        let tests = if calculation.draft.read().tests.is_empty() {
            ""
        } else {
            "Site tests are not embedded. "
        };
        let wrong = if script.read().is_empty() { "Mend the inputs first. " } else { "" };
        paragraph("message", &format!("{wrong}{tests}{}", notes.read()))
    });
    let embed = vec![
        note(
            "Paste one of these into a design guide for a live calculation that starts from this case.",
        ),
        cautions,
        copyable("script", "Script and element", script),
        copyable("iframe", "Frame, for sites that forbid scripts", snippet(|it| it.iframe)),
    ];
    list([card("link", "Link to this case", link), card("embed", "Embed", embed)])
}

/// The full address of the case, with the version of the model that answered.
pub fn lasting_link(calculation: Calculation) -> String {
    let version = calculation.model.get().map(|model| model.version()).unwrap_or_default();
    address(&calculation.draft.read().lasting_link(&version))
}

fn copyable(name: &'static str, label: &'static str, words: Memo<String>) -> AnyView {
    let (element, outcome) = (NodeRef::<Textarea>::new(), RwSignal::new(""));
    let copy = move || {
        element.get_untracked().inspect(|element| element.select());
        // A page that is not served securely has no clipboard.
        let clipboard = window().navigator().clipboard();
        let copying = (!clipboard.is_undefined())
            .then(|| JsFuture::from(clipboard.write_text(&words.read_untracked())));
        spawn_local(async move {
            let copied = if let Some(copying) = copying { copying.await.is_ok() } else { false };
            outcome.try_set(if copied {
                "Copied."
            } else {
                "It is selected: copy it with your keyboard or menu."
            });
        });
    };
    let status =
        view! { <span class="note" role="status">{text(move || outcome.get().into())}</span> }
            .into_any();
    view! {
        <label class="words">
            <span>{label}</span>
            <textarea name=name readonly rows="3" node_ref=element prop:value=words></textarea>
        </label>
        {controls(vec![button("", &format!("Copy {name}"), copy), status])}
    }
    .into_any()
}
