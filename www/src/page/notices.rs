//! What the page must say about keeping a case: nothing is lost or changed in silence.

use bondline::number::quoted;
use bondline_cases::{Notice, Outcome, StoreFailure};
use leptos::prelude::*;

use super::project_file;
use super::state::PageState;
use crate::components::UndoBar;
use crate::elements::{Shown, button, keyed, list};

/// The standing warnings, the messages, and the offer to undo the last deletion.
#[component]
pub fn Notices(state: PageState) -> impl IntoView {
    let trouble = Memo::new(move |_| storage_trouble(state));
    let export = move || project_file::export(state);
    let change = Memo::new(move |_| changed_answer(state));
    let accept = move || state.change(|editor| editor.accept_answer());

    let posted = Memo::new(move |_| state.read(|editor| editor.notices().to_vec()));
    let messages = move || posted.get().into_iter().filter(|notice| !notice.can_be_undone());
    let message = move |notice: Notice| {
        let dismiss = move || state.change(|editor| editor.dismiss(&notice.id));
        view! {
            <div class="message notice">
                <p>{notice.words}</p>
                {button("quiet", "Dismiss", dismiss)}
            </div>
        }
    };

    let deletion = Memo::new(move |_| posted.get().into_iter().rfind(Notice::can_be_undone));
    let undo_bar = move |notice: Notice| {
        let label = if notice.is_of_values() { "Undo this change" } else { "Undo deletion" };
        let (id, words) = (StoredValue::new(notice.id), notice.words);
        let undo = move || state.change(|editor| editor.undo_deletion(&id.get_value()));
        let dismiss = move || state.change(|editor| editor.dismiss(&id.get_value()));
        view! { <UndoBar words label on_undo=undo on_dismiss=dismiss /> }.into_any()
    };
    view! {
        <div class="notices" role="status">
            <Warning words=trouble remedy="Export project" on_remedy=export />
            <Warning words=change remedy="Accept the new answer" on_remedy=accept />
            <For each=messages key=|notice| notice.id.clone() children=message />
            {keyed(deletion, move || list(deletion.get().map(undo_bar)))}
        </div>
    }
}

/// A warning that shows for as long as it has words.
#[component]
fn Warning(
    words: Memo<Option<String>>,
    remedy: &'static str,
    #[prop(into)] on_remedy: Callback<()>,
) -> impl IntoView {
    view! {
        <Show when=move || words.read().is_some()>
            <div class="message notice warning">
                <p>{move || words.get().unwrap_or_default()}</p>
                {button("", remedy, move || on_remedy.run(()))}
            </div>
        </Show>
    }
}

fn storage_trouble(state: PageState) -> Option<String> {
    let cause = match state.read(|editor| editor.library().failure)? {
        StoreFailure::Full => "This device's storage is full",
        StoreFailure::Denied => "This browser does not allow storage",
    };
    Some(format!(
        "{cause}, so your changes are not saved. They stay in this tab: export the project or keep \
         the link."
    ))
}

/// How the answer differs from that which the case or its link recorded.
fn changed_answer(state: PageState) -> Option<String> {
    let calculation = state.calculation;
    let answer = calculation.answer.get().ok()?;
    let now = Outcome::new(&answer.assessment);
    let made_with = state.read(|editor| editor.made_with().map(String::from));
    if let Some(version) = made_with.filter(|version| *version != now.version) {
        return Some(format!(
            "This link was made with version {} of the check, and this is version {}. The answer \
             may differ.",
            quoted(&version),
            now.version
        ));
    }
    let saved = state.read(|editor| editor.saved().cloned())?;
    let is_current = saved.draft == *calculation.draft.read();
    let then = saved.outdated_outcome(&now).filter(|_| is_current)?;
    let shown = calculation.shown.get();
    Some(format!(
        "The answer has changed since this case was saved. It gave {}, and now gives {}.",
        describe(then, shown),
        describe(&now, shown)
    ))
}

fn describe(outcome: &Outcome, shown: Shown) -> String {
    let verdict = outcome.verdict.map(|verdict| verdict.label().to_owned());
    let design = outcome.resistance.map(|value| format!("design {}", shown.safe_amount(value)));
    let model = format!("{} {}", outcome.model, outcome.version);
    let facts: Vec<String> = verdict.into_iter().chain(design).chain([model]).collect();
    format!("{} ({})", shown.amount(outcome.estimate), facts.join(", "))
}
