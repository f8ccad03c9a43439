//! What the page must say about keeping a case: nothing is lost or changed in silence.

use bondline_cases::{Outcome, ProjectFile, StoreFailure};
use leptos::prelude::*;

use super::projects::export;
use super::state::PageState;
use crate::browser::Device;
use crate::components::{Shown, button, keyed, list, text};

/// A message that stays until it is dismissed.
#[derive(Debug, Clone, PartialEq)]
pub struct Notice {
    pub words: String,
    /// What was deleted, and can be brought back.
    pub deleted: Option<ProjectFile>,
}

pub fn notices(state: PageState) -> AnyView {
    let unreadable = state.library.read_untracked().unreadable;
    if unreadable > 0 {
        state.tell(&format!("Saved records that cannot be read: {unreadable}. They are left on the device untouched."));
    }
    let posted = keyed(
        text(move || state.notices.read().iter().map(|it| it.words.as_str()).collect()),
        move || {
            list(state.notices.get().into_iter().enumerate().map(
                |(index, Notice { words, deleted })| {
                    let dismiss = move || drop(state.notices.write().remove(index));
                    let restore = deleted.map(|deleted| {
                        button("", "Undo deletion", move || {
                            state.library.write().restore(&Device, deleted.clone());
                            state.project.set(deleted.project.id.clone());
                            dismiss();
                        })
                    });
                    banner(
                        "",
                        &words,
                        list(restore.into_iter().chain([button("quiet", "Dismiss", dismiss)])),
                    )
                },
            ))
        },
    );
    let storage = standing(text(move || storage_trouble(state)), move || {
        button("", "Export project", move || export(state))
    });
    let model = standing(text(move || changed_answer(state).unwrap_or_default()), move || {
        button("", "Accept the new answer", move || {
            state.made_with.set(String::new());
            state.save(&|case| case.outcome = untrack(|| state.outcome()));
        })
    });
    view! { <div class="notices" role="status">{storage}{model}{posted}</div> }.into_any()
}

/// A warning that shows for as long as it has words.
fn standing(words: Memo<String>, action: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    keyed(words, move || {
        if words.read().is_empty() {
            ().into_any()
        } else {
            banner("warning", &words.read(), action())
        }
    })
}

fn banner(class: &str, words: &str, actions: AnyView) -> AnyView {
    view! { <div class=format!("message notice {class}")><p>{words.to_owned()}</p>{actions}</div> }
        .into_any()
}

fn storage_trouble(state: PageState) -> String {
    let cause = match state.library.read().failure {
        Some(StoreFailure::Full) => "This device's storage is full",
        Some(StoreFailure::Denied) => "This browser does not allow storage",
        None => return String::new(),
    };
    format!(
        "{cause}, so your changes are not saved. They stay in this tab: export the project or keep the link."
    )
}

/// How the answer differs from that which the case or its link recorded.
fn changed_answer(state: PageState) -> Option<String> {
    let (now, made_with) = (state.outcome()?, state.made_with.get());
    if !made_with.is_empty() && made_with != now.version {
        return Some(format!(
            "This link was made with version {} of the model, and this is version {}. The answer may differ.",
            bondline::number::quoted(&made_with),
            now.version
        ));
    }
    let saved = state.saved().filter(|saved| saved.draft == *state.calculation.draft.read())?;
    let (then, shown) =
        (saved.outcome.filter(|then| !then.agrees_with(&now))?, state.calculation.shown.get());
    Some(format!(
        "The model has changed since this case was saved. It gave {}, and now gives {}.",
        describe(&then, shown),
        describe(&now, shown)
    ))
}

fn describe(outcome: &Outcome, shown: Shown) -> String {
    let design = outcome
        .resistance
        .map(|value| format!("design {}, ", shown.safe_amount(value)))
        .unwrap_or_default();
    format!("{} ({design}{} {})", shown.amount(outcome.estimate), outcome.model, outcome.version)
}
