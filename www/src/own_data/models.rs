//! The user's own models: on the device, in files, and in the calculator. None is ever chosen for
//! the user.

use bondline::model::Model;
use bondline::tables::counted;
use bondline_cases::own_model_key;
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::source::contents;
use super::{block, store, when};
use crate::browser::{download, file_button};
use crate::components::{Calculation, UndoBar, guarded_button};
use crate::elements::{card, controls, keyed, list, live, note, paragraph, text};

/// Runs once as the page starts, to offer the models that are saved on the device.
pub fn start(calculation: Calculation) {
    spawn_local(async move {
        // A file that this version cannot open stays on the device, and a case that names it says
        // so.
        let files = store::all().await.unwrap_or_default();
        if !files.is_empty() {
            _ = crate::extras::load().await;
        }
        files
            .iter()
            .filter_map(|bytes| Model::from_bytes(bytes).ok())
            .for_each(|model| calculation.offer_model(model));
    });
}

/// Offers a model under Method, and stores it on the device. Returns whether it could be stored.
pub async fn keep_model(calculation: Calculation, model: Model) -> bool {
    calculation.offer_model(model.clone());
    let Ok(bytes) = model.to_bytes() else { return false };
    store::put(&own_model_key(&model), Some(&bytes)).await.is_some()
}

/// Actions on own models, with a line that says what came of the last.
#[derive(Clone, Copy)]
pub struct Shelf {
    calculation: Calculation,
    said: RwSignal<(&'static str, String)>,
    deleted: RwSignal<Vec<Model>>,
}

impl Shelf {
    pub fn new(calculation: Calculation) -> Self {
        Self { calculation, said: RwSignal::default(), deleted: RwSignal::default() }
    }

    /// The buttons for a model that was just trained.
    pub fn offer(self, model: Model) -> AnyView {
        let buttons = vec![
            self.action("primary", "Use in the calculator", &model, Self::choose),
            self.action("", "Save on this device", &model, |shelf, model| {
                shelf.save(model, "Choose it under Method.".into())
            }),
            self.action("", "Download model file", &model, Self::download),
        ];
        list([controls(buttons), self.status()])
    }

    /// The calculator's own models, and a button to open another.
    pub fn view(self) -> AnyView {
        let own = move || {
            let calculator = self.calculation.calculator();
            self.calculation
                .own_models
                .get()
                .into_iter()
                .filter(move |model| model.calculator().name == calculator.name)
        };
        let rows = keyed(text(move || own().map(|model| model.version()).collect()), move || {
            let none = own()
                .next()
                .is_none()
                .then(|| note("Models that you save or open are listed here, and under Method."));
            list(none.into_iter().chain(own().map(|model| self.row(&model))))
        });
        let last_deleted = Memo::new(move |_| self.deleted.read().last().map(own_model_key));
        let undo =
            keyed(last_deleted, move || list(self.deleted.get().pop().map(|it| self.undo_bar(it))));
        let open = file_button("Open a model file", "", move |file| self.open(file));
        card("own-models", "Your models", vec![rows, self.status(), controls(vec![open]), undo])
    }

    fn row(self, model: &Model) -> AnyView {
        let (card, key) = (model.card(), own_model_key(model));
        let facts =
            format!("{}, version {}. {}", counted(card.rows, "test"), model.version(), card.source);
        let in_use = when(
            move || self.calculation.draft.read().model == key,
            || paragraph("in-use", "In use"),
        );
        let buttons = vec![
            self.action("", "Use", model, Self::choose),
            self.action("quiet", "Download", model, Self::download),
            self.action("quiet", "Delete", model, Self::delete),
        ];
        block(
            "own-model",
            vec![
                block("about", vec![paragraph("title", model.title()), in_use, note(&facts)]),
                controls(buttons),
            ],
        )
    }

    fn undo_bar(self, model: Model) -> AnyView {
        let words =
            format!("{} is deleted. A case that uses it needs another method.", model.title());
        let dismiss = move || _ = self.deleted.write().pop();
        let undo = move || {
            self.save(model.clone(), String::new());
            dismiss();
        };
        view! { <UndoBar words on_undo=undo on_dismiss=dismiss /> }.into_any()
    }

    fn status(self) -> AnyView {
        let said = live(move || self.said.with(|(class, words)| paragraph(class, words)));
        view! { <div role="status">{said}</div> }.into_any()
    }

    fn action(
        self,
        class: &'static str,
        label: &str,
        model: &Model,
        act: fn(Self, Model),
    ) -> AnyView {
        let model = model.clone();
        guarded_button(class, label, move || act(self, model.clone()))
    }

    fn say(self, class: &'static str, words: String) {
        self.said.try_set((class, words));
    }

    fn open(self, file: web_sys::File) {
        spawn_local(async move {
            match contents(&file).await.and_then(|bytes| Model::from_bytes(&bytes)) {
                Ok(model) => {
                    let next = format!("Choose it under Method in {}.", model.calculator().title);
                    self.save(model, next);
                }
                Err(cause) => self.say("message refusal", cause.to_string()),
            }
        });
    }

    fn save(self, model: Model, next: String) {
        self.calculation.offer_model(model.clone());
        spawn_local(async move {
            let title = model.title().to_owned();
            if keep_model(self.calculation, model).await {
                self.say("message", format!("{title} is saved on this device. {next}"));
            } else {
                let words = "This browser cannot store the model, so it lasts until this tab \
                             closes. Download it to keep it.";
                self.say("message warning", format!("{words} {next}"));
            }
        });
    }

    fn choose(self, model: Model) {
        let key = own_model_key(&model);
        self.save(model, "The open case now uses it.".into());
        self.calculation.edit(|draft| draft.model = key);
    }

    fn download(self, model: Model) {
        match model.to_bytes() {
            Ok(bytes) => {
                download(&format!("{}-{}.bondline", model.calculator().name, model.name()), &bytes)
            }
            Err(cause) => self.say("message refusal", cause.to_string()),
        }
    }

    fn delete(self, model: Model) {
        let key = own_model_key(&model);
        self.calculation.own_models.write().retain(|known| own_model_key(known) != key);
        self.say("", String::new());
        self.deleted.write().push(model);
        spawn_local(async move { _ = store::put(&key, None).await });
    }
}
