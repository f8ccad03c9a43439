//! Projects as files.

use bondline::number::quoted;
use bondline::{Error, Result};
use bondline_cases::ProjectFile;
use leptos::prelude::untrack;
use wasm_bindgen_futures::JsFuture;

use super::state::PageState;
use crate::browser::{download, file_name};
use crate::own_data;

/// Offers the open project as a file.
pub fn export(state: PageState) {
    let file = untrack(|| state.read(|editor| editor.export()));
    let text = file.write();
    download(&file_name(&file.project.name, "bondline.json"), text.as_bytes());
    if let Err(error) = ProjectFile::read(&text) {
        state.tell(&format!("The file is exported, but it cannot be imported again. {error}"));
    }
}

/// Adds a file as a new project, and keeps the models that it carries.
pub async fn import(state: PageState, file: web_sys::File) {
    let opened = read(&file).await.and_then(|project| Ok((project.models()?, project)));
    match opened {
        Ok((models, project)) => {
            state.change(|editor| editor.import(project));
            for model in models {
                if !own_data::keep_model(state.calculation, model).await {
                    state.tell("This browser cannot store the project's model. Keep the file.");
                }
            }
        }
        Err(error) => state.tell(&format!("{} was not imported. {error}", quoted(&file.name()))),
    }
}

async fn read(file: &web_sys::File) -> Result<ProjectFile> {
    ProjectFile::admit(file.size() as usize)?;
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
    ProjectFile::read(&text.ok_or_else(|| Error::refused("The file could not be read."))?)
}
