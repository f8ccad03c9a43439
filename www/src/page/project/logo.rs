//! Choosing the logo of a title block.

use bondline_cases::Logo;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{CanvasRenderingContext2d, File, HtmlCanvasElement, HtmlImageElement, Url};

use crate::browser::file_button;
use crate::elements::{button, list, live, paragraph};
use crate::page::state::PageState;

/// A logo is scaled down to fit this width and height in pixels, which prints sharply at 50 mm.
const LARGEST: [f64; 2] = [600.0, 200.0];
const MAX_FILE_BYTES: f64 = 20e6;
const UNREADABLE: &str = "The file is no picture of up to 20 MB that this browser can read.";

/// The project's logo, with the buttons to choose and remove it.
#[component]
pub fn LogoField(state: PageState) -> impl IntoView {
    let logo = Memo::new(move |_| state.project().logo);
    let problem = RwSignal::new("");
    let choose = move |file| {
        spawn_local(async move {
            let chosen = read(&file).await;
            problem.try_set(if chosen.is_some() { "" } else { UNREADABLE });
            if chosen.is_some() {
                state.edit_project(&|project| project.logo.clone_from(&chosen));
            }
        });
    };
    let remove = move || state.edit_project(&|project| project.logo = None);
    let preview = move |logo: Logo| {
        view! {
            <img class="logo-preview" alt="The logo" src=logo.data_url().to_owned() />
            {button("quiet", "Remove logo", remove)}
        }
        .into_any()
    };
    view! {
        <div class="controls">
            {file_button("Choose a logo", "image/*", choose)}
            {live(move || list(logo.get().map(preview)))}
        </div>
        {live(move || paragraph("message refusal", problem.get()))}
    }
}

/// Any picture that the browser reads, as a small PNG.
async fn read(file: &File) -> Option<Logo> {
    if file.size() > MAX_FILE_BYTES {
        return None;
    }
    let picture = HtmlImageElement::new().ok()?;
    let address = Url::create_object_url_with_blob(file).ok()?;
    picture.set_src(&address);
    let decoded = JsFuture::from(picture.decode()).await;
    _ = Url::revoke_object_url(&address);
    decoded.ok()?;

    let (width, height) = (f64::from(picture.natural_width()), f64::from(picture.natural_height()));
    let [widest, tallest] = LARGEST;
    let scale = (widest / width).min(tallest / height).min(1.0);
    let (width, height) = ((scale * width).ceil(), (scale * height).ceil());
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let pen: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    pen.draw_image_with_html_image_element_and_dw_and_dh(&picture, 0.0, 0.0, width, height).ok()?;
    Logo::try_from(canvas.to_data_url().ok()?).ok()
}
